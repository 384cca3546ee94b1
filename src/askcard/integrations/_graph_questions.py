"""What a LangGraph interrupt asks, and the value that resumes it."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from langchain_core.runnables import ensure_config

from askcard.formats import ask_user
from askcard.formats._schema import SchemaField, checked_by, read_fields, read_schema
from askcard.integrations._graph_calls import task_in
from askcard.model import Question, Request, Response
from askcard.model.errors import AskError, InvalidRequest
from askcard.model.request import written_by
from askcard.parsing import explain, open_request, parse
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs, verbatim

# In place of a value: the interrupt's schema has none that means "no answer".
STAY_PAUSED = object()

_QUESTION_KEYS = ("questions", "question")
# A fault in one of these is an error. Any other key that a card cannot use is shown as a detail.
_ESSENTIAL_KEYS = (*_QUESTION_KEYS, "options", "choices", "secret", "isSecret")
_BOOLEAN = {"type": "boolean"}
_CONSENT = re.compile(r"^\W*(please )?(confirm|approve)\b|\by(es)? ?/ ?no?\b", re.IGNORECASE)
_OPEN = re.compile(r"\b(wh(at|ich|o|om|ose|ere|en|y)|how)\b", re.IGNORECASE)
_ASSENT = re.compile(r"(y|yes|ok|okay|approve|accept|confirm|proceed|continue)\b", re.IGNORECASE)
_REFUSAL = re.compile(
    r"\s*(n|no|nope|nah|nein|non|never|not (yet|now)|no thank(s| you)|false|cancel|abort|stop"
    r"|wait|reject|deny|do ?n[o'’]?t\b.*)\s*($|[,.;:!]|\s[-–—])",
    re.IGNORECASE,
)


class FalseText(str):
    """A refusal such as the option "No": equal to its text, but false in `if interrupt(...)`.

    A checkpoint stores it as plain text, which is true. So it notes each task that tests it: such
    a task would take the other branch if it were resumed.
    """

    tested_in: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        self.tested_in += (task_in(ensure_config()),)
        return False


class InterruptQuestion(NamedTuple):
    request: Request
    resume_value: Callable[[Response], Any]


def read_interrupt(value: object, schema: Mapping[str, Any] | None) -> InterruptQuestion | None:
    """Return the question in an interrupt's `value`, or None if no card can answer it."""
    if isinstance(value, str):
        call = ask_user.call_in_text(value)
        request = (parse(value) or open_request(value)) if call is None else _read_call(call)
        return _with_schema(request, schema) or _lone_question(request, "" if call else value)
    if isinstance(value, Mapping) and "questions" in value:
        request = _read_call(value)
        return _with_schema(request, schema) or InterruptQuestion(request, ask_user.from_response)
    if isinstance(value, Mapping) and "question" in value:
        if value.get("type") in ("bool", "boolean"):
            value, schema = {**value, "type": None}, schema or _BOOLEAN
        request = _read_call(value)
        question = request.questions[0]
        is_plain = not question.options and question.type is str and not question.format
        wording = str(value["question"]) if is_plain else ""
        return _with_schema(request, schema) or _lone_question(request, wording)
    if not schema:
        return None
    details = _details(value if isinstance(value, Mapping) else {"value": value})
    with suppress(InvalidRequest):
        question = Question(text="How should it go on?", note=details)
        return _with_schema(written_by("agent", Request(questions=[question])), schema)
    return None


def _read_call(value: object) -> Request:
    """Read a node's dict as an `ask_user` call, and show the keys that do not fit as details."""
    if not isinstance(value, Mapping):
        return ask_user.to_request(value)
    call = {key: value[key] for key in _ESSENTIAL_KEYS if key in value}
    overflow = ""
    if isinstance(call.get("question"), str):
        call["question"], overflow = split_overflow(call["question"])
    request = ask_user.to_request(call)
    # Twice, since a key such as `min` fits only once `type` is there.
    for key in [key for key in value if key not in call] * 2:
        with suppress(InvalidRequest):
            request = ask_user.to_request({**call, key: value[key]})
            call[key] = value[key]
    details = _details({key: item for key, item in value.items() if key not in call})
    return _with_first_changed(
        request, note=paragraphs(overflow, request.questions[0].note, details)
    )


def _details(details: Mapping[Any, object]) -> str:
    lines = []
    for name, item in details.items():
        text = item if isinstance(item, str) else _as_json(item)
        lines.append(verbatim(f"{name}:\n{text}" if "\n" in text else f"{name}: {text}"))
    return paragraphs(*lines)


def _as_json(item: object) -> str:
    try:
        return json.dumps(item, ensure_ascii=False, indent=2, default=str)
    except (TypeError, ValueError):  # keys that are not text, or a cycle
        return repr(item)


