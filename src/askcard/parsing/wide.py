"""The default reading: rounds, and asks paired with lists, joined into one set of questions."""

from itertools import pairwise

from askcard.parsing import cues, evidence
from askcard.parsing.asks import Asks, is_further_question, read_ask, through_last_question
from askcard.parsing.closing import options_then_ask
from askcard.parsing.findings import Excerpt, Finding, Message, Verdict
from askcard.parsing.leading import ask_then_options
from askcard.parsing.lists import Series
from askcard.parsing.markers import Family
from askcard.parsing.rounds import question_rounds

PATTERNS = ("question-round", "ask-then-options", "options-then-ask", "further-question")

_FURTHER_ROWS = 3


def read_widely(message: Message) -> dict[str, Verdict]:
    """Each pattern's verdict. Their findings do not overlap."""
    rounds = question_rounds(message)
    leading = ask_then_options(message, rounds.findings)
    _drop_restated(leading)
    # "Pick one:" words the question less well than a question below the same list does.
    firm = [finding for finding in leading.findings if not _is_tentative(finding)]
    closing = options_then_ask(message, [*rounds.findings, *firm])
    closed = {row for finding in closing.findings for row in _rows_of(finding)}
    overlapping = [f for f in leading.findings if not closed.isdisjoint(_rows_of(f))]
    leading.withdraw(overlapping, "the question below the list is used")
    further = _further_questions(message, [*rounds.findings, *leading.findings, *closing.findings])
    return dict(zip(PATTERNS, (rounds, leading, closing, further), strict=True))


def _rows_of(finding: Finding) -> range:
    return range(finding.first_row.index, finding.last_row.index + 1)


def _is_tentative(finding: Finding) -> bool:
    ask = read_ask(finding.ask.row)
    if ask is None:
        return finding.ask.row.marker is None
    if ask.kind in (Asks.BIDDING, Asks.YES_NO):
        return True
    return bool(finding.ask.row.level) and not ask.is_addressed


def _drop_restated(verdict: Verdict) -> None:
    """Agents lay options out in full, and then list them again in short."""
    restated = [
        earlier for earlier, later in pairwise(verdict.findings) if _restates(later, earlier)
    ]
    verdict.withdraw(restated, "the same options are listed again below")


def _restates(later: Finding, earlier: Finding) -> bool:
    assert later.options
    assert earlier.options
    if _form(later.options) == _form(earlier.options):
        return False
    pairs = list(
        zip(evidence.openings(earlier.options), evidence.openings(later.options), strict=False)
    )
    shared = sum(len(set(one.split()) & set(other.split())) > 1 for one, other in pairs)
    return len(later.options.items) >= len(earlier.options.items) and 2 * shared > len(pairs)


def _form(series: Series) -> tuple[Family, str, int]:
    return series.family, series.marker.style, series.first.level


def _further_questions(message: Message, findings: list[Finding]) -> Verdict:
    verdict = Verdict('no paragraph after the questions opens with a word such as "Also"')
    if not findings:
        return verdict
    last = max(findings, key=lambda finding: finding.last_row.index)
    row, below = last.ask.row, last.last_row.index + 1
    if row is last.last_row and last.options and not row.marker:
        rest = [s for s in row.sentences if s.start >= last.ask.end and is_further_question(s)]
        for sentence in rest[:1]:
            finding = Finding(Excerpt(row, sentence.start, sentence.end))
            verdict.accept([finding], "a further question follows on the same line")
    for row in message.rows[below : below + _FURTHER_ROWS]:
        if row.has_question and not row.marker and cues.ASIDE.opens(row.sentences[0].linked_words):
            ask = read_ask(row)
            if ask and ask.kind is not Asks.PICK and not cues.INVITATION.within(ask.words):
                finding = Finding(through_last_question(row), last=row)
                verdict.accept([finding], "a further question follows the others")
    return verdict
