"""All that the settings panel and Python say to each other."""

from typing import Literal

from askcard.model.base import Synced


class Switch(Synced):
    """`detail` is text that is shown beside it."""

    name: str
    wording: str
    is_on: bool
    detail: str


class SettingsView(Synced):
    """The shown `profile`. With a `problem`, the file cannot be read and nothing can be changed."""

    profile: str
    profiles: list[str]
    active_profile: str
    can_delete: bool
    permission: str
    permissions: dict[str, str]
    switches: list[Switch]
    remark: str
    problem: str


class SettingsEvent(Synced):
    """It names its profile, since the panel may have turned to another by the time it arrives."""

    type: Literal["show", "set", "use", "create", "delete"]
    profile: str
    changes: dict[str, str | bool]


class SettingsReply(Synced):
    notice: str
    is_error: bool
