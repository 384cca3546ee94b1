"""The line that says a tool is allowed for the session, with the button that revokes it."""

from collections.abc import Callable

import traitlets

from askcard.card.bundled import BundledWidget, static_trait


class AllowanceWidget(BundledWidget):
    _esm = static_trait("allowance.js")
    _css = static_trait("footer.css")

    text = traitlets.Unicode().tag(sync=True)

    def __init__(self, text: str, revoke: Callable[[], None]) -> None:
        super().__init__(text=text)
        self.on_msg(lambda *_: revoke())
