"""Runs the four stages: structure, candidates, score and assemble."""

from collections.abc import Sequence
from typing import NamedTuple

from askcard.model import Request
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest
from askcard.model.request import Scope
from askcard.parsing.assemble.request import assemble
from askcard.parsing.assemble.selection import Selection
from askcard.parsing.candidates.inline import inline_choices
from askcard.parsing.candidates.listed import asked_above, asked_below
from askcard.parsing.candidates.pairing import Finding, Pairing, chosen_findings
from askcard.parsing.candidates.rounds import rounds
from askcard.parsing.candidates.strict import numbered_items, section_rows, strict_pairings
from askcard.parsing.source import clean
from askcard.parsing.structure.lists import ItemList, read_lists
from askcard.parsing.structure.rows import Row, read_rows
from askcard.parsing.structure.titles import mark_titled_lists


class ParsedMessage(NamedTuple):
    """The cleaned text, the rows read, every pairing in them, and the winners' findings."""

    text: str
    rows: Sequence[Row]
    scope: Scope
    pairings: Sequence[Pairing]
    findings: Sequence[Finding]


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
    parsed = read(text, strict, scope)
    if not parsed.findings:
        return None
    return assemble(parsed.text, parsed.rows, parsed.findings, parsed.scope)[0]


def read(text: str, strict: bool = False, scope: Scope = "message") -> ParsedMessage:
    """Run every stage but the building of the request."""
    if scope not in ("message", "questions"):
        raise InvalidRequest(f'scope: must be "message" or "questions", got {brief(scope)}')
    text = clean(text)
    rows = read_rows(text)
    section = section_rows(rows) if scope == "questions" else None
    rows = rows if section is None else section
    if not strict:
        mark_titled_lists(rows)
    lists = read_lists(rows)
    selection = Selection(rows, strict)
    if section is not None:
        selection.choose(numbered_items(lists, strict))
    if not selection.chosen:
        if strict:
            selection.choose(strict_pairings(rows, lists))
        else:
            _try_every_pattern(selection, rows, lists)
    selection.finish()
    scope = "message" if section is None else "questions"
    return ParsedMessage(text, rows, scope, selection.pairings, chosen_findings(selection.pairings))


def _try_every_pattern(selection: Selection, rows: list[Row], lists: list[ItemList]) -> None:
    """The surest patterns go first. A later one gets only the rows that they leave open."""
    selection.choose([*strict_pairings(rows, lists), *rounds(lists)])
    above = list(asked_above(one for one in lists if selection.is_open(one.first)))
    selection.choose(one for one in above if one.is_firm)
    below = asked_below(rows, lists, selection.is_open)
    selection.choose([*(one for one in above if not one.is_firm), *below])
    if not selection.chosen:
        selection.choose(inline_choices(rows))
