"""The caller's own objects, drawn as HTML that runs nothing and loads nothing."""

import base64
import html
import re
import sys
from collections.abc import Collection
from functools import cached_property
from io import BytesIO
from typing import Any, NamedTuple

from askcard.model import limits
from askcard.model.base import well_formed
from askcard.model.errors import InvalidRequest
from askcard.model.secrets import masked, masked_text
from askcard.text.markdown import prose_html
from askcard.text.masked_table import masked_table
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
_TEXT_IN_HTML = re.compile("(?<=>)[^<]+")
_LOADS = re.compile(r"url\(|image-set\(|@import", re.IGNORECASE)


class Exhibit:
    """One object of `show=`. It is drawn once, when it is first needed."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    @cached_property
    def content_html(self) -> str | None:
        """None if it needs scripts."""
        try:
            return _drawn(self.thing)
        except Exception as error:
            return error_html(f"This {type(self.thing).__name__} cannot be shown", error)

    @property
    def html(self) -> str | None:
        """In a box that scrolls, by keyboard too. None if it needs an output of its own."""
        if (drawn := self.content_html) is None:
            return None
        height = 640 if drawn.startswith("<img") else 420
        style = f"max-height: {height}px; margin-bottom: 8px; overflow: auto"
        return f'<div class="ac-shown" tabindex="0" style="{style}">{drawn}</div>'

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
    content_html: str | None = None


def exhibits(show: object) -> tuple[Exhibit, ...]:
    """An exhibit for each object of `show`. What a plotting call returns stands for its figure."""
    given = show if isinstance(show, list | tuple) else [show]
    things = _figures_in(show) or with_each_figure_once(given)
    if len(things) > limits.MAX_EXHIBITS:
        raise InvalidRequest(
            f"show: must be at most {limits.MAX_EXHIBITS:,} objects, got {len(things):,}; "
            "show them as one table"
        )
    limits.require_message_size("show", "".join(each for each in things if isinstance(each, str)))
    return tuple(map(Exhibit, things))


def with_each_figure_once(given: Collection[object]) -> list[object]:
    """`given` without None, and with the figure in place of what a plotting call returned."""
    things: list[object] = []
    seen = set()
    for thing in given:
        if not (figures := _figures_in(thing)) and thing is not None:
            things.append(thing)
        things += [figure for figure in figures if figure not in seen]
        seen.update(figures)
    return things


def _figures_in(thing: Any, depth: int = 3) -> list[Any]:
    """The figures behind what a plotting call returns; none for anything else.

    That is an artist, or a collection of artists, as from `plt.boxplot` or `DataFrame.hist`.
    """
    if (module := sys.modules.get("matplotlib.figure")) is None:
        return []
    behind = (thing, getattr(thing, "figure", None), getattr(thing, "figure_", None))
    if figures := [each.figure for each in behind if isinstance(each, module.FigureBase)]:
        return figures[:1]
    figures = []
    members = _members_of(thing) if depth else []
    # `plt.hist` returns its counts beside its bars. An array beside a figure is meant to be seen.
    has_counts = isinstance(thing, tuple) and not any(
        hasattr(each, "axis") or isinstance(each, module.FigureBase) for each in members
    )
    for member in members:
        found = _figures_in(member, depth - 1)
        is_empty = member is None or (isinstance(member, list | tuple) and not member)
        if not (found or is_empty or (has_counts and type(member).__name__ == "ndarray")):
            return []
        figures += found
    return list(dict.fromkeys(figures))


def _members_of(thing: Any) -> Collection[object]:
    if isinstance(thing, list | tuple):
        return thing
    if isinstance(thing, dict):
        return thing.values()
    if type(thing).__name__ in ("ndarray", "Series") and str(thing.dtype) == "object":
        return list(getattr(thing, "flat", thing))
    return getattr(thing, "wedges", [])  # of `plt.pie`


def is_drawable(thing: object) -> bool:
    methods = ["_repr_mimebundle_", "to_frame", *_METHODS.values()]
    return bool(_figures_in(thing)) or any(hasattr(type(thing), name) for name in methods)


def _drawn(thing: Any) -> str | None:
    """`thing` as a notebook would show it; None if that needs scripts."""
    if isinstance(thing, str):
        return _markdown_html(thing)
    if figures := _figures_in(thing):
        return _figure_html(figures[0])
    if hasattr(type(thing), "_ipython_display_"):
        return None
    if type(thing).__name__ == "Series" and not hasattr(thing, "_repr_html_"):  # pandas'
        thing = thing.to_frame(name="" if thing.name is None else thing.name)
    thing = masked_table(thing)
    bundle = _call(thing, "_repr_mimebundle_", include=None, exclude=None) or {}
    if any(kind.startswith("application/") for kind in bundle):
        return None
    for kind, method in _METHODS.items():
        if not (data := bundle.get(kind) or _call(thing, method)):
            continue
        if len(data) > limits.MAX_DRAWN_BYTES:
            raise InvalidRequest(f"its {kind} is over {limits.MAX_DRAWN_BYTES // 2**20} MiB")
        if kind.startswith("image/"):
            return image_html(kind, data, type(thing).__name__)
        return _static_html(data) if kind == "text/html" else _markdown_html(data)
    return code_html(_text_of(thing))


def _markdown_html(text: str) -> str:
    limits.require_message_size("Markdown", text)
    return prose_html(masked_text(well_formed(text))) or "<p></p>"


def _call(thing: object, method: str, **arguments: None) -> Any:
    """One of IPython's display methods, without the metadata that it may add."""
    result = getattr(thing, method)(**arguments) if hasattr(type(thing), method) else None
    return result[0] if isinstance(result, tuple) else result


def _static_html(source: str) -> str | None:
    """`source` without whatever runs or loads anything; None if it would be useless so."""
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
    cleaned = _TEXT_IN_HTML.sub(lambda text: masked_text(text[0]), cleaned)
    return re.sub("(?s)<style.*?</style>", lambda rules: _LOADS.sub("", rules[0]), cleaned)


def _without_loading(_tag: str, name: str, value: str) -> str | None:
    is_data = value.startswith("data:")
    refused = {"src": not is_data, "href": is_data, "style": _LOADS.search(value)}
    return None if refused.get(name) else value


def _figure_html(figure: Any) -> str:
    image = BytesIO()
    figure.savefig(image, format="png", bbox_inches="tight")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)  # or the notebook would show it again at the end of the cell
    titles = filter(None, (axes.get_title() for axes in figure.axes))
    return image_html("image/png", image.getvalue(), ", ".join(titles) or "Figure")


def image_html(kind: str, data: bytes | str, name: str) -> str:
    raw = data.encode() if isinstance(data, str) and "svg" in kind else data
    encoded = raw if isinstance(raw, str) else base64.b64encode(raw).decode()
    source = html.escape(f"data:{kind};base64,{encoded}")
    return f'<img src="{source}" alt="{html.escape(name)}" style="max-width: 100%">'


def _text_of(thing: object) -> str:
    text = masked_text(well_formed(str(masked(masked_table(thing)))[: 2 * _LONGEST_TEXT]))
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def error_html(lead: str, error: BaseException) -> str:
    said = f"{type(error).__name__}: {_text_of(error)}"
    return f'<p class="ac-failed">{html.escape(lead)}.</p>{code_html(said)}'
