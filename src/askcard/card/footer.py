"""The strip under a person's first card, which offers the permission setting."""

from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from askcard.card.bundled import BundledWidget, static_trait
from askcard.card.protocol import FooterEvent


class FooterWidget(BundledWidget):
    _esm = static_trait("footer.js")
    _css = static_trait("footer.css")

    permission = traitlets.Unicode().tag(sync=True)
    choices = traitlets.Dict().tag(sync=True)
    confirmation = traitlets.Unicode().tag(sync=True)
    can_undo = traitlets.Bool().tag(sync=True)

    def __init__(
        self, permission: str, choices: Mapping[Any, str], on_event: Callable[[FooterEvent], None]
    ) -> None:
        super().__init__(permission=permission, choices=dict(choices))
        self.on_msg(lambda _, content, _buffers: on_event(FooterEvent.model_validate(content)))
