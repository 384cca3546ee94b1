"""The one way from a prompt to its result: replay, then policy, then a host, then the log."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from askcard.card.pending import PendingRequest
from askcard.card.protocol import Look
from askcard.hosts.activity import awaiting_person
from askcard.hosts.answerer import AnswererHost
from askcard.hosts.blocking import run_without_loop
from askcard.hosts.detect import current_kernel, find_host, program_name, runner_notebooks
from askcard.hosts.host import Host
from askcard.hosts.notebook.cell import Cell, cell_run, draft_key
from askcard.hosts.notebook.host import NotebookHost
from askcard.hosts.terminal.printing import describe_offer
from askcard.model import Offer, Request, Response
from askcard.model.errors import CannotAsk, NotAnswered
from askcard.model.prompt import Prompt, as_it_is
from askcard.model.request import author_of
from askcard.model.response import answer_of
from askcard.model.secrets import masked_text
from askcard.render.compose import make_response, recompose
from askcard.render.masking import summary_of
from askcard.render.record import LogNote
from askcard.session import footer
from askcard.session.change import Changeable, changes
from askcard.session.events import Event
from askcard.session.history import History
from askcard.session.kept_code import keep_answers
from askcard.session.options import SessionOptions
from askcard.session.rewording import Rewording, wants_rewording
from askcard.text.capture import overheard
from askcard.text.evidence import DrawnExhibit
from askcard.text.plaintext import one_line
from askcard.text.wording import with_header

if TYPE_CHECKING:
    from askcard.log import AnswerLog, Origin
    from askcard.session.away import Away

T = TypeVar("T")

_NOT_REPLAYED = "The log has an earlier answer, but it is not certain enough to replay."


class Turn(Generic[T]):
    """One prompt within a session. `run` does it all; a Card takes the steps one at a time."""

    def __init__(
        self,
        prompt: Prompt[T],
        session: SessionOptions,
        history: History,
        log: "AnswerLog | None",
        away: "Away | None" = None,
    ) -> None:
        self.prompt = prompt
        self._session = session
        self._history = history
        self._settings = session.settings()
        self._replayed: Response | None = None
        self._finished: Response | None = None
        self._rewording: Rewording | None = None
        # None until the response is logged; then why it could not be saved, or "".
        self._save_problem: str | None = None
        self._saving = threading.Lock()
        self.kernel = current_kernel()
        self._cell = self.kernel.cell if self.kernel else None
        answerer = session.answerer
        self.host: Host = AnswererHost(answerer) if answerer else find_host(self.offer_footer)
        self._away = None if answerer else away
        refresh = prompt.options.refresh or session.refresh
        self._may_replay = session.replay and prompt.options.replay and not refresh
        self._claim = None
        if log is not None and prompt.options.replay:
            self._claim = log.claim(prompt, _origin(self._cell), refresh=refresh)

    def run(self) -> T:
        return run_without_loop(self.run_async(blocking=True))

    async def run_async(self, *, blocking: bool = False) -> T:
        # What the person is shown is no output of an agent's code, and must not reach the model.
        with awaiting_person(), overheard(None):
            return await self._result(blocking=blocking)

    async def _result(self, *, blocking: bool) -> T:
        if (response := self.unasked()) is None:
            try:
                answered = await self._ask_host(blocking=blocking)
            except CannotAsk as error:
                response = self._unattended(error)
            else:
                return self.prompt.decode(answered)
        self.host.leave_record(self.prompt, response, self._log_note(response))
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
                if self._away:
                    self._away.note_replay(prompt, _origin(self._cell))
                return replayed
        if prompt.needs_permission and (why := self._session.why_not_ask(self._settings)):
            return self._skip(why) if self._replayed is None else self._replayed
        if prompt.standing_answers:
            return make_response(
                prompt.request, prompt.standing_answers, source=prompt.standing_source
            )
        return None

    async def reword(self, *, blocking: bool) -> None:
        """Plain Speak, where the session wants it for this message. Call it before `open`."""
        if not wants_rewording(self.prompt, self._session):
            return
        kernel = self.kernel if isinstance(self.host, NotebookHost) else None
        earlier = self._claim.earlier_rewording() if self._claim else None
        self._rewording = Rewording(self.prompt, self._session, earlier)
        await self._rewording.run(kernel, self._draft_key if kernel else "", blocking=blocking)

    def open(self, *, waiting: bool) -> PendingRequest:
        has_card = not isinstance(self.host, AnswererHost)
        if has_card:
            footer.remove()

        def make(kind: type[PendingRequest], prompt: Prompt[object], key: str) -> PendingRequest:
            offer = self._offer_on_card(prompt.request) if has_card else None
            pending = self._opener(waiting=waiting)(kind, prompt, key, offer)
            pending.log_note = self._log_note
            if self._claim:
                pending.save_rows = self._claim.record_rows
            return pending

        key = self._draft_key if has_card else ""
        if self._rewording:
            return self._rewording.open(make, key)
        return make(PendingRequest, self.prompt, key)

    def offer_footer(self) -> None:
        footer.offer(self._session, self.kernel)

    def begin_waiting(self, pending: PendingRequest, command: str = "") -> None:
        self._history.opened.add(pending)
        if self._session.on_event:
            request, where = pending.request, self._away.where if self._away else program_name()
            self._session.emit(
                Event(
                    "asked", request, question=summary_of(request), notebook=where, command=command
                )
            )

    def finish(self, response: Response) -> Response:
        """Log the response and add it to the history. A second call changes nothing."""
        if self._finished is not None:
            return self._finished
        options = self.prompt.options
        # A replay comes with the usual text, and a long loop of them should not write it twice.
        if response is not self._replayed or options.text_header or not options.keep_skipped:
            response = recompose(
                response, header=options.text_header, keep_skipped=options.keep_skipped
            )
        self._save(response)
        self._history.responses.append(response)
        keep_answers(self._history, self.prompt, response)
        self._finished = response
        name: Literal["answered", "skipped"] = "answered" if _is_reply(response) else "skipped"
        self._session.emit(Event(name, response.request, response))
        return response

    def _save(self, response: Response) -> str:
        """Log the response once, if it is to be logged. Returns why it could not be, or ""."""
        with self._saving:
            if self._claim and self._save_problem is None:
                is_logged = response.source == "person" or self.prompt.kind == "approval"
                if is_logged and _is_reply(response):
                    self._save_problem = self._claim.record(response)
            return self._save_problem or ""

    def _log_note(self, response: Response) -> LogNote | None:
        """What the log adds to the record: where a replay came from, and the Change button."""
        if self._claim is None or not _is_reply(response):
            return None
        remarks = (
            self._claim.provenance() if response.source == "replay" else [self._save(response)]
        )
        can_change = self._claim.is_replayable and response.source in ("person", "replay")
        token = ""
        if (
            can_change
            and self.kernel
            and self.kernel.cell.takes_input
            and not self._session.answerer
        ):
            # This is kept until the cell runs again, so it must not keep the evidence alive.
            drawn = tuple(DrawnExhibit(exhibit.html) for exhibit in self.prompt.evidence)
            options = self.prompt.options.model_copy(update={"depends_on": None})
            again = Prompt(response.request, as_it_is, options, evidence=drawn)
            again = replace(again, preview=self.prompt.preview, previews=self.prompt.previews)
            open_again = self._opener(waiting=False)
            reopen = partial(open_again, PendingRequest, again, f"{self._draft_key}.change")
            token = changes.add(Changeable(self.kernel, self._claim, response.request, reopen))
        return LogNote(tuple(filter(None, remarks)), can_change, token)

    def _offer(self, shown: Request) -> Offer | None:
        return self._claim.offer(shown) if self._claim and self._replayed is None else None

    def _offer_on_card(self, shown: Request) -> Offer | None:
        offer = self._offer(shown)
        if offer is None or not (self.prompt.conversation or author_of(shown) != "caller"):
            return offer
        # No call of the person's own asks this, so there is nowhere to put `depends_on`.
        is_empty_box = not (self.prompt.needs_permission or any(offer.answers))
        return None if is_empty_box else replace(offer, advice="")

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
            with self._reaching(pending) as (host, command):
                self.begin_waiting(pending, command)
                host.check()
                if self._claim:
                    self._claim.note_repeat()
                await host.ask(pending, blocking=blocking)
                assert pending.response is not None
                return self.finish(pending.response)
        except BaseException as error:
            pending.abandon("cancelled")
            # The person may have answered just before the caller was interrupted.
            if not isinstance(error, Exception) and pending.response is not None:
                self.finish(pending.response)
            raise

    def _reaching(self, pending: PendingRequest) -> AbstractContextManager[tuple[Host, str]]:
        if self._away is None:
            return nullcontext((self.host, ""))
        origin = _origin(self._cell)
        return self._away.reaching(self.host, pending, origin, may_replay=self._may_replay)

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
        request = self.prompt.request
        if (offer := self._offer(request)) and not offer.is_filled_in:
            texts = map(one_line, map(with_header, request.questions))
            asked = [f'Q{number}: "{text}"' for number, text in enumerate(texts, 1)]
            error.remark = masked_text("\n".join([_NOT_REPLAYED, *asked, describe_offer(offer)]))
        return error


def _is_reply(response: Response) -> bool:
    return response.outcome in ("submitted", "declined")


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


def _origin(cell: Cell | None) -> "Origin":
    from askcard.log import Origin  # only a session with a log or an inbox gets here

    if cell is None:
        return Origin("", None, None, "")
    origin = Origin(
        cell.notebook, cell.id, cell.code, cell.run_id, cell.widget, cell.caller, cell.handle
    )
    return origin if cell.notebook else origin._replace(runner_notebooks=runner_notebooks())
