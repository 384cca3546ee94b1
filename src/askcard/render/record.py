"""The static record that a settled card leaves in the notebook.

It must read well with no kernel, no stylesheet and a sanitiser in the way, so it is plain
elements with a few inline styles.
"""

import html
import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from askcard.model import Answer, Outcome, Response, Source
from askcard.model.control import TYPED_MARK, Record, RecordRow, control_of
from askcard.model.prompt import Prompt
from askcard.model.response import content_of, inbox_author
from askcard.render.masking import without_secrets
from askcard.render.previews import chosen_previews, kept_html
from askcard.render.view import QuestionView, RequestView, request_view
from askcard.text.markdown import plain_html, visible_text
from askcard.text.plaintext import one_line, printable
from askcard.text.wording import fenced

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
# Greys are translucent and text is inherited, so that one record suits a light and a dark page.
_LINE = "1px solid rgba(128, 128, 128, 0.28)"
_WASH = "background-color: rgba(128, 128, 128, 0.12)"
_TEXT = "max-width: 720px; font-size: 13px; line-height: 1.4; overflow-wrap: break-word"
_FRAME = (
    f"{_TEXT}; box-sizing: border-box; margin: 4px 2px 4px 0; border: {_LINE}; border-radius: 10px"
)
_WIDENED = "; width: fit-content; min-width: min(720px, 100%); max-width: 100%"
_QUIET = "opacity: 0.72"
_TAKEN = "background-color: rgba(43, 123, 240, 0.12); border-radius: 6px"
_CODE = "font-size: 12px; color: inherit; white-space: pre-wrap; border-radius: 4px"
_CELL = f"padding: 3px 8px; border-bottom: {_LINE}; text-align: left"
# Hosts style rendered Markdown for a page of prose; these make it as compact as the card's.
_COMPACT = {
    "p": "margin: 2px 0",
    "ul": "margin: 2px 0",
    "ol": "margin: 2px 0",
    "blockquote": "margin: 2px 0",
    "pre": f"{_CODE}; {_WASH}; margin: 4px 0; padding: 6px 8px",
    "code": f"{_CODE}; {_WASH}; padding: 1px 4px",
    "table": "margin: 4px 0; border-collapse: collapse",
    "tr": "background: transparent",
    "th": _CELL,
    "td": _CELL,
}
_PROSE_TAG = re.compile(rf'<({"|".join(_COMPACT)})(?: style="(text-align:\w+)")?>')
SUMMARY_CHARS = 80
_SUMMARY_ANSWERS = 8
_MOST_LINES = 2000
_BELOW = f"{_TEXT}; {_QUIET}; font-size: 11px; margin: 0 16px 4px"
_SENT = f'<span style="{_QUIET}; float: right; font-size: 11px; margin: 1px 0 0 8px">Sent</span>'
_HOW_TO_CHANGE = "To change it, run the cell and press Change, or ask with refresh=True."


class LogNote(NamedTuple):
    """What the answer log adds under a record."""

    # Such as when a replayed answer was given, or why an answer could not be saved.
    remarks: tuple[str, ...] = ()
    can_change: bool = False
    # What the Change button looks for on the page.
    token: str = ""


def record_bundle(
    prompt: Prompt[object],
    response: Response,
    view: RequestView | None = None,
    note: LogNote | None = None,
) -> dict[str, str]:
    """The record by MIME type. Pass the request's `view` where it is already rendered."""
    given, response = response, without_secrets(response)
    if response.request is not given.request:
        view = None
    if prompt.draw_record:
        record, text = prompt.draw_record(response)
    else:
        # Under Plain Speak the person may have answered another wording of the prompt.
        view = view or request_view(replace(prompt, request=response.request))
        kept = kept_html(chosen_previews(prompt, given))
        view = view.model_copy(update={"after_html": kept + view.after_html})
        record = _record_html(prompt, response, view)
        said = response.message if _is_chat_move(prompt, response) else response.text
        lines = [_heading(prompt, response)[1], prompt.skipped_because, _first_lines(said)]
        text = "\n\n".join(filter(None, lines))
    if note is not None:
        remarks = list(map(one_line, note.remarks))
        advice = _HOW_TO_CHANGE if note.can_change else ""
        text = "\n\n".join(filter(None, [text, *remarks, advice]))
        below = [f'<div style="{_BELOW}">{html.escape(remark)}</div>' for remark in remarks]
        if advice:
            below.append(f'<div class="askcard-advice" style="{_BELOW}">{advice}</div>')
        record = f'<div class="{note.token}">{record}{"".join(below)}</div>'
    return {
        "text/html": _without_math(record),
        "text/markdown": fenced(text, "text"),
        "text/plain": text,
    }


def _first_lines(text: str) -> str:
    """Each pick has a line, and 100,000 of them would make the notebook slow to open."""
    lines = text.split("\n")
    more = len(lines) - _MOST_LINES
    return "\n".join([*lines[:_MOST_LINES], f"… and {more:,} more lines"]) if more > 0 else text


