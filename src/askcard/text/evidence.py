"""The caller's own objects, drawn as HTML that runs nothing and loads nothing."""

import base64
import html
import re
import sys
from collections.abc import Callable
from functools import cached_property
from io import BytesIO
from typing import Any, NamedTuple

from askcard.model.base import well_formed
from askcard.text.markdown import prose_html
from askcard.text.notation import code_html

_LONGEST_TEXT = 20_000
_METHODS = {
    "text/html": "_repr_html_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
}
_ACTIVE = re.compile(r"<(?:script|iframe|object|embed|input|svg|audio|video)\b", re.IGNORECASE)
# A pandas Styler does not escape its values.
_STYLER = '<table id="T_'
_CELL = re.compile(r"(<t[dh]\b[^>]*>)(.*?)(?=</t[dh]>)", re.DOTALL)
_NOT_FORMATTING = re.compile(r"<(?!/?(?:a|b|br|code|div|em|i|span|strong|sub|sup)\b)")
_LOADS = re.compile(r"url\(|image-set\(|@import", re.IGNORECASE)
_NO_SCRIPTS = "<p><em>Its interactive form cannot run in a preview.</em></p>"


class Exhibit:
    """One object of `show=`. It is drawn once, when it is first needed."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    @cached_property
    def html(self) -> str | None:
        """None if it needs scripts, and so an output of its own."""
        try:
            drawn = _drawn(self.thing)
        except Exception as error:
            drawn = _error_html(f"This {type(self.thing).__name__} cannot be shown", error)
        # A keyboard must be able to scroll it.
        style = "max-height: 420px; margin-bottom: 8px; overflow: auto"
        return drawn and f'<div class="ac-shown" tabindex="0" style="{style}">{drawn}</div>'

    @property
    def text(self) -> str:
        try:
            return _text_of(self.thing)
        except Exception as error:
            return f"This {type(self.thing).__name__} cannot be shown: {error!r}"


class DrawnExhibit(NamedTuple):
    """What is left of an exhibit that must not keep its object alive."""

    html: str | None
    thing: object = None


def exhibits(show: object) -> tuple[Exhibit, ...]:
    """An exhibit for each object of `show`. The lines that `plt.plot` returns are one figure."""
    things, figures = [], set()
    for thing in show if isinstance(show, list | tuple) else [show]:
        figure = _figure_of(thing)
        if figure is not None and figure not in figures:
            figures.add(figure)
            things.append(figure)
        elif figure is None and thing is not None:
            things.append(thing)
    return tuple(map(Exhibit, things))


def preview_html(make: Callable[[], object]) -> str:
    """What `make` returns or plots, or else its error. It leaves no figure open."""
    before = open_figures()
    try:
        thing = make()
        plotted = [figure for figure in open_figures() if figure not in before]
        if plotted and (thing is None or isinstance(thing, tuple)):  # as from `plt.hist`
            thing = plotted
        # A list is one value, unless it is of things to look at.
        is_several = isinstance(thing, list | tuple) and any(map(_is_drawable, thing[:10]))
        parts = [each.thing for each in exhibits(thing)] if is_several else [thing]
        return "".join(_drawn(each) or code_html(_text_of(each)) + _NO_SCRIPTS for each in parts)
    except Exception as error:
        return _error_html("The preview failed", error)
    finally:
        for figure in open_figures():
            if figure not in before:
                _close(figure)


def open_figures() -> list[Any]:
    """pyplot's figures. Its public way to them changes which one is current."""
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    return [each.canvas.figure for each in helpers.Gcf.get_all_fig_managers()] if helpers else []


def _is_drawable(thing: object) -> bool:
    methods = ["_repr_mimebundle_", "to_frame", *_METHODS.values()]
    return bool(_figure_of(thing)) or any(hasattr(type(thing), name) for name in methods)


def _drawn(thing: Any) -> str | None:
    if isinstance(thing, str):
        return prose_html(well_formed(thing)) or "<p></p>"
    if figure := _figure_of(thing):
        return _figure_html(figure)
    if hasattr(type(thing), "_ipython_display_"):
        return None
    if type(thing).__name__ == "Series" and not hasattr(thing, "_repr_html_"):  # pandas'
        thing = thing.to_frame(name="" if thing.name is None else thing.name)
    bundle = _call(thing, "_repr_mimebundle_", include=None, exclude=None) or {}
    if any(kind.startswith("application/") for kind in bundle):
        return None
    for kind, method in _METHODS.items():
        if not (data := bundle.get(kind) or _call(thing, method)):
            continue
        if kind.startswith("image/"):
            return _image_html(kind, data, type(thing).__name__)
        return _static_html(data) if kind == "text/html" else prose_html(data)
    return code_html(_text_of(thing))


def _call(thing: object, method: str, **arguments: None) -> Any:
    """One of IPython's display methods, without the metadata that it may add."""
    result = getattr(thing, method)(**arguments) if hasattr(type(thing), method) else None
    return result[0] if isinstance(result, tuple) else result


def _static_html(source: str) -> str | None:
    import nh3

    if _STYLER in source:
        source = _CELL.sub(lambda cell: cell[1] + _NOT_FORMATTING.sub("&lt;", cell[2]), source)
    elif _ACTIVE.search(source):
        return None
    keep = {"class", "id", "style", "title"}
    cleaned = nh3.clean(
        well_formed(source).replace("<th></th>", "<td></td>"),  # a corner heads nothing
        tags=nh3.ALLOWED_TAGS | {"style", "tfoot"},
        clean_content_tags={"script"},
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": keep},
        attribute_filter=_without_loading,
        url_schemes={"data", "http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    return re.sub("(?s)<style.*?</style>", lambda rules: _LOADS.sub("", rules[0]), cleaned)


def _without_loading(_tag: str, name: str, value: str) -> str | None:
    is_data = value.startswith("data:")
    refused = {"src": not is_data, "href": is_data, "style": _LOADS.search(value)}
    return None if refused.get(name) else value


def _figure_of(thing: Any) -> Any:
    """The figure behind what a plotting call returns: axes, lines, a grid or a display."""
    if (module := sys.modules.get("matplotlib.figure")) is None:
        return None
    if type(thing).__name__ == "ndarray" and thing.dtype == object and thing.size:
        thing = thing.flat[0]
    behind = (thing, getattr(thing, "figure", None), getattr(thing, "figure_", None))
    return next((each for each in behind if isinstance(each, module.Figure)), None)


def _figure_html(figure: Any) -> str:
    image = BytesIO()
    figure.savefig(image, format="png", bbox_inches="tight")
    _close(figure)  # or the notebook would show it again at the end of the cell
    titles = filter(None, (axes.get_title() for axes in figure.axes))
    return _image_html("image/png", image.getvalue(), ", ".join(titles) or "Figure")


def _close(figure: object) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)


def _image_html(kind: str, data: bytes | str, name: str) -> str:
    raw = data.encode() if isinstance(data, str) and "svg" in kind else data
    encoded = raw if isinstance(raw, str) else base64.b64encode(raw).decode()
    source, style = html.escape(f"data:{kind};base64,{encoded}"), "max-width: 100%"
    return f'<img src="{source}" alt="{html.escape(name)}" style="{style}; max-height: 400px">'


def _text_of(thing: object) -> str:
    text = well_formed(str(thing))
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _error_html(lead: str, error: Exception) -> str:
    said = f"{type(error).__name__}: {_text_of(error)}"
    return f'<p class="ac-failed">{html.escape(lead)}.</p>{code_html(said)}'
