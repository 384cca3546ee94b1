"""The plain OpenAI client: the tool's definition, and the result of a call."""

from typing import Any, Literal

from askcard.errors import InvalidRequest
from askcard.formats import ask_user
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import ApiCall, User, require_ours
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
    call: ApiCall, *, session: Session | None = None, timeout: float | None = None
) -> dict[str, Any]:
    """Ask the questions of a call from either API, and return the item or message to append."""
    return _message(call, User(session=session, timeout=timeout).answer_call(_arguments(call)).text)


async def tool_result_async(
    call: ApiCall, *, session: Session | None = None, timeout: float | None = None
) -> dict[str, Any]:
    """`tool_result`, without blocking the event loop."""
    user = User(session=session, timeout=timeout)
    return _message(call, (await user.answer_call_async(_arguments(call))).text)


def _arguments(call: ApiCall) -> object:
    function = dict(dict(call).get("function", call))
    require_ours(function.get("name"))
    return function["arguments"]


def _message(call: ApiCall, text: str) -> dict[str, Any]:
    fields = dict(call)
    if "function" in fields:
        return {"role": "tool", "tool_call_id": fields["id"], "content": text}
    return {"type": "function_call_output", "call_id": fields["call_id"], "output": text}
