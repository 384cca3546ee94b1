"""The line that says a tool is allowed for the session, with the button that revokes it."""

from collections.abc import Callable

import traitlets

from askcard.card.bundled import BundledWidget, static_trait


class AllowanceWidget(BundledWidget):
    _esm = static_trait("allowance.js")
    _css = static_trait("footer.css")

    name = traitlets.Unicode().tag(sync=True)
    is_revoked = traitlets.Bool(False).tag(sync=True)

    def __init__(self, name: str, revoke: Callable[[], None]) -> None:
        super().__init__(name=name)
        self.on_msg(lambda *_: revoke())
