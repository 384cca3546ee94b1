"""The lines of the answer log, as this release writes them: see docs/stored-formats.md."""

import uuid
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from typing import Any, Literal

from pydantic import BaseModel, JsonValue, NonNegativeInt

from askcard.model import Source, Status
from askcard.model.call import Call, masked_call
from askcard.model.errors import InvalidRequest
from askcard.model.prompt import Kind
from askcard.model.secrets import MASK, asks_for_secret, masked, masked_text
from askcard.text.fingerprint import Fingerprint, digest

FORMAT_VERSION = 3
ID_LENGTH = 12
_NO_CODE = digest([])


def squeezed(text: str) -> str:
    """Return `text` with each run of white space as one space. Stored hashes depend on this."""
    return " ".join(text.split())


def new_id() -> str:
    return uuid.uuid4().hex[:ID_LENGTH]


def read_time(text: str) -> datetime | None:
    """Read an ISO 8601 time, in UTC unless it names a zone. None if `text` is no time."""
    try:
        time = datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


class LoggedAnswer(BaseModel, frozen=True):
    """One question of an entry, with its answer."""

    id: str | None = None
    question: str
    note: str = ""
    options: tuple[str, ...] = ()
    # Set only where `options` is cut short.
    option_count: NonNegativeInt = 0
    call: Any = None
    # Finds the question again among the reordered questions of a keyed request.
    match: str = ""
    selected: tuple[str, ...] = ()
    custom: str = ""
    # The value that `custom` was taken for, where it is spelt otherwise: "0.5" for "0,5".
    read_as: str = ""
    # The order of `selected` is the person's ranking.
    ordered: bool = False
    data: JsonValue = None
    status: Status
    # A secret was taken out of `custom` or `data`, so they are not what the person gave.
    masked: bool = False

    @property
    def parts(self) -> list[str]:
        """The picks, and then the person's own words."""
        return [*self.selected, *filter(None, [self.custom])]

    def without_secrets(self) -> "LoggedAnswer":
        is_secret = self.custom and not self.options and asks_for_secret(self.id, self.question)
        custom = MASK if is_secret else masked_text(self.custom)
        return self.model_copy(
            update={
                "question": masked_text(self.question),
                "note": masked_text(self.note),
                "options": tuple(map(masked_text, self.options)),
                "call": self.call and _call_without_secrets(self.call),
                "selected": tuple(map(masked_text, self.selected)),
                "custom": custom,
                "read_as": "" if "•••" in custom else self.read_as,
                "masked": self.masked or custom != self.custom,
            }
        )


def _call_without_secrets(stored: Any) -> Any:
    try:
        call, _ = masked_call(Call.model_validate(stored))
    except InvalidRequest:  # the line was edited by hand
        return masked(stored)
    return call.model_dump(mode="json", exclude_defaults=True)


class Grounds(BaseModel, frozen=True):
    """What a decision rests on besides the words of its card."""

    evidence: tuple[Fingerprint, ...] = ()
    # The objects whose labels were too long to show whole.
    options: Fingerprint | None = None
    # A hash of all that was said earlier in the chat.
    conversation: str = ""
    # Where it is given, it takes the place of `evidence` and `conversation`.
    depends_on: Fingerprint | None = None

    @property
    def fingerprints(self) -> list[Fingerprint]:
        return [*self.evidence, *filter(None, [self.options, self.depends_on])]

    def __bool__(self) -> bool:
        return bool(self.evidence or self.options or self.conversation or self.depends_on)


class Place(BaseModel, frozen=True):
    """Where a question was asked. `code` and `lines` are hashes; a script has neither."""

    notebook: str = ""
    cell: str | None = None
    widget: str = ""
    # An agent outside the kernel.
    caller: str = ""
    code: str | None = None
    # Unlike `code`, it changes with the indentation.
    lines: str | None = None
    # How often this run of the cell had already asked the very same card.
    occurrence: NonNegativeInt = 0
    # A hash of the item that a `for` loop was at, if the card does not name it.
    item: str = ""

    @property
    def is_script(self) -> bool:
        return self.code is None

    @property
    def is_callback(self) -> bool:
        return self.code == _NO_CODE

    @property
    def is_cell_without_id(self) -> bool:
        """True in a headless run, and for a cell that VS Code has not saved."""
        return self.cell is None and not self.is_script and not self.is_callback

    @property
    def asker(self) -> tuple[str | None, str]:
        """Identifies the cell (by its id, or else its code), the widget or the script."""
        return self.cell or self.code, self.widget

    def may_share_notebook(self, other: "Place") -> bool:
        return self.notebook == other.notebook or not self.notebook or not other.notebook

    def has_other_item(self, other: "Place") -> bool:
        return bool(self.item and other.item) and self.item != other.item

    def has_same_code(self, other: "Place") -> bool:
        are_lines_known = self.lines and other.lines
        return self.code == other.code and (self.lines == other.lines or not are_lines_known)


