"""One thing to ask, with all that a session needs to ask it and to return its result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from pydantic import StrictBool

from askcard.model.base import FilledText, Frozen, Seconds, Text
from askcard.model.control import Content
from askcard.model.previews import Previews
from askcard.model.request import Request
from askcard.model.response import Answer, Response

T_co = TypeVar("T_co", covariant=True)
# "consent" is a `confirm`. It and an approval permit an action, so more is asked of their source.
Kind = Literal["question", "consent", "approval"]

_USUAL_CURE = (
    "Run it where a person can answer, replay earlier answers with Session(record=...), or "
    "choose what happens without one with Session(unattended=...) or Session(answerer=...)."
)


class Evidence(Protocol):
    """One object of `show=`."""

    @property
    def thing(self) -> object: ...

    @property
    def content_html(self) -> str | None:
        """The object alone, without the box that `html` puts it in."""

    @property
    def html(self) -> str | None:
        """None if it needs scripts, and so an output of its own."""


class AskOptions(Frozen):
    """The keywords that say how to ask, as opposed to what."""

    timeout: Seconds | None = None
    layout: Literal["pages", "table"] | None = None
    key: FilledText | None = None
    depends_on: Any = None
    refresh: StrictBool = False
    replay: StrictBool = True
    text_header: Text = ""
    keep_skipped: StrictBool = True
    raised: StrictBool | None = None
    stable_position: StrictBool | None = None
    # In a chat that the person ends, to decline without a message is to finish it.
    can_finish: StrictBool = False


@dataclass(frozen=True)
class Prompt(Generic[T_co]):
    """What every asking function makes. The controls are those of the request's questions."""

    request: Request
    # From the response to what the asking function returns.
    decode: Callable[[Response], T_co]
    options: AskOptions = field(default_factory=AskOptions)
    kind: Kind = "question"
    evidence: tuple[Evidence, ...] = ()
    # The agent's message that the request was made from, and whether the parser could read it.
    message: str = ""
    is_parsed: bool = False
    # In a chat, a hash of all that was said before it.
    conversation: str = ""
    # What to tell the caller when there is nobody to ask.
    cure: str = _USUAL_CURE
    # Says what is still to be decided, where a part of the answer may have been replayed.
    what_is_lacking: Callable[[], str] | None = None
    # False where the person speaks unasked, so that a setting against questions does not apply.
    needs_permission: bool = True
    # Set by the session when it does not ask: which setting says so, and how to change that.
    skipped_because: str = ""
    # The answers that the person gave in advance, as by allowing a tool for the session.
    standing_answers: tuple[Answer, ...] = ()
    standing_source: Literal["policy", "replay"] = "policy"
    # Whether a replayed response would stop the caller for good, as a decline stops a chat.
    # Then the question is asked again, and that response is used only where nobody can be asked.
    is_dead_end: Callable[[Response], bool] | None = None
    # Gives the record as HTML and as text, in place of the usual questions with their answers.
    draw_record: Callable[[Response], tuple[str, str]] | None = None
    # From the answers so far to the call that makes their preview; to None if they are not valid.
    preview: Callable[[Sequence[Content]], Callable[[], object] | None] | None = None
    previews: Previews = field(default_factory=Previews)


def as_it_is(response: Response) -> Response:
    """The `decode` of a function that returns the response itself."""
    return response
