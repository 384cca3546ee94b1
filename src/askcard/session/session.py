"""The Session: one conversation's settings, history and answer log."""

import os
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Literal

from pydantic import StrictBool
from typing_extensions import Self, Unpack

from askcard import preferences
from askcard.errors import InvalidRequest
from askcard.model import Request, Response
from askcard.model.base import FilledText, Frozen, brief
from askcard.preferences import Permission, Profile
from askcard.session.arguments import Askable, Keywords, Options, read_arguments
from askcard.session.chat import FORMAT_HINT, Agent, Bounds, ChatResult, run_chat, run_chat_async
from askcard.session.events import Event, call_safely, require_plain_callback
from askcard.session.log import AnswerLog
from askcard.session.recap import recap
from askcard.session.replay import Run
from askcard.session.turn import Turn

Answerer = Callable[[Request], str | Response | Awaitable[str | Response]]
Unattended = Literal["raise", "skip", "recommended"]

_DEFAULT_HISTORY = 100


class Setup(Frozen):
    """A session's arguments, checked. Those left None come from the person's profile."""

    id: FilledText | None
    record: Path | None
    answerer: Answerer | None
    on_event: Callable[[Event], object] | None
    auto_approve: StrictBool
    unattended: Unattended
    refresh: StrictBool
    replay: StrictBool
    profile: FilledText | None
    permission: Permission | None
    hint: StrictBool | None
    chime: StrictBool | None
    raised: StrictBool | None
    stable_position: StrictBool | None


class Session:
    """One conversation. Inside `with Session(...)`, `askcard.ask` uses it too, from any thread.

    `record` is a file in which a person's answers are kept and from which they are replayed.
    `answerer` answers instead of a card. `unattended` says what happens where nobody can answer.
    `permission`, `hint`, `chime`, `raised` and `stable_position` win over the saved `profile`.
    """

    def __init__(
        self,
        id: str | None = None,
        *,
        record: str | os.PathLike[str] | None = None,
        answerer: Answerer | None = None,
        permission: Permission | None = None,
        auto_approve: bool = False,
        unattended: Unattended = "raise",
        refresh: bool = False,
        replay: bool = True,
        profile: str | None = None,
        hint: bool | None = None,
        chime: bool | None = None,
        raised: bool | None = None,
        stable_position: bool | None = None,
        on_event: Callable[[Event], object] | None = None,
    ) -> None:
        arguments = locals()
        self._setup = setup = Setup(**{name: arguments[name] for name in Setup.model_fields})
        if on_event is not None:
            require_plain_callback("on_event", on_event)
        self.id = id
        self.auto_approve = auto_approve
        path = setup.record.expanduser().resolve() if setup.record and replay else None
        self._log = AnswerLog(path) if path else None
        self._run = Run()
        self._history: deque[Response] = deque()
        self._waiting: set[Turn] = set()
        self._has_sent_a_message = False

    def __enter__(self) -> Self:
        _open_sessions.append(self)
        _entered_here.set((*_entered_here.get(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        # Tasks may leave their blocks in any order.
        innermost = max(at for at, session in enumerate(_open_sessions) if session is self)
        del _open_sessions[innermost]
        _entered_here.set(_without_last(_entered_here.get(), self))

    @property
    def state(self) -> Literal["idle", "waiting"]:
        """It is "waiting" while any question of this session is open."""
        return "waiting" if self._waiting else "idle"

    @property
    def history(self) -> list[Response]:
        """Every response so far, oldest first. Each holds its `request`."""
        return list(self._history)

    def ask(
        self,
        what: Askable,
        *,
        options: Options = None,
        timeout: float | None = None,
        **keywords: Unpack[Keywords],
    ) -> Response:
        """Show `what` and wait for the response. See `askcard.ask`."""
        request, terms = read_arguments(what, options=options, timeout=timeout, **keywords)
        return Turn(self, request, terms).ask()

    async def ask_async(
        self,
        what: Askable,
        *,
        options: Options = None,
        timeout: float | None = None,
        **keywords: Unpack[Keywords],
    ) -> Response:
        """As `ask`, but other tasks go on meanwhile."""
        request, terms = read_arguments(what, options=options, timeout=timeout, **keywords)
        return await Turn(self, request, terms).ask_async()

    def chat(
        self, agent: Agent, prompt: str, *, max_rounds: int = 20, timeout: float | None = None
    ) -> ChatResult:
        """Call `agent` with `prompt`, and then with each answer, until it stops asking."""
        return run_chat(self, agent, prompt, Bounds(max_rounds=max_rounds, timeout=timeout))

    async def chat_async(
        self, agent: Agent, prompt: str, *, max_rounds: int = 20, timeout: float | None = None
    ) -> ChatResult:
        """As `chat`, on the running loop."""
        bounds = Bounds(max_rounds=max_rounds, timeout=timeout)
        return await run_chat_async(self, agent, prompt, bounds)

    def prepare(self, prompt: str) -> str:
        """`prompt`, after the format hint if it is this session's first message."""
        if not isinstance(prompt, str):
            raise InvalidRequest(f"prompt: must be a string, got {brief(prompt)}")
        if self._has_sent_a_message or not prompt.strip():
            return prompt
        self._has_sent_a_message = True
        return f"{FORMAT_HINT}\n\n{prompt}" if self._profile().hint else prompt

    def recorded_text(self) -> str:
        """The decisions in the answer log, as text for an agent's prompt; "" if there are none."""
        return recap(self._log.entries().values()) if self._log else ""

    def _profile(self) -> Profile:
        setup = self._setup
        saved = Profile() if setup.answerer else preferences.load().profile(setup.profile)
        chosen = setup.model_dump(include=set(Profile.model_fields), exclude_none=True)
        return saved.model_copy(update=chosen)

    def _save_profile(self, name: str | None, **changes: Any) -> bool:
        is_saved = preferences.update(lambda saved: saved.with_profile(name, **changes))
        if is_saved and "permission" in changes:
            self._emit(Event("permission_changed", permission=changes["permission"]))
        return is_saved

    def _emit(self, event: Event) -> None:
        if self._setup.on_event:
            call_safely(self._setup.on_event, event)


# The context keeps concurrent tasks to their own sessions. The list reaches a pool's threads.
_entered_here: ContextVar[tuple[Session, ...]] = ContextVar("askcard_sessions", default=())
_open_sessions: list[Session] = []
_default_session = Session()
_default_session._history = deque(maxlen=_DEFAULT_HISTORY)  # it lives as long as the kernel


def current_session() -> Session:
    """The innermost open session, or the default one."""
    own = [session for session in _entered_here.get() if session in _open_sessions]
    return [_default_session, *_open_sessions, *own][-1]


def _without_last(sessions: tuple[Session, ...], leaving: Session) -> tuple[Session, ...]:
    return sessions[:-1] if sessions[-1:] == (leaving,) else sessions
