"""Runs a tool's work where an interrupt can stop it.

Frameworks call a plain function on a worker thread, and only the main thread gets SIGINT.
"""

import asyncio
import concurrent.futures
import ctypes
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import ExitStack
from contextvars import ContextVar, copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from anyio.from_thread import BlockingPortal

from askcard.hosts.detect import current_kernel
from askcard.hosts.main_thread import UnwindingWatch, on_main_thread
from askcard.hosts.notebook.interrupts import InterruptWatch

T = TypeVar("T")

_POLL_SECONDS = 0.05
# Code that is inside one long C call stops only when that returns, and is not waited for.
_GRACE_SECONDS = 1.0


class WaitingThread:
    """A thread that waits for an async agent, and meanwhile does the work that its tools send."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._has_left: Future[None] = Future()

    def wait_for(self, awaitable: Awaitable[T], portal: BlockingPortal) -> T:
        async def run() -> T:
            _waiting_thread.set(self)
            return await awaitable

        try:
            task = portal.start_task_soon(run)
            task.add_done_callback(lambda _: self._jobs.put(None))
            while job := self._jobs.get():
                job()
            return task.result()
        finally:
            self._has_left.set_result(None)

    def takes_work(self) -> bool:
        """Return whether it is still waiting, and is not the thread that calls this."""
        return self._thread is not threading.current_thread() and not self._has_left.done()

    def do(self, work: Callable[[], T]) -> T:
        """Have the waiting thread call `work`, and return its result."""
        result: Future[T] = Future()
        self._jobs.put(partial(copy_context().run, _settle, result, work, Exception))
        either: list[Future[Any]] = [result, self._has_left]
        concurrent.futures.wait(either, return_when="FIRST_COMPLETED")
        if not result.done():
            raise asyncio.CancelledError("the chat was interrupted")
        return result.result()


_waiting_thread: ContextVar[WaitingThread | None] = ContextVar("askcard_waiting", default=None)


def on_waiting_thread(work: Callable[[], T]) -> T:
    """Do `work` on the thread that called `chat`, if that one is only waiting. Else do it here."""
    waiting = _waiting_thread.get()

    def handed_over() -> T:
        _waiting_thread.set(None)  # it is busy now, and what `work` starts must not wait for it
        return work()

    return waiting.do(handed_over) if waiting and waiting.takes_work() else work()


def interruptibly(work: Callable[[], T]) -> T:
    """Off the main thread, `work` gets a thread in which an interrupt raises KeyboardInterrupt."""
    if on_main_thread():
        return work()
    result: Future[T] = Future()
    job = partial(copy_context().run, _settle, result, work, BaseException)
    thread = threading.Thread(target=job, name="askcard-code", daemon=True)
    with ExitStack() as stack:
        is_interrupted: Callable[[], bool] = UnwindingWatch().is_unwinding
        if kernel := current_kernel():
            watch = InterruptWatch(kernel, lambda: None)
            stack.enter_context(watch.watching(blocking=False))
            is_interrupted = partial(watch.is_interrupted, loop_is_stalled=True)
        thread.start()
        while not concurrent.futures.wait([result], _POLL_SECONDS).done:
            if is_interrupted():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
                )
                thread.join(_GRACE_SECONDS)
                break
    if not result.done() or isinstance(result.exception(), KeyboardInterrupt):
        # Not KeyboardInterrupt: passed on to a task, that would stop the kernel's loop.
        raise asyncio.CancelledError("the code was interrupted")
    return result.result()


def _settle(result: "Future[T]", work: Callable[[], T], caught: type[BaseException]) -> None:
    try:
        result.set_result(work())
    except caught as error:
        result.set_exception(error)
