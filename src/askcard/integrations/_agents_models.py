"""Finds the calls that were cut off in the OpenAI Agents SDK.

The SDK drops the stop reason of Chat Completions, and older versions that of the Responses API too.
So it is read from the model's `_fetch_response`, the last place that has it.
"""

from collections import deque
from collections.abc import AsyncIterator
from typing import Any

from agents import Agent, Model, ModelProvider

from askcard.integrations._agents_tools import watch_tool
from askcard.session.cut_off import is_cut_off

# The latest calls that ended a cut-off reply, as id and arguments. Runs can share a model object.
_cut_off: deque[tuple[str, str]] = deque(maxlen=100)


def take_cut_off(call: Any) -> bool:
    """Whether `call` was cut off. True only once, since a server may use the id again."""
    if (key := (call.call_id, call.arguments or "{}")) not in _cut_off:
        return False
    _cut_off.remove(key)
    return True


class WatchedProvider(ModelProvider):
    """Watches each model that an agent gives only by name."""

    def __init__(self, provider: ModelProvider) -> None:
        self._provider = provider

    def get_model(self, model_name: str | None) -> Model:
        watch(model := self._provider.get_model(model_name))
        return model

    async def aclose(self) -> None:
        await self._provider.aclose()


def watch_team(agent: Agent[Any], seen: tuple[int, ...] = ()) -> None:
    """Watch the model and the tools of `agent`, and of the agents that it has as tools."""
    watch(agent.model)
    for tool in agent.tools:
        watch_tool(tool)
        if (inner := getattr(tool, "_agent_instance", None)) and id(inner) not in seen:
            watch_team(inner, (*seen, id(inner)))


def watch(model: Any) -> None:
    """Make `model` note its cut-off calls from now on. What it returns stays the same."""
    if not hasattr(model, "_fetch_response") or "_fetch_response" in vars(model):
        return
    fetch = model._fetch_response

    async def fetch_and_note(*args: Any, **kwargs: Any) -> Any:
        reply = await fetch(*args, **kwargs)
        if isinstance(reply, tuple):
            return reply[0], _WatchedStream(reply[1])
        if choices := getattr(reply, "choices", None):
            choice = choices[0]
            if is_cut_off(choice.finish_reason) and choice.message and choice.message.tool_calls:
                last = choice.message.tool_calls[-1]
                _cut_off.append((last.id, last.function.arguments or "{}"))
        if is_cut_off(getattr(reply, "status", None)):
            calls = [item for item in reply.output if item.type == "function_call"]
            if calls:
                _cut_off.append((calls[-1].call_id, calls[-1].arguments or "{}"))
        return reply

    model._fetch_response = fetch_and_note


class _WatchedStream:
    """Passes a stream on, putting its calls together in order to note one that is cut off."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    async def __aiter__(self) -> AsyncIterator[Any]:
        calls: dict[int, tuple[str, str]] = {}
        async for chunk in self._stream:
            if chunk.choices:
                choice = chunk.choices[0]
                for part in (choice.delta and choice.delta.tool_calls) or ():
                    id, arguments = calls.get(part.index, ("", ""))
                    more = (part.function and part.function.arguments) or ""
                    calls[part.index] = part.id or id, arguments + more
                if calls and is_cut_off(choice.finish_reason):
                    id, arguments = calls.popitem()[1]
                    calls.clear()
                    _cut_off.append((id, arguments or "{}"))
            yield chunk
