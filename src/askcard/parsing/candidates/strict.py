"""The strict patterns and the `## Questions` rule. Each reads all of its shape or nothing."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from askcard.parsing.candidates import queries
from askcard.parsing.candidates.pairing import Finding, Pairing
from askcard.parsing.candidates.queries import Excerpt
from askcard.parsing.candidates.rounds import read_listed_question
from askcard.parsing.candidates.traits import traits_of
from askcard.parsing.phrases import cues, last_clause, words_of
from askcard.parsing.structure.labels import is_bold_with_aside
from askcard.parsing.structure.lists import Item, ItemList
from askcard.parsing.structure.rows import Row

SECTION = "questions-section"
STRICT = ("numbered-round", "lettered-question", "decision-sections", "decision-verb", "lead-in")
_LONGEST_BRIDGE = 300
_MOST_BRIDGE_LINES = 4
_MOST_PREFIX_WORDS = 6
_PREFIX_END = re.compile(r"[,;:—–]")
_CLOSING_ASIDE = re.compile(r"\(([^()]*)\)[*_:.\s]*$")
_ENDS_WITH_QUESTION = re.compile(r"\?[*_]{0,3}(?:\s?\([^()]*\)[*_]{0,3})?\s*$")


def strict_pairings(rows: Sequence[Row], lists: Sequence[ItemList]) -> Iterator[Pairing]:
    """What each pattern makes of the message, in order, up to the first without a flaw."""
    lettered = _lettered(lists)
    for pairing in _tries(rows, lists, lettered) if lettered else ():
        yield pairing
        if not pairing.flaw:
            return


def _tries(
    rows: Sequence[Row], lists: Sequence[ItemList], lettered: Sequence[ItemList]
) -> Iterator[Pairing]:
    yield from _numbered_rounds(lists, lettered)
    sections = _decision_sections(rows, lettered)
    if not sections or sections.flaw:
        yield from map(_lettered_question, lettered)
    if sections:
        yield sections
    verb = 'a decision verb such as "Pick one:"'
    yield from _led_in("decision-verb", lettered, _ends_on_decision_verb, verb)
    yield from _led_in("lead-in", lettered, hands_over, 'a lead-in such as "Your call"')


def _lettered(lists: Sequence[ItemList]) -> list[ItemList]:
    """The lettered lists, less lettered headings and any lone "A." line."""
    lettered = (one for one in lists if one.family == "letter" and not one.first.level)
    return [one for one in lettered if len(one.items) > 1 or one.miscount]


def _options_of(item: Item) -> ItemList | None:
    """The lettered list under a numbered question, whole or not."""
    for listing in item.lists_within(_MOST_BRIDGE_LINES + 1):
        if listing.family == "letter" and (len(listing.items) > 1 or listing.broken):
            is_inside = listing.first.index <= item.last.index
            return listing if is_inside or _header_over(listing) is item.head else None
    return None


def _has_question_outside_bold(row: Row) -> bool:
    """Whether it reads "**3. When it fails**, what happens?". An aside does not count."""
    if not row.opens_bold or is_bold_with_aside(row.folded):
        return False
    bold, _, rest = row.folded[2:].partition("**")
    return "?" not in bold and "?" in rest and any(character.isalnum() for character in rest)


def _ends_with_question(row: Row) -> bool:
    """A question mark ends the row, but for closing bold and one aside in brackets."""
    return row.has_question and bool(_ENDS_WITH_QUESTION.search(row.sentences[-1].masked))


def _numbered_rounds(lists: Sequence[ItemList], lettered: Sequence[ItemList]) -> Iterator[Pairing]:
    """Pattern B: numbered questions, at least one with lettered options."""
    by_last_row = {one.last.index: one for one in lettered}
    for listing in (one for one in lists if one.family == "number"):
        findings = _prose_question_above(listing, by_last_row)
        findings += [
            Finding(Excerpt.whole(item.head), _options_of(item), last=item.last)
            for item in listing.items
        ]
        if any(finding.options for finding in findings):
            flaw = listing.broken or next(filter(None, map(_flaw_in_round, findings)), "")
            yield Pairing("numbered-round", findings, flaw=flaw)


def _prose_question_above(numbered: ItemList, by_last_row: dict[int, ItemList]) -> list[Finding]:
    """The unnumbered first question of a round whose numbers start at 2 or more."""
    above = by_last_row.get(numbered.first.index - 1) if numbered.marker.ordinal > 1 else None
    header = _header_over(above) if above else None
    return [Finding(_wording_of(header), above)] if header else []


def _flaw_in_round(finding: Finding) -> str:
    row, options = finding.ask.row, finding.options
    where = f"line {row.line + 1}"
    if not _ends_with_question(row):
        return f"{where} does not end in a question mark"
    if options and options.miscount:
        return f"under {where}, {options.miscount}"
    if options and _header_over(options) is not row:
        return f"the options are too far below {where}"
    if _has_question_outside_bold(row) and not (options and options.lead is row):
        return f"the question mark of {where} is outside its bold, with no options right below"
    return ""


def _header_over(listing: ItemList) -> Row | None:
    """The question directly above a list, or above one short paragraph or bullet list."""
    above = listing.rows[max(listing.first.index - _MOST_BRIDGE_LINES - 1, 0) : listing.first.index]
    bridge: list[Row] = []
    for row in reversed(above):
        if _ends_with_question(row) and (not row.marker or row.marker.family != "letter"):
            return row
        if row.kind != "text" or (row.marker and not row.is_bullet):
            return None
        is_second_block = bool(bridge) and bridge[-1].gap
        bridge.append(row)
        if is_second_block or sum(len(part.body) for part in bridge) > _LONGEST_BRIDGE:
            return None
        if row.ends_with_colon and queries.announces_account(row.last_words):
            return None
    return None


def _wording_of(row: Row) -> Excerpt:
    """The part of a row that words the question over a list."""
    if row.marker:
        return queries.through_last_question(row)
    query = queries.read_query(row)
    return query.excerpt if query else Excerpt(row, row.sentences[-1].start, len(row.body))


def _try(pattern: str, row: Row | None, options: ItemList, flaw: str) -> Pairing:
    ask = _wording_of(row) if row and not flaw else Excerpt(row or options.first, 0, 0)
    return Pairing(pattern, [Finding(ask, options)], flaw=flaw)


def _lettered_question(listing: ItemList) -> Pairing:
    """Pattern A: a line that ends in a question mark, and then the options."""
    header, outer, flaw = _header_over(listing), listing.outer, ""
    is_lone = outer is None or (len(outer.listing.items) == 1 and not outer.listing.broken)
    if header is None:
        flaw = "no line that ends in a question mark is close above the options"
    elif header.marker_name and not is_lone:
        flaw = "the question is part of a round, which is read whole or not at all"
    return _try("lettered-question", header, listing, listing.miscount or flaw)


def _decision_sections(rows: Sequence[Row], lettered: Sequence[ItemList]) -> Pairing | None:
    """Pattern D: two or more ## sections, each with options and a line that asks."""
    starts = [row.index for row in rows if row.level == 2] if len(lettered) > 1 else []
    findings: list[Finding] = []
    for listing in lettered:
        below = bisect(starts, listing.first.index)
        if below == 0:
            continue
        heading, lead = rows[starts[below - 1]], listing.lead
        asking = _decision_line(listing, starts[below] if below < len(starts) else len(rows))
        if asking is None and not heading.marker and lead and not lead.level:
            asking = lead if _ends_with_question(lead) else None
        if listing.miscount or not asking or (findings and findings[-1].title is heading):
            flaw = listing.miscount or "a section needs one lettered list and a decision verb by it"
            return _try("decision-sections", heading, listing, flaw)
        findings.append(Finding(_wording_of(asking), listing, heading))
    return Pairing("decision-sections", findings) if len(findings) > 1 else None


