"""A request, and the echo of its answers, as text that is safe to print."""

from askcard.hosts.terminal.replies.shapes import shape_of
from askcard.model import Answer, Question, Request, Response
from askcard.model.control import control_of, default_of, recommendation
from askcard.model.request import evidence_text
from askcard.model.response import content_of
from askcard.model.secrets import masked_text
from askcard.text.plaintext import hanging, one_line, printable
from askcard.text.wording import with_header

_INDENT = "    "


def format_request(request: Request) -> str:
    """The questions as plain text, closed by one line that says how to reply.

    Args:
        request: The questions to show. `parse_reply` reads the reply to them.

    Example:
        >>> from askcard import Question, Request
        >>> print(format_request(Request([Question("How many folds?", type=int)])))
        Q1. How many folds? (a whole number)
        <BLANKLINE>
        Type your answer on one line; "skip" skips; "decline" refuses to answer.
    """
    return f"{format_questions(request)}\n\n{_protocol(request)}"


def format_questions(request: Request) -> str:
    """The questions with the prose around them, and no word on how to reply."""
    questions = [_question(*pair) for pair in enumerate(request.questions, 1)]
    shown = evidence_text(request)
    blocks = [request.title, request.before, *shown, *questions, request.after]
    return "\n\n".join(printable(block).strip("\n") for block in blocks if block.strip())


def format_echo(response: Response, *, by_name: bool = False) -> str:
    """One line that says what a reply was taken to mean. `by_name` spells out options' letters."""
    if response.outcome != "submitted":
        ending = response.outcome.replace("_", " ").capitalize()
        return one_line(": ".join(filter(None, [ending, response.message])))
    return " · ".join(
        f"Q{number} → {format_answer(answer, by_name=by_name)}"
        for number, answer in enumerate(response.answers, 1)
    )


def format_answer(answer: Answer, *, by_name: bool = False) -> str:
    content = control_of(answer.question).without_secrets(content_of(answer))
    shape = shape_of(answer.question)
    parts = list(map(masked_text, shape.echo_by_name(content) if by_name else shape.echo(content)))
    return (", ".join(parts) or "skipped") + (" (default)" if answer.status == "defaulted" else "")


def format_heading(number: int, question: Question) -> str:
    """The question and its rules, without its note and its options."""
    return _heading(number, question, shape_of(question).printed()[0])


def _question(number: int, question: Question) -> str:
    rules, below = shape_of(question).printed()
    note = [hanging(_INDENT, question.note, _INDENT)] if question.note.strip() else []
    return "\n".join([_heading(number, question, rules), *note, *below])


def _heading(number: int, question: Question, rules: list[str]) -> str:
    wording = with_header(question)
    if bracketed := "; ".join(filter(None, [*rules, "required" if question.required else ""])):
        wording += f" ({bracketed})"
    return hanging(f"Q{number}. ", wording, _INDENT)


def _protocol(request: Request) -> str:
    questions = request.questions
    is_lone, first = len(questions) == 1, shape_of(questions[0])
    hints = [first.hint()] if is_lone else _batch_hints(questions)
    number = next((n for n, question in enumerate(questions, 1) if not question.required), None)
    if number is not None:
        # An option called "Skip" or "Decline" is picked by that word, so another is offered.
        usual = "skip" if is_lone else f"{number}: skip"
        command = f"skip {number}" if shape_of(questions[number - 1]).named_by("skip") else usual
        hints.append(f'"{command}" skips' if is_lone else f'"{command}" skips one')
    refusal = "decline all" if is_lone and first.named_by("decline") else "decline"
    return "; ".join([*hints, f'"{refusal}" refuses to answer.'])


def _batch_hints(questions: tuple[Question, ...]) -> list[str]:
    examples = [shape_of(question).examples(n) for n, question in enumerate(questions, 1)]
    picks, several, worded = (
        [text for each in examples for kind, text in each.items() if kind == wanted]
        for wanted in ("pick", "several", "text")
    )
    opening = " ".join(picks[:2]) or "1: some words; 2: more words"
    hints = [f'Reply in one line, such as "{opening}"']
    hints += [f'"{example}" picks several' for example in several[:1]]
    if picks and worded:
        hints.append(f'"{worded[-1]}" gives text')
    if any(map(default_of, questions)):
        hints.append('a question left out keeps its default, and "all recommended" keeps them all')
    elif any(map(recommendation, questions)):
        hints.append('"all recommended" takes every recommendation')
        hints.append("a question left out gets its recommendation, or is skipped if it has none")
    else:
        hints.append("a question left out is skipped")
    return hints
