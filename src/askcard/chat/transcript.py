"""Shows a chat from top to bottom as it goes: as a cell's output, else as printed text."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from typing_extensions import Self

from askcard.hosts.detect import current_kernel
from askcard.hosts.notebook.journal import Journal, keeping_journal
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output
from askcard.hosts.terminal.console import say
from askcard.model import Response
from askcard.model.base import well_formed
from askcard.model.secrets import masked_text
from askcard.render.record import SUMMARY_CHARS, speech_bundle
from askcard.text.markdown import plain_html, prose_html
from askcard.text.plaintext import printable

# Each redraw renders the whole text so far, so a fast stream is not drawn chunk by chunk.
_REDRAW_SECONDS = 0.05


class Transcript(ExitStack):
    def __enter__(self) -> Self:
        self._kernel = current_kernel()
        self._journal = self._kernel and self.enter_context(keeping_journal(self._kernel))
        return self

    def person_said(self, text: str) -> None:
        self._show("You", text)

    def remark(self, text: str) -> None:
        self._show("askcard", text)

    def has_shown(self, response: Response) -> bool:
        """Whether the host has left this message on the screen, as a record or as typed."""
        return response.source == "person" or (bool(self._kernel) and response.source == "replay")

    def spell_out(self, response: Response) -> None:
        """What a record's one line would cut short."""
        for text in [response.message, *(answer.custom for answer in response.answers)]:
            if self._kernel and (len(text) > SUMMARY_CHARS or "\n" in text.strip()):
                self.person_said(text)

    @contextmanager
    def agent_speech(self) -> Iterator["Speech"]:
        """However it ends, what the agent has said stays."""
        kernel, journal = self._kernel, self._journal
        speech = _DrawnSpeech(kernel, journal) if kernel and journal else Speech()
        try:
            yield speech
        finally:
            speech.end()

    def _show(self, speaker: str, text: str) -> None:
        text = masked_text(text)
        if self._kernel:
            Output(self._kernel).show(speech_bundle(speaker, plain_html(text), printable(text)))
        else:
            say(f"{speaker}: {text}\n")


class Speech:
    """One reply of the agent, printed."""

    def __init__(self) -> None:
        self._chunks: list[str] = []
        self.is_printed = False
        self._line_is_open = False

    @property
    def text(self) -> str:
        return well_formed("".join(self._chunks))  # chunks may split a character between them

    def add(self, chunk: str, *, is_partial: bool = False) -> None:
        self._chunks.append(chunk)
        if is_partial:
            say(chunk if self.is_printed else f"Agent: {chunk}", end="")
            self.is_printed = self._line_is_open = True

    def step_aside(self) -> None:
        """Makes way for a card that holds the same words."""
        if self._line_is_open:
            say("\n")
        self._line_is_open = False

    def end(self) -> None:
        self.step_aside()
        if self.text and not self.is_printed:
            say(f"Agent: {self.text}\n")


class _DrawnSpeech(Speech):
    """Where a tool shows something in the middle of it, the reply goes on below that."""

    def __init__(self, kernel: Kernel, journal: Journal) -> None:
        super().__init__()
        self._kernel, self._journal = kernel, journal
        self._output: Output | None = None
        self._first_chunk = 0
        self._lock = threading.RLock()
        self._drawn_at = 0.0
        self._redraw: threading.Timer | None = None

    def add(self, chunk: str, *, is_partial: bool = False) -> None:
        with self._lock:
            if self._output and chunk.strip() and not self._journal.is_last(self._output.id):
                self._draw()
                self._output, self._first_chunk = None, len(self._chunks)
            self._chunks.append(chunk)
            if not is_partial:
                return
            if self._output is None or time.monotonic() - self._drawn_at >= _REDRAW_SECONDS:
                self._draw()
            elif self._redraw is None:  # or these words would stay hidden through a pause
                self._redraw = threading.Timer(_REDRAW_SECONDS, self._draw_late)
                self._redraw.start()

    def step_aside(self) -> None:
        with self._lock:
            self._cancel_redraw()
            self._output = self._output or Output(self._kernel)
            self._output.show({"text/plain": ""})  # keeps its place above the card

    def end(self) -> None:
        with self._lock:
            self._draw()

    def _draw(self) -> None:
        self._cancel_redraw()
        text = masked_text(well_formed("".join(self._chunks[self._first_chunk :])))
        if text.strip():
            self._output = self._output or Output(self._kernel)
            self._output.show(speech_bundle("Agent", prose_html(text), printable(text)))
            self._drawn_at = time.monotonic()

    def _draw_late(self) -> None:
        with self._lock:
            if self._redraw is threading.current_thread():
                self._draw()

    def _cancel_redraw(self) -> None:
        if self._redraw is not None:
            self._redraw.cancel()
            self._redraw = None
