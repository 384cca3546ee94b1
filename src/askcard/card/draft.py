"""What a person has filled in so far, and the answers that it amounts to."""

from pydantic import NonNegativeInt, SerializeAsAny, ValidationError

from askcard.model import Answer, Request
from askcard.model.base import Synced, TypedText
from askcard.model.control import Content, ControlState, control_of, problem_with, starting_state
from askcard.model.request import check_of
from askcard.model.response import answer_of


class Draft(Synced):
    """Of two drafts the higher `revision` is the newer. `message` is said on declining.

    `token` names the showing that the draft belongs to, so it cannot leak into the next one.
    """

    token: str = ""
    revision: NonNegativeInt = 0
    index: NonNegativeInt = 0
    answers: tuple[SerializeAsAny[ControlState], ...] = ()
    message: TypedText = ""
    restored: bool = False


def blank_draft(request: Request) -> Draft:
    return Draft(answers=tuple(map(starting_state, request.questions)))


def fitted(draft: Draft, request: Request) -> Draft | None:
    """The draft with each part read by its control; None if it is of other questions."""
    if not draft.index < len(draft.answers) == len(request.questions):
        return None
    states = []
    for question, sent in zip(request.questions, draft.answers, strict=True):
        control = control_of(question)
        try:
            states.append(control.State.model_validate(dict(sent)))
            control.content(states[-1])
        except (ValidationError, LookupError):
            return None
    return draft.model_copy(update={"answers": tuple(states)})


def carried_over(draft: Draft, token: str) -> Draft:
    """What of `draft` may be filled in on the showing with `token`: never an approval."""
    answers = tuple(state.carried_over() for state in draft.answers)
    return draft.model_copy(update={"answers": answers, "token": token})


def find_problems(draft: Draft, request: Request) -> tuple[list[str], str]:
    """Why each answer cannot be sent, or "", and then why all of them together cannot."""
    return problems_in(contents_of(draft, request), request)


def problems_in(contents: list[Content], request: Request) -> tuple[list[str], str]:
    """As `find_problems`, for answers that come from no draft."""
    check = check_of(request)
    *of_the_form, overall = check(contents) if check else [""] * (len(contents) + 1)
    found = zip(request.questions, contents, of_the_form, strict=True)
    problems = [problem_with(q, content) or other for q, content, other in found]
    return problems, "" if any(problems) else overall


def find_readings(draft: Draft, request: Request) -> tuple[str, ...]:
    """For each question, how its typed value was understood, or "" where that is plain."""
    pairs = zip(request.questions, contents_of(draft, request), strict=True)
    return tuple(control_of(question).reading(content) for question, content in pairs)


def to_answers(draft: Draft, request: Request) -> list[Answer]:
    pairs = zip(request.questions, contents_of(draft, request), strict=True)
    return [answer_of(question, content) for question, content in pairs]


def contents_of(draft: Draft, request: Request) -> list[Content]:
    """For each question, the picks and text that `draft` holds; none if it was skipped."""
    pairs = zip(request.questions, draft.answers, strict=True)
    return [Content() if state.skipped else control_of(q).content(state) for q, state in pairs]
