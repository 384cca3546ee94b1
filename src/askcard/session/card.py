"""The public Card: a question that is shown without waiting."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from IPython.display import display
from typing_extensions import Unpack

from askcard.card.protocol import Presence
from askcard.card.widget import CardWidget
from askcard.hosts.answerer import AnswererHost, read_reply
from askcard.hosts.blocking import run_without_loop
from askcard.hosts.detect import current_kernel
from askcard.hosts.notebook.card import on_rerun
from askcard.hosts.notebook.output import Output, show_interactive
from askcard.hosts.terminal.printing import format_questions
from askcard.model import Request, Response
from askcard.model.base import brief
from askcard.model.errors import InvalidReply, InvalidRequest
from askcard.session.events import call_safely, require_plain_callback
from askcard.session.keywords import AskKeywords, checks_keywords
from askcard.session.prompts import Askable, Options, ask_prompt
from askcard.session.session import Session, current_session, start_turn

Callback = TypeVar("Callback", bound=Callable[[Response], object])


class Card(CardWidget):
    """A widget that asks `what`, as `askcard.ask` would, but does not wait.

    Display it, or place it in a box. `response` is None until it settles; `draft` is what the
    person has filled in so far.

    Args:
        what: A question, an agent's message, a list of questions or a `Request`.
        session: The session that records and replays it. By default, the current one.
        options: The options, if `what` is the text of one question.
        **keywords: Any other keyword of `askcard.ask`, except `timeout`.

    Example:
        >>> import askcard
        >>> card = askcard.Card("Which store?", options=["SQLite", "Postgres"])
        >>> _ = card.on_response(lambda response: print(response.value))
        >>> _ = card.respond("B")  # as a person's Submit would
        Postgres
        >>> card.close()
    """

    @checks_keywords
    def __init__(
        self,
        what: Askable,
        *,
        session: Session | None = None,
        options: Options = None,
        **keywords: Unpack[AskKeywords],
    ) -> None:
        if "timeout" in keywords:
            raise InvalidRequest("timeout: a Card does not wait; use ask(), or call card.close()")
        session = current_session() if session is None else session
        if not isinstance(session, Session):
            raise InvalidRequest(f"session: must be a Session, got {brief(session)}")
        self._turn = turn = start_turn(session, ask_prompt(what, options, keywords))
        self._response: Response | None = None
        self._record: dict[str, str] = {}
        self._callbacks: list[Callable[[Response], object]] = []
        self._outputs: list[Output] = []
        self._is_in_a_browser = False
        self._settling = threading.RLock()
        self._hooks = ExitStack()
        response = turn.unasked()
        if response is None:
            run_without_loop(turn.reword(blocking=True))
        pending = turn.open(waiting=False)
        if response is None and isinstance(turn.host, AnswererHost):
            run_without_loop(turn.host.ask(pending, blocking=True))
            response = pending.response
        super().__init__(pending)
        if turn.kernel:
            show_interactive(pending.prompt.evidence)
            self._hooks.enter_context(on_rerun(turn.kernel, lambda: pending.abandon("cancelled")))
        pending.on_settled(self._settle)
        if response is None:
            turn.begin_waiting(pending)
        else:
            pending.settle(response)

    @property
    def request(self) -> Request:
        return self.pending.request

    @property
    def response(self) -> Response | None:
        return self._response

    def on_response(self, callback: Callback) -> Callback:
        """Call `callback(response)` once, whatever the outcome; at once if it has settled.

        Example:
            >>> card = Card("Which name?")
            >>> _ = card.on_response(lambda response: print(response.outcome))
            >>> card.close()
            cancelled
        """
        require_plain_callback("on_response", callback)
        with self._settling:
            response = self._response
            if response is None:
                self._callbacks.append(callback)
        if response is not None:
            call_safely(callback, response)
        return callback

    def respond(self, line: str) -> Response:
        """Answer from code with a reply `line`, such as "1A 2: my own words".

        Example:
            >>> Card("Which name?").respond("orders").value
            'orders'
        """
        if not self.pending.settle(read_reply(self.request, line)):
            raise InvalidReply("This card has already settled; its answer is in `card.response`")
        assert self._response is not None
        return self._response

    def close(self) -> None:
        """Dismiss the card. An open one settles as `cancelled`, and its draft is cleared.

        Example:
            >>> card = Card("Which name?")
            >>> card.close()
            >>> card.response.outcome
            'cancelled'
        """
        if self.comm is not None:
            self.pending.abandon("cancelled", keep_draft=False)
        super().close()

    def __repr__(self) -> str:
        state = "waiting" if self._response is None else self._response.outcome
        return f"<Card {state}: {self.request.questions[0].text!r}>"

    def _ipython_display_(self) -> None:
        kernel = current_kernel()
        with self._settling:
            data, metadata = self._record, dict[str, Any]()
            if not data:
                data, metadata = self.bundle(format_questions(self.request))
            if kernel is None:
                raw_display: Any = display
                raw_display(data, metadata=metadata, raw=True)
                return
            self._outputs.append(Output(kernel))
            self._outputs[-1].show(data, metadata)
        if self._response is None or self._response.outcome == "not_asked":
            self._turn.offer_footer()
        if self._response is not None:
            self._close_if_unplaced()

    def _settle(self, response: Response) -> None:
        self._hooks.close()
        response = self._turn.finish(response)
        with self._settling:
            self._response = response
            self._record = self.end(response)
            callbacks, self._callbacks = self._callbacks, []
        for output in self._outputs:
            output.show(self._record)
        self._close_if_unplaced()
        for callback in callbacks:
            call_safely(callback, response)

    def _close_if_unplaced(self) -> None:
        # A browser may show it in a box as well, and says so when it no longer does.
        if self._outputs and not self._is_in_a_browser:
            self.close()

    def _note_presence(self, presence: Presence) -> None:
        self._is_in_a_browser = presence.type == "loaded"
        if self._response is not None:
            self._close_if_unplaced()
