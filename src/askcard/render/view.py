"""The view model: a request as the browser draws it. Every `*_html` field is safe to insert."""

from pydantic import BaseModel, ConfigDict

from askcard.model import Option, Question, Request
from askcard.model.checks import describe_expected, describe_picks
from askcard.render.markdown import label_html, phrase_html, plain_html, prose_html

# The card draws its own line between the prose and the questions.
_RULE = "<hr />"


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
    eyebrow: str
    text_html: str
    note_html: str
    options: list[OptionView]
    multi: bool
    allow_several: bool
    allow_custom: bool
    required: bool
    # Python must check the answer before the card moves on.
    has_rules: bool
    placeholder: str


class RequestView(Synced):
    title: str
    before_html: str
    after_html: str
    questions: list[QuestionView]


def request_view(request: Request) -> RequestView:
    is_round = len(request.questions) > 1
    return RequestView(
        title=request.title,
        before_html=prose_html(request.before).removesuffix(_RULE),
        after_html=prose_html(request.after).removeprefix(_RULE).lstrip(),
        questions=[
            _question_view(question, f"Question {number}" if is_round else "")
            for number, question in enumerate(request.questions, 1)
        ],
    )


def _question_view(question: Question, name: str) -> QuestionView:
    expected, picks = describe_expected(question), describe_picks(question)
    eyebrow = [
        name,
        question.header,
        f"Pick {picks or 'any'}" if question.multi and question.options else "",
        "Required" if question.required else "",
    ]
    invitation = "Your own answer, or a note" if question.options else "Your answer"
    return QuestionView(
        header=question.header,
        eyebrow=" · ".join(filter(None, eyebrow)),
        text_html=phrase_html(question.text),
        note_html=prose_html(question.note),
        options=list(map(_option_view, question.options, question.markers)),
        multi=question.multi,
        allow_several=question.allow_several and not question.multi and len(question.options) > 1,
        allow_custom=question.allow_custom,
        required=question.required,
        has_rules=question.required or bool(expected or picks),
        placeholder=f"Enter {expected}" if expected else invitation,
    )


def _option_view(option: Option, marker: str) -> OptionView:
    description = option.description
    return OptionView(
        marker=marker,
        label_html=label_html(option.label, literal=option.literal),
        description_html=(
            prose_html(description, "text")
            if option.markdown_description
            else plain_html(description)
        ),
        preview_html=prose_html(option.preview, "text"),
        recommended=option.recommended,
    )
