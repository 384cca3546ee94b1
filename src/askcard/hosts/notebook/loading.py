"""How long to wait for a front end to load a card.

A front end that is there and does not load the card cannot draw it. A notebook's page may also be
closed for the night, and then the card must wait: a prompt in plain text would go to nobody.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output

LOAD_SECONDS = 15.0
# A page that has just been opened has the whole notebook to load first.
NEW_PAGE_LOAD_SECONDS = 45.0
# VS Code first asks whether it may download a widget's script, and waits for the person.
VS_CODE_LOAD_SECONDS = 120.0
# The pause between two calls for pages. It grows, since a server keeps them for an absent page.
_SHORTEST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60.0

_RESTART = "if askcard or anywidget was just installed, restart Jupyter and reload the page"
_ALLOW_SCRIPT = (
    "VS Code must download anywidget's script: add jsdelivr.com and unpkg.com to its setting "
    "jupyter.widgetScriptSources, and reload the window"
)
_NO_PAGE = (
    "askcard is waiting for a page that can show this question. Open the notebook in JupyterLab "
    "or Notebook 7, or interrupt the kernel to stop waiting."
)


class NotLoaded(Exception):
    """The front end never ran the card's script.

    `can_prompt` is false if it is not the one that ran the cell, which alone gets `input()`.
    """

    def __init__(self, seconds: float, cure: str, *, can_prompt: bool = True) -> None:
        super().__init__(f"the front end did not load the card within {seconds:g} s ({cure})")
        self.can_prompt = can_prompt


class LoadWatch:
    """Gives up on a card that is not loaded in time by a front end that is known to be there."""

    def __init__(self, kernel: Kernel) -> None:
        self._cell = kernel.cell
        self._call = kernel.call_for_pages(self._note_page)
        self._no_page_note = Output(kernel)
        self._is_loaded = False
        self._seconds = 0.0
        self._next_call = _SHORTEST_PAUSE_SECONDS
        # When each page first replied, and when it last did, by its client id.
        self._replies: dict[str, tuple[float, float]] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._call.close()
            self._no_page_note.clear()

    def note_loaded(self) -> None:
        self._is_loaded = True

    def advance(self, seconds: float) -> None:
        """Count `seconds` in which the kernel was listening. Raises NotLoaded once time is up."""
        self._seconds += seconds
        if self._is_loaded:
            self._no_page_note.clear()
        elif self._cell.is_from_page:
            self._check_pages()
        elif self._cell.is_from_vs_code:
            if self._seconds >= VS_CODE_LOAD_SECONDS:
                raise NotLoaded(VS_CODE_LOAD_SECONDS, _ALLOW_SCRIPT)
        elif self._seconds >= LOAD_SECONDS:
            raise NotLoaded(LOAD_SECONDS, _RESTART)

    def _check_pages(self) -> None:
        replies = dict(self._replies)
        for client, (first, last) in replies.items():
            ran_the_cell = client == self._cell.client
            limit = LOAD_SECONDS if ran_the_cell else NEW_PAGE_LOAD_SECONDS
            if last - first >= limit:
                raise NotLoaded(limit, _RESTART, can_prompt=ran_the_cell)
        if self._seconds >= LOAD_SECONDS and not replies and self._no_page_note.is_empty:
            # For a front end that is there, but does not reply as Jupyter's own pages do.
            self._no_page_note.show({"text/plain": _NO_PAGE})
        if self._seconds >= self._next_call:
            silence = self._seconds - max((last for _, last in replies.values()), default=0)
            pause = min(max(silence / 4, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
            self._next_call = self._seconds + pause
            self._call.send()

    def _note_page(self, client: str) -> None:
        now = self._seconds
        first, last = self._replies.get(client, (now, now))
        # A page that was cut off for a while had no chance to load the card meanwhile.
        was_away = now - last > 5 * _SHORTEST_PAUSE_SECONDS
        self._replies[client] = (now if was_away else first, now)
        self._next_call = min(self._next_call, now + _SHORTEST_PAUSE_SECONDS)
