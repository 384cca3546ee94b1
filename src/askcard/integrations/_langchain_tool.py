"""`ask_user` as a LangChain tool, whether it waits or interrupts."""

from collections.abc import Callable
from typing import Any

from langchain_core.tools import StructuredTool
from langgraph.prebuilt import ToolRuntime

from askcard.formats import ask_user
from askcard.integrations._graph_calls import last_reply, stop_reason
from askcard.session.variables import Variables


class _AnyArgumentsTool(StructuredTool):
    """Passes on arguments named `self`, `config` or `run_manager`, which the base class takes."""

    variables: Any = None

    def _run(self, /, *args: Any, **arguments: Any) -> Any:
        assert self.func
        return self.func(*args, **arguments)

    async def _arun(self, /, *args: Any, **arguments: Any) -> Any:
        if self.coroutine is None:
            return self._run(*args, **arguments)
        return await self.coroutine(*args, **arguments)


def structured_tool(
    answer: Callable[[object, object], str],
    answer_async: Callable[[object, object], Any] | None,
    variables: Variables,
) -> StructuredTool:
    """Return the tool. Each function takes the arguments, and a cut-off reply's stop reason."""

    # A tool node passes `runtime` because of this annotation.
    def run(runtime: ToolRuntime = None, **arguments: Any) -> str:  # type: ignore[assignment]
        return answer(arguments, _stop_reason(runtime))

    async def run_async(runtime: object = None, **arguments: Any) -> Any:
        assert answer_async
        return await answer_async(arguments, _stop_reason(runtime))

    return _AnyArgumentsTool(
        name=ask_user.NAME,
        description=variables.tool_description(),
        args_schema=variables.tool_schema(),
        variables=variables.given,
        func=run,
        coroutine=run_async if answer_async else None,
        handle_tool_error=True,  # Only a ToolException, which is how a bad call goes back.
    )


def _stop_reason(runtime: object) -> object:
    if isinstance(runtime, ToolRuntime) and (reply := last_reply(runtime.state)):
        return stop_reason(reply, runtime.tool_call_id)
    return None
