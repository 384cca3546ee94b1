"""What the patterns hand on: questions with their options, not yet judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from askcard.parsing.candidates.queries import Excerpt
from askcard.parsing.structure.lists import ItemList
from askcard.parsing.structure.rows import Row

# A message "ends on" what has at most this many rows below it.
CLOSING_ROWS = 3
FURTHER = "further-question"


class Alternative(NamedTuple):
    """An option that stands inside a sentence or a cell."""

    text: str
    marker: str | None = None


@dataclass(eq=False)
class Finding:
    """One question that was found. Other text between its parts, or up to `last`, is its note."""

    ask: Excerpt  # its wording
    options: ItemList | None = None
    title: Row | None = None
    last: Row | None = None
    group: Row | None = None  # a title that it shares with its neighbours
    inline: Sequence[Alternative] = ()  # its options, if they are not a list
    sequel: Excerpt | None = None  # an "Or ...?" that goes on in the next row
    table: ItemList | None = None  # the table in which it is a row
    note: str = ""

    @property
    def first_row(self) -> Row:
        first = self.title or self.ask.row
        if self.table and first is self.table.items[0].head:
            return self.table.first
        if self.options and self.options.first.index < first.index:
            return self.options.first
        return first

    @property
    def last_row(self) -> Row:
        last = self.last if self.last and self.last.index > self.ask.row.index else self.ask.row
        return self.options.last if self.options and self.options.last.index > last.index else last

    @property
    def span(self) -> tuple[int, int]:
        """Where it starts and ends in the message."""
        first, last, (start, end) = self.first_row, self.last_row, self.ask.span
        if first is not self.ask.row or self.table:
            start = first.start
        if last is not self.ask.row or self.last:
            end = last.end
        return start, end


@dataclass(eq=False)
class Pairing:
    """A candidate: one way to read a part of the message. Scoring fills in the later fields."""

    pattern: str
    findings: list[Finding]
    flaw: str = field(default="", kw_only=True)  # why its markers or its pattern rule it out
    features: list[str] = field(default_factory=list, init=False)
    score: int = field(default=0, init=False)
    lost_to: str = field(default="", init=False)  # why it is not chosen in spite of its score

    @property
    def is_chosen(self) -> bool:
        return self.score > 0 and not self.lost_to

    @property
    def span(self) -> tuple[int, int]:
        return self.findings[0].span[0], self.findings[-1].span[1]


def chosen_findings(pairings: Sequence[Pairing]) -> list[Finding]:
    """The questions of the card, in the order of the message."""
    findings = (finding for one in pairings if one.is_chosen for finding in one.findings)
    return sorted(findings, key=lambda finding: finding.span)
