"""The fourth stage: pairs an ask with the list that it is about, above or below it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum

from askcard.parsing import cues, evidence
from askcard.parsing.advice import markers_named
from askcard.parsing.asks import Ask, Asks, read_ask, through_last_question
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Excerpt, Finding, Message, Verdict
from askcard.parsing.lists import Series
from askcard.parsing.markers import Family
from askcard.parsing.strict import hands_over
from askcard.parsing.tokens import Kind

# A message "ends on" what has at most this many rows below it.
_CLOSING_ROWS = 3
_LISTS_SEARCHED = 24
_WORD = re.compile(r"`[^`]+`|[a-z0-9]{3,}|[\u3040-\u9fff]{2}")


class Standing(IntEnum):
    """How plainly a list presents itself as options."""

    PLAIN = 0
    LETTERED = 1
    ANNOUNCED = 2
    NAMED = 3


# How many rows may lie between a list and its closing ask.
_REACH = {Standing.PLAIN: 3, Standing.LETTERED: 16, Standing.ANNOUNCED: 16, Standing.NAMED: 40}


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


def ask_then_options(message: Message, taken: Sequence[Finding]) -> Verdict:
    verdict = Verdict("no list has an ask above it")
    claims = Claims(taken)
    for series in message.lists:
        if len(series.items) < 2 or claims.holds(series.first):
            continue
        ask = _ask_above(series)
        if ask is None or claims.holds(ask.excerpt.row, series.last):
            continue
        row = ask.excerpt.row
        if doubt := evidence.flaw_of(series) or _doubt_below(ask, series):
            verdict.note([*row.lines, *series.lines], doubt)
            continue
        is_listed = row.marker is not None and row.has_question and ask.kind is not Asks.STEM
        finding = Finding(through_last_question(row) if is_listed else ask.excerpt, series)
        verdict.accept([finding], f"{ask.kind.value}, then its options")
        claims.add(finding)
    return verdict


def _ask_above(series: Series) -> Ask | None:
    """The nearest ask above the list, across a little prose."""
    is_lettered = evidence.is_lettered(series)
    above = series.rows[max(series.first.index - (4 if is_lettered else 2), 0) : series.first.index]
    for row in reversed(above):
        is_lead = row is series.lead
        may_ask = row.has_question or (is_lead and (is_lettered or _ends_message(series, 8)))
        ask = read_ask(row) if may_ask or (is_lead and _may_be_stem(row)) else None
        if ask and ask.kind is not Asks.INVITATION and (is_lead or ask.kind is not Asks.STEM):
            return ask
        is_new_section = row.level and not (is_lead and evidence.is_announced(series))
        if row.kind is Kind.RULE or is_new_section or (row.marker and not is_lettered):
            break
    lead = series.lead
    if lead and evidence.is_one_question(series):
        kind = Asks.STEM
    elif lead and not is_lettered and _ends_message(series) and _leaves_choice(lead):
        kind = Asks.BIDDING
    else:
        return None
    return Ask(Excerpt(lead, lead.sentences[-1].start, len(lead.body)), kind)


def _may_be_stem(row: Row) -> bool:
    if row.level:
        return False
    closing = row.sentences[-1]
    return closing.is_unfinished and cues.STEM.within(closing.words)


def _leaves_choice(lead: Row) -> bool:
    """ "Your call:" does. "What I need from you:" and "Your options:" may lead into anything."""
    return cues.YOUR_CALL.within(lead.sentences[-1].words) and hands_over(lead)


def _ends_message(series: Series, within: int = _CLOSING_ROWS) -> bool:
    return len(series.rows) - 1 - series.last.index <= within


def _doubt_below(ask: Ask, series: Series) -> str:
    """Why the list below an ask is not its options. Empty if it is."""
    row = ask.excerpt.row
    is_lettered = evidence.is_lettered(series)
    if _is_in_a_round(row, series):
        return "the question is part of a round, which is read whole or not at all"
    if _is_bridge(series):
        return "the bullets only lead up to lettered options"
    if ask.kind is Asks.STEM:
        return ""
    if evidence.holds_questions(series):
        return "the items are further questions"
    if cues.PROCEDURE.within(ask.words):
        return "the items are something to do"
    is_bridged = row is not series.lead or ask.excerpt.end < len(row.body)
    is_offered = (is_bridged and evidence.is_announced(series)) or evidence.offers_itself(series)
    if is_bridged and not is_offered and _is_described(series, is_lettered):
        return "the words between the ask and the list introduce something else"
    if ask.is_rhetorical and not evidence.offers_itself(series):
        return "the question is rhetorical"
    if ask.kind is Asks.YES_NO:
        is_near = is_lettered and series.first.index - row.index <= 2 and not row.level
        is_answers = is_near or is_offered or evidence.count_opening(series, cues.YES_OR_NO) > 1
        return "" if is_answers and (ask.is_addressed or _ends_message(series)) else _NOT_ANSWERS
    if ask.kind is Asks.EITHER and not (is_lettered or is_offered or _names_items(ask, series)):
        return "the items are not the alternatives that the question names"
    if ask.kind is Asks.BIDDING:
        return "" if _ends_message(series, 8) else "the message goes on long after the list"
    is_choosing = is_lettered or is_offered or cues.INVITATION.within(ask.words)
    if not is_choosing and evidence.count_opening(series, cues.REMARK) > 1:
        return "the items are remarks on the question"
    return "" if _is_put_to_reader(ask, series, is_offered) else "nothing puts it to the reader"


_NOT_ANSWERS = "the list does not answer a yes-or-no question"


def _is_in_a_round(row: Row, series: Series) -> bool:
    outer = series.outer
    if outer is None or outer.head is not row or outer.series.family is Family.BULLET:
        return False
    return any(item.head.has_question for item in outer.series.items[:8] if item is not outer)


def _is_bridge(series: Series) -> bool:
    below = series.rows[series.last.index + 1 : series.last.index + 2]
    is_lettered = any(row.marker and row.marker.name in ("A", "a") for row in below)
    return series.family is Family.BULLET and is_lettered


def _is_described(series: Series, is_lettered: bool) -> bool:
    lead = series.lead
    if lead is None or is_lettered:
        return evidence.is_account(series)
    is_introduction = lead.sentences[-1].ending == ":" or lead.is_title
    return is_introduction and not cues.EXAMPLES.within(evidence.lead_words(series))


def _is_put_to_reader(ask: Ask, series: Series, is_offered: bool) -> bool:
    row = ask.excerpt.row
    if cues.SECOND_PERSON.within(ask.words) or evidence.offers_itself(series):
        return True
    if not _ends_message(series, 8 if ask.is_addressed or evidence.is_lettered(series) else 2):
        return False
    if cues.WHICH.within(ask.words) or ask.kind is Asks.EITHER:
        return True
    if row.level:
        return ask.is_addressed and (evidence.is_lettered(series) or " we " in ask.words)
    if ask.is_addressed or is_offered or evidence.is_lettered(series):
        return True
    is_menu = series.family is not Family.BULLET or series.first.folded.startswith("**")
    return is_menu and not cues.NEXT_STEPS.within(ask.words)


def options_then_ask(message: Message, taken: Sequence[Finding]) -> Verdict:
    verdict = Verdict("no ask follows a list that is still free")
    claims = Claims(taken)
    starts = [series.first.index for series in message.lists]
    asked_at = -1
    for row in message.rows[starts[0] + 1 :] if starts else ():
        if claims.holds(row):
            asked_at = row.index
            continue
        is_closing = len(message.rows) - row.index <= _CLOSING_ROWS
        if not (row.has_question or (is_closing and not row.marker)):
            continue
        stop = bisect_left(starts, row.index)
        start = max(stop - _LISTS_SEARCHED, bisect_left(starts, asked_at + 1))
        if start >= stop or not (ask := read_ask(row)):
            continue
        series = _best_list([s for s in message.lists[start:stop] if _lies_above(s, ask)], ask)
        if series is None:
            continue
        if doubt := _doubt_above(ask, series, is_closing, is_second=asked_at >= 0):
            verdict.note([*series.lines, *row.lines], doubt)
        else:
            verdict.accept([Finding(ask.excerpt, series)], f"options, then {ask.kind.value}")
            asked_at = row.index
    return verdict


def _lies_above(series: Series, ask: Ask) -> bool:
    row = ask.excerpt.row
    if len(series.items) < 2:
        return False
    if row is series.items[-1].head:
        # The ask may close the last item's own line.
        is_tail = ask.excerpt.start > 0 and row is series.last and ask.kind is Asks.PICK
        return is_tail and not series.items[0].head.has_question
    return series.last.index < row.index and not (row.marker and row.marker.name)


def _standing(series: Series) -> Standing:
    if evidence.is_named(series):
        return Standing.NAMED
    if evidence.is_announced(series) or evidence.offers_itself(series):
        return Standing.ANNOUNCED
    return Standing.LETTERED if evidence.is_lettered(series) else Standing.PLAIN


def _best_list(lists: Sequence[Series], ask: Ask) -> Series | None:
    """The one that most plainly holds options; of equals, the nearest, and then the outermost."""
    if ask.kind in (Asks.YES_NO, Asks.STEM):
        return lists[-1] if lists else None
    row = ask.excerpt.row
    ranked = []
    for series in lists:
        parent = series.parent
        is_detail = (
            parent is not None
            and parent.series in lists
            and (parent is not parent.series.items[-1] or evidence.is_lettered(parent.series))
        )
        distance = row.index - series.last.index - 1
        if is_detail or distance > 2 * _REACH[Standing.NAMED]:
            continue
        standing = _standing(series)
        if standing is Standing.PLAIN and ask.kind is not Asks.EITHER and _names_items(ask, series):
            standing = Standing.LETTERED
        reach = _REACH[standing] * (2 if series.first.level else 1)
        if distance <= reach:
            ranked.append((standing, series.last.index, -series.first.index, series))
    return max(ranked, key=lambda entry: entry[:3])[3] if ranked else None


def _doubt_above(ask: Ask, series: Series, is_closing: bool, is_second: bool) -> str:
    """Why an ask is not about the list above it. Empty if it is."""
    if ask.kind in (Asks.YES_NO, Asks.STEM):
        return f"{ask.kind.value} does not pick from the list above"
    if flaw := evidence.flaw_of(series):
        return flaw
    standing = _standing(series)
    if ask.is_rhetorical or not (is_closing or cues.SECOND_PERSON.within(ask.words)):
        return "nothing puts the question to the reader"
    if standing is not Standing.NAMED and evidence.holds_questions(series):
        return "the items are questions"
    if (
        standing < Standing.ANNOUNCED
        and evidence.is_account(series)
        and not _names_items(ask, series)
    ):
        is_several = cues.SEVERAL.within(ask.words)
        return "" if is_several else "the list is of steps, reasons or results"
    if standing is Standing.PLAIN and is_second:
        return "the ask repeats the question above"
    return "" if _points_at(ask, series, standing) else "the ask does not point at the list"


def _points_at(ask: Ask, series: Series, standing: Standing) -> bool:
    if _names_items(ask, series):
        return (
            standing > Standing.PLAIN or ask.kind is not Asks.EITHER or _names_markers(ask, series)
        )
    if ask.kind in (Asks.PICK, Asks.BIDDING):
        # "Which do you prefer, tabs or spaces?" brings its own alternatives.
        return standing > Standing.PLAIN or not _has_own_alternatives(ask)
    if ask.kind is Asks.INVITATION:
        return standing >= Standing.ANNOUNCED
    if ask.kind is Asks.EITHER:
        if any(cues.OR_RATHER.within(sentence.linked_words) for sentence in ask.sentences):
            return standing >= Standing.ANNOUNCED
        return standing is Standing.NAMED and bool(markers_named(ask.excerpt.text))
    if cues.WHICH.within(ask.words):
        return standing > Standing.PLAIN or _shares_noun(ask, series)
    return standing >= Standing.ANNOUNCED and cues.INVITATION.within(ask.words)


def _has_own_alternatives(ask: Ask) -> bool:
    first_question = ask.sentences[0].linked_words
    return (
        ask.has_or
        and cues.OR.within(first_question)
        and not cues.CLAUSE_AFTER_OR.within(first_question)
    )


def _names_markers(ask: Ask, series: Series) -> bool:
    names = {item.head.marker.name.upper() for item in series.items if item.head.marker}
    row, start, end = ask.excerpt
    return len(names & markers_named(row.folded[start:end])) > 1


def _names_items(ask: Ask, series: Series) -> bool:
    """Whether the ask names two of the items, by marker or by a word that only one has."""
    if not ask.has_or:
        return False
    if _names_markers(ask, series):
        return True
    words = _WORD.findall(ask.excerpt.text[:600].lower())
    asked = {word for word in words if not cues.FILLER.within(f" {word} ")}
    titles = [set(_WORD.findall(item.head.folded[:60].lower())) for item in series.items[:8]]
    own = [title.difference(*(other for other in titles if other is not title)) for title in titles]
    return sum(not asked.isdisjoint(words) for words in own) > 1


def _shares_noun(ask: Ask, series: Series) -> bool:
    """As "Which issue first?" does with "I found three issues:"."""
    which = cues.WHICH.find(ask.words)
    noun = ask.words[which.end() :].split()[:1] if which else []
    return bool(noun) and f" {noun[0].removesuffix('s')}" in evidence.lead_words(series)
