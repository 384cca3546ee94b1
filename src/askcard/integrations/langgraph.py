"""LangGraph: run a graph, answering its interrupts between runs."""

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any
from uuid import uuid4

from askcard.formats._tool import about_data
from askcard.hosts.blocking import awaited, run_without_loop
from askcard.integrations._chat import ChatAgent, Paragraphs
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction, read_call
from askcard.model.approval import Approval, unasked
from askcard.model.call import ToolCall
from askcard.model.errors import InvalidRequest
from askcard.session import Session
from askcard.session.variables import Named, Variables

with needs_extra("langgraph"):
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
    from langchain_core.runnables import Runnable, RunnableConfig
    from langchain_core.tools import BaseTool, ToolException
    from langgraph.checkpoint.memory import InMemorySaver

    from askcard.integrations._graph_answers import current_user, keyed_interrupt
    from askcard.integrations._graph_run import GraphRun
    from askcard.integrations._langchain_tool import structured_tool

__all__ = ["ainvoke", "approve", "ask_user_tool", "chat_agent", "invoke"]


def ask_user_tool(*, variables: Named = None) -> BaseTool:
    """The `ask_user` tool as an interrupt, for `invoke` or `ainvoke` to answer.

    Args:
        variables: The data that a question may name: a mapping, a list of the notebook's variable
            names, or True for all of them. The model is told their types and shapes only.

    Example:
        >>> ask_user_tool().name
        'ask_user'
    """
    own = Variables(variables)

    def answer(arguments: object, stop_reason: object) -> str:
        user = current_user()
        try:
            call = read_call(arguments, stop_reason, own or user.variables, user.timeout)
        except InvalidRequest as error:
            raise ToolException(correction(error)) from None
        if call.names_data:  # The request alone would not tell two tables apart.
            return str(keyed_interrupt({"arguments": arguments}, call))
        return str(keyed_interrupt(call.request.model_dump(mode="json"), call))

    return structured_tool(answer, None, own)


def approve(
    action: str,
    args: Mapping[str, Any] | None = None,
    *,
    language: str | None = None,
    reason: str | None = None,
    editable: bool = False,
) -> Approval:
    """`askcard.approve` as an interrupt, for a node or a tool that runs under `invoke`.

    Args:
        action, args, language, reason, editable: As for `askcard.approve`. They must be the same
            when the node runs again.

    Example:
        >>> def clean_up(state):
        ...     if approve("drop_table", {"name": state["table"]}):
        ...         return {"table": None}
    """
    keywords = {"language": language, "reason": reason, "editable": editable}
    answer = keyed_interrupt({"action": action, "args": args, **keywords})
    if isinstance(answer, Mapping) and answer.keys() == Approval.__annotations__.keys():
        return Approval(**answer)
    text = f"{action}: {'Approved.' if answer is True else 'Rejected: it was not run.'}"
    return unasked(ToolCall(action, args), approved=answer is True, text=text)


