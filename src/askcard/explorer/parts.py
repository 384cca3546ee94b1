"""Small helpers over ipywidgets."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files

import anywidget
import ipywidgets
import traitlets


def _asset(name: str) -> "traitlets.Unicode[str, str | bytes]":
    return traitlets.Unicode((files("askcard.explorer") / name).read_text("utf-8")).tag(sync=True)


class PageAssets(anywidget.AnyWidget):
    """Draws nothing. It brings the explorer's styles and key handling to the page."""

    _esm = _asset("explorer.js")
    _css = _asset("explorer.css")


def box(style: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """A box that explorer.css lays out by the class `ax-<style>`."""
    return ipywidgets.Box(children).add_class(f"ax-{style}")


def button(label: str, action: Callable[[], None], tooltip: str = "") -> ipywidgets.Button:
    made = ipywidgets.Button(description=label, tooltip=tooltip or label)
    made.on_click(lambda _: action())
    return made


def set_shown(widget: ipywidgets.DOMWidget, is_shown: bool) -> None:
    widget.layout.display = None if is_shown else "none"


def close_all(widget: ipywidgets.Widget) -> None:
    """ipywidgets closes neither a box's children nor a widget's layout and style."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            ipywidgets.Widget.close(part)


class Quiet:
    """True while our own code sets values, so that observers heed the person alone."""

    def __init__(self) -> None:
        self._depth = 0

    def __bool__(self) -> bool:
        return self._depth > 0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
