"""One request within a session: replay, then policy, then a host."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from askcard.card.pending import PendingRequest
from askcard.card.protocol import Look
from askcard.hosts.answerer import AnswererHost
from askcard.hosts.blocking import run_without_loop
from askcard.hosts.detect import current_kernel, find_host, notebook_path
from askcard.hosts.host import Host
from askcard.hosts.notebook.host import NotebookHost
from askcard.hosts.notebook.kernel import Cell
from askcard.log import Kind, Origin
from askcard.model import Offer, Request, Response
from askcard.model.errors import CannotAsk
from askcard.model.response import answer_of
from askcard.render.compose import make_response, recompose
from askcard.render.record import ReplayNote
from askcard.reply.offer import describe_offer
from askcard.session import footer
from askcard.session.arguments import AskOptions
from askcard.session.change import Change, changes
from askcard.session.draft_keys import cell_run, draft_key
from askcard.session.events import Event
from askcard.session.rewording import Rewording
from askcard.session.state import SessionState

_NOT_REPLAYED = "The log has an earlier answer, but it is not certain enough to replay."


class Turn:
    """`is_dead_end` names the replays that would stop the caller for good, such as a decline in a
    chat. They are asked again, and replayed only where nobody can be asked.
    """

    def __init__(
        self,
        session: SessionState,
        request: Request,
        options: AskOptions,
        *,
        kind: Kind = "question",
        host: Host | None = None,
        is_dead_end: Callable[[Response], bool] = lambda _: False,
    ) -> None:
        self._session = session
        self._request = request
        self._options = options
        self._kind = kind
        self._is_dead_end = is_dead_end
        self._replayed: Response | None = None
        self._rewording = Rewording(request, session.options, options)
        self._profile = session.profile()
        self.kernel = current_kernel()
        self._cell = cell = self.kernel.cell if self.kernel else None
        answerer = session.options.answerer
        self.host = host or (AnswererHost(answerer) if answerer else find_host(self.offer_footer))
        self._claim = None
        if session.log is not None and options.replay:
            refresh = options.refresh or session.options.refresh
            self._claim = session.log.claim(
                request, _origin(cell), key=options.key, kind=kind, refresh=refresh
            )

    def ask(self) -> Response:
        return run_without_loop(self.ask_async(blocking=True))

    async def ask_async(self, *, blocking: bool = False) -> Response:
        if (response := self.unasked()) is None:
            try:
                return self.finish(await self._ask_host(blocking=blocking))
            except CannotAsk as error:
                response = self._unattended(error)
        self.host.leave_record(response, self.replay_note(response))
        return self.finish(response)

    def unasked(self) -> Response | None:
        """The response where nobody needs asking: a replay, or a skip by policy."""
        if self._claim and (replayed := self._claim.replay()) is not None:
            self._replayed = replayed
            if not self._is_dead_end(replayed):
                return replayed
        permission = self._profile.permission
        if permission == "never" or (
            permission == "unless_auto_approve" and self._session.auto_approve
        ):
            skipped = make_response(self._request, outcome="not_asked", source="policy")
            return skipped if self._replayed is None else self._replayed
        return None

    def replay_note(self, response: Response) -> ReplayNote | None:
        """What the record of a replay adds. Where a person can answer, that makes it changeable."""
        if self._claim is None or response.source != "replay":
            return None
        token = ""
        if self.kernel and self.kernel.cell.takes_input and not self._session.options.answerer:
            key = f"{self._draft_key}.change"
            reopen = partial(self._pending, PendingRequest, response.request, key, waiting=False)
            token = changes.add(Change(self.kernel, self._claim, reopen))
        return ReplayNote(self._claim.answered_wording(), token)

    async def reword(self, *, blocking: bool) -> None:
        """Plain Speak, where the session wants it for this message. Call it before `open`."""
        if self._rewording.is_wanted:
            kernel = self.kernel if isinstance(self.host, NotebookHost) else None
            await self._rewording.run(kernel, self._draft_key if kernel else "", blocking=blocking)

    def open(self, *, waiting: bool) -> PendingRequest:
        key, offer = "", None
        if not isinstance(self.host, AnswererHost):
            footer.remove()
            key, offer = self._draft_key, self._offer
        return self._rewording.open(partial(self._pending, waiting=waiting), key, offer)

    def offer_footer(self) -> None:
        footer.offer(self._session, self.kernel)

    def begin_waiting(self) -> None:
        self._session.waiting.add(self)
        self._session.emit(Event("asked", self._rewording.request or self._request))

    def finish(self, response: Response) -> Response:
        options, session = self._options, self._session
        response = recompose(
            response, header=options.text_header, keep_skipped=options.keep_skipped
        )
        is_reply = response.outcome in ("submitted", "declined")
        if self._claim and is_reply and (response.source == "person" or self._kind == "approval"):
            self._claim.record(response)
        session.waiting.discard(self)
        session.history.append(response)
        session.emit(Event("answered" if is_reply else "skipped", response.request, response))
        return response

    @cached_property
    def _offer(self) -> Offer | None:
        return self._claim.offer() if self._claim and self._replayed is None else None

    @cached_property
    def _draft_key(self) -> str:
        return draft_key(self._session.id, self._request, self._cell)

    def _pending(
        self,
        kind: type[PendingRequest],
        request: Request,
        key: str,
        offer: Offer | None,
        *,
        waiting: bool,
    ) -> PendingRequest:
        chosen = self._options.model_dump(include=set(Look.model_fields), exclude_none=True)
        return kind(
            request,
            look=Look.model_validate({**self._profile.model_dump(), **chosen}),
            storage_key=key,
            waiting=waiting,
            run=cell_run(self._cell, key) if self._cell else None,
            timeout=self._options.timeout,
            offer=offer,
        )

    async def _ask_host(self, *, blocking: bool) -> Response:
        if self._session.options.rewriter:
            with suppress(CannotAsk):  # raised again below; no model is called for nobody
                self.host.check()
                await self.reword(blocking=blocking)
        pending = self.open(waiting=True)
        try:
            self.begin_waiting()
            self.host.check()
            with self.host.show(pending, blocking=blocking) as waiter:
                waiter.block() if blocking else await waiter.suspend()
        except BaseException as error:
            self._session.waiting.discard(self)
            # The person may have answered just before the caller was cancelled.
            pending.abandon("cancelled")
            if not isinstance(error, Exception) and pending.response is not None:
                self.finish(pending.response)
            raise
        assert pending.response is not None
        return pending.response

    def _unattended(self, error: CannotAsk) -> Response:
        unattended = self._session.options.unattended
        if self._replayed is not None:
            return self._replayed
        if unattended == "raise":
            if self._offer and not self._offer.is_filled_in:
                error.args = (f"{error}\n\n{_NOT_REPLAYED}\n{describe_offer(self._offer)}",)
            raise error
        answers = [answer_of(question, None) for question in self._request.questions]
        if unattended == "skip" or all(answer.status == "skipped" for answer in answers):
            return make_response(self._request, outcome="not_asked", source="policy")
        return make_response(self._request, answers, source="policy")


def _origin(cell: Cell | None) -> Origin:
    if cell is None:
        return Origin("", None, None, "")
    return Origin(notebook_path(), cell.id, cell.code, cell.run_id, cell.widget, cell.caller)
