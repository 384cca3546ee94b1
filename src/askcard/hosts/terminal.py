"""Asking in plain text: in a terminal, over piped input, and where a card cannot be drawn."""

import asyncio
import io
import math
import sys
import threading
import time
from contextlib import AbstractContextManager, nullcontext
from typing import TextIO

from askcard.card.pending import PendingRequest
from askcard.errors import CannotAsk, InvalidReply
from askcard.hosts import keyboard
from askcard.hosts.host import CURES, Waiter
from askcard.hosts.main_thread import UnwindingWatch, on_main_thread
from askcard.model import Response
from askcard.plaintext import printable
from askcard.reply import format_echo, format_request, parse_reply

_PROMPT = "> "
# There is one keyboard: asks from several threads take turns.
_keyboard_lock = threading.Lock()
# While set, a line that is already typed may have been meant for a question that is gone.
_left_unanswered = threading.Event()


def say(text: str, *, end: str = "\n", stream: TextIO | None = None) -> None:
    """Print, without control characters, and with an escape for what the stream cannot hold."""
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
        stream.reconfigure(errors="backslashreplace")
    print(printable(text), end=end, file=stream, flush=True)


class TerminalHost:
    def check(self) -> None:
        """Only reading shows whether standard input has ended."""

    def show(self, pending: PendingRequest, *, blocking: bool) -> AbstractContextManager[Waiter]:
        return nullcontext(TerminalWait(pending))

    def leave_record(self, response: Response) -> None:
        pass


class TerminalWait:
    def __init__(self, pending: PendingRequest) -> None:
        self._pending = pending
        timeout = pending.timeout
        if timeout is not None and not keyboard.can_poll():
            raise CannotAsk(
                "A timeout cannot be kept on this kind of standard input. Leave it out."
            )
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._main_thread = UnwindingWatch((KeyboardInterrupt,))

    def block(self) -> None:
        while not _keyboard_lock.acquire(timeout=keyboard.TICK_SECONDS):
            if self._is_over():
                self._pending.abandon("timed_out")
                return
        try:
            self._converse(_screen())
        finally:
            _keyboard_lock.release()

    async def suspend(self) -> None:
        await asyncio.to_thread(self.block)

    def _is_over(self) -> bool:
        # A cancelled ask must give up the keyboard, or it would swallow the next line.
        if self._main_thread.is_unwinding() or self._pending.response is not None:
            raise asyncio.CancelledError("the program was interrupted")
        return time.monotonic() >= self._deadline

    def _read_line(self, screen: TextIO) -> str | None:
        must_poll = keyboard.can_poll() and (self._deadline < math.inf or not on_main_thread())
        try:
            if not must_poll and screen is sys.stdout:
                return input(_PROMPT)
            say(_PROMPT, end="", stream=screen)
            return keyboard.poll_line(self._is_over) if must_poll else input()
        except (EOFError, OSError, RuntimeError, ValueError) as error:
            say("", stream=screen)  # ends the prompt's line
            cause = "has ended" if isinstance(error, EOFError) else f"cannot be read ({error})"
            raise CannotAsk(f"Nobody can answer: standard input {cause}. {CURES}") from None

    def _converse(self, screen: TextIO) -> None:
        if _left_unanswered.is_set():
            keyboard.discard_typed_ahead()
        _left_unanswered.set()
        say(format_request(self._pending.request), stream=screen)
        while (line := self._read_line(screen)) is not None:
            try:
                response = parse_reply(self._pending.request, line)
            except InvalidReply as error:
                say(str(error), stream=screen)
            else:
                _left_unanswered.clear()
                self._pending.settle(response)
                say(format_echo(response), stream=screen)
                return
        say("\nTimed out; nothing was chosen.", stream=screen)
        self._pending.abandon("timed_out")


def _screen() -> TextIO:
    """Under `script.py > file`, the question must still reach the person at the keyboard."""
    is_redirected = keyboard.can_poll() and sys.stdin.isatty() and not sys.stdout.isatty()
    # A kernel may have been started from a terminal, but its own streams are no terminal.
    return sys.stderr if is_redirected and sys.stderr.isatty() else sys.stdout
