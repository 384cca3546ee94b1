"""Lists whose items are questions, each open or with options of its own."""

from collections.abc import Sequence

from askcard.parsing import cues, evidence
from askcard.parsing.asks import Ask, Asks, read_ask, through_last_question
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Finding, Message, Verdict
from askcard.parsing.lists import Item, Series
from askcard.parsing.markers import Family
from askcard.parsing.pairing import CLOSING_ROWS
from askcard.parsing.phrases import Cue, words_of

_LETTERED = (Family.LETTER, Family.OPTION)
_LONGEST_TITLE = 80
# How many rows below a question's body its options may start.
_OPTIONS_REACH = 2


def question_rounds(message: Message) -> Verdict:
    verdict = Verdict("there is no list of questions")
    read_to = -1
    for series in message.lists:
        if series.first.index <= read_to or not _may_ask(series):
            continue
        # A second list, under a title of its own, belongs to the round above.
        goes_on = read_to >= 0 and series.first.index - read_to == 2 and bool(series.lead)
        if not goes_on and series.lead and _is_stem(series.lead):
            verdict.note(series.lines, "the items finish the sentence above, so they are options")
            continue
        findings = [finding for item in series.items for finding in _read_item(item)]
        if len(findings) < 2 and not goes_on:
            continue
        if doubt := _doubt(series, findings, goes_on):
            verdict.note(series.lines, doubt)
            continue
        verdict.accept(findings, "the items are questions for the reader")
        read_to = findings[-1].last_row.index
    return verdict


def _may_ask(series: Series) -> bool:
    if series.family is Family.TABLE or series.family is Family.OPTION:
        return False
    first, rows = series.items[0], series.rows
    if series.family is Family.QUESTION:
        return True
    for row in rows[series.first.index : series.items[-1].limit]:
        if row.has_question:
            if row.index <= series.items[-1].head.index or row.index <= series.last.index:
                return not evidence.is_named(series)
            break
    if any(inner.family in _LETTERED for inner in first.inner[:2]):
        return True
    if not (_is_requested(series) or any(map(evidence.is_announced, first.inner[:2]))):
        return False
    return len(rows) - series.last.index <= CLOSING_ROWS


def _is_requested(series: Series) -> bool:
    lead = series.lead
    if lead is None or len(series.rows) - series.items[-1].head.index > 2 * CLOSING_ROWS:
        return False
    return lead.sentences[-1].ending == ":" and cues.REQUEST.within(evidence.lead_words(series))


def _read_item(item: Item) -> list[Finding]:
    """One question, or each of those that are grouped under a title."""
    if not item.head.body.strip("*_ ") and not item.body:
        return []
    inner = item.lists_within()
    if len(inner) == 1 and not item.head.has_question and not evidence.is_lettered(inner[0]):
        asking = [child for child in inner[0].items if child.head.has_question]
        if len(asking) > 1 and not _is_stem(item.head):
            findings = [read_listed_question(child) for child in asking]
            for finding in findings:
                finding.group = item.head
            findings[0].title = item.head
            findings[-1].last = item.last
            return findings
    return [read_listed_question(item)]


def _is_stem(row: Row) -> bool:
    ask = read_ask(row)
    return ask is not None and ask.kind is Asks.STEM


def read_listed_question(item: Item) -> Finding:
    """The item as a question. Under a short title, the question is the first line that asks."""
    head = row = item.head
    lists = item.lists_within(_OPTIONS_REACH)
    options = next((series for series in lists if _is_lettered_choice(series)), None)
    if not head.has_question and len(head.body) <= _LONGEST_TITLE and not _is_stem(head):
        listed = range(options.first.index, options.last.index + 1) if options else ()
        below = [row for row in item.body if row.is_prose and row.index not in listed]
        fallback = head if head.body.strip("*_ ") or not below else below[0]
        row = next((row for row in below if row.has_question), fallback)
    elif head.is_title and item.body and _words_it_in_full(item.body[0]):
        row = item.body[0]
    if options is None:
        nested = [inner for series in lists[:1] for inner in series.items[0].inner[:1]]
        options = next((s for s in [*lists, *nested] if _answers(s, row)), None)
    return Finding(through_last_question(row), options, None if row is head else head, item.last)