def invoke(
    graph: Runnable[Any, Any],
    input: Any,
    config: RunnableConfig | None = None,
    *,
    approvals: bool = False,
    session: Session | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    """`graph.invoke`, resumed until it ends or only interrupts that are no questions are left.

    Args:
        graph: A graph that was compiled with a checkpointer.
        input, config: As for `graph.invoke`, as are any further keywords.
        approvals: Also ask about the calls that LangChain's human-in-the-loop middleware holds.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> from langgraph.checkpoint.memory import InMemorySaver
        >>> from langgraph.func import entrypoint
        >>> from langgraph.types import interrupt
        >>> @entrypoint(InMemorySaver())
        ... def clean_up(table):
        ...     return "dropped" if interrupt(f"Drop {table}?") else "kept"
        >>> session = Session(answerer=lambda request: "no")
        >>> invoke(clean_up, "orders", {"configurable": {"thread_id": "1"}}, session=session)
        'kept'
    """
    user = User(session=session, timeout=timeout, blocks=True)
    run = GraphRun(graph, input, config, user, approvals=approvals)
    return run_without_loop(run.invoke(options))


async def ainvoke(
    graph: Runnable[Any, Any],
    input: Any,
    config: RunnableConfig | None = None,
    *,
    approvals: bool = False,
    session: Session | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    """As `invoke`, with the same arguments, but through `graph.ainvoke`.

    Example:
        >>> async def run(graph):
        ...     config = {"configurable": {"thread_id": "1"}}
        ...     return await ainvoke(graph, {"messages": "Go"}, config)
    """
    user = User(session=session, timeout=timeout)
    return await GraphRun(graph, input, config, user, approvals=approvals).invoke(options)


def chat_agent(
    graph: Any,
    config: RunnableConfig | None = None,
    *,
    variables: Named = None,
    blocking: bool = False,
    timeout: float | None = None,
    **options: Any,
) -> ChatAgent:
    """A graph as the agent of `Session.chat`. Its interrupts and approvals become cards.

    Args:
        graph: A compiled graph whose state has `messages`. Without a checkpointer, its history
            is kept in memory.
        config: The config of each run. Without a `thread_id` the chat gets a new thread.
        blocking: Run `graph.stream` in place of `graph.astream`, as `SqliteSaver` needs.
        timeout: Seconds to wait for the person at each card.
        options: Further keywords for `graph.astream`, such as `context`.
        variables: For the graph's `ask_user_tool()`, if that has none. The graph is already built,
            so the model hears of them in the first message. Prefer to give them to the tool.

    Example:
        >>> from langgraph.graph import START, MessagesState, StateGraph
        >>> graph = StateGraph(MessagesState)
        >>> graph = graph.add_node("greet", lambda _: {"messages": AIMessage("Hi.")})
        >>> agent = chat_agent(graph.add_edge(START, "greet").compile())
        >>> Session().chat(agent, "Hello").stopped
        You: Hello
        <BLANKLINE>
        Agent: Hi.
        <BLANKLINE>
        'finished'
    """
    if not hasattr(graph, "checkpointer"):
        raise InvalidRequest(f"graph: must be a compiled graph, got a {type(graph).__name__}")
    if not graph.checkpointer:
        graph = graph.copy({"checkpointer": InMemorySaver()})
    config = config or {}
    thread = {"thread_id": str(uuid4()), **config.get("configurable", {})}
    user = User(variables=Variables(variables), timeout=timeout, blocks=blocking)
    introduction = ""
    if user.variables:
        introduction = f"About the ask_user tool: {about_data(user.variables.listing())}"
    in_thread: RunnableConfig = {**config, "configurable": thread}
    run = GraphRun(graph, None, in_thread, user, approvals=True)

    async def reply(message: str) -> AsyncIterator[str]:
        nonlocal run, introduction
        if introduction:
            message, introduction = f"{introduction}\n\n{message}", ""
        messages = [*await run.missing_messages(), HumanMessage(message)]
        run = GraphRun(graph, {"messages": messages}, in_thread, user, approvals=True)
        paragraphs = Paragraphs()
        last_results: list[ToolMessage] = []
        async for said, origin in run.messages(options):
            if isinstance(said, ToolMessage):
                last_results.append(said)
            # What a model says inside a tool is not part of the reply.
            elif isinstance(said, AIMessage) and origin["langgraph_node"] != "tools":
                last_results.clear()
                yield paragraphs.chunk(str(said.text), said.id)
        for result in last_results:  # The graph ended with them, as it does for `return_direct`.
            yield paragraphs.chunk(str(result.text), result.tool_call_id)

    def reply_blocking(message: str) -> Iterator[str]:
        chunks = reply(message)  # It never suspends, and so runs in the chat's own thread.
        while (chunk := run_without_loop(awaited(anext(chunks, None)))) is not None:
            yield chunk

    return reply_blocking if blocking else reply
