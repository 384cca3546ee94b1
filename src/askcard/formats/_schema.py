"""The one mapping from JSON Schema to Questions, and from their answers back to JSON."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel
from pydantic_core import to_jsonable_python

from askcard.formats._wire import NotSecret, Wire, inside, refuse_secret, without_nulls
from askcard.model import Answer, Option, Question, Request
from askcard.model.base import UNSET, Text, brief
from askcard.model.control import Content, control_of, problem_with
from askcard.model.errors import InvalidRequest
from askcard.model.request import with_check
from askcard.model.response import content_of
from askcard.text.overflow import split_overflow
from askcard.text.wording import escape_markdown, paragraphs

_MOST_WRAPPINGS = 50
_PATTERN_SECONDS = 1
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
    # No keyword of JSON Schema: `flattened` sets it where it has taken out the type null.
    takes_null: bool = False

    @property
    def takes_empty_list(self) -> bool:
        return self.type == "array" and not self.min_items


def read_schema(given: Mapping[str, Any], root: Mapping[str, Any]) -> Schema:
    """`given` as one plain schema. References are looked up in `root`."""
    return Schema.model_validate(flattened(given, root))


def flattened(given: Mapping[str, Any], root: Mapping[str, Any]) -> dict[str, Any]:
    """Merge into `given` the one schema that a `$ref`, an `allOf` or "this or null" stands for."""
    plain = dict(given)
    for _ in range(_MOST_WRAPPINGS):
        for key in ("type", "allOf", "anyOf", "oneOf"):
            if isinstance(plain.get(key), list) and any(map(_is_null, plain[key])):
                plain[key] = [item for item in plain[key] if not _is_null(item)]
                plain["takesNull"] = True
        if (inner := _unwrap(plain, root)) is None:
            kind = plain.get("type")
            return plain | {"type": kind[0] if isinstance(kind, list) and len(kind) == 1 else kind}
        plain = {**inner, **plain}  # the outer keywords win
    raise InvalidRequest("$ref: leads round in a circle")


def _is_null(item: object) -> bool:
    return "null" in (item, isinstance(item, Mapping) and item.get("type"))


def _unwrap(plain: dict[str, Any], root: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """Take the wrapper out of `plain`, and return the schema that it held."""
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


def as_json(value: object) -> Any:
    def plain(thing: Any) -> object:
        return thing.tolist() if hasattr(thing, "tolist") else str(thing)  # numpy's, or pandas'

    return to_jsonable_python(value, fallback=plain)


class SchemaChoice(NamedTuple):
    """A value that a schema offers. It is JSON, except in a model's form, which has the objects."""

    value: Any
    title: str = ""
    description: str = ""


def choices_of(schema: Schema, root: Mapping[str, Any]) -> dict[str, SchemaChoice]:
    """The values that `schema` or its items offer, by label. Empty if the answer is typed."""
    offering = read_schema(schema.items, root) if schema.type == "array" else schema
    choices = _choices(offering, root)
    wordings = [c.title.strip() or str(as_json(c.value)).strip() or "(empty)" for c in choices]
    uses, labelled = Counter(wordings), {}
    for label, choice in zip(wordings, choices, strict=True):
        if uses[label] > 1:
            label += f" ({json.dumps(as_json(choice.value), ensure_ascii=False)})"
        labelled[label] = choice
    return labelled


def _choices(schema: Schema, root: Mapping[str, Any]) -> list[SchemaChoice]:
    if schema.enum is not None or not schema.branches:
        return _listed_choices(schema)
    choices = []
    for given in schema.branches:
        branch = read_schema(given, root)
        if "const" in given or branch.const is not None:
            choices.append(SchemaChoice(branch.const, branch.title, branch.description))
        elif listed := _listed_choices(branch):
            choices += listed
        else:
            raise NoSuchControl(f"oneOf: each must have a const or an enum, got {brief(given)}")
    return choices


def _listed_choices(schema: Schema) -> list[SchemaChoice]:
    if schema.enum is not None:
        titles = {at: str(title or "") for at, title in enumerate(schema.enum_names)}
        return [SchemaChoice(value, titles.get(at, "")) for at, value in enumerate(schema.enum)]
    if schema.const is not None:
        return [SchemaChoice(schema.const)]
    if schema.type == "boolean":
        return [SchemaChoice(True, "Yes"), SchemaChoice(False, "No")]
    return []


def question_for(
    schema: Schema,
    choices: Mapping[str, SchemaChoice],
    *,
    default_label: str = "Default",
    with_values: bool = False,
    **keywords: Any,
) -> Question:
    """A pick among `choices`, or else a typed answer. `with_values`, each option has its value."""
    defaults = schema.default if isinstance(schema.default, list) else [schema.default]
    options = [
        Option(
            label,
            value=choice.value if with_values else UNSET,
            literal=True,
            description=choice.description,
            recommended=schema.default is not None and as_json(choice.value) in defaults,
        )
        for label, choice in choices.items()
    ]
    details = {"Must match": schema.pattern, "Must be a multiple of": schema.multiple_of}
    if not options:
        details[default_label] = schema.default
        keywords |= _typed_keywords(schema)
    elif schema.type == "array":
        keywords |= {"multi": True, "min_picks": schema.min_items, "max_picks": schema.max_items}
    lines = [f"{label}: {value}" for label, value in details.items() if value not in (None, "")]
    text, overflow = split_overflow(escape_markdown(schema.title.strip()))
    note = paragraphs(overflow, *map(escape_markdown, [schema.description, *lines]))
    return Question(text=text, note=note, options=options, allow_custom=not options, **keywords)