def _words_it_in_full(row: Row) -> bool:
    """Under a title such as "**Branch names?**"."""
    return row.is_prose and not row.gap and not row.marker and row.sentences[0].is_question


def _is_lettered_choice(series: Series) -> bool:
    if not evidence.is_lettered(series) or evidence.flaw_of(series) or evidence.is_account(series):
        return False
    return not evidence.holds_questions(series)


def _answers(series: Series, question: Row) -> bool:
    """Whether a plain list under a question offers its answers."""
    distance = series.first.index - question.index
    if distance < 1 or (distance > 1 and not evidence.is_announced(series)):
        return False
    if evidence.flaw_of(series) or evidence.holds_questions(series):
        return False
    if evidence.offers_itself(series) or evidence.count_opening(series, cues.YES_OR_NO) > 1:
        return True
    if evidence.count_opening(series, cues.REMARK):
        return False
    ask = read_ask(question)
    if ask is None or (ask.kind is Asks.YES_NO and not _is_topic(ask)):
        return evidence.is_announced(series)
    closing = question.sentences[-1]
    is_explained = closing.ending == ":" and closing.start >= ask.excerpt.end
    return not is_explained or evidence.is_announced(series)


def _is_topic(ask: Ask) -> bool:
    """As in "Licence?", which yes or no cannot answer."""
    return len(ask.words.split()) <= 6 and not (
        ask.is_addressed or cues.AUXILIARY.within(ask.words)
    )


def _doubt(series: Series, findings: Sequence[Finding], goes_on: bool) -> str:
    """Why the items are not a round of questions for the reader. Empty if they are."""
    asking = [f for f in findings if f.ask.row.has_question or (f.options and _is_put(series, f))]
    if series.lead and _are_its_options(series, series.lead, findings):
        return "the items are the options of the line above"
    if not asking and _is_requested(series):
        return ""
    if 2 * len(asking) < len(findings):
        return "most items ask nothing"
    words = [_question_words(finding) for finding in asking]
    is_personal = _are_half(words, cues.SECOND_PERSON)
    if 2 * sum(_is_answered(finding, series.rows) for finding in asking) >= len(asking):
        return "the writer answers these questions"
    is_prompted = _is_prompted(findings[-1].last_row, series.rows)
    if doubt := _doubt_of_hearer(series, findings, words, is_personal, is_prompted):
        return doubt
    if goes_on or _is_announced(series) or any(_has_lettered(finding) for finding in asking):
        return ""
    if len(asking) < len(findings):
        return "some items ask nothing, and no line above announces questions"
    if is_personal or is_prompted:
        return ""
    return "" if _stand_alone(series, findings, words) else "nothing puts them to the reader"


def _doubt_of_hearer(
    series: Series,
    findings: Sequence[Finding],
    words: Sequence[str],
    is_personal: bool,
    is_prompted: bool,
) -> str:
    """Why the questions are for the writer, or for someone other than the reader."""
    lead = evidence.lead_words(series)
    is_requested = cues.REQUEST.within(lead)
    if not is_requested and (
        cues.FOR_OTHERS.within(lead) or (not is_personal and cues.CHECKLIST.within(lead))
    ):
        return "the line above says that these are not for the reader to answer"
    if is_personal or is_prompted or is_requested:
        return ""
    if _are_half(words, cues.RHETORICAL) and not (_are_bare(findings) and _is_announced(series)):
        return "the questions are rhetorical"
    below = series.rows[findings[-1].last_row.index + 1 :][:1]
    is_looked_up = any(r.is_prose and cues.LOOKS_IT_UP.opens(r.sentences[0].words) for r in below)
    if is_looked_up and not _are_half(words, cues.ADDRESSED):
        return "the writer sets out to answer these questions"
    return ""


