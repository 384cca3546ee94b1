"""The code that an agent has run, with the person's answers between it, as the text of a cell."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from askcard.model import Answer, Response
from askcard.model.control import control_of
from askcard.model.prompt import Prompt
from askcard.model.request import author_of
from askcard.model.response import content_of
from askcard.render.masking import without_secrets
from askcard.session.history import History
from askcard.text.plaintext import one_line, printable

_LINES_PER_ANSWER = 10

_all_kept: "weakref.WeakSet[KeptCode]" = weakref.WeakSet()
# While approved code runs, the comments for the answers that it gets.
_asked_by_code: ContextVar[list[str] | None] = ContextVar("askcard_asked_by_code", default=None)


class KeptCode:
    """Calls `on_change` with the whole text. It has the answers of each session that ran code."""

    def __init__(self, on_change: Callable[[str], None]) -> None:
        self._on_change = on_change
        self._parts: list[tuple[weakref.ref[History], str]] = []
        self._sessions: set[weakref.ref[History]] = set()
        _all_kept.add(self)

    def add_code(self, history: History, code: str) -> None:
        self._sessions.add(weakref.ref(history))
        self.add(history, code)

    def add(self, history: History, text: str) -> None:
        self._parts.append((weakref.ref(history), text))
        parts = (part for session, part in self._parts if session in self._sessions)
        self._on_change("\n\n".join(filter(None, parts)))


@contextmanager
def collecting_answers() -> Iterator[list[str]]:
    comments: list[str] = []
    token = _asked_by_code.set(comments)
    try:
        yield comments
    finally:
        _asked_by_code.reset(token)


def keep(history: History, text: str) -> None:
    for kept in list(_all_kept):
        kept.add(history, text)


def keep_answers(history: History, prompt: Prompt[object], response: Response) -> None:
    """Keep the answers to approved code and to an agent, but not to the person's other cells."""
    if not _all_kept or prompt.kind == "approval":
        return
    is_from_agent = prompt.conversation or author_of(prompt.request) != "caller"
    if (comments := _asked_by_code.get()) is not None:
        comments.append(_as_comments(response))
    elif is_from_agent and any(answer.status != "skipped" for answer in response.answers):
        keep(history, _as_comments(response))


def _as_comments(response: Response) -> str:
    lines = [line for answer in without_secrets(response).answers for line in _lines(answer)]
    return "\n".join(f"# {one_line(printable(line))}" for line in lines)


def _lines(answer: Answer) -> list[str]:
    said = [*answer.selected, *answer.custom.splitlines()]
    if answer.data is not None:
        said = control_of(answer.question).summary(content_of(answer), "")
    if len(said) > _LINES_PER_ANSWER:
        said[_LINES_PER_ANSWER:] = [f"and {len(said) - _LINES_PER_ANSWER:,} more"]
    return [answer.question.text, *(f"-> {line}" for line in said or ["no answer"])]
