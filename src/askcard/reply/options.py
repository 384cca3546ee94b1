"""What the form and its reply must agree on: each option's letter, and the defaults."""

from collections.abc import Container

from askcard.model import Question
from askcard.model.checks import find_problem
from askcard.model.request import is_letter


def letters(question: Question) -> tuple[str, ...]:
    """The agent's own letters, and free ones in place of markers such as "2" or "iv"."""
    options = tuple(
        option if is_letter(option.marker) else option.model_copy(update={"marker": None})
        for option in question.options
    )
    return tuple(map(str.upper, question.model_copy(update={"options": options}).markers))


def letters_of(question: Question, labels: Container[str]) -> list[str]:
    lettered = zip(letters(question), question.options, strict=True)
    return [letter for letter, option in lettered if option.label in labels]


def recommendation(question: Question) -> tuple[str, ...]:
    """The recommended labels, if together they are an answer: two rivals are none."""
    labels = tuple(option.label for option in question.options if option.recommended)
    if len(labels) > 1 and not question.multi:
        return ()
    return () if find_problem(question, labels, "") else labels


def is_yes_or_no(question: Question) -> bool:
    return sorted(option.label.casefold() for option in question.options) == ["no", "yes"]
