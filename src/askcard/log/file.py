"""The answer log: one JSON line for each response that a person gave. It is only appended to."""

import json
import re
from pathlib import Path
from typing import Literal

import webencodings
from pydantic import BaseModel, NonNegativeInt, ValidationError

from askcard.errors import warn
from askcard.files import write_atomically, writers_lock
from askcard.model import Status

FORMAT_VERSION = 1
_LINES_REPORTED = 10


class LoggedAnswer(BaseModel, frozen=True):
    question: str
    note: str = ""
    selected: tuple[str, ...] = ()
    custom: str = ""
    status: Status


class Place(BaseModel, frozen=True):
    """Where a question was asked: the cell's id, a hash of its code, and the how-manieth time."""

    cell: str | None = None
    code: str | None = None
    occurrence: NonNegativeInt = 0


class Entry(BaseModel, frozen=True):
    version: Literal[1]
    time: str = ""
    key: str | None = None
    outcome: Literal["submitted", "declined"]
    answers: tuple[LoggedAnswer, ...]
    message: str = ""
    # The prose around the questions: a Yes means little without it.
    before: str = ""
    after: str = ""
    # A confirmation without a key: kept for the record, but consent to nothing later.
    once: bool = False
    # A hash of all that must be the same for this entry to be replayed.
    match: str
    place: Place = Place()
    # Set on a copy that follows its cell through an edit, or its key to another cell.
    moved_from: Place | None = None


Slot = tuple[str, str | None, int]


def slot_of(match: str, place: Place) -> Slot:
    """A later entry supersedes an earlier one in the same slot."""
    return match, place.cell or place.code, place.occurrence


class LogFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._by_match: dict[str, dict[Slot, Entry]] = {}
        self._current: dict[Slot, Entry] = {}
        self._read_at: tuple[int, int] | None = None
        self._is_utf8, self._is_torn = True, False
        self._reported: set[str] = set()
        self._catch_up()

    def entries(self, match: str | None = None) -> dict[Slot, Entry]:
        """The entries that stand, oldest slot first: all, or those for one request."""
        self._catch_up()
        return self._current if match is None else self._by_match.get(match, {})

    def append(self, entry: Entry) -> None:
        """Never raises: with a warning, the entry is kept for this run alone."""
        line = json.dumps(entry.model_dump(mode="json", exclude_defaults=True), ensure_ascii=False)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with writers_lock(self.path):
                self._catch_up()
                if not self._is_utf8:
                    write_atomically(self.path, _decode(self.path.read_bytes())[0].encode())
                with self.path.open("ab") as stream:
                    # A writer that was killed leaves half a line, which must not swallow this one.
                    stream.write(("\n" * self._is_torn + line + "\n").encode())
                self._is_utf8, self._is_torn = True, False
                self._read_at = self._stamp()
        except OSError as error:
            warn(f"The answer was not saved to {self.path}: {error}. It is still returned.")
        self._index(entry)

    def _stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def _catch_up(self) -> None:
        """Read the file again if someone else has changed it."""
        try:
            stamp = self._stamp()
            if stamp == self._read_at:
                return
            data = self.path.read_bytes()
        except FileNotFoundError:
            if self._read_at is None:
                return
            stamp, data = None, b""  # deleted, to be asked afresh
        except OSError as error:
            self._report([f"it cannot be read ({error})"])
            return
        self._read_at = stamp
        self._by_match, self._current = {}, {}
        text, self._is_utf8 = _decode(data)
        self._is_torn = text[-1:] not in ("", "\n")
        problems = []
        # A byte order mark can also start a later line, where two logs were joined.
        for number, line in enumerate(re.split("(?:\r\n?|\n)\ufeff?", text), 1):
            try:
                if line.strip():
                    self._index(Entry.model_validate_json(line))
            except ValidationError as error:
                problems.append(f"line {number} {_why_unusable(error)}")
        self._report(problems)

    def _index(self, entry: Entry) -> None:
        slot = slot_of(entry.match, entry.place)
        left = slot_of(entry.match, entry.moved_from or entry.place)
        for entries in (self._by_match.setdefault(entry.match, {}), self._current):
            entries[slot] = entry
            if left != slot:
                entries.pop(left, None)

    def _report(self, problems: list[str]) -> None:
        new = [problem for problem in problems if problem not in self._reported]
        self._reported.update(new)
        if new:
            more = len(new) - _LINES_REPORTED
            listed = "; ".join(new[:_LINES_REPORTED]) + (f"; and {more} more" if more > 0 else "")
            warn(f"In the answer log {self.path}, {listed}. The rest is used; nothing is erased.")


def _decode(data: bytes) -> tuple[str, bool]:
    """The text, and whether it is UTF-8. A bad byte becomes an escape that spoils only its line."""
    text, encoding = webencodings.decode(data, "utf-8", errors="backslashreplace")
    return text, encoding.name == "utf-8"


def _why_unusable(error: ValidationError) -> str:
    first = error.errors()[0]
    version = first["input"]
    if first["loc"] == ("version",) and isinstance(version, int) and version > FORMAT_VERSION:
        return f"has format version {version} and needs a newer askcard"
    field = ".".join(map(str, first["loc"]))
    return f"is damaged ({field and f'{field}: '}{first['msg']})"
