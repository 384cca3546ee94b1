"""Waiting for the inbox: beside a card or a terminal, or alone where nobody is there."""

import asyncio
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass

from askcard.card.pending import PendingRequest
from askcard.hosts.host import Host, Waiter
from askcard.hosts.inbox.posting import POLL_SECONDS, Posting
from askcard.hosts.main_thread import UnwindingWatch
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output
from askcard.hosts.terminal import keyboard
from askcard.hosts.terminal.host import TerminalHost
from askcard.model import Response
from askcard.model.errors import CannotAsk
from askcard.model.prompt import Prompt
from askcard.render.record import LogNote
from askcard.text.plaintext import printable


def is_anyone_there(host: Host) -> bool:
    """Whether a person may be looking at `host`. Piped input may answer too, but is no person."""
    try:
        host.check()
    except CannotAsk:
        return False
    if isinstance(host, TerminalHost):
        return keyboard.is_terminal() and not keyboard.is_in_background()
    return True


@dataclass(frozen=True)
class InboxHost:
    """Asks through `nearby` too, for as long as it can. `on_alone` is told once nobody is there."""

    nearby: Host
    posting: Posting
    kernel: Kernel | None
    summary: str
    on_alone: Callable[[], None]

    def check(self) -> None:
        """The inbox can always wait."""

    def show(self, pending: PendingRequest, *, blocking: bool) -> AbstractContextManager[Waiter]:
        return nullcontext(_InboxWait(self, pending))

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        self.nearby.leave_record(prompt, response, note)


class _InboxWait:
    def __init__(self, host: InboxHost, pending: PendingRequest) -> None:
        self._host = host
        self._pending = pending
        timeout = pending.timeout
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._main_thread = UnwindingWatch()
        self._cell_output = Output(host.kernel) if host.kernel else None
        self._is_announced = False
        pending.poll_elsewhere = host.posting.poll

    def block(self) -> None:
        with self._leaving_record():
            with suppress(CannotAsk), self._shown_nearby(blocking=True) as waiter:
                waiter.block()
            while (pause := self._wait_alone()) is not None:
                time.sleep(pause)

    async def suspend(self) -> None:
        with self._leaving_record():
            with suppress(CannotAsk), self._shown_nearby(blocking=False) as waiter:
                await waiter.suspend()
            while (pause := self._wait_alone()) is not None:
                await asyncio.sleep(pause)

    def _shown_nearby(self, *, blocking: bool) -> AbstractContextManager[Waiter]:
        nearby = self._host.nearby
        if self._pending.response is not None:
            raise CannotAsk("An earlier run's question has been answered.")
        if not is_anyone_there(nearby):
            self._announce()
            nearby.check()
            if keyboard.is_in_background():  # reading the terminal would stop the process
                raise CannotAsk("The job runs in the background.")
        waiting = nearby.show(self._pending, blocking=blocking)
        self._leaves_own_record = True
        return waiting

    def _wait_alone(self) -> float | None:
        """Look for a reply. Returns how long to sleep, or None once the request has settled."""
        if (response := self._pending.response) is not None:
            if response.outcome == "timed_out" and self._is_announced:
                raise CannotAsk(self._timed_out())
            return None
        self._leaves_own_record = False
        self._announce()
        self._host.posting.poll()
        if self._pending.response is not None:
            return None
        if self._main_thread.is_unwinding():
            raise asyncio.CancelledError("the program was interrupted")
        if (left := self._deadline - time.monotonic()) <= 0:
            raise CannotAsk(self._timed_out())
        return min(left, POLL_SECONDS)

    @contextmanager
    def _leaving_record(self) -> Iterator[None]:
        self._leaves_own_record = False
        yield
        response = self._pending.response
        assert response is not None
        if self._cell_output:
            self._cell_output.clear()
        if not self._leaves_own_record:
            self._host.leave_record(
                self._pending.prompt, response, self._pending.log_note(response)
            )

    def _announce(self) -> None:
        if self._is_announced:
            return
        self._is_announced = True
        posting = self._host.posting
        text = printable(
            f"askcard is waiting for an answer: {self._host.summary}\n"
            f"  In a terminal: {posting.folder.command(posting.id)}\n"
            f"  In a notebook: askcard.inbox({str(posting.folder.path)!r})\n"
        )
        with suppress(OSError, ValueError, AttributeError):  # a daemon may have no standard error
            if self._cell_output:
                self._cell_output.show({"text/plain": text})
                os.write(_kernels_standard_error(), text.encode())
            else:
                sys.stderr.write(text)
                sys.stderr.flush()
        self._host.on_alone()

    def _timed_out(self) -> str:
        posting = self._host.posting
        cause = (
            f"Nobody answered through the inbox within {self._pending.timeout:g} s: it timed out."
        )
        if self._pending.prompt.kind == "approval":
            return f"{cause} An approval ends with its job."
        command = posting.folder.command(posting.id)
        return f"{cause} It can still be answered for the next run: {command}"


def _kernels_standard_error() -> int:
    """The one that papermill's user sees. ipykernel keeps it as the `fileno` of its own stream."""
    try:
        return sys.stderr.fileno()
    except (OSError, ValueError):
        return 2
