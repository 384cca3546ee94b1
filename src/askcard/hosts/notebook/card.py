"""The life of a card that code waits for: shown, perhaps reloaded, and left as a record."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import traitlets

from askcard.card.pending import PendingRequest
from askcard.card.protocol import Presence
from askcard.card.widget import CardWidget
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.loading import NotLoaded
from askcard.hosts.notebook.output import Output, journals, show_chosen_charts
from askcard.hosts.notebook.waiting import Wait
from askcard.hosts.terminal.printing import format_questions
from askcard.text.plaintext import printable

# A reloaded page may show no further output from the running cell. Then the widget that it has
# already loaded is kept here, by the run's id, and is used again for that cell's next question.
_spare_cards: dict[str, "_WaitingCard"] = {}
# The clients that have drawn a card. The next has no time limit to load, so a laptop may sleep.
_capable_clients: set[str] = set()


@contextmanager
def on_rerun(kernel: Kernel, call: Callable[[], None]) -> Iterator[None]:
    """Call `call` if the cell that asked is run again during the block."""

    def before_cell(info: Any) -> None:
        if kernel.cell.handle and getattr(info, "cell_id", None) == kernel.cell.handle:
            call()

    kernel.events.register("pre_run_cell", before_cell)
    try:
        yield
    finally:
        kernel.events.unregister("pre_run_cell", before_cell)


async def ask_with_card(
    kernel: Kernel, pending: PendingRequest, on_first_load: Callable[[], None], *, blocking: bool
) -> None:
    """Show the request under its cell, and replace it by its record once it has settled."""
    wait, client = Wait(kernel, pending), kernel.cell.client

    def on_loaded(is_first: bool) -> None:
        _capable_clients.add(client)
        wait.loading.note_loaded()
        if is_first:
            on_first_load()

    with wait.listening(blocking=blocking), on_rerun(kernel, lambda: pending.abandon("cancelled")):
        if card := _spare_cards.pop(kernel.cell.run_id, None):
            card.on_loaded = on_loaded
            card.switch_to(pending)
        else:
            card = _WaitingCard(kernel, pending, on_loaded)
        if client and client in _capable_clients:
            wait.loading.note_loaded()
        notice = None
        try:
            card.display(pending.token)
            if blocking:
                wait.block()
            else:
                await wait.suspend()
        except NotLoaded as error:
            notice = {"text/plain": printable(f"The card was closed: {error}.")}
            raise
        finally:
            if notice:  # its request stays open, to be asked in plain text
                card.replace_with(notice)
            else:
                pending.abandon("cancelled")
                card.leave_record()
            card.put_away()


class _WaitingCard(CardWidget):
    """A card with an output of its own. `on_loaded` is told whether the page is the first."""

    # A Layout would be a second widget for the page to load.
    layout = traitlets.Any(None).tag(sync=True)

    def __init__(
        self, kernel: Kernel, pending: PendingRequest, on_loaded: Callable[[bool], None]
    ) -> None:
        self.on_loaded = on_loaded
        self._kernel = kernel
        self._loads = 0
        self._page_follows_cell = False
        self._output = Output(kernel)
        self._output_lock = threading.Lock()
        super().__init__(pending)

    def display(self, display_id: str = "") -> None:
        """Show the card in a new output, at the end of its cell."""
        self._output = Output(self._kernel, display_id)
        self._output.show(*self.bundle(format_questions(self.pending.request)))

    def replace_with(self, data: dict[str, str]) -> None:
        with self._output_lock:
            self._output.show(data)

    def leave_record(self) -> None:
        """Replace the settled card by its record.

        Where only a page can replace an output, and the card was not answered on one, there may be
        no page. Then the record gets a new output.
        """
        kernel, pending = self._kernel, self.pending
        if kernel.cell.may_ignore_updates and pending.keep_draft:
            record = self.end(vanish=True)
            self.replace_with({"text/plain": ""})
            Output(kernel).show(record)
        else:
            self.replace_with(self.end())
        assert pending.response is not None
        show_chosen_charts(kernel, pending.prompt, pending.response)

    def put_away(self) -> None:
        """Close the widget, unless a reloaded page needs it for the cell's next question."""
        kernel, run_id = self._kernel, self._kernel.cell.run_id
        is_needed = self._loads > 1 and not self._page_follows_cell and kernel.cell_is_running()
        if not is_needed or _spare_cards.setdefault(run_id, self) is not self:
            super().close()
            return

        def after_cell(_result: object) -> None:
            kernel.events.unregister("post_run_cell", after_cell)
            if spare := _spare_cards.pop(run_id, None):
                spare.close()

        kernel.events.register("post_run_cell", after_cell)

    def close(self) -> None:
        """Closed from outside, as by `Widget.close_all()`, the card could never be answered."""
        if self.comm is not None:
            self.pending.abandon("cancelled")
        super().close()

    def _note_presence(self, presence: Presence) -> None:
        if presence.type == "loaded":
            self._loads += 1
            self._page_follows_cell = False
            self.on_loaded(self._loads == 1)
        elif presence.type == "following":
            self._page_follows_cell = True
        elif presence.type == "missed" and (journal := journals.get(self._kernel.cell.run_id)):
            self.send(journal.so_far().model_dump())
        elif presence.type in ("cleared", "undrawn"):
            self._display_again(is_gone=presence.type == "cleared")

    def _display_again(self, *, is_gone: bool) -> None:
        """A card that may still be there is moved only while its cell can take a new output."""
        with self._output_lock:
            if self.pending.response is None and (is_gone or self._kernel.cell_is_running()):
                self._output.clear()  # in case the front end has kept it after all
                self.display()
