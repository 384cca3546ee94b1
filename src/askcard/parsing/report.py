"""Tells how a message was read."""

import re
from collections.abc import Sequence

from askcard.model.request import Scope
from askcard.parsing.assemble.options import read_options
from askcard.parsing.assemble.request import assemble
from askcard.parsing.candidates.inline import INLINE
from askcard.parsing.candidates.listed import ABOVE, BELOW
from askcard.parsing.candidates.pairing import FURTHER, Pairing
from askcard.parsing.candidates.rounds import ROUND
from askcard.parsing.candidates.strict import SECTION, STRICT
from askcard.parsing.explanation import Attempt, Candidate, Explanation, Feature
from askcard.parsing.parser import ParsedMessage, read
from askcard.parsing.score.weights import WEIGHTS
from askcard.parsing.waiting import kind_without_card

_IDLE = {
    SECTION: 'nothing is numbered under a last ## heading "Questions"',
    **dict.fromkeys(STRICT, "no lettered options stand as this pattern wants them"),
    ROUND: "there is no list of questions",
    ABOVE: "no list has a question above it",
    BELOW: "no list has a question below it",
    INLINE: "no closing question holds alternatives",
    FURTHER: "no card leaves a question out",
}
_WITHOUT_CANDIDATES = {
    "yes_no": "yes or no answers the question",
    "open": "a single question without options is no card",
    "none": "the message asks nothing",
}
_WRAPPING = re.compile(r"(?m)^[ \t]*(?:```.*|~~~.*|>[ >]*)")
_REASONS_SHOWN = 6


def explain(text: str, *, strict: bool = False, scope: Scope = "message") -> Explanation:
    """What `parse` returns for the same arguments, with each candidate, its score and its features.

    Args:
        text, strict, scope: As for `parse`.

    Example:
        >>> explain("Which colour?\\n1. Red\\n3. Blue").reason
        'the numbers do not run in order: they skip from 1 to 3'
        >>> explain("Done. Shall I push it?").kind
        'yes_no'
    """
    parsed = read(text, strict, scope)
    pairings = sorted(parsed.pairings, key=lambda pairing: pairing.span)
    candidates = tuple(_candidate(parsed.text, one) for one in pairings)
    patterns = [name for name in (STRICT if strict else _IDLE) if name != SECTION]
    if scope == "questions":
        patterns.insert(0, SECTION)
    attempts = tuple(_attempt(name, candidates) for name in patterns)
    if parsed.findings:
        request, lines = assemble(parsed.text, parsed.rows, parsed.findings, parsed.scope)
        is_open = not any(question.options for question in request.questions)
        return Explanation(request, attempts, lines, "open" if is_open else "choice", candidates)
    whole = read(text) if strict or scope != "message" else parsed
    kind = kind_without_card(whole)
    reason = _out_of_reach(parsed, whole, strict) or _nearest_miss(candidates, kind)
    return Explanation(None, attempts, (), kind, candidates, reason)


def _candidate(text: str, pairing: Pairing) -> Candidate:
    is_chosen, first = pairing.is_chosen, pairing.findings[0]
    features = [Feature(name, *WEIGHTS[name]) for name in pairing.features]
    if pairing.flaw:
        features[-1] = Feature("flaw", features[-1].weight, pairing.flaw)
    features.sort(key=lambda feature: -abs(feature.weight))
    side = [one for one in features if (one.weight > 0) == is_chosen and one.name != "doubt"]
    reason = pairing.lost_to or (side[0].meaning if side else WEIGHTS["doubt"][1])
    lines = {finding.ask.row.line + 1 for finding in pairing.findings if finding.ask.text}
    lines.update(i.head.line + 1 for f in pairing.findings if f.options for i in f.options.items)
    options = read_options(text, first) if len(pairing.findings) == 1 else []
    return Candidate(
        pairing.pattern,
        " ".join(first.ask.text.split()),
        tuple(option.label for option in options),
        tuple(sorted(lines or first.ask.row.lines)),
        pairing.score,
        tuple(features),
        is_chosen,
        reason,
    )


def _attempt(pattern: str, candidates: Sequence[Candidate]) -> Attempt:
    own = [one for one in candidates if one.pattern == pattern]
    reasons = [f"line {one.lines[0]}: {one.reason}" if own[1:] else one.reason for one in own]
    lines = tuple(sorted({line for one in own for line in one.lines}))
    is_skipped = any(one.chosen and one.pattern in (SECTION, *STRICT) for one in candidates)
    idle = "another pattern has read the message" if is_skipped else _IDLE[pattern]
    reason = "; ".join(reasons[-_REASONS_SHOWN:]) or idle
    return Attempt(pattern, lines, any(one.chosen for one in own), reason)


def _out_of_reach(parsed: ParsedMessage, whole: ParsedMessage, strict: bool) -> str:
    """Why a question that the message does hold was never looked at. Empty if there is none."""
    for row in [row for row in parsed.rows if row.kind == "verbatim"][-8:]:
        block = parsed.text[row.start : row.end]
        if read(_WRAPPING.sub("", block)).findings:
            names = {">": "a quotation", "`": "a code fence", "~": "a code fence"}
            place = names.get(block.lstrip()[:1], "indented code")
            return f"the question is inside {place} (from line {row.line + 1}), which is never read"
    if whole.findings and not parsed.pairings:
        if parsed.scope == "questions" and not (strict and parsed.rows):
            return "nothing under the ## Questions heading asks"
        return "strict=True reads only two or more options lettered A, B, C"
    flaws = (pairing.flaw for pairing in whole.pairings if not parsed.pairings)
    return next(filter(None, flaws), "")


def _nearest_miss(candidates: Sequence[Candidate], kind: str) -> str:
    """The reason of the candidate that came nearest. A broken list is the likeliest cause."""
    worded = [one for one in candidates if one.question] or candidates
    if not worded:
        return _WITHOUT_CANDIDATES[kind]
    last = max(one.lines[-1] for one in worded)
    closing = [one for one in worded if one.lines[-1] == last]
    return max(closing, key=lambda one: (one.pattern not in STRICT, one.score)).reason
