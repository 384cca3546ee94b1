"""What the patterns work on, and what they hand back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from askcard.parsing.blocks import Row
from askcard.parsing.lists import Series


@dataclass
class Message:
    """The cleaned text, and the rows and lists of the part that is read."""

    text: str
    rows: Sequence[Row]
    lists: Sequence[Series]


class Excerpt(NamedTuple):
    """A part of a row's body."""

    row: Row
    start: int
    end: int

    @classmethod
    def whole(cls, row: Row) -> "Excerpt":
        return cls(row, 0, len(row.body))

    @property
    def text(self) -> str:
        return self.row.body[self.start : self.end]

    @property
    def span(self) -> tuple[int, int]:
        return self.row.offset(self.start), self.row.offset(self.end)


@dataclass(eq=False)
class Finding:
    """One question. Whatever else lies between its parts, or as far as `last`, is its note."""

    ask: Excerpt
    options: Series | None = None
    title: Row | None = None
    last: Row | None = None
    group: Row | None = None  # a title that it shares with its neighbours

    @property
    def first_row(self) -> Row:
        first = self.title or self.ask.row
        return (
            self.options.first if self.options and self.options.first.index < first.index else first
        )

    @property
    def last_row(self) -> Row:
        last = self.last if self.last and self.last.index > self.ask.row.index else self.ask.row
        return self.options.last if self.options and self.options.last.index > last.index else last


@dataclass
class Verdict:
    """A pattern's findings, with the lines that it looked at and what it made of them."""

    idle: str
    findings: list[Finding] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)
    remarks: list[tuple[int, str]] = field(default_factory=list)

    def note(self, lines: Iterable[int], remark: str) -> None:
        lines = list(lines)
        self.lines.update(lines)
        self.remarks.append((min(lines), remark))

    def accept(self, findings: Sequence[Finding], remark: str) -> None:
        self.findings += findings
        lines = [finding.ask.row.line + 1 for finding in findings]
        options = (finding.options.lines for finding in findings if finding.options)
        self.note([*lines, *(line for listed in options for line in listed)], remark)

    def withdraw(self, findings: Sequence[Finding], remark: str) -> None:
        if findings:
            gone = set(findings)
            self.findings = [finding for finding in self.findings if finding not in gone]
            self.note([finding.ask.row.line + 1 for finding in findings], remark)
