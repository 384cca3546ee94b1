"""The outputs that belong above a card: the cell's figures, and evidence that needs scripts."""

import sys
from collections.abc import Sequence
from typing import Any

from askcard.model.prompt import Evidence
from askcard.text.capture import open_figures


def show_interactive(evidence: Sequence[Evidence]) -> None:
    from IPython.display import display

    untyped_display: Any = display
    for exhibit in evidence:
        if exhibit.html is None:
            untyped_display(exhibit.thing)


def show_above(evidence: Sequence[Evidence]) -> None:
    """Display the evidence and the cell's figures now, since the answer may depend on them."""
    show_interactive(evidence)  # this draws the rest of `show=` too, which closes its figures
    inline = sys.modules.get("matplotlib_inline.backend_inline")
    # An empty figure is still to be drawn on, perhaps with the answer.
    if inline and any(axes.has_data() for figure in open_figures() for axes in figure.axes):
        inline.flush_figures()
