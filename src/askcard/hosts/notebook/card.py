"""The life of a card that a cell waits for: shown, perhaps reloaded, and left as a record."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import traitlets

from askcard.card.pending import PendingRequest
from askcard.card.protocol import Presence
from askcard.card.widget import CardWidget
from askcard.hosts.notebook.journal import journal_of
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.loading import NotLoaded
from askcard.hosts.notebook.output import Output, show_chosen_charts
from askcard.hosts.notebook.waiting import Wait
from askcard.hosts.terminal.replies import format_questions
from askcard.text.plaintext import printable

_lock = threading.Lock()
# A reloaded page may show no further output from the running cell. Then the widget that it has
# already loaded is kept here, by the run's id, and is used again for that cell's next question.
_came_back: dict[str, list["_CardSlot"]] = {}
# The clients that have drawn a card. The next has no time limit to load, so a laptop may sleep.
_capable_clients: set[str] = set()


@contextmanager
def cancelled_by_rerun(kernel: Kernel, pending: PendingRequest) -> Iterator[None]:
    """Cancel `pending` if the cell that asked is run again during the block."""

    def before_cell(info: Any) -> None:
        if kernel.cell.handle and getattr(info, "cell_id", None) == kernel.cell.handle:
            pending.abandon("cancelled")

    kernel.events.register("pre_run_cell", before_cell)
    try:
        yield
    finally:
        kernel.events.unregister("pre_run_cell", before_cell)


class _UnplacedCard(CardWidget):
    """A card without a Layout, which would be a second widget for the page to load."""

    layout = traitlets.Any(None).tag(sync=True)


class _CardSlot:
    """A card's widget, the output that it is shown in, and how many pages have loaded it."""

    def __init__(
        self, kernel: Kernel, pending: PendingRequest, on_loaded: Callable[[], None]
    ) -> None:
        self._kernel = kernel
        self.loads = 0
        self.is_followed = False
        self.on_loaded = on_loaded
        self._output = Output(kernel)
        self._output_lock = threading.Lock()
        self.widget = _UnplacedCard(pending, self._on_presence)
        # Closed from outside, as by Widget.close_all(), it could never be answered.
        self.widget.observe(self._on_closed, "comm")

    def display(self) -> None:
        """Show the card in a new output, at the end of its cell."""
        self._output = Output(self._kernel, self.widget.pending.token)
        self._output.show(*self.widget.bundle(format_questions(self.widget.pending.request)))

    def replace_with(self, data: dict[str, str]) -> None:
        with self._output_lock:
            self._output.show(data)

    def close(self) -> None:
        self.widget.unobserve(self._on_closed, "comm")
        self.widget.close()

    def _on_closed(self, _change: object) -> None:
        self.widget.pending.abandon("cancelled")

    def _display_again(self) -> None:
        with self._output_lock:
            if self.widget.pending.response is None:
                self._output.clear()  # in case the front end has kept it after all
                self._output = Output(self._kernel)
                self._output.show(
                    *self.widget.bundle(format_questions(self.widget.pending.request))
                )

    def _on_presence(self, presence: Presence) -> None:
        if presence.type in ("cleared", "undrawn"):
            # A card that may still be there is moved only while its cell can take a new output.
            if presence.type == "cleared" or self._kernel.cell_is_running():
                self._display_again()
            return
        if presence.type == "missed":
            if journal := journal_of(self._kernel):
                self.widget.send(journal.so_far().model_dump())
            return
        self.is_followed = presence.type == "following"
        if presence.type == "loaded":
            self.loads += 1
            self.on_loaded()


@contextmanager
def shown(
    kernel: Kernel, pending: PendingRequest, on_first_load: Callable[[], None], *, blocking: bool
) -> Iterator[Wait]:
    """Show the request under its cell, and replace it by its record when the block ends."""
    wait = Wait(kernel, pending)

    def on_loaded() -> None:
        _capable_clients.add(kernel.cell.client)
        wait.loading.note_loaded()
        if slot.loads == 1:
            on_first_load()

    with ExitStack() as stack:
        stack.enter_context(wait.listening(blocking=blocking))
        stack.enter_context(cancelled_by_rerun(kernel, pending))
        slot = _take_slot(kernel, pending, on_loaded)
        if slot.loads or kernel.cell.client in _capable_clients:
            wait.loading.note_loaded()
        notice = None
        try:
            slot.display()
            yield wait
        except NotLoaded as error:
            notice = {"text/plain": printable(f"The card was closed: {error}.")}
            raise
        finally:
            # A card that never loaded leaves its request open, to be asked in plain text.
            if notice is None:
                pending.abandon("cancelled")
            slot.replace_with(notice or slot.widget.end())
            if pending.response is not None:
                show_chosen_charts(kernel, pending.prompt, pending.response)
            _leave_slot(kernel, slot)


def _take_slot(kernel: Kernel, pending: PendingRequest, on_loaded: Callable[[], None]) -> _CardSlot:
    with _lock:
        free = _came_back.get(kernel.cell.run_id)
        slot = free.pop() if free else None
    if slot is None:
        return _CardSlot(kernel, pending, on_loaded)
    slot.on_loaded = on_loaded
    slot.widget.switch_to(pending)
    return slot


def _leave_slot(kernel: Kernel, slot: _CardSlot) -> None:
    if slot.loads < 2 or slot.is_followed or not kernel.cell_is_running():
        slot.close()
        return
    with _lock:
        if not _came_back:
            kernel.events.register("post_run_cell", _close_at_cell_end(kernel))
        _came_back.setdefault(kernel.cell.run_id, []).append(slot)


def _close_at_cell_end(kernel: Kernel) -> Callable[[object], None]:
    def after_cell(_result: object) -> None:
        with _lock:
            kernel.events.unregister("post_run_cell", after_cell)
            slots = [slot for free in _came_back.values() for slot in free]
            _came_back.clear()
        for slot in slots:
            slot.close()

    return after_cell
