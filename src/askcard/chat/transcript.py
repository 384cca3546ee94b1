"""Shows one turn of a chat as it arrives: as output in a notebook, else as printed text."""

import threading
import time

from askcard.hosts.detect import current_kernel
from askcard.hosts.output import Output
from askcard.hosts.terminal import say
from askcard.markdown import plain_html, prose_html
from askcard.model.base import well_formed
from askcard.plaintext import printable
from askcard.render.record import reply_bundle

# Each redraw renders the whole text so far, so a fast stream is not drawn chunk by chunk.
_REDRAW_SECONDS = 0.05


class Speech:
    def __init__(self, speaker: str, *, is_markdown: bool = True) -> None:
        self._speaker = speaker
        self._to_html = prose_html if is_markdown else plain_html
        self._kernel = current_kernel()
        self._output = Output(self._kernel) if self._kernel else None
        self._chunks: list[str] = []
        self._is_printed = False
        self._lock = threading.RLock()
        self._drawn_at = 0.0
        self._redraw: threading.Timer | None = None

    @property
    def text(self) -> str:
        return well_formed("".join(self._chunks))  # chunks may split a character between them

    def add(self, chunk: str, *, is_partial: bool = False) -> None:
        with self._lock:
            self._chunks.append(chunk)
            if not is_partial:
                return
            if self._output is None:
                self._print(chunk)
            elif time.monotonic() - self._drawn_at >= _REDRAW_SECONDS:
                self._draw()
            elif self._redraw is None:  # or these words would stay hidden through a pause
                self._redraw = threading.Timer(_REDRAW_SECONDS, self._draw_late)
                self._redraw.start()

    def end(self, *, replaced_by_card: bool = False) -> None:
        with self._lock:
            self._cancel_redraw()
            if self._output is None:
                if not self._is_printed and not replaced_by_card:
                    self._print(self.text)
                if self._is_printed:
                    say("\n")
            elif replaced_by_card and self._kernel and self._kernel.cell.takes_input:
                self._output.clear()
            else:
                self._draw()

    def _print(self, text: str) -> None:
        lead = "" if self._is_printed else f"{self._speaker}: "
        self._is_printed = True
        say(lead + text, end="")

    def _draw(self) -> None:
        assert self._output is not None
        self._cancel_redraw()
        text = self.text
        self._output.show(reply_bundle(self._speaker, self._to_html(text), printable(text)))
        self._drawn_at = time.monotonic()

    def _draw_late(self) -> None:
        with self._lock:
            if self._redraw is threading.current_thread():
                self._draw()

    def _cancel_redraw(self) -> None:
        if self._redraw is not None:
            self._redraw.cancel()
            self._redraw = None
