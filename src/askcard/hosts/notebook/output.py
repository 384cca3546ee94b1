"""The outputs of the cell that asks: showing one, replacing it, and keeping track of them all."""

import sys
import threading
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from askcard.card.protocol import EarlierOutput
from askcard.hosts.notebook.cell import Message
from askcard.hosts.notebook.kernel import Kernel, flush_printed_text
from askcard.model import Response
from askcard.model.prompt import Evidence, Prompt
from askcard.render.previews import chosen_previews
from askcard.text.capture import open_figures

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_NOTHING = {"text/plain": ""}
# By the id of the run that each belongs to.
journals: dict[str, "Journal"] = {}


class Output:
    """One output, which `show` replaces in place. An outside agent has no cell, and gets none."""

    def __init__(self, kernel: Kernel, display_id: str = "") -> None:
        self._kernel = kernel
        self.id = display_id or uuid.uuid4().hex
        self._is_shown = False
        self._holds_widget = False
        self.is_empty = True

    def show(self, data: Mapping[str, Any], metadata: Mapping[str, Any] | None = None) -> None:
        cell = self._kernel.cell
        content = {
            "data": dict(data),
            "metadata": dict(metadata or {}),
            "transient": {"display_id": self.id},
        }
        # jupyter-server-documents adds an update as a new output. The page replaces the widget.
        if not (cell.caller or (self._holds_widget and cell.is_run_by_server)):
            msg_type = "update_display_data" if self._is_shown else "display_data"
            self._kernel.publish(msg_type, content)
        self._is_shown, self._holds_widget = True, _WIDGET_VIEW in data
        self.is_empty = data == _NOTHING

    def clear(self) -> None:
        """Make the output empty, since the protocol cannot remove one."""
        if not self.is_empty:
            self.show(_NOTHING)


def show_chosen_charts(kernel: Kernel, prompt: Prompt[object], response: Response) -> None:
    """A record runs no scripts, so each chart of the chosen preview gets an output under it."""
    for _, drawing in chosen_previews(prompt, response):
        for chart in drawing.charts if drawing else ():
            Output(kernel).show(chart)


def show_interactive(evidence: Sequence[Evidence]) -> None:
    """Display the evidence that needs scripts, which a card cannot hold."""
    from IPython.display import display

    untyped_display: Any = display
    for exhibit in evidence:
        if exhibit.html is None:
            untyped_display(exhibit.thing)


def show_above(evidence: Sequence[Evidence]) -> None:
    """Display the evidence and the cell's figures now, since the answer may depend on them."""
    show_interactive(evidence)  # this draws the rest of `show=` too, which closes its figures
    inline = sys.modules.get("matplotlib_inline.backend_inline")
    # An empty figure is still to be drawn on, perhaps with the answer.
    if inline and any(axes.has_data() for figure in open_figures() for axes in figure.axes):
        inline.flush_figures()


@contextmanager
def keeping_journal(kernel: Kernel) -> Iterator["Journal"]:
    """Keep what the running cell shows during the block. A nested block shares the journal."""
    if outer := journals.get(kernel.cell.run_id):
        yield outer
        return
    journal = journals[kernel.cell.run_id] = Journal(kernel.cell.run_id)
    try:
        with kernel.watching_output(journal.note):
            if kernel.cell.takes_input:  # an empty output that marks where the journal starts
                Output(kernel).show({"text/plain": ""}, {"askcard_journal": journal.mark})
            yield journal
    finally:
        del journals[kernel.cell.run_id]


class Journal:
    """The outputs of a run since the one that bears `mark`, for a page that was reloaded."""

    def __init__(self, run_id: str) -> None:
        self.mark = f"{run_id}.{uuid.uuid4().hex[:8]}"
        self._outputs: list[tuple[str, Message]] = []
        self._lock = threading.Lock()

    def note(self, msg_type: str, content: Message) -> None:
        with self._lock:
            if msg_type == "clear_output":
                self._outputs.clear()
            elif msg_type == "update_display_data":
                for _, shown in self._outputs:
                    if _display_id(shown) == _display_id(content):
                        shown.update(content)
            elif msg_type in ("display_data", "stream", "error"):
                self._outputs.append((msg_type, dict(content)))

    def is_last(self, display_id: str) -> bool:
        """Return whether the display with this id is the last output of the cell."""
        flush_printed_text()
        with self._lock:
            return not self._outputs or _display_id(self._outputs[-1][1]) == display_id

    def so_far(self) -> EarlierOutput:
        with self._lock:
            return EarlierOutput(mark=self.mark, messages=self._outputs)


def _display_id(content: Message) -> Any:
    return (content.get("transient") or {}).get("display_id")
