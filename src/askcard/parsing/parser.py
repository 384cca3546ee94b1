"""Runs the stages and the patterns. `parse` and `explain` are two views of one reading."""

from collections.abc import Sequence
from typing import NamedTuple

from askcard.errors import InvalidRequest
from askcard.model import Request
from askcard.model.base import brief
from askcard.parsing import section, wide
from askcard.parsing import strict as strict_patterns
from askcard.parsing.assembly import Scope, assemble
from askcard.parsing.blocks import read_rows
from askcard.parsing.explanation import Attempt, Explanation
from askcard.parsing.findings import Finding, Message, Verdict
from askcard.parsing.lists import read_lists
from askcard.parsing.settled import withdraw_settled
from askcard.parsing.source import clean
from askcard.parsing.titles import mark_titled_lists

_SECTION_PATTERN = "questions-section"
_STRICT_PATTERNS = {
    "numbered-round": strict_patterns.numbered_round,
    "lettered-question": strict_patterns.lettered_question,
    "decision-sections": strict_patterns.decision_sections,
    "decision-verb": strict_patterns.decision_verb,
    "lead-in": strict_patterns.lead_in,
}
_REMARKS_SHOWN = 6


class Reading(NamedTuple):
    message: Message
    scope: Scope
    verdicts: dict[str, Verdict]

    @property
    def findings(self) -> Sequence[Finding]:
        found = (finding for verdict in self.verdicts.values() for finding in verdict.findings)
        return sorted(found, key=lambda finding: finding.first_row.index)


def parse(text: str, *, strict: bool = False, scope: Scope = "message") -> Request | None:
    """The questions that an agent's Markdown message asks, or None if it should not be a card.

    `strict=True` reads lettered options only. `scope="questions"` reads only what lies under a
    closing `## Questions` heading, if there is one. Raises InvalidRequest past a size limit.
    """
    reading = read(text, strict, scope)
    findings = reading.findings
    return assemble(reading.message, findings, reading.scope)[0] if findings else None


def explain(text: str, *, strict: bool = False, scope: Scope = "message") -> Explanation:
    """What `parse` returns, with the lines that each pattern looked at and why it fired or not."""
    reading = read(text, strict, scope)
    names = [
        *([_SECTION_PATTERN] if scope == "questions" else []),
        *_STRICT_PATTERNS,
        *([] if strict else wide.PATTERNS),
    ]
    untried = Verdict("not tried, since an earlier pattern fired")
    attempts = tuple(_attempt(name, reading.verdicts.get(name, untried)) for name in names)
    if not reading.findings:
        return Explanation(None, attempts)
    request, lines = assemble(reading.message, reading.findings, reading.scope)
    return Explanation(request, attempts, lines)


def read(text: str, strict: bool = False, scope: Scope = "message") -> Reading:
    if scope not in ("message", "questions"):
        raise InvalidRequest(f'scope: must be "message" or "questions", got {brief(scope)}')
    text = clean(text)
    rows = read_rows(text)
    verdicts: dict[str, Verdict] = {}
    heading = None
    if scope == "questions":
        heading, verdicts[_SECTION_PATTERN] = section.find_heading(rows)
        rows = section.rows_below(rows, heading) if heading else rows
    if not strict:
        mark_titled_lists(rows)
    message = Message(text, rows, read_lists(rows))
    if heading:
        verdicts[_SECTION_PATTERN] = section.numbered_items(message, strict)
    if not any(verdict.findings for verdict in verdicts.values()):
        verdicts |= _try_patterns(message, strict)
        withdraw_settled(verdicts.values(), rows)
    return Reading(message, "questions" if heading else "message", verdicts)


def _try_patterns(message: Message, strict: bool) -> dict[str, Verdict]:
    verdicts = _try_strict_patterns(message)
    if strict:
        return verdicts
    narrow = next(reversed(verdicts.values()))
    wider = wide.read_widely(message)
    if _reads_more([f for verdict in wider.values() for f in verdict.findings], narrow.findings):
        narrow.withdraw(narrow.findings, "the wider patterns read more of the message")
    else:
        for verdict in wider.values():
            verdict.withdraw(verdict.findings, "a strict pattern has read the message already")
    return verdicts | wider


def _try_strict_patterns(message: Message) -> dict[str, Verdict]:
    """In order, as far as the first that fires."""
    if not strict_patterns.lettered_lists(message):
        return dict.fromkeys(_STRICT_PATTERNS, Verdict(strict_patterns.NO_OPTIONS))
    verdicts = {}
    for name, pattern in _STRICT_PATTERNS.items():
        verdicts[name] = pattern(message)
        if verdicts[name].findings:
            break
    return verdicts


def _reads_more(wider: Sequence[Finding], narrow: Sequence[Finding]) -> bool:
    """More questions, or the one question where it is asked again further down."""
    if len(wider) == len(narrow) == 1:
        return wider[0].first_row.index > narrow[0].last_row.index
    return len(wider) > len(narrow)


def _attempt(name: str, verdict: Verdict) -> Attempt:
    remarks = [f"line {line}: {remark}" for line, remark in verdict.remarks[-_REMARKS_SHOWN:]]
    if len(verdict.remarks) == 1:
        remarks = [verdict.remarks[0][1]]
    reason = "; ".join(remarks) or verdict.idle
    return Attempt(name, tuple(sorted(verdict.lines)), bool(verdict.findings), reason)
