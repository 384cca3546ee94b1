"""Seeing from a worker thread that the main thread was interrupted. Only that one gets SIGINT."""

import _thread
import asyncio
import os
import signal
import sys
import threading
from typing import Any

INTERRUPTS = (KeyboardInterrupt, asyncio.CancelledError)
_CANCELS_ASKS = "_askcard_cancels_asks"


def on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def interrupt_main_thread() -> None:
    """Interrupt the main thread, for a terminal that sends Ctrl-C as a key and not a signal."""
    if os.name == "posix":  # only a real signal wakes a thread that waits
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()


def main_thread_exception() -> BaseException | None:
    """The exception that the main thread is handling at this moment, if any."""
    if getattr(threading, "_SHUTTING_DOWN", False):  # the script has ended but for its threads
        return getattr(sys, "last_value", None)
    by_thread = sys._current_exceptions()  # noqa: SLF001 (documented, despite its name)
    handled: Any = by_thread.get(threading.main_thread().ident or 0)
    error: BaseException | None = handled[1] if isinstance(handled, tuple) else handled
    return error


class UnwindingWatch:
    """Tells a worker thread that the main thread is handling one of the exceptions in `kinds`.

    An interrupted `with ThreadPoolExecutor()` waits for its workers, so they must stop waiting.
    """

    def __init__(self, kinds: tuple[type[BaseException], ...] = INTERRUPTS) -> None:
        self._kinds = kinds
        self._at_start = main_thread_exception()

    def is_unwinding(self) -> bool:
        error = main_thread_exception()
        if on_main_thread() or not isinstance(error, self._kinds):
            return False
        # An ask that an `except KeyboardInterrupt` block starts goes on. But once the interrupt has
        # cancelled an ask it is marked, and cancels those that a pool starts later too.
        if error is not self._at_start:
            vars(error)[_CANCELS_ASKS] = True
        return _CANCELS_ASKS in vars(error)
