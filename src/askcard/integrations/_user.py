"""The person, as an integration reaches them."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, InstanceOf

from askcard.errors import AskError, InvalidRequest
from askcard.formats import ask_user
from askcard.model import Request, Response
from askcard.model.base import Frozen, brief
from askcard.session import Session, current_session

# A tool call from a plain API client.
ApiCall = BaseModel | Mapping[str, Any]


class ToolReply(NamedTuple):
    text: str
    is_error: bool = False


def correction(error: InvalidRequest) -> str:
    """Tells the model what to mend."""
    return f"The user was not asked, because the call is invalid. Fix it and call again.\n{error}"


def require_ours(name: object) -> None:
    if name != ask_user.NAME:
        raise AskError(
            f"tool_result() answers only calls of {ask_user.NAME!r}, got the name {brief(name)}. "
            "Check the name of each call first."
        )


class User(Frozen):
    """Without a session it looks one up at each question: tools outlive `with Session()`."""

    session: InstanceOf[Session] | None
    # Checked now: found at the first question, a bad one would be blamed on the model.
    timeout: Annotated[float, Field(strict=True, ge=0)] | None

    def ask(self, what: Request | str) -> Response:
        return (self.session or current_session()).ask(what, timeout=self.timeout)

    async def ask_async(self, what: Request | str) -> Response:
        return await (self.session or current_session()).ask_async(what, timeout=self.timeout)

    def answer_call(self, arguments: object) -> ToolReply:
        """Run `ask_user`. A bad call is the model's to mend; any other error is raised."""
        try:
            return ToolReply(ask_user.from_response(self.ask(ask_user.to_request(arguments))))
        except InvalidRequest as error:
            return ToolReply(correction(error), is_error=True)

    async def answer_call_async(self, arguments: object) -> ToolReply:
        try:
            response = await self.ask_async(ask_user.to_request(arguments))
        except InvalidRequest as error:
            return ToolReply(correction(error), is_error=True)
        return ToolReply(ask_user.from_response(response))
