"""Findings become a Request. What they do not use is kept as prose."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from askcard.model import Option, Question, Request, limits
from askcard.model.errors import InvalidRequest
from askcard.model.request import Scope, from_agent, without_known_letters
from askcard.parsing.assemble.advice import allows_several, recommended_in
from askcard.parsing.assemble.options import RawOption, options_end, shown_options, spare_headings
from askcard.parsing.candidates.pairing import Finding
from askcard.parsing.explanation import QuestionLines
from askcard.parsing.phrases import cues
from askcard.parsing.source import dedent
from askcard.parsing.structure.labels import unwrap
from askcard.parsing.structure.rows import Row
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs

_OUTER_RULES = re.compile(r"\A(?:-{3,}|\*{3,}|_{3,})(?:\n+|\Z)|\n\n(?:-{3,}|\*{3,}|_{3,})\Z")
_LONGEST_HEADER = 80
# How many rows on each side of a lone question can advise on it.
_ADVICE_ABOVE, _ADVICE_BELOW = 2, 12


def assemble(
    text: str, rows: Sequence[Row], findings: Sequence[Finding], scope: Scope
) -> tuple[Request, tuple[QuestionLines, ...]]:
    """The request, and the lines that each of its questions came from."""
    _require_within_limits(findings)
    _adopt_titles(rows, findings)
    prose = _Prose(text, findings)
    borders = [
        findings[0].span[0],
        *(_border(rows, *pair) for pair in pairwise(findings)),
        _end(findings[-1]),
    ]
    built = []
    for number, (finding, span) in enumerate(zip(findings, pairwise(borders), strict=True), 1):
        nearby = _rows_near(rows, findings, number - 1, span)
        note = _OUTER_RULES.sub("", prose.between(*span))
        built.append(_question(text, finding, number, note, nearby, len(findings) == 1))
    request = Request(
        questions=tuple(question for question, _ in built),
        before=prose.between(0, borders[0]),
        after=prose.between(borders[-1], len(text)),
        scope=scope,
    )
    return from_agent(request), tuple(lines for _, lines in built)


def _require_within_limits(findings: Sequence[Finding]) -> None:
    if len(findings) > limits.MAX_QUESTIONS:
        raise InvalidRequest(
            f"text: asks {len(findings)} questions and a card holds at most "
            f"{limits.MAX_QUESTIONS}; ask in several rounds"
        )
    for finding in findings:
        # One more may be an "Other", which is hidden.
        if finding.options and len(finding.options.items) > limits.MAX_OPTIONS + 1:
            raise InvalidRequest(
                f"text: line {finding.ask.row.line + 1} offers {len(finding.options.items)} "
                f"options and a question holds at most {limits.MAX_OPTIONS}; offer fewer"
            )


def _adopt_titles(rows: Sequence[Row], findings: Sequence[Finding]) -> None:
    """Give each question the title above it, unless only the first has one: that heads them all."""
    floors = [-1, *(finding.last_row.index for finding in findings)]
    titles = {}
    for finding, floor in zip(findings, floors, strict=False):
        above = rows[finding.first_row.index - 1]
        is_free = floor < above.index < finding.first_row.index and not above.has_question
        if not (is_free and above.is_title) or finding.title or finding.group:
            continue
        if not cues.QUESTIONS.within(above.first_words):
            titles[finding] = above
    if any(finding is not findings[0] for finding in titles):
        for finding, title in titles.items():
            finding.title = title


class _Prose:
    """The text that is in no question's wording, header or options."""

    def __init__(self, text: str, findings: Sequence[Finding]) -> None:
        self._text = text
        used = {finding.ask.span for finding in findings}
        for finding in findings:
            if finding.sequel:
                used.add(finding.sequel.span)
            if finding.table:
                used.remove(finding.ask.span)
                used.add(finding.span)
            if title := _title(finding):
                used.add((title.start, title.end))
            if finding.options:
                end = options_end(finding)
                first, *others = finding.options.items
                used.add((finding.options.first.start, min(first.last.end, end)))
                used.update((item.head.start, min(item.last.end, end)) for item in others)
        self._used = sorted(used)

    def between(self, start: int, end: int) -> str:
        pieces = []
        first, stop = bisect_left(self._used, (start, 0)), bisect_left(self._used, (end, 0))
        for used_start, used_end in self._used[first:stop]:
            pieces.append(self._text[start:used_start])
            start = used_end
        pieces.append(self._text[start:end])
        return paragraphs(*(dedent(piece).strip("\n") for piece in pieces if piece.strip()))


