"""Changing a logged answer from its record, while the kernel lives.

The record stays static HTML, which reads with no kernel and costs a long loop nothing. It carries
a token, by which one widget for the whole kernel finds it on the page and adds the button.
"""

import itertools
import threading
import uuid
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING

from askcard.card.pending import PendingRequest
from askcard.card.protocol import ChangeEvent, ChangeView
from askcard.hosts.notebook.kernel import Kernel
from askcard.model import Offer, Request, Response
from askcard.render.record import change_html

if TYPE_CHECKING:
    from askcard.card.change import ChangeWidget
    from askcard.log import Claim


@dataclass
class Changeable:
    """One record that has a Change button. `shown` is the request that was answered."""

    kernel: Kernel
    claim: "Claim"
    shown: Request
    open_request: Callable[[Offer | None], PendingRequest]
    pending: PendingRequest | None = None
    outcome_html: str = ""

    def open(self, show: Callable[[ChangeView], None]) -> None:
        """Put a filled-in card in the record through `show`, and log what is submitted there."""
        from askcard.card.widget import CardWidget
        from askcard.hosts.notebook.card import on_rerun

        self.pending = pending = self.open_request(self.claim.offer(self.shown))
        card, hooks = CardWidget(pending), ExitStack()
        hooks.callback(card.close)
        hooks.enter_context(on_rerun(self.kernel, lambda: pending.abandon("cancelled")))

        def settle(response: Response) -> None:
            self.pending = None
            problem = self.claim.record(response) if response.source == "person" else ""
            if response.outcome == "submitted":
                self.outcome_html = change_html(response, pending.showing.request, problem)
            card.end()
            show(ChangeView(outcome_html=self.outcome_html))
            hooks.close()

        pending.on_settled(settle)
        show(ChangeView(card_id=card.model_id, outcome_html=self.outcome_html))


class _ChangeButtons:
    """This kernel's records that have a Change button, and the widget that serves them."""

    def __init__(self) -> None:
        self._prefix = f"askcard-change-{uuid.uuid4().hex[:8]}-"
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._by_token: dict[str, Changeable] = {}
        self._latest_runs: dict[str | None, str] = {}
        self._widget: ChangeWidget | None = None

    def add(self, change: Changeable) -> str:
        """Keep `change` until its cell runs again. Returns the token for its record."""
        from askcard.card.change import ChangeWidget  # loads anywidget

        handle, run_id = change.kernel.cell.handle, change.kernel.cell.run_id
        with self._lock:
            if self._widget is None or self._widget.comm is None:
                self._widget = ChangeWidget(self._prefix, self._receive)
            # The earlier run's records are gone, and its options may hold large objects.
            if handle and self._latest_runs.get(handle, run_id) != run_id:
                for token, earlier in list(self._by_token.items()):
                    if earlier.kernel.cell.handle == handle:
                        del self._by_token[token]
                        self._widget.show(token, None)
            self._latest_runs[handle] = run_id
            token = f"{self._prefix}{next(self._numbers)}"
            self._by_token[token] = change
        return token

    def _receive(self, event: ChangeEvent) -> None:
        change, widget = self._by_token.get(event.token), self._widget
        assert widget is not None
        if change is None:
            widget.show(event.token, ChangeView(is_gone=True))
        elif event.type == "open" and change.pending is None:
            change.open(lambda view: widget.show(event.token, view))
        elif event.type == "cancel" and change.pending is not None:
            change.pending.abandon("cancelled")


changes = _ChangeButtons()
