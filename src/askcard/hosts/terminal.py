"""Asking in plain text: in a terminal, over piped input, and where a card cannot be drawn."""

import asyncio
import math
import sys
import threading
import time
from collections.abc import Callable
from typing import TextIO

from askcard.compose import make_response
from askcard.errors import CannotAsk, InvalidReply
from askcard.hosts import keyboard
from askcard.hosts.main_thread import UnwindingWatch, on_main_thread
from askcard.model import Request, Response
from askcard.reply import format_echo, format_request, parse_reply, printable

CURES = (
    "Run it where a person can answer, replay earlier answers with Session(record=...), or "
    "choose what happens without one with Session(unattended=...) or Session(answerer=...)."
)
_PROMPT = "> "
# There is one keyboard: asks from several threads take turns.
_turn = threading.Lock()
# While set, a line that is already typed may have been meant for a question that is gone.
_left_unanswered = threading.Event()


def say(text: str, *, end: str = "\n", stream: TextIO | None = None) -> None:
    """Print, without control characters, and whatever the stream's encoding can hold."""
    stream = stream or sys.stdout
    encoding = getattr(stream, "encoding", None) or "utf-8"
    shown = printable(text).encode(encoding, "replace").decode(encoding)
    print(shown, end=end, file=stream, flush=True)


def ask_in_text(
    request: Request, timeout: float | None = None, stop: threading.Event | None = None
) -> Response:
    if timeout is not None and not keyboard.can_poll():
        raise CannotAsk("A timeout cannot be kept on this kind of standard input. Leave it out.")
    deadline = math.inf if timeout is None else time.monotonic() + timeout
    main_thread = UnwindingWatch((KeyboardInterrupt,))

    def is_over() -> bool:
        if main_thread.is_unwinding() or (stop is not None and stop.is_set()):
            raise asyncio.CancelledError("the program was interrupted")
        return time.monotonic() >= deadline

    def read_line() -> str | None:
        screen = _screen()
        must_poll = keyboard.can_poll() and (timeout is not None or not on_main_thread())
        if not must_poll and screen is sys.stdout:
            return input(_PROMPT)
        say(_PROMPT, end="", stream=screen)
        return keyboard.poll_line(is_over) if must_poll else input()

    while not _turn.acquire(timeout=keyboard.TICK_SECONDS):
        if is_over():
            return _timed_out(request)
    try:
        return _converse(request, read_line)
    finally:
        _turn.release()


async def ask_in_text_async(request: Request, timeout: float | None) -> Response:
    stop = threading.Event()
    try:
        return await asyncio.to_thread(ask_in_text, request, timeout, stop)
    finally:
        stop.set()  # or a cancelled ask would keep the keyboard and swallow the next line


def _converse(request: Request, read_line: Callable[[], str | None]) -> Response:
    screen = _screen()
    if _left_unanswered.is_set():
        keyboard.discard_typed_ahead()
    _left_unanswered.set()
    say(format_request(request), stream=screen)
    while True:
        try:
            line = read_line()
        except (EOFError, OSError, RuntimeError, ValueError) as error:
            say("", stream=screen)  # ends the prompt's line
            cause = "has ended" if isinstance(error, EOFError) else f"cannot be read ({error})"
            raise CannotAsk(f"Nobody can answer: standard input {cause}. {CURES}") from None
        if line is None:
            say("\nTimed out; nothing was chosen.", stream=screen)
            return _timed_out(request)
        try:
            response = parse_reply(request, line)
        except InvalidReply as error:
            say(str(error), stream=screen)
        else:
            _left_unanswered.clear()
            say(format_echo(response), stream=screen)
            return response


def _timed_out(request: Request) -> Response:
    return make_response(request, outcome="timed_out", source="code")


def _screen() -> TextIO:
    """Under `script.py > file`, the question must still reach the person at the keyboard."""
    is_redirected = keyboard.can_poll() and sys.stdin.isatty() and not sys.stdout.isatty()
    # A kernel may have been started from a terminal, but its own streams are no terminal.
    return sys.stderr if is_redirected and sys.stderr.isatty() else sys.stdout
