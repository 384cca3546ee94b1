"""The plain Anthropic client: the tool's definition, and the result of a call."""

from askcard.formats import ask_user
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import ApiCall, ToolReply, User, require_ours
from askcard.session import Session

with needs_extra("anthropic"):
    from anthropic.types import ToolParam, ToolResultBlockParam

__all__ = ["ask_user_tool", "tool_result", "tool_result_async"]


def ask_user_tool() -> ToolParam:
    """The entry for `tools=`."""
    return ToolParam(
        name=ask_user.NAME, description=ask_user.DESCRIPTION, input_schema=ask_user.schema()
    )


def tool_result(
    call: ApiCall, *, session: Session | None = None, timeout: float | None = None
) -> ToolResultBlockParam:
    """Ask the questions of a `tool_use` block. The result goes in the next user message."""
    return _block(call, User(session=session, timeout=timeout).answer_call(_arguments(call)))


async def tool_result_async(
    call: ApiCall, *, session: Session | None = None, timeout: float | None = None
) -> ToolResultBlockParam:
    """`tool_result`, without blocking the event loop."""
    user = User(session=session, timeout=timeout)
    return _block(call, await user.answer_call_async(_arguments(call)))


def _arguments(call: ApiCall) -> object:
    require_ours(dict(call).get("name"))
    return dict(call)["input"]


def _block(call: ApiCall, reply: ToolReply) -> ToolResultBlockParam:
    call_id = dict(call)["id"]
    return ToolResultBlockParam(
        type="tool_result", tool_use_id=call_id, content=reply.text, is_error=reply.is_error
    )
