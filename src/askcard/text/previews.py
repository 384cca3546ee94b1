"""Draws a preview: whatever the caller's function prints, displays, plots and returns."""

import json
import sys
from collections.abc import Callable, Collection
from io import BytesIO
from typing import Any

from askcard.model.previews import PLOTLY, VEGA_LITE, Drawing
from askcard.text.capture import Printed, Published, captured, open_figures
from askcard.text.evidence import (
    Exhibit,
    error_html,
    exhibits,
    image_html,
    is_drawable,
    with_each_figure_once,
)
from askcard.text.fingerprint import digest, evidence_fingerprint
from askcard.text.notation import code_html
from askcard.text.plaintext import TERMINAL_CODE

_NO_SCRIPTS = "<p><em>Its interactive form cannot run in a preview.</em></p>"


def draw_preview(make: Callable[[], object], mime_types: Collection[str] = ()) -> Drawing:
    """Call `make`, and draw its output or its error. The page has renderers for `mime_types`."""
    try:
        with captured() as capture:
            returned = _returned_by(make)
            plotted = [figure for figure in open_figures() if figure.get_children()[1:]]
            if plotted and isinstance(returned[0], tuple):  # the arrays of `plt.psd`
                returned = []
            parts = [*capture.outputs, *returned, *plotted]
            shown = list(map(Exhibit, with_each_figure_once(parts)))
            drawings = [_drawing_of(exhibit, mime_types) for exhibit in shown]
    except (Exception, SystemExit) as error:
        html = error_html("The preview failed", error)
        return Drawing(html, (), digest([type(error).__name__]), _is_from_sqlite(error))
    hashes = [evidence_fingerprint(exhibit).hash for exhibit in shown]
    return Drawing(
        html="".join(drawing.html for drawing in drawings),
        charts=tuple(chart for drawing in drawings for chart in drawing.charts),
        hash=digest(hashes) if all(hashes) else "",
    )


def _returned_by(make: Callable[[], object]) -> list[object]:
    """A list that `make` returns is one value, unless it is of things to look at."""
    thing = make()
    if isinstance(thing, list | tuple) and any(map(is_drawable, thing[:10])):
        return [exhibit.thing for exhibit in exhibits(thing)]
    return [thing]


def _drawing_of(exhibit: Exhibit, mime_types: Collection[str]) -> Drawing:
    thing: Any = exhibit.thing
    plotly, altair = sys.modules.get("plotly.basedatatypes"), sys.modules.get("altair")
    if plotly and isinstance(thing, plotly.BaseFigure):
        return _chart("Plotly", json.loads(thing.to_json()), mime_types)
    if isinstance(thing, Published) and PLOTLY in thing.data:  # from `figure.show()`
        return _chart("Plotly", thing.data[PLOTLY], mime_types)
    if altair and isinstance(thing, altair.TopLevelMixin):
        return _chart("Altair", json.loads(thing.to_json()), mime_types)
    if isinstance(thing, Printed):
        return Drawing(code_html(Exhibit(TERMINAL_CODE.sub("", str(thing)).rstrip()).text))
    return Drawing(exhibit.content_html or code_html(exhibit.text) + _NO_SCRIPTS)


def _chart(library: str, spec: dict[str, Any], mime_types: Collection[str]) -> Drawing:
    """For the page's newest renderer of it; without one an image, or else what to install."""
    name, is_plotly = f"{library} chart", library == "Plotly"
    if usable := [t for t in mime_types if t.startswith(PLOTLY if is_plotly else VEGA_LITE)]:
        data = {max(usable): spec, "text/plain": name}
        return Drawing(f'<div class="ac-chart"><em>{name}</em></div>', (data,))
    image = BytesIO()
    try:
        if is_plotly:
            image.write(sys.modules["plotly"].io.to_image(spec, format="png"))
        else:
            sys.modules["altair"].Chart.from_dict(spec, validate=False).save(image, format="png")
    except Exception:  # each library, and each release, has its own error for a missing converter
        cure = "kaleido and Chrome" if is_plotly else "vl-convert-python"
        advice = f"This page cannot draw {library} charts. For an image, install {cure}."
        return Drawing(f"<p><em>{advice}</em></p>")
    return Drawing(image_html("image/png", image.getvalue(), name))


def _is_from_sqlite(error: BaseException | None) -> bool:
    """A SQLite connection serves only the thread that opened it."""
    sqlite = sys.modules.get("sqlite3")
    while sqlite and error and not isinstance(error, sqlite.Error):
        error = error.__context__
    return bool(sqlite and error)
