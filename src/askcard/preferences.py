"""The person's profiles and preferences, kept in a versioned file in their config folder."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, StrictBool, ValidationError

from askcard.errors import warn
from askcard.files import decode_text, write_atomically, writers_lock

FORMAT_VERSION = 1

Permission = Literal["never", "unless_auto_approve", "always"]
PERMISSION_WORDING: dict[Permission, str] = {
    "never": "Never ask",
    "unless_auto_approve": "Ask unless auto-approve",
    "always": "Always ask",
}


class _Stored(BaseModel):
    # Unknown keys are kept: a later release may have written them.
    model_config = ConfigDict(frozen=True, extra="allow")


class Profile(_Stored):
    permission: Permission = "always"
    chime: StrictBool = False
    raised: StrictBool = True
    stable_position: StrictBool = True
    hint: StrictBool = True


class Preferences(_Stored):
    version: int = FORMAT_VERSION
    active_profile: str = "default"
    profiles: dict[str, Profile] = {}
    footer_shown: StrictBool = False

    def profile(self, name: str | None = None) -> Profile:
        """The named profile, or the active one. One that was never saved has the defaults."""
        return self.profiles.get(name or self.active_profile, Profile())

    def with_profile(self, name: str | None, **changes: object) -> "Preferences":
        changed = Profile.model_validate({**self.profile(name).model_dump(), **changes})
        profiles = {**self.profiles, name or self.active_profile: changed}
        return self.model_copy(update={"profiles": profiles})


def settings_path() -> Path:
    folder = os.environ.get("ASKCARD_CONFIG_DIR") or platformdirs.user_config_dir("askcard")
    return Path(folder).expanduser() / "settings.json"


def load() -> Preferences:
    """The saved preferences; with a warning, the defaults if they cannot be read."""
    path = settings_path()
    try:
        return _read(path)
    except (OSError, ValueError) as error:
        warn(
            f"askcard is using its default settings: {path} cannot be read ({error}). "
            "Mend or delete that file."
        )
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
    return True


def _read(path: Path) -> Preferences:
    try:
        stored = json.loads(decode_text(path.read_bytes()))
    except FileNotFoundError:
        return Preferences()
    version = stored.get("version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ValueError(f"its format version {version} needs a newer askcard")
    try:
        return Preferences.model_validate(stored)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
