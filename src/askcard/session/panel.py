"""The widgets that change the saved settings: the panel, and the footer under a first card."""

import threading
from collections.abc import Callable
from pathlib import Path

import traitlets

from askcard.card.bundled import BundledWidget, static_trait
from askcard.card.settings import FooterEvent, SettingsEvent, SettingsReply, SettingsView, Switch
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output
from askcard.session import preferences
from askcard.session.options import SessionOptions
from askcard.session.preferences import (
    DEFAULT_PROFILE,
    PERMISSION_WORDING,
    Permission,
    Preferences,
    Profile,
)
from askcard.text.plaintext import one_line

_SWITCHES = {
    "chime": "Chime when a question arrives",
    "desktop": "Desktop notification when a question arrives in a hidden tab",
    "raised": "Raised look",
    "stable_position": "Keep the card's height between questions",
    "hint": "Send the format hint with a session's first message",
}
_EFFECTS: dict[Permission, str] = {
    "never": "From now on, questions are skipped in every notebook.",
    "unless_auto_approve": "From now on, questions are skipped while auto-approve is on.",
    "always": "From now on, every question is shown.",
}
_LONGEST_NAME = 60
_NOT_SAVED = "Not saved: the settings file is read-only, damaged or from a newer askcard."


class _PanelRefusal(Exception):
    """Why the panel did not do what the person asked."""


class SettingsPanel(BundledWidget):
    """Shows the profile that the person turned to, else the session's, else the one in use."""

    _esm = static_trait("settings.js")
    _css = static_trait("settings.css")

    view = traitlets.Dict().tag(sync=True)

    def __init__(self, session: SessionOptions) -> None:
        super().__init__()
        self._session = session
        self._turned_to: str | None = None
        self._drawing = threading.Lock()  # the file is watched from another thread
        preferences.watch(self._draw)
        self._draw()
        self.on_msg(SettingsPanel._receive)

    def __repr__(self) -> str:
        view = SettingsView.model_validate(self.view)
        lines = [f"askcard settings, profile {view.profile}", view.permissions[view.permission]]
        lines += [f"{each.wording}: {'on' if each.is_on else 'off'}" for each in view.switches]
        return view.problem or "\n  ".join(lines)

    def close(self) -> None:
        preferences.unwatch(self._draw)
        super().close()

    def _draw(self) -> None:
        with self._drawing:
            self.view = self._current_view().model_dump()

    def _current_view(self) -> SettingsView:
        from askcard.chat.loop import FORMAT_HINT  # loads the parser, which the footer can spare

        try:
            saved, problem = preferences.read(), ""
        except preferences.Unreadable as error:
            saved, problem = Preferences(), str(error)
        options = self._session
        own = options.profile or saved.active_profile
        names = sorted({DEFAULT_PROFILE, own, saved.active_profile, *saved.profiles})
        name = self._turned_to if self._turned_to in names else own
        profile = saved.profile(name)
        given = options.model_dump(include={"profile", *Profile.model_fields}, exclude_none=True)
        arguments = ", ".join(f"{key}={value!r}" for key, value in given.items())
        details = {"hint": FORMAT_HINT}
        return SettingsView(
            profile=name,
            profiles=names,
            active_profile=saved.active_profile,
            can_delete=name not in (DEFAULT_PROFILE, own, saved.active_profile),
            permission=profile.permission,
            permissions=dict(PERMISSION_WORDING.items()),
            switches=[
                Switch(name=key, wording=text, is_on=getattr(profile, key), detail=details.get(key))
                for key, text in _SWITCHES.items()
            ],
            remark=arguments and f"In the open session, its own arguments win: {arguments}.",
            problem=problem,
        )

    def _receive(self, content: object, _buffers: object) -> None:
        try:
            reply = SettingsReply(
                notice=self._act(SettingsEvent.model_validate(content)), is_error=False
            )
        except _PanelRefusal as refusal:
            reply = SettingsReply(notice=str(refusal), is_error=True)
        self._draw()
        self.send(reply.model_dump())

    def _act(self, event: SettingsEvent) -> str:
        """Do what `event` asks, and return what to tell the person. Raises _PanelRefusal."""
        name = event.profile
        if event.type == "create":
            return self._create(one_line(name).strip())
        if name not in self.view["profiles"]:
            raise _PanelRefusal(f'The profile "{name}" has been deleted.')
        if event.type == "show":
            self._turned_to = name
            return ""
        if event.type == "set":
            if not self._session.save_profile(name, **event.changes):
                raise _PanelRefusal(_NOT_SAVED)
            return "Saved."
        if event.type == "delete":
            _save(lambda saved: saved.without_profile(name))
            return f'Deleted "{name}".'
        _save(lambda saved: saved.with_profile(name).model_copy(update={"active_profile": name}))
        if not self._session.profile:
            self._turned_to = None  # from here it follows the profile in use, as other panels do
        return f'Now using "{name}".'

    def _create(self, name: str) -> str:
        if not 0 < len(name) <= _LONGEST_NAME:
            raise _PanelRefusal(f"Give the profile a name of up to {_LONGEST_NAME} characters.")
        for known in self.view["profiles"]:
            if known.casefold() == name.casefold():
                raise _PanelRefusal(f'There is already a profile called "{known}".')
        _save(lambda saved: saved.with_profile(name))
        self._turned_to = name
        return f'Created "{name}". It is not in use yet.'


