"""OpenAI Agents SDK: `Agent(name, tools=[ask_user_tool()])`."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from askcard.formats import ask_user
from askcard.integrations._chat import ChatAgent, Paragraphs
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.model import errors
from askcard.model.call import ToolCall
from askcard.session import Session

with needs_extra("openai-agents"):
    from agents import (
        Agent,
        AgentsException,
        FunctionTool,
        ItemHelpers,
        Runner,
        RunResult,
        RunState,
        ToolApprovalItem,
    )
    from pydantic_core import to_jsonable_python

__all__ = ["ask_user_tool", "chat_agent", "run"]

# The keys of a hosted tool's call that say nothing about what it will do.
_BOOKKEEPING = ("id", "call_id", "type", "status")


class CannotAsk(errors.CannotAsk, AgentsException):
    """The runner lets its own exceptions through and wraps every other in a UserError."""


def ask_user_tool(*, session: Session | None = None, timeout: float | None = None) -> FunctionTool:
    """The `ask_user` tool.

    Args:
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> agent = Agent("Assistant", tools=[ask_user_tool()])
    """
    user = User(session=session, timeout=timeout)

    async def answer(_context: object, arguments: str) -> str:
        try:
            return (await user.answer_call(arguments)).text
        except errors.CannotAsk as error:
            raise CannotAsk(*error.args) from None

    # Not `function_tool`, which turns every exception into a message for the model.
    return FunctionTool(ask_user.NAME, ask_user.DESCRIPTION, ask_user.schema(), answer)


async def run(
    agent: Agent[Any],
    input: Any,
    *,
    session: Any = None,
    timeout: float | None = None,
    **options: Any,
) -> RunResult:
    """`Runner.run`, resumed after a card for the calls of tools that have `needs_approval`.

    Args:
        agent, input: As for `Runner.run`, as are any further keywords.
        session: An askcard Session to ask in, or one of the SDK's own, which goes to the runner.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> async def clean_up(agent):
        ...     return (await run(agent, "Drop the stale tables.")).final_output
    """
    ours, theirs = (session, None) if isinstance(session, Session) else (None, session)
    user = User(session=ours, timeout=timeout)
    while (result := await Runner.run(agent, input, session=theirs, **options)).interruptions:
        input = await _decided(user, result)
    return result


def chat_agent(
    agent: Agent[Any], *, stream: bool = True, timeout: float | None = None, **options: Any
) -> ChatAgent:
    """`agent` as the agent of `Session.chat`, with its history, `ask_user` and approvals.

    Args:
        agent: A copy of it gets the tool. After a handoff, the chat stays with the new agent.
        stream: False for a model that cannot stream.
        timeout: Seconds to wait for the person at each card.
        options: Further keywords for `Runner.run`. With a `session`, the SDK keeps the history.

    Example:
        >>> def talk(agent):
        ...     return Session().chat(chat_agent(agent), "Plan the analysis.", until="user")
    """
    user = User(session=None, timeout=timeout)
    keeps_history = not any(map(options.get, ["session", "conversation_id"]))
    history: list[Any] = []

    async def reply(message: str) -> AsyncIterator[str]:
        nonlocal agent
        if all(tool.name != ask_user.NAME for tool in agent.tools):
            agent = agent.clone(tools=[*agent.tools, ask_user_tool(timeout=timeout)])
        input: Any = [*history, {"role": "user", "content": message}]
        paragraphs, responses = Paragraphs(), 0
        result: Any
        while True:
            if stream:
                result = Runner.run_streamed(agent, input, **options)
                async for event in result.stream_events():
                    kind = event.data.type if event.type == "raw_response_event" else None
                    responses += kind == "response.created"
                    if kind == "response.output_text.delta":
                        yield paragraphs.chunk(event.data.delta, responses)
            else:
                result = await Runner.run(agent, input, **options)
            if not result.interruptions:
                break
            input = await _decided(user, result)
        agent, history[:] = result.last_agent, result.to_input_list() if keeps_history else []
        for at, item in enumerate([] if stream else result.new_items):
            yield paragraphs.chunk(ItemHelpers.text_message_outputs([item]), at)
        if not paragraphs.has_text:  # A tool's result may end the run.
            yield str(result.final_output or "")

    return reply


async def _decided(user: User, result: Any) -> RunState[Any]:
    state: RunState[Any] = result.to_state()
    calls = [
        ToolCall(item.qualified_name or "tool", _arguments(item)) for item in result.interruptions
    ]
    for item, approval in zip(result.interruptions, await user.approve(calls), strict=True):
        if approval.approved:
            state.approve(item)
        else:
            state.reject(item, rejection_message=approval.text)
    return state


def _arguments(item: ToolApprovalItem) -> dict[str, Any]:
    """A shell or patch call has no arguments, so all of it is shown."""
    call = to_jsonable_python(item.raw_item, exclude_none=True, fallback=repr)
    if call.get("type") == "function_call":
        with suppress(ValueError):
            if isinstance(arguments := json.loads(call["arguments"] or "{}"), dict):
                return arguments
    return {key: value for key, value in call.items() if key not in _BOOKKEEPING}
