"""One field of a pydantic model as a question whose control owns the field's real values.

The field's JSON Schema gives only the wording, the labels and the bounds. No value goes through it.
"""

import inspect
from collections.abc import Iterator, Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import to_jsonable_python

from askcard.controls import control_type
from askcard.controls.text import TYPED_TAB
from askcard.formats._options import escape_markdown
from askcard.formats._schema import NoSuchControl, SchemaField, is_secret, read_field
from askcard.formats._wire import NO_SECRETS
from askcard.model import Option, Question
from askcard.model.base import UNSET
from askcard.model.control import Content, FormField, attach
from askcard.model.errors import InvalidRequest
from askcard.model.request import without_known_letters
from askcard.model.secrets import Masker, is_secret_type

_CAN_ASK = "text, numbers, bools, dates, paths, Literals, Enums, lists of choices and models"


class FormSchema(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice"}  # noqa: RUF012

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> JsonSchemaValue:
        return {}  # refused later, by the name of its field

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # a default is taken from the field itself

    def decimal_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": "string"}

    def enum_schema(self, schema: Any) -> JsonSchemaValue:
        names = [m.value if isinstance(m.value, str) else m.name for m in schema["members"]]
        return {**super().enum_schema(schema), "enumNames": names, "description": ""}


class Start(NamedTuple):
    """What a field holds before the person touches it."""

    # UNSET if it holds nothing.
    value: Any = UNSET
    # Whether it is still to be validated, as a value of a dict is. Otherwise it is final.
    is_input: bool = False
    is_from_factory: bool = False


class Leaf(NamedTuple):
    """A field that is one question."""

    question: Question
    start: Start
    # What a blank answer stands for; UNSET leaves it to the model.
    blank: Any


def leaf_of(
    info: FieldInfo,
    described: Mapping[str, Any],
    root: Mapping[str, Any],
    start: Start,
    *,
    is_in_optional_group: bool,
    **naming: str,
) -> Leaf:
    """`described` is the field's schema within `root`. `naming` is the question's id and header."""
    # A secret that the field starts from stays in Python: the card is filled in with a mask.
    masker, shown = Masker(), start
    holds_secret = any(is_secret_type(get_origin(k) or k) for k in kinds_of(info.annotation))
    if start.value is not UNSET and not any(_members(info.annotation)):
        name = naming["id"].rpartition(".")[2]
        written = start.value if is_secret_type(type(start.value)) else _as_json(start.value)
        hidden = masker.mask(written, "secret" if holds_secret else name)
        shown = start._replace(value=hidden) if masker.secrets else start
    field = _schema_field(info, described, root, shown)
    options = _with_real_values(field, info.annotation)
    default = _content_of(shown.value, field)
    blank = _blank_of(field.question, info, start.value)
    is_needed = info.is_required() or default is not None
    required = blank is UNSET and is_needed and not is_in_optional_group
    question = without_known_letters(
        field.question.model_copy(update={**naming, "options": options, "required": required})
    )
    takes_spaces = kinds_of(info.annotation) - {NoneType} == {str}
    description = escape_markdown(info.description or "")
    about = FormField(default, start.value, description, takes_spaces, holds_secret, masker)
    return Leaf(attach(control_type(question)(question, about)), start, blank)


def kinds_of(annotation: Any) -> set[Any]:
    """The members of a union, or else the one type, without their `Annotated` parts."""
    if get_origin(annotation) is Annotated:
        return kinds_of(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return {kind for member in get_args(annotation) for kind in kinds_of(member)}
    return {annotation}


def nested_model(info: FieldInfo) -> type[BaseModel] | None:
    kind, *others = kinds_of(info.annotation) - {NoneType} or {None}
    is_model = inspect.isclass(kind) and not get_origin(kind) and issubclass(kind, BaseModel)
    return kind if is_model and not others else None


def _schema_field(
    info: FieldInfo, described: Mapping[str, Any], root: Mapping[str, Any], start: Start
) -> SchemaField:
    if is_secret(described, root):
        raise InvalidRequest(NO_SECRETS)
    try:
        field = read_field("field", {**described, "default": None}, root)
    except NoSuchControl:
        kind = info.annotation
        name = str(kind) if get_origin(kind) else getattr(kind, "__name__", "it")
        raise InvalidRequest(f"a form cannot ask for {name}, only for {_CAN_ASK}") from None
    # With the time or a new id in its note, it would be another question on every run.
    if start.value is UNSET or (start.is_from_factory and not field.values_by_label):
        return field
    default = _as_json(start.value)
    return read_field("field", {**described, "default": default}, root, offers_none=False)


def _as_json(value: object) -> Any:
    def plain(thing: Any) -> object:
        return thing.tolist() if hasattr(thing, "tolist") else str(thing)  # numpy's, or pandas'

    return to_jsonable_python(value, fallback=plain)


def _with_real_values(field: SchemaField, annotation: Any) -> tuple[Option, ...]:
    members = {repr(_as_json(member)): member for member in _members(annotation)}
    values = {label: members.get(repr(each), each) for label, each in field.values_by_label.items()}
    return tuple(Option(**dict(o), value=values[o.label]) for o in field.question.options)


def _members(annotation: Any) -> Iterator[Any]:
    """The values of each Literal and Enum in `annotation`."""
    annotation = getattr(annotation, "__value__", annotation)  # of a `type` alias
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif get_origin(annotation):
        for part in get_args(annotation):
            yield from _members(part)
    elif inspect.isclass(annotation) and issubclass(annotation, Enum):
        yield from annotation


def _content_of(value: Any, field: SchemaField) -> Content | None:
    """What the card is filled in with for `value`; None where it stays blank."""
    if value is UNSET:
        return None
    written = _as_json(value)
    if field.values_by_label:
        is_several = field.question.multi and isinstance(written, list)
        wanted = set(map(repr, written if is_several else [written]))
        labels = (label for label, each in field.values_by_label.items() if repr(each) in wanted)
        content = Content(tuple(labels))
    elif written == "\t":
        content = Content(custom=TYPED_TAB)
    else:
        content = Content(custom="" if written is None else str(written))
    return None if content.is_blank else content


def _blank_of(question: Question, info: FieldInfo, start: object) -> Any:
    kinds = kinds_of(info.annotation)
    if NoneType in kinds:
        return None
    if question.multi and not question.min_picks:
        return []
    return "" if kinds == {str} and "" in (start, info.default) else UNSET
