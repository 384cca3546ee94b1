"""The `## Questions` rule: only what lies under that heading is read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askcard.parsing.candidates import strict
from askcard.parsing.candidates.pairing import Finding, Pairing
from askcard.parsing.candidates.queries import through_last_question
from askcard.parsing.candidates.rounds import read_listed_question
from askcard.parsing.structure.labels import is_bold_with_aside
from askcard.parsing.structure.lists import Item, Listing
from askcard.parsing.structure.markers import Family
from askcard.parsing.structure.rows import Row

SECTION = "questions-section"


def section_rows(rows: Sequence[Row]) -> list[Row] | None:
    """The rows below the last level-2 heading, if it is `## Questions` and no more."""
    last = next((row for row in reversed(rows) if row.level == 2), None)
    if last is None or last.marker or last.folded.strip().lower() != "questions":
        return None
    return [replace(row, index=n) for n, row in enumerate(rows[last.index + 1 :])]


def numbered_items(lists: Sequence[Listing], is_strict: bool) -> Iterator[Pairing]:
    """Pattern F: every numbered item is a question, with or without options or a question mark."""
    numbered = [one for one in lists if one.family is Family.NUMBER and not _is_nested(one.parent)]
    if not numbered:
        return
    opening = strict.prose_question_above(numbered[0], strict.lettered_by_last_row(lists))
    findings = [finding for finding in opening if finding.options and not finding.options.slip]
    for item in sorted((i for one in numbered for i in one.items), key=lambda i: i.head.index):
        head, options = item.head, strict.options_of(item)
        finding = Finding(through_last_question(head), options, last=item.last)
        is_half_bold = strict.has_question_outside_bold(head)
        if options and (options.slip or is_half_bold):
            flaw = options.slip or "its question mark is outside its bold"
            yield Pairing(SECTION, [finding], flaw=flaw)
            return
        is_statement = (
            head.opens_bold and is_bold_with_aside(head.folded) and "?" not in head.folded
        )
        if not options and (is_half_bold or is_statement):
            yield Pairing(SECTION, [finding], flaw="a bold statement is no question")
        elif head.body.strip("* "):
            finding = finding if is_strict or options else read_listed_question(item)
            findings.append(replace(finding, inline=()))
    if findings:
        yield Pairing(SECTION, findings)


def _is_nested(item: Item | None) -> bool:
    """Whether the item is, or lies in, a numbered item or a Q1."""
    while item and item.listing.family not in (Family.NUMBER, Family.QUESTION):
        item = item.listing.parent
    return item is not None
