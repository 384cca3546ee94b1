"""The footer under the first card that a person ever sees: when it shows, and what it saves."""

import threading
from collections.abc import Callable
from typing import Any

from askcard.card.protocol import FooterEvent
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output
from askcard.session import preferences
from askcard.session.options import SessionOptions
from askcard.session.preferences import PERMISSION_WORDING, Permission

_EFFECTS: dict[Permission, str] = {
    "never": "From now on, questions are skipped in every notebook.",
    "unless_auto_approve": "From now on, questions are skipped while auto-approve is on.",
    "always": "From now on, every question is shown.",
}

_lock = threading.RLock()
_shown: list["_Footer"] = []
# Once drawn it is not offered again in this process, even where the flag cannot be saved.
_drawn_for: set[object] = set()


def offer(session: SessionOptions, kernel: Kernel | None) -> None:
    if not (kernel and kernel.cell.takes_input) or session.answerer:
        return
    with _lock:
        remove()
        if preferences.settings_path() not in _drawn_for and not preferences.load().footer_shown:
            _shown.append(_Footer(kernel, session))


def remove() -> None:
    with _lock:
        while _shown:
            _shown.pop().close()


class _Footer:
    def __init__(self, kernel: Kernel, session: SessionOptions) -> None:
        from askcard.card.footer import FooterWidget  # loads anywidget

        self._session = session
        self._profile = session.profile
        self._widget = FooterWidget(self._saved_permission(), PERMISSION_WORDING, self._on_event)
        self._before_choice = self._widget.permission
        self._stop_watching: Callable[[], None] = lambda: None
        self._panel: Any = None
        self._output = Output(kernel)
        self._output.show(*self._widget.bundle(""))

    def close(self) -> None:
        self._output.clear()
        self._stop_watching()
        self._widget.close()
        if self._panel is not None:
            self._panel.close()

    def _saved_permission(self) -> str:
        return preferences.load().profile(self._profile).permission

    def _on_event(self, event: FooterEvent) -> None:
        path = preferences.settings_path()
        if path not in _drawn_for:
            _drawn_for.add(path)
            preferences.update(lambda saved: saved.model_copy(update={"footer_shown": True}))
            self._stop_watching = preferences.watch(self._follow_file)
        if event.type == "chosen" and event.permission in PERMISSION_WORDING:
            self._choose(event.permission)
        elif event.type == "undo":
            if self._session.save_profile(self._profile, permission=self._before_choice):
                self._widget.confirmation = ""
        elif event.type == "open_settings":
            from askcard.session.panel import SettingsPanel

            # Emptied first: JupyterLab would reuse the strip's container, and hide both.
            self.close()
            self._panel = SettingsPanel(self._session)
            self._output.show(*self._panel.bundle())

    def _choose(self, permission: Permission) -> None:
        self._before_choice = self._saved_permission()
        is_saved = self._session.save_profile(self._profile, permission=permission)
        self._widget.can_undo = is_saved
        if is_saved:
            self._widget.confirmation = (
                f"Saved: {PERMISSION_WORDING[permission]}. {_EFFECTS[permission]} "
                "To change it later, run askcard.settings()."
            )
        else:
            self._widget.confirmation = "Not saved. To see why, run askcard.settings()."

    def _follow_file(self) -> None:
        self._widget.permission = self._saved_permission()