def _decision_line(listing: ItemList, section_end: int) -> Row | None:
    """The line with a decision verb directly above or below the list."""
    if listing.lead and not listing.lead.level and _has_decision_verb(listing.lead):
        return listing.lead
    below = listing.rows[listing.last.index + 1 : min(listing.last.index + 2, section_end)]
    return below[0] if below and below[0].is_prose and _has_decision_verb(below[0]) else None


def _has_decision_verb(row: Row) -> bool:
    return cues.DECISION_VERB.within(row.last_words)


def _ends_on_decision_verb(row: Row) -> bool:
    """Whether the row ends like "Pick one:", "Which do you prefer:" or "Do you want me to:"."""
    if not row.ends_with_colon:
        return False
    words = last_clause(row.last_words)
    return _has_decision_verb(row) or (
        cues.WISH_VERB.within(words) and not queries.announces_account(words)
    )


def _follows_statements(options: ItemList) -> bool:
    outer = options.outer
    if outer is None or outer.listing.family != "number" or len(outer.listing.items) < 2:
        return False
    return not any(row.level for row in options.rows[outer.head.index : options.first.index])


def _led_in(
    pattern: str, lettered: Sequence[ItemList], leads: Callable[[Row], bool], wanted: str
) -> Iterator[Pairing]:
    """Patterns C and E: options under a line for which `leads` holds. `wanted` describes it."""
    led = {one for one in lettered if not one.miscount and one.lead and leads(one.lead)}
    for listing in lettered:
        flaw = ""
        if listing not in led:
            flaw = listing.miscount or f"the line above the options lacks {wanted}"
        elif len(led) > 1:
            flaw = "this pattern reads one question, and there are several"
        elif pattern == "decision-verb" and _follows_statements(listing):
            flaw = "after numbered statements, a decision verb is not enough"
        elif pattern == "decision-verb" and traits_of(listing).is_joined_by_and:
            flaw = 'the items are joined by "and"'
        yield _try(pattern, listing.lead, listing, flaw)


