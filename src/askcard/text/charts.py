"""Plotly and Altair charts in a preview, which the page's own renderers draw from their JSON."""

import json
import sys
from collections.abc import Collection
from io import BytesIO
from typing import Any, NamedTuple

from askcard.text.capture import Published

_PLOTLY = "application/vnd.plotly.v1+json"
_VEGA_LITE = "application/vnd.vegalite."
# What JupyterLab and VS Code draw in a saved notebook.
USUAL_TYPES = (_PLOTLY, f"{_VEGA_LITE}v5+json")


class Chart(NamedTuple):
    library: str
    spec: dict[str, Any]

    def type_among(self, mime_types: Collection[str]) -> str | None:
        """The newest of these MIME types whose renderer can draw the chart."""
        start = _PLOTLY if self.library == "Plotly" else _VEGA_LITE
        return max((each for each in mime_types if each.startswith(start)), default=None)

    def png(self) -> bytes:
        """Raises whatever the library raises where its converter is missing."""
        if self.library == "Plotly":
            return bytes(sys.modules["plotly"].io.to_image(self.spec, format="png"))
        image = BytesIO()
        sys.modules["altair"].Chart.from_dict(self.spec, validate=False).save(image, format="png")
        return image.getvalue()

    @property
    def advice(self) -> str:
        cure = "kaleido and Chrome" if self.library == "Plotly" else "vl-convert-python"
        return f"This page cannot draw {self.library} charts. For an image, install {cure}."


def chart_of(thing: Any) -> Chart | None:
    plotly, altair = sys.modules.get("plotly.basedatatypes"), sys.modules.get("altair")
    if plotly and isinstance(thing, plotly.BaseFigure):
        return Chart("Plotly", json.loads(thing.to_json()))
    if isinstance(thing, Published) and _PLOTLY in thing.data:  # from `figure.show()`
        return Chart("Plotly", thing.data[_PLOTLY])
    if altair and isinstance(thing, altair.TopLevelMixin):
        return Chart("Altair", json.loads(thing.to_json()))
    return None
