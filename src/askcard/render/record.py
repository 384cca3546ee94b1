"""The static record that a settled card leaves in the notebook.

It must read well with no kernel, no stylesheet and a sanitiser in the way, so it is plain
elements with a few inline styles.
"""

import html
import re

from askcard.model import Answer, Outcome, Response, Source
from askcard.render.markdown import plain_html
from askcard.render.view import OptionView, QuestionView, RequestView, request_view

_OUTCOMES: dict[Outcome, tuple[str, str]] = {
    "submitted": ("✓", "Answered"),
    "declined": ("✕", "Declined"),
    "not_asked": ("–", "Skipped by policy, not asked"),
    "timed_out": ("–", "Timed out"),
    "cancelled": ("–", "Cancelled"),
}
_SOURCES: dict[Source, str] = {
    "person": "",
    "replay": " (replay)",
    "policy": " by policy, not by a person",
    "code": " from code",
}
_PLATE = (
    "max-width: 760px; box-sizing: border-box; margin: 4px 0; padding: 8px 16px; "
    "border: 1px solid rgba(128, 128, 128, 0.35); border-radius: 10px; "
    "font-size: 13px; line-height: 1.5; overflow-wrap: anywhere"
)
_QUIET = "opacity: 0.75"
_SUMMARY_CHARS = 80
_BLOCK_TAG = re.compile(r"</?(?:p|ul|ol|li|pre|br|blockquote)\b[^>]*>")
_ANY_TAG = re.compile(r"<[^>]*>")


def record_bundle(response: Response, view: RequestView | None = None) -> dict[str, str]:
    """The record by MIME type. Pass the request's `view` where it is already rendered."""
    text = f"{_status(response)[1]}\n\n{response.text}"
    return {
        "text/html": _record_html(response, view or request_view(response.request)),
        "text/markdown": _fenced(text),
        "text/plain": text,
    }


def reply_bundle(speaker: str, body_html: str, text: str) -> dict[str, str]:
    """One turn of a chat."""
    name = f'<div style="{_QUIET}; font-size: 11px">{html.escape(speaker)}</div>'
    style = "max-width: 760px; margin: 4px 0; font-size: 13px; overflow-wrap: anywhere"
    turn = f'<div style="{style}">{name}<div dir="auto">{body_html}</div></div>'
    return {"text/html": _without_math(turn), "text/plain": f"{speaker}: {text}"}


def _status(response: Response) -> tuple[str, str]:
    mark, wording = _OUTCOMES[response.outcome]
    if response.outcome == "submitted" and all(a.status == "skipped" for a in response.answers):
        mark, wording = "–", "Skipped"
    if response.outcome in ("submitted", "declined"):
        wording += _SOURCES[response.source]
    return mark, wording


def _record_html(response: Response, view: RequestView) -> str:
    mark, status = _status(response)
    pairs = list(zip(view.questions, response.answers, strict=True))
    parts = [
        view.title and f'<p style="{_QUIET}">{html.escape(view.title)}</p>',
        view.before_html,
        *(_question_html(question, answer) for question, answer in pairs),
        view.after_html,
        response.message and f"<p><b>Message to the agent:</b> {plain_html(response.message)}</p>",
    ]
    body = "".join(f'<div dir="auto" style="margin-top: 10px">{p}</div>' for p in parts if p)
    return _without_math(
        f'<details class="askcard-record" style="{_PLATE}"><summary style="cursor: pointer">'
        f"<b>{mark} {status}</b> &nbsp;{_summary_html(response, pairs)}</summary>{body}</details>"
    )


def _summary_html(response: Response, pairs: list[tuple[QuestionView, Answer]]) -> str:
    first = _one_line(pairs[0][0].text_html)
    count = first if len(pairs) == 1 else f"{len(pairs)} questions"
    topic = f'<span style="{_QUIET}">{count}</span>'
    if all(answer.status == "skipped" for _, answer in pairs):
        said = _one_line(plain_html(response.message))
        return f"{topic} {said and f'“{said}”'}"
    if len(pairs) == 1:
        return f"{topic} {_short_answer(*pairs[0])}"
    return " &nbsp;".join(
        f'<span style="{_QUIET}">{html.escape(question.header) or number}:</span>&nbsp;'
        + _short_answer(question, answer)
        for number, (question, answer) in enumerate(pairs, 1)
    )


def _short_answer(question: QuestionView, answer: Answer) -> str:
    parts = [_one_line(option.label_html) for option, taken in _picks(question, answer) if taken]
    if answer.custom:
        parts.append(f"“{_one_line(plain_html(answer.custom))}”")
    default = " (default)" if answer.status == "defaulted" else ""
    return " + ".join(parts) + default if parts else "<i>skipped</i>"


def _one_line(fragment: str) -> str:
    """The start of a fragment's text. The whole of it is one click away."""
    text = " ".join(html.unescape(_ANY_TAG.sub("", _BLOCK_TAG.sub(" ", fragment))).split())
    return html.escape(text if len(text) <= _SUMMARY_CHARS else f"{text[:_SUMMARY_CHARS]}…")


def _picks(question: QuestionView, answer: Answer) -> list[tuple[OptionView, bool]]:
    return [
        (shown, option.label in answer.selected)
        for shown, option in zip(question.options, answer.question.options, strict=True)
    ]


def _question_html(question: QuestionView, answer: Answer) -> str:
    header = question.header and f"{html.escape(question.header)}: "
    taken_word = "default" if answer.status == "defaulted" else "picked"
    rows = [_option_html(option, taken, taken_word) for option, taken in _picks(question, answer)]
    if answer.custom:
        rows.append(_row("✎", plain_html(answer.custom), quiet=False))
    if answer.status == "skipped":
        rows.append(_row("–", "<i>No answer</i>", quiet=False))
    return (
        f'<div style="font-weight: 600">{header}{question.text_html}</div>'
        f'<div style="{_QUIET}">{question.note_html}</div>{"".join(rows)}'
    )


def _option_html(option: OptionView, taken: bool, taken_word: str) -> str:
    notes = ", ".join([taken_word] * taken + ["recommended"] * option.recommended)
    label = f"{html.escape(option.marker)}. {option.label_html}"
    line = (f"<b>{label}</b>" if taken else label) + (notes and f" <i>({notes})</i>")
    details = "".join(
        f"<div>{p}</div>" for p in (option.description_html, option.preview_html) if p
    )
    return _row("●" if taken else "○", line + details, quiet=not taken)


def _row(mark: str, content: str, *, quiet: bool) -> str:
    return (
        f'<div style="display: flex; margin-top: 2px; {_QUIET if quiet else ""}">'
        f'<div style="min-width: 20px">{mark}</div><div style="min-width: 0">{content}</div></div>'
    )


def _without_math(fragment: str) -> str:
    """Keeps MathJax from reading `$5 or $10` as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{fragment}</div>'


def _fenced(text: str) -> str:
    """In a code block that its text cannot close, nothing is interpreted."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
