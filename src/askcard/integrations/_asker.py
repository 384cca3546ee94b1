"""Asks on behalf of an integration."""

from dataclasses import dataclass
from typing import NamedTuple

from askcard.errors import InvalidRequest
from askcard.formats import ask_user
from askcard.model import Request, Response
from askcard.session import Session, current_session
from askcard.session.arguments import Terms


class ToolReply(NamedTuple):
    text: str
    is_error: bool = False


def correction(error: InvalidRequest) -> str:
    """Tells the model what to mend."""
    return f"The user was not asked, because the call is invalid. Fix it and call again.\n{error}"


@dataclass(frozen=True)
class Asker:
    """Without a session it looks one up at each question: tools outlive `with Session()`."""

    session: Session | None
    timeout: float | None

    def __post_init__(self) -> None:
        # Found at the first question, a bad timeout would be blamed on the model.
        Terms(timeout=self.timeout)

    def ask(self, what: Request | str) -> Response:
        return self._session().ask(what, timeout=self.timeout)

    async def ask_async(self, what: Request | str) -> Response:
        return await self._session().ask_async(what, timeout=self.timeout)

    def run_tool(self, arguments: object) -> ToolReply:
        """Run `ask_user`. A bad call is the model's to mend; any other error is raised."""
        try:
            return ToolReply(ask_user.from_response(self.ask(ask_user.to_request(arguments))))
        except InvalidRequest as error:
            return ToolReply(correction(error), is_error=True)

    async def run_tool_async(self, arguments: object) -> ToolReply:
        try:
            response = await self.ask_async(ask_user.to_request(arguments))
        except InvalidRequest as error:
            return ToolReply(correction(error), is_error=True)
        return ToolReply(ask_user.from_response(response))

    def _session(self) -> Session:
        return current_session() if self.session is None else self.session
