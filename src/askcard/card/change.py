"""The widget that puts Change buttons on a kernel's replayed records. It is never displayed."""

from collections.abc import Callable

import traitlets

from askcard.card.bundled import BundledWidget, static_trait
from askcard.card.protocol import ChangeEvent, ChangeView


class ChangeWidget(BundledWidget):
    _esm = static_trait("change.js")
    _css = static_trait("change.css")

    prefix = traitlets.Unicode().tag(sync=True)
    changes = traitlets.Dict().tag(sync=True)

    def __init__(self, prefix: str, on_event: Callable[[ChangeEvent], None]) -> None:
        super().__init__(prefix=prefix)
        self.on_msg(lambda _, content, _buffers: on_event(ChangeEvent.model_validate(content)))

    def show(self, token: str, view: ChangeView | None) -> None:
        others = {name: shown for name, shown in self.changes.items() if name != token}
        self.changes = others | ({token: view.model_dump()} if view else {})
