"""Pydantic AI: `Agent(model, tools=[ask_user_tool()])`."""

from collections.abc import AsyncIterator
from typing import Any

from askcard.formats import ask_user
from askcard.integrations._chat import ChatAgent, Paragraphs
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.model.errors import InvalidRequest
from askcard.session import Session
from askcard.session.variables import Named, Variables

with needs_extra("pydantic-ai"):
    import pydantic_ai as ai
    from pydantic_ai import Tool
    from pydantic_ai.capabilities import AbstractCapability

    from askcard.integrations._pydantic_ai_agent import Approvals, Conversation, asking_tool

__all__ = ["approvals", "ask_user_tool", "chat_agent"]


def ask_user_tool(
    *, variables: Named = None, session: Session | None = None, timeout: float | None = None
) -> Tool[Any]:
    """The `ask_user` tool.

    Args:
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.
        variables: The data that a question may name: a mapping, a list of the notebook's variable
            names, or True for all of them. The model is told their types and shapes only.

    Example:
        >>> agent = ai.Agent("test", tools=[ask_user_tool()])
    """
    user = User(session=session, timeout=timeout, variables=Variables(variables))
    return asking_tool(user.answer_call, user.variables)


def approvals(
    *, editable: bool = True, session: Session | None = None, timeout: float | None = None
) -> AbstractCapability[Any]:
    """The capability that asks about each call of a tool that `requires_approval`.

    Args:
        editable: Let the person change the arguments. The model is told of an edit.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> session = Session(answerer=lambda request: "y")
        >>> agent = ai.Agent("test", capabilities=[approvals(session=session)])
        >>> @agent.tool_plain(requires_approval=True)
        ... def clean_up() -> str:
        ...     return "done"
        >>> import asyncio
        >>> asyncio.run(agent.run("Clean up.")).output
        '{"clean_up":"done"}'
    """
    return Approvals(user=User(session=session, timeout=timeout), editable=editable)


def chat_agent(
    agent: ai.Agent[Any, Any],
    *,
    variables: Named = None,
    stream: bool = True,
    timeout: float | None = None,
    **options: Any,
) -> ChatAgent:
    """`agent` as the agent of `Session.chat`, with its history, `ask_user` and approvals.

    Args:
        agent: It is not changed: the tool and the capability are added to each run.
        stream: False for a model that cannot stream.
        timeout: Seconds to wait for the person at each card.
        options: Further keywords for `agent.run`, such as `deps` or a first `message_history`.
        variables: As for `ask_user_tool`.

    Example:
        >>> from pydantic_ai.models.test import TestModel
        >>> agent = ai.Agent(TestModel(call_tools=[], custom_output_text="Hi."))
        >>> Session().chat(chat_agent(agent), "Hello").stopped
        You: Hello
        <BLANKLINE>
        Agent: Hi.
        <BLANKLINE>
        'finished'
    """
    toolsets = list(options.get("toolsets") or [])
    if not any(
        ask_user.NAME in getattr(each, "tools", ()) for each in [*agent.toolsets, *toolsets]
    ):
        tool = ask_user_tool(variables=variables, timeout=timeout)
        options["toolsets"] = [*toolsets, ai.FunctionToolset([tool])]
    elif Variables(variables):
        raise InvalidRequest("variables: the agent has its own ask_user_tool(); pass them to that")
    options["capabilities"] = [*(options.get("capabilities") or []), approvals(timeout=timeout)]
    conversation = Conversation(agent, options, stream=stream)

    async def reply(message: str) -> AsyncIterator[str]:
        paragraphs = Paragraphs()
        async for text, key in conversation.send(message):
            yield paragraphs.chunk(text, key)
        if not (paragraphs.has_text and isinstance(conversation.output, str)):
            yield paragraphs.chunk(str(conversation.output), None)

    return reply
