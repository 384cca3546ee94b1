"""A response as the saved notebook may hold it."""

from copy import copy as shallow_copy
from typing import TypeVar

from pydantic import BaseModel

from askcard.model import Answer, Question, Request, Response
from askcard.model.control import attach, control_of
from askcard.model.response import content_of
from askcard.model.secrets import masked_text
from askcard.render.compose import recompose
from askcard.text.plaintext import one_line
from askcard.text.wording import with_header

ModelT = TypeVar("ModelT", bound=BaseModel)


def without_secrets(response: Response) -> Response:
    """Return a copy to draw, with masks in its words and answers; `response` if it has none."""
    answers = tuple(map(_answer_without_secrets, response.answers))
    request = _with_masks(response.request, "before", "after", "title")
    questions = tuple(answer.question for answer in answers)
    if questions != request.questions:
        request = request.model_copy(update={"questions": questions})
    copy = _with_masks(response, "message")
    if copy is response and request is response.request and answers == response.answers:
        return response
    return recompose(copy.model_copy(update={"request": request, "answers": answers}))


def summary_of(request: Request) -> str:
    """Return the question in one line, without arguments, evidence or secrets."""
    first, *others = request.questions
    if control_of(first).field and request.title:
        return one_line(masked_text(request.title))
    more = f" (and {len(others)} more)" if others else ""
    return one_line(masked_text(with_header(first))) + more


def _with_masks(model: ModelT, *names: str) -> ModelT:
    """Return a copy with the text of these fields masked, or `model` if none holds a secret."""
    texts = {name: masked_text(getattr(model, name)) for name in names}
    is_same = all(text == getattr(model, name) for name, text in texts.items())
    return model if is_same else model.model_copy(update=texts)


def _answer_without_secrets(answer: Answer) -> Answer:
    content = control_of(answer.question).without_secrets(content_of(answer))
    question = _question_without_secrets(answer.question)
    if question is not answer.question:
        pairs = zip(answer.question.options, question.options, strict=True)
        labels = {old.label: new.label for old, new in pairs}
        content = content._replace(selected=tuple(labels.get(p, p) for p in content.selected))
    return answer.model_copy(update={"question": question, **content._asdict()})


def _question_without_secrets(question: Question) -> Question:
    if question.call:  # its control shows nothing but the masked call
        return question
    copy = _with_masks(question, "text", "note", "header")
    # One pass over all of them, because there may be 100,000.
    joined = "\n".join(f"{o.label}\n{o.description}\n{o.preview}" for o in question.options)
    if masked_text(joined) != joined:
        options = (_with_masks(o, "label", "description", "preview") for o in question.options)
        copy = copy.model_copy(update={"options": tuple(options)})
    if copy is question:
        return question
    control = control_of(question)
    if copy.options is not question.options:
        return attach(type(control)(copy, control.field))
    same = shallow_copy(control)  # it may own the caller's objects
    same.question = copy
    return attach(same)
