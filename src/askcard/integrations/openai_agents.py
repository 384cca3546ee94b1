"""OpenAI Agents SDK: `Agent(name, tools=[ask_user_tool()])`."""

from askcard import errors
from askcard.formats import ask_user
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.session import Session

with needs_extra("openai-agents"):
    from agents import AgentsException, FunctionTool

__all__ = ["ask_user_tool"]


class CannotAsk(errors.CannotAsk, AgentsException):
    """The runner lets its own exceptions through and wraps every other in a UserError."""


def ask_user_tool(*, session: Session | None = None, timeout: float | None = None) -> FunctionTool:
    """The `ask_user` tool."""
    user = User(session=session, timeout=timeout)

    async def run(_context: object, arguments: str) -> str:
        try:
            return (await user.answer_call(arguments)).text
        except errors.CannotAsk as error:
            raise CannotAsk(*error.args) from None

    # Not `function_tool`, which turns every exception into a message for the model.
    return FunctionTool(ask_user.NAME, ask_user.DESCRIPTION, ask_user.schema(), run)
