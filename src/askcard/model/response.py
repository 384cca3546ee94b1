"""What goes back: one answer a question, and how the asking ended."""

import html
from typing import Annotated, Any, ClassVar, Literal, NoReturn

from pydantic import BeforeValidator, JsonValue, PrivateAttr, model_validator
from typing_extensions import Self

from askcard.model.base import Frozen, Text, as_tuple
from askcard.model.control import Content, default_of, fallback, problem_with, value_of
from askcard.model.errors import AskError, InvalidReply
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
        data: What else this kind of answer holds, as JSON, such as the edits of an approval.

    Example:
        >>> Answer(Question("Keep?", options=[True, False]), selected=["False"]).value
        False
    """

    _error: ClassVar[type[AskError]] = InvalidReply

    question: Question
    selected: Annotated[tuple[Text, ...], BeforeValidator(as_tuple)] = ()
    custom: Text = ""
    status: Status = "skipped"
    data: JsonValue = None

    @model_validator(mode="before")
    @classmethod
    def _infer_status(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        custom = fields.get("custom")
        # White space alone is no text, unless `status` says that it is the whole answer.
        is_whole = fields.get("status", "skipped") != "skipped" and not fields.get("selected")
        if isinstance(custom, str) and not custom.strip() and not is_whole:
            custom = ""
        has_content = fields.get("selected") or custom or fields.get("data") is not None
        status = "answered" if has_content else "skipped"
        return {"status": status, **fields, "custom": custom}

    @model_validator(mode="after")
    def _fits_the_question(self) -> Self:
        has_content = not content_of(self).is_blank
        if has_content == (self.status == "skipped"):
            needs = "no picks and no text" if has_content else "a pick or text"
            raise ValueError(f"status: {self.status!r} goes with {needs}")
        if has_content and (problem := problem_with(self.question, content_of(self))):
            raise ValueError(f"selected, custom: {problem}")
        return self

    @property
    def value(self) -> Any:
        """The picked option's value, a list of them, or else the text as its `type`.

        It is None for a skip. Text beside a pick is in `custom`.
        """
        return value_of(self.question, content_of(self))


def answer_of(question: Question, content: Content | None) -> Answer:
    """With None, nobody has answered: a default or a recommendation stands in, or it is a skip."""
    given = content or fallback(question) or Content()
    status: Status = "answered"
    if given.is_blank:
        status = "skipped"
    elif content is None or content == default_of(question):
        status = "defaulted"
    return Answer(question=question, **given._asdict(), status=status)


def content_of(answer: Answer) -> Content:
    return Content(answer.selected, answer.custom, answer.data)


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

    # None unless it came through the inbox; then the name that was given, or "".
    _inbox_author: str | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _answers_the_request(self) -> Self:
        if tuple(answer.question for answer in self.answers) != self.request.questions:
            raise ValueError("answers: must hold one answer for each question, in order")
        if self.outcome != "submitted" and any(a.status != "skipped" for a in self.answers):
            raise ValueError(f"answers: must all be skipped when the outcome is {self.outcome!r}")
        return self

    @property
    def value(self) -> Any:
        """The `value` of a lone answer. It raises AskError rather than leave a part of that out."""
        answer = self.answers[0]
        if len(self.answers) > 1:
            reason = f"there are {len(self.answers)} questions"
        elif answer.selected and answer.custom:
            reason = "the person typed text beside a pick"
        elif len(answer.selected) > 1 and not answer.question.multi:
            reason = "the person picked several options"
        else:
            return answer.value
        raise AskError(f"`value` would drop part of the answer: {reason}. Read `answers` instead.")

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


def through_inbox(response: Response, author: str | None) -> Response:
    """A copy that says that it came through the inbox, and from whom if they gave a name."""
    copy = response.model_copy()
    copy._inbox_author = author or ""
    return copy


def inbox_author(response: Response) -> str | None:
    return response._inbox_author