class Footer(BundledWidget):
    """Offers the permission setting in a new output of the cell, and can turn into the panel."""

    _esm = static_trait("footer.js")
    _css = static_trait("footer.css")

    permission = traitlets.Unicode().tag(sync=True)
    choices = traitlets.Dict().tag(sync=True)
    confirmation = traitlets.Unicode().tag(sync=True)
    can_undo = traitlets.Bool().tag(sync=True)

    def __init__(self, kernel: Kernel, session: SessionOptions) -> None:
        # The settings file that was in use when the person saw it; None until then.
        self.seen_with: Path | None = None
        self._session = session
        self._before_choice = self._saved_permission()
        self._panel: SettingsPanel | None = None
        self._output = Output(kernel)
        super().__init__(permission=self._before_choice, choices=PERMISSION_WORDING)
        self.on_msg(Footer._receive)
        self._output.show(*self.bundle(""))

    def close(self) -> None:
        self._output.clear()
        preferences.unwatch(self._follow_file)
        super().close()
        if self._panel is not None:
            self._panel.close()

    def _saved_permission(self) -> Permission:
        return preferences.load().profile(self._session.profile).permission

    def _follow_file(self) -> None:
        self.permission = self._saved_permission()

    def _save(self, permission: Permission) -> bool:
        return self._session.save_profile(self._session.profile, permission=permission)

    def _receive(self, content: object, _buffers: object) -> None:
        event = FooterEvent.model_validate(content)
        if self.seen_with is None:
            self.seen_with = preferences.settings_path()
            preferences.update(lambda saved: saved.model_copy(update={"footer_shown": True}))
            preferences.watch(self._follow_file)
        if event.type == "chosen" and event.permission in PERMISSION_WORDING:
            self._choose(event.permission)
        elif event.type == "undo" and self._save(self._before_choice):
            self.confirmation = ""
        elif event.type == "open_settings":
            # Emptied first: JupyterLab would reuse the strip's container, and hide both.
            self.close()
            self._panel = SettingsPanel(self._session)
            self._output.show(*self._panel.bundle(repr(self._panel)))

    def _choose(self, permission: Permission) -> None:
        self._before_choice = self._saved_permission()
        self.can_undo = self._save(permission)
        if self.can_undo:
            self.confirmation = (
                f"Saved: {PERMISSION_WORDING[permission]}. {_EFFECTS[permission]} "
                "To change it later, run askcard.settings()."
            )
        else:
            self.confirmation = "Not saved. To see why, run askcard.settings()."


def _save(change: Callable[[Preferences], Preferences]) -> None:
    if not preferences.update(change):
        raise _PanelRefusal(_NOT_SAVED)
