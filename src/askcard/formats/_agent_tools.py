"""What the question tools of agents have in common: Claude's, Codex's and our own `ask_user`."""

import re
from collections.abc import Container, Sequence
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field, field_validator

from askcard.formats._wire import NotSecret, Wire, inside
from askcard.model import Answer, Option, Question, Request, Response
from askcard.model.base import FilledText, Text
from askcard.model.request import from_agent
from askcard.parsing import is_marked_recommended, is_other_option, says_only_other
from askcard.render.compose import recompose
from askcard.text.overflow import split_overflow
from askcard.text.wording import escape_markdown, paragraphs

_DEFAULT_REMARK = "This is the recommended default; the user did not pick it."
_SOURCE_REMARKS = {
    "replay": "This is a replay of the user's earlier answer; they were not asked again.",
    "policy": "Nobody could be asked, so a policy gave this answer.",
}
_SKIP_REMARKS = {
    "replay": "Skipped in a replay of the user's earlier answers; they were not asked again.",
    "policy": "Skipped by a policy, because nobody could be asked.",
}


def with_labels_read(question: Question, exact_labels: Container[str] = ()) -> Question:
    """Recommend each option labelled "(Recommended)", and hide an "Other" behind the text box.

    What a hidden option says moves into the note. Options in `exact_labels` are left alone.
    """
    shown, notes = [], [question.note]
    for option in question.options:
        label, description = option.label, option.description
        recommended = option.recommended or is_marked_recommended(label)
        can_hide = question.allow_custom and not (recommended or option.preview)
        if label in exact_labels:
            shown.append(option)
        elif not (can_hide and is_other_option(label, question.text)):
            shown.append(Option.model_validate(dict(option) | {"recommended": recommended}))
        elif description.strip() or not says_only_other(label):
            notes.append(": ".join(filter(None, [label, escape_markdown(description)])))
    fields = {name: getattr(question, name) for name in Question.model_fields}
    return Question(**fields | {"options": shown, "note": paragraphs(*notes)})


class _ToolOption(Wire):
    label: FilledText
    description: Text = ""
    preview: Text = ""

    @field_validator("preview")
    @classmethod
    def _keep_layout(cls, preview: str) -> str:
        """Fence a preview that is drawn for a terminal, as Markdown would collapse its spaces."""
        is_drawn = re.search(r"  \S|\t|[─-╿]", preview) and not re.search(r"```|~~~", preview)
        return f"```\n{preview}\n```" if is_drawn else preview


_FROM_LABEL = BeforeValidator(lambda item: {"label": item} if isinstance(item, str) else item)


class ToolQuestion(Wire):
    """A question from Claude or Codex. We cannot have it corrected, so it is made to fit."""

    question: FilledText = Field("", validate_default=True)
    header: Text = ""
    options: tuple[Annotated[_ToolOption, _FROM_LABEL], ...] = ()
    is_secret: NotSecret = Field(False, alias="isSecret")

    def own_keywords(self) -> dict[str, Any]:
        """The keywords of `Question` that only this agent's tool has."""
        return self.model_dump(exclude={*ToolQuestion.model_fields})

    def to_question(self, note: str = "", allow_custom: bool = True, **keywords: Any) -> Question:
        text, overflow = split_overflow(self.question)
        question = Question(
            text=text,
            header=self.header,
            options=_merged(self.options),
            allow_custom=allow_custom or not self.options,
            note=paragraphs(overflow, note),
            **keywords,
        )
        return with_labels_read(question)


def _merged(options: Sequence[_ToolOption]) -> list[Option]:
    """Show options with the same label as one, because only the label goes back."""
    by_label: dict[str, Option] = {}
    for option in options:
        first = by_label.get(option.label.strip(), option)
        by_label[option.label.strip()] = Option(
            label=first.label,
            description=paragraphs(*dict.fromkeys([first.description, option.description])),
            preview=paragraphs(*dict.fromkeys([first.preview, option.preview])),
        )
    return list(by_label.values())


_Q = TypeVar("_Q", bound=ToolQuestion)


class ToolInput(Wire, Generic[_Q]):
    questions: tuple[_Q, ...]
    title: Text = ""

    def to_request(self) -> Request:
        questions = []
        for index, item in enumerate(self.questions):
            with inside(f"questions[{index}]"):
                questions.append(item.to_question(**item.own_keywords()))
        return from_agent(Request(questions=questions, title=self.title))


def picks(answer: Answer) -> list[str]:
    """The labels picked, in the order that they were offered."""
    return [option.label for option in answer.question.options if option.label in answer.selected]


def remarks(answer: Answer, response: Response) -> list[str]:
    """What the agent must know if `answer` is not one that the person has just given."""
    by_source = _SKIP_REMARKS if answer.status == "skipped" else _SOURCE_REMARKS
    default = _DEFAULT_REMARK if answer.status == "defaulted" else None
    return list(filter(None, [default, by_source.get(response.source)]))


def why_unanswered(response: Response) -> str:
    """An outcome other than "submitted" in words, with whatever the person said."""
    return recompose(response, keep_skipped=False).text
