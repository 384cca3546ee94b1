"""The explorer's boxes, buttons and HTML panes. Every piece of a message goes through `escape`."""

import difflib
import html
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest

import ipywidgets

from askcard.fixtures import LINE_END, CaseResult, ExpectedQuestion, questions_of, snapshot
from askcard.fixtures.cases import Case
from askcard.parsing import Candidate, Explanation
from askcard.text.plaintext import printable

_CONTEXT_LINES = 4
_MOST_FOLDED_LINES = 1000
# difflib is quadratic: past this many lines or words, a difference is marked whole.
_MOST_COMPARED = 600
_MOST_CANDIDATES = 20
_MOST_QUOTED = 2000
_WORD = re.compile(r"\w+|\W")


def box(style: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """A box that explorer.css lays out by the class `ax-<style>`."""
    return ipywidgets.Box(children).add_class(f"ax-{style}")


def button(label: str, action: Callable[[], None], tooltip: str = "") -> ipywidgets.Button:
    made = ipywidgets.Button(description=label, tooltip=tooltip or label)
    made.on_click(lambda _: action())
    return made


def set_shown(widget: ipywidgets.DOMWidget, is_shown: bool) -> None:
    widget.layout.display = None if is_shown else "none"


def escape(text: str) -> str:
    return html.escape(printable(text))


def heading(text: str) -> str:
    return f'<div class="ax-heading">{escape(text)}</div>'


def remark(text: str, kind: str = "muted") -> str:
    return f'<div class="ax-{kind}">{escape(text)}</div>' if text else ""


def preformatted(text: str) -> str:
    return f'<pre class="ax-text">{escape(text)}</pre>'


def speaker(case: Case) -> str:
    return "tool call" if case.fixture.tool else case.role


def verdict(name: str, outcome: CaseResult | None, role: str = "") -> str:
    title = f"<b>{escape(name)}</b> {escape(role)}"
    if outcome is not None:
        title += f' <span class="ax-badge" data-status="{outcome.status}">{outcome.status}</span>'
        if outcome.status != "broken":
            title += f' <span class="ax-kind">kind: {outcome.kind}</span>'
        title += f' <span class="ax-muted">{escape(outcome.note)}</span>'
    return f'<div class="ax-verdict" role="status">{title}</div>'


def conversation(case: Case) -> str:
    """What the log holds on either side of the message."""
    after = "The call's result" if case.fixture.tool else "The user replied"
    return "".join(
        heading(title) + preformatted(f"{text[:_MOST_QUOTED]}…" if text[_MOST_QUOTED:] else text)
        for title, text in {"The user had said": case.prompt, after: case.reply}.items()
        if text.strip()
    )


def scores(explanation: Explanation) -> str:
    """The candidates, the chosen and then the best, each with the features that make its score."""
    ranked = sorted(explanation.candidates, key=lambda one: (not one.chosen, -one.score))
    shown = "".join(
        _candidate(one, is_open=rank == 0) for rank, one in enumerate(ranked[:_MOST_CANDIDATES])
    )
    if len(ranked) > _MOST_CANDIDATES:
        shown += remark(f"And {len(ranked) - _MOST_CANDIDATES:,} more.")
    group = f'<div class="ax-scores" role="group" aria-label="Candidates">{shown}</div>'
    return shown and heading("Candidates (a card needs a score above 0)") + group


def _candidate(one: Candidate, *, is_open: bool) -> str:
    rows = "".join(
        f'<tr><td class="ax-{"for" if feature.weight > 0 else "against"}">{feature.weight:+}</td>'
        f'<th scope="row">{escape(feature.name)}</th><td>{escape(feature.meaning)}</td></tr>'
        for feature in one.features
    )
    fate = "Chosen" if one.chosen else f"Not chosen, since {one.reason}"
    return (
        f"<details{' open' if is_open else ''}><summary>"
        f'<b class="ax-{"fired" if one.chosen else "looked"}">{one.score:+}</b> '
        f"{escape(one.question or '(no question)')}"
        f"{remark(' | '.join(one.options), 'labels')}"
        f"{remark(f'{fate}. Pattern: {one.pattern}, from line {one.lines[0]}.')}</summary>"
        f'<table class="ax-reasons" aria-label="Features">{rows}</table></details>'
    )


def reasons(explanation: Explanation) -> str:
    """Each pattern's reason: first those that fired, then those that found lines to look at."""
    ordered = sorted(explanation.attempts, key=lambda one: (not one.fired, not one.lines))
    rows = []
    for attempt in ordered:
        kind = "fired" if attempt.fired else "looked" if attempt.lines else "idle"
        reason = str(attempt).removeprefix(f"{attempt.pattern}: ")
        rows.append(
            f'<tr class="ax-{kind}"><th scope="row">{escape(attempt.pattern)}</th>'
            f"<td>{escape(reason)}</td></tr>"
        )
    table = f'<table class="ax-reasons" aria-label="Patterns">{"".join(rows)}</table>'
    title = "<summary>What each pattern found</summary>"
    return f'<details class="ax-patterns">{title}{table}</details>'


def highlighted(message: str, explanation: Explanation) -> str:
    """The numbered lines, with questions and options marked and long plain stretches folded."""
    marks = _marks(explanation)
    lines = enumerate(LINE_END.split(message.rstrip()), 1)
    parts = []
    for is_marked, run in groupby(lines, lambda line: line[0] in marks):
        drawn = [_line(number, text, *marks.get(number, ("plain", ""))) for number, text in run]
        parts += drawn if is_marked else _folded(drawn)
    return f'<div class="ax-lines" role="group" aria-label="Lines">{"".join(parts)}</div>'


def _marks(explanation: Explanation) -> dict[int, tuple[str, str]]:
    """For each line of note, its kind and the tag in its margin."""
    if explanation.request is None:
        return {line: ("tried", "") for attempt in explanation.attempts for line in attempt.lines}
    marks = {}
    pairs = zip(explanation.request.questions, explanation.lines, strict=True)
    for number, (question, lines) in enumerate(pairs, 1):
        for marker, option_lines in zip(question.markers, lines.options, strict=True):
            for at, line in enumerate(option_lines):
                marks[line] = ("option", "" if at else marker)
        for at, line in enumerate(lines.question):
            marks[line] = ("question", "" if at else f"Q{number}")
    return marks


def _line(number: int, text: str, kind: str, tag: str) -> str:
    return (
        f'<div class="ax-line ax-{kind}"><i>{number}</i><b>{escape(tag)}</b>'
        f"<span>{escape(text)}</span></div>"
    )


def _folded(lines: list[str]) -> list[str]:
    hidden = lines[1:-_CONTEXT_LINES]
    if len(hidden) <= _CONTEXT_LINES:
        return lines
    body = "".join(hidden) if len(hidden) <= _MOST_FOLDED_LINES else remark("Too many to show.")
    fold = f"<details><summary>{len(hidden):,} more lines</summary>{body}</details>"
    return [lines[0], fold, *lines[-_CONTEXT_LINES:]]


def comparison(case: Case) -> str:
    """Expected beside actual, or the baseline beside today's parse; "" if they are the same."""
    request = case.outcome.request
    if case.outcome.has_drifted and case.baseline and case.name in case.baseline:
        recorded, parsed = (
            json.dumps(parse, indent=2, ensure_ascii=False).split("\n")
            for parse in (case.baseline[case.name], snapshot(request))
        )
        return _side_by_side("Baseline", recorded, parsed)
    expected, actual = _outline(case.fixture.questions), _outline(questions_of(request))
    return "" if expected == actual else _side_by_side("Expected", expected, actual)


def _outline(questions: Sequence[ExpectedQuestion]) -> list[str]:
    lines = []
    for question in questions:
        lines.append(question.text)
        lines += [f"  • {label}" for label in question.options]
        lines += [f"  recommended: {label}" for label in question.recommended]
        if question.multi:
            lines.append("  several picks")
    return lines or ["(no card)"]


def _side_by_side(title: str, left: list[str], right: list[str]) -> str:
    rows = []
    for is_same, old, new in _stretches(left, right):
        for one, other in zip_longest(old, new, fillvalue=""):
            cells = (escape(one), escape(other)) if is_same else _marked(one, other)
            rows.append(f"<tr><td>{cells[0]}</td><td>{cells[1]}</td></tr>")
    return (
        '<div class="ax-scroller"><table class="ax-comparison" aria-label="Difference">'
        f"<tr><th>{title}</th><th>Actual</th></tr>{''.join(rows)}</table></div>"
    )


def _marked(old_line: str, new_line: str) -> tuple[str, str]:
    """Both lines as HTML, with the words that differ marked."""
    left = right = ""
    for is_same, old, new in _stretches(_WORD.findall(old_line), _WORD.findall(new_line)):
        gone, come = escape("".join(old)), escape("".join(new))
        left += gone if is_same or not gone else f"<del>{gone}</del>"
        right += come if is_same or not come else f"<ins>{come}</ins>"
    return left, right


def _stretches(old: list[str], new: list[str]) -> Iterator[tuple[bool, list[str], list[str]]]:
    """Both lists cut into pairs of stretches, each with whether its two sides are the same."""
    if old == new or max(len(old), len(new)) > _MOST_COMPARED:
        yield old == new, old, new
        return
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield tag == "equal", old[old_start:old_end], new[new_start:new_end]
