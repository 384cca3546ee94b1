"""Lists and tables whose items are questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askcard.parsing.candidates.inline import in_cell, marked_alternatives
from askcard.parsing.candidates.pairing import CLOSING_ROWS, Finding, Pairing
from askcard.parsing.candidates.queries import Asks, Excerpt, read_query, through_last_question
from askcard.parsing.candidates.traits import traits_of
from askcard.parsing.phrases import cues, words_of
from askcard.parsing.source import fold
from askcard.parsing.structure.lists import Item, ItemList
from askcard.parsing.structure.rows import Row
from askcard.parsing.structure.sentences import mask
from askcard.parsing.structure.tables import captioned, cells_of, is_plain_column, named_cells
from askcard.text.wording import paragraphs

ROUND = "question-round"
_LONGEST_TITLE = 80
# How many rows below a question's body its options may start.
_OPTIONS_REACH = 2


@dataclass(eq=False)
class RoundPairing(Pairing):
    listing: ItemList


def rounds(lists: Sequence[ItemList]) -> Iterator[Pairing]:
    for listing in filter(_may_ask, lists):
        if listing.family == "table":
            findings = _read_table(listing)
        else:
            findings = [finding for item in listing.items for finding in _read_item(item)]
        if len(findings) > 1:
            yield RoundPairing(ROUND, findings, listing)


def _may_ask(listing: ItemList) -> bool:
    """Whether the list is worth reading as a round. Most are not."""
    if listing.family in ("option", "question"):
        return listing.family == "question"
    if listing.family == "table":
        return "?" in listing.items[0].head.folded
    rows, last = listing.rows, listing.items[-1]
    asking = next((row for row in rows[listing.first.index : last.limit] if row.has_question), None)
    if asking and (asking.index <= last.head.index or asking.index <= listing.last.index):
        return not listing.has_option_names
    inner = listing.items[0].inner[:2]
    if any(one.family in ("letter", "option") for one in inner):
        return True
    if len(rows) - last.limit > CLOSING_ROWS or len(rows) - listing.last.index > CLOSING_ROWS:
        return False
    return is_requested(listing) or any(traits_of(one).is_announced for one in inner)


def is_requested(listing: ItemList) -> bool:
    """Whether the line above asks for each item, as "Could you share:" does."""
    is_introduced = listing.lead is not None and listing.lead.ends_with_colon
    return is_introduced and cues.REQUEST.within(traits_of(listing).lead_words)


def _read_table(table: ItemList) -> list[Finding]:
    """A question for each row, if one column has them all. The other cells become its note."""
    columns = cells_of(table.first)
    rows = [named_cells(item.head, columns) for item in table.items]
    asking = [{n for n, (_, cell) in enumerate(row) if "?" in mask(fold(cell))} for row in rows]
    if not (shared := set.intersection(*asking)):
        return []
    findings: list[Finding] = []
    at = min(shared)
    for item, cells in zip(table.items, rows, strict=True):
        written = cells.pop(at)[1].replace("|", "\\|")
        start = max(item.head.body.find(written), 0)
        finding = Finding(Excerpt(item.head, start, start + len(written)), table=table)
        finding.last = item.head
        for name, cell in cells:
            offered = in_cell(cell) if cues.ALTERNATIVES.within(words_of(name)) else ()
            if offered and not finding.inline:
                finding.inline = offered
            elif cell and cell != str(len(findings) + 1):
                finding.note = paragraphs(finding.note, captioned(name, cell))
        findings.append(finding)
    shown = {name for cells in rows for name, cell in cells if cell and not cell.isdigit()}
    unused = (name for name in columns if name not in shown and not is_plain_column(name))
    findings[0].note = paragraphs(findings[0].note, ", ".join(unused))
    return findings


def _read_item(item: Item) -> list[Finding]:
    """One question, or each of those that are grouped under a title."""
    if not item.head.body.strip("*_ ") and not item.body:
        return []
    inner = item.lists_within()
    if len(inner) == 1 and not item.head.has_question and not traits_of(inner[0]).is_lettered:
        asking = [child for child in inner[0].items if child.head.has_question]
        if len(asking) > 1 and not is_stem(item.head):
            findings = [read_listed_question(child) for child in asking]
            for finding in findings:
                finding.group = item.head
            findings[0].title = item.head
            findings[-1].last = item.last
            return findings
    return [read_listed_question(item)]


def is_stem(row: Row) -> bool:
    """Whether the row starts a sentence for each item to finish: "Would you like me to:"."""
    query = read_query(row) if row.sentences[-1].is_unfinished else None
    return query is not None and query.form is Asks.STEM


def read_listed_question(item: Item) -> Finding:
    """The item as a question. Under a short title, the question is the first line that asks."""
    head = row = item.head
    lists = item.lists_within(_OPTIONS_REACH)
    options = next(filter(_is_lettered_choice, lists), None)
    below = [row for row in item.body if row.is_prose]
    if not head.has_question and len(head.body) <= _LONGEST_TITLE and not is_stem(head):
        listed = range(options.first.index, options.last.index + 1) if options else ()
        below = [row for row in below if row.index not in listed]
        fallback = head if head.body.strip("*_ ") or not below else below[0]
        row = next((row for row in below if row.has_question), fallback)
    elif head.is_title and below and not (below[0].gap or below[0].marker):
        # Under a title such as "**Branch names?**", the next line words it in full.
        row = below[0] if below[0].sentences[0].is_question else head
    if options is None and lists:
        nested = lists[0].items[0].inner[:1]
        options = next((one for one in [*lists, *nested] if _answers(one, row)), None)
    finding = Finding(through_last_question(row), options, None if row is head else head, item.last)
    if row.has_question and not options:
        finding.inline = marked_alternatives(finding.ask.text)
    return finding


def _is_lettered_choice(listing: ItemList) -> bool:
    traits = traits_of(listing)
    return traits.is_lettered and not (traits.flaw or traits.is_account or traits.holds_questions)


def _answers(listing: ItemList, question: Row) -> bool:
    """Whether a plain list under a question offers its answers."""
    traits, distance = traits_of(listing), listing.first.index - question.index
    if distance < 1 or (distance > 1 and not traits.is_announced):
        return False
    if traits.flaw or traits.holds_questions:
        return False
    if traits.offers_itself or traits.count_opening(cues.YES_OR_NO) > 1:
        return True
    if traits.count_opening(cues.REMARK):
        return False
    query = read_query(question)
    if query is None or query.form is Asks.YES_NO:
        return traits.is_announced
    introduces_other_things = bool(query.rest) and question.ends_with_colon
    return traits.is_announced or not introduces_other_things
