"""Whether a question waits for the reader's answer, and whether it asks anything new."""

import re
from collections.abc import Sequence

from askcard.parsing.candidates.pairing import Pairing
from askcard.parsing.candidates.queries import Asks, Query
from askcard.parsing.phrases import compiled, cues, is_english, last_clause
from askcard.parsing.structure.rows import Row
from askcard.parsing.structure.sentences import Sentence

# More statements than this, after a question that is put to nobody, are taken for its answer.
_MOST_REMARKS = 4
# The features which show that a question wants no answer.
_DISMISSING = {"for-others", "quiz", "other-options", "taken-whole"}


def waits(query: Query, rows: Sequence[Row], is_beside_question: bool = False) -> bool:
    """Whether the writer wants an answer. A question does, unless something shows otherwise."""
    row, words = query.row, query.words
    if _is_reported(query, rows) or all(map(is_sign_off, query.sentences)):
        return False
    below = rows[row.index + 1 : row.index + 5]
    if not (query.rest or below or (row.marker and row.index)):
        return True
    marker = below[0].marker if below and not query.rest else None
    if marker and marker.name == "A" and not marker.word:
        return not row.marker  # An option, or the "A:" that follows a "Q:".
    # The signs are tried from the surest to the weakest.
    remarks = _remarks_after(query, below)
    reply = remarks[0].words if remarks else ""
    if query.is_rhetorical or (query.form is Asks.UNKNOWN and query.sentences[-1].ending == "."):
        return False
    is_direct = cues.DIRECT.within(words) and not (row.marker or row.is_title)
    if cues.ANSWER.opens(reply) and not is_direct:
        return False
    if is_direct or cues.SECOND_PERSON.within(words) or cues.INVITATION.within(words):
        return True
    if cues.LOOKS_IT_UP.opens(reply) or cues.DECIDES.within(reply):
        return False
    if any(cues.NEEDS_ANSWER.within(remark.words) for remark in remarks[:_MOST_REMARKS]):
        return True
    if (row.marker and not is_beside_question) or row.level:
        return False
    is_put = any(cue.within(words) for cue in (cues.ADDRESSED, cues.GO_AHEAD, cues.WHICH))
    if is_put or query.form in (Asks.PICK, Asks.BIDDING, Asks.INVITATION):
        return True
    is_heading = not row.marker and (marker or (row.is_title and remarks))
    return not (is_heading or cues.EXPLAINS.opens(reply) or len(remarks) > _MOST_REMARKS)


def is_vague(words: str, context: str = "") -> bool:
    """Whether a question names no subject outside `context`, as in "Which do you prefer?"."""
    if not is_english(words) and (cues.TELLTALE.within(words) or not cues.GENERIC.within(words)):
        return any(cue.within(words) for cue in (cues.PICK, cues.INVITATION, cues.PREFERENCE))
    rest = compiled(r"\b(?:<GENERIC>|<OPTION_WORD>s?)(?![\w'])").sub("", words)
    return all(len(word) > 2 and word[:4] in context for word in re.findall(r"[^\W\d]+", rest))


def is_sign_off(sentence: Sentence) -> bool:
    return cues.SIGN_OFF.opens(last_clause(sentence.words))


def dismissed_rows(pairings: Sequence[Pairing]) -> set[Row]:
    """The rows of the questions whose score shows that the writer wants no answer."""
    dismissed = (one for one in pairings if not _DISMISSING.isdisjoint(one.features))
    findings = (
        finding for pairing in dismissed for finding in pairing.findings if not finding.inline
    )
    # A question below its list is still asked, although the list is not its options.
    return {one.ask.row for one in findings if one.first_row is one.ask.row or not one.options}


def _is_reported(query: Query, rows: Sequence[Row]) -> bool:
    """Whether the question is only mentioned, as it is after "This will tell you:"."""
    row = query.row
    lead = [*(rows[row.index - 1].sentences[-1:] if row.index else ()), *row.sentences]
    for sentence in reversed(lead[: len(lead) - len(query.rest)]):
        if ":" in sentence.masked and cues.REPORTS.within(sentence.words):
            return True
        if not sentence.is_question:
            break
    return False


def _remarks_after(query: Query, below: Sequence[Row]) -> list[Sentence]:
    """The statements up to the next question, list or heading. Bare lines may be options."""
    sentences = query.rest
    for row in below:
        if row.marker or row.level or not row.is_prose:
            break
        if not row.is_bare:
            sentences += row.sentences
    stop = next((n for n, sentence in enumerate(sentences) if sentence.is_question), None)
    return sentences[:stop]
