"""The questions that Claude and Codex both send.

Their calls are not ours to correct: unknown keys pass, and a long question spills into its note.
"""

import re
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field, field_validator

from askcard.formats._options import hints, is_other, with_recommendation
from askcard.formats._wire import NotSecret, Wire, inside
from askcard.model import Option, Question, Request
from askcard.model.base import FilledText, Text
from askcard.model.request import from_agent
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs


class _HostOption(Wire):
    label: FilledText
    description: Text = ""
    preview: Text = ""

    @field_validator("preview")
    @classmethod
    def _keep_layout(cls, preview: str) -> str:
        """Previews are drawn for a terminal, and Markdown would collapse their spaces."""
        is_drawn = re.search(r"  \S|\t|[─-╿]", preview) and not re.search(r"```|~~~", preview)
        return f"```\n{preview}\n```" if is_drawn else preview


_FROM_LABEL = BeforeValidator(lambda item: {"label": item} if isinstance(item, str) else item)


class HostQuestion(Wire):
    question: FilledText = Field("", validate_default=True)
    header: Text = ""
    options: tuple[Annotated[_HostOption, _FROM_LABEL], ...] = ()
    is_secret: NotSecret = Field(False, alias="isSecret")

    def keywords(self) -> dict[str, Any]:
        """The Question keywords that only this host's wire has."""
        return self.model_dump(exclude={*HostQuestion.model_fields})

    def to_question(self, note: str = "", allow_custom: bool = True, **keywords: Any) -> Question:
        text, overflow = split_overflow(self.question)
        options = self._merged_options()
        hidden = [option for option in options if allow_custom and is_other(option, text)]
        return Question(
            text=text,
            header=self.header,
            options=[option for option in options if option not in hidden],
            allow_custom=allow_custom or not options,
            note=paragraphs(overflow, note, *hints(hidden)),
            **keywords,
        )

    def _merged_options(self) -> list[Option]:
        """Only the label goes back, so options that share one are shown as one."""
        by_label: dict[str, Option] = {}
        for option in self.options:
            first = by_label.get(option.label.strip(), option)
            merged: dict[str, Any] = {
                key: paragraphs(*dict.fromkeys([getattr(first, key), getattr(option, key)]))
                for key in ("description", "preview")
            }
            by_label[option.label.strip()] = Option(label=first.label, **merged)
        return [with_recommendation(option) for option in by_label.values()]


_Q = TypeVar("_Q", bound=HostQuestion)


class HostCall(Wire, Generic[_Q]):
    questions: tuple[_Q, ...]
    title: Text = ""

    def to_request(self) -> Request:
        questions = []
        for index, item in enumerate(self.questions):
            with inside(f"questions[{index}]"):
                questions.append(item.to_question(**item.keywords()))
        return from_agent(Request(questions=questions, title=self.title))
