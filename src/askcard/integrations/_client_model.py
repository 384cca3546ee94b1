"""The user's OpenAI client, sync or async, as a model of Pydantic AI."""

import json
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, cast

from openai.types.chat.chat_completion_chunk import ChoiceDelta
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from typing_extensions import Self

from askcard.integrations._outcomes import json_object_or_empty
from askcard.session.cut_off import is_cut_off

# Runs a sync or async function of the client, and returns its result.
Caller = Callable[[Callable[[], Any]], Awaitable[Any]]


def client_model(create: Callable[..., Any], call: Caller) -> OpenAIChatModel:
    """Return a model that calls `create`, which holds the model's name and all of the options."""

    async def complete(*, messages: list[Any], tools: Any, stream: bool, **_: Any) -> Any:
        for message in messages:
            for sent in message.get("tool_calls", ()):
                sent["function"]["arguments"] = json_object_or_empty(sent["function"]["arguments"])
        reply = await call(partial(create, messages=messages, tools=tools, stream=stream))
        return _Chunks(reply, call) if stream else _with_missing_fields(reply)

    completions = SimpleNamespace(create=complete)
    client = SimpleNamespace(base_url="", chat=SimpleNamespace(completions=completions))
    return OpenAIChatModel("client", provider=OpenAIProvider(openai_client=cast(Any, client)))


class _Chunks:
    """A streamed reply as an async stream, with the few shapes mended that Pydantic AI misreads."""

    def __init__(self, stream: Any, call: Caller) -> None:
        self._stream = stream
        self._call = call

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        closing = self._stream.close()
        if closing is not None:
            await closing

    async def __aiter__(self) -> AsyncIterator[Any]:
        read = anext if isinstance(self._stream, AsyncIterable) else next
        ids: dict[int | None, str | None] = {}
        while chunk := await self._call(partial(read, self._stream, None)):
            for choice in chunk.choices or ():
                choice.delta = choice.delta or ChoiceDelta()  # or its stop reason would be missed
                _standardise(choice, choice.delta)
                for part in choice.delta.tool_calls or ():
                    _give_own_index(part, ids)
            yield chunk


def _give_own_index(part: Any, ids: dict[int | None, str | None]) -> None:
    """Give each call an index of its own. Ollama sends them all at 0, told apart only by id."""
    if part.index is None and not part.id:
        return
    is_continued = part.index in ids and part.id in (None, "", ids[part.index])
    if not is_continued:
        ids[part.index] = part.id
    elif part.function and part.id:
        part.function.name = None  # It is repeated with the id, and would be appended.
    part.index = f"{part.index} {ids[part.index]}"


def _with_missing_fields(reply: Any) -> Any:
    """Fill in the fields that servers leave out, because Pydantic AI validates a whole reply."""
    reply.id, reply.model, reply.object = reply.id or "", reply.model or "", "chat.completion"
    for choice in reply.choices or ():
        choice.index, choice.message.role = 0, "assistant"
        _standardise(choice, choice.message)
        for part in choice.message.tool_calls or ():
            part.id, part.type = part.id or "", "function"
    return reply


def _standardise(choice: Any, message: Any) -> None:
    """Rewrite a stop reason, content or arguments that are not in OpenAI's own form."""
    if choice.finish_reason:
        choice.finish_reason = "length" if is_cut_off(choice.finish_reason) else "stop"
    if isinstance(message.content, list):
        message.content = "".join(part.get("text", "") for part in message.content)
    message.content, message.refusal = message.content or message.refusal, None
    for part in message.tool_calls or ():
        if part.function and isinstance(part.function.arguments, dict):
            part.function.arguments = json.dumps(part.function.arguments)
