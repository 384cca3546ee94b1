"""What goes back: one answer a question, and how the asking ended."""

import html
from typing import Annotated, Any, ClassVar, Literal, NoReturn

from pydantic import BeforeValidator, model_validator
from typing_extensions import Self

from askcard.model.base import Frozen, Text, as_tuple
from askcard.model.control import Content, control_of
from askcard.model.errors import AskError, InvalidReply, refuse_to_drop
from askcard.model.held import held
from askcard.model.request import Question, Request

Status = Literal["answered", "skipped", "defaulted"]
Outcome = Literal["submitted", "declined", "not_asked", "timed_out", "cancelled"]
Source = Literal["person", "replay", "policy", "code"]


class Answer(Frozen):
    """The labels picked for one question and the text typed beside or instead of them.

    Args:
        question: The question that it answers.
        selected: The labels picked.
        custom: The text typed.
        status: Left out, it is "answered" if there is a pick or text, else "skipped".

    Example:
        >>> Answer(Question("Keep?", options=[True, False]), selected=["False"]).value
        False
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

    @property
    def value(self) -> Any:
        """The picked option's value, a list of them, or else the text as its `type`.

        It is None for a skip. Text beside a pick is in `custom`.
        """
        is_skipped = self.status == "skipped"
        return None if is_skipped else control_of(self.question).value(content_of(self))


def answer_of(question: Question, content: Content | None) -> Answer:
    """With None, nobody has answered: a default or a recommendation stands in, or it is a skip."""
    control = control_of(question)
    given = content or control.fallback() or Content()
    is_default = given == (control.default() if content else control.fallback())
    status: dict[str, Any] = {"status": "defaulted"} if is_default else {}
    return Answer(question=question, **given._asdict(), **status)


def content_of(answer: Answer) -> Content:
    return Content(answer.selected, answer.custom)


class Response(Frozen):
    """How a request ended. `text` is for the agent; `values` and `answers` are for code.

    Args:
        request: What was asked.
        answers: One for each question, in order.
        outcome: "submitted", "declined", "not_asked", "timed_out" or "cancelled".
        source: Who answered: "person", "replay", "policy" or "code".
        message: What the person said on declining.
        text: All of it in words.

    Example:
        >>> year = Question("Which year?", type=int, id="year")
        >>> Response(Request([year]), answers=[Answer(year, custom="2024")]).values
        {'year': 2024}
    """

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

    @model_validator(mode="after")
    def _passes_the_forms_check(self) -> Self:
        check = held(self.request).check
        if check and self.outcome == "submitted" and self.source != "policy":
            names = [f"Q{n}, {q.text}: " for n, q in enumerate(self.request.questions, 1)]
            problems = zip([*names, ""], check(list(map(content_of, self.answers))), strict=True)
            if lines := [name + problem for name, problem in problems if problem]:
                raise ValueError("\n".join(lines))
        return self

    @property
    def value(self) -> Any:
        """The answer to a lone question: a label, a list of labels, or the text as its `type`."""
        if len(self.answers) > 1:
            refuse_to_drop(f"there are {len(self.answers)} questions")
        answer = self.answers[0]
        is_skipped = answer.status == "skipped"
        return None if is_skipped else control_of(answer.question).whole_value(content_of(answer))

    @property
    def values(self) -> dict[str | int, Any]:
        """Each answer's `value`, by its question's id or else by its position from 0."""
        return {answer.question.id or at: answer.value for at, answer in enumerate(self.answers)}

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