def change_html(response: Response, view: RequestView, problem: str) -> str:
    """What stands under a record once `response` has taken its place in the log."""
    summary = _summary_html(without_secrets(response), view)
    return (
        f'<div style="{_TEXT}; {_TAKEN}; margin: 0 2px 4px 0; padding: 6px 16px">'
        f'<b style="font-weight: 600; margin-right: 8px">Changed</b> {summary}'
        f"<div>{html.escape(problem)} Run the cell again to use the new answer.</div></div>"
    )


def speech_bundle(speaker: str, body_html: str, text: str) -> dict[str, str]:
    """One turn of a chat."""
    turn = _speech_html(speaker, body_html)
    return {"text/html": _without_math(turn), "text/plain": f"{speaker}: {text}"}


def activity_html(activity: str) -> str:
    """What a chat's agent is working on."""
    style = f"{_TEXT}; {_QUIET}; font-style: italic; margin: 6px 10px"
    return f'<div role="status" style="{style}">{html.escape(activity)}…</div>'


def _speech_html(speaker: str, body_html: str) -> str:
    name = f'<div style="{_QUIET}; font-size: 11px">{html.escape(speaker)}</div>'
    look = f"{_TAKEN}; padding: 6px 10px" if speaker.startswith("You") else "padding: 0 10px"
    return (
        f'<div style="{_TEXT}; {look}; box-sizing: border-box; margin: 6px 2px 6px 0">'
        f'{name}<div dir="auto">{_compact(body_html)}</div></div>'
    )


def own_message_record(response: Response) -> tuple[str, str]:
    """The person's message in a chat, or how the chat ended, as HTML and as text."""
    speaker, said = f"You{_SOURCES[response.source]}", response.answers[0].custom
    if said:
        return _speech_html(speaker, plain_html(said)), f"{speaker}: {printable(said)}"
    is_finish = response.outcome in ("submitted", "declined")
    ending = f"Finished{_SOURCES[response.source]}" if is_finish else _status(response)[1]
    # Tall enough for the Change button of a replay.
    return f'<div style="{_BELOW}; margin: 6px 10px; line-height: 30px">{ending}</div>', ending


def _status(response: Response) -> tuple[str, str]:
    """The mark and the words that say how the asking ended, and who ended it."""
    mark, wording = _OUTCOMES[response.outcome]
    if response.outcome == "submitted":
        records = map(_record_of, response.answers)
        statuses = Counter((record.mark, record.word) for record in records)
        if all(answer.status == "skipped" for answer in response.answers):
            mark, wording = "–", "Skipped"
        elif len(statuses) == 1:
            ((mark, wording),) = statuses
        else:  # a tick would read as if all of them were approved
            counts = (f"{count} {word.lower()}" for (_, word), count in statuses.items())
            mark, wording = "•", ", ".join(counts)
    if response.outcome in ("submitted", "declined"):
        wording += _SOURCES[response.source]
    if (author := inbox_author(response)) is not None:
        wording += f" by {one_line(author)} through the inbox" if author else " through the inbox"
    return mark, wording


def _is_chat_move(prompt: Prompt[object], response: Response) -> bool:
    """Whether the person pressed Finish or "Say something else", which both arrive as a decline."""
    return prompt.options.can_finish and response.outcome == "declined"


def _heading(prompt: Prompt[object], response: Response) -> tuple[str, str]:
    if not _is_chat_move(prompt, response):
        return _status(response)
    mark, wording = ("↪", "Said something else") if response.message.strip() else ("–", "Finished")
    return mark, wording + _SOURCES[response.source]


def _record_html(prompt: Prompt[object], response: Response, view: RequestView) -> str:
    """One line that says how it ended, which opens to show all that was asked and answered."""
    mark, status = _heading(prompt, response)
    summary = f'<b style="font-weight: 600; margin: 0 8px 0 2px">{mark} {html.escape(status)}</b> '
    summary += _summary_html(response, view)
    if response.source == "person" and response.outcome in ("submitted", "declined"):
        summary = _SENT + summary
    if prompt.skipped_because:
        summary += f"<div>{_quiet(html.escape(prompt.skipped_because))}</div>"
    is_open = any(_record_of(answer).is_open for answer in response.answers)
    body = _body_html(response, view, is_open=is_open)
    frame = _FRAME + _WIDENED if "<img" in body or "ac-shown" in body else _FRAME
    return (
        f'<details class="askcard-record" style="{frame}"{" open" if is_open else ""}>'
        f'<summary style="cursor: pointer; padding: 8px 16px">{summary}</summary>'
        f'<div style="padding: 0 16px; border-top: {_LINE}">{_compact(body)}</div></details>'
    )


