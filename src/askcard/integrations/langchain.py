"""LangChain: `create_agent(model, tools=[ask_user_tool()])`."""

from functools import partial

from askcard import errors
from askcard.blocking import run_without_loop
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.session import Session

with needs_extra("langchain"):
    from langchain_core.tools import BaseTool, ToolException
    from langgraph.errors import GraphBubbleUp

    from askcard.integrations._langchain_tool import structured_tool

__all__ = ["ask_user_tool"]


class CannotAsk(errors.CannotAsk, GraphBubbleUp):
    """Tool nodes and middleware that hand errors to the model let only a GraphBubbleUp pass."""


def ask_user_tool(*, session: Session | None = None, timeout: float | None = None) -> BaseTool:
    """The `ask_user` tool, for `invoke` and `ainvoke`. It waits for the answer in place."""
    waiting = User(session=session, timeout=timeout)
    blocking = User(session=session, timeout=timeout, blocks=True)
    return structured_tool(
        lambda *call: run_without_loop(_answer(blocking, *call)), partial(_answer, waiting)
    )


async def _answer(user: User, arguments: object, stop_reason: object) -> str:
    try:
        reply = await user.answer_call(arguments, stop_reason)
    except errors.CannotAsk as error:
        raise CannotAsk(*error.args) from None
    if reply.is_error:
        raise ToolException(reply.text)
    return reply.text
