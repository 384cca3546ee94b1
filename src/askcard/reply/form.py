"""A request, and the echo of its answers, as text that is safe to print."""

import re

from askcard.model import Answer, Option, Question, Request, Response
from askcard.model.checks import describe_expected, describe_picks
from askcard.model.request import is_letter
from askcard.parsing.source import TERMINAL_CODE
from askcard.reply.choice import read_label
from askcard.reply.options import is_yes_or_no, letters, letters_of, recommendation
from askcard.wording import with_header

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# Controls, direction marks, and lone surrogates, which no terminal encoding can write.
_CONTROL = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff]"
)
_INDENT = "    "


def printable(text: str) -> str:
    """`text` without anything that moves the cursor, restyles a terminal or reorders a line."""
    uncoloured = TERMINAL_CODE.sub("", text.replace("\x9b", "\x1b["))
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", uncoloured))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def format_request(request: Request) -> str:
    """The questions as plain text, closed by one line that says how to reply."""
    return f"{format_questions(request)}\n\n{_protocol(request)}"


def format_questions(request: Request) -> str:
    """The questions with the prose around them, and no word on how to reply."""
    questions = [_question(*pair) for pair in enumerate(request.questions, 1)]
    blocks = [request.title, request.before, *questions, request.after]
    return "\n\n".join(printable(block).strip("\n") for block in blocks if block.strip())


def format_echo(response: Response) -> str:
    """One line that says what a reply was taken to mean."""
    if response.outcome != "submitted":
        ending = response.outcome.replace("_", " ").capitalize()
        return one_line(": ".join(filter(None, [ending, response.message])))
    return " · ".join(
        f"Q{number} → {_echo(answer)}" for number, answer in enumerate(response.answers, 1)
    )


def _echo(answer: Answer) -> str:
    parts = letters_of(answer.question, answer.selected)
    if answer.custom:
        parts.append(f'"{one_line(answer.custom)}"')
    return (", ".join(parts) or "skipped") + (" (default)" if answer.status == "defaulted" else "")


def _hang(lead: str, text: str, indent: str) -> str:
    """Later lines are indented, so that they cannot pass for a question or an option."""
    first, *rest = printable(text).strip("\n").split("\n")
    return "\n".join([lead + first, *(line and indent + line for line in rest)])


def _question(number: int, question: Question) -> str:
    wording = with_header(question)
    rules = _rules(question)
    lines = [_hang(f"Q{number}. ", f"{wording} ({rules})" if rules else wording, _INDENT)]
    if question.note.strip():
        lines.append(_hang(_INDENT, question.note, _INDENT))
    for letter, option in zip(letters(question), question.options, strict=True):
        lines += _option(letter, option)
    return "\n".join(lines)


def _rules(question: Question) -> str:
    rules = []
    if question.options and question.multi:
        rules.append(f"pick {describe_picks(question) or 'one or more'}")
    if question.allow_custom and (expected := describe_expected(question)):
        rules.append(f"or type {expected}" if question.options else expected)
    if not question.allow_custom and not is_yes_or_no(question):
        rules.append("options only")
    if question.required:
        rules.append("required")
    return "; ".join(rules)


def _option(letter: str, option: Option) -> list[str]:
    label = option.label.strip()
    if option.marker and not is_letter(option.marker):
        label += f" [option {one_line(option.marker)}]"
    if option.recommended and "(recommended" not in label.casefold():
        label += " (recommended)"
    indent = _INDENT + " " * len(letter)
    lines = [_hang(f"  {letter}. ", label, indent)]
    if option.description.strip():
        lines.append(_hang(indent, option.description, indent))
    if option.preview.strip():
        lines.append(_hang(f"{indent}| ", option.preview, f"{indent}| "))
    return lines


def _protocol(request: Request) -> str:
    questions = request.questions
    hints = _lone_hints(questions[0]) if len(questions) == 1 else _batch_hints(questions)
    is_lone = len(questions) == 1
    for number, question in [pair for pair in enumerate(questions, 1) if not pair[1].required][:1]:
        # An option called "Skip" or "Decline" is picked by that word, so another is offered.
        usual = "skip" if is_lone else f"{number}: skip"
        command = f"skip {number}" if read_label(question, "skip") else usual
        hints.append(f'"{command}" skips' if is_lone else f'"{command}" skips one')
    refusal = "decline all" if is_lone and read_label(questions[0], "decline") else "decline"
    return "; ".join([*hints, f'"{refusal}" refuses to answer.'])


def _lone_hints(question: Question) -> list[str]:
    if not question.options:
        return ["Type your answer on one line"]
    first, *others = letters(question)
    if is_yes_or_no(question):
        hint = 'Reply "yes" or "no"'
    elif question.multi and others:
        hint = f'Reply with letters, such as "{first} {others[-1]}"'
    else:
        hint = f'Reply with a letter, such as "{first}"'
    return [f"{hint}, or in your own words" if question.allow_custom else hint]


def _batch_hints(questions: tuple[Question, ...]) -> list[str]:
    numbered = list(enumerate(questions, 1))
    picks = [f"{number}{letters(q)[0]}" for number, q in numbered if q.options]
    example = " ".join(picks[:2]) or "1: some words; 2: more words"
    hints = [f'Reply in one line, such as "{example}"']
    several = [(number, letters(q)) for number, q in numbered if q.multi and len(q.options) > 1]
    for number, names in several[:1]:
        hints.append(f'"{number}: {names[0]} {names[-1]}" picks several')
    worded = [number for number, q in numbered if q.allow_custom]
    if picks and worded:
        hints.append(f'"{worded[-1]}: your own words" gives text')
    if any(map(recommendation, questions)):
        hints.append('"all recommended" takes every recommendation')
        hints.append("a question left out gets its recommendation, or is skipped if it has none")
    else:
        hints.append("a question left out is skipped")
    return hints