def _body_html(response: Response, view: RequestView, *, is_open: bool) -> str:
    parts = [_quiet(html.escape(view.title))] if view.title else []
    parts.append(view.before_html)
    if is_open and len(response.answers) == 1:
        parts.append(_open_rows_html(response.answers[0]))
    else:
        parts += map(_question_html, view.questions, response.answers)
    parts.append(view.after_html)
    if response.message:
        parts.append(f"<b>Message to the agent:</b> {plain_html(response.message)}")
    return "".join(f'<div dir="auto" style="margin: 12px 0">{part}</div>' for part in parts if part)


def _summary_html(response: Response, view: RequestView) -> str:
    """The answers in a few words each, for the line that stands for the closed record."""
    answers = response.answers
    is_round = len(answers) > 1
    first = _one_line(view.questions[0].text_html)
    topic = _quiet(f"{len(answers)} questions" if is_round else first)
    if all(answer.status == "skipped" for answer in answers):
        said = _one_line(plain_html(response.message))
        return f"{topic} “{said}”" if said else f"{topic} "
    if not is_round:
        return f"{topic} &nbsp;{short_answer(answers[0])}"
    names = _short_names(view)
    # Where not all fit, skips give way to answers.
    skips_last = sorted(range(len(answers)), key=lambda at: answers[at].status == "skipped")
    listed = [
        f"{_quiet(f'{names[at]}:')}&nbsp;{short_answer(answers[at])}"
        for at in sorted(skips_last[:_SUMMARY_ANSWERS])
    ]
    if more := len(answers) - len(listed):
        listed.append(_quiet(f"and {more} more"))
    return _quiet(" &nbsp;·&nbsp; ").join(listed)


def _short_names(view: RequestView) -> list[str]:
    """A name for each question: its header if no other has the same, or else its number."""
    headers = [question.header for question in view.questions]
    do_headers_name = all(headers) and len(set(headers)) == len(headers)
    # A form's fields and a table's rows are named by their text.
    if view.layout == "form" or (view.layout == "table" and not do_headers_name):
        headers = [visible_text(question.text_html) for question in view.questions]
    names = [_one_line(plain_html(each)) if headers.count(each) == 1 else "" for each in headers]
    return [name or str(number) for number, name in enumerate(names, 1)]


def short_answer(answer: Answer) -> str:
    parts = [
        f"“{short}”" if row.mark == TYPED_MARK else short
        for row in _rows(answer)
        if row.short_html and (short := _one_line(row.short_html))
    ]
    default = " (default)" if answer.status == "defaulted" else ""
    return " + ".join(parts) + default if parts else "<i>skipped</i>"


def _one_line(fragment: str) -> str:
    """The start of a fragment's text. The whole of it is one click away."""
    text = visible_text(fragment)
    if len(text) > SUMMARY_CHARS:
        text = re.sub(r" \S{0,15}$", "", text[:SUMMARY_CHARS]) + "…"
    return f"<bdi>{html.escape(text)}</bdi>" if text else ""


def _record_of(answer: Answer) -> Record:
    is_default = answer.status == "defaulted"
    return control_of(answer.question).record(content_of(answer), is_default=is_default)


def _rows(answer: Answer) -> list[RecordRow]:
    rows = _record_of(answer).rows
    return [*rows, RecordRow("–", "<i>No answer</i>")] if answer.status == "skipped" else rows


def _question_html(question: QuestionView, answer: Answer) -> str:
    header = f"{html.escape(question.header)}: " if question.header else ""
    rows = map(_row_html, _rows(answer))
    text = question.text_html.replace("<strong>", '<strong style="font-weight: 600">')
    return (
        f'<div style="font-weight: 600; margin-bottom: 4px">{header}{text}</div>'
        f"<div>{question.note_html}</div>{''.join(rows)}"
    )


def _open_rows_html(answer: Answer) -> str:
    """Without the question and the verdict, which the summary just above them has given."""
    record = _record_of(answer)
    rows = (row for row in record.rows if row.html != record.word)
    return "".join(_row_html(row) if row.mark else f"<div>{row.html}</div>" for row in rows)


def _row_html(row: RecordRow) -> str:
    tint = _TAKEN if row.short_html else ""
    return (
        f'<div style="display: flex; margin-top: 2px; padding: 3px 8px; {tint}">'
        f'<div style="min-width: 20px">{row.mark}</div>'
        f'<div style="min-width: 0">{row.html}</div></div>'
    )


def _quiet(fragment: str) -> str:
    return f'<span style="{_QUIET}">{fragment}</span>'


def _compact(fragment: str) -> str:
    """Give rendered Markdown the inline styles that make it as compact as on the card."""
    # The code inside a block takes the block's look. Text holds no "<", so only tags can match.
    inner = '<pre><code style="font-size: 12px; color: inherit; background-color: transparent">'
    fragment = fragment.replace("<pre><code>", inner)
    fragment = fragment.replace("<a href=", '<a style="text-decoration: underline" href=')
    return _PROSE_TAG.sub(
        lambda tag: f'<{tag[1]} style="{_COMPACT[tag[1]]}; {tag[2] or ""}">', fragment
    )


def _without_math(fragment: str) -> str:
    """Keeps MathJax from reading `$5 or $10` as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{fragment}</div>'
