"""Calls the user's model, sync or async, and gives up on it in time."""

import inspect
from collections.abc import Awaitable, Callable

from askcard.hosts.blocking import OutOfTime, result_of
from askcard.plain_speak.reading import NotReworded

Rewriter = Callable[[str], str | Awaitable[str]]


async def reply_of(rewriter: Rewriter, prompt: str, seconds: float, *, blocking: bool) -> object:
    """With `blocking` it never suspends. A call that is given up is cancelled, or left to end."""
    try:
        return await result_of(_call(rewriter, prompt), seconds, blocking=blocking)
    except OutOfTime:
        raise NotReworded(f"did not reply within {seconds:g} s") from None
    except Exception as error:
        raise NotReworded(f"failed with {type(error).__name__}: {error}".rstrip(": ")) from None


async def _call(rewriter: Rewriter, prompt: str) -> object:
    from anyio import to_thread

    reply = await to_thread.run_sync(rewriter, prompt, abandon_on_cancel=True)
    return await reply if inspect.isawaitable(reply) else reply
