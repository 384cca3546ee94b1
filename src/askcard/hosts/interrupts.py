"""Noticing an interrupt from wherever an ask waits. One interrupt cancels every waiting ask.

Python delivers SIGINT to the main thread alone, and the kernel swaps the handler as it goes:
it raises in a plain cell, queues a cancellation in a cell that awaits, and ignores it when idle.
"""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from askcard.hosts.kernel import Kernel, kernel_catches_keyboard_interrupt

_watches: set["InterruptWatch"] = set()
_listens_while_idle = threading.Event()


def interrupt_error() -> BaseException:
    """What an interrupted blocking wait raises here."""
    if kernel_catches_keyboard_interrupt():
        return KeyboardInterrupt()
    return asyncio.CancelledError("the kernel was interrupted")


def _interrupt_all(*_: object) -> None:
    for watch in list(_watches):
        watch.trip()


def _main_thread_exception() -> BaseException | None:
    handled: Any = sys._current_exceptions().get(threading.main_thread().ident or 0)
    return handled[1] if isinstance(handled, tuple) else handled  # type: ignore[no-any-return]


class InterruptWatch:
    def __init__(self, kernel: Kernel, wake: Callable[[], None]) -> None:
        self._kernel = kernel
        self._wake = wake
        self._tripped = False
        self._exception_at_start = _main_thread_exception()

    @contextmanager
    def watching(self, *, blocking: bool) -> Iterator[None]:
        with ExitStack() as undo:
            _watches.add(self)
            undo.callback(self._stop)
            self._kernel.events.register("post_run_cell", self._after_cell)
            undo.callback(self._kernel.events.unregister, "post_run_cell", self._after_cell)
            if blocking and threading.current_thread() is threading.main_thread():
                undo.enter_context(self._catching_sigint())
            yield

    def trip(self) -> None:
        self._tripped = True
        self._wake()

    def is_interrupted(self, *, loop_is_stalled: bool) -> bool:
        if not loop_is_stalled:
            if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
                self._kernel.loop.call_soon_threadsafe(_listen_while_idle)
        elif self._kernel.has_undelivered_interrupt() or self._main_thread_is_unwinding():
            _interrupt_all()
        return self._tripped

    def _main_thread_is_unwinding(self) -> bool:
        """An interrupted `with ThreadPoolExecutor()` waits for its workers before it raises."""
        error = _main_thread_exception()
        if not isinstance(error, KeyboardInterrupt | asyncio.CancelledError):
            return False
        # An ask begun in answer to an interrupt goes on; one that a pool had queued does not.
        if error is not self._exception_at_start:
            vars(error)["_askcard_cancels"] = True
        return "_askcard_cancels" in vars(error) and (
            threading.current_thread() is not threading.main_thread()
        )

    def _after_cell(self, result: Any) -> None:
        error = getattr(result, "error_in_exec", None)
        if isinstance(error, KeyboardInterrupt | asyncio.CancelledError):
            self.trip()

    @contextmanager
    def _catching_sigint(self) -> Iterator[None]:
        def on_sigint(*args: Any) -> None:
            # The first press is only noted: raising here could tear a message in half.
            if self._tripped:
                raise interrupt_error()
            _interrupt_all()
            if callable(previous) and not kernel_catches_keyboard_interrupt():
                previous(*args)  # we are in a task: the kernel must still cancel its cell

        previous = signal.getsignal(signal.SIGINT)
        signal.signal(signal.SIGINT, on_sigint)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)

    def _stop(self) -> None:
        _watches.discard(self)
        if not _watches and _listens_while_idle.is_set():
            self._kernel.loop.call_soon_threadsafe(_stop_listening_while_idle, self._kernel)


def _listen_while_idle() -> None:
    _listens_while_idle.set()
    if _watches and signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, _interrupt_all)


def _stop_listening_while_idle(kernel: Kernel) -> None:
    if _watches:
        return
    _listens_while_idle.clear()
    kernel.replace_saved_sigint_handler(_interrupt_all, signal.SIG_IGN)
    if signal.getsignal(signal.SIGINT) is _interrupt_all:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