class LogEntry(BaseModel, frozen=True):
    """The line for one card. Version 2 lines fit it too, without `grounds` and `words`."""

    # These four come first, so that a line that is cut short still says what it was about.
    version: Literal[2, 3]
    key: str | None = None
    match: str
    replaces: tuple[str, ...]

    id: str
    time: str = ""
    author: str | None = None
    kind: Kind = "question"
    source: Source = "person"
    via: Literal["", "inbox"] = ""
    outcome: Literal["submitted", "declined"]
    answers: tuple[LoggedAnswer, ...]
    message: str = ""
    # The prose around the questions: a Yes means little without it.
    before: str = ""
    after: str = ""
    # Under Plain Speak, the request that `answers` belong to. `match` is still the original's.
    reworded: dict[str, Any] | None = None
    # A secret was taken out of `message` or `reworded`.
    masked: bool = False
    grounds: Grounds = Grounds()
    # A hash of the card's words alone, where `match` covers `grounds` too.
    words: str = ""
    # What the previews of the picked options showed.
    previews: tuple[Fingerprint, ...] = ()
    # The run that got this answer went on to ask the very same card again.
    repeated: bool = False
    # Kept for the record, and never replayed.
    once: bool = False
    # It only holds the question of a review. Each row has a RowLine that names this entry.
    has_rows: bool = False
    # A hash of the key and the labels, which is what version 1 calls `match` under a key.
    labels: str = ""
    place: Place = Place()
    # Entries that this one may have been meant to correct.
    doubts: tuple[str, ...] = ()
    # No new answer: the entry of that id, in another place or withdrawn.
    copy_of: str | None = None
    withdrawn: bool = False

    @property
    def answer_id(self) -> str:
        return self.copy_of or self.id

    @property
    def is_answer(self) -> bool:
        return self.outcome == "submitted" and not self.withdrawn

    @property
    def reply(self) -> object:
        """A value that is equal for two entries if they would be replayed alike."""
        answers = sorted(self.answers, key=lambda answer: answer.match)
        content = tuple(
            (a.selected if a.ordered else frozenset(a.selected), a.custom, repr(a.data), a.status)
            for a in answers
        )
        return None if self.withdrawn else (self.outcome, self.message, content)

    @property
    def when(self) -> datetime | None:
        return read_time(self.time)

    def copied(self, **changes: object) -> "LogEntry":
        """The same answer as a new line, which replaces this one unless `changes` say otherwise."""
        link = {"id": new_id(), "copy_of": self.answer_id, "replaces": (self.id,), "doubts": ()}
        return self.model_copy(update={"version": FORMAT_VERSION} | link | changes)

    def withdrawal(self) -> "LogEntry":
        return self.copied(withdrawn=True, time=now(), author=None, via="")

    def without_secrets(self) -> "LogEntry":
        """The entry as it may be written, shown or sent on. Versions 1 and 2 masked nothing."""
        message, reworded = masked_text(self.message), masked(self.reworded)
        return self.model_copy(
            update={
                "answers": tuple(answer.without_secrets() for answer in self.answers),
                "message": message,
                "before": masked_text(self.before),
                "after": masked_text(self.after),
                "reworded": reworded,
                "masked": self.masked or (message, reworded) != (self.message, self.reworded),
            }
        )


# Not a pydantic model, which would take five times the memory: there may be a million.
@dataclass(frozen=True, slots=True, kw_only=True)
class RowLine:
    """The line for one row of a review. `row` is its id, if it has one, and `values` its hash."""

    # These come first, so that a line that is cut short still says what it was about.
    version: Literal[3]
    review: str
    row: str | None = None
    values: str
    verdict: str | None
    note: str = ""
    edits: dict[str, str] | None = None
    time: str = ""
    author: str | None = None
    via: Literal["", "inbox"] = ""
    # A secret was taken out of `note` or `edits`.
    masked: bool = False
    replaces: tuple[str, ...] = ()
    withdrawn: bool = False

    @property
    def name(self) -> str:
        return name_of_row(self.row, self.values)

    @property
    def id(self) -> str:
        """It is not stored, which keeps the line short. So the method must never change."""
        parts = [self.review, self.row, self.values, self.verdict, self.time, self.replaces]
        return digest([*parts, self.note, self.edits, self.withdrawn])[:ID_LENGTH]

    @property
    def reply(self) -> object:
        """A value that is equal for two lines if they would be replayed alike."""
        return self.withdrawn, self.verdict, self.note, self.edits

    def withdrawal(self) -> "RowLine":
        return replace(self, withdrawn=True, replaces=(self.id,), time=now(), author=None, via="")


def name_of_row(row: str | None, values: str) -> str:
    """Without an id, a row is known by its hash. What follows the dot only counts equal rows."""
    return values.partition(".")[0] if row is None else row
