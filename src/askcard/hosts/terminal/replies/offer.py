"""An offer in plain text, and the one word that takes it."""

import re

from askcard.hosts.terminal.replies.batch import read_batch
from askcard.hosts.terminal.replies.line import answer_to, parse_reply
from askcard.hosts.terminal.replies.shapes import shape_of
from askcard.model import Offer, Request, Response
from askcard.model.errors import InvalidReply
from askcard.render.compose import make_response
from askcard.text.plaintext import fold, one_line, trimmed, unquoted


def _word(request: Request) -> str:
    """An option called "Same" is picked by that word, so another is used."""
    first, *others = request.questions
    is_taken = not others and first.options and shape_of(first).named_by("same")
    return "same-as-last-time" if is_taken else "same"


def describe_offer(offer: Offer) -> str:
    """What was answered, when and in which words, and why that is not replayed."""
    lines = []
    for number, (answer, wording) in enumerate(zip(offer.answers, offer.wordings, strict=True), 1):
        name = f"Q{number}, last time" if len(offer.answers) > 1 else "Last time"
        if answer is not None:
            said = ", ".join(
                filter(None, [*answer.selected, answer.custom and f'"{answer.custom}"'])
            )
            lines.append(f"{name}: {said or 'skipped'}{offer.day and f' ({offer.day})'}")
        if wording:
            lines.append(f'{name} it was asked as: "{wording}"')
    return "\n".join(map(one_line, filter(None, [*lines, offer.reason, offer.advice])))


def format_offer(request: Request, offer: Offer) -> str:
    """The offer, closed by one line that says how to take it."""
    word = _word(request)
    missing = [number for number, answer in enumerate(offer.answers, 1) if answer is None]
    if len(missing) == len(offer.answers):
        return describe_offer(offer)
    how = f'Reply "{word}" to use {"it" if len(offer.answers) == 1 else "them"}.'
    if missing:
        how = f'Reply "{word}" and the other answers, as in "{word} {missing[0]}: ...".'
    return f"{describe_offer(offer)}\n{how}"


def read_with_offer(request: Request, offer: Offer | None, line: str) -> Response:
    """As `parse_reply`, but the offer's word takes it. In a round, exceptions may follow."""
    if offer is None or not any(offer.answers):
        return parse_reply(request, line)
    word, questions, typed = _word(request), request.questions, trimmed(line)
    then = r"|[\s,;]+(?:(?:except|but)\s+)?" if len(questions) > 1 else ""
    command = re.match(rf"{word}(?:[.!]?${then})", fold(typed))
    if command is None:
        is_quoted = fold(unquoted(typed)) == word
        return parse_reply(request, unquoted(typed) if is_quoted else line)
    answers = list(offer.answers)
    rest = typed[command.end() :]
    for number, content in (
        read_batch(list(map(shape_of, questions)), rest) if rest else {}
    ).items():
        answers[number - 1] = answer_to(number, questions[number - 1], content)
    if None in answers:
        number = answers.index(None) + 1
        raise InvalidReply(f'Q{number} has no earlier answer. Add one: "{word} {number}: ...".')
    return make_response(request, filter(None, answers))
