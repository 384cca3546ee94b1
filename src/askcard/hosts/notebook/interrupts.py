"""Noticing an interrupt from wherever an ask waits. One interrupt cancels every waiting ask.

Python delivers SIGINT to the main thread alone, and the kernel swaps the handler as it goes:
it raises in a plain cell, queues a cancellation in a cell that awaits, and ignores it when idle.
"""

import asyncio
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from askcard.hosts.main_thread import INTERRUPTS, UnwindingWatch, on_main_thread
from askcard.hosts.notebook.kernel import (
    Kernel,
    in_widget_callback,
    kernel_catches_keyboard_interrupt,
)

_watches: set["InterruptWatch"] = set()
_listens_while_idle = threading.Event()


def interrupt_error() -> BaseException:
    """What an interrupted blocking wait raises here."""
    if kernel_catches_keyboard_interrupt():
        return KeyboardInterrupt()
    return asyncio.CancelledError("the kernel was interrupted")


def _interrupt_all(*_: object) -> None:
    for watch in list(_watches):
        watch.interrupt()


class InterruptWatch:
    def __init__(self, kernel: Kernel, wake: Callable[[], None]) -> None:
        self._kernel = kernel
        self._wake = wake
        self._is_interrupted = False
        self._main_thread = UnwindingWatch()

    @contextmanager
    def watching(self, *, blocking: bool) -> Iterator[None]:
        with ExitStack() as undo:
            _watches.add(self)
            undo.callback(self._stop)
            self._kernel.events.register("post_run_cell", self._after_cell)
            undo.callback(self._kernel.events.unregister, "post_run_cell", self._after_cell)
            if blocking and on_main_thread():
                undo.enter_context(self._catching_sigint())
            yield

    def interrupt(self) -> None:
        self._is_interrupted = True
        self._wake()

    def is_interrupted(self, *, loop_is_stalled: bool) -> bool:
        if not loop_is_stalled:
            if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
                self._kernel.loop.call_soon_threadsafe(_listen_while_idle)
        elif self._kernel.has_undelivered_interrupt() or self._main_thread.is_unwinding():
            _interrupt_all()
        return self._is_interrupted

    def _after_cell(self, result: Any) -> None:
        if isinstance(getattr(result, "error_in_exec", None), INTERRUPTS):
            self.interrupt()

    @contextmanager
    def _catching_sigint(self) -> Iterator[None]:
        def on_sigint(*args: Any) -> None:
            # In our own code the first press is only noted: raising could tear a message in half.
            must_raise = self._is_interrupted or in_widget_callback.get()
            _interrupt_all()
            if callable(previous) and not kernel_catches_keyboard_interrupt():
                previous(*args)  # we are in a task: the kernel must still cancel its cell
            if must_raise:
                raise interrupt_error()

        previous = signal.getsignal(signal.SIGINT)
        outer = in_widget_callback.set(False)
        signal.signal(signal.SIGINT, on_sigint)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)
            in_widget_callback.reset(outer)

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
