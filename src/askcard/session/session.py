"""The Session: one conversation's settings, history and answer log."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from typing_extensions import Self

from askcard.hosts.answerer import Answerer
from askcard.hosts.detect import notebook_path
from askcard.model import Response
from askcard.model.base import brief
from askcard.model.errors import CannotAsk, InvalidRequest
from askcard.model.prompt import Prompt
from askcard.plain_speak import Rewriter
from askcard.session.allowances import Allowances
from askcard.session.asking import Asker
from askcard.session.events import Event, require_plain_callback
from askcard.session.history import History
from askcard.session.options import SessionOptions, Unattended
from askcard.session.preferences import Permission
from askcard.session.turn import Turn

if TYPE_CHECKING:
    from askcard.chat.agent import Agent
    from askcard.chat.loop import Chat, ChatResult, Until
    from askcard.session.away import Away

T = TypeVar("T")

_DEFAULT_HISTORY = 100
_BORROWERS_CURE = (
    "The open session's answerer does not decide this for a thread or task that has not entered "
    "it. Use `with session:` here."
)


class Session(Asker):
    """One conversation. Inside `with Session(...)`, `askcard.ask` uses it too.

    Args:
        id: Names its drafts. By default, the notebook's path or the working folder does.
        record: A file in which the person's answers are kept, and from which they are replayed.
        inbox: A folder in which each waiting question can be answered too. Where nobody is there,
            the call waits for that. Whoever can write to the folder can answer.
        notify: An Apprise URL, or a list of them, to be told that a question waits.
        author: Written in the log beside each answer. No name is collected unless it is given.
        refresh: Ask again although the log has an answer.
        replay: False neither reads nor writes the log.
        answerer: Answers instead of a card: a function from a Request to a reply line.
        unattended: Where nobody can answer: "raise", "skip" or take what is "recommended".
        permission: Whether questions are shown: "always", "unless_auto_approve" or "never".
        auto_approve: Skip questions where the permission allows that. It approves nothing.
        profile: The saved profile to use instead of the active one.
        hint, chime, raised, stable_position: These, and `permission`, win over the profile.
        rewriter: Your own model, as a function from a prompt to a reply. It rewords a message
            that asks but has no card.
        rewrite_all: Have it reword every message that asks.
        rewriter_timeout: Seconds to wait for it before the original is shown.
        on_event: Called with each Event.

    Example:
        >>> import askcard
        >>> with askcard.Session(answerer=lambda request: "orders") as session:
        ...     askcard.ask("Which name?").value
        'orders'
        >>> len(session.history)
        1
    """

    def __init__(
        self,
        id: str | None = None,
        *,
        record: str | os.PathLike[str] | None = None,
        inbox: str | os.PathLike[str] | None = None,
        notify: str | Sequence[str] | None = None,
        author: str | None = None,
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
        rewriter: Rewriter | None = None,
        rewrite_all: bool = False,
        rewriter_timeout: float = 30,
        on_event: Callable[[Event], object] | None = None,
    ) -> None:
        arguments = locals()
        options = SessionOptions(**{name: arguments[name] for name in SessionOptions.model_fields})
        if on_event is not None:
            require_plain_callback("on_event", on_event)
        away = None
        if options.inbox or options.notify:
            from askcard.session.away import Away  # most sessions can spare its models

            away = Away.of(options)
        record = options.record and options.record.expanduser().resolve()
        self._begin(options.model_copy(update={"record": record}), away)

    def _begin(self, options: SessionOptions, away: Away | None) -> None:
        self._options = options
        self._away = away
        self._chats: list[Chat] = []
        self._log = None
        if options.record and options.replay:
            from askcard.log import AnswerLog  # loaded only for a session that has one

            self._log = AnswerLog(options.record, author=options.author)
        self._history = History()
        self._own_allowances = Allowances()
        # What the person has allowed to code that only borrows this session.
        self._borrowers_allowances = Allowances()
        self._is_borrowed = False
        self._has_sent_a_message = False
        # These two may be changed between asks.
        self.id = options.id
        self.auto_approve = options.auto_approve

    def __getstate__(self) -> tuple[SessionOptions, Away | None]:
        """A worker process gets the settings. The history and the allowances stay here."""
        return self._current_options(), self._away

    def __setstate__(self, state: tuple[SessionOptions, Away | None]) -> None:
        self._begin(*state)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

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
        return "waiting" if self._history.is_waiting else "idle"

    @property
    def history(self) -> list[Response]:
        """Every response so far, oldest first. Each holds its `request`."""
        return list(self._history.responses)

    def chat(
        self,
        agent: Agent,
        prompt: str | None = None,
        *,
        until: Until = "agent",
        max_rounds: int = 20,
        timeout: float | None = None,
    ) -> ChatResult:
        """Call `agent` with `prompt`, show its reply, ask what it asks, and send the answer back.

        Args:
            agent: Takes a message and gives the reply's text, at once, awaited or as a stream.
                What it asks through askcard meanwhile belongs to this session.
            prompt: The first message. With `until="user"` it may be left for the person to type.
            until: "agent" ends the chat when the agent asks nothing. "user" then offers a box for
                the next message, until the person presses Finish.
            max_rounds: The most replies to one message of the person's own.
            timeout: Seconds to wait for each answer; without it there is no limit.

        Example:
            >>> lines = iter(["now plot it", "finish"])
            >>> session = Session(answerer=lambda request: next(lines), hint=False)
            >>> session.chat(str.upper, "load it", until="user").text  # doctest: +ELLIPSIS
            You: load it
            ...
            'NOW PLOT IT'
        """
        with self:
            return self._chat(agent, until=until, max_rounds=max_rounds, timeout=timeout).run(
                prompt
            )

    async def chat_async(
        self,
        agent: Agent,
        prompt: str | None = None,
        *,
        until: Until = "agent",
        max_rounds: int = 20,
        timeout: float | None = None,
    ) -> ChatResult:
        """As `chat`, with the same arguments, but on the running loop.

        Example:
            >>> import asyncio
            >>> asyncio.run(Session(hint=False).chat_async(str.upper, "go"))  # doctest: +ELLIPSIS
            You: go
            ...
            ChatResult(text='GO', stopped='finished', reason='')
        """
        with self:
            chat = self._chat(agent, until=until, max_rounds=max_rounds, timeout=timeout)
            return await chat.run_async(prompt)

    def prepare(self, prompt: str) -> str:
        """`prompt`, after the format hint if it is this session's first message.

        Example:
            >>> from askcard import FORMAT_HINT
            >>> session = Session(hint=True)
            >>> session.prepare("Go").startswith(FORMAT_HINT), session.prepare("And again")
            (True, 'And again')
        """
        if not isinstance(prompt, str):
            raise InvalidRequest(f"prompt: must be a string, got {brief(prompt)}")
        if self._has_sent_a_message or not prompt.strip():
            return prompt
        self._has_sent_a_message = True
        from askcard.chat.loop import FORMAT_HINT

        return f"{FORMAT_HINT}\n\n{prompt}" if self._options.settings().hint else prompt

    def recorded_text(self) -> str:
        """The decisions in the answer log, as text for an agent's prompt; "" if there are none.

        Example:
            >>> session = Session(record="answers.jsonl")
            >>> prompt = f"{session.recorded_text()}\\n\\nClean the orders.".lstrip()
        """
        return self._log.recap(notebook_path()) if self._log else ""

    def _chat(self, agent: Agent, **options: Any) -> Chat:
        from askcard.chat.loop import Chat, ChatOptions, ChatSession  # loads the parser

        responses = self._history.responses
        session = ChatSession(
            shows_cards=not self._options.answerer,
            prepare=self.prepare,
            last_response=lambda: responses[-1] if responses else None,
            ask=lambda prompt, blocking: self._start(prompt).run_async(blocking=blocking),
            ongoing=self._chats,
        )
        return Chat(agent, session, ChatOptions(**options))

    def _current_options(self) -> SessionOptions:
        changes: dict[str, object] = {"id": self.id, "auto_approve": self.auto_approve}
        return self._options.model_copy(update=changes)

    def _start(self, prompt: Prompt[T]) -> Turn[T]:
        options = self._current_options()
        if self._is_borrowed and options.answerer and prompt.kind != "question":
            options = options.model_copy(update={"answerer": None})
            prompt = replace(prompt, cure=_BORROWERS_CURE)
        if self._chats and not prompt.conversation:
            prompt = replace(prompt, conversation="".join(c.conversation for c in self._chats))
        return Turn(prompt, options, self._history, self._log, self._away)

    def _allowances(self) -> list[Allowances]:
        if self._is_borrowed:
            return [self._borrowers_allowances]
        return [self._own_allowances, self._borrowers_allowances]


# The context keeps concurrent tasks to their own sessions. The list reaches a pool's threads.
_entered_here: ContextVar[tuple[Session, ...]] = ContextVar("askcard_sessions", default=())
_open_sessions: list[Session] = []
_default_sessions: list[Session] = []


def _default_session() -> Session:
    """Made on first use, because making it builds pydantic models."""
    if not _default_sessions:
        session = Session()
        session._history = History(_DEFAULT_HISTORY)  # it lives as long as the kernel
        _default_sessions.append(session)
    return _default_sessions[0]  # if two threads each made one, both get the first


def current_session() -> Session:
    """The innermost session that this task or thread has entered.

    Code that has entered none borrows the only one that is open, but not its allowances, nor its
    answerer for consent or an approval. With none open, it gets the default session.
    """
    if own := [session for session in _entered_here.get() if session in _open_sessions]:
        return own[-1]
    others = set(_open_sessions)
    if len(others) > 1:
        raise CannotAsk(
            f"This thread has entered no session, and {len(others)} are open elsewhere. Call the "
            "method of the one that you mean, as in session.ask(...), or use `with session:` here."
        )
    if not others:
        return _default_session()
    borrowed = copy.copy(others.pop())
    borrowed._is_borrowed = True
    return borrowed


def start_turn(session: Session, prompt: Prompt[T]) -> Turn[T]:
    """For the parts of askcard that make a prompt of their own."""
    return session._start(prompt)


def history_of(session: Session) -> History:
    return session._history


def session_options(session: Session) -> SessionOptions:
    return session._options


class CurrentSession(Asker):
    """Looks the session up at each call. The package's own functions are its methods."""

    def _start(self, prompt: Prompt[T]) -> Turn[T]:
        return current_session()._start(prompt)

    def _allowances(self) -> list[Allowances]:
        return current_session()._allowances()


def _without_last(sessions: tuple[Session, ...], leaving: Session) -> tuple[Session, ...]:
    return sessions[:-1] if sessions[-1:] == (leaving,) else sessions
