"""The rows of the logged reviews, for the audit trail."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from askcard.log.entry import LogEntry
from askcard.log.index import LogIndex
from askcard.log.row_lines import RowLine

_OTHER_VALUES = "The row was decided again with other values. This holds only for those it had."


class LoggedRow(NamedTuple):
    """One line, with its review, its state and the reason, and the row's line before it."""

    number: int
    line: RowLine
    review: LogEntry
    state: str
    reason: str
    previous: RowLine | None


def logged_rows(index: LogIndex) -> list[LoggedRow]:
    """Return every line of every review, oldest first. A withdrawal has the state ""."""
    # Two branches may each have opened the same review.
    alike = defaultdict(list)
    for id, review in index.rows.reviews.items():
        alike[review.match, review.key or (review.place.notebook, review.place.asker)].append(id)
    rows: list[LoggedRow] = []
    for reviews in alike.values():
        for name in {name for review in reviews for name in index.rows.lines[review]}:
            rows += _history(index, reviews, name)
    return sorted(rows, key=lambda row: row.number)


def edits_in(entry: LogEntry) -> list[str]:
    """The edits of a row that `RowLine.as_entry` made, such as "income = 15"."""
    edits = entry.answers[0].data if entry.has_rows else None
    if not isinstance(edits, dict):
        return []
    from askcard.controls.rows.sheet import edits_text  # most logs have no review

    return edits_text(edits)


def _history(index: LogIndex, reviews: list[str], name: str) -> Iterator[LoggedRow]:
    lines = [each for review in reviews for each in index.rows.lines[review].get(name, ())]
    lines.sort(key=lambda each: each[0])
    standing = index.rows.standing(reviews, name)
    successors = {id: line for _, line in lines for id in line.replaces}
    previous = None
    for number, line in lines:
        successor = successors.get(line.id)
        if line.withdrawn:
            state, reason = "", ""
        elif successor and successor.withdrawn:
            state, reason = "withdrawn", f"Withdrawn at {successor.time}."
        elif successor:
            state, reason = "replaced", f"Replaced by {successor.id}."
        elif line.row is not None and standing[-1][1].values != line.values:
            state, reason = "other values", _OTHER_VALUES
        else:
            reason = index.doubt_about_row([s for s in standing if s[1].values == line.values])
            state = "in doubt" if reason else "in force"
        yield LoggedRow(number, line, index.rows.reviews[line.review], state, reason, previous)
        previous = line if line.row is not None or line.replaces else None
