"""Calls the user's model, sync or async, and gives up on it in time."""

import asyncio
import concurrent.futures
import inspect
import threading
from collections.abc import Awaitable, Callable
from functools import cache

from anyio import to_thread

from askcard.plain_speak.reading import NotReworded

Rewriter = Callable[[str], str | Awaitable[str]]


async def reply_of(rewriter: Rewriter, prompt: str, seconds: float, *, blocking: bool) -> object:
    """With `blocking` it never suspends. A call that is given up is cancelled, or left to end."""
    call: asyncio.Future[object] | concurrent.futures.Future[object]
    if blocking:
        call = asyncio.run_coroutine_threadsafe(_call(rewriter, prompt), _own_loop())
    else:
        call = asyncio.ensure_future(_call(rewriter, prompt))
    try:
        if isinstance(call, asyncio.Future):
            await asyncio.wait([call], timeout=seconds)
        else:
            concurrent.futures.wait([call], timeout=seconds)
        if not call.done() or call.cancelled():
            raise NotReworded(f"did not reply within {seconds:g} s")
        if error := call.exception():
            raise NotReworded(f"failed with {type(error).__name__}: {error}".rstrip(": "))
        return call.result()
    finally:
        call.cancel()


async def _call(rewriter: Rewriter, prompt: str) -> object:
    reply = await to_thread.run_sync(rewriter, prompt, abandon_on_cancel=True)
    return await reply if inspect.isawaitable(reply) else reply


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """One for all blocking asks, since an async client stays tied to the loop of its first call."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="askcard-rewriter", daemon=True).start()
    return loop
