"""Finds out where the calling code runs, at the moment that it asks."""

import sys
from collections.abc import Callable
from contextlib import suppress

from askcard.errors import CannotAsk
from askcard.hosts.host import Host
from askcard.hosts.kernel import ForkedKernel, Kernel, UnknownKernel, find_kernel
from askcard.hosts.notebook import USE_CARD, NotebookHost
from askcard.hosts.terminal import TerminalHost


class _NobodyHost(TerminalHost):
    def __init__(self, reason: str) -> None:
        self._reason = reason

    def check(self) -> None:
        raise CannotAsk(self._reason)


def current_kernel() -> Kernel | None:
    with suppress(UnknownKernel):
        return find_kernel()
    return None


def find_host(on_first_output: Callable[[], None]) -> Host:
    """`on_first_output` is called once a notebook shows a card, or the record of a skipped one."""
    marimo = sys.modules.get("marimo")
    if marimo is not None and marimo.running_in_notebook():
        return _NobodyHost(
            f"marimo delivers no answer while a cell is running. {USE_CARD} "
            "Wrap it in mo.ui.anywidget(...) to make its response reactive."
        )
    try:
        kernel = find_kernel()
    except ForkedKernel as error:
        return _NobodyHost(f"Nobody can answer: {error}. Ask before you start it, or use threads.")
    except UnknownKernel as error:
        return NotebookHost(error, on_first_output)
    return NotebookHost(kernel, on_first_output) if kernel else TerminalHost()
