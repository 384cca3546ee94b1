"""One asking within a session: replay, then policy, then someone who can answer."""

import asyncio
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from askcard.card.prompt import Prompt
from askcard.card.protocol import Look
from askcard.compose import make_response, recompose
from askcard.errors import CannotAsk, InvalidReply
from askcard.hosts.host import Host
from askcard.model import Answer, Question, Request, Response
from askcard.model.base import brief
from askcard.render.record import record_bundle
from askcard.reply import parse_reply
from askcard.reply.options import recommendation
from askcard.session import footer
from askcard.session.arguments import Terms
from askcard.session.blocking import run_blocking
from askcard.session.draft_keys import draft_key
from askcard.session.events import Event
from askcard.session.replay import Ticket

if TYPE_CHECKING:
    from askcard.session.session import Session


class Turn:
    def __init__(
        self, session: "Session", request: Request, terms: Terms, *, once: bool = False
    ) -> None:
        self.host = Host()
        self._session = session
        self._request = request
        self._terms = terms
        self._setup = session._setup
        self._profile = session._profile()
        self._refresh = terms.refresh or self._setup.refresh
        self._once = once
        self._prompt: Prompt | None = None
        self._ticket = None
        if session._log is not None and terms.replay:
            self._ticket = Ticket(session._log, session._run, self.host.cell, request, terms.key)

    def ask(self) -> Response:
        if (response := self.unasked()) is not None:
            return self._finish_without_card(response)
        try:
            with self._asking():
                if self._setup.answerer:
                    response = self.from_answerer()
                else:
                    prompt = self.prompt(waiting=True)
                    response = self.host.ask(prompt, self._terms.timeout, self.offer_footer)
        except CannotAsk as error:
            return self._finish_without_card(self._unattended(error))
        return self.finish(response)

    async def ask_async(self) -> Response:
        if (response := self.unasked()) is not None:
            return self._finish_without_card(response)
        try:
            with self._asking():
                if answerer := self._setup.answerer:
                    reply = answerer(self._request)
                    response = await self._await_reply(reply)
                else:
                    prompt = self.prompt(waiting=True)
                    response = await self.host.ask_async(
                        prompt, self._terms.timeout, self.offer_footer
                    )
        except CannotAsk as error:
            return self._finish_without_card(self._unattended(error))
        return self.finish(response)

    def unasked(self) -> Response | None:
        """The response where nobody needs asking: a replay, or a skip by policy."""
        may_replay = not self._once and not self._refresh
        replayed = self._ticket.replay() if self._ticket and may_replay else None
        if replayed is not None:
            return replayed
        permission = self._profile.permission
        if permission == "never" or (
            permission == "unless_auto_approve" and self._session.auto_approve
        ):
            return make_response(self._request, outcome="not_asked", source="policy")
        return None

    def from_answerer(self) -> Response:
        assert self._setup.answerer is not None
        reply = self._setup.answerer(self._request)
        if inspect.isawaitable(reply):
            return run_blocking(self._await_reply(reply))
        return self.read(reply)

    async def _await_reply(self, reply: object) -> Response:
        if not inspect.isawaitable(reply):
            return self.read(reply)
        task = asyncio.ensure_future(reply)
        try:
            # Not wait_for: a TimeoutError of the answerer's own must not pass for ours.
            await asyncio.wait([task], timeout=self._terms.timeout)
            if task.done():
                return self.read(task.result())
        finally:
            task.cancel()
        return make_response(self._request, outcome="timed_out", source="code")

    def read(self, reply: object) -> Response:
        """What code has answered: a reply line, or a Response to this very request."""
        if isinstance(reply, str):
            return parse_reply(self._request, reply).model_copy(update={"source": "code"})
        if not isinstance(reply, Response):
            raise InvalidReply(f"The answer must be a reply line or a Response, got {brief(reply)}")
        if reply.request != self._request:
            raise InvalidReply("The Response is to another request; answer the one that was given")
        for number, answer in enumerate(reply.answers, 1):
            is_skip = reply.outcome == "submitted" and answer.status == "skipped"
            if is_skip and answer.question.required:
                raise InvalidReply(f"Question {number} is required; answer it, or decline")
        return reply

    def prompt(self, *, waiting: bool) -> Prompt:
        footer.remove()
        chosen = self._terms.model_dump(include=set(Look.model_fields), exclude_none=True)
        look = Look.model_validate({**self._profile.model_dump(), **chosen})
        key = draft_key(self._session.id, self._request, self.host.cell)
        self._prompt = Prompt(self._request, look=look, storage_key=key, waiting=waiting)
        return self._prompt

    def offer_footer(self) -> None:
        if self.host.kernel and self.host.is_interactive_notebook and not self._setup.answerer:
            footer.offer(self.host.kernel, self._session)

    def begin_waiting(self) -> None:
        self._session._waiting.add(self)
        self._session._emit(Event("asked", self._request))

    def finish(self, response: Response) -> Response:
        terms = self._terms
        response = recompose(response, header=terms.text_header, keep_skipped=terms.keep_skipped)
        is_reply = response.outcome in ("submitted", "declined")
        if self._ticket and is_reply and response.source == "person":
            self._ticket.record(response, refresh=self._refresh, once=self._once)
        self._session._waiting.discard(self)
        self._session._history.append(response)
        self._session._emit(Event("answered" if is_reply else "skipped", self._request, response))
        return response

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            self.begin_waiting()
            yield
        except Exception:
            self._session._waiting.discard(self)
            raise
        except BaseException:
            # The person may have answered just before the caller was cancelled.
            response = self._prompt.response if self._prompt else None
            if response is None:
                response = make_response(self._request, outcome="cancelled", source="code")
            self.finish(response)
            raise

    def _finish_without_card(self, response: Response) -> Response:
        if not self._setup.answerer:
            self.host.show(record_bundle(response))
        if response.outcome == "not_asked":
            self.offer_footer()
        return self.finish(response)

    def _unattended(self, error: CannotAsk) -> Response:
        if self._setup.unattended == "raise":
            raise error
        answers = list(map(_recommended, self._request.questions))
        if self._setup.unattended == "skip" or all(a.status == "skipped" for a in answers):
            return make_response(self._request, outcome="not_asked", source="policy")
        return make_response(self._request, answers, source="policy")


def _recommended(question: Question) -> Answer:
    if labels := recommendation(question):
        return Answer(question=question, selected=labels, status="defaulted")
    return Answer(question=question)
