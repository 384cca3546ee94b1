"""What every kind of answer must be able to do. The kinds themselves are in `askcard.controls`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import ConfigDict, JsonValue
from typing_extensions import Self

from askcard.model.base import Synced
from askcard.model.previews import Drawing
from askcard.model.request import Question
from askcard.model.secrets import MASK, Masker, asks_for_secret, masked, masked_text

TYPED_MARK = "✎"


class Content(NamedTuple):
    """One answer as it is stored: the labels picked, the text typed, and any other JSON."""

    selected: tuple[str, ...] = ()
    custom: str = ""
    data: JsonValue = None

    @property
    def is_blank(self) -> bool:
        return not (self.selected or self.custom) and self.data is None


class FormField(NamedTuple):
    """What a form knows about the field behind a question."""

    # What the card is filled in with. While the answer equals it, its value is `value` itself.
    default: Content | None
    value: Any
    description: str
    # Whether white space alone is a value, as it is for a separator.
    takes_spaces: bool = False
    # Whether its type is one of pydantic's secrets, and what puts the secrets of `default` back.
    is_secret: bool = False
    masker: Masker | None = None


class ControlState(Synced):
    """One question's part of a draft. A skipped one keeps what it holds, but sends none of it."""

    # A draft arrives before it is known which control reads which part.
    model_config = ConfigDict(extra="allow")

    skipped: bool = False

    def carried_over(self) -> Self:
        """The part of it that may be shown again when the question is asked anew."""
        return self


class ControlView(Synced):
    """What the script of the same `kind` draws. Every `*_html` field is safe to insert."""

    kind: str


class Frame(NamedTuple):
    """What the card around a control must know about it."""

    # Whether Python must check an answer before the card moves on.
    has_rules: bool = False
    # A few words above the question, such as "Pick any".
    instruction: str = ""
    # The name of a card of this kind, where "Question" would not do.
    heading: str = ""
    # Equal for questions that can be rows of one table; None for one that cannot be a row.
    columns: Hashable = None


class RecordRow(NamedTuple):
    """A line of the record. One that is part of the answer has a `short_html` for the summary."""

    mark: str
    html: str
    short_html: str = ""


class Record(NamedTuple):
    """One answer in the saved notebook, with the mark and the word that head it."""

    rows: list[RecordRow]
    mark: str = "✓"
    word: str = "Answered"
    # It is to be read in the notebook without a click, as code that ran is.
    is_open: bool = False


StateT = TypeVar("StateT", bound=ControlState)
ViewT = TypeVar("ViewT", bound=ControlView)


class Control(ABC, Generic[StateT, ViewT]):
    """One kind of answer. `problem` and `value` are never given a blank `Content`."""

    State: ClassVar[type[ControlState]]

    def __init__(self, question: Question, field: FormField | None = None) -> None:
        self.question = question
        self.field = field

    @property
    def default(self) -> Content | None:
        """What the card opens with, because the caller's own code gave it."""
        return self.field.default if self.field else None

    @abstractmethod
    def view(self) -> ViewT: ...

    @abstractmethod
    def frame(self) -> Frame: ...

    def preview(self, position: int, mime_types: Collection[str] = ()) -> Drawing:
        """Of the option at `position`, for a page that has renderers for `mime_types`."""
        return Drawing("")

    def exchange(self, data: JsonValue) -> JsonValue:
        """The reply to a message from this control's own script. `data` may hold anything."""
        return None

    def on_settled(self) -> None:
        """Called when a showing of its question has ended, with or without an answer."""

    @abstractmethod
    def content(self, state: StateT) -> Content:
        """The answer that a draft amounts to. LookupError if it is another question's draft."""

    @abstractmethod
    def state_of(self, content: Content) -> StateT:
        """The inverse of `content`, for a card that opens filled in."""

    @abstractmethod
    def problem(self, content: Content) -> str | None:
        """What is wrong with this answer, in words for the person."""

    @abstractmethod
    def value(self, content: Content) -> Any:
        """The answer for code: the caller's own object, or typed text as its type."""

    def recommendation(self) -> Content | None:
        """The answer that the asker recommends, if there is a clear one."""
        return None

    def reading(self, content: Content) -> str:
        """A typed value as it was understood, such as "0.5" for "0,5"; "" where that is plain."""
        return ""

    def without_secrets(self, content: Content) -> Content:
        """The answer as it may be stored. The picks are left alone: they name the options."""
        custom = MASK if content.custom and takes_secret(self) else masked_text(content.custom)
        return Content(content.selected, custom, masked(content.data))

    @abstractmethod
    def summary(self, content: Content, remark: str) -> list[str]:
        """The answer for the agent, a bullet each. `remark` says that it is only a default."""

    @abstractmethod
    def record(self, content: Content, *, is_default: bool) -> Record: ...


AnyControl = Control[Any, Any]
_control_type: Callable[[Question], type[AnyControl]]


def choose_controls_with(control_type: Callable[[Question], type[AnyControl]]) -> None:
    """Called once by `askcard.controls`, which the model cannot import."""
    global _control_type
    _control_type = control_type


def control_of(question: Question) -> AnyControl:
    """The control of `question`. It is built once, and the question keeps it."""
    control: AnyControl | None = _private(question)["_control"]
    if control is None or control.question is not question:  # a copy needs its own
        control = _control_type(question)(question)
        attach(control)
    return control


def attach(control: AnyControl) -> Question:
    """Make `control`, with the objects that it owns, its question's. Returns that question."""
    _private(control.question)["_control"] = control
    return control.question


def _private(question: Question) -> Any:
    return question.__pydantic_private__  # reading one by name costs 30 times as much


def default_of(question: Question) -> Content | None:
    return control_of(question).default


def problem_with(question: Question, content: Content) -> str | None:
    """What is wrong with an answer, which may be blank. A form judges its own defaults."""
    if content.is_blank:
        return "This question needs an answer." if question.required else None
    return None if content == default_of(question) else control_of(question).problem(content)


def value_of(question: Question, content: Content) -> Any:
    """The value of an answer that has no problem; None for a blank one."""
    control = control_of(question)
    if control.field and content == control.field.default:
        return control.field.value
    return None if content.is_blank else control.value(content)


def takes_secret(control: AnyControl) -> bool:
    """Whether all that is typed into `control` is a secret."""
    question, field = control.question, control.field
    is_named = not question.options and asks_for_secret(question.id, question.text)
    return is_named or bool(field and field.is_secret)


def fallback(question: Question) -> Content | None:
    """What stands in where nobody answers, under the status "defaulted"."""
    return default_of(question) or control_of(question).recommendation()


def starting_state(question: Question) -> ControlState:
    """The question's part of a draft that nobody has touched."""
    control, default = control_of(question), default_of(question)
    state: ControlState = control.state_of(default) if default else control.State()
    return state
