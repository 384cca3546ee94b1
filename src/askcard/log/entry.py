"""One line of the answer log, as this release writes it."""

import hashlib
import json
import uuid
from datetime import datetime, timezone
from typing import Any, Literal

from pydantic import BaseModel, NonNegativeInt

from askcard.model import Source, Status

FORMAT_VERSION = 2
ID_LENGTH = 12

Kind = Literal["question", "consent", "approval"]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def squeezed(text: str) -> str:
    """Stored hashes depend on this, so it must not change."""
    return " ".join(text.split())


def new_id() -> str:
    return uuid.uuid4().hex[:ID_LENGTH]


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")


_NO_CODE = digest([])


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
    status: Status

    @property
    def parts(self) -> list[str]:
        """The picks, and then the person's own words."""
        return [*self.selected, *filter(None, [self.custom])]


class Place(BaseModel, frozen=True):
    """Where a question was asked. `code` and `shape` are hashes; a script has neither."""

    notebook: str = ""
    cell: str | None = None
    widget: str = ""
    # An agent outside the kernel.
    caller: str = ""
    code: str | None = None
    shape: str | None = None
    # How often this run of the cell had already asked the very same thing.
    occurrence: NonNegativeInt = 0

    @property
    def is_script(self) -> bool:
        return self.code is None

    @property
    def is_callback(self) -> bool:
        return self.code == _NO_CODE

    @property
    def spot(self) -> tuple[str | None, str]:
        """The cell, widget or script, as well as it is known."""
        return self.cell or self.code, self.widget

    def may_share_notebook(self, other: "Place") -> bool:
        return self.notebook == other.notebook or not self.notebook or not other.notebook


class Entry(BaseModel, frozen=True):
    # These four come first, so that a line that is cut short still says what it was about.
    version: Literal[2]
    key: str | None = None
    match: str
    replaces: tuple[str, ...]

    id: str
    time: str = ""
    author: str | None = None
    kind: Kind = "question"
    source: Source = "person"
    outcome: Literal["submitted", "declined"]
    answers: tuple[LoggedAnswer, ...]
    message: str = ""
    # The prose around the questions: a Yes means little without it.
    before: str = ""
    after: str = ""
    # Under Plain Speak, the request that `answers` belong to. `match` is still the original's.
    reworded: dict[str, Any] | None = None
    # Kept for the record, but in force for nothing later.
    once: bool = False
    # A hash of the key and the labels, which must stay the same through a rewording.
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
    def said(self) -> object:
        """Equal for two entries that would be replayed alike."""
        answers = sorted(self.answers, key=lambda answer: answer.match)
        content = tuple((frozenset(a.selected), a.custom, a.status) for a in answers)
        return None if self.withdrawn else (self.outcome, self.message, content)

    @property
    def when(self) -> datetime | None:
        try:
            time = datetime.fromisoformat(self.time.replace("Z", "+00:00"))
        except ValueError:
            return None
        return time if time.tzinfo else time.replace(tzinfo=timezone.utc)

    def copied(self, **changes: object) -> "Entry":
        """The same answer as a new line, which replaces this one unless `changes` say otherwise."""
        link = {"id": new_id(), "copy_of": self.answer_id, "replaces": (self.id,), "doubts": ()}
        return self.model_copy(update=link | changes)
