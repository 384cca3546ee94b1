"""The view model: a request as the browser draws it. Every `*_html` field is safe to insert."""

from pydantic import SerializeAsAny

from askcard.markdown import phrase_html, prose_html
from askcard.model import Question, Request
from askcard.model.base import Synced
from askcard.model.control import ControlState, ControlView, control_of
from askcard.model.held import held

# The card draws its own line between the prose and the questions.
_RULE = "<hr />"


class QuestionView(Synced):
    header: str
    eyebrow: str
    text_html: str
    note_html: str
    required: bool
    # Python must check the answer before the card moves on.
    has_rules: bool
    control: SerializeAsAny[ControlView]
    # What a draft that is cleared goes back to.
    start: SerializeAsAny[ControlState]


class RequestView(Synced):
    # What kind of card it is. This names its group, and heads it unless there is a title.
    heading: str
    title: str
    before_html: str
    after_html: str
    questions: list[QuestionView]
    # The file in js/src/layouts/ that arranges the questions.
    layout: str = "pages"


def request_view(request: Request) -> RequestView:
    is_round = len(request.questions) > 1
    return RequestView(
        heading=control_of(request.questions[0]).heading
        or ("Agent question" if held(request).from_agent else "Question"),
        title=request.title,
        before_html=prose_html(request.before).removesuffix(_RULE),
        after_html=prose_html(request.after).removeprefix(_RULE).lstrip(),
        questions=[
            _question_view(question, f"Question {number}" if is_round else "")
            for number, question in enumerate(request.questions, 1)
        ],
    )


def _question_view(question: Question, name: str) -> QuestionView:
    control = control_of(question)
    eyebrow = [name, question.header, control.instruction(), "Required" * question.required]
    return QuestionView(
        header=question.header,
        eyebrow=" · ".join(filter(None, eyebrow)),
        text_html=phrase_html(question.text),
        note_html=prose_html(question.note),
        required=question.required,
        has_rules=question.required or control.has_rules(),
        control=control.view(),
        start=control.start(),
    )
