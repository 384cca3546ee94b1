"""One line of the answer log, as this release writes it."""

import uuid
from datetime import datetime, timezone
from typing import Any, Literal

from pydantic import BaseModel, JsonValue, NonNegativeInt

from askcard.model import Source, Status
from askcard.model.prompt import Kind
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
    """A time as the log writes it; None if it is missing or cannot be read."""
    try:
        time = datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


class LoggedAnswer(BaseModel, frozen=True):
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

    @property
    def is_script(self) -> bool:
        return self.code is None

    @property
    def is_callback(self) -> bool:
        return self.code == _NO_CODE

    @property
    def asker(self) -> tuple[str | None, str]:
        """Identifies the cell (by its id, or else its code), the widget or the script."""
        return self.cell or self.code, self.widget

    def may_share_notebook(self, other: "Place") -> bool:
        return self.notebook == other.notebook or not self.notebook or not other.notebook

    def has_same_code(self, other: "Place") -> bool:
        are_lines_known = self.lines and other.lines
        return self.code == other.code and (self.lines == other.lines or not are_lines_known)


class LogEntry(BaseModel, frozen=True):
    """Version 2 lines fit this model too. They lack `grounds` and what came with it."""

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
    # Kept for the record, but in force for nothing later.
    once: bool = False
    # It only holds the question of a review, whose rows have lines of their own.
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
    def context(self) -> str:
        return squeezed(" ".join([self.before, *(a.note for a in self.answers), self.after]))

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
