"""The real card, and the text that the agent would get. It has no session, so it stores nothing."""

import ipywidgets

from askcard.card.draft import find_problems, to_answers
from askcard.card.pending import PendingRequest
from askcard.card.protocol import Look
from askcard.card.widget import CardWidget
from askcard.explorer import views
from askcard.explorer.views import box, button, set_shown
from askcard.model import Request, Response
from askcard.model.prompt import Prompt, as_it_is
from askcard.render.compose import make_response


class CardPane:
    def __init__(self) -> None:
        self._pending: PendingRequest | None = None
        self._card: CardWidget | None = None
        self._slot = box("card")
        self._reply = ipywidgets.HTML()
        self._again = button("Answer again", self._restart)
        self.widget = box(
            "stack", ipywidgets.HTML(views.heading("Card")), self._slot, self._again, self._reply
        )

    def show(self, request: Request | None, *, otherwise: str = "") -> None:
        """An edit that leaves the request as it was leaves the card, and its picks, alone."""
        if request is None:
            self._pending = None
            set_shown(self._slot, False)
            set_shown(self._again, False)
            self._reply.value = views.remark(otherwise, "empty")
        elif self._pending is None or self._pending.request != request:
            self._ask(request)

    def _restart(self) -> None:
        if self._pending is not None:
            self._ask(self._pending.request)

    def _ask(self, request: Request) -> None:
        self._pending = PendingRequest(Prompt(request, as_it_is), look=Look())
        self._pending.on_settled(self._settled)
        old = self._card
        # One widget serves every edit, unless it holds a record: that would stay above the card.
        if old is not None and not old.endings:
            old.switch_to(self._pending)
        else:
            self._card = CardWidget(self._pending)
            self._card.observe(lambda _: self._show_reply(), "draft")
            self._slot.children = [self._card]
            if old is not None:
                old.close()
        set_shown(self._slot, True)
        set_shown(self._again, False)
        self._show_reply()

    def _settled(self, response: Response) -> None:
        assert self._card is not None
        self._card.end(response)
        set_shown(self._again, self._pending is not None)
        self._show_reply()

    def _show_reply(self) -> None:
        if self._pending is None:
            return
        pending = self._pending
        request, draft = pending.request, pending.draft
        problems, overall = find_problems(draft, request)
        if pending.response is not None:
            body = views.preformatted(pending.response.text)
        elif problem := next(filter(None, problems), overall):
            body = views.remark(f"Nothing yet: {problem}", "error")
        else:
            body = views.preformatted(make_response(request, to_answers(draft, request)).text)
        self._reply.value = views.heading("The agent would get") + body
