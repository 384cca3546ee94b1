"""One asking within a session: replay, then policy, then someone who can answer."""

import hashlib
import inspect
import os
from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from askcard.card.prompt import Prompt, fingerprint
from askcard.card.protocol import Look
from askcard.compose import make_response, recompose
from askcard.errors import CannotAsk, InvalidReply
from askcard.hosts.host import Host
from askcard.model import Answer, Question, Request, Response
from askcard.model.base import brief
from askcard.render.record import record_bundle
from askcard.reply import parse_reply
from askcard.session import footer
from askcard.session.arguments import Terms
from askcard.session.blocking import run_blocking
from askcard.session.events import Event
from askcard.session.replay import Ticket

if TYPE_CHECKING:
    from askcard.session.session import Session

_RUNS_REMEMBERED = 16
# How often each request was shown in each recent run of a cell.
_occurrences: dict[str, Counter[str]] = {}


class Turn:
    def __init__(
        self, session: "Session", request: Request, terms: Terms, *, may_replay: bool = True
    ) -> None:
        self.host = Host()
        self._session = session
        self._request = request
        self._terms = terms
        self._setup = session._setup
        self._profile = session._profile()
        self._refresh = terms.refresh or self._setup.refresh
        self._may_replay = may_replay and not self._refresh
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
                    response = self.read(await reply if inspect.isawaitable(reply) else reply)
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
        replayed = self._ticket.replay() if self._ticket and self._may_replay else None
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
        return self.read(run_blocking(reply) if isinstance(reply, Awaitable) else reply)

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
        return Prompt(self._request, look=look, storage_key=self._draft_key(), waiting=waiting)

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
            self._ticket.record(response, refresh=self._refresh)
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
            self.finish(make_response(self._request, outcome="cancelled", source="code"))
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

    def _draft_key(self) -> str:
        """Running a cell again finds that cell's draft, and no other."""
        session_id = self._session.id or os.environ.get("JPY_SESSION_NAME") or Path.cwd()
        request_id = self._request.id or fingerprint(self._request)
        cell = self.host.cell
        if cell is not None and self._request.id is None:
            shown = _occurrences.setdefault(cell.run_id, Counter())
            for stale in list(_occurrences)[:-_RUNS_REMEMBERED]:
                _occurrences.pop(stale, None)
            shown[request_id] += 1
            cell_id = cell.id or hashlib.sha256(cell.code.encode()).hexdigest()[:12]
            request_id = f"{cell_id}.{request_id}.{shown[request_id]}"
        return f"qw:{session_id}:{request_id}"


def _recommended(question: Question) -> Answer:
    labels = [option.label for option in question.options if option.recommended]
    try:
        if labels and (question.multi or len(labels) == 1):
            return Answer(question=question, selected=labels, status="defaulted")
    except InvalidReply:
        pass  # too few or too many for this question: no clear recommendation
    return Answer(question=question)
