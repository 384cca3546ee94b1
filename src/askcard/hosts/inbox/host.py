"""Waits for a reply in the inbox, and meanwhile asks on a card or in a terminal if it can."""

import asyncio
import math
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from askcard.card.pending import PendingRequest
from askcard.hosts.detect import current_kernel
from askcard.hosts.host import Host
from askcard.hosts.inbox.posting import POLL_SECONDS, Posting
from askcard.hosts.main_thread import UnwindingWatch
from askcard.hosts.notebook.output import Output
from askcard.hosts.terminal import keyboard
from askcard.hosts.terminal.host import TerminalHost
from askcard.model.errors import CannotAsk
from askcard.render.masking import summary_of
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


class InboxHost(Host):
    """The host of one request. It asks through `nearby` too, while that can ask.

    `on_alone` is called once nobody is there.
    """

    def __init__(
        self, nearby: Host, posting: Posting, pending: PendingRequest, on_alone: Callable[[], None]
    ) -> None:
        self._nearby, self._posting, self._pending = nearby, posting, pending
        self._on_alone = on_alone
        timeout = pending.timeout
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._main_thread = UnwindingWatch()
        kernel = current_kernel()
        self._cell_output = Output(kernel) if kernel else None
        self._is_announced = False
        pending.poll_elsewhere = posting.poll

    async def ask(self, pending: PendingRequest, *, blocking: bool) -> None:
        is_open = pending.response is None  # or the question of an earlier run was answered
        is_over_nearby = is_open and await self._ask_nearby(blocking=blocking)
        while (response := pending.response) is None:
            if blocking:
                time.sleep(self._poll())
            else:
                await asyncio.sleep(self._poll())
        if response.outcome == "timed_out" and self._is_announced:
            raise self._timed_out()
        if self._cell_output:
            self._cell_output.clear()
        if not is_over_nearby:
            self._nearby.leave_record(pending.prompt, response, pending.log_note(response))

    async def _ask_nearby(self, *, blocking: bool) -> bool:
        """Return whether the request was settled while it was shown there."""
        if not is_anyone_there(self._nearby):
            self._announce()
            if keyboard.is_in_background():  # reading the terminal would stop the process
                return False
        with suppress(CannotAsk):
            self._nearby.check()
            await self._nearby.ask(self._pending, blocking=blocking)
            return True
        return False

    def _poll(self) -> float:
        """Look for a reply in the inbox, and return how many seconds to sleep."""
        self._announce()
        self._posting.poll()
        if self._pending.response is not None:
            return 0
        if self._main_thread.is_unwinding():
            raise asyncio.CancelledError("the program was interrupted")
        if (left := self._deadline - time.monotonic()) <= 0:
            raise self._timed_out()
        return min(left, POLL_SECONDS)

    def _announce(self) -> None:
        """Say once, in the cell and on standard error, that the job waits and how to answer."""
        if self._is_announced:
            return
        self._is_announced = True
        posting = self._posting
        text = printable(
            f"askcard is waiting for an answer: {summary_of(self._pending.request)}\n"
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
        self._on_alone()

    def _timed_out(self) -> CannotAsk:
        command = self._posting.folder.command(self._posting.id)
        then = f"It can still be answered for the next run: {command}"
        if self._pending.prompt.kind == "approval":
            then = "An approval ends with its job."
        within = f"within {self._pending.timeout:g} s"
        return CannotAsk(f"Nobody answered through the inbox {within}: it timed out. {then}")


def _kernels_standard_error() -> int:
    """Return the descriptor that papermill's user sees. ipykernel has it as its `fileno`."""
    try:
        return sys.stderr.fileno()
    except (OSError, ValueError):
        return 2
