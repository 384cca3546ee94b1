"""Finds out where the calling code runs, at the moment that it asks."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from askcard.hosts.host import Host
from askcard.hosts.notebook.host import USE_CARD, NotebookHost, OutsideHost
from askcard.hosts.notebook.kernel import ForkedKernel, Kernel, UnknownKernel, find_kernel
from askcard.hosts.terminal.host import TerminalHost
from askcard.model.base import well_formed
from askcard.model.errors import CannotAsk
from askcard.model.secrets import masked_text


class _NobodyHost(TerminalHost):
    """Prints records as a terminal does, but refuses to ask."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def check(self) -> None:
        raise CannotAsk(self._reason)


def current_kernel() -> Kernel | None:
    with suppress(UnknownKernel):
        return find_kernel()
    return None


def notebook_path() -> str:
    """The notebook's path as the Jupyter server or VS Code gave it to this kernel, or ""."""
    kernel = current_kernel()
    return kernel.cell.notebook if kernel else os.environ.get("JPY_SESSION_NAME", "")


def program_name() -> str:
    """The notebook or script that is running, in words for a person."""
    if current_kernel():
        name = notebook_path() or masked_text(next(iter(runner_notebooks()), "a notebook"))
    else:
        script = getattr(sys.modules.get("__main__"), "__file__", None)
        name = script if script else "Python"
    return well_formed(name)


@cache
def runner_notebooks() -> tuple[str, ...]:
    """papermill and nbconvert tell the kernel no name, but their command line holds it."""
    import psutil

    with suppress(psutil.Error):
        arguments = psutil.Process(os.getppid()).cmdline()
        return tuple(each for each in arguments if each.endswith(".ipynb"))
    return ()


def find_host(on_first_output: Callable[[], None]) -> Host:
    """`on_first_output` is called once a notebook shows a card, or the record of a skipped one."""
    if reason := _why_app_cannot_wait():
        return _NobodyHost(reason)
    try:
        kernel = find_kernel()
    except ForkedKernel as error:
        return _NobodyHost(f"Nobody can answer: {error}. Ask before you start it, or use threads.")
    except UnknownKernel as error:
        return NotebookHost(error, on_first_output)
    if kernel is None:
        return TerminalHost()
    return OutsideHost(kernel) if kernel.cell.caller else NotebookHost(kernel, on_first_output)


def _why_app_cannot_wait() -> str:
    """Return the cause and the cure in a web app, where a wait would block its own answer."""
    if (marimo := sys.modules.get("marimo")) and marimo.running_in_notebook():
        return (
            f"marimo delivers no answer while a cell is running. {USE_CARD} "
            "Wrap it in mo.ui.anywidget(...) to make its response reactive."
        )
    if _is_served_by_bokeh():
        return (
            f"A Panel or Bokeh app cannot wait for an answer. {USE_CARD} "
            "Wrap it in panel.pane.IPyWidget(...), which needs ipywidgets_bokeh."
        )
    if (solara := sys.modules.get("solara.server.kernel_context")) and solara.contexts:
        return f"A Solara app cannot wait for an answer. {USE_CARD}"
    if (streamlit := sys.modules.get("streamlit.runtime")) and streamlit.exists():
        return "Streamlit cannot show a card. Answer from your own form with Session(answerer=...)."
    return ""


def _is_served_by_bokeh() -> bool:
    if (bokeh := sys.modules.get("bokeh.io")) is None:
        return False
    # A worker thread has no document, but the app's script has a module of this name.
    is_script = any(name.startswith("bokeh_app_") for name in list(sys.modules))
    return is_script or bokeh.curdoc().session_context is not None
