"""The plain OpenAI client: the tool's definition, and the result of a call."""

from typing import Any, Literal

from askcard.blocking import run_without_loop
from askcard.errors import InvalidRequest
from askcard.formats import ask_user
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import ApiObject, User, require_ours
from askcard.session import Session

with needs_extra("openai"):
    from openai.types.shared_params import FunctionDefinition

__all__ = ["ask_user_tool", "tool_result", "tool_result_async"]


def ask_user_tool(api: Literal["responses", "chat"] = "responses") -> dict[str, Any]:
    """The entry for `tools=`, for the Responses API or for Chat Completions."""
    function = FunctionDefinition(
        name=ask_user.NAME,
        description=ask_user.DESCRIPTION,
        parameters=ask_user.schema(),
        strict=True,
    )
    if api == "responses":
        return {"type": "function", **function}
    if api == "chat":
        return {"type": "function", "function": function}
    raise InvalidRequest(f"api: must be 'responses' or 'chat', got {api!r}")


def tool_result(
    call: ApiObject, *, session: Session | None = None, timeout: float | None = None
) -> dict[str, Any]:
    """Ask the questions of a call from either API, and return the item or message to append."""
    user = User(session=session, timeout=timeout, blocks=True)
    return run_without_loop(_result(user, dict(call)))


async def tool_result_async(
    call: ApiObject, *, session: Session | None = None, timeout: float | None = None
) -> dict[str, Any]:
    """`tool_result`, without blocking the event loop."""
    return await _result(User(session=session, timeout=timeout), dict(call))


async def _result(user: User, call: dict[str, Any]) -> dict[str, Any]:
    function = dict(call.get("function", call))
    require_ours(function.get("name"))
    text, _ = await user.answer_call(function["arguments"], call.get("status"))
    if "function" in call:
        return {"role": "tool", "tool_call_id": call["id"], "content": text}
    return {"type": "function_call_output", "call_id": call["call_id"], "output": text}
