"""What `explain` returns. Line numbers count from 1."""

from dataclasses import dataclass
from itertools import groupby

from askcard.model import Request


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
    """How a message was read. `lines` has one entry for each question of `request`."""

    request: Request | None
    attempts: tuple[Attempt, ...]
    lines: tuple[QuestionLines, ...] = ()

    def __str__(self) -> str:
        report = [str(attempt) for attempt in self.attempts]
        if self.request is None:
            return "\n".join([*report, "No card."])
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
