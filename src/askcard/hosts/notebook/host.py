"""Asking in a kernel: with a card, or in plain text where none can be drawn."""

import io
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from askcard.card.pending import PendingRequest
from askcard.hosts.host import Host
from askcard.hosts.main_thread import on_main_thread
from askcard.hosts.notebook.kernel import Kernel, UnknownKernel
from askcard.hosts.notebook.loading import NotLoaded
from askcard.hosts.notebook.output import Output, show_above, show_chosen_charts
from askcard.hosts.terminal.host import TerminalWait
from askcard.model import Response
from askcard.model.errors import CannotAsk
from askcard.model.prompt import Prompt
from askcard.render.record import LogNote, record_bundle

USE_CARD = "Use askcard.Card(...), which shows the question without waiting."
NO_PAGE = (
    "No browser page shows the card: the notebook's tab was closed, or its page cannot draw "
    "widgets (`askcard doctor` tells). Ask the user to open the notebook, then call again."
)


@dataclass(frozen=True)
class NotebookHost(Host):
    """`kernel` is the error if this one's internals are unknown. Then only plain text works."""

    kernel: Kernel | UnknownKernel
    on_first_output: Callable[[], None]

    def check(self) -> None:
        if isinstance(self.kernel, Kernel) and not self.kernel.cell.takes_input:
            raise CannotAsk(
                "Nobody can answer while this cell runs: the notebook is run without input, as "
                f"by nbconvert, papermill, nbval or Voila. In Voila: {USE_CARD}",
                lacks_person=True,
            )

    async def ask(self, pending: PendingRequest, *, blocking: bool) -> None:
        from askcard.hosts.notebook.card import ask_with_card  # a replay can spare anywidget

        kernel = self.kernel
        try:
            if isinstance(kernel, UnknownKernel):
                raise kernel
            show_above(pending.prompt.evidence)
            await ask_with_card(kernel, pending, self.on_first_output, blocking=blocking)
        except UnknownKernel as error:
            _ask_in_plain_text(pending, error, input, blocking=blocking)
        except NotLoaded as error:
            if not error.can_prompt:
                raise CannotAsk(
                    f"No card can be shown: {error}. Plain text reaches only the page that ran "
                    "the cell, so run the cell again."
                ) from error
            from askcard.hosts.notebook.prompting import PageReplaced, input_on_page

            assert isinstance(kernel, Kernel)
            box = partial(input_on_page, kernel, pending) if kernel.cell.is_from_page else input
            try:
                _ask_in_plain_text(pending, error, box, blocking=blocking)
            except PageReplaced:  # the new page may well be able to draw a card
                await self.ask(pending, blocking=blocking)

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        if isinstance(self.kernel, Kernel):
            show_above(prompt.evidence)
            Output(self.kernel).show(record_bundle(prompt, response, note=note))
            show_chosen_charts(self.kernel, prompt, response)
            if response.outcome == "not_asked":
                self.on_first_output()


@dataclass(frozen=True)
class OutsideHost(Host):
    """Asks for an agent outside the kernel. Its card has no cell, and floats over the page."""

    kernel: Kernel

    async def ask(self, pending: PendingRequest, *, blocking: bool) -> None:
        from askcard.hosts.notebook.card import ask_with_card

        pending.caller = self.kernel.cell.caller
        try:
            await ask_with_card(self.kernel, pending, lambda: None, blocking=blocking)
        except NotLoaded:
            raise CannotAsk(NO_PAGE) from None


def _ask_in_plain_text(
    pending: PendingRequest, why: Exception, input_box: Callable[[str], str], *, blocking: bool
) -> None:
    """Ask through the kernel's `input_box`, or raise CannotAsk if this caller cannot use that."""
    obstacles = {
        "an async ask": not blocking,
        "an ask with a timeout": pending.timeout is not None,
        "an ask that waits in an inbox": pending.poll_elsewhere is not None,
        "a worker thread": not on_main_thread(),
        "a cell whose output is captured": isinstance(sys.stdout, io.StringIO),
        # A kernel lends its own `input` to cells alone.
        "code outside a running cell": getattr(input, "__module__", None) == "builtins",
    }
    if caller := next(filter(obstacles.get, obstacles), None):
        raise CannotAsk(
            f"No card can be shown: {why}. Plain text cannot serve {caller} in a kernel; "
            "call askcard.ask() from the cell itself, without a timeout."
        ) from why
    print(f"askcard is asking in plain text, because {why}.\n")
    TerminalWait(pending, input_box=input_box).block()
