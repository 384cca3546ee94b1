"""What a person has filled in so far, and the answers that it amounts to."""

from pydantic import NonNegativeInt, SerializeAsAny, ValidationError

from askcard.model import Answer, Request
from askcard.model.base import Synced, TypedText
from askcard.model.control import Content, ControlState, control_of
from askcard.model.held import held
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
    return Draft(answers=tuple(control_of(question).start() for question in request.questions))


def fitted(draft: Draft, request: Request) -> Draft | None:
    """The draft with each part read by its control; None if it is of other questions."""
    if not draft.index < len(draft.answers) == len(request.questions):
        return None
    pairs = list(zip(map(control_of, request.questions), draft.answers, strict=True))
    try:
        read = [(control, control.State.model_validate(dict(state))) for control, state in pairs]
    except ValidationError:
        return None
    if not all(control.fits(state) for control, state in read):
        return None
    return draft.model_copy(update={"answers": tuple(state for _, state in read)})


def carried_over(draft: Draft, request: Request) -> Draft:
    pairs = zip(request.questions, draft.answers, strict=True)
    return draft.model_copy(update={"answers": tuple(control_of(q).kept(s) for q, s in pairs)})


def find_problems(draft: Draft, request: Request) -> tuple[list[str], str]:
    """Why each answer cannot be sent, or "", and then why all of them together cannot."""
    contents, check = _contents(draft, request), held(request).check
    *of_the_form, overall = check(contents) if check else [""] * (len(contents) + 1)
    found = zip(request.questions, contents, of_the_form, strict=True)
    problems = [control_of(q).problem(content) or other for q, content, other in found]
    return problems, "" if any(problems) else overall


def find_readings(draft: Draft, request: Request) -> tuple[str, ...]:
    """For each question, how its typed value was understood, or "" where that is plain."""
    pairs = zip(request.questions, _contents(draft, request), strict=True)
    return tuple(control_of(question).reading(content) for question, content in pairs)


def to_answers(draft: Draft, request: Request) -> list[Answer]:
    pairs = zip(request.questions, _contents(draft, request), strict=True)
    return [answer_of(question, content) for question, content in pairs]


def _contents(draft: Draft, request: Request) -> list[Content]:
    pairs = zip(request.questions, draft.answers, strict=True)
    return [Content() if state.skipped else control_of(q).content(state) for q, state in pairs]
