"""How a chat asks within a session."""

from collections.abc import Callable
from dataclasses import dataclass

from askcard.chat.loop import ChatOptions
from askcard.controls.message import NextMessage
from askcard.model import Request, Response
from askcard.session.arguments import AskOptions
from askcard.session.state import SessionState
from askcard.session.turn import Turn


class _AskInChat(AskOptions):
    can_finish: bool


class _OwnMessageTurn(Turn):
    """The permission setting is about an agent's questions, not about the person's own turn."""

    def unasked(self) -> Response | None:
        return self._claim.replay() if self._claim else None


@dataclass(frozen=True)
class SessionInChat:
    session: SessionState
    prepare: Callable[[str], str]

    @property
    def shows_cards(self) -> bool:
        return not self.session.options.answerer

    def last_response(self) -> Response | None:
        return self.session.history[-1] if self.session.history else None

    async def ask(self, request: Request, options: ChatOptions, *, blocking: bool) -> Response:
        can_finish = options.until == "user"
        kind = _OwnMessageTurn if isinstance(request.questions[0], NextMessage) else Turn
        turn = kind(
            self.session,
            request,
            _AskInChat(timeout=options.timeout, can_finish=can_finish),
            # Where declining is the way to finish, it is an ending to replay like any other.
            is_dead_end=lambda response: response.outcome == "declined" and not can_finish,
        )
        return await turn.ask_async(blocking=blocking)
