"""The code that an agent has run, with the person's answers between it, as the text of a cell."""

import weakref
from collections.abc import Callable
from contextvars import ContextVar

from askcard.model import Answer, Response
from askcard.model.control import control_of
from askcard.model.prompt import Prompt
from askcard.model.request import author_of
from askcard.model.response import content_of
from askcard.render.masking import without_secrets
from askcard.session.history import History
from askcard.text.plaintext import one_line

_LINES_PER_ANSWER = 10

_all_kept: "weakref.WeakSet[KeptCode]" = weakref.WeakSet()
# While approved code runs, the function that takes the answers that it gets.
answer_taker: ContextVar[Callable[[Prompt[object], Response], None] | None] = ContextVar(
    "askcard_answer_taker", default=None
)


class KeptCode:
    """Calls `on_change` with the whole text. It has the answers of each session that ran code."""

    def __init__(self, on_change: Callable[[str], None]) -> None:
        self._on_change = on_change
        # A part is text, or a run of code, whose text may still gain answers.
        self._parts: list[tuple[weakref.ref[History], object]] = []
        self._sessions: set[weakref.ref[History]] = set()
        _all_kept.add(self)

    def add(self, history: History, part: object, *, is_code: bool = False) -> None:
        if is_code:
            self._sessions.add(weakref.ref(history))
        self._parts.append((weakref.ref(history), part))
        texts = (str(part) for session, part in self._parts if session in self._sessions)
        self._on_change("\n\n".join(filter(None, texts)))


def keep(history: History, text: str) -> None:
    """Add `text` to the source of every Python tool that is used in the session of `history`."""
    for kept in list(_all_kept):
        kept.add(history, text)


def keep_answers(history: History, prompt: Prompt[object], response: Response) -> None:
    """Keep the answers to approved code and to an agent, but not to the person's other cells."""
    if not _all_kept or prompt.kind == "approval":
        return
    is_from_agent = prompt.conversation or author_of(prompt.request) != "caller"
    if take := answer_taker.get():
        take(prompt, response)
    elif is_from_agent and any(answer.status != "skipped" for answer in response.answers):
        keep(history, as_comments(response))


def as_comments(response: Response) -> str:
    lines = [line for answer in without_secrets(response).answers for line in _lines(answer)]
    return "\n".join(f"# {one_line(line)}" for line in lines)


def _lines(answer: Answer) -> list[str]:
    said = [*answer.selected, *answer.custom.splitlines()]
    if answer.data is not None:
        said = control_of(answer.question).summary(content_of(answer), "")
    if len(said) > _LINES_PER_ANSWER:
        said[_LINES_PER_ANSWER:] = [f"and {len(said) - _LINES_PER_ANSWER:,} more"]
    return [answer.question.text, *(f"-> {line}" for line in said or ["no answer"])]
