"""The view model: a request as the browser draws it. Every `*_html` field is safe to insert."""

from collections import Counter

from pydantic import SerializeAsAny

from askcard.model import Question, Request
from askcard.model.base import Synced
from askcard.model.control import (
    ControlState,
    ControlView,
    control_of,
    starting_state,
    takes_secret,
)
from askcard.model.prompt import Prompt
from askcard.model.request import author_of
from askcard.text.markdown import phrase_html, prose_html

# The card draws its own line between the prose and the questions.
_RULE = "<hr />"
_LEAST_ROWS = 5


class QuestionView(Synced):
    header: str
    eyebrow: str
    text_html: str
    note_html: str
    required: bool
    # Python must check the answer before the card moves on.
    has_rules: bool
    # What is typed here must not be kept in the browser's storage.
    is_secret: bool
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
    # In a table, the questions that share its columns. Any other takes its whole width.
    rows: list[int]
    # Whether Python draws a preview of the answers as they change.
    has_preview: bool


def request_view(prompt: Prompt[object]) -> RequestView:
    request = prompt.request
    layout, rows = _arrangement(request, prompt.options.layout)
    is_round = len(request.questions) > 1 and layout != "form"
    evidence = "".join(exhibit.html or "" for exhibit in prompt.evidence)
    return RequestView(
        heading=control_of(request.questions[0]).frame().heading
        or ("Agent question" if author_of(request) != "caller" else "Question"),
        title=request.title,
        before_html=prose_html(request.before).removesuffix(_RULE) + evidence,
        after_html=prose_html(request.after).removeprefix(_RULE).lstrip(),
        questions=[
            _question_view(question, f"Question {number}" if is_round else "")
            for number, question in enumerate(request.questions, 1)
        ],
        layout=layout,
        rows=rows,
        has_preview=prompt.preview is not None,
    )


def _arrangement(request: Request, wanted: str | None) -> tuple[str, list[int]]:
    """A table is the default where enough questions share their options, and few do not."""
    if control_of(request.questions[0]).field:
        return "form", []
    rows = table_rows(request)
    suits_a_table = len(rows) >= max(_LEAST_ROWS, 4 * (len(request.questions) - len(rows)))
    is_table = wanted == "table" if wanted else suits_a_table
    return ("table", rows) if is_table and rows else ("pages", [])


def table_rows(request: Request) -> list[int]:
    """The positions of the largest set of questions that can share a table's columns."""
    columns = [control_of(question).frame().columns for question in request.questions]
    commonest = [shared for shared, _ in Counter(filter(None, columns)).most_common(1)]
    return [at for at, each in enumerate(columns) if each in commonest]


def _question_view(question: Question, name: str) -> QuestionView:
    control = control_of(question)
    frame, field = control.frame(), control.field
    # In a form, the group heads the field, and a default makes it no matter that it is required.
    eyebrow = [frame.instruction] if field else [name, question.header, frame.instruction]
    if question.required and not (field and field.default):
        eyebrow.append("Required")
    return QuestionView(
        header=question.header,
        eyebrow=" · ".join(filter(None, eyebrow)),
        text_html=phrase_html(question.text),
        note_html=prose_html(field.description if field else question.note),
        required=question.required,
        has_rules=question.required or frame.has_rules or bool(field),
        is_secret=takes_secret(control),
        control=control.view(),
        start=starting_state(question),
    )
