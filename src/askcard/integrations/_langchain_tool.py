"""`ask_user` as a LangChain tool, whether it waits or interrupts."""

from collections.abc import Callable, Mapping
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.tools import StructuredTool
from langgraph.prebuilt import ToolRuntime

from askcard.formats import ask_user


class _AnyArgumentsTool(StructuredTool):
    """The base class takes arguments named `self`, `config` or `run_manager` for its own."""

    def _run(self, /, *args: Any, **arguments: Any) -> Any:
        assert self.func
        return self.func(*args, **arguments)

    async def _arun(self, /, *args: Any, **arguments: Any) -> Any:
        if self.coroutine is None:
            return self._run(*args, **arguments)
        return await self.coroutine(*args, **arguments)


def structured_tool(
    answer: Callable[[object, object], str], answer_async: Callable[[object, object], Any] | None
) -> StructuredTool:
    """Each function takes the call's arguments, and the stop reason of a reply that it ends."""

    # A tool node passes `runtime` because of this annotation.
    def run(runtime: ToolRuntime = None, **arguments: Any) -> str:  # type: ignore[assignment]
        return answer(arguments, _stop_reason(runtime))

    async def run_async(runtime: object = None, **arguments: Any) -> Any:
        return answer_async and await answer_async(arguments, _stop_reason(runtime))

    return _AnyArgumentsTool(
        name=ask_user.NAME,
        description=ask_user.DESCRIPTION,
        args_schema=ask_user.schema(),
        func=run,
        coroutine=answer_async and run_async,
        handle_tool_error=True,  # Only a ToolException, which is how a bad call goes back.
    )


def _stop_reason(runtime: object) -> object:
    if not isinstance(runtime, ToolRuntime):
        return None
    state = runtime.state  # a dict or an object that holds the messages, or else their list
    messages = (
        state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", state)
    )
    for message in reversed(messages if isinstance(messages, list) else []):
        if isinstance(message, AIMessage) and message.tool_calls:
            is_last = message.tool_calls[-1]["id"] == runtime.tool_call_id
            reasons = map(message.response_metadata.get, ["stop_reason", "finish_reason", "status"])
            return next(filter(None, reasons), None) if is_last else None
    return None
