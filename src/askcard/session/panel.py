"""The settings panel that `askcard.settings()` and the footer's link open."""

import html
from typing import Any

import ipywidgets

from askcard import preferences
from askcard.card.bundled import close_all
from askcard.chat.loop import FORMAT_HINT
from askcard.preferences import PERMISSION_WORDING
from askcard.session.state import SessionState

_SWITCHES = {
    "chime": "Chime when a question arrives",
    "raised": "Raised look",
    "stable_position": "Keep the card's height between questions",
    "hint": "Send the format hint with a session's first message",
}
_NOT_SAVED = "Not saved: the settings file is read-only, damaged or from a newer askcard."


class SettingsPanel(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, session: SessionState) -> None:
        self._session = session
        self._is_filling = False
        saved = preferences.load()
        self._profile = ipywidgets.Combobox(
            session.options.profile or saved.active_profile,
            description="Profile",
            options=sorted({"default", *saved.profiles}),
            continuous_update=False,
        )
        choices = [(wording, value) for value, wording in PERMISSION_WORDING.items()]
        self._fields = {
            "permission": ipywidgets.Dropdown(description="Permission", options=choices),
            **{
                name: ipywidgets.Checkbox(description=wording, layout={"width": "auto"})
                for name, wording in _SWITCHES.items()
            },
        }
        self._status = ipywidgets.Label()
        preview = ipywidgets.HTML(
            '<details style="margin-left: 90px"><summary>Preview the hint</summary>'
            f'<pre style="white-space: pre-wrap; line-height: 1.4">{html.escape(FORMAT_HINT)}</pre>'
            "</details>"
        )
        super().__init__(
            [self._profile, *self._fields.values(), preview, self._status],
            layout={"max_width": "760px", "padding": "8px 0"},
        )
        self._fill()
        self._profile.observe(self._switch_profile, "value")
        for name, field in self._fields.items():
            field.observe(lambda change, name=name: self._save(name, change["new"]), "value")

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._repr_mimebundle_(), {}

    def close(self) -> None:
        if self.comm is not None:
            close_all(self)

    @property
    def _profile_name(self) -> str:
        return str(self._profile.value.strip() or "default")

    def _fill(self) -> None:
        profile = preferences.load().profile(self._profile_name)
        self._is_filling = True
        for name, field in self._fields.items():
            field.value = getattr(profile, name)
        self._is_filling = False

    def _switch_profile(self, _change: object) -> None:
        active = {"active_profile": self._profile_name}
        self._report(preferences.update(lambda saved: saved.model_copy(update=active)))

    def _save(self, name: str, value: Any) -> None:
        if not self._is_filling:
            self._report(self._session.save_profile(self._profile_name, **{name: value}))

    def _report(self, is_saved: bool) -> None:
        self._status.value = "Saved." if is_saved else _NOT_SAVED
        self._fill()
