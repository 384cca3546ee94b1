"""Calls an agent, whether it returns, awaits or streams its reply."""

import inspect
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable
from typing import TypeVar

from anyio.from_thread import BlockingPortal

from askcard.chat.transcript import Speech
from askcard.hosts.threads import WaitingThread
from askcard.model.base import brief, well_formed
from askcard.model.errors import InvalidRequest

T = TypeVar("T")
AgentReply = str | Iterable[str] | AsyncIterable[str]
Agent = Callable[[str], AgentReply | Awaitable[AgentReply]]


async def collect_reply(
    agent: Agent,
    message: str,
    speech: Speech,
    portal: BlockingPortal | None,
    last_response: Callable[[], object],
) -> str:
    """Send `message`, add the reply to `speech`, and return the text to search for questions.

    That is the text after the last card that a tool showed, since earlier questions were answered
    there. With a `portal` this blocks, and the agent's async code runs on the portal's loop.
    """
    heard: list[tuple[str, object]] = []  # each chunk, with the last response before it

    def add(chunk: object, *, is_partial: bool = True) -> None:
        heard.append((text := _as_text(chunk), last_response()))
        speech.add(text, is_partial=is_partial)

    async def add_all(chunks: AsyncIterable[object]) -> None:
        async for chunk in chunks:
            add(chunk)

    async def finish(awaitable: Awaitable[T]) -> T:
        return WaitingThread().wait_for(awaitable, portal) if portal else await awaitable

    with speech.working():
        reply: object = agent(message)
        if inspect.isawaitable(reply):
            reply = await finish(reply)
        if isinstance(reply, AsyncIterable):
            await finish(add_all(reply))
        elif isinstance(reply, Iterable) and not isinstance(reply, str | bytes | dict):
            for chunk in reply:
                add(chunk)
        else:
            add(reply, is_partial=False)
    return well_formed("".join(text for text, before in heard if before is heard[-1][1]))


def _as_text(chunk: object) -> str:
    if isinstance(chunk, str):
        return chunk
    raise InvalidRequest(
        f"agent: must return a string or a stream of strings, got {brief(chunk)}; "
        "wrap it in a function that returns the reply's text"
    )
