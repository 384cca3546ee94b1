"""The base of our widgets: it ships a bundle and leaves nothing behind when closed."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets


def static_trait(name: str) -> "traitlets.Unicode[str, str | bytes]":
    # As text: given a path, anywidget keeps every closed widget alive.
    source = (files("askcard.card") / "static" / name).read_text(encoding="utf-8")
    return traitlets.Unicode(source).tag(sync=True)


class BundledWidget(anywidget.AnyWidget):
    def _bundle(self, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The display data and metadata, with `text` for a front end that cannot draw it."""
        # Colab draws the widget only with the metadata that anywidget supplies.
        bundle = anywidget.AnyWidget._repr_mimebundle_(self)
        assert bundle is not None
        return {**bundle[0], "text/plain": text}, bundle[1]

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            if self.layout is not None:
                self.layout.close()
