"""LangGraph: run a graph, answering its interrupts between runs.

A node runs again from its start on resuming, so a card opened inside it would show twice.
"""

from typing import Any

from askcard.blocking import run_without_loop
from askcard.errors import InvalidRequest
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction, read_call
from askcard.session import Session

with needs_extra("langgraph"):
    from langchain_core.runnables import Runnable, RunnableConfig
    from langchain_core.tools import BaseTool, ToolException

    from askcard.integrations._graph_run import GraphRun, bound_interrupt
    from askcard.integrations._langchain_tool import structured_tool

__all__ = ["ainvoke", "ask_user_tool", "invoke"]


def ask_user_tool() -> BaseTool:
    """The `ask_user` tool as an interrupt, for `invoke` or `ainvoke` to answer."""

    def answer(arguments: object, stop_reason: object) -> str:
        try:
            request = read_call(arguments, stop_reason)
        except InvalidRequest as error:
            raise ToolException(correction(error)) from None
        return str(bound_interrupt(request.model_dump(mode="json")))

    return structured_tool(answer, None)


def invoke(
    graph: Runnable[Any, Any],
    input: Any,
    config: RunnableConfig | None = None,
    *,
    session: Session | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    """`graph.invoke`, resumed until it ends or only interrupts that are no questions are left."""
    user = User(session=session, timeout=timeout, blocks=True)
    return run_without_loop(GraphRun(graph, input, config, user).invoke(options))


async def ainvoke(
    graph: Runnable[Any, Any],
    input: Any,
    config: RunnableConfig | None = None,
    *,
    session: Session | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    """`invoke`, through `graph.ainvoke`."""
    user = User(session=session, timeout=timeout)
    return await GraphRun(graph, input, config, user).invoke(options)
