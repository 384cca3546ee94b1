"""A request, an offer and the echo of a response, as text that is safe to print."""

from collections.abc import Sequence

from askcard.hosts.terminal.shapes import Shape, shape_of, shapes_of
from askcard.model import Answer, Offer, Request, Response
from askcard.model.control import control_of, default_of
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
    return f"{format_questions(request)}\n\n{_how_to_reply(shapes_of(request))}"


def format_questions(request: Request) -> str:
    """The questions with the prose around them, and no word on how to reply."""
    questions = map(_question, shapes_of(request))
    blocks = [request.title, request.before, *evidence_text(request), *questions, request.after]
    return "\n\n".join(printable(block).strip("\n") for block in blocks if block.strip())


def format_heading(shape: Shape) -> str:
    """The question and its rules, without its note and its options."""
    wording = with_header(shape.question)
    rules = [*shape.rules(), "required" if shape.question.required else ""]
    if any(rules):
        wording += f" ({'; '.join(filter(None, rules))})"
    return hanging(f"Q{shape.number}. ", wording, _INDENT)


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
    parts = map(masked_text, shape_of(answer.question).echo(content, by_name=by_name))
    return (", ".join(parts) or "skipped") + (" (default)" if answer.status == "defaulted" else "")


def describe_offer(offer: Offer) -> str:
    """What was answered, when and in which words, and why that is not replayed."""
    lines = []
    for number, (answer, wording) in enumerate(zip(offer.answers, offer.wordings, strict=True), 1):
        name = f"Q{number}, last time" if len(offer.answers) > 1 else "Last time"
        if answer is not None:
            said = [*answer.selected, f'"{answer.custom}"'] if answer.custom else answer.selected
            day = f" ({offer.day})" if offer.day else ""
            lines.append(f"{name}: {', '.join(said) or 'skipped'}{day}")
        if wording:
            lines.append(f'{name} it was asked as: "{wording}"')
    return "\n".join(map(one_line, filter(None, [*lines, offer.reason, offer.advice])))


def format_offer(shapes: Sequence[Shape], offer: Offer) -> str:
    """The offer, closed by one line that says how to take it."""
    if not any(offer.answers):
        return describe_offer(offer)
    word = word_for_offer(shapes)
    how = f'Reply "{word}" to use {"it" if len(shapes) == 1 else "them"}.'
    if None in offer.answers:
        missing = offer.answers.index(None) + 1
        how = f'Reply "{word}" and the other answers, as in "{word} {missing}: ...".'
    return f"{describe_offer(offer)}\n{how}"


def word_for_offer(shapes: Sequence[Shape]) -> str:
    """The reply that takes an offer. It is "same", unless that word would pick an option."""
    is_label = len(shapes) == 1 and shapes[0].names and shapes[0].named_by("same")
    return "same-as-last-time" if is_label else "same"


def _question(shape: Shape) -> str:
    note = shape.question.note
    notes = [hanging(_INDENT, note, _INDENT)] if note.strip() else []
    return "\n".join([format_heading(shape), *notes, *shape.details()])


def _how_to_reply(shapes: Sequence[Shape]) -> str:
    is_lone = len(shapes) == 1
    hints = [shapes[0].hint()] if is_lone else _hints_for_several(shapes)
    if optional := next((shape for shape in shapes if not shape.question.required), None):
        # An option called "Skip" or "Decline" is picked by that word, so another is offered.
        usual = "skip" if is_lone else f"{optional.number}: skip"
        command = f"skip {optional.number}" if optional.named_by("skip") else usual
        hints.append(f'"{command}" skips' if is_lone else f'"{command}" skips one')
    refusal = "decline all" if is_lone and shapes[0].named_by("decline") else "decline"
    return "; ".join([*hints, f'"{refusal}" refuses to answer.'])


def _hints_for_several(shapes: Sequence[Shape]) -> list[str]:
    examples = [shape.examples() for shape in shapes]
    picks = [example.pick for example in examples if example.pick]
    opening = " ".join(picks[:2]) or "1: some words; 2: more words"
    hints = [f'Reply in one line, such as "{opening}"']
    if several := [example.several for example in examples if example.several]:
        hints.append(f'"{several[0]}" picks several')
    if picks and (texts := [example.text for example in examples if example.text]):
        hints.append(f'"{texts[-1]}" gives text')
    if any(default_of(shape.question) for shape in shapes):
        hints.append('a question left out keeps its default, and "all recommended" keeps them all')
    elif any(control_of(shape.question).recommendation() for shape in shapes):
        hints.append('"all recommended" takes every recommendation')
        hints.append("a question left out gets its recommendation, or is skipped if it has none")
    else:
        hints.append("a question left out is skipped")
    return hints