def _are_bare(findings: Sequence[Finding]) -> bool:
    """Whether no remark or option follows any of the questions."""
    return all(f.last_row is f.ask.row and f.ask.end == len(f.ask.row.body) for f in findings)


def _are_its_options(series: Series, lead: Row, findings: Sequence[Finding]) -> bool:
    if evidence.is_one_question(series):
        return True
    ask = read_ask(lead)
    if ask is None or ask.excerpt.end < len(lead.body) or any(f.options for f in findings):
        return False
    if ask.kind is Asks.STEM or series.family is Family.LETTER:
        return True
    return ask.kind is not Asks.YES_NO and not evidence.holds_questions(series)


def _is_put(series: Series, finding: Finding) -> bool:
    """Whether options under a line without a question mark are there to be picked from."""
    assert finding.options
    if series.family is Family.QUESTION or read_ask(finding.ask.row):
        return True
    if not evidence.is_lettered(finding.options):
        return _is_prompted(series.last, series.rows)
    is_open = evidence.offers_itself(finding.options) or _is_announced(series)
    return is_open or _is_prompted(series.last, series.rows)


def _has_lettered(finding: Finding) -> bool:
    return finding.options is not None and evidence.is_lettered(finding.options)


def _question_words(finding: Finding) -> str:
    sentences = finding.ask.row.sentences
    return "".join(sentence.words for sentence in sentences if sentence.is_question)


def _are_half(words: Sequence[str], cue: Cue) -> bool:
    return 2 * sum(map(cue.within, words)) >= len(words)


def _is_answered(finding: Finding, rows: Sequence[Row]) -> bool:
    row = finding.ask.row
    if finding.options:
        return False
    # An answer in the same bold span is in the same sentence.
    asked, _, rest = row.folded.rpartition("?")
    if asked and any(character.isalpha() for character in rest) and "(" not in rest[:4]:
        return cues.ANSWER.opens(words_of(rest))
    below = rows[row.index + 1] if row is not finding.last_row else None
    if below is None or below.has_question or not below.is_prose:
        return False
    is_lettered_answer = below.marker is not None and below.marker.name == "A"
    return is_lettered_answer or cues.ANSWER.opens(below.sentences[0].words)


def _is_announced(series: Series) -> bool:
    """By the line above, or by the title over that line."""
    above = series.rows[max(series.first.index - 2, 0) : series.first.index]
    rows = [row for row in above if row is series.lead or row.is_title]
    return any(cues.QUESTIONS.within(s.words) for row in rows for s in row.sentences[-2:])


def _is_prompted(last: Row, rows: Sequence[Row]) -> bool:
    """Whether the prose below asks for the answers."""
    for row in rows[last.index + 1 : last.index + 1 + CLOSING_ROWS]:
        if not row.is_prose or row.marker:
            continue
        ask = read_ask(row)
        if ask and ask.kind in (Asks.PICK, Asks.BIDDING):
            return True
        if any(cues.PROMPT.within(sentence.words) for sentence in row.sentences):
            return True
    return False


def _stand_alone(series: Series, findings: Sequence[Finding], words: Sequence[str]) -> bool:
    """Bare questions that the message ends on, which nothing above describes otherwise."""
    if len(series.rows) - findings[-1].last_row.index > CLOSING_ROWS or series.parent:
        return False
    is_bare = _are_bare(findings)
    is_described = series.lead is not None and series.lead.sentences[-1].ending == ":"
    if series.family is Family.QUESTION or any(finding.options for finding in findings):
        return is_bare or _are_half(words, cues.ADDRESSED) or _are_half(words, cues.WHICH)
    return is_bare and (not is_described or _are_half(words, cues.ADDRESSED))
