"""OpenAI Agents SDK: `Agent(name, tools=[ask_user_tool()])`."""

import weakref
from collections.abc import AsyncIterator
from copy import copy as shallow_copy
from inspect import isfunction
from typing import Any

from askcard.formats import ask_user
from askcard.integrations._chat import ChatAgent, Paragraphs
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.model import errors
from askcard.model.errors import InvalidRequest
from askcard.session import Session
from askcard.session.variables import Named, Variables

with needs_extra("openai-agents"):
    from agents import Agent, FunctionTool, ItemHelpers, RunResult, function_tool

    from askcard.integrations._agents_run import AgentsRun
    from askcard.integrations._agents_tools import CannotAsk

__all__ = ["ask_user_tool", "chat_agent", "run"]


def ask_user_tool(
    *, variables: Named = None, session: Session | None = None, timeout: float | None = None
) -> FunctionTool:
    """The `ask_user` tool.

    Args:
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.
        variables: The data that a question may name: a mapping, a list of the notebook's variable
            names, or True for all of them. The model is told their types and shapes only.

    Example:
        >>> agent = Agent("Assistant", tools=[ask_user_tool()])
    """
    known = Variables(variables)
    user = User(session=session, timeout=timeout, variables=known)

    async def answer(_context: object, arguments: str) -> str:
        try:
            return (await user.answer_call(arguments)).text
        except errors.CannotAsk as error:
            raise CannotAsk.like(error) from None

    # Not `function_tool`, which turns every exception into a message for the model.
    return FunctionTool(ask_user.NAME, known.tool_description(), known.tool_schema(), answer)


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
    running = AgentsRun(agent, User(session=ours, timeout=timeout), {**options, "session": theirs})
    results: list[RunResult] = [each async for each in running.results(input, stream=False)]
    return results[-1]


def chat_agent(
    agent: Agent[Any],
    *,
    variables: Named = None,
    stream: bool = True,
    timeout: float | None = None,
    **options: Any,
) -> ChatAgent:
    """`agent` as the agent of `Session.chat`, with its history, `ask_user` and approvals.

    Args:
        agent: Copies of it and of its handoffs get the tool. The chat stays with the last agent.
        stream: False for a model that cannot stream.
        timeout: Seconds to wait for the person at each card.
        options: Further keywords for `Runner.run`. With a `session`, the SDK keeps the history.
        variables: As for `ask_user_tool`.

    Example:
        >>> def talk(agent):
        ...     return Session().chat(chat_agent(agent), "Plan the analysis.", until="user")
    """
    user = User(timeout=timeout)
    if Variables(variables) and any(getattr(t, "name", "") == ask_user.NAME for t in agent.tools):
        raise InvalidRequest("variables: the agent has its own ask_user_tool(); pass them to that")
    agent = _with_tool(agent, ask_user_tool(variables=variables, timeout=timeout), {})
    history: list[Any] = []
    unfinished: AgentsRun | None = None

    async def reply(message: str) -> AsyncIterator[str]:
        nonlocal agent, history, unfinished
        if unfinished:
            agent, history = unfinished.agent, await unfinished.recovered_history(history)
        unfinished = AgentsRun(agent, user, options)
        input = [*history, {"role": "user", "content": message}]
        paragraphs = Paragraphs()
        async for result in unfinished.results(input, stream=stream):
            if stream:
                async for text, response in _streamed_text(result):
                    yield paragraphs.chunk(text, response)
        is_kept_elsewhere = options.get("session") is not None or options.get("conversation_id")
        history = [] if is_kept_elsewhere else result.to_input_list()
        agent, unfinished = result.last_agent, None
        if not stream:
            for at, item in enumerate(result.new_items):
                yield paragraphs.chunk(ItemHelpers.text_message_outputs([item]), at)
        if not paragraphs.has_text:  # A tool's result may end the run.
            yield str(result.final_output or "")

    return reply


async def _streamed_text(result: Any) -> AsyncIterator[tuple[str, object]]:
    """Yield each piece of the model's text, with a key for the response that it is part of."""
    key = object()
    async for event in result.stream_events():
        kind = event.data.type if event.type == "raw_response_event" else None
        if kind == "response.created":
            key = object()
        elif kind == "response.output_text.delta":
            yield event.data.delta, key


def _with_tool(
    agent: Agent[Any], tool: FunctionTool, copies: dict[int, tuple[Agent[Any], Agent[Any]]]
) -> Agent[Any]:
    """Return a copy of `agent` with `tool`, whose handoffs lead to such copies too."""
    if id(agent) in copies:
        return copies[id(agent)][1]
    # The SDK itself takes no plain function, such as the one from `python_tool`.
    tools = [function_tool(each) if isfunction(each) else each for each in agent.tools]
    has_it = any(each.name == tool.name for each in tools)
    copy = agent.clone(tools=tools if has_it else [*tools, tool])
    copies[id(agent)] = agent, copy  # The original is kept, so that no other agent gets its id.

    def to_copy(handoff: Any) -> Any:
        if isinstance(handoff, Agent):
            return _with_tool(handoff, tool, copies)

        async def hand_over(*args: Any) -> Agent[Any]:
            return _with_tool(await handoff.on_invoke_handoff(*args), tool, copies)

        changed = shallow_copy(handoff)
        changed.on_invoke_handoff = hand_over
        if getattr(handoff, "_agent_ref", None):  # A paused run finds its agents through this.
            changed._agent_ref = weakref.ref(_with_tool(handoff._agent_ref(), tool, copies))
        return changed

    copy.handoffs = list(map(to_copy, agent.handoffs))
    return copy