def _typed_keywords(schema: Schema) -> dict[str, Any]:
    if schema.type in ("integer", "number"):
        return {
            "type": int if schema.type == "integer" else float,
            "min": _bound(dict(schema), "minimum", "exclusiveMinimum", inward=1),
            "max": _bound(dict(schema), "maximum", "exclusiveMaximum", inward=-1),
        }
    if schema.type != "string" or schema.enum is not None:
        ours = {"title", "takes_null"}
        raise NoSuchControl(
            "type: must be a string, number, integer or boolean, or offer values to pick from, "
            f"got {brief(schema.model_dump(by_alias=True, exclude_unset=True, exclude=ours))}"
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


class SchemaField(NamedTuple):
    """One property of an object: the question that asks for it, and the JSON of an answer."""

    question: Question
    # UNSET is the value of the "(none)" that empties a list.
    values_by_label: dict[str, Any]
    # The key is required, but may hold an empty list or null. A skip then sends that.
    is_empty_if_skipped: bool = False
    # Rules that a Question has no field for.
    pattern: Any = None
    multiple_of: Any = None

    def problem(self, content: Content) -> str:
        """How a typed answer breaks `pattern` or `multiple_of`; "" if it does not."""
        if not content.custom or problem_with(self.question, content):
            return ""
        kind, value, step = self.question.type, self._typed_value(content), self.multiple_of
        if kind is str and isinstance(self.pattern, str) and not _matches(self.pattern, value):
            return f"It must match {self.pattern}"
        has_step = kind in (int, float) and type(step) in (int, float) and 0 < step < math.inf
        if has_step and Fraction(str(value)) % Fraction(str(step)):  # as floats, 0.3 % 0.1 is not 0
            return f"It must be a multiple of {step}."
        return ""

    def value_of(self, answer: Answer) -> Any:
        picked = set(answer.selected)
        values = [value for label, value in self.values_by_label.items() if label in picked]
        if self.question.multi:
            return [value for value in values if value is not UNSET]
        if answer.status != "answered":
            return None
        return values[0] if values else self._typed_value(content_of(answer))

    def _typed_value(self, content: Content) -> Any:
        value = control_of(self.question).value(content)
        if isinstance(value, datetime) and value.tzinfo is None:
            value = _in_local_zone(value)  # JSON Schema's date-time needs an offset.
        if isinstance(value, date):
            return value.isoformat()
        return content.custom.strip() if self.question.format else value


def _matches(pattern: str, text: str) -> bool:
    import regex  # unlike `re`, it can give up on a pattern that backtracks for ever

    try:
        return bool(regex.search(pattern, text, timeout=_PATTERN_SECONDS))
    except TimeoutError:
        return False
    except regex.error:  # a faulty pattern must not leave the field without any answer
        return True


def _in_local_zone(moment: datetime) -> datetime:
    try:
        return moment.astimezone()
    except (ValueError, OverflowError, OSError):  # year 1, or before 1970 on Windows
        return moment.replace(tzinfo=datetime.now().astimezone().tzinfo)


class _ObjectSchema(Wire):
    properties: Annotated[dict[str, dict[str, Any]], BeforeValidator(without_nulls)] = Field({})
    required: list[Any] = Field([])


def read_fields(root: Mapping[str, Any], default_label: str = "Default") -> dict[str, SchemaField]:
    """A field for each property of an object's schema. `default_label` names a typed default."""
    form, fields = _ObjectSchema.model_validate(flattened(root, root)), {}
    if unknown := sorted({*map(str, form.required)} - form.properties.keys()):
        raise InvalidRequest(f"required: must name only properties, got {brief(unknown[0])}")
    for name, described in form.properties.items():
        with inside(f"properties.{name}"):
            # A title behind a reference is not used: it names a type, which fields may share.
            schema = read_schema({"title": "", **described}, root)
            fields[name] = _field(name, schema, root, name in form.required, default_label)
    return fields


def _field(
    name: str, schema: Schema, root: Mapping[str, Any], is_required: bool, default_label: str
) -> SchemaField:
    choices, can_skip = choices_of(schema, root), not is_required
    if schema.type == "array":
        can_skip |= schema.takes_empty_list
        if choices and schema.takes_empty_list and schema.default and not is_required:
            choices.setdefault("(none)", SchemaChoice(UNSET))  # left out, it gets its default
    elif is_required and schema.takes_null:
        can_skip = not choices
        if choices and all(choice.value is not None for choice in choices.values()):
            choices["(none)"] = SchemaChoice(None)
    question = question_for(
        schema.model_copy(update={"title": schema.title.strip() or name.strip() or "Value"}),
        choices,
        default_label=default_label,
        id=name if name.strip() else None,
        required=not can_skip,
    )
    values = {label: choice.value for label, choice in choices.items()}
    skip_is_empty = is_required and can_skip
    return SchemaField(question, values, skip_is_empty, schema.pattern, schema.multiple_of)


def checked_by(fields: Iterable[SchemaField], request: Request) -> Request:
    """`request`, whose questions are those of `fields`, with their further rules enforced."""
    in_order = list(fields)
    return with_check(request, lambda contents: [*map(SchemaField.problem, in_order, contents), ""])
