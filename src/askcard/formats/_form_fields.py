"""One field of a pydantic model as a question, and its answer as the field's new value.

pydantic's JSON Schema of the field gives the wording and the bounds. No value becomes JSON on its
way to the result: an option holds its Enum or Literal member, and an untouched field is left alone.
"""

from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from askcard.controls import control_type
from askcard.controls.date import in_zone_of
from askcard.controls.text import TYPED_TAB
from askcard.formats._form_validation import Start
from askcard.formats._schema import (
    Schema,
    SchemaChoice,
    as_json,
    choices_of,
    flattened,
    question_for,
)
from askcard.formats._wire import NO_SECRETS
from askcard.model import Question
from askcard.model.base import UNSET
from askcard.model.control import Content, FormField, attach, default_of, problem_with, value_of
from askcard.model.errors import InvalidRequest
from askcard.model.request import without_known_letters
from askcard.model.secrets import Masker, is_secret_type
from askcard.text.wording import escape_markdown


class FormSchema(GenerateJsonSchema):
    """Makes a model's schema for a form. Its `enum` lists hold the members themselves."""

    ignored_warning_kinds = {"skipped-choice"}  # noqa: RUF012

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> JsonSchemaValue:
        return {}  # refused later, by the name of its field

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # a default is taken from the field itself

    def function_plain_schema(self, schema: Any) -> JsonSchemaValue:
        # A plain validator takes anything. The field's own type is kept for its serializer.
        own_type = schema.get("serialization", {}).get("schema", {"type": "any"})
        return super().function_plain_schema(schema) or self.generate_inner(own_type)

    def decimal_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": "string"}

    def literal_schema(self, schema: Any) -> JsonSchemaValue:
        return {"enum": list(schema["expected"])}

    def enum_schema(self, schema: Any) -> JsonSchemaValue:
        names = [m.value if isinstance(m.value, str) else m.name for m in schema["members"]]
        return {"enum": list(schema["members"]), "enumNames": names}


class AskedField(NamedTuple):
    """A field that is one question of the form."""

    question: Question
    position: int
    start: Start
    # What a blank answer stands for; UNSET leaves it to the model.
    blank: Any

    @property
    def positions(self) -> Sequence[int]:
        return [self.position]

    def is_untouched(self, contents: Sequence[Content]) -> bool:
        return contents[self.position] == (default_of(self.question) or Content())

    def new_value(self, contents: Sequence[Content]) -> Any:
        """What the person made of the field; UNSET if they left it alone, or it has a problem."""
        question, content, old = self.question, contents[self.position], self.start.value
        if (self.is_untouched(contents) and old is not UNSET) or problem_with(question, content):
            return UNSET
        if content.is_blank:
            return self.blank
        new = value_of(question, content)
        if question.multi and isinstance(old, list | tuple):  # what stays keeps its order
            return [each for each in old if each in new] + [each for each in new if each not in old]
        return in_zone_of(old, new)


def ask_for_field(
    info: FieldInfo,
    described: Mapping[str, Any],
    root: Mapping[str, Any],
    start: Start,
    *,
    position: int,
    path: Sequence[str],
    header: str,
    may_be_blank: bool,
) -> AskedField:
    """`described` is the field's schema within `root`, and `path` the keys that lead to it."""
    plain, kinds = flattened(described, root), kinds_of(info.annotation)
    if plain.get("writeOnly") or plain.get("format") == "password":
        raise InvalidRequest(NO_SECRETS)
    schema = Schema.model_validate(plain)
    choices = choices_of(schema, root)

    # A secret that the field starts from stays in Python: the card is filled in with a mask.
    masker = Masker()
    shown = None if start.value is UNSET else as_json(start.value)
    is_secret = any(is_secret_type(get_origin(kind) or kind) for kind in kinds)
    if not choices:
        unmasked = start.value if is_secret_type(type(start.value)) else shown
        shown = masker.mask(unmasked, "secret" if is_secret else path[-1])
    default = None if start.value is UNSET else _content_showing(shown, schema, choices)

    # With a factory's time or new id in its note, it would be another question on every run.
    is_stable = choices or not start.is_from_factory
    schema = schema.model_copy(update={"default": shown if is_stable else None})
    blank = _blank_value(schema, info, start.value)
    required = blank is UNSET and (info.is_required() or default is not None) and not may_be_blank
    question = question_for(
        schema, choices, with_values=True, id=".".join(path), header=header, required=required
    )
    question = without_known_letters(question)
    description = escape_markdown(info.description or "")
    takes_spaces = kinds - {NoneType} == {str}
    field = FormField(default, start.value, description, takes_spaces, is_secret, masker)
    return AskedField(attach(control_type(question)(question, field)), position, start, blank)


def kinds_of(annotation: Any) -> set[Any]:
    """The members of a union, or else the one type, without their `Annotated` parts."""
    if get_origin(annotation) is Annotated:
        return kinds_of(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return {kind for member in get_args(annotation) for kind in kinds_of(member)}
    return {annotation}


def _content_showing(
    value: Any, schema: Schema, choices: Mapping[str, SchemaChoice]
) -> Content | None:
    """What the card is filled in with to show the JSON `value`; None where it stays blank."""
    if choices:
        values = value if schema.type == "array" and isinstance(value, list) else [value]
        wanted = set(map(repr, values))  # by repr, as 1 == 1.0 == True
        labels = [label for label, each in choices.items() if repr(as_json(each.value)) in wanted]
        return Content(tuple(labels)) if labels else None
    if value in (None, ""):
        return None
    return Content(custom=TYPED_TAB if value == "\t" else str(value))


def _blank_value(schema: Schema, info: FieldInfo, start: object) -> Any:
    """The value that a blank answer stands for, or UNSET if the field has none."""
    kinds = kinds_of(info.annotation)
    if NoneType in kinds:
        return None
    if schema.takes_empty_list:
        return []
    return "" if kinds == {str} and "" in (start, info.default) else UNSET
