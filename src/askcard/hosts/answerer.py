"""Asking a function of the caller's instead of a person."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from anyio.from_thread import start_blocking_portal

from askcard.card.pending import PendingRequest
from askcard.hosts.host import Waiter
from askcard.model import Request, Response
from askcard.model.base import brief
from askcard.model.errors import InvalidReply
from askcard.render.record import ReplayNote
from askcard.reply import parse_reply

Answerer = Callable[[Request], str | Response | Awaitable[str | Response]]


@dataclass(frozen=True)
class AnswererHost:
    answerer: Answerer

    def check(self) -> None:
        pass

    def show(self, pending: PendingRequest, *, blocking: bool) -> AbstractContextManager[Waiter]:
        return nullcontext(_AnswererWait(pending, self.answerer(pending.request)))

    def leave_record(self, response: Response, note: ReplayNote | None) -> None:
        pass


@dataclass(frozen=True)
class _AnswererWait:
    pending: PendingRequest
    reply: object

    def block(self) -> None:
        if not inspect.isawaitable(self.reply):
            self.pending.settle(read_reply(self.pending.request, self.reply))
            return
        with start_blocking_portal() as portal:
            portal.call(self.suspend)

    async def suspend(self) -> None:
        if not inspect.isawaitable(self.reply):
            self.block()
            return
        task = asyncio.ensure_future(self.reply)
        try:
            # Not wait_for: a TimeoutError of the answerer's own must not pass for ours.
            await asyncio.wait([task], timeout=self.pending.timeout)
            if task.done():
                self.pending.settle(read_reply(self.pending.request, task.result()))
        finally:
            task.cancel()
        self.pending.abandon("timed_out")


def read_reply(request: Request, reply: object) -> Response:
    """What code has answered: a reply line, or a Response to this very request."""
    if isinstance(reply, str):
        return parse_reply(request, reply).model_copy(update={"source": "code"})
    if not isinstance(reply, Response):
        raise InvalidReply(f"The answer must be a reply line or a Response, got {brief(reply)}")
    if reply.request != request:
        raise InvalidReply("The Response is to another request; answer the one that was given")
    for number, answer in enumerate(reply.answers, 1):
        is_skip = reply.outcome == "submitted" and answer.status == "skipped"
        if is_skip and answer.question.required:
            raise InvalidReply(f"Question {number} is required; answer it, or decline")
    return reply
