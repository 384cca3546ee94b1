"""One request, from the moment that it is shown until it settles."""

import hashlib
import threading
import uuid
from collections import OrderedDict
from collections.abc import Callable

from askcard.card.draft import Draft, DraftAnswer, find_problems, fits, is_blank, to_answers
from askcard.card.protocol import Action, Asking, Look, Verdict
from askcard.compose import make_response
from askcard.model import Outcome, Request, Response
from askcard.model.checks import size_problem
from askcard.render.view import request_view

_UNSENT_MESSAGE = (
    "Not sent: your message to the agent goes only with Decline. "
    "To submit, move it into an answer or discard it."
)
_ENDINGS_KEPT = 32
# How recent showings ended, by storage key and fingerprint. An interrupted one leaves its draft,
# for a browser that cannot store it. A settled one leaves its token, for a page that missed that.
_left: OrderedDict[tuple[str, str], Draft | str] = OrderedDict()
_left_lock = threading.Lock()


def fingerprint(request: Request) -> str:
    # Defaults are left out, so that a field added by a later release discards no stored draft.
    return hashlib.sha256(request.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:24]


class Prompt:
    """Settles once, from any thread; the first response wins."""

    def __init__(
        self, request: Request, *, look: Look, storage_key: str = "", waiting: bool = False
    ) -> None:
        self.request = request
        self._key = storage_key, fingerprint(request)
        with _left_lock:
            left = _left.pop(self._key, "")
        self.asking = Asking(
            token=uuid.uuid4().hex,
            request=request_view(request),
            look=look,
            storage_key=storage_key,
            fingerprint=self._key[1],
            spent_token=left if isinstance(left, str) else "",
            waiting=waiting,
        )
        self.response: Response | None = None
        self.keep_draft = False
        self._lock = threading.Lock()
        self._listeners: list[Callable[[Response], None]] = []
        blank = Draft(answers=(DraftAnswer(),) * len(request.questions))
        start = left if isinstance(left, Draft) else blank
        self.draft = start.model_copy(update={"token": self.asking.token})

    def on_settled(self, listener: Callable[[Response], None]) -> None:
        with self._lock:
            if self.response is None:
                self._listeners.append(listener)
                return
        listener(self.response)

    def take_draft(self, draft: Draft) -> None:
        """Keep the draft unless it is late, older than ours, or of other questions."""
        with self._lock:
            is_newer = self.response is None and draft.revision >= self.draft.revision
            if is_newer and draft.token == self.asking.token and fits(draft, self.request):
                self.draft = draft

    def act(self, action: Action) -> Verdict | None:
        """Do what the person asked for. A verdict goes back unless that ends the asking."""
        draft = action.draft
        if draft.token != self.asking.token or self.response is not None:
            return None
        if not fits(draft, self.request):
            return Verdict(id=action.id, problems=[], problem="This draft is of other questions.")
        self.take_draft(draft)
        if action.type == "decline":
            if problem := size_problem(draft.message):
                return Verdict(id=action.id, problems=[], problem=problem)
            self.settle(make_response(self.request, outcome="declined", message=draft.message))
            return None
        problems = find_problems(draft, self.request)
        if action.type == "check" or any(problems):
            return Verdict(id=action.id, problems=problems, problem="")
        if draft.message.strip():
            return Verdict(id=action.id, problems=[], problem=_UNSENT_MESSAGE)
        self.settle(make_response(self.request, to_answers(draft, self.request)))
        return None

    def abandon(self, outcome: Outcome, *, keep_draft: bool = True) -> None:
        """End without an answer, unless one has just come."""
        if self.response is None:
            response = make_response(self.request, outcome=outcome, source="code")
            self.settle(response, keep_draft=keep_draft)

    def settle(self, response: Response, *, keep_draft: bool = False) -> bool:
        with self._lock:
            if self.response is not None:
                return False
            self.keep_draft = keep_draft
            self.response = response
            listeners, self._listeners = self._listeners, []
        if not keep_draft:
            self._leave(self.asking.token)
        elif not is_blank(self.draft):
            self._leave(self.draft.model_copy(update={"restored": True}))
        for listener in listeners:
            listener(response)
        return True

    def _leave(self, remains: Draft | str) -> None:
        if not self.asking.storage_key:
            return
        with _left_lock:
            _left[self._key] = remains
            if len(_left) > _ENDINGS_KEPT:
                # Tokens go first: a run of answered cards must not push out what someone typed.
                tokens = (key for key, left in _left.items() if isinstance(left, str))
                del _left[next(tokens, next(iter(_left)))]
