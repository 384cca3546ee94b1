"""What an agent asks: options, questions, and the request that holds them."""

import itertools
import math
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from enum import Enum
from functools import partial
from inspect import isroutine
from numbers import Integral, Real
from typing import TYPE_CHECKING, Annotated, Any, Literal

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
from askcard.model.base import FilledText, Text, as_tuple, brief
from askcard.model.call import Call
from askcard.model.errors import InvalidRequest
from askcard.model.held import UNSET, Held, Holder, held, hold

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
    if type(value) is Option or isinstance(value, Option | dict):
        return value
    # Numbers are labels too: a data frame's columns may be 0, 1, 2.
    is_label = isinstance(value, str | Real)
    if isinstance(value, Enum) or type(value).__name__ in ("bool", "bool_"):  # numpy's too
        label = str(value) if is_label else getattr(value, "name", str(value))
        return Option(label, literal=True, value=value)
    if is_label:
        return Option(label=str(value), literal=True)
    raise ValueError(
        f"must be a string or an Option, got {brief(value)}; "
        "for an object, use Option(label, value=...) or choose()"
    )


def _as_options(given: object) -> tuple[Any, ...]:
    options = as_tuple(given)
    if len(options) > limits.MAX_OWN_OPTIONS:
        raise ValueError(f"must be at most {limits.MAX_OWN_OPTIONS:,}, got {len(options):,}")
    are_labels = are_plain_labels(options)
    return tuple(plain_options(options, itertools.repeat(Held()))) if are_labels else options


def _preview_of(preview: Any, _value: object) -> object:
    return preview() if isroutine(preview) or isinstance(preview, partial) else preview


ValueTypeField = Annotated[
    type,
    PlainValidator(_as_value_type),
    PlainSerializer(lambda kind: kind.__name__, return_type=str),
    WithJsonSchema({"enum": list(TYPES_BY_NAME)}),
]
Bound = Annotated[int | float | date | None, BeforeValidator(_as_bound)]
Count = Annotated[int, Field(strict=True, ge=0)]


class Option(Holder):
    """One thing a person can pick.

    Args:
        label: Its name, in Markdown.
        value: The object that it stands for. It stays in Python, and is never logged.
        literal: Show the label as plain text.
        description: What follows from picking it, as plain text.
        markdown_description: Read the description as Markdown.
        preview: What to show while it has the focus: Markdown, an object such as a data frame or
            a figure, or a function without arguments that makes one when it is needed.
        recommended: Give it a badge. It is not preselected.
        marker: The agent's own name for it, such as "B" or "2".

    Example:
        >>> Option("A quarter", value=0.25, recommended=True).value
        0.25
    """

    label: FilledText
    literal: StrictBool = False
    description: Text = ""
    markdown_description: StrictBool = False
    preview: Text = ""
    recommended: StrictBool = False
    marker: FilledText | None = None

    if TYPE_CHECKING:

        def __init__(
            self,
            label: str,
            *,
            value: object = ...,
            literal: bool = False,
            description: str = "",
            markdown_description: bool = False,
            preview: object = "",
            recommended: bool = False,
            marker: str | None = None,
        ) -> None: ...

    else:

        def __init__(self, /, *first: Any, **fields: Any) -> None:
            value, preview = UNSET, None
            if type(self) is Option:  # its subclasses read an agent's JSON
                value = fields.pop("value", UNSET)
                if not isinstance(fields.get("preview"), str | None):
                    preview = partial(_preview_of, fields.pop("preview"))
            super().__init__(*first, **fields)
            if preview or value is not UNSET:
                self._held = Held(value, preview)

    @property
    def value(self) -> Any:
        """The object that it stands for. Without one, its label; of `name` in backticks, name."""
        if (value := held(self).value) is not UNSET:
            return value
        code = None if self.literal else re.fullmatch("`([^`]+)`", self.label.strip())
        return code[1] if code else self.label


def are_plain_labels(things: Sequence[Any]) -> bool:
    are_strings = set(map(type, things)) <= {str}
    return are_strings and "".join(things).isprintable() and all(map(str.strip, things))


