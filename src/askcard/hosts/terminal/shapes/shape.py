"""What plain text needs of every question, and the shapes that take a line as it is."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from askcard.controls.text import TextControl
from askcard.model import Answer, Question
from askcard.model.base import brief
from askcard.model.control import Content, control_of, fallback, problem_with
from askcard.model.errors import InvalidReply
from askcard.model.response import answer_of
from askcard.text.plaintext import fold, one_line, unquoted

_CHAT_ENDINGS = ("finish", "/finish", "exit", "quit")

# Shows a message, asks for a line that starts out as the given text, and returns what the given
# function makes of it. It asks again while that raises InvalidReply. An empty line gives None.
AskLine = Callable[[str, str, Callable[[str], Any]], Any]


class NeedsMoreLines(InvalidReply):
    """A reply that only opens an exchange, which `carry_on` holds where there is a terminal."""

    def __init__(self, message: str, carry_on: Callable[[AskLine], str]) -> None:
        super().__init__(message)
        # Returns what to tell the person before the question is asked again.
        self.carry_on = carry_on


class Examples(NamedTuple):
    """Ways to answer one question among several; "" for one that it does not take."""

    pick: str = ""
    several: str = ""
    text: str = ""


class Shape(ABC):
    """A question in plain text. The methods that read a reply raise InvalidReply."""

    # The names that the arrow keys pick among, and that Tab completes.
    names: Sequence[str] = ()
    takes_several = False
    # A terminal asks it one row at a time.
    has_rows = False

    def __init__(self, question: Question, number: int) -> None:
        self.question = question
        self.number = number

    def rules(self) -> list[str]:
        """The phrases that follow the question in brackets."""
        return []

    def details(self) -> list[str]:
        """The lines below the question."""
        return []

    @abstractmethod
    def hint(self) -> str:
        """How to reply when this is the only question."""

    def examples(self) -> Examples:
        return Examples()

    @abstractmethod
    def echo(self, content: Content, *, by_name: bool = False) -> list[str]:
        """`content` in a few words. `by_name` is for a reader who has not seen the letters."""

    @abstractmethod
    def read(self, typed: str) -> Content:
        """Read what follows the question's number in a reply."""

    def read_alone(self, line: str) -> Content | None:
        """Read the reply to a lone question. Return None if it starts with a question's number."""
        return self.read(line)

    def read_exact(self, typed: str, *, with_note: bool = False) -> Content | None:
        """Read a pick or a skip, and `with_note` also "A: only at night". None for other text."""
        return Content() if fold(typed).strip().rstrip(".!") in ("skip", "skipped") else None

    def named_by(self, typed: str) -> tuple[str, ...]:
        """The labels that `typed` spells out. They win over a command such as "skip"."""
        return ()

    def highlighted_by(self, typed: str) -> str | None:
        """The label whose name or marker is the whole of `typed`."""
        return None

    def resembles(self, typed: str) -> bool:
        """Whether `typed` is written like the labels, and so may be a value of their kind."""
        return False

    def suggestion(self, typed: str) -> str:
        """A sentence that says what the person may have meant by text that was refused."""
        return ""

    def reading(self, typed: str) -> str:
        """How a half-typed line would be read, or "" where that goes without saying."""
        with suppress(InvalidReply):
            content = self.read(typed)
            return ", ".join(content.selected) or control_of(self.question).reading(content)
        return ""

    def answer(self, content: Content | None) -> Answer:
        """Check `content` against the question's rules. It is None for a question left out."""
        given = content or fallback(self.question) or Content()
        if problem := problem_with(self.question, given):
            typed = given.custom or " ".join(self.echo(given))
            lead = f"Q{self.number}, {brief(typed)}" if typed else f"Q{self.number}"
            advice = self.suggestion(given.custom) if given.custom and not given.selected else ""
            raise InvalidReply(f"{lead}: {problem} {advice}".rstrip())
        return answer_of(self.question, content)


class TextShape(Shape):
    """Typed text, or a number or a date."""

    def __init__(self, box: TextControl, number: int) -> None:
        super().__init__(box.question, number)
        self._box = box

    def rules(self) -> list[str]:
        rules, field = [self._box.expected()], self._box.field
        if field and field.default and "Default:" not in self.question.note:
            rules.append(f"default: {one_line(field.default.custom)}")
        return rules

    def hint(self) -> str:
        return "Type your answer on one line"

    def examples(self) -> Examples:
        return Examples(text=f"{self.number}: your own words")

    def echo(self, content: Content, *, by_name: bool = False) -> list[str]:
        if not content.custom:
            return []
        return [f'"{one_line(content.custom)}"{self._box.remark(content)}']

    def read(self, typed: str) -> Content:
        return self.read_exact(typed) or self._spaces_in(typed) or Content(custom=unquoted(typed))

    def read_alone(self, line: str) -> Content | None:
        # "1: 5" is no number or date, so there its start can only be the question's number.
        number = re.match(r"q?1\s*[:)]\s+", fold(line))
        if number and self.question.type is not str:
            return Content(custom=line[number.end() :])
        return self._spaces_in(line) or Content(custom=line)

    def _spaces_in(self, typed: str) -> Content | None:
        """Read white space, or nothing, in double quotes, where that is a value."""
        quoted = re.fullmatch(r'"(\s*)"', typed)
        return Content(custom=quoted[1]) if quoted and self._box.takes_spaces else None


class MessageShape(TextShape):
    """The person's next message in a chat."""

    def hint(self) -> str:
        return 'Type it on one line, or "finish" to end the chat'

    def named_by(self, typed: str) -> tuple[str, ...]:
        """Here "skip" or "decline, it is too dear" is said to the agent, and is no command."""
        return () if fold(typed) == "decline" else (typed,)

    def read_alone(self, line: str) -> Content:
        if fold(line).rstrip(".!") in _CHAT_ENDINGS:
            return Content()
        return Content(custom=unquoted(line) if fold(unquoted(line)) in _CHAT_ENDINGS else line)


class WidgetShape(Shape):
    """A person needs the card for it, but an answerer may set the widget and reply "submit"."""

    def rules(self) -> list[str]:
        return ["answered with a widget"]

    def hint(self) -> str:
        return '"submit" sends the value of the widget'

    def echo(self, content: Content, *, by_name: bool = False) -> list[str]:
        return [] if content.is_blank else control_of(self.question).summary(content, "")

    def read(self, typed: str) -> Content:
        if fold(typed) != "submit":
            raise InvalidReply(
                f'Q{self.number} is answered with a widget. Set it, and reply "submit".'
            )
        control = control_of(self.question)
        return control.content(control.State())
