"""When the footer that offers the permission setting is shown: under a person's first card."""

import threading
from typing import TYPE_CHECKING

from askcard.hosts.notebook.kernel import Kernel
from askcard.session import preferences
from askcard.session.options import SessionOptions

if TYPE_CHECKING:
    from askcard.session.panel import Footer

_lock = threading.RLock()
_latest: "Footer | None" = None


def offer(session: SessionOptions, kernel: Kernel | None) -> None:
    """Show the footer in the cell of `kernel`, unless the person has seen it before."""
    global _latest
    if not (kernel and kernel.cell.takes_input) or session.answerer:
        return
    with _lock:
        remove()
        # Once seen it is not offered again in this process, even where that cannot be saved.
        was_seen = _latest and _latest.seen_with == preferences.settings_path()
        if not (was_seen or preferences.load().footer_shown):
            from askcard.session.panel import Footer  # loads anywidget

            _latest = Footer(kernel, session)


def remove() -> None:
    with _lock:
        if _latest:
            _latest.close()
