"""Pairs a closing ask with the list above it."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum

from askcard.parsing import cues, evidence
from askcard.parsing.asks import Ask, Asks, read_ask
from askcard.parsing.findings import Finding, Message, Verdict
from askcard.parsing.lists import Series
from askcard.parsing.pairing import CLOSING_ROWS, Claims, markers_asked_about, names_items

_LISTS_SEARCHED = 24


class Standing(IntEnum):
    """How plainly a list presents itself as options."""

    PLAIN = 0
    LETTERED = 1
    ANNOUNCED = 2
    NAMED = 3


# How many rows may lie between a list and its closing ask.
_REACH = {Standing.PLAIN: 3, Standing.LETTERED: 16, Standing.ANNOUNCED: 16, Standing.NAMED: 40}


def options_then_ask(message: Message, taken: Sequence[Finding]) -> Verdict:
    verdict = Verdict("no ask follows a list that is still free")
    claims = Claims(taken)
    starts = [series.first.index for series in message.lists]
    asked_at = -1
    for row in message.rows[starts[0] + 1 :] if starts else ():
        if claims.holds(row):
            asked_at = row.index
            continue
        is_closing = len(message.rows) - row.index <= CLOSING_ROWS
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
        if standing is Standing.PLAIN and ask.kind is not Asks.EITHER and names_items(ask, series):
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
        and not names_items(ask, series)
    ):
        is_pointed = cues.SEVERAL.within(ask.words) or cues.WHICH_OF_THESE.within(ask.words)
        return "" if is_pointed else "the list is of steps, reasons or results"
    if standing is Standing.PLAIN and is_second:
        return "the ask repeats the question above"
    return "" if _points_at(ask, series, standing) else "the ask does not point at the list"


def _points_at(ask: Ask, series: Series, standing: Standing) -> bool:
    if names_items(ask, series):
        is_by_marker = len(markers_asked_about(ask, series)) > 1
        return standing > Standing.PLAIN or ask.kind is not Asks.EITHER or is_by_marker
    if ask.kind in (Asks.PICK, Asks.BIDDING):
        # "Which do you prefer, tabs or spaces?" brings its own alternatives.
        return standing > Standing.PLAIN or not (
            _has_own_alternatives(ask) or _asks_for_a_fact(ask, series)
        )
    if ask.kind is Asks.INVITATION:
        return standing >= Standing.ANNOUNCED
    if ask.kind is Asks.EITHER:
        return _offers_the_others(ask, series, standing >= Standing.ANNOUNCED)
    if cues.WHICH.within(ask.words):
        return standing > Standing.PLAIN or _shares_noun(ask, series)
    return standing >= Standing.ANNOUNCED and cues.INVITATION.within(ask.words)


def _offers_the_others(ask: Ask, series: Series, is_announced: bool) -> bool:
    """As "Shall I take option 1, or something else?" does."""
    if is_announced and any(cues.OR_RATHER.within(part.linked_words) for part in ask.sentences):
        return True
    is_offered = is_announced or cues.OPTION_WORD.within(ask.words)
    if not (is_offered and markers_asked_about(ask, series)):
        return False
    between = series.rows[series.last.index + 1 : ask.excerpt.row.index + 1]
    return not any(cues.DECIDES.within(s.words) for row in between for s in row.sentences)


def _has_own_alternatives(ask: Ask) -> bool:
    first_question = ask.sentences[0].linked_words
    return (
        ask.has_or
        and cues.OR.within(first_question)
        and not cues.CLAUSE_AFTER_OR.within(first_question)
    )


def _asks_for_a_fact(ask: Ask, series: Series) -> bool:
    """As "Let me know which tests fail" does, under a list of something else."""
    if " which " not in ask.words or cues.PICK.within(ask.words) or cues.WISH.within(ask.words):
        return False
    return not _shares_noun(ask, series)


def _shares_noun(ask: Ask, series: Series) -> bool:
    """As "Which issue first?" does with "I found three issues:"."""
    which = cues.WHICH.find(ask.words)
    rest = ask.words[which.end() :] if which else ask.words.partition(" which ")[2]
    noun = rest.split()[:1]
    return bool(noun) and f" {noun[0].removesuffix('s')}" in evidence.lead_words(series)
