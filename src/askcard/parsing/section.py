"""The `## Questions` rule: only what lies under that heading is read."""

from collections.abc import Sequence
from dataclasses import replace

from askcard.parsing.asks import through_last_question
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Finding, Message, Verdict
from askcard.parsing.labels import is_bold_with_aside
from askcard.parsing.lists import Item
from askcard.parsing.markers import Family
from askcard.parsing.rounds import read_listed_question
from askcard.parsing.strict import has_question_outside_bold, options_of, prose_question_above


def find_heading(rows: Sequence[Row]) -> tuple[Row | None, Verdict]:
    """The last level-2 heading, if it is `## Questions` and no more."""
    verdict = Verdict("there is no ## heading, so the whole message is read")
    last = next((row for row in reversed(rows) if row.level == 2), None)
    if last and (last.marker or last.folded.strip().lower() != "questions"):
        verdict.note(last.lines, 'the last ## heading is not "Questions"; all the message is read')
        return None, verdict
    return last, verdict


def rows_below(rows: Sequence[Row], heading: Row) -> list[Row]:
    return [replace(row, index=n) for n, row in enumerate(rows[heading.index + 1 :])]


def numbered_items(message: Message, strict: bool) -> Verdict:
    """Pattern F: every numbered item is a question, with or without options or a question mark."""
    verdict = Verdict("nothing under the heading is numbered")
    items = [
        item
        for series in message.lists
        if series.family is Family.NUMBER and not _is_nested(series.parent)
        for item in series.items
    ]
    findings: list[Finding] = []
    opening = prose_question_above(message, items[0].series) if items else None
    if opening and opening.options and opening.options.is_whole:
        findings.append(opening)
    for item in sorted(items, key=lambda item: item.head.index):
        head, options = item.head, options_of(item)
        if options and (not options.is_whole or has_question_outside_bold(head)):
            verdict.note(head.lines, "its letters skip, or its question mark is outside its bold")
            return verdict
        if not options and (has_question_outside_bold(head) or _is_statement(head)):
            verdict.note(head.lines, "a bold statement is no question")
        elif head.body.strip("* "):
            finding = Finding(through_last_question(head), options, last=item.last)
            findings.append(finding if strict or options else read_listed_question(item))
    if findings:
        verdict.accept(findings, "every numbered item under ## Questions is a question")
    return verdict


def _is_nested(item: Item | None) -> bool:
    """Whether the item is, or lies in, a numbered item or a Q1."""
    while item and item.series.family not in (Family.NUMBER, Family.QUESTION):
        item = item.series.parent
    return item is not None


def _is_statement(row: Row) -> bool:
    return row.opens_bold and is_bold_with_aside(row.folded) and "?" not in row.folded
