"""The features of a list or table whose items are questions."""

from collections.abc import Iterator, Sequence

from askcard.parsing.candidates.pairing import CLOSING_ROWS, Finding
from askcard.parsing.candidates.queries import Asks, read_query
from askcard.parsing.candidates.rounds import RoundPairing, is_requested, is_stem
from askcard.parsing.candidates.traits import traits_of
from askcard.parsing.phrases import Cue, cues, words_of
from askcard.parsing.score.weights import Features
from askcard.parsing.structure.lists import ItemList
from askcard.parsing.structure.rows import Row

# Enough questions to judge a round by.
_SAMPLE = 8


def round_features(pairing: RoundPairing) -> Iterator[Features]:
    listing, findings, rows = pairing.listing, pairing.findings, pairing.listing.rows
    below = rows[findings[-1].last_row.index + 1 :][: CLOSING_ROWS + 1]
    is_announced = _is_announced(listing)
    is_prompted = any(map(_prompts, below[:CLOSING_ROWS]))
    is_put = is_prompted or listing.family == "question"
    asking = [one for one in findings if _asks(one, is_put, is_announced)]
    sample = asking[:_SAMPLE]
    is_bare = all(one.last_row is one.ask.row and not _has_remark(one) for one in findings)
    is_wanted = is_requested(listing)
    yield {
        "all-ask": len(asking) == len(findings),
        "most-ask": len(findings) > len(asking) >= len(findings) / 2,
        "few-ask": len(asking) < len(findings) / 2,
        "bare": is_bare and asking,
        "own-options": any(f.options and traits_of(f.options).is_lettered for f in asking),
        "ends-message": len(below) < CLOSING_ROWS,
        "answered": 2 * sum(_is_answered(one, rows) for one in sample) >= len(sample) > 0,
        "are-options": not is_wanted and _are_options(listing, findings),
    }
    words = [words_of(one.ask.folded) for one in sample]
    lead = traits_of(listing).lead_words
    is_personal, is_addressed = (
        _half_have(words, cues.SECOND_PERSON),
        _half_have(words, cues.ADDRESSED),
    )
    next_words = below[0].first_words if below else ""
    is_asked = cues.REQUEST.within(lead)
    is_doubtful = not (is_personal or is_prompted or is_asked)
    yield {
        "called-questions": is_announced and 2 * len(asking) >= len(findings),
        "requested": is_wanted,
        "prompted": is_prompted and len(asking) == len(findings),
        "second-person": is_personal and len(asking) == len(findings),
        "picks": any(one.options for one in sample)
        and (is_addressed or _half_have(words, cues.WHICH)),
        "for-others": not is_asked
        and (cues.FOR_OTHERS.within(lead) or (not is_personal and cues.CHECKLIST.within(lead))),
        "rhetorical": is_doubtful
        and _half_have(words, cues.RHETORICAL)
        and not (is_bare and is_announced),
        "looked-up": is_doubtful and not is_addressed and cues.LOOKS_IT_UP.opens(next_words),
    }


def _half_have(words: Sequence[str], cue: Cue) -> bool:
    return 2 * sum(map(cue.within, words)) >= len(words) > 0


def _asks(finding: Finding, is_put: bool, is_announced: bool) -> bool:
    """Whether it has a question mark, or options that are there to be picked from."""
    if finding.ask.row.has_question or finding.table:
        return True
    if not finding.options:
        return False
    traits = traits_of(finding.options)
    is_open = traits.is_lettered and (traits.offers_itself or is_announced)
    return is_put or is_open or read_query(finding.ask.row) is not None


def _has_remark(finding: Finding) -> bool:
    return len(finding.note) > 3 if finding.table else finding.ask.end < len(finding.ask.row.body)


def _are_options(listing: ItemList, findings: Sequence[Finding]) -> bool:
    """Whether the items are not questions after all, but the options of the line above."""
    lead, traits = listing.lead, traits_of(listing)
    if lead is None or traits.is_table:
        return False
    if traits.is_one_question or is_stem(lead):
        return True
    query = read_query(lead)
    if query is None or query.rest or any(finding.options for finding in findings):
        return False
    is_fragments = query.form is not Asks.YES_NO and not traits.holds_questions
    return listing.family == "letter" or is_fragments


def _is_answered(finding: Finding, rows: Sequence[Row]) -> bool:
    row = finding.ask.row
    if finding.options:
        return False
    if finding.table:
        return any(cues.SETTLED.opens(words_of(line)) for line in finding.note.split("\n"))
    # An answer in the same bold span is in the same sentence.
    asked, _, rest = row.folded.rpartition("?")
    if asked and any(character.isalpha() for character in rest) and "(" not in rest[:4]:
        return cues.ANSWER.opens(words_of(rest))
    below = rows[row.index + 1] if row is not finding.last_row else None
    if below is None or below.has_question or not below.is_prose:
        return False
    return below.marker_name == "A" or cues.ANSWER.opens(below.first_words)


def _is_announced(listing: ItemList) -> bool:
    """Whether the line above, the title over that, or a table's headings speak of questions."""
    if listing.family == "table" and cues.QUESTIONS.within(words_of(listing.first.folded)):
        return True
    above = listing.rows[max(listing.first.index - 2, 0) : listing.first.index]
    rows = [row for row in above if row is listing.lead or row.is_title]
    return any(cues.QUESTIONS.within(s.words) for row in rows for s in row.sentences[-2:])


def _prompts(row: Row) -> bool:
    """Whether a row below the questions asks for their answers."""
    if not row.is_prose or row.marker:
        return False
    query = read_query(row)
    is_picking = query is not None and query.form in (Asks.PICK, Asks.BIDDING)
    return is_picking or any(cues.PROMPT.within(sentence.words) for sentence in row.sentences)
