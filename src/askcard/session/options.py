"""A session's arguments, and the settings that follow from them."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictBool

from askcard.hosts.answerer import Answerer
from askcard.model.base import FilledText, Frozen, as_tuple
from askcard.plain_speak import Rewriter
from askcard.session import preferences
from askcard.session.events import Event, call_safely
from askcard.session.preferences import Permission, Profile

Unattended = Literal["raise", "skip", "recommended"]


def _as_urls(given: object) -> tuple[object, ...]:
    return (given,) if isinstance(given, str) else as_tuple(given)


class SessionOptions(Frozen):
    """A session's arguments, checked. Those left None come from the person's profile."""

    id: FilledText | None = None
    record: Path | None = None
    inbox: Path | None = None
    # These URLs often hold a token.
    notify: Annotated[tuple[FilledText, ...], BeforeValidator(_as_urls), Field(repr=False)] = ()
    author: FilledText | None = None
    answerer: Answerer | None = None
    rewriter: Rewriter | None = None
    rewrite_all: StrictBool = False
    rewriter_timeout: Annotated[float, Field(strict=True, gt=0, allow_inf_nan=False)] = 30
    on_event: Callable[[Event], object] | None = None
    auto_approve: StrictBool = False
    unattended: Unattended = "raise"
    refresh: StrictBool = False
    replay: StrictBool = True
    profile: FilledText | None = None
    permission: Permission | None = None
    hint: StrictBool | None = None
    chime: StrictBool | None = None
    raised: StrictBool | None = None
    stable_position: StrictBool | None = None

    def settings(self) -> Profile:
        """The person's saved profile, overruled by the arguments that were given."""
        saved = Profile() if self.answerer else preferences.load().profile(self.profile)
        chosen = self.model_dump(include=set(Profile.model_fields), exclude_none=True)
        return saved.model_copy(update=chosen)

    def why_not_ask(self, settings: Profile) -> str:
        """Name the setting that forbids a question and where to change it, or return ""."""
        permission = settings.permission
        if permission == "always" or (permission != "never" and not self.auto_approve):
            return ""
        also = "" if permission == "never" else ", and auto-approve is on"
        if self.permission:
            return f'The Session has permission="{permission}"{also}.'
        setting = f'setting in the profile "{self.profile}"' if self.profile else "saved setting"
        wording = preferences.PERMISSION_WORDING[permission]
        return f'The {setting} is "{wording}"{also}. To change it, run askcard.settings().'

    def save_profile(self, name: str | None, **changes: Any) -> bool:
        is_saved = preferences.update(lambda saved: saved.with_profile(name, **changes))
        if is_saved and "permission" in changes:
            self.emit(Event("permission_changed", permission=changes["permission"]))
        return is_saved

    def emit(self, event: Event) -> None:
        if self.on_event:
            call_safely(self.on_event, event)
