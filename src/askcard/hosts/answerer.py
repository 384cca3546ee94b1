"""Asking a function of the caller's instead of a person."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from askcard.card.pending import PendingRequest
from askcard.hosts.blocking import OutOfTime, result_of, run_without_loop
from askcard.hosts.host import Waiter
from askcard.model import Answer, Request, Response
from askcard.model.base import brief
from askcard.model.errors import InvalidReply
from askcard.model.prompt import Prompt
from askcard.render.compose import make_response
from askcard.render.record import LogNote

Answerer = Callable[[Request], str | Response | Awaitable[str | Response]]


@dataclass(frozen=True)
class AnswererHost:
    answerer: Answerer

    def check(self) -> None:
        pass

    def show(self, pending: PendingRequest, *, blocking: bool) -> AbstractContextManager[Waiter]:
        return nullcontext(_AnswererWait(pending, self.answerer(pending.request)))

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        pass


@dataclass(frozen=True)
class _AnswererWait:
    pending: PendingRequest
    reply: object

    def block(self) -> None:
        run_without_loop(self._settle(blocking=True))

    async def suspend(self) -> None:
        await self._settle(blocking=False)

    async def _settle(self, *, blocking: bool) -> None:
        reply = self.reply
        try:
            if inspect.isawaitable(reply):
                reply = await result_of(reply, self.pending.timeout, blocking=blocking)
        except OutOfTime:
            self.pending.abandon("timed_out")
        else:
            self.pending.settle(read_reply(self.pending.request, reply))


def read_reply(request: Request, reply: object) -> Response:
    """What code has answered: a reply line, or a Response to this very request."""
    if isinstance(reply, str):
        from askcard.hosts.terminal.replies import parse_reply  # a card can spare the grammar

        return parse_reply(request, reply).model_copy(update={"source": "code"})
    if not isinstance(reply, Response):
        raise InvalidReply(f"The answer must be a reply line or a Response, got {brief(reply)}")
    if reply.request != request:
        raise InvalidReply("The Response is to another request; answer the one that was given")
    for number, answer in enumerate(reply.answers, 1):
        is_skip = reply.outcome == "submitted" and answer.status == "skipped"
        if is_skip and answer.question.required:
            raise InvalidReply(f"Question {number} is required; answer it, or decline")
    # The reply may hold equal questions that came through JSON, without the caller's objects.
    pairs = zip(request.questions, reply.answers, strict=True)
    answers = [Answer(**{**dict(answer), "question": question}) for question, answer in pairs]
    return make_response(
        request, answers, outcome=reply.outcome, source=reply.source, message=reply.message
    )
