"""Calls an agent, whether it returns, awaits or streams its reply."""

import inspect
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable
from typing import TypeVar

from anyio.from_thread import BlockingPortal

from askcard.blocking import awaited
from askcard.chat.transcript import Speech
from askcard.errors import InvalidRequest
from askcard.model.base import brief

T = TypeVar("T")
Reply = str | Iterable[str] | AsyncIterable[str]
Agent = Callable[[str], Reply | Awaitable[Reply]]


async def hear(agent: Agent, message: str, speech: Speech, portal: BlockingPortal | None) -> None:
    """Adds the reply to `speech`. With a portal it blocks, and async work runs on that loop."""

    async def finish(awaitable: Awaitable[T]) -> T:
        return portal.call(awaited, awaitable) if portal else await awaitable

    reply: object = agent(message)
    if inspect.isawaitable(reply):
        reply = await finish(reply)
    if isinstance(reply, AsyncIterable):
        await finish(_hear_async(reply, speech))
    elif isinstance(reply, Iterable) and not isinstance(reply, str | bytes | dict):
        for chunk in reply:
            speech.add(_as_text(chunk), is_partial=True)
    else:
        speech.add(_as_text(reply))


async def _hear_async(reply: AsyncIterable[object], speech: Speech) -> None:
    async for chunk in reply:
        speech.add(_as_text(chunk), is_partial=True)


def _as_text(chunk: object) -> str:
    if isinstance(chunk, str):
        return chunk
    raise InvalidRequest(
        f"agent: must return a string or a stream of strings, got {brief(chunk)}; "
        "wrap it in a function that returns the reply's text"
    )
