"""Which features hold for a pairing. Shape is judged first; words can only add evidence."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from askcard.parsing.candidates.inline import InlinePairing
from askcard.parsing.candidates.listed import ListPairing
from askcard.parsing.candidates.pairing import Finding, Pairing
from askcard.parsing.candidates.rounds import FURTHER, Round
from askcard.parsing.candidates.section import SECTION
from askcard.parsing.phrases import cues
from askcard.parsing.score.inline import inline_features
from askcard.parsing.score.lists import list_features
from askcard.parsing.score.rounds import round_features
from askcard.parsing.score.weights import VETO, WEIGHTS
from askcard.parsing.structure.rows import Row

_ROWS_SEARCHED = 12


def score(pairing: Pairing, rows: Sequence[Row]) -> None:
    """Add up the pairing's features, group by group, as far as the first group with a veto."""
    for group in _groups(pairing, rows):
        names = [name for name, holds in group.items() if holds]
        weights = [WEIGHTS[name][0] for name in names]
        pairing.features += names
        pairing.score += sum(weights)
        if VETO in weights:
            return


def _groups(pairing: Pairing, rows: Sequence[Row]) -> Iterator[dict[str, object]]:
    yield {"doubt": True, "flaw": pairing.flaw}
    if isinstance(pairing, ListPairing):
        yield from list_features(pairing)
    elif isinstance(pairing, Round):
        yield from round_features(pairing)
    elif isinstance(pairing, InlinePairing):
        yield inline_features(pairing)
    else:
        yield {"further" if pairing.pattern == FURTHER else "strict-pattern": True}
    if pairing.score > 0 and pairing.pattern != SECTION:
        last = pairing.findings[-1].last_row.index
        # The solution may have been read as the body of the last option.
        closing = (row for row in rows[last : last + 2] if not row.marker)
        below = [row for row in rows[last + 1 : last + 1 + _ROWS_SEARCHED] if row.is_prose]
        yield {
            "quiz": any(_solution().match(row.folded) for row in closing),
            "decided": len(pairing.findings) == 1 and _decides_alone(pairing.findings[0], below),
        }


def _decides_alone(finding: Finding, below: Sequence[Row]) -> bool:
    """As "Let me go with B." does, and "I'll go with B unless you object." does not."""
    if not below or not any(cues.DECIDES.within(s.words) for s in below[0].sentences):
        return False
    sentences = [sentence for row in (finding.ask.row, *below) for sentence in row.sentences]
    leaves_open = any(cues.LEAVES_OPEN.within(sentence.words) for sentence in sentences)
    return not (leaves_open or any(row.has_question for row in below))


@cache
def _solution() -> re.Pattern[str]:
    # "Answer: A or B" and "Answer: 1A 2B, for example" only teach how to reply.
    return re.compile(
        rf"(?i)\W*(?:{cues.ANSWER_KEY.source()})[*_]*(?::| is)[\s*_(]*"
        r"(?:\d[.)-]?\s?)?[a-h](?![a-z/]|\s[a-z]|,\s[a-h]\b)"
        rf"(?!.{{0,20}}\b(?:{cues.OR.source()}|e\.g|for example|etc)\b)"
    )