def _title(finding: Finding) -> Row | None:
    """The row that becomes the header. A longer one stays prose."""
    title = finding.title or finding.group
    return title if title and len(title.body) <= _LONGEST_HEADER else None


def _end(finding: Finding) -> int:
    """Where the card's last question ends. Prose above a closing question goes after the card."""
    if finding.options and finding.ask.row.index >= finding.options.last.index and not finding.last:
        return options_end(finding)
    return finding.sequel.span[1] if finding.sequel else finding.span[1]


def _border(rows: Sequence[Row], earlier: Finding, later: Finding) -> int:
    """Where one question's note ends. Prose goes with the later one, unless it is advice."""
    border = earlier.last_row.end if earlier.last_row is not later.first_row else earlier.span[1]
    for row in rows[earlier.last_row.index + 1 : later.first_row.index]:
        if row.is_title or row.kind == "rule":
            break
        if not row.gap or (row.is_prose and cues.RECOMMENDS.within(row.first_words)):
            border = row.end
    return min(border, later.span[0])


def _rows_near(
    rows: Sequence[Row], findings: Sequence[Finding], at: int, span: tuple[int, int]
) -> list[Row]:
    """The prose rows that speak of one question's options."""
    finding = findings[at]
    if not finding.options:
        row = finding.ask.row.index
        return [*rows[max(row - 1, 0) : row + 2]] if finding.inline and len(findings) == 1 else []
    first, last = finding.first_row.index, finding.last_row.index
    if len(findings) == 1:
        first, last = max(first - _ADVICE_ABOVE, 0), last + _ADVICE_BELOW
    while last + 1 < len(rows) and rows[last + 1].end <= span[1]:
        last += 1
    if at and at == len(findings) - 1 and finding.last is None:
        last += 1
    below = finding.options.last.index + (finding.ask.row is not finding.options.last)
    return [*rows[first : finding.options.first.index], *rows[below : last + 1]]


def _question(
    text: str, finding: Finding, number: int, note: str, nearby: list[Row], is_alone: bool
) -> tuple[Question, QuestionLines]:
    parts = (unwrap(part.text) or part.text for part in (finding.ask, finding.sequel) if part)
    wording, overflow = split_overflow(" ".join(parts))
    shown, hints = _options(text, finding, nearby)
    adjacent = range(finding.first_row.index, finding.last_row.index + 2)
    hinting = [row for row in nearby if row.is_prose and row.index in adjacent]
    multi = bool(shown) and allows_several(s for row in hinting for s in row.sentences)
    header = _header(finding, number, is_alone)
    if finding.options and finding.options.family == "table":
        columns = ", ".join(spare_headings(finding.options))
        if header or len(columns) > _LONGEST_HEADER:
            hints.append(columns)
        else:
            header = unwrap(columns)
    options = tuple(
        Option(
            label=option.label,
            markdown_description=True,
            description=option.description,
            recommended=option.recommended,
            marker=option.name,
        )
        for option in shown
    )
    question = Question(
        text=wording,
        header=header,
        note=paragraphs(overflow, finding.note, note, *hints),
        options=options,
        multi=multi,
        allow_several=len(shown) > 1 and not multi,
    )
    if finding.inline and not any(option.name for option in shown):
        question = without_known_letters(question)
    option_lines = tuple(tuple(option.lines) for option in shown)
    return question, QuestionLines(tuple(finding.ask.row.lines), option_lines)


def _options(text: str, finding: Finding, nearby: list[Row]) -> tuple[list[RawOption], list[str]]:
    """The options to show, and what the list says that none of them holds."""
    above = (row.body[-300:] for row in nearby if row.index <= finding.ask.row.index)
    question = " ".join([finding.ask.text, *above]) if finding.options else ""
    shown, hints = shown_options(text, finding, question)
    is_unmarked = shown and not any(option.recommended for option in shown)
    if is_unmarked and (best := recommended_in(nearby, shown)):
        best.recommended = True
    return shown, hints


def _header(finding: Finding, number: int, is_alone: bool) -> str:
    if title := _title(finding):
        return unwrap(title.body).rstrip(":：")
    # The card counts from 1. Where the agent counted otherwise, the reply needs its name too.
    marker = finding.ask.row.marker
    if is_alone or marker is None or marker.name in ("", str(number)):
        return ""
    return f"{marker.word} {marker.name}" if len(marker.word) > 1 else marker.word + marker.name
