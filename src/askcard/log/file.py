"""The answer log on disk: one JSON line for each entry. It is only appended to."""

import json
import re
import threading
import time
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from askcard.log.damage import may_hide, why_unusable
from askcard.log.entry import Entry
from askcard.log.index import Index
from askcard.log.version1 import Line, Side, Version1, upgraded
from askcard.model.errors import warn
from askcard.text.files import write_atomically, writers_lock

_LINES_REPORTED = 10
# Within this time of a change, a second one may leave the file's time stamp as it is.
_STAMP_SECONDS = 0.1
# A byte order mark can also start a later line, where two logs were joined.
_LINE_BREAK = re.compile("(?:\r\n?|\n)\ufeff?")
_CONFLICT_MARKER = re.compile(r"([<|=>])\1{6}")
_ANY_VERSION: TypeAdapter[Entry | Version1] = TypeAdapter(
    Annotated[Entry | Version1, Field(discriminator="version")]
)


class LogFile:
    """Hold `lock` while using it, or the index that it gives."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.problems: list[str] = []
        self._index = Index()
        self._data = bytearray()
        self._stamp: tuple[int, int, int] | None = None
        self._is_stamp_sure = False
        self._is_utf8, self._is_torn, self._last_line = True, False, 0

    def index(self, *, make_sure: bool = False) -> Index:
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

    def read(self) -> Index:
        """The entries, or OSError."""
        stamp = self._stat()
        self._is_stamp_sure = abs(time.time() - stamp[0] / 1e9) > _STAMP_SECONDS
        if (data := self.path.read_bytes()) != self._data:
            self._load(data)
        self._stamp = stamp
        return self._index

    def append(self, entry: Entry) -> None:
        """On OSError, the entry is still kept for this run."""
        line = json.dumps(entry.model_dump(mode="json", exclude_defaults=True), ensure_ascii=False)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with writers_lock(self.path):
                self.index()
                if not self._is_utf8:
                    if self.problems and not self._index.entries:
                        raise OSError("it is not an answer log")
                    write_atomically(self.path, _decode(self.path.read_bytes())[0].encode())
                with self.path.open("ab") as stream:
                    # A writer that was killed leaves half a line, which must not swallow this one.
                    stream.write(added := ("\n" * self._is_torn + line + "\n").encode())
                self._data += added
                self._stamp, self._is_utf8, self._is_torn = self._stat(), True, False
        finally:
            self._is_stamp_sure = False
            self._last_line += 1
            self._index.add(entry, self._last_line)

    def report(self, problems: list[str]) -> None:
        if problems:
            more = len(problems) - _LINES_REPORTED
            listed = "; ".join(problems[:_LINES_REPORTED]) + f"; and {more} more" * (more > 0)
            warn(f"In the answer log {self.path}, {listed}. The rest is used; nothing is erased.")

    def _stat(self) -> tuple[int, int, int]:
        status = self.path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _load(self, data: bytes) -> None:
        self._data = bytearray(data)
        text, self._is_utf8 = _decode(data)
        self._is_torn = text[-1:] not in ("", "\n")
        texts = _LINE_BREAK.split(text)
        self._index, self.problems, self._last_line = Index(), [], len(texts)
        lines, damaged = [], []
        side: Side = None
        for number, line in enumerate(texts, 1):
            if marker := _CONFLICT_MARKER.match(line):
                self.problems.append(f"line {number} is damaged (a git conflict marker)")
                side = None if marker[1] == ">" else (side[0] if side else number, marker[1])
            elif line.strip():
                try:
                    lines.append(Line(number, side, _ANY_VERSION.validate_json(line)))
                except ValidationError as error:
                    self.problems.append(f"line {number} {why_unusable(error)}")
                    damaged.append((number, line))
        for number, entry in upgraded(lines):
            self._index.add(entry, number)
        for number, line in damaged:
            self._index.add_damage(may_hide(line, self._index), number)


def _decode(data: bytes) -> tuple[str, bool]:
    """The text, and whether it is UTF-8. A bad byte becomes an escape that spoils only its line."""
    encoding = json.detect_encoding(data)
    return data.decode(encoding, "backslashreplace"), encoding.startswith("utf-8")
