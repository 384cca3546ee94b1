"""Our own tool, `ask_user`: loose about how a call is spelt, exact about what it means."""

from collections.abc import Iterable, Mapping
from typing import Any

from askcard.compose import recompose
from askcard.errors import InvalidRequest
from askcard.formats._options import hints, is_other, with_recommendation
from askcard.formats._tool import DESCRIPTION, NAME, schema
from askcard.formats._wire import as_list, as_object, decoded, inside, refuse_secret
from askcard.model import Option, Question, Request, Response
from askcard.model.base import brief, unknown_keyword
from askcard.wording import paragraphs

__all__ = ["DESCRIPTION", "NAME", "from_response", "schema", "to_request"]

# Models bring the spellings of the tools that they were trained on.
_ALIASES = {
    "question": "text",
    "choices": "options",
    "multiSelect": "multi",
    "multi_select": "multi",
    "multiple": "multi",
    "allow_freeform": "allow_custom",
    "allowFreeformInput": "allow_custom",
}
_TYPE_ALIASES = {
    "string": "str",
    "text": "str",
    "choice": "str",
    "integer": "int",
    "number": "float",
}
_SECRET_KEYS = ("secret", "isSecret")
_QUESTION_KEYS = {*Question.model_fields, *_ALIASES, *_SECRET_KEYS}
_CARD_KEYS = set(Request.model_fields) - _QUESTION_KEYS


def to_request(payload: object) -> Request:
    """Read the tool's arguments: an object, a list of questions, or either as JSON text."""
    arguments = decoded(payload, "arguments")
    if isinstance(arguments, str):
        arguments = decoded(arguments, "arguments")
    if isinstance(arguments, list | tuple):
        arguments = {"questions": arguments}
    fields = as_object(arguments, "arguments")
    if "questions" not in fields and fields.keys() & (_QUESTION_KEYS - {"id"}):
        card = {key: fields.pop(key) for key in fields.keys() & _CARD_KEYS}
        return Request(questions=[_question(fields, "")], **card)
    _refuse_unknown(fields, Request.model_fields)
    if "questions" not in fields:
        raise InvalidRequest('questions: is required, as in {"questions": [{"question": "..."}]}')
    items = decoded(fields.pop("questions"), "questions")
    items = [items] if isinstance(items, Mapping) else as_list(items, "questions")
    questions = [_question(item, f"questions[{index}]") for index, item in enumerate(items)]
    return Request(questions=questions, **fields)


def from_response(response: Response, payload: object = None) -> str:
    """The tool's result. It is text, so it can say everything and needs no `payload`."""
    return response.text or recompose(response).text


def _question(item: object, path: str) -> Question:
    if isinstance(item, Question):
        return item
    given = {"question": item} if isinstance(item, str) else as_object(item, path)
    with inside(path):
        _refuse_unknown(given, _QUESTION_KEYS)
        for key in _SECRET_KEYS:
            if given.pop(key, False):
                refuse_secret(key)
        spelling = _spelling(given)
    fields = {name: given[key] for name, key in spelling.items()}
    with inside(path, {"text": "question", **spelling}):
        items = as_list(decoded(fields.pop("options", []), "options"), "options")
        options = [_option(option, f"options[{index}]") for index, option in enumerate(items)]
        question = Question(**_loosened(fields, Question), options=options)
        hidden = [
            option
            for option, written in zip(options, items, strict=True)
            if question.allow_custom and not _is_exact(written) and is_other(option)
        ]
        shown = [option for option in options if option not in hidden]
        note = paragraphs(question.note, *hints(hidden))
        return Question(**{**dict(question), "options": shown, "note": note})


def _option(item: object, path: str) -> Option:
    if isinstance(item, Option):
        return item
    if isinstance(item, str | int | float):
        item = {"label": item}
    if not isinstance(item, Mapping):
        raise InvalidRequest(f"{path}: must be a string or an object, got {brief(item)}")
    fields = as_object(item, path)
    with inside(path):
        _refuse_unknown(fields, Option.model_fields)
        option = Option(**_loosened(fields, Option))
    return option if _is_exact(item) else with_recommendation(option)


def _is_exact(item: object) -> bool:
    """An Option, or a dump of one, comes from code and means just what it says."""
    return isinstance(item, Option) or (
        isinstance(item, Mapping) and item.get("literal") is not None
    )


def _refuse_unknown(given: Iterable[str], known: Iterable[str]) -> None:
    for key in given:
        if key not in known:
            raise InvalidRequest(unknown_keyword(key, known))


def _spelling(given: Mapping[str, Any]) -> dict[str, str]:
    """For each field of Question that was given, the key it came under."""
    spelling: dict[str, str] = {}
    for key, value in given.items():
        first = spelling.setdefault(_ALIASES.get(key, key), key)
        if given[first] is not value and given[first] != value:
            raise InvalidRequest(
                f"{key}: is another name for {first!r}, so give only one, "
                f"got {brief(value)} and {brief(given[first])}"
            )
    return spelling


def _loosened(fields: Mapping[str, Any], model: type[Question | Option]) -> dict[str, Any]:
    """Mend the slips that have one meaning: "true" for true, 7 for "7", "number" for float."""
    mended = dict(fields)
    for name, value in fields.items():
        if isinstance(value, str) and model.model_fields[name].annotation is bool:
            mended[name] = {"true": True, "false": False}.get(value.lower(), value)
        elif isinstance(value, str) and name == "type":
            mended[name] = _TYPE_ALIASES.get(value, value)
        elif isinstance(value, int | float) and name in {"label", "marker", "id"}:
            mended[name] = str(value)
    return mended
