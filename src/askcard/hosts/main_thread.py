"""Seeing from a worker thread that the main thread was interrupted. Only that one gets SIGINT."""

import _thread
import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")

INTERRUPTS = (KeyboardInterrupt, asyncio.CancelledError)
_CANCELS_ASKS = "_askcard_cancels_asks"
_pausing_collection = threading.RLock()
if hasattr(os, "register_at_fork"):  # or a child could start with collection paused for good
    os.register_at_fork(
        before=_pausing_collection.acquire,
        after_in_parent=_pausing_collection.release,
        after_in_child=_pausing_collection.release,
    )


def on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def interrupt_main_thread() -> None:
    """Interrupt the main thread, for a terminal that sends Ctrl-C as a key and not a signal."""
    if os.name == "posix":  # only a real signal wakes a thread that waits
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()


def _of_main_thread(by_thread: Callable[[], dict[int, T]]) -> T | None:
    """Call `by_thread` with garbage collection paused, and return the main thread's entry.

    Before Python 3.12, a collection during that call can freeze the process (CPython gh-106883).
    """
    with _pausing_collection:
        was_enabled = gc.isenabled()
        try:
            gc.disable()
            return by_thread().get(threading.main_thread().ident or 0)
        finally:
            if was_enabled:
                gc.enable()


def main_thread_frame() -> FrameType | None:
    return _of_main_thread(sys._current_frames)  # noqa: SLF001 (documented, despite its name)


def main_thread_exception() -> BaseException | None:
    """The exception that the main thread is handling at this moment, if any."""
    if getattr(threading, "_SHUTTING_DOWN", False):  # the script has ended but for its threads
        return getattr(sys, "last_value", None)
    handled: Any = _of_main_thread(sys._current_exceptions)  # noqa: SLF001 (as above)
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
