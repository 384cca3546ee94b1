"""The person's profiles and preferences, kept in a versioned file in their config folder."""

import json
import os
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, StrictBool, ValidationError

from askcard.model.base import DEFER_BUILD
from askcard.model.errors import warn
from askcard.text.files import decode_text, write_atomically, writers_lock
from askcard.text.plaintext import fold

FORMAT_VERSION = 1
DEFAULT_PROFILE = "default"

Permission = Literal["never", "unless_auto_approve", "always"]
PERMISSION_WORDING: dict[Permission, str] = {
    "never": "Never ask",
    "unless_auto_approve": "Ask unless auto-approve",
    "always": "Always ask",
}

_WATCH_SECONDS = 0.5
_watchers: set[Callable[[], None]] = set()


class Unreadable(Exception):
    """The settings file is damaged, newer or out of reach."""


class _SettingsModel(BaseModel):
    # Unknown keys are kept: a later release may have written them.
    model_config = ConfigDict(frozen=True, extra="allow", defer_build=DEFER_BUILD)


class Profile(_SettingsModel):
    permission: Permission = "always"
    chime: StrictBool = False
    desktop: StrictBool = False
    raised: StrictBool = True
    stable_position: StrictBool = True
    hint: StrictBool = True


class Preferences(_SettingsModel):
    version: int = FORMAT_VERSION
    active_profile: str = DEFAULT_PROFILE
    profiles: dict[str, Profile] = {}
    footer_shown: StrictBool = False

    def profile(self, name: str | None = None) -> Profile:
        """The named profile, or the active one. One that was never saved has the defaults."""
        return self.profiles.get(name or self.active_profile, Profile())

    def with_profile(self, name: str | None, **changes: object) -> "Preferences":
        changed = Profile.model_validate({**self.profile(name).model_dump(), **changes})
        profiles = {**self.profiles, name or self.active_profile: changed}
        return self.model_copy(update={"profiles": profiles})

    def without_profile(self, name: str) -> "Preferences":
        profiles = {other: profile for other, profile in self.profiles.items() if other != name}
        return self.model_copy(update={"profiles": profiles})


def settings_path() -> Path:
    folder = os.environ.get("ASKCARD_CONFIG_DIR") or platformdirs.user_config_dir("askcard")
    return Path(folder).expanduser() / "settings.json"


def read() -> Preferences:
    """The saved preferences. Raises Unreadable."""
    path = settings_path()
    try:
        return _read(path)
    except (OSError, ValueError) as error:
        raise Unreadable(
            f"askcard is using its default settings: {path} cannot be read ({error}). "
            "Mend or delete that file."
        ) from None


def load() -> Preferences:
    """The saved preferences; with a warning, the defaults if they cannot be read."""
    try:
        return read()
    except Unreadable as error:
        warn(str(error))
        # The footer could not save a choice, so it is not offered.
        return Preferences(footer_shown=True)


def update(change: Callable[[Preferences], Preferences]) -> bool:
    """Save a change. With a warning, returns False where the file must be left as it is."""
    path = settings_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with writers_lock(path):
            changed = change(_read(path))
            if path.exists() and not path.stat().st_mode & 0o200:
                raise PermissionError("it is read-only")
            write_atomically(path, f"{changed.model_dump_json(indent=2)}\n".encode())
    except (OSError, ValueError) as error:
        warn(f"askcard did not save the setting to {path}: {error}.")
        return False
    _tell_watchers()
    return True


def watch(on_change: Callable[[], None]) -> None:
    """Call `on_change`, on any thread, whenever the file may have changed."""
    _watchers.add(on_change)
    _start_polling()


def unwatch(on_change: Callable[[], None]) -> None:
    _watchers.discard(on_change)


def _tell_watchers() -> None:
    for on_change in list(_watchers):
        on_change()


@cache
def _start_polling() -> None:
    threading.Thread(target=_poll, name="askcard-settings", daemon=True).start()


def _poll() -> None:
    """Notice the changes that another kernel or an editor makes to the file."""
    seen: object = None
    while True:
        time.sleep(_WATCH_SECONDS)
        if _watchers and (content := _content()) != seen:
            seen = content
            _tell_watchers()


def _content() -> bytes | str:
    try:
        return settings_path().read_bytes()
    except OSError as error:
        return str(error)


def _read(path: Path) -> Preferences:
    try:
        stored = json.loads(decode_text(path.read_bytes()))
    except FileNotFoundError:
        return Preferences()
    version = stored.get("version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ValueError(f"its format version {version} needs a newer askcard")
    try:
        saved = Preferences.model_validate(stored)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    return saved.model_copy(update={"active_profile": _as_saved(saved.active_profile, saved)})


def _as_saved(name: str, saved: Preferences) -> str:
    """Return the saved spelling of `name`: "Batch", typed into the file, means "batch"."""
    alike = [known for known in saved.profiles if fold(known) == fold(name).strip(" .")]
    return alike[0] if len(alike) == 1 and name not in saved.profiles else name or DEFAULT_PROFILE
