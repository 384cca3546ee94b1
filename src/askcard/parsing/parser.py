"""Runs the four stages: structure, candidates, score and assemble."""

from collections.abc import Sequence
from typing import NamedTuple

from askcard.model import Request
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest
from askcard.parsing.assemble.request import Scope, assemble
from askcard.parsing.assemble.selection import Selection
from askcard.parsing.candidates.inline import inline_choices
from askcard.parsing.candidates.listed import asked_above, asked_below, closing_or_asking
from askcard.parsing.candidates.pairing import Finding, Pairing
from askcard.parsing.candidates.rounds import further_questions, rounds
from askcard.parsing.candidates.section import numbered_items, section_rows
from askcard.parsing.candidates.strict import strict_pairings
from askcard.parsing.source import clean
from askcard.parsing.structure.lists import read_lists
from askcard.parsing.structure.rows import Row, read_rows
from askcard.parsing.structure.titles import mark_titled_lists


class Reading(NamedTuple):
    """The cleaned text, the rows that were read, every pairing in them, and the chosen ones."""

    text: str
    rows: Sequence[Row]
    scope: Scope
    pairings: Sequence[Pairing]
    chosen: Sequence[Pairing]

    @property
    def findings(self) -> list[Finding]:
        return [finding for pairing in self.chosen for finding in pairing.findings]


def parse(text: str, *, strict: bool = False, scope: Scope = "message") -> Request | None:
    """The questions that an agent's Markdown message asks, or None if it should not be a card.

    Args:
        text: The message. Past a size limit, InvalidRequest is raised.
        strict: Read lettered options only.
        scope: With "questions", read only a closing `## Questions` section, if there is one.

    Example:
        >>> request = parse("Should I drop those rows or impute the median?")
        >>> [option.label for option in request.questions[0].options]
        ['drop those rows', 'impute the median']
    """
    reading = read(text, strict, scope)
    if not reading.chosen:
        return None
    return assemble(reading.text, reading.rows, reading.findings, reading.scope)[0]


def read(
    text: str, strict: bool = False, scope: Scope = "message", *, full: bool = False
) -> Reading:
    """Only a `full` reading has the pairings that could not have won."""
    if scope not in ("message", "questions"):
        raise InvalidRequest(f'scope: must be "message" or "questions", got {brief(scope)}')
    text = clean(text)
    rows = read_rows(text)
    section = section_rows(rows) if scope == "questions" else None
    rows = rows if section is None else section
    if not strict:
        mark_titled_lists(rows)
    lists = read_lists(rows)

    selection = Selection(rows, full)
    selection.choose(() if section is None else numbered_items(lists, strict))
    if not selection.chosen:
        selection.choose([*strict_pairings(rows, lists), *(() if strict else rounds(lists))])
        if not strict:
            above = [*asked_above(one for one in lists if selection.is_open(one.first))]
            selection.choose(one for one in above if one.is_firm)
            below = asked_below([*filter(selection.is_open, closing_or_asking(rows))], lists)
            selection.choose([*(one for one in above if not one.is_firm), *below])
            selection.choose(inline_choices(rows) if full or not selection.chosen else ())
            selection.choose(further_questions(rows) if full or selection.chosen else ())
    scope = "message" if section is None else "questions"
    return Reading(text, rows, scope, selection.pairings, selection.winners())
