"""Asking a function of the caller's instead of a person."""

import inspect
from collections.abc import Awaitable, Callable

from askcard.card.pending import PendingRequest
from askcard.hosts.blocking import OutOfTime, result_of
from askcard.hosts.host import Host
from askcard.model import Answer, Request, Response
from askcard.model.base import brief
from askcard.model.errors import InvalidReply
from askcard.render.compose import make_response

Answerer = Callable[[Request], str | Response | Awaitable[str | Response]]


class AnswererHost(Host):
    def __init__(self, answerer: Answerer) -> None:
        self._answerer = answerer

    async def ask(self, pending: PendingRequest, *, blocking: bool) -> None:
        reply = self._answerer(pending.request)
        try:
            if inspect.isawaitable(reply):
                reply = await result_of(reply, pending.timeout, blocking=blocking)
        except OutOfTime:
            pending.abandon("timed_out")
        else:
            pending.settle(read_reply(pending.request, reply))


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
