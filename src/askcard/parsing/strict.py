"""The five strict patterns. Each wants lettered options, and reads all of its shape or nothing."""

import re
from bisect import bisect
from collections.abc import Callable

from askcard.parsing import cues, evidence
from askcard.parsing.asks import announces_account, ends_with_question, wording_of
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Excerpt, Finding, Message, Verdict
from askcard.parsing.labels import is_bold_with_aside
from askcard.parsing.lazy import once
from askcard.parsing.lists import Item, Series
from askcard.parsing.markers import Family
from askcard.parsing.phrases import last_clause, words_of
from askcard.parsing.tokens import Kind

_LONGEST_BRIDGE = 300
_MOST_BRIDGE_LINES = 4
_MOST_PREFIX_WORDS = 6

NO_OPTIONS = "there is no list of lettered options"
_BROKEN = "the letters do not run A, B, C from the start"
_PREFIX_END = re.compile(r"[,;:—–]")
_CLOSING_ASIDE = re.compile(r"\(([^()]*)\)[*_:.\s]*$")


@once
def lettered_lists(message: Message) -> list[Series]:
    """A lone "A." line is no list."""
    return [
        series
        for series in message.lists
        if series.family is Family.LETTER
        and not series.first.level
        and (len(series.items) > 1 or series.broken)
    ]


def options_of(item: Item) -> Series | None:
    """The lettered list under a numbered question, whole or not."""
    for series in item.lists_within(_MOST_BRIDGE_LINES + 1):
        if series.family is Family.LETTER and (len(series.items) > 1 or series.broken):
            is_inside = series.first.index <= item.last.index
            return series if is_inside or _header_over(series) is item.head else None
    return None


def has_question_outside_bold(row: Row) -> bool:
    """As in "**3. When it fails**, what happens?". An aside in brackets does not count."""
    if not row.opens_bold or is_bold_with_aside(row.folded):
        return False
    bold, _, rest = row.folded[2:].partition("**")
    return "?" not in bold and "?" in rest and any(character.isalnum() for character in rest)


def numbered_round(message: Message) -> Verdict:
    """Pattern B."""
    verdict = Verdict("there is no numbered list with lettered options")
    for series in message.lists:
        if series.family is not Family.NUMBER:
            continue
        findings = [
            Finding(Excerpt.whole(i.head), options_of(i), last=i.last) for i in series.items
        ]
        if opening := prose_question_above(message, series):
            findings.insert(0, opening)
        if not any(finding.options for finding in findings):
            continue
        if problem := _round_problem(series, findings):
            verdict.note(series.lines, problem)
        else:
            verdict.accept(findings, "every number is a question, and some have lettered options")
            break
    return verdict


def prose_question_above(message: Message, numbered: Series) -> Finding | None:
    """The unnumbered first question of a round whose numbers start at 2 or more."""
    if numbered.marker.ordinal <= 1:
        return None
    above = _lettered_by_last_row(message).get(numbered.first.index - 1)
    header = _header_over(above) if above else None
    return Finding(wording_of(header), above) if header else None


@once
def _lettered_by_last_row(message: Message) -> dict[int, Series]:
    return {series.last.index: series for series in lettered_lists(message)}


def _round_problem(series: Series, findings: list[Finding]) -> str:
    if series.broken:
        return "the numbers skip or repeat"
    for finding in findings:
        row, options = finding.ask.row, finding.options
        where = f"line {row.line + 1}"
        if not ends_with_question(row):
            return f"{where} does not end in a question mark"
        if options and not options.is_whole:
            return f"under {where}, {_BROKEN}"
        if options and _header_over(options) is not row:
            return f"the options are too far below {where}"
        if has_question_outside_bold(row) and not (options and options.lead is row):
            return f"the question mark of {where} is outside its bold, with no options right below"
    return ""


def _header_over(series: Series) -> Row | None:
    """The question directly above a list, or above one short paragraph or bullet list."""
    above = series.rows[max(series.first.index - _MOST_BRIDGE_LINES - 1, 0) : series.first.index]
    bridge: list[Row] = []
    for row in reversed(above):
        is_bullet = row.marker is not None and row.marker.family is Family.BULLET
        if ends_with_question(row) and (not row.marker or row.marker.family is not Family.LETTER):
            return row
        if row.kind is not Kind.TEXT or (row.marker and not is_bullet):
            return None
        is_second_block = bool(bridge) and bridge[-1].gap
        bridge.append(row)
        if is_second_block or sum(len(part.body) for part in bridge) > _LONGEST_BRIDGE:
            return None
        if row.sentences[-1].ending == ":" and announces_account(row.sentences[-1].words):
            return None
    return None


