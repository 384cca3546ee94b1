"""The plain Anthropic client: the tool's definition, and the result of a call."""

from askcard.formats import ask_user
from askcard.integrations._asker import Asker, ToolReply
from askcard.integrations._calls import ToolCall, require_ours
from askcard.integrations._extras import needs_extra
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
    call: ToolCall, *, session: Session | None = None, timeout: float | None = None
) -> ToolResultBlockParam:
    """Ask the questions of a `tool_use` block. The result goes in the next user message."""
    call_id, arguments = _read(call)
    return _block(call_id, Asker(session, timeout).run_tool(arguments))


async def tool_result_async(
    call: ToolCall, *, session: Session | None = None, timeout: float | None = None
) -> ToolResultBlockParam:
    """`tool_result`, without blocking the event loop."""
    call_id, arguments = _read(call)
    return _block(call_id, await Asker(session, timeout).run_tool_async(arguments))


def _read(call: ToolCall) -> tuple[str, object]:
    block = dict(call)
    require_ours(block.get("name"))
    return block["id"], block["input"]


def _block(call_id: str, reply: ToolReply) -> ToolResultBlockParam:
    return ToolResultBlockParam(
        type="tool_result", tool_use_id=call_id, content=reply.text, is_error=reply.is_error
    )
