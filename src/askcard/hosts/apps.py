"""Web apps, where a wait would stop the very code that should deliver its answer."""

import sys

from askcard.hosts.notebook.host import USE_CARD


def why_app_cannot_wait() -> str:
    """The cause and the cure, or "" outside an app. It imports none of them."""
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
