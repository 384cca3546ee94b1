"""The one mapping from JSON Schema to Questions, and from their answers back to values."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel
from pydantic_core import SchemaError, SchemaValidator, core_schema

from askcard.formats._options import escape_markdown
from askcard.formats._replies import picks
from askcard.formats._wire import NotSecret, Wire, inside, refuse_secret, without_nulls
from askcard.model import Answer, Option, Question, Request
from askcard.model.base import Text, brief
from askcard.model.control import Content, control_of, problem_with
from askcard.model.errors import InvalidRequest
from askcard.model.request import with_check
from askcard.model.response import content_of
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs

_MOST_WRAPPINGS = 50
_NO_ITEM = object()
_Format = Annotated[Any, BeforeValidator(lambda name: refuse_secret(name == "password") or name)]


class NoSuchControl(InvalidRequest):
    """The schema describes a type that a card cannot ask for."""


class Schema(Wire):
    """The keywords that a card can use. Schemas within it stay as given, until they are read."""

    model_config = ConfigDict(alias_generator=to_camel, extra="allow")

    type: Any = None
    title: Text = ""
    description: Text = ""
    default: Any = None
    format: _Format = None
    write_only: NotSecret = False
    const: Any = None
    enum: list[Any] | None = None
    enum_names: list[Any] = Field([])
    branches: list[dict[str, Any]] = Field([], validation_alias=AliasChoices("oneOf", "anyOf"))
    items: dict[str, Any] = Field({})
    min_items: Any = None
    max_items: Any = None
    min_length: Any = None
    max_length: Any = None
    pattern: Any = None
    multiple_of: Any = None


class _Form(Wire):
    properties: Annotated[dict[str, dict[str, Any]], BeforeValidator(without_nulls)] = Field({})
    required: list[Any] = Field([])


def read_schema(given: Mapping[str, Any], root: Mapping[str, Any]) -> Schema:
    """`given` as one plain schema. References are looked up in `root`."""
    return Schema.model_validate(_flattened(given, root))


def is_secret(given: Mapping[str, Any], root: Mapping[str, Any]) -> bool:
    plain = _flattened(given, root)
    return bool(plain.get("writeOnly")) or plain.get("format") == "password"


def _flattened(given: Mapping[str, Any], root: Mapping[str, Any]) -> dict[str, Any]:
    """Merges in the one schema that a `$ref`, an `allOf` or "this or null" stands for.

    The outer keywords win. The type null is not offered: on a card, such a field is left out.
    """
    plain = dict(given)
    for _ in range(_MOST_WRAPPINGS):
        for key in ("type", "allOf", "anyOf", "oneOf"):
            if isinstance(plain.get(key), list):
                plain[key] = [item for item in plain[key] if not _is_null(item)]
        if (inner := _unwrap(plain, root)) is None:
            kind = plain.get("type")
            return plain | {"type": kind[0] if isinstance(kind, list) and len(kind) == 1 else kind}
        plain = {**inner, **plain}
    raise InvalidRequest("$ref: leads round in a circle")


def _is_null(item: object) -> bool:
    return "null" in (item, isinstance(item, Mapping) and item.get("type"))


def _unwrap(plain: dict[str, Any], root: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """Takes the wrapper out of `plain`, and returns the schema that it held."""
    if "$ref" in plain:
        return _referenced(plain.pop("$ref"), root)
    for key in ("allOf", "anyOf", "oneOf"):
        match plain.get(key):
            # A lone const is a choice with its own title, not a wrapper.
            case [Mapping() as inner] if key == "allOf" or not _is_a_choice(inner):
                del plain[key]
                return inner
    return None


def _is_a_choice(branch: Mapping[str, Any]) -> bool:
    return "const" in branch or branch.keys() <= {"title", "description"}


def _referenced(reference: object, root: Mapping[str, Any]) -> Mapping[str, Any]:
    from referencing import Registry, Specification  # slow to import, and seldom needed
    from referencing.exceptions import Unresolvable

    # With an empty registry, a reference is never fetched from the network.
    resolver = Registry().resolver_with_root(Specification.OPAQUE.create_resource(root))
    with suppress(Unresolvable, TypeError, ValueError):
        if isinstance(target := resolver.lookup(str(reference)).contents, Mapping):
            return target
    raise InvalidRequest(f"$ref: must point to a part of this schema, got {brief(reference)}")


class _Choice(NamedTuple):
    value: Any
    title: str = ""
    description: str = ""


class SchemaField(NamedTuple):
    """One property: the question that asks for it, and the JSON value of an answer."""

    question: Question
    values_by_label: dict[str, Any]
    # The key is required, but may hold an empty list or null, which no answer then stands for.
    is_empty_if_skipped: bool = False
    # Rules that a Question has no field for.
    pattern: Any = None
    multiple_of: Any = None

    def problem(self, content: Content) -> str:
        """How a typed answer breaks `pattern` or `multiple_of`; "" if it does not."""
        question = self.question
        if not content.custom or problem_with(question, content):
            return ""
        if question.type is str and isinstance(self.pattern, str):
            # This engine takes linear time. What it cannot compile is left to the receiver.
            with suppress(SchemaError):
                matcher = SchemaValidator(core_schema.str_schema(pattern=self.pattern))
                if not matcher.isinstance_python(content.custom):
                    return f"It must match {self.pattern}"
        is_step = type(self.multiple_of) in (int, float) and 0 < self.multiple_of < math.inf
        if question.type in (int, float) and is_step:
            number = control_of(question).value(content)
            if Fraction(str(number)) % Fraction(str(self.multiple_of)):
                return f"It must be a multiple of {self.multiple_of}."
        return ""

    def value_of(self, answer: Answer) -> Any:
        if answer.status != "answered" and not self.question.multi:
            return None
        if self.values_by_label:
            values = [self.values_by_label[label] for label in picks(answer)]
            several = [value for value in values if value is not _NO_ITEM]
            return several if self.question.multi else values[0]
        value = control_of(self.question).value(content_of(answer))
        if isinstance(value, datetime) and value.tzinfo is None:
            value = _in_local_zone(value)  # JSON Schema's date-time needs an offset.
        if isinstance(value, date):
            return value.isoformat()
        return answer.custom.strip() if self.question.format else value


def _in_local_zone(moment: datetime) -> datetime:
    try:
        return moment.astimezone()
    except (ValueError, OverflowError, OSError):  # year 1, or before 1970 on Windows
        return moment.replace(tzinfo=datetime.now().astimezone().tzinfo)


def read_fields(
    given: Mapping[str, Any], *, default_label: str = "Default"
) -> dict[str, SchemaField]:
    """A field for each property of an object's schema. `default_label` names a typed default."""
    form, fields = _Form.model_validate(_flattened(given, given)), {}
    if unknown := sorted({*map(str, form.required)} - form.properties.keys()):
        raise InvalidRequest(f"required: must name only properties, got {brief(unknown[0])}")
    for name, described in form.properties.items():
        with inside(f"properties.{name}"):
            is_required = name in form.required
            fields[name] = read_field(
                name,
                described,
                given,
                is_required=is_required,
                offers_null=is_required and _takes_null(described, given),
                default_label=default_label,
            )
    return fields


