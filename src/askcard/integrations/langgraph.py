"""LangGraph: run a graph, answering its interrupts between runs.

A node runs again from its start on resuming, so a card opened inside it would show twice.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from askcard.errors import AskError, CannotAsk, InvalidRequest
from askcard.formats import ask_user
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction
from askcard.model import Request, Response
from askcard.session import Session

with needs_extra("langgraph"):
    from langchain_core.runnables import Runnable, RunnableConfig
    from langchain_core.tools import BaseTool, ToolException
    from langgraph.types import Command, interrupt

    from askcard.integrations._langchain_tool import structured_tool

__all__ = ["ainvoke", "ask_user_tool", "invoke"]

_MOST_UNANSWERED = 25


def ask_user_tool() -> BaseTool:
    """The `ask_user` tool as an interrupt, for `invoke` or `ainvoke` to answer."""

    def run(**arguments: Any) -> str:
        try:
            request = ask_user.to_request(arguments)
        except InvalidRequest as error:
            raise ToolException(correction(error)) from None
        return str(interrupt(request.model_dump(mode="json")))

    return structured_tool(run)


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
    user, resumes = User(session=session, timeout=timeout), _Resumes()
    result = graph.invoke(input, config, **options)
    # One at a time, so that each answer is in the checkpoint before the next wait begins.
    while pending := _next_question(graph, result):
        response = user.ask(pending.what)
        result = graph.invoke(resumes.command(pending, response), config, **options)
    return result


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
    user, resumes = User(session=session, timeout=timeout), _Resumes()
    result = await graph.ainvoke(input, config, **options)
    while pending := _next_question(graph, result):
        response = await user.ask_async(pending.what)
        result = await graph.ainvoke(resumes.command(pending, response), config, **options)
    return result


class _Pending(NamedTuple):
    interrupt_id: str
    what: Request | str
    wants_text: bool


class _Resumes:
    """A node that asks until it has an answer would spin for ever where a policy gives none."""

    def __init__(self) -> None:
        self._unanswered: Counter[Request] = Counter()

    def command(self, pending: _Pending, response: Response) -> Command[Any]:
        value = _plain_value(response)
        if value is None and response.source != "person":
            self._unanswered[response.request] += 1
        if self._unanswered[response.request] > _MOST_UNANSWERED:
            raise CannotAsk(
                f"The graph has asked the same {_MOST_UNANSWERED} times, and no person answers. "
                "Let it accept None, or run it in a session that may ask someone."
            )
        answer = response.text if pending.wants_text else value
        return Command(resume={pending.interrupt_id: answer})


def _next_question(graph: object, result: Any) -> _Pending | None:
    if isinstance(result, Mapping):
        interrupts = result.get("__interrupt__", ())
    else:
        interrupts = getattr(result, "interrupts", ())
    pending = next(filter(None, (_read(each.id, each.value) for each in interrupts)), None)
    if pending and getattr(graph, "checkpointer", True) in (None, False):
        raise AskError(
            "This graph cannot be resumed, so an answer would be lost. "
            "Compile it with a checkpointer, such as InMemorySaver()."
        )
    return pending


def _read(interrupt_id: str, value: object) -> _Pending | None:
    if isinstance(value, str):
        return _Pending(interrupt_id, value, wants_text=False)
    if isinstance(value, Mapping) and value.keys() & {"question", "questions"}:
        return _Pending(interrupt_id, ask_user.to_request(value), "questions" in value)
    return None


def _plain_value(response: Response) -> Any:
    # None, because a sentence about a refusal would pass `if interrupt(...)`.
    if all(answer.status != "answered" for answer in response.answers):
        return None
    try:
        return response.value
    except AskError:  # One value cannot hold it all.
        return response.text
