"""The strip under a person's first card, which offers the permission setting."""

from collections.abc import Callable

import traitlets

from askcard.card.bundled import BundledWidget, static_trait
from askcard.card.protocol import FooterEvent
from askcard.preferences import PERMISSION_WORDING


class FooterWidget(BundledWidget):
    _esm = static_trait("footer.js")
    _css = static_trait("footer.css")

    permission = traitlets.Unicode().tag(sync=True)
    choices = traitlets.Dict(default_value=PERMISSION_WORDING).tag(sync=True)

    def __init__(self, permission: str, on_event: Callable[[FooterEvent], None]) -> None:
        super().__init__(permission=permission)
        self.on_msg(lambda _, content, _buffers: on_event(FooterEvent.model_validate(content)))
