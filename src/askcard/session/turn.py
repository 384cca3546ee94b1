"""The one way from a prompt to its result: replay, then policy, then a host, then the log."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Generic, TypeVar

from askcard.card.pending import PendingRequest
from askcard.card.protocol import Look
from askcard.hosts.answerer import AnswererHost
from askcard.hosts.blocking import run_without_loop
from askcard.hosts.detect import current_kernel, find_host, notebook_path
from askcard.hosts.host import Host
from askcard.hosts.notebook.host import NotebookHost
from askcard.hosts.notebook.kernel import Cell
from askcard.hosts.terminal.replies.offer import describe_offer
from askcard.log import AnswerLog, Origin
from askcard.model import Offer, Response
from askcard.model.errors import CannotAsk, NotAnswered
from askcard.model.prompt import Prompt, as_it_is
from askcard.model.response import answer_of
from askcard.render.compose import make_response, recompose
from askcard.render.record import ReplayNote
from askcard.session import footer
from askcard.session.change import Change, changes
from askcard.session.draft_keys import cell_run, draft_key
from askcard.session.events import Event
from askcard.session.history import History
from askcard.session.options import SessionOptions
from askcard.session.rewording import Rewording, wants_rewording
from askcard.text.evidence import DrawnExhibit

T = TypeVar("T")

_NOT_REPLAYED = "The log has an earlier answer, but it is not certain enough to replay."


class Turn(Generic[T]):
    """One prompt within a session. `run` does it all; a Card takes the steps one at a time."""

    def __init__(
        self,
        prompt: Prompt[T],
        session: SessionOptions,
        history: History,
        log: AnswerLog | None,
    ) -> None:
        self.prompt = prompt
        self._session = session
        self._history = history
        self._settings = session.settings()
        self._replayed: Response | None = None
        self._finished: Response | None = None
        self._rewording: Rewording | None = None
        self.kernel = current_kernel()
        self._cell = self.kernel.cell if self.kernel else None
        answerer = session.answerer
        self.host: Host = AnswererHost(answerer) if answerer else find_host(self.offer_footer)
        self._claim = None
        if log is not None and prompt.options.replay:
            self._claim = log.claim(
                prompt.request,
                _origin(self._cell),
                key=prompt.options.key,
                kind=prompt.kind,
                refresh=prompt.options.refresh or session.refresh,
                message=prompt.message,
            )

    def run(self) -> T:
        return run_without_loop(self.run_async(blocking=True))

    async def run_async(self, *, blocking: bool = False) -> T:
        if (response := self.unasked()) is None:
            try:
                answered = await self._ask_host(blocking=blocking)
            except CannotAsk as error:
                response = self._unattended(error)
            else:
                return self.prompt.decode(answered)
        self.host.leave_record(self.prompt, response, self.replay_note(response))
        try:
            return self.prompt.decode(self.finish(response))
        except NotAnswered as error:
            if not self.prompt.skipped_because:
                raise
            raise NotAnswered(f"{error} {self.prompt.skipped_because}", error.response) from None

    def unasked(self) -> Response | None:
        """The response where nobody needs asking: a replay, or what a policy gives."""
        prompt = self.prompt
        if self._claim and (replayed := self._claim.replay()) is not None:
            self._replayed = replayed
            if not (prompt.is_dead_end and prompt.is_dead_end(replayed)):
                return replayed
        if prompt.needs_permission and (why := self._session.why_not_ask(self._settings)):
            return self._skip(why) if self._replayed is None else self._replayed
        if prompt.standing_answers:
            return make_response(prompt.request, prompt.standing_answers, source="policy")
        return None

    def replay_note(self, response: Response) -> ReplayNote | None:
        """What the record of a replay adds. Where a person can answer, that makes it changeable."""
        if self._claim is None or response.source != "replay":
            return None
        token = ""
        if self.kernel and self.kernel.cell.takes_input and not self._session.answerer:
            # This is kept until the cell runs again, so it must not keep the evidence alive.
            drawn = tuple(DrawnExhibit(exhibit.html) for exhibit in self.prompt.evidence)
            again = Prompt(response.request, as_it_is, self.prompt.options, evidence=drawn)
            open_again = self._opener(waiting=False)
            reopen = partial(open_again, PendingRequest, again, f"{self._draft_key}.change")
            token = changes.add(Change(self.kernel, self._claim, reopen))
        return ReplayNote(self._claim.answered_wording(), token)

    async def reword(self, *, blocking: bool) -> None:
        """Plain Speak, where the session wants it for this message. Call it before `open`."""
        if not wants_rewording(self.prompt, self._session):
            return
        kernel = self.kernel if isinstance(self.host, NotebookHost) else None
        self._rewording = Rewording(self.prompt, self._session)
        await self._rewording.run(kernel, self._draft_key if kernel else "", blocking=blocking)

    def open(self, *, waiting: bool) -> PendingRequest:
        key, offer = "", None
        if not isinstance(self.host, AnswererHost):
            footer.remove()
            key, offer = self._draft_key, self._offer
        open_request = self._opener(waiting=waiting)
        if self._rewording:
            return self._rewording.open(open_request, key, offer)
        return open_request(PendingRequest, self.prompt, key, offer)

    def offer_footer(self) -> None:
        footer.offer(self._session, self.kernel)

    def begin_waiting(self, pending: PendingRequest) -> None:
        self._history.opened.add(pending)
        self._session.emit(Event("asked", pending.request))

    def finish(self, response: Response) -> Response:
        """Log the response and add it to the history. A second call changes nothing."""
        if self._finished is not None:
            return self._finished
        options = self.prompt.options
        response = recompose(
            response, header=options.text_header, keep_skipped=options.keep_skipped
        )
        is_reply = response.outcome in ("submitted", "declined")
        is_logged = response.source == "person" or self.prompt.kind == "approval"
        if self._claim and is_reply and is_logged:
            self._claim.record(response)
        self._history.responses.append(response)
        self._finished = response
        self._session.emit(Event("answered" if is_reply else "skipped", response.request, response))
        return response

    @cached_property
    def _offer(self) -> Offer | None:
        return self._claim.offer() if self._claim and self._replayed is None else None

    @cached_property
    def _draft_key(self) -> str:
        return draft_key(self._session.id, self.prompt.request, self._cell)

    def _skip(self, why: str) -> Response:
        self.prompt = replace(self.prompt, skipped_because=why)
        return make_response(self.prompt.request, outcome="not_asked", source="policy")

    def _opener(self, *, waiting: bool) -> Callable[..., PendingRequest]:
        chosen = self.prompt.options.model_dump(include=set(Look.model_fields), exclude_none=True)
        look = Look.model_validate({**self._settings.model_dump(), **chosen})
        return partial(_open_request, look, self._cell, waiting=waiting)

    async def _ask_host(self, *, blocking: bool) -> Response:
        if wants_rewording(self.prompt, self._session):
            with suppress(CannotAsk):  # raised again below; no model is called for nobody
                self.host.check()
                await self.reword(blocking=blocking)
        pending = self.open(waiting=True)
        try:
            self.begin_waiting(pending)
            self.host.check()
            with self.host.show(pending, blocking=blocking) as waiter:
                if blocking:
                    waiter.block()
                else:
                    await waiter.suspend()
            assert pending.response is not None
            return self.finish(pending.response)
        except BaseException as error:
            pending.abandon("cancelled")
            # The person may have answered just before the caller was interrupted.
            if not isinstance(error, Exception) and pending.response is not None:
                self.finish(pending.response)
            raise

    def _unattended(self, error: CannotAsk) -> Response:
        request, unattended = self.prompt.request, self._session.unattended
        if self._replayed is not None:
            return self._replayed
        if unattended == "raise":
            raise self._explained(error)
        answers = [answer_of(question, None) for question in request.questions]
        if unattended == "skip" or all(answer.status == "skipped" for answer in answers):
            return self._skip(
                f'Nobody could answer, and the Session has unattended="{unattended}".'
            )
        return make_response(request, answers, source="policy")

    def _explained(self, error: CannotAsk) -> CannotAsk:
        """`error` with the cure, and with the earlier answer that could not be replayed."""
        if error.lacks_person:
            error.cure = self.prompt.cure
        if self.prompt.what_is_lacking:
            error.remark = self.prompt.what_is_lacking()
        if self._offer and not self._offer.is_filled_in:
            error.remark = f"{_NOT_REPLAYED}\n{describe_offer(self._offer)}"
        return error


def _open_request(
    look: Look,
    cell: Cell | None,
    kind: type[PendingRequest],
    prompt: Prompt[object],
    key: str,
    offer: Offer | None,
    *,
    waiting: bool,
) -> PendingRequest:
    run = cell_run(cell, key) if cell else None
    return kind(prompt, look=look, storage_key=key, waiting=waiting, run=run, offer=offer)


def _origin(cell: Cell | None) -> Origin:
    if cell is None:
        return Origin("", None, None, "")
    return Origin(notebook_path(), cell.id, cell.code, cell.run_id, cell.widget, cell.caller)
