"""The answer log on disk: one JSON line for each entry. It is only appended to."""

import json
import re
import threading
import time
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from askcard.log.damage import may_hide, newer_version, starts_like_an_entry, why_unusable
from askcard.log.entry import LogEntry
from askcard.log.index import LogIndex
from askcard.log.older import ReadLine, Side, Version1, upgraded
from askcard.log.row_lines import ROW_LINE, RowLine, read_row_line
from askcard.model.errors import InvalidRequest, warn
from askcard.text.files import decode_damaged_text, write_atomically, writers_lock

_LINES_REPORTED = 10
# So that a large file of another kind is refused quickly.
_MOST_LINES_BEFORE_AN_ENTRY = 10_000
# Within this time of a change, a second one may leave the file's time stamp as it is.
_STAMP_SECONDS = 0.1
_LINE_BREAK = re.compile(r"\r\n?|\n")
_CONFLICT_MARKER = re.compile(r"([<|=>])\1{6}")
_ANY_VERSION: TypeAdapter[LogEntry | Version1] = TypeAdapter(
    Annotated[LogEntry | Version1, Field(discriminator="version")]
)


def _as_line(entry: LogEntry | RowLine) -> str:
    adapter: TypeAdapter[Any] = ROW_LINE if isinstance(entry, RowLine) else _ANY_VERSION
    fields = adapter.dump_python(entry, mode="json", exclude_defaults=True)
    return json.dumps(fields, ensure_ascii=False)


class LogFile:
    """The log at `path`. Hold `lock` while using it, or the index that it gives."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.problems: list[str] = []
        self._index = LogIndex()
        self._data = bytearray()
        self._stamp: tuple[int, int, int] | None = None
        self._is_stamp_sure = False
        self._is_utf8, self._is_torn, self._last_line = True, False, 0
        self._is_foreign, self._is_newer = False, False

    def index(self, *, make_sure: bool = False) -> LogIndex:
        """The entries, read again if someone else has changed the file."""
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
        """The entries, or OSError."""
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

    def append(self, *entries: LogEntry | RowLine) -> None:
        """Add a line for each. Raises OSError if it cannot; they are then still kept in memory."""
        line = "\n".join(map(_as_line, entries))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with writers_lock(self.path):
                self.index()
                if self._is_foreign:
                    raise OSError("it is not an answer log")
                if self._is_newer:
                    raise OSError("a newer askcard has written to it; upgrade this one")
                if not self._is_utf8:
                    text = decode_damaged_text(self.path.read_bytes())[0]
                    write_atomically(self.path, text.encode())
                # A writer that was killed leaves half a line, which must not swallow this one.
                added = (f"\n{line}\n" if self._is_torn else f"{line}\n").encode()
                with self.path.open("ab") as stream:
                    stream.write(added)
                self._data += added
                self._stamp, self._is_utf8, self._is_torn = self._stat(), True, False
        finally:
            self._is_stamp_sure = False
            for entry in entries:
                self._last_line += 1
                self._index.add(entry, self._last_line)

    def report(self, problems: list[str]) -> None:
        if problems:
            listed = "; ".join(problems[:_LINES_REPORTED])
            if len(problems) > _LINES_REPORTED:
                listed += f"; and {len(problems) - _LINES_REPORTED} more"
            warn(f"In the answer log {self.path}, {listed}. The rest is used; nothing is erased.")

    def _stat(self) -> tuple[int, int, int]:
        status = self.path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _load(self, data: bytes) -> None:
        self._data = bytearray(data)
        text, self._is_utf8 = decode_damaged_text(data)
        self._is_torn = text[-1:] not in ("", "\n")
        texts = _LINE_BREAK.split(text)
        self._index, self.problems, self._last_line = LogIndex(), [], len(texts)
        lines, damaged = [], []
        side: Side = None
        self._is_foreign, self._is_newer = False, False
        for number, line in enumerate(texts, 1):
            if marker := _CONFLICT_MARKER.match(line):
                self.problems.append(f"line {number} is damaged (a git conflict marker)")
                side = None if marker[1] == ">" else (side[0] if side else number, marker[1])
            elif line.strip():
                try:
                    lines.append(ReadLine(number, side, _ANY_VERSION.validate_json(line)))
                except ValidationError as error:
                    if row := read_row_line(line):
                        self._index.add(row, number)
                        continue
                    self.problems.append(f"line {number} {why_unusable(error)}")
                    self._is_newer |= newer_version(error) is not None
                    damaged.append((number, line))
                    if not lines and len(damaged) > _MOST_LINES_BEFORE_AN_ENTRY:
                        break
        has_entries = lines or self._index.rows.lines
        self._is_foreign = not (has_entries or all(starts_like_an_entry(t) for _, t in damaged))
        for number, entry in upgraded(lines):
            self._index.add(entry, number)
        for number, line in damaged:
            self._index.add_damage(may_hide(line, self._index), number)
