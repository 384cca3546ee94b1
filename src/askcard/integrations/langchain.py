"""LangChain: `create_agent(model, tools=[ask_user_tool()])`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from askcard import errors
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import ToolReply, User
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
    user = User(session=session, timeout=timeout)

    def run(**arguments: Any) -> str:
        with _bubbling_up():
            return _text(user.answer_call(arguments))

    async def run_async(**arguments: Any) -> str:
        with _bubbling_up():
            return _text(await user.answer_call_async(arguments))

    return structured_tool(run, run_async)


def _text(reply: ToolReply) -> str:
    if reply.is_error:
        raise ToolException(reply.text)
    return reply.text


@contextmanager
def _bubbling_up() -> Iterator[None]:
    try:
        yield
    except errors.CannotAsk as error:
        raise CannotAsk(*error.args) from None
