"""What a person has filled in so far, and the answers that it amounts to."""

from typing import Annotated

from pydantic import AfterValidator, NonNegativeInt

from askcard.model import Answer, Question, Request
from askcard.model.base import well_formed
from askcard.model.checks import find_problem
from askcard.render.view import Synced

# A browser can send half an emoji.
TypedText = Annotated[str, AfterValidator(well_formed)]


class DraftAnswer(Synced):
    """`picks` are positions. A skipped question keeps its picks and text, but sends neither."""

    picks: tuple[NonNegativeInt, ...] = ()
    text: TypedText = ""
    skipped: bool = False
    several: bool = False


class Draft(Synced):
    """Of two drafts the higher `revision` is the newer. `message` is said on declining.

    `token` names the showing that the draft belongs to, so it cannot leak into the next one.
    """

    token: str = ""
    revision: NonNegativeInt = 0
    index: NonNegativeInt = 0
    answers: tuple[DraftAnswer, ...] = ()
    message: TypedText = ""
    restored: bool = False


def is_blank(draft: Draft) -> bool:
    return not draft.message and not any(a.picks or a.text or a.skipped for a in draft.answers)


def fits(draft: Draft, request: Request) -> bool:
    """Whether the draft points only at questions and options that the request has."""
    return draft.index < len(draft.answers) == len(request.questions) and all(
        pick < len(question.options)
        for question, entry in zip(request.questions, draft.answers, strict=True)
        for pick in entry.picks
    )


def find_problems(draft: Draft, request: Request) -> list[str]:
    """For each question, why its answer cannot be sent, or ""."""
    return [
        find_problem(question, *_content(question, entry)) or ""
        for question, entry in zip(request.questions, draft.answers, strict=True)
    ]


def to_answers(draft: Draft, request: Request) -> list[Answer]:
    answers = []
    for question, entry in zip(request.questions, draft.answers, strict=True):
        selected, custom = _content(question, entry)
        answers.append(Answer(question=question, selected=selected, custom=custom))
    return answers


def _content(question: Question, entry: DraftAnswer) -> tuple[tuple[str, ...], str]:
    if entry.skipped:
        return (), ""
    return tuple(question.options[pick].label for pick in sorted(set(entry.picks))), entry.text
