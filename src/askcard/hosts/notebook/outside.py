"""Asking for an agent outside the kernel: the card has no cell, and floats over the page."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from askcard.card.pending import PendingRequest
from askcard.hosts.host import Waiter
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.loading import NotLoaded
from askcard.hosts.notebook.waiting import Wait
from askcard.model import Response
from askcard.model.errors import CannotAsk
from askcard.model.prompt import Prompt
from askcard.render.record import LogNote

NO_PAGE = (
    "No browser page shows the card: the notebook's tab was closed, or its page cannot draw "
    "widgets (`askcard doctor` tells). Ask the user to open the notebook, then call again."
)


@dataclass(frozen=True)
class OutsideHost:
    kernel: Kernel

    def check(self) -> None:
        """Only showing the card tells whether a page is open."""

    @contextmanager
    def show(self, pending: PendingRequest, *, blocking: bool) -> Iterator[Waiter]:
        from askcard.card.widget import CardWidget  # loads anywidget

        pending.caller = self.kernel.cell.caller
        wait = Wait(self.kernel, pending)
        with (
            wait.listening(blocking=blocking),
            closing(CardWidget(pending, lambda _: wait.loading.note_loaded())) as widget,
        ):
            # Closed from outside, as by Widget.close_all(), it could never be answered.
            widget.observe(lambda _: pending.abandon("cancelled"), "comm")
            try:
                yield wait
            except NotLoaded:
                raise CannotAsk(NO_PAGE) from None
            finally:
                pending.abandon("cancelled")
                widget.end()

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        """There is no output to hold one."""
