"""What the turns of one session share."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from askcard.hosts.answerer import Answerer
from askcard.log import AnswerLog
from askcard.model import Response
from askcard.model.base import FilledText, Frozen
from askcard.plain_speak import Rewriter
from askcard.session import preferences
from askcard.session.allowances import Allowances
from askcard.session.events import Event, call_safely
from askcard.session.preferences import Permission, Profile

Unattended = Literal["raise", "skip", "recommended"]


class SessionOptions(Frozen):
    """A session's arguments, checked. Those left None come from the person's profile."""

    id: FilledText | None = None
    record: Path | None = None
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


class SessionState:
    def __init__(self, options: SessionOptions) -> None:
        self.options = options
        self.id = options.id
        self.auto_approve = options.auto_approve
        path = options.record if options.replay else None
        self.log = AnswerLog(path.expanduser().resolve(), author=options.author) if path else None
        self.history: deque[Response] = deque()
        self.allowances = Allowances()
        self.waiting: set[object] = set()

    def profile(self) -> Profile:
        options = self.options
        saved = Profile() if options.answerer else preferences.load().profile(options.profile)
        chosen = options.model_dump(include=set(Profile.model_fields), exclude_none=True)
        return saved.model_copy(update=chosen)

    def save_profile(self, name: str | None, **changes: Any) -> bool:
        is_saved = preferences.update(lambda saved: saved.with_profile(name, **changes))
        if is_saved and "permission" in changes:
            self.emit(Event("permission_changed", permission=changes["permission"]))
        return is_saved

    def emit(self, event: Event) -> None:
        if self.options.on_event:
            call_safely(self.options.on_event, event)
