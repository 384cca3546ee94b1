"""One request, from the moment that it is shown until it settles."""

import hashlib
import threading
import uuid
import weakref
from collections import OrderedDict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from askcard.card.draft import (
    Draft,
    blank_draft,
    carried_over,
    find_problems,
    find_readings,
    fitted,
    to_answers,
)
from askcard.card.offer import offer_view, state_of
from askcard.card.protocol import Action, CellRun, Look, PlainSpeak, Showing, Verdict
from askcard.model import Offer, Outcome, Request, Response
from askcard.model.control import control_of
from askcard.model.limits import size_problem
from askcard.model.prompt import Prompt
from askcard.render.compose import make_response
from askcard.render.masking import summary_of
from askcard.render.record import LogNote
from askcard.render.view import request_view

if TYPE_CHECKING:
    from askcard.controls.review.sheet import RowDecision

_UNSENT_MESSAGE = (
    "Not sent: your message to the agent goes only with Decline. "
    "To submit, move it into an answer or discard it."
)
_UNUSED_OFFER = (
    "Not sent: last time's answer is offered, but not filled in. "
    "Use it, or submit again to go on without it."
)
_ENDINGS_KEPT = 32


class _Spent(NamedTuple):
    """What is kept of a settled showing: its token, and the submission that settled it, if any."""

    token: str = ""
    run: CellRun | None = None
    submission: Action | None = None

    def draft_for(self, run: CellRun | None) -> Draft | None:
        """Return the submitted draft if `run` is a rerun of its cell that was already queued."""
        if not (run and self.run and self.submission):
            return None
        is_rerun = run.id != self.run.id and run.cell_id == self.run.cell_id != ""
        if not (is_rerun and run.requested_at < self.submission.sent_at):
            return None
        return self.submission.draft.model_copy(update={"restored": True})


# How recent showings ended, by storage key and fingerprint. An interrupted one leaves its draft,
# for a browser that cannot store it. A settled one leaves its token, for a page that missed that.
_remains: OrderedDict[tuple[str, str], Draft | _Spent] = OrderedDict()
_remains_lock = threading.Lock()


# By identity, for as long as a request lives: with 10,000 options, even its hash is slow.
_fingerprints: dict[int, str] = {}


def fingerprint(request: Request) -> str:
    """Hash `request`, so that a stored draft is shown only for the same questions."""
    if id(request) not in _fingerprints:
        # Defaults are left out, so that a field added by a later release discards no stored draft.
        dump = request.model_dump_json(exclude_defaults=True)
        _fingerprints[id(request)] = hashlib.sha256(dump.encode()).hexdigest()[:24]
        weakref.finalize(request, _fingerprints.pop, id(request), None)
    return _fingerprints[id(request)]


def _first_draft(request: Request, offer: Offer | None) -> Draft:
    blank = blank_draft(request)
    if offer is None or not offer.is_filled_in:
        return blank
    pairs = zip(offer.answers, blank.answers, strict=True)
    return Draft(answers=tuple(state_of(answer) if answer else state for answer, state in pairs))


