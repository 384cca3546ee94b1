"""Replies that are text: a typed value, or the person's next message in a chat."""

import re
from collections.abc import Mapping

from askcard.controls.text import TextControl
from askcard.hosts.terminal.replies.shape import Example, Shape
from askcard.model.control import Content
from askcard.text.plaintext import fold, one_line, unquoted

_ENDINGS = ("finish", "/finish", "exit", "quit")


class TypedShape(Shape):
    def __init__(self, control: TextControl) -> None:
        super().__init__(control.question)
        self._control = control

    def printed(self) -> tuple[list[str], list[str]]:
        rules, field = [self._control.expected()], self._control.field
        if field and field.default and "Default:" not in self.question.note:
            rules.append(f"default: {one_line(field.default.custom)}")
        return rules, []

    def hint(self) -> str:
        return "Type your answer on one line"

    def examples(self, number: int) -> Mapping[Example, str]:
        return {"text": f"{number}: your own words"}

    def echo(self, content: Content) -> list[str]:
        if not content.custom:
            return []
        return [f'"{one_line(content.custom)}"{self._control.remark(content)}']

    def read_alone(self, line: str) -> Content | None:
        # "1: 5" is no number or date, so there its start can only be the question's number.
        prefix = None if self.question.type is str else re.match(r"q?1\s*[:)]\s+", fold(line))
        return self._spaces_in(line) or Content(custom=line[prefix.end() :] if prefix else line)

    def read(self, typed: str, name: str) -> Content:
        exact = self.read_exact(typed, name) or self._spaces_in(typed)
        return exact or Content(custom=unquoted(typed))

    def read_exact(self, typed: str, name: str) -> Content | None:
        return Content() if fold(typed).strip().rstrip(".!") in ("skip", "skipped") else None

    def _spaces_in(self, typed: str) -> Content | None:
        """White space in double quotes, where that is a value."""
        quoted = re.fullmatch(r'"(\s+)"', typed)
        return Content(custom=quoted[1]) if quoted and self._control.takes_spaces else None


class MessageShape(TypedShape):
    def hint(self) -> str:
        return 'Type it on one line, or "finish" to end the chat'

    def named_by(self, typed: str) -> tuple[str, ...]:
        """Here "skip" or "decline, it is too dear" is said to the agent, and is no command."""
        return () if fold(typed) == "decline" else (typed,)

    def read_alone(self, line: str) -> Content:
        if fold(line).rstrip(".!") in _ENDINGS:
            return Content()
        return Content(custom=unquoted(line) if fold(unquoted(line)) in _ENDINGS else line)
