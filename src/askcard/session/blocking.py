"""Running a caller's async code from a blocking call, though a notebook's loop is running."""

import asyncio
import contextvars
import threading
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

T = TypeVar("T")


class Runner(Protocol):
    def __call__(self, awaitable: Awaitable[T], /) -> T: ...


@contextmanager
def side_loop() -> Iterator[Runner]:
    """One loop on a thread of its own, so that an async client can outlive a single call."""
    loop = asyncio.new_event_loop()
    stop = loop.create_future()
    thread = threading.Thread(target=lambda: _serve(loop, stop), name="askcard-loop", daemon=True)

    def run(awaitable: Awaitable[T]) -> T:
        async def result() -> T:
            return await awaitable

        if thread.ident is None:
            thread.start()
        context = contextvars.copy_context()
        return context.run(asyncio.run_coroutine_threadsafe, result(), loop).result()

    try:
        yield run
    finally:
        if thread.ident is None:
            loop.close()
        else:
            loop.call_soon_threadsafe(stop.set_result, None)
            thread.join(timeout=0.5)  # an interrupted agent may be slow to stop; do not hang on it


def run_blocking(awaitable: Awaitable[T]) -> T:
    with side_loop() as run:
        return run(awaitable)


def _serve(loop: asyncio.AbstractEventLoop, stop: "asyncio.Future[None]") -> None:
    try:
        loop.run_until_complete(stop)
        if unfinished := asyncio.all_tasks(loop):
            for task in unfinished:
                task.cancel()
            loop.run_until_complete(asyncio.wait(unfinished))
        loop.run_until_complete(loop.shutdown_asyncgens())
    finally:
        loop.close()
