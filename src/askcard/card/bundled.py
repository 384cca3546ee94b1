"""What our widgets share: they ship their script as text, and leave nothing behind when closed."""

import uuid
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from askcard.model.secrets import masked_text


def static_trait(name: str, package: str = "askcard.card") -> "traitlets.Unicode[str, str | bytes]":
    """A synced trait that holds the file `name` from the static folder of `package`."""
    # As text: given a path, anywidget keeps every closed widget alive.
    source = (files(package) / "static" / name).read_text(encoding="utf-8")
    return traitlets.Unicode(source).tag(sync=True)


@cache
def part_script(name: str) -> str:
    """The script of a part in js/parts.json, such as "controls/slider"; "" if the shell has it."""
    file = files("askcard.card") / f"static/{name}.js"
    return file.read_text(encoding="utf-8") if file.is_file() else ""


def close_all(widget: ipywidgets.Widget) -> None:
    """Close `widget` with its children, layout and style, which ipywidgets would leave open."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            ipywidgets.Widget.close(part)


class BundledWidget(anywidget.AnyWidget):
    # Its model's id, by which its script finds its outputs in the notebook (js/src/saving.ts).
    view_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        model_id = uuid.uuid4().hex
        super().__init__(model_id=model_id, view_id=model_id, **traits)

    def bundle(self, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The display data and metadata, with `text` for a front end that cannot draw it."""
        # Colab draws the widget only with the metadata that anywidget supplies.
        bundle = anywidget.AnyWidget._repr_mimebundle_(self)
        assert bundle is not None
        return {**bundle[0], "text/plain": masked_text(text)}, bundle[1]

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            if self.layout is not None:
                self.layout.close()
