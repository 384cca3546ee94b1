"""Replies to an approval: yes, no, always, or an edit that takes further lines."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from askcard.controls.approval import APPROVE, REJECT, ApprovalControl, ApprovalState, Ruling
from askcard.controls.approval_sections import revealed
from askcard.hosts.terminal.replies.shape import Example, FollowUp, Shape
from askcard.model.base import brief
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold, hanging, one_line

_YES = re.compile(r"(?:y|yes|approve)[.!]?")
_NO = re.compile(r"(?:n|no|reject)(?:[.!]?$|\s*[:,]\s*|\s+-\s+)")
_EDIT = re.compile(r"(?:e|edit)(?:$|\s+|\s*:\s*)")

Edits = Mapping[str, str]


class ApprovalShape(Shape):
    def __init__(self, control: ApprovalControl) -> None:
        super().__init__(control.question)
        self._control = control

    def printed(self) -> tuple[list[str], list[str]]:
        lines = [revealed(self._control.shown.reason), self._control.warning()]
        lines = [hanging("    ", line, "    ") for line in lines if line]
        for section in self._control.sections:
            name = revealed(section.name).replace("\n", "\\n")
            body = revealed(section.text).split("\n")
            if len(body) == 1:
                lines.append(f"  {name}: {body[0]}")
            else:
                lines += [f"  {name} ({len(body)} lines):", *(f"  | {line}" for line in body)]
        return [], lines

    def hint(self) -> str:
        edit = ', "e" to edit it first' if self._control.editable else ""
        return (
            f'Reply "y" to approve, "n" or "n: your reason" to reject{edit}, '
            'or "always" to allow this tool for the session'
        )

    def examples(self, number: int) -> Mapping[Example, str]:
        return {"pick": "1y" if number == 1 else f"{number}n", "text": f"{number}n: your reason"}

    def echo(self, content: Content) -> list[str]:
        if content.is_blank:
            return []
        ruling = Ruling.of(content)
        parts = [ruling.word.lower()]
        if ruling.always:
            parts.append("allowed for the session")
        if ruling.message:
            parts.append(f'"{one_line(ruling.message)}"')
        return parts

    def read_alone(self, line: str) -> Content | None:
        return None if re.match(r"q?1", fold(line)) else self._read({}, line)

    def read(self, typed: str, name: str) -> Content:
        return self._read({}, typed)

    def read_exact(self, typed: str, name: str) -> Content | None:
        word = fold(typed).strip()
        is_word = _YES.fullmatch(word) or _NO.fullmatch(word) or word in ("always", "skip")
        return self._read({}, typed) if is_word else None

    def read_with_note(self, typed: str, name: str) -> Content | None:
        return self._read({}, typed) if _NO.match(fold(typed)) else None

    def _decided(self, verdict: str, edits: Edits, **more: object) -> Content:
        state = ApprovalState.model_validate({"decision": verdict, "edits": edits, **more})
        return self._control.content(state)

    def _read(self, edits: Edits, typed: str) -> Content:
        typed = typed.strip()
        word = fold(typed)
        if word == "skip":
            return Content()
        if _YES.fullmatch(word) or word == "always":
            return self._decided(APPROVE, edits, always=word == "always")
        if refusal := _NO.match(word):
            return self._decided(REJECT, edits, text=typed[refusal.end() :])
        if not (edit := _EDIT.match(word)):
            raise InvalidReply(f"{brief(typed)} is neither a yes nor a no. {self.hint()}.")
        if not (names := list(self._control.editable)):
            raise InvalidReply('This call cannot be edited. Reply "y", "n" or "n: your reason".')
        if named := typed[edit.end() :] or (len(names) == 1 and names[0]):
            return self._begin_edit(edits, named)
        which = f"Which argument do you want to edit: {', '.join(names)}?"
        read = partial(self._begin_edit, edits)
        raise FollowUp(which, text="", read=read, back=self._way_back(edits))

    def _begin_edit(self, edits: Edits, typed: str) -> Content:
        editable = self._control.editable
        if (name := typed.strip()) not in editable:
            raise InvalidReply(f"{brief(name)} is none of {', '.join(editable)}.")
        text = edits.get(name, editable[name].text)
        read = partial(self._end_edit, edits, name)
        raise FollowUp(f"Edit {name}:", text=text, read=read, back=self._way_back(edits))

    def _end_edit(self, edits: Edits, name: str, typed: str) -> Content:
        edits = {**edits, name: typed}
        if problem := self._control.problem(self._decided(APPROVE, edits)):
            raise InvalidReply(problem)
        raise self._as_edited(edits)

    def _as_edited(self, edits: Edits) -> FollowUp:
        then = 'Reply "y" to approve it as edited, "e" to edit more, or "n" to reject it.'
        return FollowUp(then, text="", read=partial(self._read, edits), back=self._way_back(edits))

    def _way_back(self, edits: Edits) -> Callable[[], FollowUp] | None:
        """Never past an edit, or the next "y" would approve the call as it was sent."""
        return partial(self._as_edited, edits) if edits else None
