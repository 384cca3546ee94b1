"""The event loop on which a blocking chat runs an async agent."""

import asyncio
import atexit
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Thread

from anyio.from_thread import BlockingPortal

# An async client keeps its connections on the loop that opened them, and fails once that is closed.
_idle_loops: list[asyncio.AbstractEventLoop] = []


@contextmanager
def lasting_portal() -> Iterator[BlockingPortal]:
    """As anyio's `start_blocking_portal`, but the loop stays open for the next chat."""
    try:
        loop = _idle_loops.pop()
    except IndexError:
        loop = asyncio.new_event_loop()
    started: Future[BlockingPortal] = Future()

    async def serve() -> None:
        async with BlockingPortal() as portal:
            started.set_result(portal)
            await portal.sleep_until_stopped()

    def run() -> None:
        try:
            loop.run_until_complete(serve())
        finally:  # What the agent left running must not wake up in the next chat.
            loop.run_until_complete(_cancel_other_tasks())

    thread = Thread(target=run, daemon=True)
    thread.start()
    portal = started.result()
    try:
        yield portal
    finally:
        with suppress(RuntimeError):  # An agent's SystemExit has already stopped it.
            portal.call(portal.stop, True)  # After an interrupt, this cancels the agent.
        thread.join()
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
