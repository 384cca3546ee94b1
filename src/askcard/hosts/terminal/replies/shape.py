"""What plain text needs of a question: how to print it, and how to read a reply to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from askcard.model import Question
from askcard.model.control import Content
from askcard.model.errors import InvalidReply

Example = Literal["pick", "several", "text"]


class FollowUp(InvalidReply):
    """Raised for a reply that needs one more line, which starts out as `text`.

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


class Shape(ABC):
    """A question as a terminal knows it: options, a typed value, a message or an approval."""

    # The names that the arrow keys pick among, and that Tab completes.
    names: Sequence[str] = ()
    takes_several = False
    # Only code can answer it in plain text; a person needs the card.
    needs_card = False

    def __init__(self, question: Question) -> None:
        self.question = question

    @abstractmethod
    def printed(self) -> tuple[list[str], list[str]]:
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

    def echo_by_name(self, content: Content) -> list[str]:
        """The same for someone who has not seen the question printed."""
        return self.echo(content)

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

    def highlighted_by(self, typed: str) -> str | None:
        """The option whose name or marker is the whole of `typed`."""
        return None

    def resembles(self, typed: str) -> bool:
        """Whether `typed` is written like the labels, and so may be a value of their kind."""
        return False

    def suggestion(self, typed: str) -> str:
        """A sentence that names what the person may have meant by words that were refused."""
        return ""
