"""LangChain: `create_agent(model, tools=[ask_user_tool()])`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from askcard.formats import ask_user
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._chat import ChatAgent
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.model import errors
from askcard.session import Session
from askcard.session.variables import Named, Variables

with needs_extra("langchain"):
    from langchain_core.tools import BaseTool, ToolException
    from langgraph.errors import GraphBubbleUp

    from askcard.integrations import langgraph
    from askcard.integrations._langchain_tool import structured_tool

__all__ = ["ask_user_tool", "chat_agent"]


class CannotAsk(errors.CannotAsk, GraphBubbleUp):
    """askcard's error as a GraphBubbleUp. Tool nodes and middleware hand any other to the model."""


def ask_user_tool(
    *, variables: Named = None, session: Session | None = None, timeout: float | None = None
) -> BaseTool:
    """The `ask_user` tool, for `invoke` and `ainvoke`. It waits for the answer in place.

    Args:
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.
        variables: The data that a question may name: a mapping, a list of the notebook's variable
            names, or True for all of them. The model is told their types and shapes only.

    Example:
        >>> tool = ask_user_tool(session=Session(answerer=lambda request: "1B"))
        >>> "Postgres" in tool.invoke({"question": "Which store?", "options": ["CSV", "Postgres"]})
        True
    """
    user = User(session=session, timeout=timeout, variables=Variables(variables))

    def answer(arguments: object, stop_reason: object) -> str:
        return run_without_loop(_answer(user.blocking(), arguments, stop_reason))

    return structured_tool(answer, partial(_answer, user), user.variables)


def chat_agent(
    model: Any,
    tools: Sequence[Any] = (),
    *,
    variables: Named = None,
    timeout: float | None = None,
    **options: Any,
) -> ChatAgent:
    """A LangChain agent with `ask_user`, history and approvals, as the agent of `Session.chat`.

    Args:
        model, tools: As for `create_agent`, as are any further keywords, such as `middleware`.
        timeout: Seconds to wait for the person at each card.
        variables: As for `ask_user_tool`.

    Example:
        >>> def talk(model):
        ...     return Session().chat(chat_agent(model), "Plan the analysis.", until="user")
    """
    with needs_extra("langchain"):
        from langchain.agents import create_agent

    others = [tool for tool in tools if getattr(tool, "name", None) != ask_user.NAME]
    if variables is None:  # those of the tool that is replaced
        ours = (tool for tool in tools if getattr(tool, "name", None) == ask_user.NAME)
        variables = getattr(next(ours, None), "variables", None)
    graph = create_agent(model, [*others, langgraph.ask_user_tool(variables=variables)], **options)
    return langgraph.chat_agent(graph, timeout=timeout)


async def _answer(user: User, arguments: object, stop_reason: object) -> str:
    try:
        reply = await user.answer_call(arguments, stop_reason)
    except errors.CannotAsk as error:
        raise CannotAsk.like(error) from None
    if reply.is_error:
        raise ToolException(reply.text)
    return reply.text
