"""Pydantic AI: `Agent(model, tools=[ask_user_tool()])`."""

from typing import Any

from pydantic_core import SchemaValidator, core_schema

from askcard.formats import ask_user
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.session import Session

with needs_extra("pydantic-ai"):
    from pydantic_ai import ModelRetry, Tool

__all__ = ["ask_user_tool"]

_RETRIES = 3


def ask_user_tool(*, session: Session | None = None, timeout: float | None = None) -> Tool[Any]:
    """The `ask_user` tool."""
    user = User(session=session, timeout=timeout)

    async def run(**arguments: Any) -> str:
        reply = await user.answer_call_async(arguments)
        if reply.is_error:
            raise ModelRetry(reply.text)
        return reply.text

    tool: Tool[Any] = Tool.from_schema(run, ask_user.NAME, ask_user.DESCRIPTION, ask_user.schema())
    tool.max_retries = _RETRIES
    # The arguments are passed as keywords, so a bare list would crash the run.
    tool.function_schema.validator = SchemaValidator(
        core_schema.no_info_plain_validator_function(_as_keywords)
    )
    return tool


def _as_keywords(arguments: object) -> object:
    return arguments if isinstance(arguments, dict) else {"questions": arguments}
