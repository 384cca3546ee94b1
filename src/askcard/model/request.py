"""What is asked: questions, and the request that holds them."""

import itertools
import math
import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from numbers import Integral, Real
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    PrivateAttr,
    StrictBool,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    field_validator,
    model_validator,
)
from typing_extensions import Self

from askcard.model import limits
from askcard.model.base import UNSET, FilledText, Frozen, Text, as_tuple, brief
from askcard.model.call import Call
from askcard.model.errors import InvalidRequest
from askcard.model.option import (
    Option,
    are_plain_labels,
    as_option,
    is_numbered,
    literal_options,
    with_twins_numbered,
)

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


def _as_options(given: object, validate_each: ValidatorFunctionWrapHandler) -> Any:
    options = as_tuple(given)
    if len(options) > limits.MAX_OWN_OPTIONS:
        raise ValueError(f"must be at most {limits.MAX_OWN_OPTIONS:,}, got {len(options):,}")
    if are_plain_labels(options):
        return tuple(literal_options(options, itertools.repeat(UNSET)))
    return options if set(map(type, options)) == {Option} else validate_each(options)


ValueTypeField = Annotated[
    type,
    PlainValidator(_as_value_type),
    PlainSerializer(lambda kind: kind.__name__, return_type=str),
    WithJsonSchema({"enum": list(TYPES_BY_NAME)}),
]
Bound = Annotated[int | float | date | None, BeforeValidator(_as_bound)]
Count = Annotated[int, Field(strict=True, ge=0)]
Scope = Literal["message", "questions"]
# Who wrote the words of a request. The "rewriter" is the user's own model, under Plain Speak.
Author = Literal["caller", "agent", "rewriter"]
# From the `Content` of each answer to a problem or "" for each, and one more for the whole.
Check = Callable[[Sequence[Any]], list[str]]


class Question(Frozen):
    """One question. Without options it is open-ended.

    Args:
        text: The question, in Markdown, at most 300 characters.
        options: Options, or labels for them.
        multi: Any number of options may be picked.
        ordered: With `multi`, the person ranks the picks, and they come back in that order.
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
        call: Set by `approve`: the tool call that it asks about.

    Example:
        >>> Question("Which metric?", options=["AUC", "F1"], id="metric").markers
        ('A', 'B')
    """

    text: FilledText
    options: Annotated[
        tuple[Annotated[Option, BeforeValidator(as_option)], ...], WrapValidator(_as_options)
    ] = ()
    multi: StrictBool = False
    ordered: StrictBool = False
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

    # See `control_of`.
    _control: Any = PrivateAttr(None)
    _letters_are_known: bool = PrivateAttr(True)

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
            options = with_twins_numbered(options)
            _require_unique("label", [option.label for option in options])
        _require_unique("marker", [option.marker.upper() for option in options if option.marker])
        return options

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if not self.options and not self.allow_custom:
            raise ValueError("allow_custom: cannot be False without options to pick from")
        if not self.multi and (self.min_picks, self.max_picks) != (None, None):
            raise ValueError("min_picks, max_picks: need multi=True")
        if self.ordered and not self.multi:
            raise ValueError("ordered: needs multi=True")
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
        free = (name for name in letter_names() if name not in taken)
        # An option marked "2" uses up a letter too, so that the rest agree with plain text.
        letters = ("" if is_letter(option.marker) else next(free) for option in self.options)
        return tuple(o.marker or letter for o, letter in zip(self.options, letters, strict=True))

    @property
    def has_ambiguous_labels(self) -> bool:
        """Whether objects with the same name were numbered, so that only order tells them apart."""
        return any(map(is_numbered, self.options))


class Request(Frozen):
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
    scope: Scope = "message"

    # Whoever answers is given only the request, so it carries what they need beside its fields.
    _author: Author = PrivateAttr("caller")
    _evidence_text: tuple[str, ...] = PrivateAttr(())
    _check: Check | None = PrivateAttr(None)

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
    return written_by("agent", request)


def written_by(author: Author, request: Request) -> Request:
    copy = request.model_copy()
    copy._author = author
    return copy


def author_of(request: Request) -> Author:
    return request._author


def with_evidence_text(request: Request, texts: Iterable[str]) -> Request:
    """A copy that holds the text of `show=`. The objects stay out, or history would keep them."""
    copy = request.model_copy()
    copy._evidence_text = tuple(texts)
    return copy


def evidence_text(request: Request) -> tuple[str, ...]:
    return request._evidence_text


def with_check(request: Request, check: Check | None) -> Request:
    """A copy whose answers must pass `check` together, as the fields of a form must."""
    copy = request.model_copy()
    copy._check = check
    return copy


def check_of(request: Request) -> Check | None:
    return request._check


def without_known_letters(question: Question) -> Question:
    """A copy whose answer is told to the agent by its words, as the agent never saw letters."""
    copy = question.model_copy()
    copy._letters_are_known = False
    return copy


def letters_are_known(question: Question) -> bool:
    return question._letters_are_known


def is_letter(marker: str | None) -> bool:
    return bool(re.fullmatch("[A-Za-z]", marker or ""))


def letter_names() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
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
