"""Pairs an ask with the list below it."""

from collections.abc import Sequence

from askcard.parsing import cues, evidence
from askcard.parsing.asks import Ask, Asks, read_ask, through_last_question
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Excerpt, Finding, Message, Verdict
from askcard.parsing.lists import Series, turns_to_reader
from askcard.parsing.markers import Family
from askcard.parsing.pairing import CLOSING_ROWS, Claims, names_items
from askcard.parsing.strict import hands_over
from askcard.parsing.tokens import Kind

_NEAR_THE_END = 8
_NOT_ANSWERS = "the list does not answer a yes-or-no question"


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
        ask = read_ask(row) if row.has_question or (is_lead and _may_ask(row, series)) else None
        if ask and ask.kind is not Asks.INVITATION and (is_lead or ask.kind is not Asks.STEM):
            return ask
        is_new_section = row.level and not (is_lead and evidence.is_announced(series))
        if row.kind is Kind.RULE or is_new_section or (row.marker and not is_lettered):
            break
    lead = series.lead
    if lead and is_lettered and lead.marker and lead.marker.word.upper() == "Q":
        return Ask(Excerpt.whole(lead), Asks.OPEN)
    if lead and evidence.is_one_question(series):
        kind = Asks.STEM
    elif lead and not is_lettered and _leaves_choice(lead, series):
        kind = Asks.BIDDING
    else:
        return None
    return Ask(Excerpt(lead, lead.sentences[-1].start, len(lead.body)), kind)


def _may_ask(lead: Row, series: Series) -> bool:
    """Without a question mark, a stem asks anywhere; other wording only over likely options."""
    if (
        evidence.is_lettered(series)
        or len(series.rows) - series.items[-1].head.index <= _NEAR_THE_END
    ):
        return True
    if lead.level:
        return False
    closing = lead.sentences[-1]
    return closing.is_unfinished and cues.STEM.within(closing.words)


def _leaves_choice(lead: Row, series: Series) -> bool:
    """As "Your call:" does. "Your options:" and "What I need from you:" may lead into anything."""
    if len(series.rows) - series.items[-1].head.index > _NEAR_THE_END:
        return False
    is_left = cues.YOUR_CALL.within(lead.sentences[-1].words) and hands_over(lead)
    return is_left and _ends_message(series)


def _ends_message(series: Series, within: int = CLOSING_ROWS) -> bool:
    return len(series.rows) - 1 - series.last.index <= within


def _doubt_below(ask: Ask, series: Series) -> str:
    """Why the list below an ask is not its options. Empty if it is."""
    row = ask.excerpt.row
    is_lettered = evidence.is_lettered(series)
    if misfit := _misfit(row, series):
        return misfit
    if ask.kind is Asks.STEM:
        return 'the items are joined by "and"' if evidence.is_joined_by_and(series) else ""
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
    return _doubt_of_kind(ask, series, is_offered)


def _doubt_of_kind(ask: Ask, series: Series, is_offered: bool) -> str:
    """`is_offered` says that the list calls itself options."""
    row = ask.excerpt.row
    is_lettered = evidence.is_lettered(series)
    if ask.kind is Asks.YES_NO:
        is_near = is_lettered and series.first.index - row.index <= 2 and not row.level
        is_answers = is_near or is_offered or evidence.count_opening(series, cues.YES_OR_NO) > 1
        return "" if is_answers and (ask.is_addressed or _ends_message(series)) else _NOT_ANSWERS
    if ask.kind is Asks.EITHER and not (is_lettered or is_offered or names_items(ask, series)):
        return "the items are not the alternatives that the question names"
    if ask.kind is Asks.BIDDING:
        if row.marker and row.marker.family is Family.NUMBER and row.marker.ordinal > 1:
            return "the instruction is one step among others"
        return (
            ""
            if _ends_message(series, _NEAR_THE_END)
            else "the message goes on long after the list"
        )
    if not (is_lettered or is_offered) and cues.OPINION.within(ask.words):
        return "the list is what the opinion is asked about"
    is_choosing = is_lettered or is_offered or cues.INVITATION.within(ask.words)
    if not is_choosing and evidence.count_opening(series, cues.REMARK) > 1:
        return "the items are remarks on the question"
    return "" if _is_put_to_reader(ask, series, is_offered) else "nothing puts it to the reader"


def _misfit(row: Row, series: Series) -> str:
    if _is_in_a_round(row, series):
        return "the question is part of a round, which is read whole or not at all"
    return "the bullets only lead up to lettered options" if _is_bridge(series) else ""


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
    if not _ends_message(
        series, _NEAR_THE_END if ask.is_addressed or evidence.is_lettered(series) else 2
    ):
        return False
    if cues.WHICH.within(ask.words) or ask.kind is Asks.EITHER:
        return True
    if row.level:
        return ask.is_addressed and (evidence.is_lettered(series) or " we " in ask.words)
    if ask.is_addressed or is_offered or evidence.is_lettered(series):
        return True
    is_menu = series.family is not Family.BULLET or series.first.folded.startswith("**")
    return is_menu and not cues.NEXT_STEPS.within(ask.words) and not _is_told_on(series)


def _is_told_on(series: Series) -> bool:
    """Whether prose that neither asks nor recommends follows, as it does after an explanation."""
    below = series.rows[series.last.index + 1 :]
    return bool(below) and not any(turns_to_reader(row) or read_ask(row) for row in below)
