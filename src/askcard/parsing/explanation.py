"""What `explain` returns. Line numbers count from 1."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from askcard.model import Request


@dataclass(frozen=True)
class Feature:
    """One piece of evidence for a candidate, or against it if `weight` is below 0."""

    name: str
    weight: int
    meaning: str

    def __str__(self) -> str:
        return f"{self.weight:+3} {self.name}: {self.meaning}"


@dataclass(frozen=True)
class Candidate:
    """One pairing of a question with options, or a whole round of questions.

    `score` is the sum of the weights of `features`, which come heaviest first. A card needs more
    than 0. `reason` says why it was `chosen` or not.
    """

    pattern: str
    question: str
    options: tuple[str, ...]
    lines: tuple[int, ...]
    score: int
    features: tuple[Feature, ...]
    chosen: bool
    reason: str

    def __str__(self) -> str:
        verdict = "chosen" if self.chosen else f"not chosen, since {self.reason}"
        title = f"{self.pattern} ({_describe(self.lines)}) scores {self.score}: {verdict}"
        parts = [self.question, " | ".join(self.options), *map(str, self.features)]
        return "\n  ".join([title, *filter(None, parts)])


@dataclass(frozen=True)
class Attempt:
    """One pattern's try: the lines it looked at, whether it fired, and why."""

    pattern: str
    lines: tuple[int, ...]
    fired: bool
    reason: str

    def __str__(self) -> str:
        where = f" ({_describe(self.lines)})" if self.lines else ""
        return f"{self.pattern}: {'fired' if self.fired else 'no'}{where}: {self.reason}"


@dataclass(frozen=True)
class QuestionLines:
    """The lines that became one question's wording, and each of its options."""

    question: tuple[int, ...]
    options: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Explanation:
    """How a message was read. Print it for a report.

    Attributes:
        request: What `parse` returns.
        kind: What answers the message: "choice", "yes_no", "open", or "none" if it asks nothing.
        reason: Why there is no card; "" if there is one.
        candidates: Each pairing of a question with options, with its score and features.
        attempts: The same by pattern: the lines that it looked at, whether it fired, and why.
        lines: For each question of `request`, the lines of its wording and of each option.

    Example:
        >>> from askcard import explain
        >>> (candidate,) = explain("Should I drop them or fill them?").candidates
        >>> candidate.options, candidate.chosen
        (('drop them', 'fill them'), True)
    """

    request: Request | None
    attempts: tuple[Attempt, ...]
    lines: tuple[QuestionLines, ...] = ()
    kind: Literal["choice", "yes_no", "open", "none"] = "none"
    candidates: tuple[Candidate, ...] = ()
    reason: str = ""

    def __str__(self) -> str:
        report = [*map(str, self.attempts), *(f"\n{one}" for one in self.candidates)]
        report.append(f"\nKind: {self.kind}")
        if self.request is None:
            return "\n".join([*report, f"No card. Reason: {self.reason}."])
        pairs = zip(self.request.questions, self.lines, strict=True)
        for number, (question, lines) in enumerate(pairs, 1):
            wording = " ".join(question.text.split())
            report.append(f"Question {number} ({_describe(lines.question)}): {wording}")
            options = zip(question.markers, question.options, lines.options, strict=True)
            for marker, option, where in options:
                report.append(f"  {marker} ({_describe(where)}): {option.label}")
        return "\n".join(report)


def _describe(lines: tuple[int, ...]) -> str:
    """Such as "line 3" or "lines 1-4, 9"."""
    spans = []
    for _, pairs in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]):
        first, *rest = (line for _, line in pairs)
        spans.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"line{'s' if len(lines) > 1 else ''} {', '.join(spans)}"
