"""The chat loop: show the agent's reply, ask what it asks, and send the answer back."""

import inspect
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from askcard.errors import InvalidRequest
from askcard.model import Request, Response
from askcard.model.base import Frozen, brief
from askcard.parsing import is_asking, open_request, parse
from askcard.session.blocking import side_loop
from askcard.session.transcript import Speech

if TYPE_CHECKING:
    from askcard.session.session import Session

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


class Bounds(Frozen):
    max_rounds: Annotated[int, Field(strict=True, ge=1)]
    timeout: Annotated[float, Field(strict=True, ge=0)] | None


class _Round:
    """One reply of the agent, and what follows from it."""

    def __init__(self, session: "Session", speech: Speech, *, is_last: bool) -> None:
        self.reply = speech.text
        self.request = parse(self.reply)
        self._is_free_text = self.request is None and is_asking(self.reply)
        if self._is_free_text:
            self.request = _free_text_request(self.reply)
        self.stop: Stop | None = "max_rounds" if is_last else None
        if self.request is None:
            self.stop = "finished"
        # A card shows the whole message, prose and all.
        speech.end(replaced_by_card=not self.stop and not session._setup.answerer)

    def message_after(self, response: Response) -> str:
        if response.outcome not in ("submitted", "not_asked"):
            self.stop = response.outcome
        own_words = response.answers[0].custom
        is_fresh = response.source in ("person", "code")
        return own_words if self._is_free_text and own_words and is_fresh else response.text


def run_chat(session: "Session", agent: Agent, prompt: str, bounds: Bounds) -> ChatResult:
    message = _open(session, agent, prompt)
    with side_loop() as wait_for:
        for number in range(1, bounds.max_rounds + 1):
            speech = Speech("Agent")
            reply = agent(message)
            if inspect.isawaitable(reply):
                reply = wait_for(reply)
            if isinstance(reply, AsyncIterable):
                wait_for(_hear_async(reply, speech))
            else:
                _hear(reply, speech)
            step = _Round(session, speech, is_last=number == bounds.max_rounds)
            if step.request and not step.stop:
                message = step.message_after(session.ask(step.request, timeout=bounds.timeout))
            if step.stop:
                break
    return ChatResult(step.reply, step.stop or "max_rounds")


async def run_chat_async(
    session: "Session", agent: Agent, prompt: str, bounds: Bounds
) -> ChatResult:
    message = _open(session, agent, prompt)
    for number in range(1, bounds.max_rounds + 1):
        speech = Speech("Agent")
        reply = agent(message)
        if inspect.isawaitable(reply):
            reply = await reply
        if isinstance(reply, AsyncIterable):
            await _hear_async(reply, speech)
        else:
            _hear(reply, speech)
        step = _Round(session, speech, is_last=number == bounds.max_rounds)
        if step.request and not step.stop:
            response = await session.ask_async(step.request, timeout=bounds.timeout)
            message = step.message_after(response)
        if step.stop:
            break
    return ChatResult(step.reply, step.stop or "max_rounds")


def _open(session: "Session", agent: object, prompt: str) -> str:
    if not callable(agent):
        raise InvalidRequest(f"agent: must be a callable that takes a message, got {brief(agent)}")
    message = session.prepare(prompt)
    speech = Speech("You", is_markdown=False)
    speech.add(prompt)
    speech.end()
    return message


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
