"""What every kind of answer must be able to do. The kinds themselves are in `askcard.controls`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import ConfigDict

from askcard.model.base import Synced
from askcard.model.errors import InvalidReply
from askcard.model.held import held
from askcard.model.request import Question


class Content(NamedTuple):
    """What was given for one question, by any means. With neither picks nor text, a skip."""

    selected: tuple[str, ...] = ()
    custom: str = ""


class FollowUp(InvalidReply):
    """Raised by a control that needs one more line, which starts out as `text`.

    `read` takes that line, and may raise InvalidReply or another FollowUp. Where no more lines
    can be asked for, this is a refusal like any other. An empty line leads to what `back` returns,
    or else to the question.
    """

    def __init__(
        self,
        message: str,
        *,
        text: str,
        read: Callable[[str], Content],
        back: "Callable[[], FollowUp] | None" = None,
    ) -> None:
        super().__init__(message)
        self.text = text
        self.read = read
        self.back = back


class ControlState(Synced):
    """One question's part of a draft. A skipped one keeps what it holds, but sends none of it."""

    # A draft arrives before it is known which control reads which part.
    model_config = ConfigDict(extra="allow")

    skipped: bool = False


class ControlView(Synced):
    """What the script of the same `kind` draws. Every `*_html` field is safe to insert."""

    kind: str


class RecordRow(NamedTuple):
    """A line of the record. One that is part of the answer has a `short_html` for the summary."""

    mark: str
    html: str
    short_html: str = ""


TYPED_MARK = "✎"

StateT = TypeVar("StateT", bound=ControlState)
ViewT = TypeVar("ViewT", bound=ControlView)
Example = Literal["pick", "several", "text"]


class Control(ABC, Generic[StateT, ViewT]):
    State: ClassVar[type[ControlState]]
    View: ClassVar[type[ControlView]]
    # Names a card of this kind, where "Question" would not do.
    heading: ClassVar[str] = ""
    # Its record is a turn in a conversation, not a question with its answer.
    is_speech: ClassVar[bool] = False

    def __init__(self, question: Question) -> None:
        self.question = question

    @classmethod
    @abstractmethod
    def suits(cls, question: Question) -> bool: ...

    def problem(self, content: Content) -> str | None:
        """What is wrong with this answer, in words for the person."""
        if content.selected or content.custom.strip():
            return self._problem(content)
        return "This question needs an answer." if self.question.required else None

    @abstractmethod
    def _problem(self, content: Content) -> str | None: ...

    @abstractmethod
    def value(self, content: Content) -> Any:
        """The answer for code: the caller's own object, or typed text as its type."""

    def whole_value(self, content: Content) -> Any:
        """For `Response.value`, which raises rather than leave out a part of the answer."""
        return self.value(content)

    @abstractmethod
    def summary(self, content: Content, remark: str) -> list[str]:
        """The answer for the agent, a bullet each. `remark` says that it is only a default."""

    def recommendation(self) -> tuple[str, ...]:
        return ()

    def default(self) -> Content | None:
        """What the caller's own form is filled in with."""
        field = held(self.question).field
        return field.default if field else None

    def fallback(self) -> Content | None:
        """What stands in where nobody answers, under the status "defaulted"."""
        content = self.default() or Content(self.recommendation())
        return content if any(content) and not self.problem(content) else None

    # On the card

    @abstractmethod
    def view(self) -> ViewT: ...

    @abstractmethod
    def has_rules(self) -> bool:
        """Whether Python must check an answer before the card moves on."""

    def instruction(self) -> str:
        """A few words above the question, such as "Pick any"."""
        return ""

    def start(self) -> ControlState:
        """Its part of a draft that nobody has touched."""
        return self.state_of(default) if (default := self.default()) else self.State()

    def columns(self) -> Hashable:
        """The same for questions that can be rows of one table; None if it cannot be one."""
        return None

    def preview(self, position: int) -> str:
        """HTML for the option there, which is made only once the person looks at it."""
        return ""

    def kept(self, state: StateT) -> StateT:
        """What of a draft may be carried over to a later showing."""
        return state

    def status(self, content: Content) -> tuple[str, str]:
        """The mark and the word that open the record."""
        return "✓", "Answered"

    def fits(self, state: StateT) -> bool:
        """False for a state that can only be of another question."""
        return True

    @abstractmethod
    def content(self, state: StateT) -> Content: ...

    @abstractmethod
    def state_of(self, content: Content) -> StateT:
        """The inverse of `content`, for a card that opens filled in."""

    @abstractmethod
    def record(self, content: Content, view: ViewT, *, is_default: bool) -> list[RecordRow]: ...

    # In plain text

    @abstractmethod
    def plain_form(self) -> tuple[list[str], list[str]]:
        """The rules that follow the question in brackets, and the lines below it."""

    @abstractmethod
    def hint(self) -> str:
        """How to reply when this is the only question."""

    @abstractmethod
    def examples(self, number: int) -> Mapping[Example, str]:
        """Ways to answer it as question `number` of several."""

    @abstractmethod
    def echo(self, content: Content) -> list[str]:
        """What a reply was taken to mean, in a few characters."""

    @abstractmethod
    def read_alone(self, line: str) -> Content | None:
        """The reply to a lone question; None if it starts with the question's number."""

    @abstractmethod
    def read(self, typed: str, name: str) -> Content:
        """What follows "2:" in a reply. Errors call the question `name`."""

    @abstractmethod
    def read_exact(self, typed: str, name: str) -> Content | None:
        """A pick or a skip; None for the person's own words."""

    def read_with_note(self, typed: str, name: str) -> Content | None:
        """A pick with text beside it, as in "A: only at night"."""
        return None

    def named_by(self, typed: str) -> tuple[str, ...]:
        """The labels that `typed` spells out."""
        return ()

    def resembles(self, typed: str) -> bool:
        """Whether `typed` is written like the labels, and so may be a value of their kind."""
        return False

    def reading(self, content: Content) -> str:
        """A typed value as it was understood, such as "0.5" for "0,5"; "" where that is plain."""
        return ""

    # In a terminal

    def choices(self) -> Sequence[str]:
        """The names that the arrow keys pick among, and that Tab completes."""
        return ()

    def takes_several(self) -> bool:
        return False


# Filled by `askcard.controls`, so that the model need not import them. The first that suits wins.
CONTROLS: list[type[Control[Any, Any]]] = []


def control_of(question: Question) -> Control[Any, Any]:
    return next(kind for kind in CONTROLS if kind.suits(question))(question)
