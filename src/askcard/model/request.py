"""What an agent asks: options, questions, and the request that holds them."""

import itertools
import math
import re
import string
from collections.abc import Iterator
from datetime import date, datetime
from numbers import Integral, Real
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictBool,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from typing_extensions import Self

from askcard.model import limits
from askcard.model.base import FilledText, Frozen, Text, as_tuple, brief

TYPES_BY_NAME = {kind.__name__: kind for kind in (str, int, float, date, datetime)}


def _as_value_type(value: object) -> type:
    kind = TYPES_BY_NAME.get(value) if isinstance(value, str) else value
    if isinstance(kind, type) and kind in TYPES_BY_NAME.values():
        return kind
    cure = "; for yes or no, use confirm()" if value is bool else ""
    raise ValueError(f"must be one of {', '.join(TYPES_BY_NAME)}, got {brief(value)}{cure}")


def _as_bound(value: object) -> int | float | date | None:
    if value is None or (isinstance(value, date) and not isinstance(value, datetime)):
        return value
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
        return float(value)
    try:
        return date.fromisoformat(str(value))
    except ValueError:
        raise ValueError(f"must be a finite number or a date, got {brief(value)}") from None


def _as_option(value: object) -> object:
    # Numbers are labels too: a data frame's columns may be 0, 1, 2.
    if isinstance(value, str | Real):
        return Option(label=str(value), literal=True)
    if isinstance(value, Option | dict):
        return value
    raise ValueError(f"must be a string or an Option, got {brief(value)}")


ValueTypeField = Annotated[
    type,
    PlainValidator(_as_value_type),
    PlainSerializer(lambda kind: kind.__name__, return_type=str),
    WithJsonSchema({"enum": list(TYPES_BY_NAME)}),
]
Bound = Annotated[int | float | date | None, BeforeValidator(_as_bound)]
Count = Annotated[int, Field(strict=True, ge=0)]


class Option(Frozen):
    """One thing a person can pick.

    `label` and `preview` are Markdown; `literal=True` shows the label as plain text.
    `description` is plain text unless `markdown_description=True`. `marker` is the agent's own
    name for the option, such as "B" or "2".
    """

    label: FilledText
    literal: StrictBool = False
    description: Text = ""
    markdown_description: StrictBool = False
    preview: Text = ""
    recommended: StrictBool = False
    marker: FilledText | None = None


class Question(Frozen):
    """One question. Without options it is open-ended.

    `allow_several` gives a single-choice question a switch for picking more than one option.
    `type`, `min`, `max`, `min_length`, `max_length` and `format` constrain the custom text;
    `min_picks` and `max_picks` constrain a `multi` question that is answered.
    """

    text: FilledText
    options: Annotated[
        tuple[Annotated[Option, BeforeValidator(_as_option)], ...], BeforeValidator(as_tuple)
    ] = ()
    multi: StrictBool = False
    allow_several: StrictBool = False
    allow_custom: StrictBool = True
    required: StrictBool = False
    type: ValueTypeField = str
    min: Bound = None
    max: Bound = None
    min_length: Count | None = None
    max_length: Count | None = None
    min_picks: Count | None = None
    max_picks: Count | None = None
    format: Literal["email", "uri"] | None = None
    note: Text = ""
    header: Text = ""
    id: FilledText | None = None

    @field_validator("text")
    @classmethod
    def _fits_the_card(cls, text: str) -> str:
        if len(text) > limits.MAX_QUESTION_CHARS:
            raise ValueError(
                f"must be at most {limits.MAX_QUESTION_CHARS} characters, got {len(text)}; "
                "shorten it, or move the detail into `note`"
            )
        return text

    @field_validator("options")
    @classmethod
    def _can_be_told_apart(cls, options: tuple[Option, ...]) -> tuple[Option, ...]:
        if len(options) > limits.MAX_OPTIONS:
            raise ValueError(f"must be at most {limits.MAX_OPTIONS}, got {len(options)}")
        _require_unique("label", [option.label for option in options])
        _require_unique("marker", [option.marker.upper() for option in options if option.marker])
        return options

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if not self.options and not self.allow_custom:
            raise ValueError("allow_custom: cannot be False without options to pick from")
        if not self.multi and (self.min_picks, self.max_picks) != (None, None):
            raise ValueError("min_picks, max_picks: need multi=True")
        if (self.min_picks or 0) > len(self.options):
            raise ValueError(f"min_picks: must be at most the {len(self.options)} options")
        for name in ("min", "max"):
            _require_bound_of_type(name, getattr(self, name), self.type)
        for suffix in ("", "_length", "_picks"):
            low, high = getattr(self, f"min{suffix}"), getattr(self, f"max{suffix}")
            if low is not None and high is not None and low > high:
                raise ValueError(f"min{suffix}: must not exceed max{suffix}, got {low} > {high}")
        return self

    @property
    def markers(self) -> tuple[str, ...]:
        """Each option's marker: the agent's own where it gave one, else a free letter."""
        taken = {option.marker.upper() for option in self.options if option.marker}
        free = (name for name in _letters() if name not in taken)
        # An option marked "2" uses up a letter too, so that the rest agree with plain text.
        letters = ("" if is_letter(option.marker) else next(free) for option in self.options)
        return tuple(o.marker or letter for o, letter in zip(self.options, letters, strict=True))


class Request(Frozen):
    """The questions of one card, with the prose `before` and `after` them.

    `title` replaces the card's heading, for example to name who asks. `scope` is "questions"
    when only a message's `## Questions` section was read; the reply then says so.
    """

    questions: Annotated[tuple[Question, ...], BeforeValidator(as_tuple)]
    id: FilledText | None = None
    before: Text = ""
    after: Text = ""
    title: Text = ""
    scope: Literal["message", "questions"] = "message"

    @field_validator("questions")
    @classmethod
    def _has_questions(cls, questions: tuple[Question, ...]) -> tuple[Question, ...]:
        if not 1 <= len(questions) <= limits.MAX_QUESTIONS:
            raise ValueError(
                f"must hold at least 1 question and at most {limits.MAX_QUESTIONS}, "
                f"got {len(questions)}"
            )
        _require_unique("id", [question.id for question in questions if question.id])
        return questions

    @model_validator(mode="after")
    def _is_not_too_large(self) -> Self:
        texts = [self.before, self.after, self.title]
        for question in self.questions:
            texts += [question.text, question.note, question.header]
            for option in question.options:
                texts += [option.label, option.description, option.preview, option.marker or ""]
        size = limits.byte_size("".join(texts))
        if size > limits.MAX_REQUEST_BYTES:
            raise ValueError(
                f"questions: their text must total at most {limits.MAX_REQUEST_BYTES // 1024} KiB, "
                f"got {size // 1024} KiB; ask in several rounds"
            )
        return self


def is_letter(marker: str | None) -> bool:
    return bool(re.fullmatch("[A-Za-z]", marker or ""))


def _letters() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=length))


def _require_unique(field: str, values: list[str]) -> None:
    seen: set[str] = set()
    for value in map(str.strip, values):
        if value in seen:
            raise ValueError(f"each {field} must be unique, got the duplicate {brief(value)}")
        seen.add(value)


def _require_bound_of_type(name: str, bound: Any, kind: type) -> None:
    needed = (date,) if isinstance(bound, date) else (int, float)
    if bound is not None and kind not in needed:
        choices = " or ".join(f"type={choice.__name__}" for choice in needed)
        raise ValueError(f"{name}: {bound} needs {choices}, got type={kind.__name__}")
