"""The inbox on disk. Each file is `ID.PART.json`, and appears whole or not at all.

A reply is written as a hard link, which cannot replace a file, so of two replies the first wins,
also on a network disk. Writers take a lock only on a disk without hard links.
"""

import itertools
import os
import re
import shlex
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import FileLock
from pydantic import ValidationError

from askcard.hosts.inbox.stored import JobFile, QuestionFile, ReplyFile, Stored, new_token
from askcard.text.files import decode_text

StoredT = TypeVar("StoredT", bound=Stored)

_NAME = re.compile(
    r"([0-9a-f]{12})\.(question|evidence|job|draft|kept|twin|(?:reply|verdict|due|scratch)-[0-9a-f]+)\.json"
)
# The files of a question that is gone are kept this long, for whoever is still to read them.
_LEFTOVER_SECONDS = 600
_LARGEST_BYTES = 256 * 1024 * 1024
_LOCK, _LOCK_SECONDS = "scratch-0", 5


class UnreadableFile(Exception):
    """A file is damaged, foreign or from a newer askcard. The message names it."""


class Posted(NamedTuple):
    """A question in the inbox, whether its job is alive, and its reply if it has one."""

    question: QuestionFile
    is_alive: bool
    reply: ReplyFile | None

    @property
    def is_waiting(self) -> bool:
        """A live job waits until it has accepted a reply, since it may yet refuse this one."""
        return self.is_alive or self.reply is None

    @property
    def state(self) -> str:
        if self.is_alive:
            return "job alive"
        return "job gone" if self.reply is None else "answered, kept for the next run"


@dataclass(frozen=True)
class Folder:
    path: Path

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def command(self, id: str = "") -> str:
        """What to type in a terminal to answer the question `id`, or all of them."""
        place = f'"{self.path}"' if os.name == "nt" else shlex.quote(str(self.path))
        return f"askcard answer {place} {id}".rstrip()

    def file(self, id: str, part: str) -> Path:
        return self.path / f"{id}.{part}.json"

    def parts(self, prefix: str = "") -> dict[str, set[str]]:
        """The parts that each id has on disk, for the ids that start with `prefix`."""
        found = defaultdict(set)
        for name in os.listdir(self.path):  # noqa: PTH208 (a Path for each is slow)
            if name.startswith(prefix) and (match := _NAME.fullmatch(name)):
                found[match[1]].add(match[2])
        return found

    def refresh(self) -> None:
        """Open the folder, which makes an NFS client forget which files it found missing."""
        with suppress(OSError):
            os.scandir(self.path).close()

    def read(self, id: str, part: str, kind: type[StoredT]) -> StoredT | None:
        """Return the file, or None if there is none. Raises UnreadableFile."""
        path = self.file(id, part)
        if not os.path.lexists(path):
            return None
        try:
            if path.stat().st_size > _LARGEST_BYTES or not path.is_file():
                raise ValueError("it is not a file of a size that askcard writes")
            stored = _parsed(decode_text(path.read_bytes()), kind)
            if stored.id != id:
                raise ValueError("it belongs to another question")
        except (OSError, ValueError, RecursionError) as error:
            if isinstance(error, FileNotFoundError) and not path.is_symlink():
                return None
            raise UnreadableFile(f"{path} is ignored: {error}") from None
        return stored

    def read_if_sound(self, id: str, part: str, kind: type[StoredT]) -> StoredT | None:
        with suppress(UnreadableFile):
            return self.read(id, part, kind)
        return None

    def write(self, part: str, stored: Stored, *, replace: bool = True) -> None:
        """Without `replace`, raises FileExistsError if another writer came first."""
        scratch = self.file(stored.id, f"scratch-{new_token()}")
        try:
            scratch.touch(0o600, exist_ok=False)
            with suppress(PermissionError):  # some network disks have no modes
                scratch.chmod(self._file_mode())
            with scratch.open("wb") as stream:
                stream.write(stored.model_dump_json().encode())
                stream.flush()
                os.fsync(stream.fileno())
            if replace:
                scratch.replace(self.file(stored.id, part))
            else:
                self._move_if_first(scratch, stored.id, part)
        finally:
            scratch.unlink(missing_ok=True)

    def mark(self, id: str, part: str) -> None:
        """Write a marker file, which holds nothing but its version and id."""
        self.write(part, Stored(version=1, id=id))

    def delete(self, id: str, *parts: str) -> None:
        for part in parts:
            with suppress(OSError):
                self.file(id, part).unlink()

    def reply(self, id: str) -> tuple[str, ReplyFile | None]:
        """Return the part's name for a reply, skipping damaged files, and its reply or None."""
        for number in itertools.count(1):
            with suppress(UnreadableFile):
                return f"reply-{number}", self.read(id, f"reply-{number}", ReplyFile)
        raise AssertionError

    def is_alive(self, id: str) -> bool:
        with suppress(FileNotFoundError):
            job = self.read_if_sound(id, "job", JobFile)
            return job is not None and job.is_alive(self.file(id, "job").stat().st_mtime)
        return False

    def posted(self, id: str) -> Posted | None:
        """Return the question `id`, or None if it is gone. Raises UnreadableFile."""
        question = self.read(id, "question", QuestionFile)
        if question is None:
            return None
        is_alive = self.is_alive(id)
        if question.kind == "approval" and not is_alive:
            self.remove(id)
            return None
        return Posted(question, is_alive, self.reply(id)[1])

    def listing(self, prefix: str = "") -> tuple[list[Posted], list[str]]:
        """Return the questions, oldest first, and what is wrong with the files that are ignored."""
        found, problems = [], []
        for id, parts in self.parts(prefix).items():
            self._sweep(id, parts)
            try:
                if posted := self.posted(id):
                    found.append(posted)
            except UnreadableFile as error:
                problems.append(str(error))
        found.sort(key=lambda posted: (posted.question.since, posted.question.id))
        return found, problems

    def remove(self, id: str) -> None:
        """Delete a question. It goes before its reply, so that nobody else can still answer."""
        self.delete(id, "evidence", "draft", "question", self.reply(id)[0])
        self.delete(id, "job", "kept", "twin", _LOCK)

    def _move_if_first(self, scratch: Path, id: str, part: str) -> None:
        target = self.file(id, part)
        try:
            os.link(scratch, target)
        except FileExistsError:
            raise
        except OSError:  # the disk has no hard links
            with FileLock(self.file(id, _LOCK), timeout=_LOCK_SECONDS, mode=self._file_mode()):
                if target.exists():
                    raise FileExistsError(target) from None
                scratch.replace(target)

    def _sweep(self, id: str, parts: set[str]) -> None:
        """Delete what a process that was killed has left behind."""
        for part in parts:
            if "question" not in parts or part.startswith("scratch"):
                with suppress(OSError):
                    if time.time() - self.file(id, part).stat().st_mtime > _LEFTOVER_SECONDS:
                        self.delete(id, part)

    def _file_mode(self) -> int:
        """Return the folder's own permissions for a file, whatever the writer's umask."""
        return self.path.stat().st_mode & 0o666 | 0o600


def _parsed(text: str, kind: type[StoredT]) -> StoredT:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        version = next((e["input"] for e in error.errors() if e["loc"] == ("version",)), None)
        if isinstance(version, int) and version > 1:
            raise ValueError(f"its format version {version} needs a newer askcard") from None
        raise ValueError("it is damaged, or not a file of askcard's") from None
