"""The plain Anthropic client: the tool's definition, and the result of a call."""

from typing import Any

from askcard.formats import ask_user
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import ApiObject, User, require_ask_user
from askcard.session import Session
from askcard.session.variables import Named, Variables

with needs_extra("anthropic"):
    from anthropic.types import ToolParam, ToolResultBlockParam

__all__ = ["ask_user_tool", "tool_result", "tool_result_async"]


def ask_user_tool(*, variables: Named = None) -> ToolParam:
    """The entry for `tools=`.

    Args:
        variables: The data that a question may name: a mapping, a list of the notebook's variable
            names, or True for all of them. The model is told their types and shapes only.

    Example:
        >>> ask_user_tool()["name"]
        'ask_user'
    """
    known = Variables(variables)
    return ToolParam(
        name=ask_user.NAME, description=known.tool_description(), input_schema=known.tool_schema()
    )


def tool_result(
    call: ApiObject,
    *,
    reply: ApiObject | None = None,
    variables: Named = None,
    session: Session | None = None,
    timeout: float | None = None,
) -> ToolResultBlockParam:
    """Ask the questions of a `tool_use` block. The result goes in the next user message.

    Args:
        call: A call of `ask_user`, as the client's object or as a dict.
        reply: The message that holds it. Only that shows whether `max_tokens` cut the call off.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.
        variables: The same as for `ask_user_tool`.

    Example:
        >>> call = {"name": "ask_user", "id": "1", "input": {"question": "Which port?"}}
        >>> "5432" in tool_result(call, session=Session(answerer=lambda _: "5432"))["content"]
        True
    """
    user = User(variables=Variables(variables), session=session, timeout=timeout, blocks=True)
    return run_without_loop(_result(user, dict(call), dict(reply or {})))


async def tool_result_async(
    call: ApiObject,
    *,
    reply: ApiObject | None = None,
    variables: Named = None,
    session: Session | None = None,
    timeout: float | None = None,
) -> ToolResultBlockParam:
    """As `tool_result`, with the same arguments, but other tasks go on meanwhile.

    Example:
        >>> async def result(reply):
        ...     return await tool_result_async(reply.content[-1], reply=reply)
    """
    return await _result(
        User(variables=Variables(variables), session=session, timeout=timeout),
        dict(call),
        dict(reply or {}),
    )


async def _result(user: User, call: dict[str, Any], reply: dict[str, Any]) -> ToolResultBlockParam:
    require_ask_user(call.get("name"))
    is_last = dict((reply.get("content") or [{}])[-1]).get("id") == call["id"]
    stop_reason = reply.get("stop_reason") if is_last else None
    text, is_error = await user.answer_call(call["input"], stop_reason)
    return ToolResultBlockParam(
        type="tool_result", tool_use_id=call["id"], content=text, is_error=is_error
    )
