"""Which features hold for a pairing. Shape is judged first; words can only add evidence."""

from collections.abc import Iterator, Sequence

from askcard.parsing.candidates.audience import waits
from askcard.parsing.candidates.inline import InlinePairing
from askcard.parsing.candidates.listed import ListPairing
from askcard.parsing.candidates.pairing import FURTHER, Finding, Pairing
from askcard.parsing.candidates.rounds import RoundPairing
from askcard.parsing.candidates.strict import SECTION
from askcard.parsing.phrases import compiled, cues, words_of
from askcard.parsing.score.lists import closing_features, list_features
from askcard.parsing.score.rounds import round_features
from askcard.parsing.score.weights import VETO, WEIGHTS, Features
from askcard.parsing.structure.rows import Row

_ROWS_SEARCHED = 12
# "Answer: A or B" and "Answer: 1A 2B, for example" only teach how to reply.
_SOLUTION = (
    r"\W*<ANSWER_KEY>[*_]*(?::| is)[\s*_(]*(?:\d[.)-]?\s?)?[a-h](?![a-z/]|\s[a-z]|,\s[a-h]\b)"
    r"(?!.{0,20}\b(?:<OR>|e\.g|for example|etc)\b)"
)


def score(pairing: Pairing, rows: Sequence[Row], is_strict: bool = False) -> int:
    """Add up the pairing's features, group by group, as far as the first group with a veto."""
    for group in _groups(pairing, rows, is_strict):
        is_vetoed = False
        for name, holds in group.items():
            if holds:
                weight = WEIGHTS[name][0]
                pairing.features.append(name)
                pairing.score += weight
                is_vetoed |= weight == VETO
        if is_vetoed:
            break
    return pairing.score


def _groups(pairing: Pairing, rows: Sequence[Row], is_strict: bool) -> Iterator[Features]:
    yield {"doubt": True, "flaw": pairing.flaw}
    if isinstance(pairing, ListPairing):
        yield from list_features(pairing)
    elif isinstance(pairing, RoundPairing):
        yield from round_features(pairing)
    elif isinstance(pairing, InlinePairing):
        yield _inline_features(pairing, rows)
    else:
        yield {"further" if pairing.pattern == FURTHER else "strict-pattern": True}
    if pairing.score > 0 and pairing.pattern not in (SECTION, FURTHER):
        last = pairing.findings[-1].last_row.index
        # The solution may have been read as the body of the last option.
        closing = (row for row in rows[last : last + 2] if not row.marker)
        below = [row for row in rows[last + 1 : last + 1 + _ROWS_SEARCHED] if row.is_prose]
        yield {
            "quiz": any(compiled(_SOLUTION).match(row.folded) for row in closing),
            "decided": len(pairing.findings) == 1 and _decides_alone(pairing.findings[0], below),
        }
        first, *others = pairing.findings
        if first.options and not (others or is_strict):
            yield closing_features(first, first.options)


def _inline_features(pairing: InlinePairing, rows: Sequence[Row]) -> Features:
    query, split, row = pairing.query, pairing.split, pairing.query.row
    below = rows[pairing.findings[0].last_row.index + 1 : row.index + 9]
    later = [*query.rest, *(s for one in below if one.is_prose for s in one.sentences)]
    reply = later[0].words if later and not later[0].is_question else ""
    is_personal = cues.SECOND_PERSON.within(query.words)
    is_echoed = any(reply.startswith(words_of(part.text)) for part in split.parts)
    is_settled = cues.DECIDES.within(reply) or cues.LOOKS_IT_UP.opens(reply)
    is_settled = is_settled or (not is_personal and (is_echoed or cues.WORK_DONE.within(reply)))
    is_asked = pairing.findings[0].sequel or query.has_question_mark
    return {
        "question-mark" if is_asked else "bidding": True,
        split.joint: True,
        "ends-message": len(below) <= 1,
        "second-person": is_personal,
        "heading": row.level and below,
        "listed": row.marker and row.index,
        "any-of-them": split.is_any_of_them,
        "one-alternative": len({part.text for part in split.parts}) < 2,
        "rhetorical": is_asked and not waits(query, rows, is_beside_question=True),
        "answered": is_settled and not any(cues.LEAVES_OPEN.within(s.words) for s in later[:4]),
    }


def _decides_alone(finding: Finding, below: Sequence[Row]) -> bool:
    """Whether the writer picks: "Let me go with B.", but not "B, unless you object."."""
    if not below or not any(cues.DECIDES.within(s.words) for s in below[0].sentences):
        return False
    sentences = [sentence for row in (finding.ask.row, *below) for sentence in row.sentences]
    leaves_open = any(cues.LEAVES_OPEN.within(sentence.words) for sentence in sentences)
    return not (leaves_open or any(row.has_question for row in below))
