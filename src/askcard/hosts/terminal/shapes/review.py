"""A review in plain text: how its rows are printed, and how replies to them are read."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from askcard.controls.review import ReviewControl
from askcard.controls.review.sheet import Decisions
from askcard.hosts.terminal.shapes.option_names import OptionNames
from askcard.hosts.terminal.shapes.shape import Shape
from askcard.model import Question
from askcard.model.base import brief
from askcard.model.control import Content, control_of
from askcard.model.errors import InvalidReply
from askcard.text.columns import cell_text, is_null
from askcard.text.plaintext import fold, one_line, unquoted
from askcard.text.wording import counted

_ROWS_PRINTED = 100
_VERDICTS_PRINTED = 60
_CELL_CHARS = 200
_LONGEST_VERDICT = 500


class ReviewShape(Shape):
    has_rows = True

    def __init__(self, question: Question, number: int) -> None:
        super().__init__(question, number)
        self.control = cast(ReviewControl, control_of(question))
        self.sheet = sheet = self.control.sheet
        self.names = sheet.labels
        self._verdicts = OptionNames(question)
        # The positions of the rows to ask about.
        self.open: Sequence[int] = (
            range(len(sheet.table)) if sheet.is_reopened else sheet.settled.undecided()
        )

    def rules(self) -> list[str]:
        return [counted(len(self.open), "row")]

    def details(self) -> list[str]:
        first, lines = self.open[:_ROWS_PRINTED], self.printed_verdicts()
        for at, name in zip(first, self.sheet.table.names(first), strict=True):
            lines.append(f"    Row {name}: {'; '.join(self.cells(at))}")
        if more := len(self.open) - len(first):
            lines.append(f"    and {more:,} more")
        return lines

    def printed_verdicts(self) -> list[str]:
        sheet, lines = self.sheet, []
        for at, option in enumerate(sheet.options[:_VERDICTS_PRINTED]):
            key = f"{sheet.keys[at]})" if sheet.keys else "-"
            words = ": ".join(filter(None, [option.label, option.description]))
            lines.append(f"    {key} {one_line(words)}")
        if more := len(sheet.options) - len(lines):
            lines.append(f"    and {more:,} more")
        return lines

    def cells(self, at: int) -> list[str]:
        """Each field of a row with its value, or with both values where it is compared."""
        table, pairs = self.sheet.table, self.sheet.pairs
        values = {column: column.readable([at])[0] for column in table.columns}
        lines = []
        for name, (left, right) in pairs.items():
            sign = "=" if cell_text(values[left]) == cell_text(values[right]) else "≠"
            lines.append(f"{one_line(name)}: {_short(values[left])} {sign} {_short(values[right])}")
        shown = {*table.ids, *(column for pair in pairs.values() for column in pair)}
        return lines + [
            f"{one_line(c.name)}: {_short(v)}" for c, v in values.items() if c not in shown
        ]

    def hint(self) -> str:
        name = one_line("".join(self.sheet.table.names(self.open[:1])))
        return (
            f'Reply with rows and their verdicts, such as "{name}: {self.names[0]}; '
            f'rest: {self.names[-1]}"'
        )

    def echo(self, content: Content, *, by_name: bool = False) -> list[str]:
        return [self.control.counts(self.control.decisions(content))]

    def reading(self, typed: str) -> str:
        return ""  # it would go through every row at each key

    def named_by(self, typed: str) -> tuple[str, ...]:
        label = self._verdicts.spelt_by(typed.strip())
        return (label,) if label else ()

    def highlighted_by(self, typed: str) -> str | None:
        """A name wins over a key."""
        keys = dict(zip(self.sheet.keys, self.names, strict=False))
        return next(iter(self.named_by(typed)), None) or keys.get(fold(typed).strip().upper())

    def read(self, typed: str) -> Content:
        """Read parts such as "7: Keep" and "rest: Drop", or else a verdict for each row in turn."""
        decisions, turns, rest = self.sheet.settled.copy(), iter(self.open), ""
        answered = set()
        parts = [f"rest: {typed}"] if self.highlighted_by(typed) else re.split("[\n;]", typed)
        for part in filter(None, map(str.strip, parts)):
            name, _, reply = map(str.strip, part.partition(": "))
            at = self._rows_by_name.get(name) if reply else None
            if at is None and reply and fold(name) in ("rest", "all"):
                rest = reply
                continue
            if at is None:
                if reply and not (self.highlighted_by(name) or self.highlighted_by(part)):
                    raise InvalidReply(
                        f"{brief(name)} is neither a row nor a verdict. {self.hint()}."
                    )
                at, reply = next(turns, None), part
            if at is None:
                raise InvalidReply(f"There are more verdicts than the {self.rules()[0]}.")
            if self.read_row(reply, decisions, at):
                answered.add(at)
        for at in self.open:
            if rest and at not in answered:
                self.read_row(rest, decisions, at)
        return Content(data=decisions.as_data())

    def read_row(self, typed: str, decisions: Decisions, at: int) -> bool:
        """Apply "verdict", "verdict: note", "skip" or "column = value" to row `at` of `decisions`.

        Returns whether the row is done with, which it is not after an edit.
        """
        if fold(typed) == "skip" and not self.named_by(typed):
            return True
        decision, (verdict, note) = decisions[at], self._verdict_and_note(typed)
        column, sign, text = typed.partition("=")
        if verdict:
            if self.sheet.unique and verdict != decision.verdict and verdict in decisions.verdicts:
                (other,) = self.sheet.table.names([decisions.verdicts.index(verdict)])
                raise InvalidReply(f"{brief(verdict)} can be used once, and row {other} has it.")
            decision = decision._replace(verdict=verdict, note=note or decision.note)
        elif sign and self.sheet.editable:
            edit = {column.strip(): unquoted(text.strip())}
            decision = decision._replace(edits=decision.edits | edit)
        else:
            near = [label for label in self.names if fold(typed).strip() in fold(label)]
            raise InvalidReply(
                f"{brief(typed)} is not a verdict. Type one of {brief(near or self.names)}."
            )
        if problem := self.sheet.row_problem(decision):
            raise InvalidReply(problem)
        decisions[at] = decision
        return bool(verdict)

    def _verdict_and_note(self, typed: str) -> tuple[str, str]:
        """Split at the last colon that follows a verdict, since a verdict may hold one too."""
        colons = [colon.start() for colon in re.finditer(":", typed[:_LONGEST_VERDICT])]
        for end in [len(typed), *reversed(colons)]:
            if verdict := self.highlighted_by(typed[:end]):
                return verdict, typed[end + 1 :].strip()
        return "", ""

    @cached_property
    def _rows_by_name(self) -> dict[str, int]:
        everything = range(len(self.sheet.table))
        return dict(zip(self.sheet.table.names(everything), everything, strict=True))


def _short(value: object) -> str:
    text = "null" if is_null(value) else one_line(cell_text(value))
    return text if len(text) <= _CELL_CHARS else f"{text[:_CELL_CHARS]}…"
