"""The short lines of a review, one for each row, and which of them still stand.

A review's question is logged once, as an ordinary entry with `has_rows`. Its rows name that entry.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from askcard.log.entry import ID_LENGTH, LogEntry, LoggedAnswer, now
from askcard.text.fingerprint import digest


# Not a pydantic model, which would take five times the memory: there may be a million.
@dataclass(frozen=True, slots=True, kw_only=True)
class RowLine:
    """`row` is the row's id, if it has one. `values` is a hash of the row."""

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

    def as_entry(self, review: LogEntry) -> LogEntry:
        """The line as the answer to a question of its own, for listing it."""
        parts: dict[str, object] = {
            "id": self.name,
            "selected": () if self.verdict is None else (self.verdict,),
            "custom": self.note,
            "data": self.edits,
            "status": "skipped" if self.verdict is None else "answered",
        }
        answers: tuple[LoggedAnswer, ...] = (review.answers[0].model_copy(update=parts),)
        own = {"id": self.id, "time": self.time, "author": self.author, "withdrawn": self.withdrawn}
        return review.model_copy(update={**own, "via": self.via, "answers": answers})


ROW_LINE = TypeAdapter(RowLine)


def name_of_row(row: str | None, values: str) -> str:
    """Without an id, a row is known by its hash. What follows the dot only counts equal rows."""
    return values.partition(".")[0] if row is None else row


def read_row_line(text: str) -> RowLine | None:
    try:
        return ROW_LINE.validate_json(text)
    except ValidationError:
        return None


class RowIndex:
    def __init__(self) -> None:
        # The entries that have rows, by id.
        self.reviews: dict[str, LogEntry] = {}
        # By review and the row's name: each line with its number in the file, oldest first.
        self.lines: dict[str, dict[str, list[tuple[int, RowLine]]]] = defaultdict(dict)

    def add(self, line: RowLine, number: int) -> None:
        self.lines[line.review].setdefault(line.name, []).append((number, line))

    def standing(self, reviews: Iterable[str], name: str) -> list[tuple[int, RowLine]]:
        """The lines about one row that no other replaces, oldest first. Withdrawals count."""
        lines = [each for review in reviews for each in self.lines[review].get(name, ())]
        if len(lines) < 2:
            return lines
        replaced = {id for _, line in lines for id in line.replaces}
        lines.sort(key=lambda each: each[0])
        return [(number, line) for number, line in lines if line.id not in replaced]
