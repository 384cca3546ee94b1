"""Asking in plain text: in a terminal, over piped input, and where a card cannot be drawn."""

import asyncio
import math
import os
import select
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from askcard.compose import make_response
from askcard.errors import CannotAsk, InvalidReply
from askcard.model import Request, Response
from askcard.reply import format_echo, format_request, parse_reply, printable

CURES = (
    "Run it where a person can answer, replay earlier answers with Session(record=...), or "
    "choose what happens without one with Session(unattended=...) or Session(answerer=...)."
)
_PROMPT = "> "
_TICK_SECONDS = 0.1
# There is one keyboard: asks from several threads take turns.
_turn = threading.Lock()


def ask_in_text(
    request: Request, timeout: float | None = None, stop: threading.Event | None = None
) -> Response:
    deadline = math.inf if timeout is None else time.monotonic() + timeout
    can_poll = _can_poll_stdin()
    if timeout is not None and not can_poll:
        raise CannotAsk("A timeout cannot be kept on this kind of standard input. Leave it out.")

    def is_over() -> bool:
        return time.monotonic() >= deadline or (stop is not None and stop.is_set())

    must_poll = can_poll and (timeout is not None or stop is not None)
    while not _turn.acquire(timeout=_TICK_SECONDS):
        if is_over():
            return make_response(request, outcome="timed_out", source="code")
    try:
        return _converse(request, (lambda: _poll_line(is_over)) if must_poll else _input_line)
    finally:
        _turn.release()


async def ask_in_text_async(request: Request, timeout: float | None) -> Response:
    stop = threading.Event()
    try:
        return await asyncio.to_thread(ask_in_text, request, timeout, stop)
    finally:
        stop.set()  # or a cancelled ask would keep the keyboard and swallow the next line


def _converse(request: Request, read_line: Callable[[], str | None]) -> Response:
    print(format_request(request), flush=True)
    while True:
        try:
            line = read_line()
        except (EOFError, OSError, RuntimeError, ValueError) as error:
            print(flush=True)  # ends the prompt's line
            cause = "has ended" if isinstance(error, EOFError) else f"cannot be read ({error})"
            raise CannotAsk(f"Nobody can answer: standard input {cause}. {CURES}") from None
        if line is None:
            print("\nThe questions are closed; nothing was chosen.", flush=True)
            return make_response(request, outcome="timed_out", source="code")
        try:
            response = parse_reply(request, line)
        except InvalidReply as error:
            print(printable(str(error)), flush=True)
        else:
            print(format_echo(response), flush=True)
            return response


def _input_line() -> str:
    return input(_PROMPT)


def _can_poll_stdin() -> bool:
    try:
        return os.name == "posix" and sys.stdin.fileno() >= 0
    except (AttributeError, OSError, ValueError):
        return False


def _poll_line(is_over: Callable[[], bool]) -> str | None:
    """A line, or None once it is too late. `input()` could not be called off."""
    print(_PROMPT, end="", flush=True)
    descriptor = sys.stdin.fileno()
    line, was_readable = "", False
    while not is_over():
        # Read before selecting: the line may already be in Python's own buffer.
        was_blocking = os.get_blocking(descriptor)
        os.set_blocking(descriptor, False)
        chunk = ""
        try:
            with suppress(BlockingIOError):
                chunk = sys.stdin.readline()
        finally:
            os.set_blocking(descriptor, was_blocking)
        line += chunk
        has_ended = was_readable and not chunk
        if has_ended and not line:
            raise EOFError
        if has_ended or line.endswith("\n"):
            return line.rstrip("\r\n")
        was_readable = bool(select.select([descriptor], [], [], _TICK_SECONDS)[0])
    return None
