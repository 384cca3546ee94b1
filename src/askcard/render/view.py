"""The view model: a request as the browser draws it. Every `*_html` field is safe to insert."""

from pydantic import BaseModel, ConfigDict

from askcard.model import Option, Question, Request
from askcard.model.checks import describe_expected, describe_picks
from askcard.render.markdown import phrase_html, plain_html, prose_html


class Synced(BaseModel):
    """Base of whatever crosses to the browser; the TypeScript types are generated from these."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class OptionView(Synced):
    marker: str
    label_html: str
    description_html: str
    preview_html: str
    recommended: bool


class QuestionView(Synced):
    header: str
    text_html: str
    note_html: str
    options: list[OptionView]
    multi: bool
    allow_several: bool
    allow_custom: bool
    required: bool
    expected_text: str
    expected_picks: str


class RequestView(Synced):
    title: str
    before_html: str
    after_html: str
    questions: list[QuestionView]


def request_view(request: Request) -> RequestView:
    return RequestView(
        title=request.title,
        before_html=prose_html(request.before),
        after_html=prose_html(request.after),
        questions=[_question_view(question) for question in request.questions],
    )


def _question_view(question: Question) -> QuestionView:
    return QuestionView(
        header=question.header,
        text_html=phrase_html(question.text),
        note_html=prose_html(question.note),
        options=list(map(_option_view, question.options, question.markers)),
        multi=question.multi,
        allow_several=question.allow_several and not question.multi and len(question.options) > 1,
        allow_custom=question.allow_custom,
        required=question.required,
        expected_text=describe_expected(question),
        expected_picks=describe_picks(question),
    )


def _option_view(option: Option, marker: str) -> OptionView:
    label, description = option.label, option.description
    return OptionView(
        marker=marker,
        label_html=plain_html(label) if option.literal else phrase_html(label, "spelled"),
        description_html=(
            prose_html(description, "text")
            if option.markdown_description
            else plain_html(description)
        ),
        preview_html=prose_html(option.preview, "text"),
        recommended=option.recommended,
    )
