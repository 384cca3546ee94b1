"""Keeps what a running cell shows, so that it can be shown again to a page that was reloaded."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from askcard.card.protocol import EarlierOutput
from askcard.hosts.notebook.kernel import Kernel, Message, flush_printed_text
from askcard.hosts.notebook.output import Output

_journals: dict[str, "Journal"] = {}


def journal_of(kernel: Kernel) -> "Journal | None":
    return _journals.get(kernel.cell.run_id)


@contextmanager
def keeping_journal(kernel: Kernel) -> Iterator["Journal"]:
    if outer := journal_of(kernel):
        yield outer
        return
    journal = _journals[kernel.cell.run_id] = Journal(kernel.cell.run_id)
    try:
        with kernel.watching_output(journal.note):
            if kernel.cell.takes_input:  # an empty output that marks where the journal starts
                Output(kernel).show({"text/plain": ""}, {"askcard_journal": journal.mark})
            yield journal
    finally:
        del _journals[kernel.cell.run_id]


class Journal:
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
