"""The answer log on disk: one JSON line for each entry. It is only appended to."""

import json
import re
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from askcard.log.damage import may_hide, newer_version, starts_like_an_entry, why_unusable
from askcard.log.entry import LogEntry, RowLine
from askcard.log.index import LogIndex
from askcard.log.older import ReadLine, Side, Version1, upgraded
from askcard.model.errors import InvalidRequest, warn
from askcard.text.files import decode_damaged_text, write_atomically, writers_lock

_LINES_REPORTED = 10
# So that a large file of another kind is refused quickly.
_MOST_LINES_BEFORE_AN_ENTRY = 10_000
# Within this time of a change, a second one may leave the file's time stamp as it is.
_STAMP_SECONDS = 0.1
_LINE_BREAK = re.compile(r"\r\n?|\n")
_CONFLICT_MARKER = re.compile(r"([<|=>])\1{6}")
_ANY_ENTRY: TypeAdapter[LogEntry | Version1] = TypeAdapter(
    Annotated[LogEntry | Version1, Field(discriminator="version")]
)
_ROW = TypeAdapter(RowLine)


class LogFile:
    """The log at `path`. Hold `lock` while using it, or the index that it gives."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.problems: list[str] = []
        self._index, self._data, self._last_number = LogIndex(), bytearray(), 0
        self._stamp: tuple[int, int, int] | None = None
        self._is_stamp_sure, self._is_utf8, self._is_torn = False, True, False
        self._is_foreign, self._is_newer = False, False

    def index(self, *, make_sure: bool = False) -> LogIndex:
        """Return the lines, read again if someone else has changed the file.

        `make_sure` also catches a change that was too quick to show in the time stamp.
        """
        try:
            if self._stat() != self._stamp or (make_sure and not self._is_stamp_sure):
                self.read()
        except FileNotFoundError:
            if self._stamp is not None or make_sure:  # deleted, to be asked afresh
                self._stamp = None
                self._load(b"")
        except OSError as error:
            self.problems = [f"it cannot be read ({error})"]
        return self._index

    def read(self) -> LogIndex:
        """Return the lines, or raise OSError."""
        stamp = self._stat()
        self._is_stamp_sure = abs(time.time() - stamp[0] / 1e9) > _STAMP_SECONDS
        if (data := self.path.read_bytes()) != self._data:
            self._load(data)
        self._stamp = stamp
        return self._index

    def require_log(self) -> None:
        """Raise InvalidRequest if the file holds something else, such as a notebook."""
        if self._is_foreign:
            raise InvalidRequest(
                f"{self.path} is not an answer log, and is left as it is. It holds no answer that "
                f"can be read: {self.problems[0]}. A Session's `record` needs a file of its own, "
                'such as "answers.jsonl".'
            )

    def append(self, *lines: LogEntry | RowLine) -> None:
        """Add `lines`, masking each entry's secrets. After an OSError they are kept in memory."""
        lines = tuple(e.without_secrets() if isinstance(e, LogEntry) else e for e in lines)
        text = "".join(map(_as_text, lines))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with writers_lock(self.path):
                self.index()
                self._write(text)
        finally:
            self._is_stamp_sure = False
            for line in lines:
                self._last_number += 1
                self._index.add(line, self._last_number)

    def warn_of(self, problems: list[str]) -> None:
        if problems:
            listed = "; ".join(problems[:_LINES_REPORTED])
            if len(problems) > _LINES_REPORTED:
                listed += f"; and {len(problems) - _LINES_REPORTED} more"
            warn(f"In the answer log {self.path}, {listed}. The rest is used; nothing is erased.")

    def _stat(self) -> tuple[int, int, int]:
        status = self.path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _write(self, text: str) -> None:
        if self._is_foreign:
            raise OSError("it is not an answer log")
        if self._is_newer:
            raise OSError("a newer askcard has written to it; upgrade this one")
        if not self._is_utf8:
            write_atomically(self.path, decode_damaged_text(self.path.read_bytes())[0].encode())
        # A writer that was killed leaves half a line, which must not swallow this one.
        added = (f"\n{text}" if self._is_torn else text).encode()
        with self.path.open("ab") as stream:
            stream.write(added)
        self._data += added
        self._stamp, self._is_utf8, self._is_torn = self._stat(), True, False

    def _load(self, data: bytes) -> None:
        self._data = bytearray(data)
        whole, self._is_utf8 = decode_damaged_text(data)
        self._is_torn = whole[-1:] not in ("", "\n")
        texts = _LINE_BREAK.split(whole)
        self._index, self._last_number = LogIndex(), len(texts)
        self.problems, self._is_newer = [], False
        entries, damaged = [], []
        side: Side = None
        for number, text in enumerate(texts, 1):
            if marker := _CONFLICT_MARKER.match(text):
                self.problems.append(f"line {number} is damaged (a git conflict marker)")
                side = None if marker[1] == ">" else (side[0] if side else number, marker[1])
            elif row := _as_row(text):
                self._index.add(row, number)
            elif text.strip():
                try:
                    entries.append(ReadLine(number, side, _ANY_ENTRY.validate_json(text)))
                except ValidationError as error:
                    self.problems.append(f"line {number} {why_unusable(error)}")
                    self._is_newer |= newer_version(error) is not None
                    damaged.append((number, text))
            if not entries and len(damaged) > _MOST_LINES_BEFORE_AN_ENTRY:
                break
        has_lines = entries or self._index.rows
        self._is_foreign = not (has_lines or all(starts_like_an_entry(t) for _, t in damaged))
        for number, entry in upgraded(entries).items():
            self._index.add(entry, number)
        for number, text in damaged:
            self._index.damage.update(dict.fromkeys(may_hide(text, self._index), number))


def _as_row(text: str) -> RowLine | None:
    if '"verdict"' in text:
        with suppress(ValidationError):
            return _ROW.validate_json(text)
    return None


def _as_text(line: LogEntry | RowLine) -> str:
    adapter: TypeAdapter[Any] = _ROW if isinstance(line, RowLine) else _ANY_ENTRY
    fields = adapter.dump_python(line, mode="json", exclude_defaults=True)
    return json.dumps(fields, ensure_ascii=False) + "\n"
