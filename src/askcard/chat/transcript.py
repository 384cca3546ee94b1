"""Shows a chat from top to bottom as it goes: as a cell's output, else as printed text."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from typing_extensions import Self

from askcard.hosts.activity import THINKING, indicator
from askcard.hosts.detect import current_kernel
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Journal, Output, keeping_journal
from askcard.hosts.terminal.console import say
from askcard.model import Response
from askcard.model.base import well_formed
from askcard.model.secrets import masked_text
from askcard.render.record import SUMMARY_CHARS, activity_html, speech_bundle
from askcard.text.markdown import plain_html, prose_html
from askcard.text.plaintext import printable

# Each redraw renders and sends the whole text so far. So the longer that is, the longer the pause
# between two, which keeps the cost of a stream in proportion to its length.
_REDRAW_SECONDS = 0.05
_REDRAWN_CHARS_PER_SECOND = 40_000


class Transcript(ExitStack):
    """What the person, the agent and askcard say in one chat."""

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

    def show_long_text(self, response: Response) -> None:
        """Show in full what the person typed, where the record's one line cuts it short."""
        for text in [response.message, *(answer.custom for answer in response.answers)]:
            if self._kernel and (len(text) > SUMMARY_CHARS or "\n" in text.strip()):
                self.person_said(text)

    @contextmanager
    def agent_speech(self) -> Iterator["Speech"]:
        """Yield the place for one reply. What it holds stays on show, even after an error."""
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

    @property
    def last_part(self) -> str:
        """The text after the last output of a tool. A card can replace only this part."""
        return self.text

    @contextmanager
    def working(self) -> Iterator[None]:
        """Show during the block that the agent is working."""
        yield

    def add(self, chunk: str, *, is_partial: bool = False) -> None:
        self._chunks.append(chunk)
        if is_partial:
            say(chunk if self.is_printed else f"Agent: {chunk}", end="")
            self.is_printed = self._line_is_open = True

    def make_way_for_card(self) -> None:
        """End the printed line, or hide the drawn text: the card holds the same words."""
        if self._line_is_open:
            say("\n")
        self._line_is_open = False

    def end(self) -> None:
        self.make_way_for_card()
        if self.text and not self.is_printed:
            say(f"Agent: {self.text}\n")
            self.is_printed = True


class _DrawnSpeech(Speech):
    """The reply so far, above a line that says what the agent is working on.

    Where a tool shows something in the middle of the reply, both go on below that.
    """

    def __init__(self, kernel: Kernel, journal: Journal) -> None:
        super().__init__()
        self._kernel, self._journal = kernel, journal
        self._output: Output | None = None
        self._first_chunk = 0
        self._has_words = False
        self._is_working = False
        self._activity = THINKING
        self._open_questions = 0
        self._lock = threading.RLock()
        self._next_draw = 0.0
        self._redraw: threading.Timer | None = None

    @property
    def last_part(self) -> str:
        return well_formed("".join(self._chunks[self._first_chunk :]))

    @contextmanager
    def working(self) -> Iterator[None]:
        outer = indicator.get()
        indicator.set(self)
        self._is_working = True
        try:
            self.work_on(THINKING)
            yield
        finally:
            self._is_working = False
            indicator.set(outer)

    def work_on(self, activity: str) -> None:
        with self._lock:
            self._activity = activity
            if self._is_working and not self._open_questions:
                self._move_below_other_output()
                self._draw()

    def count_questions(self, change: int) -> None:
        with self._lock:
            self._open_questions += change
            if self._is_working and self._open_questions:
                self._draw()
            self.work_on(self._activity)

    def add(self, chunk: str, *, is_partial: bool = False) -> None:
        with self._lock:
            if chunk.strip():
                self._move_below_other_output()
                if not self._has_words:
                    self._has_words, self._next_draw = True, 0.0
            self._chunks.append(chunk)
            if not is_partial:
                return
            if (pause := self._next_draw - time.monotonic()) <= 0:
                self._draw()
            elif self._redraw is None:  # or these words would stay hidden while the stream pauses
                self._redraw = threading.Timer(pause, self._draw_late)
                self._redraw.start()

    def make_way_for_card(self) -> None:
        with self._lock:
            self._cancel_redraw()
            self._output = self._output or Output(self._kernel)
            self._output.show({"text/plain": ""})  # keeps its place above the card

    def end(self) -> None:
        with self._lock:
            self._draw()

    def _move_below_other_output(self) -> None:
        if self._output and not self._journal.is_last(self._output.id):
            self._draw(is_final=True)
            self._output, self._first_chunk, self._has_words = None, len(self._chunks), False

    def _draw(self, *, is_final: bool = False) -> None:
        self._cancel_redraw()
        text = masked_text(self.last_part)
        bundle = {"text/plain": ""}
        if text.strip():
            bundle = speech_bundle("Agent", prose_html(text), printable(text))
        if self._is_working and not (self._open_questions or is_final):
            bundle["text/html"] = bundle.get("text/html", "") + activity_html(self._activity)
        if "text/html" in bundle:
            self._output = self._output or Output(self._kernel)
            self._output.show(bundle)
        elif self._output:
            self._output.clear()
        pause = max(_REDRAW_SECONDS, len(text) / _REDRAWN_CHARS_PER_SECOND)
        self._next_draw = time.monotonic() + pause

    def _draw_late(self) -> None:
        with self._lock:
            if self._redraw is threading.current_thread():
                self._draw()

    def _cancel_redraw(self) -> None:
        if self._redraw is not None:
            self._redraw.cancel()
            self._redraw = None
