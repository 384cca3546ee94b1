"""Notifies the person through Apprise. Questions that come together share one message."""

import concurrent.futures.thread  # noqa: F401 (see the hook below)
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from askcard.hosts.inbox.folder import Folder, UnreadableFile
from askcard.hosts.inbox.stored import DueFile
from askcard.model.errors import InvalidRequest, warn
from askcard.text.fingerprint import digest
from askcard.text.wording import counted

DELAY_SECONDS = 60.0
# A message is sent when no question has come for the quiet time, or after the longest gathering.
_QUIET_SECONDS = 2.0
_LONGEST_GATHERING_SECONDS = 20.0
_QUESTIONS_NAMED = 5
_THREAD_NAME = "askcard-notify"

_lock = threading.Lock()
_gatherings: dict[tuple[tuple[str, ...], Folder | None], "_Gathering"] = {}
if hasattr(os, "register_at_fork"):  # a child has none of the threads that gather
    os.register_at_fork(after_in_child=_gatherings.clear)


def apprise_for(urls: Sequence[str]) -> Any:
    """Return an Apprise that sends to `urls`. An error never quotes one: it may hold a token."""
    try:
        import apprise
    except ImportError:
        raise InvalidRequest('notify: needs Apprise; run pip install "askcard[notify]"') from None
    sender = apprise.Apprise(asset=apprise.AppriseAsset(app_id="askcard"))
    for number, url in enumerate(urls, 1):
        if not sender.add(url):
            raise InvalidRequest(
                f"notify: URL number {number} is not one that Apprise knows, such as ntfy://my-topic"
            )
    return sender


@contextmanager
def notifying(
    urls: tuple[str, ...], folder: Folder | None, notice: DueFile
) -> Iterator[Callable[[], None]]:
    """Send `notice` once: after about a minute, or when the yielded function is called."""
    once = threading.Lock()

    def send() -> None:
        if urls and once.acquire(blocking=False):
            with _lock:
                gathering = _gatherings.setdefault((urls, folder), _Gathering(urls, folder))
            gathering.add(notice)

    timer = threading.Timer(DELAY_SECONDS, send)
    timer.daemon = True
    if urls:
        timer.start()
    try:
        yield send
    finally:
        timer.cancel()


def wait_until_sent() -> None:
    """Wait for the notifications that are still to be sent. A job does this before it ends."""
    deadline = time.monotonic() + 2 * _LONGEST_GATHERING_SECONDS
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME:
            thread.join(max(deadline - time.monotonic(), 0))


# Apprise sends on a thread pool, which closes before `atexit` runs. These hooks run earlier, the
# latest first, so this one runs before that of the pools.
threading._register_atexit(wait_until_sent)  # type: ignore[attr-defined]  # noqa: SLF001


class _Gathering:
    """Collects notices for one message. With an inbox they are files, which processes share."""

    def __init__(self, urls: tuple[str, ...], folder: Folder | None) -> None:
        self._urls, self._folder = urls, folder
        self._part = f"due-{digest(urls)[:6]}"
        self._in_memory: list[DueFile] = []
        # Whether a thread will send what is added now.
        self._is_gathering = False

    def add(self, notice: DueFile) -> None:
        unwritten = [notice]
        if self._folder:
            with suppress(OSError):
                self._folder.write(self._part, notice)
                unwritten = []
        with _lock:
            self._in_memory += unwritten
            if not self._is_gathering:
                self._is_gathering = True
                threading.Thread(target=self._gather, name=_THREAD_NAME, daemon=True).start()

    def _gather(self) -> None:
        deadline, seen = time.monotonic() + _LONGEST_GATHERING_SECONDS, None
        while time.monotonic() < deadline:
            if (due := (len(self._in_memory), self._due_ids())) == seen:
                break
            seen = due
            time.sleep(_QUIET_SECONDS)
        with _lock:
            notices, self._in_memory, self._is_gathering = self._in_memory, [], False
        if notices := notices + self._take_files():
            self._send(notices)

    def _due_ids(self) -> list[str]:
        with suppress(OSError):
            parts = self._folder.parts() if self._folder else {}
            return sorted(id for id in parts if self._part in parts[id])
        return []

    def _take_files(self) -> list[DueFile]:
        """Delete the notices' files, and return the notices of the questions that still wait.

        If another process has deleted the first file, return none: that process sends them all.
        """
        folder, taken = self._folder, []
        for at, id in enumerate(self._due_ids()):
            assert folder is not None
            notice = folder.read_if_sound(id, self._part, DueFile)
            try:
                folder.file(id, self._part).unlink()
            except OSError:
                if at == 0:
                    return []
                continue
            with suppress(UnreadableFile):
                if notice and (posted := folder.posted(id)) and posted.is_waiting:
                    taken.append(notice)
        return taken

    def _send(self, notices: list[DueFile]) -> None:
        lines = [f"{each.where}: {each.summary}" for each in notices[:_QUESTIONS_NAMED]]
        if more := len(notices) - len(lines):
            lines.append(f"and {more:,} more")
        if self._folder:
            command = self._folder.command(notices[0].id if len(notices) == 1 else "")
            lines += ["", f"To answer: {command}"]
        title = f"askcard: {counted(len(notices), 'question')} for you"
        try:
            sent = apprise_for(self._urls).notify("\n".join(lines), title, body_format="text")
            cause = "" if sent else "the service refused it, or could not be reached"
        except Exception as error:  # its text may quote the URL
            cause = type(error).__name__
        if cause:
            warn(f"askcard could not send a notification ({cause}). It was to say: {lines[0]}")
