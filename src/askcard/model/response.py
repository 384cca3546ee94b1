"""What goes back: one answer a question, and how the asking ended."""

import html
from typing import Annotated, Any, ClassVar, Literal, NoReturn

from pydantic import BeforeValidator, model_validator
from typing_extensions import Self

from askcard.errors import AskError, InvalidReply, refuse_to_drop
from askcard.model.base import Frozen, Text, as_tuple
from askcard.model.control import Content, control_of
from askcard.model.request import Question, Request

Status = Literal["answered", "skipped", "defaulted"]
Outcome = Literal["submitted", "declined", "not_asked", "timed_out", "cancelled"]
Source = Literal["person", "replay", "policy", "code"]


class Answer(Frozen):
    """The labels picked for one question and the text typed beside or instead of them.

    Left out, `status` is "answered" if there is a pick or text, else "skipped".
    """

    _error: ClassVar[type[AskError]] = InvalidReply

    question: Question
    selected: Annotated[tuple[Text, ...], BeforeValidator(as_tuple)] = ()
    custom: Text = ""
    status: Status = "skipped"

    @model_validator(mode="before")
    @classmethod
    def _infer_status(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        custom = fields.get("custom")
        if isinstance(custom, str) and not custom.strip():
            custom = ""
        status = "answered" if fields.get("selected") or custom else "skipped"
        return {"status": status, **fields, "custom": custom}

    @model_validator(mode="after")
    def _fits_the_question(self) -> Self:
        has_content = bool(self.selected or self.custom)
        if has_content == (self.status == "skipped"):
            needs = "no picks and no text" if has_content else "a pick or text"
            raise ValueError(f"status: {self.status!r} goes with {needs}")
        if has_content and (problem := control_of(self.question).problem(content_of(self))):
            raise ValueError(f"selected, custom: {problem}")
        return self


def content_of(answer: Answer) -> Content:
    return Content(answer.selected, answer.custom)


class Response(Frozen):
    """How a request ended. `text` is for the agent; `answers` and `value` are for code."""

    _error: ClassVar[type[AskError]] = InvalidReply

    request: Request
    answers: Annotated[tuple[Answer, ...], BeforeValidator(as_tuple)]
    outcome: Outcome = "submitted"
    source: Source = "code"
    message: Text = ""
    text: Text = ""

    @model_validator(mode="after")
    def _answers_the_request(self) -> Self:
        if tuple(answer.question for answer in self.answers) != self.request.questions:
            raise ValueError("answers: must hold one answer for each question, in order")
        if self.outcome != "submitted" and any(a.status != "skipped" for a in self.answers):
            raise ValueError(f"answers: must all be skipped when the outcome is {self.outcome!r}")
        return self

    @property
    def value(self) -> Any:
        """The answer to a lone question: a label, a list of labels, or the text as its `type`."""
        if len(self.answers) > 1:
            refuse_to_drop(f"there are {len(self.answers)} questions")
        answer = self.answers[0]
        is_skipped = answer.status == "skipped"
        return None if is_skipped else control_of(answer.question).value(content_of(answer))

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "A Response is neither true nor false, or a refusal could pass for a yes. "
            "Check `.outcome` or `.value`, compare with `is None`, or use askcard.confirm()."
        )

    def __repr__(self) -> str:
        answers = [
            [*answer.selected, *filter(None, [answer.custom])] or answer.status
            for answer in self.answers
        ]
        return f"<Response {self.outcome}, source {self.source}: {answers}>"

    def __str__(self) -> str:
        return self.text or repr(self)

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{html.escape(str(self))}</pre>'
