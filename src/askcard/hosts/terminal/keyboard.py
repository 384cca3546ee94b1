"""What standard input is, and reading it in a way that can be called off, unlike `input()`."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress

TICK_SECONDS = 0.1
# Without an editor, Linux drops what is typed into a line beyond this.
_LONGEST_LINE_BYTES = 4095


def is_terminal() -> bool:
    """A kernel may have been started from a terminal, but it replaces `input` with its own."""
    try:
        return sys.stdin.isatty() and getattr(input, "__module__", None) == "builtins"
    except (AttributeError, ValueError):
        return False


def is_in_background() -> bool:
    """Whether this is a job started with `&`, which the shell stops if it reads the terminal."""
    with suppress(AttributeError, OSError, ValueError):
        return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    return False


def can_edit() -> bool:
    return is_terminal() and os.environ.get("TERM") not in ("dumb", "unknown")


def can_poll() -> bool:
    try:
        return os.name == "posix" and sys.stdin.fileno() >= 0
    except (AttributeError, OSError, ValueError):
        return False


def is_ready() -> bool:
    """Whether piped input holds something, if only its end, so that a read will not wait."""
    return can_poll() and not is_terminal() and bool(select.select([sys.stdin], [], [], 0)[0])


def may_be_cut(line: str) -> bool:
    return is_terminal() and len(line.encode(errors="replace")) == _LONGEST_LINE_BYTES


def poll_line(is_over: Callable[[], bool]) -> str | None:
    """Read a line, or return None once `is_over`. Raises EOFError."""
    descriptor = sys.stdin.fileno()
    line, was_readable = "", False
    while not is_over():
        # Read before selecting: the line may already be in Python's own buffer.
        chunk = _read_what_is_there(descriptor)
        line += chunk
        has_ended = was_readable and not chunk
        if has_ended and not line:
            raise EOFError
        if has_ended or line.endswith("\n"):
            return line.rstrip("\r\n")
        was_readable = bool(select.select([descriptor], [], [], TICK_SECONDS)[0])
    return None


def discard_typed_ahead() -> None:
    """What was typed before a question appeared was not meant for it. Piped input was."""
    if not is_terminal():
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _read_what_is_there(descriptor: int) -> str:
    was_blocking = os.get_blocking(descriptor)
    os.set_blocking(descriptor, False)
    try:
        return str(sys.stdin.readline())
    except BlockingIOError:
        return ""
    finally:
        os.set_blocking(descriptor, was_blocking)
