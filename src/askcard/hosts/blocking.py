"""How blocking calls and async code meet.

askcard's own work is written once, as async code that `run_without_loop` runs for a blocking call.
The caller's async code (an agent, an answerer, a rewriter) needs a real loop: `lasting_portal`.
"""

import asyncio
import atexit
import concurrent.futures
import threading
from collections.abc import Awaitable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from anyio.from_thread import BlockingPortal

T = TypeVar("T")

# How long to wait for async code that was cancelled, but blocks its loop.
_GRACE_SECONDS = 1.0
# An async client keeps its connections on the loop that opened them, and fails once that is closed.
_idle_loops: list[asyncio.AbstractEventLoop] = []
_this_thread = threading.local()


class OutOfTime(Exception):
    """Not TimeoutError: one that the caller's own code raises must not pass for ours."""


async def awaited(awaitable: Awaitable[T]) -> T:
    return await awaitable


def run_without_loop(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that blocks wherever it would suspend."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("a blocking call tried to suspend")


async def result_of(awaitable: Awaitable[T], seconds: float | None, *, blocking: bool) -> T:
    """Await the caller's code, or cancel it and raise OutOfTime. `blocking` never suspends."""
    if blocking:
        with lasting_portal() as portal:
            call = portal.start_task_soon(awaited, awaitable)
            try:
                if not concurrent.futures.wait([call], seconds).done:
                    raise OutOfTime
                return call.result()
            finally:
                call.cancel()
    task = asyncio.ensure_future(awaitable)
    try:
        await asyncio.wait([task], timeout=seconds)
        if not task.done():
            raise OutOfTime
        return task.result()
    finally:
        task.cancel()


@contextmanager
def lasting_portal() -> Iterator["BlockingPortal"]:
    """As anyio's `start_blocking_portal`, but the loop stays open and serves the next call too."""
    if outer := getattr(_this_thread, "portal", None):
        yield outer
        return
    started: Future[BlockingPortal] = Future()
    thread = threading.Thread(target=_run_a_loop, args=[started], name="askcard-loop", daemon=True)
    thread.start()
    portal = _this_thread.portal = started.result()
    try:
        yield portal
    finally:
        _this_thread.portal = None
        with suppress(RuntimeError):  # a SystemExit in the caller's code has already stopped it
            portal.start_task_soon(portal.stop, True)  # after an interrupt, this cancels that code
        thread.join(_GRACE_SECONDS)


def _run_a_loop(started: Future["BlockingPortal"]) -> None:
    from anyio.from_thread import BlockingPortal  # slow to import, and seldom needed

    try:
        loop = _idle_loops.pop()
    except IndexError:
        loop = asyncio.new_event_loop()

    async def serve() -> None:
        async with BlockingPortal() as portal:
            started.set_result(portal)
            await portal.sleep_until_stopped()

    try:
        loop.run_until_complete(serve())
    finally:  # what was left running must not wake up during the next call
        loop.run_until_complete(_cancel_other_tasks())
        _idle_loops.append(loop)


async def _cancel_other_tasks() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


@atexit.register
def _close_idle_loops() -> None:
    for loop in _idle_loops:
        loop.close()