def plain_options(labels: Iterable[str], holdings: Iterable[Held]) -> list[Option]:
    """Literal options of labels that are known to be valid, made as unpickling would make them.

    Validation would take most of the time that a long list needs to appear.
    """
    fields, given, put = _LITERAL_FIELDS, {"label", "literal"}, object.__setattr__
    options, private = [], {"_held": Held()}
    for label, holding in zip(labels, holdings, strict=False):
        if holding is not private["_held"]:
            private = {"_held": holding}
        option = object.__new__(Option)
        put(option, "__dict__", {**fields, "label": label})
        put(option, "__pydantic_fields_set__", given)
        put(option, "__pydantic_extra__", None)
        put(option, "__pydantic_private__", private)
        options.append(option)
    return options


_LITERAL_FIELDS = dict(Option("?", literal=True))


class Question(Holder):
    """One question. Without options it is open-ended.

    Args:
        text: The question, in Markdown, at most 300 characters.
        options: Options, or labels for them.
        multi: Any number of options may be picked.
        allow_several: Give a single choice a switch for picking more than one.
        allow_custom: Offer a box for the person's own words.
        required: It cannot be skipped.
        type: What typed text is read as: str, int, float, date or datetime.
        min, max: Bounds on a typed number or date.
        min_length, max_length: Bounds on the length of typed text.
        min_picks, max_picks: Bounds on the picks of a `multi` question that is answered.
        format: "email" or "uri", for typed text.
        note: Background, in Markdown.
        header: The topic in a word or two.
        id: Its key in `Response.values`.
        call: Set by `approve`: the tool call that it asks leave for.

    Example:
        >>> Question("Which metric?", options=["AUC", "F1"], id="metric").markers
        ('A', 'B')
    """

    text: FilledText
    options: Annotated[
        tuple[Annotated[Option, BeforeValidator(_as_option)], ...], BeforeValidator(_as_options)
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
    call: Call | None = None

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
        if len({option.label.strip() for option in options}) < len(options):
            options = _with_twins_numbered(options)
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

    @property
    def has_ambiguous_labels(self) -> bool:
        """Whether objects with the same name were numbered, so that only order tells them apart."""
        return any(held(option).is_twin for option in self.options)


class Request(Holder):
    """The questions of one card.

    Args:
        questions: From 1 to 100 questions.
        id: Names the request, so that its draft follows it from cell to cell.
        before, after: The prose around the questions, in Markdown.
        title: Replaces the card's heading, for example to name who asks.
        scope: "questions" when only a message's `## Questions` section was read.

    Example:
        >>> Request([Question("Which year?", type=int)], title="Budget").title
        'Budget'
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
        texts, room = [self.before, self.after, self.title], limits.MAX_REQUEST_BYTES
        for question in self.questions:
            room += limits.BYTES_PER_OPTION * max(len(question.options) - limits.MAX_OPTIONS, 0)
            texts += [question.text, question.note, question.header]
            texts += [
                f"{o.label}{o.description}{o.preview}{o.marker or ''}" for o in question.options
            ]
        size = limits.byte_size("".join(texts))
        if size > room:
            raise ValueError(
                f"questions: their text must total at most {room // 1024} KiB, "
                f"got {size // 1024} KiB; ask in several rounds"
            )
        return self


def from_agent(request: Request) -> Request:
    """`request` as one that an agent wrote: its card says so, and it may offer fewer options."""
    for at, question in enumerate(request.questions):
        if len(question.options) > limits.MAX_OPTIONS:
            raise InvalidRequest(
                f"questions[{at}].options: must be at most {limits.MAX_OPTIONS}, "
                f"got {len(question.options)}"
            )
    return hold(request, from_agent=True)


def _with_twins_numbered(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """Objects may share a name, but an answer is told and logged by label."""
    uses = Counter(option.label.strip() for option in options)
    numbers = Counter[str]()

    def numbered(option: Option) -> Option:
        name = label = option.label.strip()
        if uses[name] == 1 or held(option).value is UNSET:
            return option
        while label in uses:
            numbers[name] += 1
            label = f"{name} ({numbers[name]})"
        return hold(option.model_copy(update={"label": label}), is_twin=True)

    return tuple(map(numbered, options))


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
