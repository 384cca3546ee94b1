"""A widget in plain text. No terminal can ask it, but an answerer may set it and reply "submit"."""

from collections.abc import Mapping

from askcard.controls.widget import WidgetControl, WidgetState
from askcard.hosts.terminal.replies.shape import Example, Shape
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold


class WidgetShape(Shape):
    needs_card = True

    def __init__(self, control: WidgetControl) -> None:
        super().__init__(control.question)
        self._control = control

    def printed(self) -> tuple[list[str], list[str]]:
        return ["answered with a widget"], []

    def hint(self) -> str:
        return '"submit" sends the value of the widget'

    def examples(self, number: int) -> Mapping[Example, str]:
        return {}

    def echo(self, content: Content) -> list[str]:
        return [] if content.is_blank else self._control.summary(content, "")

    def read_alone(self, line: str) -> Content:
        return self.read(line, "Q1")

    def read(self, typed: str, name: str) -> Content:
        if (content := self.read_exact(typed, name)) is None:
            raise InvalidReply(f'{name} is answered with a widget. Set it, and reply "submit".')
        return content

    def read_exact(self, typed: str, name: str) -> Content | None:
        replies = {"submit": self._control.content(WidgetState()), "skip": Content()}
        return replies.get(fold(typed).strip())