def hands_over(row: Row) -> bool:
    """Whether the line leaves the decision to the reader, or announces options for them."""
    line = "".join(sentence.masked for sentence in row.sentences).strip("*_:. ")
    words = words_of(line)
    if cues.HANDOVER.opens(words) or cues.DISTINCTIVE.within(last_clause(words)):
        return True
    if cues.ANNOUNCEMENT.is_all_of(words):
        return True
    *prefix, closing = _PREFIX_END.split(line)
    if aside := _CLOSING_ASIDE.search(line[-80:]):
        prefix, closing = [], aside[1]
    words = words_of(closing)
    is_short = len(" ".join(prefix).split()) <= _MOST_PREFIX_WORDS
    return is_short and (cues.HANDOVER.is_all_of(words) or cues.DEFERRAL.is_all_of(words))


def section_rows(rows: Sequence[Row]) -> list[Row] | None:
    """The rows below the last level-2 heading, if it is `## Questions`. They count from 0."""
    last = next((row for row in reversed(rows) if row.level == 2), None)
    if last is None or last.marker or last.folded.strip().lower() != "questions":
        return None
    section = list(rows[last.index + 1 :])
    for index, row in enumerate(section):
        row.index = index
    return section


def numbered_items(lists: Sequence[ItemList], is_strict: bool) -> Iterator[Pairing]:
    """Pattern F: every numbered item is a question, with or without options or a question mark."""
    numbered = [one for one in lists if one.family == "number" and not _is_nested(one.parent)]
    if not numbered:
        return
    opening = _prose_question_above(numbered[0], {one.last.index: one for one in _lettered(lists)})
    findings = [finding for finding in opening if finding.options and not finding.options.miscount]
    for item in sorted((i for one in numbered for i in one.items), key=lambda i: i.head.index):
        head, options = item.head, _options_of(item)
        finding = Finding(queries.through_last_question(head), options, last=item.last)
        is_half_bold = _has_question_outside_bold(head)
        if options and (options.miscount or is_half_bold):
            flaw = options.miscount or "its question mark is outside its bold"
            yield Pairing(SECTION, [finding], flaw=flaw)
            return
        has_aside = head.opens_bold and is_bold_with_aside(head.folded)
        if not options and (is_half_bold or (has_aside and "?" not in head.folded)):
            yield Pairing(SECTION, [finding], flaw="a bold statement is no question")
        elif head.body.strip("* "):
            finding = finding if is_strict or options else read_listed_question(item)
            findings.append(replace(finding, inline=()))
    if findings:
        yield Pairing(SECTION, findings)


def _is_nested(item: Item | None) -> bool:
    """Whether the item is, or lies in, a numbered item or a Q1."""
    while item and item.listing.family not in ("number", "question"):
        item = item.listing.parent
    return item is not None
