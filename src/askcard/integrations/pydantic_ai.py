"""Pydantic AI: `Agent(model, tools=[ask_user_tool()])`."""

from typing import Any

from pydantic_core import SchemaValidator, core_schema

from askcard.formats import ask_user
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.session import Session

with needs_extra("pydantic-ai"):
    from pydantic_ai import ModelResponse, ModelRetry, RunContext, Tool

__all__ = ["ask_user_tool"]

_RETRIES = 3
_NO_TIME_LIMIT = 1e9  # seconds; a durable run could not store infinity as JSON


def ask_user_tool(*, session: Session | None = None, timeout: float | None = None) -> Tool[Any]:
    """The `ask_user` tool."""
    user = User(session=session, timeout=timeout)

    async def run(context: RunContext[Any], /, **arguments: Any) -> str:
        reply = await user.answer_call(arguments, _stop_reason(context))
        if reply.is_error:
            raise ModelRetry(reply.text)
        return reply.text

    tool: Tool[Any] = Tool.from_schema(
        run, ask_user.NAME, ask_user.DESCRIPTION, ask_user.schema(), takes_ctx=True
    )
    # In place of the agent's `tool_timeout`, which would count the person's time.
    tool.timeout = _NO_TIME_LIMIT
    tool.max_retries = _RETRIES
    # The arguments are passed as keywords, so a bare list would crash the run.
    tool.function_schema.validator = SchemaValidator(
        core_schema.no_info_plain_validator_function(_as_keywords)
    )
    return tool


def _stop_reason(context: RunContext[Any]) -> str | None:
    for reply in reversed(context.messages):
        if isinstance(reply, ModelResponse) and reply.parts:
            is_last = getattr(reply.parts[-1], "tool_call_id", None) == context.tool_call_id
            return reply.finish_reason if is_last else None
    return None


def _as_keywords(arguments: object) -> object:
    return arguments if isinstance(arguments, dict) else {"questions": arguments}
