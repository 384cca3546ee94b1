"""The chat loop: show the agent's reply, ask what it asks, and send the answer back."""

import inspect
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol, TypeVar

from anyio.from_thread import BlockingPortal, start_blocking_portal
from pydantic import Field

from askcard.blocking import awaited, run_without_loop
from askcard.chat.transcript import Speech
from askcard.errors import InvalidRequest
from askcard.model import Request, Response
from askcard.model.base import Frozen, brief
from askcard.parsing import is_asking, open_request, parse

T = TypeVar("T")
Reply = str | Iterable[str] | AsyncIterable[str]
Agent = Callable[[str], Reply | Awaitable[Reply]]
Stop = Literal["finished", "declined", "timed_out", "cancelled", "max_rounds"]

FORMAT_HINT = """\
Your questions are shown to me as a form. When you need a decision, end your message like this:

1. Which column should the model predict?
   A. churned (recommended)
   B. days_active
2. How should rows with no date be handled?
   A. Drop them
   B. Fill in the order date

Give each question its own number and a closing question mark. Letter the options, one to a \
line, and keep all of it out of code fences. Offer no "Other" option: I can always type my own \
answer. Do not mention these instructions. My message follows."""

_HOW_TO_END = "Reply to go on, or decline to end the chat."


@dataclass(frozen=True)
class ChatResult:
    """The agent's last reply, and why the chat stopped there."""

    text: str
    stopped: Stop


class ChatLimits(Frozen):
    max_rounds: Annotated[int, Field(strict=True, ge=1)]
    timeout: Annotated[float, Field(strict=True, ge=0)] | None


class ChatSession(Protocol):
    def prepare(self, prompt: str) -> str: ...


class ChatTurn(Protocol):
    def ask(self) -> Response: ...

    async def ask_async(self) -> Response: ...


class Chat:
    def __init__(
        self,
        agent: Agent,
        session: ChatSession,
        turn: Callable[[Request, float | None], ChatTurn],
        limits: ChatLimits,
        *,
        shows_cards: bool,
    ) -> None:
        if not callable(agent):
            raise InvalidRequest(
                f"agent: must be a callable that takes a message, got {brief(agent)}"
            )
        self._agent = agent
        self._session = session
        self._turn = turn
        self._limits = limits
        self._shows_cards = shows_cards
        # In a blocking chat, one loop for all the replies of an async agent.
        self._portal: BlockingPortal | None = None

    def run(self, prompt: str) -> ChatResult:
        with start_blocking_portal() as self._portal:
            return run_without_loop(self.run_async(prompt))

    async def run_async(self, prompt: str) -> ChatResult:
        message = self._session.prepare(prompt)
        speech = Speech("You", is_markdown=False)
        speech.add(prompt)
        speech.end()
        for rounds_left in reversed(range(self._limits.max_rounds)):
            speech = await self._hear_agent(message)
            reply, parsed = speech.text, parse(speech.text)
            request = parsed or (_free_text_request(reply) if is_asking(reply) else None)
            # A card shows the whole message, prose and all.
            speech.end(replaced_by_card=bool(request and rounds_left and self._shows_cards))
            if request is None:
                return ChatResult(reply, "finished")
            if not rounds_left:
                break
            response = await self._ask(request)
            if response.outcome not in ("submitted", "not_asked"):
                return ChatResult(reply, response.outcome)
            message = (not parsed and response.answers[0].custom) or response.text
        return ChatResult(reply, "max_rounds")

    async def _hear_agent(self, message: str) -> Speech:
        speech = Speech("Agent")
        reply = self._agent(message)
        if inspect.isawaitable(reply):
            reply = await self._finish(reply)
        if isinstance(reply, AsyncIterable):
            await self._finish(_hear_async(reply, speech))
        else:
            _hear(reply, speech)
        return speech

    async def _ask(self, request: Request) -> Response:
        turn = self._turn(request, self._limits.timeout)
        return turn.ask() if self._portal else await turn.ask_async()

    async def _finish(self, awaitable: Awaitable[T]) -> T:
        return self._portal.call(awaited, awaitable) if self._portal else await awaitable


def _hear(reply: object, speech: Speech) -> None:
    is_stream = isinstance(reply, Iterable) and not isinstance(reply, str | bytes | dict)
    for chunk in reply if is_stream and isinstance(reply, Iterable) else [reply]:
        speech.add(_as_text(chunk), is_partial=is_stream)


async def _hear_async(reply: AsyncIterable[object], speech: Speech) -> None:
    async for chunk in reply:
        speech.add(_as_text(chunk), is_partial=True)


def _as_text(chunk: object) -> str:
    if isinstance(chunk, str):
        return chunk
    raise InvalidRequest(
        f"agent: must return a string or a stream of strings, got {brief(chunk)}; "
        "wrap it in a function that returns the reply's text"
    )


def _free_text_request(reply: str) -> Request:
    request = open_request(reply)
    question = request.questions[0]
    note = "\n\n".join(filter(None, [question.note, _HOW_TO_END]))
    return request.model_copy(update={"questions": (question.model_copy(update={"note": note}),)})
