"""Finds out who can answer here, and asks them: with a card, in plain text, or not at all."""

import sys
from collections.abc import Callable
from typing import NoReturn

from askcard.card.prompt import Prompt
from askcard.errors import CannotAsk
from askcard.hosts.kernel import Cell, ForkedKernel, Kernel, UnknownKernel, find_kernel
from askcard.hosts.main_thread import on_main_thread
from askcard.hosts.output import Output
from askcard.hosts.terminal import CURES, ask_in_text, ask_in_text_async
from askcard.model import Request, Response

_USE_CARD = "Use askcard.Card(...), which shows the question without waiting."


class Host:
    """Where the calling code runs, at the moment that it asks."""

    def __init__(self) -> None:
        self.kernel: Kernel | None = None
        self._unknown: UnknownKernel | None = None
        try:
            self.kernel = find_kernel()
        except UnknownKernel as error:
            self._unknown = error

    @property
    def cell(self) -> Cell | None:
        return self.kernel.cell if self.kernel else None

    @property
    def is_interactive_notebook(self) -> bool:
        return self.kernel is not None and self.kernel.cell.takes_input

    def show(self, bundle: dict[str, str]) -> None:
        """Static output, where there is a notebook to hold it."""
        if self.kernel:
            Output(self.kernel).show(bundle)

    def ask(
        self, prompt: Prompt, timeout: float | None, on_first_load: Callable[[], None]
    ) -> Response:
        if not self._is_notebook():
            return ask_in_text(prompt.request, timeout)
        from askcard.hosts.notebook import shown  # loads anywidget, which a script can do without
        from askcard.hosts.waiting import NotLoaded

        try:
            kernel = self._usable_kernel()
            with shown(
                kernel, prompt, timeout=timeout, blocking=True, on_first_load=on_first_load
            ) as wait:
                wait.block()
        except (UnknownKernel, NotLoaded) as error:
            return _fall_back(prompt.request, timeout, error)
        assert prompt.response is not None
        return prompt.response

    async def ask_async(
        self, prompt: Prompt, timeout: float | None, on_first_load: Callable[[], None]
    ) -> Response:
        if not self._is_notebook():
            return await ask_in_text_async(prompt.request, timeout)
        from askcard.hosts.notebook import shown
        from askcard.hosts.waiting import NotLoaded

        try:
            kernel = self._usable_kernel()
            with shown(
                kernel, prompt, timeout=timeout, blocking=False, on_first_load=on_first_load
            ) as wait:
                await wait.suspend()
        except (UnknownKernel, NotLoaded) as error:
            _refuse_fallback(error, "an async ask")
        assert prompt.response is not None
        return prompt.response

    def _is_notebook(self) -> bool:
        """Raises CannotAsk in a notebook that cannot answer while a cell runs."""
        marimo = sys.modules.get("marimo")
        if marimo is not None and marimo.running_in_notebook():
            raise CannotAsk(
                f"marimo delivers no answer while a cell is running. {_USE_CARD} "
                "Wrap it in mo.ui.anywidget(...) to make its response reactive."
            )
        if isinstance(self._unknown, ForkedKernel):
            raise CannotAsk(
                f"Nobody can answer: {self._unknown}. Ask before you start it, or use threads."
            )
        if self.kernel and not self.kernel.cell.takes_input:
            raise CannotAsk(
                "Nobody can answer while this cell runs: the notebook is run without input, as "
                f"by nbconvert, papermill, nbval or Voila. {CURES} In Voila: {_USE_CARD}"
            )
        return bool(self.kernel or self._unknown)

    def _usable_kernel(self) -> Kernel:
        if self._unknown:
            raise self._unknown
        assert self.kernel is not None
        return self.kernel


def _fall_back(request: Request, timeout: float | None, why: Exception) -> Response:
    if timeout is not None:
        _refuse_fallback(why, "an ask with a timeout")
    if not on_main_thread():
        _refuse_fallback(why, "a worker thread")
    if getattr(input, "__module__", None) == "builtins":  # a kernel lends its own to cells alone
        _refuse_fallback(why, "code outside a running cell")
    print(f"askcard is asking in plain text, because {why}.\n")
    return ask_in_text(request)


def _refuse_fallback(why: Exception, caller: str) -> NoReturn:
    raise CannotAsk(
        f"No card can be shown: {why}. Plain text cannot serve {caller} in a kernel; "
        "call askcard.ask() from the cell itself, without a timeout."
    ) from why
