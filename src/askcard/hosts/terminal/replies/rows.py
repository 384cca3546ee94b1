"""A review in plain text: how its rows are printed, and how replies to them are read."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from askcard.controls.rows import ReviewControl
from askcard.controls.rows.sheet import Decisions, RowDecision
from askcard.hosts.terminal.replies.shape import Example, Shape
from askcard.model.base import brief
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.text.columns import cell_text, is_null
from askcard.text.plaintext import fold, one_line, unquoted
from askcard.text.wording import counted

_ROWS_PRINTED = 100
_VERDICTS_PRINTED = 60
_CELL_CHARS = 200


class RowsShape(Shape):
    def __init__(self, control: ReviewControl) -> None:
        super().__init__(control.question)
        self.control = control
        self.sheet = sheet = control.sheet
        self.names = sheet.labels
        self._skipped: set[int] = set()
        # The rows to ask about.
        self.open: Sequence[int] = (
            range(len(sheet.table)) if sheet.is_reopened else sheet.settled.undecided()
        )

    # Printing

    def printed(self) -> tuple[list[str], list[str]]:
        first = self.open[:_ROWS_PRINTED]
        names = self.sheet.table.names(first)
        rows = [
            f"    Row {n}: {'; '.join(self.cells(at))}" for at, n in zip(first, names, strict=True)
        ]
        if more := len(self.open) - len(first):
            rows.append(f"    and {more:,} more")
        return [counted(len(self.open), "row")], [*self.printed_verdicts(), *rows]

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

    def examples(self, number: int) -> Mapping[Example, str]:
        return {}

    def echo(self, content: Content) -> list[str]:
        return [self.control.counts(self.control.decisions(content))]

    # Reading

    def named_by(self, typed: str) -> tuple[str, ...]:
        label = self._by_name.get(typed.strip()) or self._by_name.get(fold(typed).strip())
        return (label,) if label else ()

    def highlighted_by(self, typed: str) -> str | None:
        """A name wins over a key."""
        keys = dict(zip(self.sheet.keys, self.names, strict=False))
        return next(iter(self.named_by(typed)), None) or keys.get(fold(typed).strip().upper())

    def read_row(self, typed: str, decisions: Decisions, at: int) -> bool:
        """Apply a verdict, "verdict: note" or "column = value". True if it was a verdict."""
        decision, (name, sign, text) = decisions[at], typed.partition("=")
        # A verdict's own name may hold a colon.
        ends = [
            len(typed),
            *(colon.start() for colon in reversed(list(re.finditer(":", typed[:500])))),
        ]
        for end in ends:
            if label := self.highlighted_by(typed[:end]):
                if self.sheet.unique and label != decision.verdict and label in decisions.verdicts:
                    (other,) = self.sheet.table.names([decisions.verdicts.index(label)])
                    raise InvalidReply(f"{brief(label)} can be used once, and row {other} has it.")
                note = typed[end + 1 :].strip() or decision.note
                self._keep(decisions, at, decision._replace(verdict=label, note=note))
                return True
        if not (sign and self.sheet.editable):
            near = [label for label in self.names if fold(typed).strip() in fold(label)]
            raise InvalidReply(
                f"{brief(typed)} is not a verdict. Type one of {brief(near or self.names)}."
            )
        edits = decision.edits | {name.strip(): unquoted(text.strip())}
        self._keep(decisions, at, decision._replace(edits=edits))
        return False

    def read_alone(self, line: str) -> Content:
        """Parts such as "7: Keep" and "rest: Drop", or else a verdict for each row in turn."""
        decisions = self.sheet.settled.copy()
        parts = [part.strip() for part in re.split(r"\n|;", line) if part.strip()]
        if self.highlighted_by(line):
            parts = [f"rest: {line}"]
        turns, rest = iter(self.open), ""
        for part in parts:
            name, _, reply = (piece.strip() for piece in part.partition(": "))
            if reply and name in self._rows_by_name:
                self._read_part(reply, decisions, self._rows_by_name[name])
            elif reply and fold(name) in ("rest", "all"):
                rest = reply
            elif reply and not self.highlighted_by(name) and not self.highlighted_by(part):
                raise InvalidReply(f"{brief(name)} is neither a row nor a verdict. {self.hint()}.")
            elif (at := next(turns, None)) is not None:
                self._read_part(part, decisions, at)
            else:
                raise InvalidReply(
                    f"There are more verdicts than the {counted(len(self.open), 'row')}."
                )
        for at in decisions.undecided() if rest else ():
            if at not in self._skipped:
                self._read_part(rest, decisions, at)
        return Content(data=decisions.as_data())

    def read(self, typed: str, name: str) -> Content:
        return self.read_alone(typed)

    def read_exact(self, typed: str, name: str) -> Content | None:
        return None

    def _read_part(self, typed: str, decisions: Decisions, at: int) -> None:
        if fold(typed) == "skip" and not self.named_by(typed):
            self._skipped.add(at)
        else:
            self.read_row(typed, decisions, at)

    def _keep(self, decisions: Decisions, at: int, decision: RowDecision) -> None:
        if problem := self.sheet.row_problem(decision):
            raise InvalidReply(problem)
        decisions[at] = decision

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """Each label by itself, and in lower case where no other is the same in lower case."""
        folded: dict[str, str] = {}
        for label in self.names:
            key = fold(label).strip()
            folded[key] = "" if key in folded else label
        return folded | {label.strip(): label for label in self.names}

    @cached_property
    def _rows_by_name(self) -> dict[str, int]:
        everything = range(len(self.sheet.table))
        return dict(zip(self.sheet.table.names(everything), everything, strict=True))


def _short(value: object) -> str:
    text = "null" if is_null(value) else one_line(cell_text(value))
    return text if len(text) <= _CELL_CHARS else f"{text[:_CELL_CHARS]}…"
