"""All that the settings panel and the first-use footer exchange with Python."""

from typing import Literal

from askcard.model.base import Synced


class Switch(Synced):
    """A setting that is on or off. `detail` is shown beside it."""

    name: str
    wording: str
    is_on: bool
    detail: str | None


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
    """What the person did in the panel, and to which `profile`: it may show another by now."""

    type: Literal["show", "set", "use", "create", "delete"]
    profile: str
    changes: dict[str, str | bool]


class SettingsReply(Synced):
    notice: str
    is_error: bool


class FooterState(Synced):
    """The synced traits of the first-use footer. `choices` maps a value to its wording.

    Once a choice is made, `confirmation` takes the place of the list.
    """

    view_id: str
    permission: str
    choices: dict[str, str]
    confirmation: str
    can_undo: bool


class FooterEvent(Synced):
    type: Literal["drawn", "chosen", "undo", "open_settings"]
    permission: str = ""
