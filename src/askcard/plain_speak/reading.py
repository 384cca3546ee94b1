"""From what the model replied to a Request that says where it came from."""

import re

from askcard.model import Request
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest
from askcard.model.request import without_known_letters, written_by
from askcard.plain_speak.prompt import SAMPLE_QUESTION

_TITLE = "Reworded by a model"
_FENCED = re.compile(r"\s*(`{3,})[a-z]*\n(.*)\n\1\s*", re.DOTALL)


class NotReworded(Exception):
    """Why the original is asked after all. The words follow "the model"."""


def read_rewording(reply: object) -> Request:
    from askcard.parsing import parse  # not loaded until a message is read

    if not isinstance(reply, str):
        raise NotReworded(f"must return the text of its reply, got {brief(reply)}")
    fenced = _FENCED.fullmatch(reply)
    try:
        request = parse(fenced[2] if fenced else reply, scope="questions")
    except InvalidRequest as error:
        raise NotReworded(f"wrote too much ({error})") from None
    if request is None or request.scope != "questions":
        raise NotReworded('wrote no questions under a "## Questions" heading')
    if request.questions[0].text == SAMPLE_QUESTION:
        raise NotReworded("only repeated its instructions")
    # The card's own header takes the place of the heading.
    before = request.before.rpartition("##")[0] if _ends_on_heading(request) else request.before
    return as_reworded(request.model_copy(update={"before": before.strip(), "title": _TITLE}))


def as_reworded(request: Request) -> Request:
    """The agent never saw these letters, so its answer names options by their words."""
    questions = tuple(map(without_known_letters, request.questions))
    return written_by("rewriter", request.model_copy(update={"questions": questions}))


def _ends_on_heading(request: Request) -> bool:
    return request.before.lower().split()[-2:] == ["##", "questions"]
