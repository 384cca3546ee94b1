"""Small helpers over ipywidgets."""

from collections.abc import Callable

import anywidget
import ipywidgets
import traitlets

from askcard.card.bundled import static_trait


class PageAssets(anywidget.AnyWidget):
    """Draws nothing. It brings the explorer's styles and key handling to the page."""

    _esm = static_trait("explorer.js")
    _css = static_trait("explorer.css", "askcard.explorer")

    # The explorer's own model, whose output the script keeps readable in a saved notebook.
    view_id = traitlets.Unicode().tag(sync=True)


def box(style: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """A box that explorer.css lays out by the class `ax-<style>`."""
    return ipywidgets.Box(children).add_class(f"ax-{style}")


def button(label: str, action: Callable[[], None], tooltip: str = "") -> ipywidgets.Button:
    made = ipywidgets.Button(description=label, tooltip=tooltip or label)
    made.on_click(lambda _: action())
    return made


def set_shown(widget: ipywidgets.DOMWidget, is_shown: bool) -> None:
    widget.layout.display = None if is_shown else "none"
