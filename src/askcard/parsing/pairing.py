"""What pairing an ask with a list needs, whichever of them comes first."""

import re
from collections.abc import Sequence

from askcard.parsing import cues
from askcard.parsing.advice import markers_named
from askcard.parsing.asks import Ask
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Finding
from askcard.parsing.lists import Series

# A message "ends on" what has at most this many rows below it.
CLOSING_ROWS = 3
_WORD = re.compile(r"`[^`]+`|[a-z0-9]{3,}|[\u3040-\u9fff]{2}")


class Claims:
    """The rows that earlier findings have taken."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        self._rows: set[int] = set()
        for finding in findings:
            self.add(finding)

    def add(self, finding: Finding) -> None:
        self._rows.update(range(finding.first_row.index, finding.last_row.index + 1))

    def holds(self, first: Row, last: Row | None = None) -> bool:
        if last is None:
            return first.index in self._rows
        return not self._rows.isdisjoint(range(first.index, last.index + 1))


def markers_asked_about(ask: Ask, series: Series) -> set[str]:
    names = {item.head.marker.name.upper() for item in series.items if item.head.marker}
    row, start, end = ask.excerpt
    return names & markers_named(row.folded[start:end])


def names_items(ask: Ask, series: Series) -> bool:
    """Whether the ask names two of the items, by marker or by a word that only one has."""
    if not ask.has_or:
        return False
    if len(markers_asked_about(ask, series)) > 1:
        return True
    words = _WORD.findall(ask.excerpt.text[:600].lower())
    asked = {word for word in words if not cues.FILLER.within(f" {word} ")}
    titles = [set(_WORD.findall(item.head.folded[:60].lower())) for item in series.items[:8]]
    own = [title.difference(*(other for other in titles if other is not title)) for title in titles]
    return sum(not asked.isdisjoint(words) for words in own) > 1
