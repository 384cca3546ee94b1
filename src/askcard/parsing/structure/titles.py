"""Lists without markers: "Two approaches:" and then two paragraphs that open in bold."""

from collections.abc import Sequence
from itertools import pairwise

from askcard.parsing.phrases import compiled, cues
from askcard.parsing.structure.markers import Marker
from askcard.parsing.structure.rows import Row

_COUNTS = {2: cues.TWO, 3: cues.THREE, 4: cues.FOUR}
_ROWS_SEARCHED = 40


def mark_titled_lists(rows: Sequence[Row]) -> None:
    """Give a nameless marker to rows that look alike, if the line above announces a list."""
    for lead, first in pairwise(rows):
        if first.marker or lead.marker or not (first.is_prose and lead.is_prose):
            continue
        if not (first.folded[:2] == "**" or first.level or first.has_question):
            continue
        is_open = lead.folded.rstrip("* ").endswith(":") or (lead.level and first.has_question)
        if not (is_open or compiled(r"<TWO> |<THREE> ").search(lead.folded[:24])):
            continue
        for ordinal, row in enumerate(_announced_rows(lead, rows), 1):
            row.marker = Marker("titled", ordinal=ordinal, style="1")


def _announced_rows(lead: Row, rows: Sequence[Row]) -> list[Row]:
    words = lead.last_words
    are_questions = cues.QUESTIONS.within(words)
    if not are_questions and not cues.ALTERNATIVES.within(words):
        return []
    first, alike = rows[lead.index + 1], []
    is_plain = not any(_shape(first))
    for row in rows[first.index : first.index + _ROWS_SEARCHED]:
        if (row.level and row.level < (first.level or 7)) or (row.marker and is_plain):
            break
        if _is_alike(row, first) and row.has_question == are_questions and not _is_remark(row):
            alike.append(row)
    if len(alike) < 2 or alike[0] is not first:
        return []
    count = next((count for count, cue in _COUNTS.items() if cue.within(words)), None)
    if are_questions:
        # A plain closing question looks just like the others, so plain ones need a count.
        return alike[:count] if count or not is_plain else []
    return alike if count == len(alike) else []


def _shape(row: Row) -> tuple[int, bool]:
    """Its heading level, and whether it is a paragraph that opens in bold."""
    return row.level, not row.level and row.folded[:2] == "**"


def _is_alike(row: Row, first: Row) -> bool:
    is_plain_prose = row.is_prose and not row.marker
    return is_plain_prose and row.indent == first.indent and _shape(row) == _shape(first)


def _is_remark(row: Row) -> bool:
    return not row.has_question and cues.REMARK.opens(row.first_words)
