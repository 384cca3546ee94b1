"""An approval in plain text: yes, no, always, or an edit that takes further lines."""

import re
from functools import partial
from typing import cast

from askcard.controls.approval import APPROVE, REJECT, ApprovalControl, ApprovalState, Ruling
from askcard.controls.approval_sections import revealed
from askcard.hosts.terminal.shapes.shape import AskLine, Examples, NeedsMoreLines, Shape
from askcard.model import Question
from askcard.model.base import brief
from askcard.model.control import Content, control_of
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold, hanging, one_line

_YES = re.compile(r"(?:y|yes|approve)[.!]?|always")
_NO = re.compile(r"(?:n|no|reject)(?:[.!]?$|\s*[:,]\s*|\s+-\s+)")
_EDIT = re.compile(r"(?:e|edit)(?:$|\s+|\s*:\s*)")
_AFTER_EDIT = 'Reply "y" to approve it as edited, "e" to edit more, or "n" to reject it.'


class ApprovalShape(Shape):
    def __init__(self, question: Question, number: int) -> None:
        super().__init__(question, number)
        self._control = cast(ApprovalControl, control_of(question))
        # They hold for every later reply, so that a "y" never approves what was edited away.
        self._edits: dict[str, str] = {}

    def details(self) -> list[str]:
        lines = [revealed(self._control.shown.reason), self._control.warning()]
        lines = [hanging("    ", line, "    ") for line in lines if line]
        for section in self._control.sections:
            name = revealed(section.name).replace("\n", "\\n")
            body = revealed(section.text).split("\n")
            if len(body) == 1:
                lines.append(f"  {name}: {body[0]}")
            else:
                lines += [f"  {name} ({len(body)} lines):", *(f"  | {line}" for line in body)]
        return lines

    def hint(self) -> str:
        edit = ', "e" to edit it first' if self._control.editable else ""
        return (
            f'Reply "y" to approve, "n" or "n: your reason" to reject{edit}, '
            'or "always" to allow this tool for the session'
        )

    def examples(self) -> Examples:
        pick = "1y" if self.number == 1 else f"{self.number}n"
        return Examples(pick, text=f"{self.number}n: your reason")

    def echo(self, content: Content, *, by_name: bool = False) -> list[str]:
        if content.is_blank:
            return []
        ruling = Ruling.of(content)
        parts = [ruling.word.lower()]
        if ruling.always:
            parts.append("allowed for the session")
        if ruling.message:
            parts.append(f'"{one_line(ruling.message)}"')
        return parts

    def read(self, typed: str) -> Content:
        if content := self.read_exact(typed, with_note=True):
            return content
        if not (edit := _EDIT.match(fold(typed))):
            raise InvalidReply(f"{brief(typed)} is neither a yes nor a no. {self.hint()}.")
        if not self._control.editable:
            raise InvalidReply('This call cannot be edited. Reply "y", "n" or "n: your reason".')
        named = typed[edit.end() :]
        carry_on = partial(self._edit, named and self._argument(named))
        raise NeedsMoreLines("An edit takes more than one line.", carry_on)

    def read_alone(self, line: str) -> Content | None:
        return None if re.match(r"q?1", fold(line)) else self.read(line)

    def read_exact(self, typed: str, *, with_note: bool = False) -> Content | None:
        word = fold(typed)
        if _YES.fullmatch(word):
            state = ApprovalState(decision=APPROVE, edits=self._edits, always=word == "always")
        elif no := _NO.match(word) if with_note else _NO.fullmatch(word):
            state = ApprovalState(decision=REJECT, edits=self._edits, text=typed[no.end() :])
        else:
            return super().read_exact(typed)
        return self._control.content(state)

    def _edit(self, name: str, ask: AskLine) -> str:
        """Ask for a new value of the argument `name`, and first for the name if it is ""."""
        editable = self._control.editable
        if len(editable) == 1:
            (name,) = editable
        which = f"Which argument do you want to edit: {', '.join(editable)}?"
        if name := name or ask(which, "", self._argument):
            text = self._edits.get(name, editable[name].text)
            ask(f"Edit {name}:", text, partial(self._keep_edit, name))
        return _AFTER_EDIT if self._edits else f"{self.hint()}."

    def _argument(self, typed: str) -> str:
        if (name := typed.strip()) not in self._control.editable:
            raise InvalidReply(f"{brief(name)} is none of {', '.join(self._control.editable)}.")
        return name

    def _keep_edit(self, name: str, typed: str) -> None:
        edits = self._edits | {name: typed}
        content = self._control.content(ApprovalState(decision=APPROVE, edits=edits))
        if problem := self._control.problem(content):
            raise InvalidReply(problem)
        self._edits = edits
