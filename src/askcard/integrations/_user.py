"""Asks the person on behalf of an integration, and words the result for the model."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, InstanceOf

from askcard.formats import ask_user
from askcard.model import Request, Response
from askcard.model.approval import Approval, unasked
from askcard.model.base import Frozen, Seconds, brief
from askcard.model.call import ToolCall
from askcard.model.errors import AskError, InvalidRequest
from askcard.session import Session, current_session
from askcard.session.cut_off import is_cut_off
from askcard.session.named_data import AskUserCall
from askcard.session.variables import Variables

# A tool call, or the reply that holds it, from a plain API client.
ApiObject = BaseModel | Mapping[str, Any]


class ToolReply(NamedTuple):
    text: str
    is_error: bool = False


def correction(error: InvalidRequest) -> str:
    """Return the result of an invalid call, which tells the model what to fix."""
    return f"The user was not asked, because the call is invalid. Fix it and call again.\n{error}"


def read_call(
    arguments: object, stop_reason: object, variables: Variables, timeout: float | None = None
) -> AskUserCall:
    """Read an `ask_user` call, or raise InvalidRequest. `stop_reason` is of the reply it ends."""
    if is_cut_off(stop_reason):
        raise InvalidRequest(f"arguments: were cut off ({stop_reason}); ask in fewer words")
    return AskUserCall(arguments, variables, timeout)


def require_ask_user(name: object) -> None:
    if name != ask_user.NAME:
        raise AskError(
            f"tool_result() answers only calls of {ask_user.NAME!r}, got the name {brief(name)}. "
            "Check the name of each call first."
        )


class User(Frozen):
    """Asks in `session`, or else in the session that is open when each question comes.

    With `blocks`, its methods never suspend, so `run_without_loop` can run them.
    """

    session: InstanceOf[Session] | None = None
    # Checked now: found at the first question, a bad one would be blamed on the model.
    timeout: Seconds | None = None
    blocks: bool = False
    variables: InstanceOf[Variables] = Variables(None)

    def blocking(self) -> "User":
        return self.model_copy(update={"blocks": True})

    async def ask(self, request: Request) -> Response:
        session = self.session or current_session()
        if self.blocks:
            return session.ask(request, timeout=self.timeout)
        return await session.ask_async(request, timeout=self.timeout)

    async def answer_call(self, arguments: object, stop_reason: object = None) -> ToolReply:
        """Run `ask_user`. A bad call goes back to the model; any other error is raised."""
        try:
            call = read_call(arguments, stop_reason, self.variables, self.timeout)
            return ToolReply(await self.answer(call))
        except InvalidRequest as error:
            return ToolReply(correction(error), is_error=True)

    async def answer(self, call: AskUserCall) -> str:
        return await call.answer(self.session or current_session(), blocking=self.blocks)

    async def approve(self, calls: Sequence[ToolCall]) -> list[Approval]:
        """Ask about `calls` on one card. A call too large for a card goes back to the model."""
        session = self.session or current_session()
        try:
            if self.blocks:
                return session.approve_all(calls, timeout=self.timeout)
            return await session.approve_all_async(calls, timeout=self.timeout)
        except InvalidRequest as error:
            if len(calls) == 1:
                return [unasked(calls[0], text=f"Not run. {correction(error)}")]
        half = len(calls) // 2
        return [*await self.approve(calls[:half]), *await self.approve(calls[half:])]
