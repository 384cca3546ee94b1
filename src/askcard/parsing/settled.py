"""Questions that the message itself goes on to settle: a quiz, or the writer thinking aloud."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from askcard.parsing import cues
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Finding, Verdict

_ROWS_SEARCHED = 12


def withdraw_settled(verdicts: Iterable[Verdict], rows: Sequence[Row]) -> None:
    fired = [verdict for verdict in verdicts if verdict.findings]
    findings = [finding for verdict in fired for finding in verdict.findings]
    if findings and (remark := _settlement(findings, rows)):
        for verdict in fired:
            verdict.withdraw(verdict.findings, remark)


def _settlement(findings: Sequence[Finding], rows: Sequence[Row]) -> str:
    """How the rows below the last question settle it. Empty if they do not."""
    last = max(finding.last_row.index for finding in findings)
    # The solution may have been read as the body of the last option.
    if any(_solution().match(row.folded) for row in rows[last : last + 2] if not row.marker):
        return "the solution follows, so this is a quiz"
    below = [row for row in rows[last + 1 : last + 1 + _ROWS_SEARCHED] if row.is_prose]
    if len(findings) == 1 and below and _decides_alone(findings[0].ask.row, below):
        return "the writer goes on to decide"
    return ""


def _decides_alone(question: Row, below: Sequence[Row]) -> bool:
    """As "Let me go with B." does, and "I'll go with B unless you object." does not."""
    if not any(cues.DECIDES.within(sentence.words) for sentence in below[0].sentences):
        return False
    sentences = [sentence for row in (question, *below) for sentence in row.sentences]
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