def _takes_null(given: Mapping[str, Any], root: Mapping[str, Any]) -> bool:
    schema = {**_referenced(given["$ref"], root), **given} if "$ref" in given else given
    listed = {key: each for key, each in schema.items() if isinstance(each, list)}
    kinds = [kind for key in ("type", "anyOf", "oneOf") for kind in listed.get(key, ())]
    return None in listed.get("enum", ()) or any(map(_is_null, kinds))


def checked_by(fields: Iterable[SchemaField], request: Request) -> Request:
    """`request`, whose questions are those of `fields`, with their further rules enforced."""
    return with_check(request, partial(_problems, tuple(fields)))


def _problems(fields: Sequence[SchemaField], contents: Sequence[Content]) -> list[str]:
    return [*map(SchemaField.problem, fields, contents), ""]


def read_field(
    name: str,
    described: Mapping[str, Any],
    root: Mapping[str, Any],
    *,
    is_required: bool = False,
    default_label: str = "Default",
    offers_none: bool = True,
    offers_null: bool = False,
) -> SchemaField:
    """With `offers_none`, a list that would get its default if left out has a "(none)" to pick.

    With `offers_null`, a choice has a "(none)" that stands for null, as a blank does elsewhere.
    """
    # A title behind a reference names a type, which several fields may share.
    schema = read_schema({"title": "", **described}, root)
    offered = read_schema(schema.items, root) if schema.type == "array" else schema
    choices = _labelled(_choices(offered, root))
    may_be_empty = schema.type == "array" and not schema.min_items
    if offers_none and may_be_empty and choices and schema.default and not is_required:
        choices.setdefault("(none)", _Choice(_NO_ITEM))
    if offers_null and schema.type != "array":
        if not choices:
            may_be_empty = True
        elif all(choice.value is not None for choice in choices.values()):
            choices["(none)"] = _Choice(None)
    question = _question(name, schema, choices, is_required and not may_be_empty, default_label)
    values = {label: choice.value for label, choice in choices.items()}
    return SchemaField(
        question, values, is_required and may_be_empty, schema.pattern, schema.multiple_of
    )