def _with_first_changed(request: Request, **changes: Any) -> Request:
    """Return `request` with these changes to its first question."""
    first, *others = request.questions
    changed = Question(**dict(first) | changes)
    return request.model_copy(update={"questions": (changed, *others)})


def _lone_question(request: Request, wording: str) -> InterruptQuestion:
    """Return a question whose answer is a plain value, which is false if it is a refusal.

    `wording` is the node's text, or "" if the node has listed options or named a type.
    """
    if _takes_yes_or_no(request, wording):
        # Own words such as "not yet" would pass `if interrupt(...)`, so there is no text box.
        closed = _with_first_changed(request, options=["Yes", "No"], allow_custom=False)
        words = {"Yes": "y" if "y/n" in wording.lower() else "yes", "No": ""}
        return InterruptQuestion(closed, lambda reply: words.get(_plain_value(reply)))

    def resume_value(response: Response) -> Any:
        answer, value = response.answers[0], _plain_value(response)
        # "Drop orders?" and "About to drop the table" may ask for consent too.
        if wording and not _OPEN.search(wording) and _REFUSAL.match(answer.custom):
            return ""
        offers_yes = any(_ASSENT.match(option.label) for option in answer.question.options)
        is_refusal = _REFUSAL.match(answer.selected[0] if answer.selected else answer.custom)
        if offers_yes and is_refusal and isinstance(value, str) and len(response.answers) == 1:
            return FalseText(value)
        return value

    return InterruptQuestion(request, resume_value)


def _takes_yes_or_no(request: Request, wording: str) -> bool:
    question, *others = request.questions
    labels = {option.label.lower() for option in question.options}
    if others or not wording or not labels <= {"yes", "no", "y", "n"}:
        return False
    return bool(labels or _CONSENT.search(wording)) or explain(wording).kind == "yes_no"


def _plain_value(response: Response) -> Any:
    # Without an answer this is None, because a sentence about a refusal would be true in an `if`.
    if all(answer.status != "answered" for answer in response.answers):
        return None
    try:
        return response.value
    except AskError:  # One value cannot hold it all.
        return response.text


def _with_schema(asked: Request, schema: Mapping[str, Any] | None) -> InterruptQuestion | None:
    """Return the question with the words of `asked`, whose answer fits `schema`."""
    if not schema:
        return None
    plain = read_schema(schema, schema)
    unanswered = _no_answer(schema, plain.type)
    first = asked.questions[0]
    if plain.type == "object" or "properties" in dict(plain):
        fields = read_fields(schema)
        words = [part for each in asked.questions for part in (each.text, each.note)]
        before = paragraphs(asked.before, *words, asked.after)
        questions = [field.question for field in fields.values()]
        form = written_by("agent", Request(questions=questions, before=before))
        return InterruptQuestion(
            checked_by(fields.values(), form), lambda reply: _object(fields, reply, unanswered)
        )
    element = read_schema(plain.items, schema) if plain.type == "array" else plain
    if first.options and element.type == "string" and not (element.enum or element.branches):
        # The schema takes any text, so the node's own options stand.
        request = _with_first_changed(asked, multi=plain.type == "array")
        field = SchemaField(request.questions[0], {})
    else:
        definitions = {key: schema[key] for key in ("$defs", "definitions") if key in schema}
        (field,) = read_fields({"properties": {"answer": schema}, **definitions}).values()
        note = paragraphs(first.note, field.question.note)
        words_kept = {"text": first.text, "header": first.header, "id": first.id, "note": note}
        request = checked_by(
            [field], _with_first_changed(asked, **dict(field.question) | words_kept)
        )
    question = request.questions[0]

    def resume_value(response: Response) -> Any:
        (answer,) = response.answers
        if answer.status != "answered":
            return unanswered
        if field.values_by_label or not question.options:
            return field.value_of(answer)
        texts = [*answer.selected, *filter(None, [answer.custom])]
        return texts if question.multi else _plain_value(response)

    return InterruptQuestion(request.model_copy(update={"questions": (question,)}), resume_value)


def _no_answer(schema: Mapping[str, Any], kind: object) -> object:
    """Return the resume value for a skip. LangGraph raises on one that does not fit `schema`."""
    for branch in [schema, *schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        if "null" in branch.get("type", ()):
            return None
    return False if kind == "boolean" else STAY_PAUSED


def _object(fields: Mapping[str, SchemaField], response: Response, unanswered: object) -> Any:
    pairs = list(zip(fields.items(), response.answers, strict=True))
    is_complete = all(a.status == "answered" for _, a in pairs if a.question.required)
    if response.outcome != "submitted" or response.source == "policy" or not is_complete:
        return unanswered
    return {
        name: field.value_of(answer)
        for (name, field), answer in pairs
        if answer.status == "answered" or field.is_empty_if_skipped
    }
