"""One property of an MCP form: the question that asks for it, and the value that goes back."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from askcard.errors import InvalidRequest
from askcard.formats._options import escape_markdown
from askcard.formats._replies import picks
from askcard.formats._wire import as_list, as_object, refuse_secret, text_at
from askcard.model import Answer, Option, Question
from askcard.model.base import brief
from askcard.model.values import convert
from askcard.parsing import split_overflow
from askcard.wording import paragraphs


class FormField(NamedTuple):
    question: Question
    values_by_label: dict[str, Any]

    def value_of(self, answer: Answer) -> Any:
        if self.values_by_label:
            values = [self.values_by_label[label] for label in picks(answer)]
            return values if self.question.multi else values[0]
        value = convert(answer.custom, self.question.type)
        if isinstance(value, datetime) and value.tzinfo is None:
            value = _in_local_zone(value)  # The wire's date-time needs an offset.
        if isinstance(value, date):
            return value.isoformat()
        return answer.custom.strip() if self.question.format else value


def _in_local_zone(moment: datetime) -> datetime:
    try:
        return moment.astimezone()
    except (ValueError, OverflowError, OSError):  # year 1, or before 1970 on Windows
        return moment.replace(tzinfo=datetime.now().astimezone().tzinfo)


class _Choice(NamedTuple):
    value: Any
    title: str = ""
    description: str = ""


def read_field(name: str, described: Mapping[str, Any], *, required: bool) -> FormField:
    schema = _without_null(described)
    if schema.get("writeOnly") or schema.get("format") == "password":
        refuse_secret("writeOnly" if schema.get("writeOnly") else "format")
    multi = schema.get("type") == "array"
    choices = _choices(as_object(schema.get("items", {}), "items") if multi else schema)
    labelled = _labelled(choices)
    if choices:
        keywords = _choice_keywords(schema, labelled, multi=multi)
    else:
        keywords = _typed_keywords(schema)
    wording = text_at(schema, "title").strip() or name.strip() or "Value"
    text, overflow = split_overflow(escape_markdown(wording))
    details = [text_at(schema, "description"), *_other_details(schema, bool(choices))]
    note = paragraphs(overflow, *map(escape_markdown, details))
    question = Question(
        text=text, id=name if name.strip() else None, note=note, required=required, **keywords
    )
    return FormField(question, {label: choice.value for label, choice in labelled.items()})


def _without_null(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Servers write an optional field as "this or null". Here it is left out instead."""
    plain = dict(schema)
    if isinstance(plain.get("type"), list):
        kinds = [kind for kind in plain["type"] if kind != "null"]
        plain["type"] = kinds[0] if len(kinds) == 1 else kinds
    if "anyOf" in plain:
        branches = [item for item in as_list(plain["anyOf"], "anyOf") if item != {"type": "null"}]
        if len(branches) == 1:
            del plain["anyOf"]
            return {**as_object(branches[0], "anyOf[0]"), **plain}
        plain["anyOf"] = branches
    return plain


def _choices(schema: Mapping[str, Any]) -> list[_Choice]:
    if "enum" in schema:
        titles = dict(enumerate(as_list(schema.get("enumNames", []), "enumNames")))
        return [
            _Choice(value, str(titles.get(index) or ""))
            for index, value in enumerate(as_list(schema["enum"], "enum"))
            if value is not None
        ]
    for key in ("oneOf", "anyOf"):
        if key in schema:
            return [_titled_choice(item, key) for item in as_list(schema[key], key)]
    if "const" in schema:
        return [_Choice(schema["const"])]
    if schema.get("type") == "boolean":
        return [_Choice(True, "Yes"), _Choice(False, "No")]
    return []


def _titled_choice(item: object, key: str) -> _Choice:
    fields = as_object(item, key)
    if "const" not in fields:
        raise InvalidRequest(f"{key}: each entry must have a const, got {brief(item)}")
    return _Choice(fields["const"], text_at(fields, "title"), text_at(fields, "description"))


def _labelled(choices: list[_Choice]) -> dict[str, _Choice]:
    """A label for each choice. Where two would read the same, their values tell them apart."""
    wordings = [
        choice.title.strip() or str(choice.value).strip() or "(empty)" for choice in choices
    ]
    uses = Counter(wordings)
    return {
        wording if uses[wording] == 1 else f"{wording} ({_as_json(choice.value)})": choice
        for wording, choice in zip(wordings, choices, strict=True)
    }


def _choice_keywords(
    schema: Mapping[str, Any], labelled: Mapping[str, _Choice], *, multi: bool
) -> dict[str, Any]:
    default = schema.get("default")
    defaults = default if isinstance(default, list) else [default]
    options = [
        Option(
            label=label,
            literal=True,
            description=choice.description,
            recommended=choice.value in defaults,
        )
        for label, choice in labelled.items()
    ]
    keywords = {"options": options, "allow_custom": False, "multi": multi}
    if multi:
        keywords.update(min_picks=schema.get("minItems"), max_picks=schema.get("maxItems"))
    return keywords


def _typed_keywords(schema: Mapping[str, Any]) -> dict[str, Any]:
    kind, form = schema.get("type"), schema.get("format")
    if kind in ("integer", "number"):
        return {
            "type": int if kind == "integer" else float,
            "min": _bound(schema, "minimum", "exclusiveMinimum", inward=1),
            "max": _bound(schema, "maximum", "exclusiveMaximum", inward=-1),
        }
    if kind != "string" or "enum" in schema:
        raise InvalidRequest(
            "type: must be a string, number, integer or boolean, or offer values to pick from, "
            f"got {brief(dict(schema))}"
        )
    if form in ("date", "date-time"):
        return {"type": date if form == "date" else datetime}
    return {
        "format": form if form in ("email", "uri") else None,
        "min_length": schema.get("minLength"),
        "max_length": schema.get("maxLength"),
    }


def _bound(schema: Mapping[str, Any], inclusive: str, exclusive: str, *, inward: int) -> Any:
    """The last value allowed at one end. `inward` is 1 at the low end and -1 at the high one."""
    bounds = []
    for key in (inclusive, exclusive):
        bound = schema.get(key)
        if bound is None:
            continue
        if not (type(bound) in (int, float) and abs(bound) < 1e308):
            raise InvalidRequest(f"{key}: must be a finite number, got {brief(bound)}")
        if key == exclusive and schema["type"] == "integer":
            bound = inward * (math.floor(inward * bound) + 1)
        elif key == exclusive:
            bound = math.nextafter(bound, inward * math.inf)
        bounds.append(bound)
    return max(bounds, key=lambda bound: inward * bound, default=None)


def _other_details(schema: Mapping[str, Any], has_choices: bool) -> list[str]:
    """What a Question has no field for, so that the person at least reads it."""
    names = {"pattern": "Must match", "multipleOf": "Must be a multiple of"}
    if not has_choices:
        names["default"] = "The server's default"
    return [f"{name}: {schema[key]}" for key, name in names.items() if schema.get(key, "") != ""]


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