def _question(
    name: str, schema: Schema, choices: Mapping[str, _Choice], required: bool, default_label: str
) -> Question:
    # A Question has no field for these, so that the person at least reads them.
    details = {"Must match": schema.pattern, "Must be a multiple of": schema.multiple_of}
    details[default_label] = None if choices else schema.default
    lines = [f"{label}: {value}" for label, value in details.items() if value not in (None, "")]
    text, overflow = split_overflow(
        escape_markdown(schema.title.strip() or name.strip() or "Value")
    )
    return Question(
        text=text,
        id=name if name.strip() else None,
        note=paragraphs(overflow, *map(escape_markdown, [schema.description, *lines])),
        required=required,
        **(_choice_keywords(schema, choices) if choices else _typed_keywords(schema)),
    )


def _choices(schema: Schema, root: Mapping[str, Any]) -> list[_Choice]:
    if schema.enum is not None or not schema.branches:
        return _listed_choices(schema)
    choices = []
    for given in schema.branches:
        branch = read_schema(given, root)
        if "const" in given or branch.const is not None:
            choices.append(_Choice(branch.const, branch.title, branch.description))
        elif listed := _listed_choices(branch):
            choices += listed
        else:
            raise NoSuchControl(f"oneOf: each must have a const or an enum, got {brief(given)}")
    return choices


def _listed_choices(schema: Schema) -> list[_Choice]:
    if schema.enum is not None:
        titles = dict(enumerate(schema.enum_names))
        return [_Choice(value, str(titles.get(at) or "")) for at, value in enumerate(schema.enum)]
    if schema.const is not None:
        return [_Choice(schema.const)]
    return [_Choice(True, "Yes"), _Choice(False, "No")] if schema.type == "boolean" else []


def _labelled(choices: list[_Choice]) -> dict[str, _Choice]:
    """A label for each choice. Where two would read the same, their values tell them apart."""
    wordings = [each.title.strip() or str(each.value).strip() or "(empty)" for each in choices]
    uses = Counter(wordings)
    return {
        text if uses[text] == 1 else f"{text} ({json.dumps(each.value, ensure_ascii=False)})": each
        for text, each in zip(wordings, choices, strict=True)
    }


def _choice_keywords(schema: Schema, choices: Mapping[str, _Choice]) -> dict[str, Any]:
    defaults = schema.default if isinstance(schema.default, list) else [schema.default]
    defaults = [] if schema.default is None else defaults
    options = [
        Option(label=label, literal=True, description=description, recommended=value in defaults)
        for label, (value, _, description) in choices.items()
    ]
    several = {"multi": True, "min_picks": schema.min_items, "max_picks": schema.max_items}
    return {
        "options": options,
        "allow_custom": False,
        **(several if schema.type == "array" else {}),
    }


def _typed_keywords(schema: Schema) -> dict[str, Any]:
    if schema.type in ("integer", "number"):
        return {
            "type": int if schema.type == "integer" else float,
            "min": _bound(dict(schema), "minimum", "exclusiveMinimum", inward=1),
            "max": _bound(dict(schema), "maximum", "exclusiveMaximum", inward=-1),
        }
    if schema.type != "string" or schema.enum is not None:
        raise NoSuchControl(
            "type: must be a string, number, integer or boolean, or offer values to pick from, "
            f"got {brief(schema.model_dump(by_alias=True, exclude_unset=True))}"
        )
    if schema.format in ("date", "date-time"):
        return {"type": date if schema.format == "date" else datetime}
    known = schema.format if schema.format in ("email", "uri") else None
    return {"format": known, "min_length": schema.min_length, "max_length": schema.max_length}


def _bound(schema: Mapping[str, Any], inclusive: str, exclusive: str, *, inward: int) -> Any:
    """The last value allowed at one end. `inward` is 1 at the low end and -1 at the high one."""
    bounds = {key: schema[key] for key in (inclusive, exclusive) if key in schema}
    for key, bound in bounds.items():
        if not (type(bound) in (int, float) and abs(bound) < 1e308):
            raise InvalidRequest(f"{key}: must be a finite number, got {brief(bound)}")
    if exclusive in bounds and schema["type"] == "integer":
        bounds[exclusive] = inward * (math.floor(inward * bounds[exclusive]) + 1)
    elif exclusive in bounds:
        bounds[exclusive] = math.nextafter(bounds[exclusive], inward * math.inf)
    return max(bounds.values(), key=lambda bound: inward * bound, default=None)
