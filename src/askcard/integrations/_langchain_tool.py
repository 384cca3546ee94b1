"""`ask_user` as a LangChain tool, whether it waits or interrupts."""

from collections.abc import Awaitable, Callable

from langchain_core.tools import StructuredTool

from askcard.formats import ask_user


def structured_tool(
    run: Callable[..., str], run_async: Callable[..., Awaitable[str]] | None = None
) -> StructuredTool:
    return StructuredTool(
        name=ask_user.NAME,
        description=ask_user.DESCRIPTION,
        args_schema=ask_user.schema(),
        func=run,
        coroutine=run_async,
        handle_tool_error=True,  # Only a ToolException, which is how a bad call goes back.
    )