def lettered_question(message: Message) -> Verdict:
    """Pattern A."""
    verdict = Verdict(NO_OPTIONS)
    if (sections := decision_sections(message)).findings:
        verdict.note(sections.lines, "this pattern reads one question, and several sections ask")
        return verdict
    for series in lettered_lists(message):
        header = _header_over(series)
        if not series.is_whole:
            verdict.note(series.lines, _BROKEN)
        elif header is None:
            verdict.note(series.lines, "no line that ends in a question mark is close above")
        elif header.marker and header.marker.name and not _is_lone(series):
            verdict.note(
                header.lines, "the question is part of a round, which is read whole or not"
            )
        else:
            verdict.accept([Finding(wording_of(header), series)], "a question, then its options")
            break
    return verdict


def _is_lone(options: Series) -> bool:
    outer = options.outer
    return outer is None or (len(outer.series.items) == 1 and not outer.series.broken)


def decision_sections(message: Message) -> Verdict:
    """Pattern D."""
    verdict = Verdict("fewer than two ## sections have lettered options")
    lists = lettered_lists(message)
    headings = [row for row in message.rows if row.level == 2] if len(lists) > 1 else []
    starts = [row.index for row in headings]
    findings: list[Finding] = []
    for series in lists:
        below = bisect(starts, series.first.index)
        if below == 0:
            continue
        heading = headings[below - 1]
        trailer = _trailer(series, starts[below] if below < len(starts) else len(message.rows))
        if trailer is None and not heading.marker and series.lead and not series.lead.level:
            trailer = series.lead if ends_with_question(series.lead) else None
        if not series.is_whole or not trailer or (findings and findings[-1].title is heading):
            verdict.note(series.lines, "a section needs one A, B, C list and a decision verb by it")
            return verdict
        findings.append(Finding(wording_of(trailer), series, heading))
    if len(findings) > 1:
        verdict.accept(findings, "each ## section has a decision verb and lettered options")
    return verdict


def _trailer(series: Series, section_end: int) -> Row | None:
    if series.lead and not series.lead.level and _bids_decision(series.lead):
        return series.lead
    below = series.rows[series.last.index + 1 : min(series.last.index + 2, section_end)]
    return below[0] if below and below[0].is_prose and _bids_decision(below[0]) else None


def _bids_decision(row: Row) -> bool:
    return cues.DECISION_VERB.within(row.sentences[-1].words)


def decision_verb(message: Message) -> Verdict:
    """Pattern C."""
    verdict = _led_in(message, _ends_on_decision_verb, "a decision verb and a colon")
    for finding in verdict.findings:
        assert finding.options
        if _follows_statements(finding.options):
            verdict.withdraw([finding], "after numbered statements, a decision verb is not enough")
        elif evidence.is_joined_by_and(finding.options):
            verdict.withdraw([finding], 'the items are joined by "and"')
    return verdict


def _ends_on_decision_verb(row: Row) -> bool:
    """As "Pick one:", "Which do you prefer:" and "Do you want me to:" do."""
    if row.sentences[-1].ending != ":":
        return False
    words = last_clause(row.sentences[-1].words)
    return _bids_decision(row) or (cues.WISH_VERB.within(words) and not announces_account(words))


def _follows_statements(options: Series) -> bool:
    outer = options.outer
    if outer is None or outer.series.family is not Family.NUMBER or len(outer.series.items) < 2:
        return False
    return not any(row.level for row in options.rows[outer.head.index : options.first.index])


def lead_in(message: Message) -> Verdict:
    """Pattern E."""
    return _led_in(message, hands_over, 'a lead-in such as "Your call"')


def _led_in(message: Message, leads: Callable[[Row], bool], wanted: str) -> Verdict:
    verdict = Verdict(NO_OPTIONS)
    for series in lettered_lists(message):
        if not series.is_whole:
            verdict.note(series.lines, _BROKEN)
        elif series.lead and leads(series.lead):
            verdict.accept([Finding(wording_of(series.lead), series)], f"{wanted}, then options")
        else:
            verdict.note(series.lines, f"the line above the options lacks {wanted}")
    if len(verdict.findings) > 1:
        verdict.withdraw(verdict.findings, "this pattern reads one question, and there are several")
    return verdict


def hands_over(row: Row) -> bool:
    """Whether the line leaves the decision to the reader, or announces options for them."""
    line = "".join(sentence.masked for sentence in row.sentences).strip("*_:. ")
    words = words_of(line)
    if cues.HANDOVER.opens(words) or cues.DISTINCTIVE.within(last_clause(words)):
        return True
    if words.count("|") == 2 and cues.ANNOUNCEMENT.fills(words):
        return True
    *prefix, closing = _PREFIX_END.split(line)
    if aside := _CLOSING_ASIDE.search(line[-80:]):
        prefix, closing = [], aside[1]
    words = words_of(closing)
    is_short = len(" ".join(prefix).split()) <= _MOST_PREFIX_WORDS
    is_phrase = cues.HANDOVER.fills(words) or cues.DEFERRAL.fills(words)
    return is_short and is_phrase and words.count("|") == 2