class PendingRequest:
    """Settles once, from any thread; the first response wins."""

    def __init__(
        self,
        prompt: Prompt[object],
        *,
        look: Look,
        storage_key: str = "",
        waiting: bool = False,
        offer: Offer | None = None,
        run: CellRun | None = None,
    ) -> None:
        self.prompt = prompt
        prompt.previews.forget()
        self.request = request = prompt.request
        self.timeout = prompt.options.timeout
        self.offer = offer
        self.token = uuid.uuid4().hex
        self._look = look
        self._waiting = waiting
        self._run = run
        self._submission: Action | None = None
        self._key = storage_key, storage_key and fingerprint(request)
        with _remains_lock:
            left = _remains.pop(self._key, _Spent())
        self._spent_token = left.token if isinstance(left, _Spent) else ""
        self.response: Response | None = None
        self.keep_draft = False
        self.caller = ""
        self.storage_key = storage_key
        self.plain_speak: PlainSpeak | None = None
        # Saves the response, where there is a log, and says what its record should add.
        self.log_note: Callable[[Response], LogNote | None] = lambda _: None
        # Logs these rows of a review that was cut short. Returns whether the log has them.
        self.save_rows: Callable[[Mapping[int, RowDecision]], bool] = lambda _: False
        self._has_pointed_out_offer = False
        # Where an answer may also come through the inbox, whoever waits calls this at each tick.
        self.poll_elsewhere: Callable[[], None] | None = None
        self._lock = threading.Lock()
        self._listeners: list[Callable[[Response], None]] = []
        self._first_draft = carried_over(_first_draft(request, offer), self.token)
        kept = left.draft_for(run) if isinstance(left, _Spent) else left
        self.draft = carried_over(kept, self.token) if kept else self._first_draft

    @property
    def is_touched(self) -> bool:
        """Whether the draft holds anything that the card did not open with."""
        return bool(self.draft.message) or self.draft.answers != self._first_draft.answers

    @cached_property
    def showing(self) -> Showing:
        return Showing(
            token=self.token,
            request=request_view(self.prompt),
            first_draft=self._first_draft,
            look=self._look,
            storage_key=self._key[0],
            fingerprint=self._key[1],
            spent_token=self._spent_token,
            waiting=self._waiting,
            run=self._run,
            caller=self.caller,
            summary=summary_of(self.request),
            plain_speak=self.plain_speak,
            offer=offer_view(self.offer) if self.offer else None,
        )

    def on_settled(self, listener: Callable[[Response], None]) -> None:
        """Call `listener` with the response; at once if there is one."""
        with self._lock:
            if self.response is None:
                self._listeners.append(listener)
                return
        listener(self.response)

    def take_draft(self, draft: Draft) -> None:
        """Keep the draft unless it is late, older than ours, or of other questions."""
        with self._lock:
            is_newer = self.response is None and draft.revision >= self.draft.revision
            if is_newer and draft.token == self.token:
                self.draft = fitted(draft, self.request) or self.draft

    def save_draft(self) -> bool:
        """Store the draft where it outlasts this process. Returns False without such a place."""
        return False

    def act(self, action: Action) -> Verdict | None:
        """Do what the person asked for. A verdict goes back unless that ends the asking."""
        if action.draft.token != self.token or self.response is not None:
            return None
        if (draft := fitted(action.draft, self.request)) is None:
            return Verdict(id=action.id, problems=[], problem="This draft is of other questions.")
        self.take_draft(draft)
        if action.type == "decline":
            if problem := size_problem(draft.message):
                return Verdict(id=action.id, problems=[], problem=problem)
            self.settle(make_response(self.request, outcome="declined", message=draft.message))
            return None
        problems, overall = find_problems(draft, self.request)
        if action.type == "check" or any(problems):
            readings = find_readings(draft, self.request)
            if self._has_pointed_out_offer and self._ignores_offer(draft):
                overall = overall or _UNUSED_OFFER  # a check replaces what the card says
            return Verdict(id=action.id, problems=problems, problem=overall, readings=readings)
        if overall or draft.message.strip():
            return Verdict(id=action.id, problems=[], problem=overall or _UNSENT_MESSAGE)
        if not self._has_pointed_out_offer and self._ignores_offer(draft):
            self._has_pointed_out_offer = True
            return Verdict(id=action.id, problems=[], problem=_UNUSED_OFFER)
        self._submission = action.model_copy(update={"draft": draft})
        self.settle(make_response(self.request, to_answers(draft, self.request)))
        return None

    def _ignores_offer(self, draft: Draft) -> bool:
        """Whether a question with an earlier answer on offer is neither touched nor skipped."""
        offer = self.offer
        # A blank box in a chat is how it is finished.
        if offer is None or offer.is_filled_in or not self.prompt.needs_permission:
            return False
        rows = zip(offer.answers, draft.answers, self._first_draft.answers, strict=True)
        return any(
            old and old.status != "skipped" and state_of(old) != now == start
            for old, now, start in rows
        )

    def switched(self, draft: Draft) -> "PendingRequest":
        """Keep `draft`, and return the other Plain Speak view of this message if there is one."""
        return self

    def abandon(self, outcome: Outcome, *, keep_draft: bool = True) -> None:
        """End without an answer, unless one has just come."""
        if self.response is None:
            response = make_response(self.request, outcome=outcome, source="code")
            self.settle(response, keep_draft=keep_draft)

    def settle(self, response: Response, *, keep_draft: bool = False) -> bool:
        """End with `response`. Returns False if another came first."""
        with self._lock:
            if self.response is not None:
                return False
            self.keep_draft = keep_draft
            self.response = response
            listeners, self._listeners = self._listeners, []
        if not keep_draft:
            self._keep_remains(_Spent(self.token, self._run, self._submission))
        elif self.is_touched:
            self._keep_remains(self.draft.model_copy(update={"restored": True}))
        for question in self.request.questions:
            control_of(question).on_settled()
        for listener in listeners:
            listener(response)
        return True

    def _keep_remains(self, remains: Draft | _Spent) -> None:
        """Keep `remains` for the next showing of the same questions in the same place."""
        if not self._key[0]:
            return
        with _remains_lock:
            _remains[self._key] = remains
            if len(_remains) > _ENDINGS_KEPT:
                # Tokens go first: a run of answered cards must not push out what someone typed.
                tokens = (key for key, left in _remains.items() if isinstance(left, _Spent))
                del _remains[next(tokens, next(iter(_remains)))]
