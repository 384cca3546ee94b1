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
    """What Ctrl-C does where the terminal sends it as a key."""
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
    """An interrupted `with ThreadPoolExecutor()` waits for its workers before it raises."""

    def __init__(self, kinds: tuple[type[BaseException], ...] = INTERRUPTS) -> None:
        self._kinds = kinds
        self._at_start = main_thread_exception()

    def is_unwinding(self) -> bool:
        error = main_thread_exception()
        if on_main_thread() or not isinstance(error, self._kinds):
            return False
        # An ask begun in answer to an interrupt goes on; one that a pool had queued does not.
        if error is not self._at_start:
            vars(error)[_CANCELS_ASKS] = True
        return _CANCELS_ASKS in vars(error)
