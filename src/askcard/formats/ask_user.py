"""Our own tool, `ask_user`. A call may be spelt in many ways, but an unclear one is refused."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from typing import Annotated, Any, NamedTuple

from pydantic import AliasChoices, BeforeValidator, Field, StrictBool, model_validator

from askcard.formats._agent_tools import with_labels_read
from askcard.formats._tool import DESCRIPTION, NAME, schema
from askcard.formats._wire import NotSecret, Wire, without_nulls
from askcard.model import Option, Question, Request, Response
from askcard.model.base import FilledText, as_tuple, brief, unknown_name
from askcard.model.errors import InvalidRequest
from askcard.model.limits import MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES
from askcard.model.request import Bound, ValueTypeField, from_agent
from askcard.render.compose import recompose
from askcard.text.plaintext import trimmed
from askcard.text.wording import paragraphs

__all__ = ["DESCRIPTION", "NAME", "from_response", "schema", "to_request"]

_TYPES = {"": str, "string": str, "text": str, "choice": str, "integer": int, "number": float}
_CALL_START = re.compile(
    rf"""[\[{{\s]+(?:["']questions?["']|.{{0,200}}?["']name["']\s*:\s*["']{NAME}["'])""", re.DOTALL
)
_WRAPPER_START = re.compile(r"^(?:```|~~~|<tool_call>)", re.MULTILINE)
_FLAGS = {"true": True, "false": False}

# The slips that have one meaning are mended: 7 for "7", "true" for true, "number" for float.
_Name = Annotated[FilledText, BeforeValidator(lambda x: str(x) if isinstance(x, Real) else x)]
_Flag = Annotated[StrictBool, BeforeValidator(lambda x: _FLAGS.get(str(x).lower(), x))]
_Type = Annotated[ValueTypeField, BeforeValidator(lambda x: _TYPES.get(str(x), x))]


class DataNames(NamedTuple):
    """The variables that one question names; "" for none."""

    show: str = ""
    options_from: str = ""
    review: str = ""


def _decoded(value: object) -> object:
    """`value`, or what it holds if it is text: JSON or a Python literal, bare or in a fence."""
    if not isinstance(value, str):
        return value
    text = _unwrapped(value)
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if text.startswith(("{", "[")) and len(text) <= MAX_REQUEST_BYTES:
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return ast.literal_eval(text)
        raise ValueError(f"must be valid JSON ({error}), got {brief(value)}") from None


def _unwrapped(text: str) -> str:
    """`text` without a code fence or a `<tool_call>` tag, closed or not, or comments on top."""
    text = trimmed(text)
    if opening := re.match(r"(`{3,}|~{3,})[\w-]*|<tool_call>", text):
        text = text[opening.end() :].removesuffix(opening[1] or "</tool_call>").strip()
    return re.sub(r"\A(?://[^\r\n]*\s*)+", "", text)


def _listed(value: object) -> tuple[Any, ...]:
    """The items of a list, which may be given as JSON text or as its only item."""
    items = _decoded(value)
    return (items,) if isinstance(items, Mapping) else as_tuple(items)


def _bound_in(given: object) -> object:
    """Read a bound, which the tool's schema offers as text. Empty text is no bound."""
    if not isinstance(given, str):
        return given
    for number in (int, float):
        with suppress(ValueError):
            return number(given)
    return given.strip() or None


def _spelt(default: Any, *keys: str) -> Any:
    """A field under any of `keys`: models use the names of the tools they were trained on."""
    return Field(default, validation_alias=AliasChoices(*keys))


class _Called(Wire):
    """A part of a call. It refuses an unknown key, and two names for a field that disagree."""

    @classmethod
    def fields_by_key(cls) -> dict[str, str]:
        return {
            key: name
            for name, field in cls.model_fields.items()
            for key in getattr(field.validation_alias, "choices", [name])
        }

    @model_validator(mode="before")
    @classmethod
    def _is_spelt_clearly(cls, given: Any) -> Any:
        known, spelling = cls.fields_by_key(), dict[str, str]()
        for key, value in without_nulls(given).items():
            if key not in known:
                raise InvalidRequest(unknown_name(key, known))
            first = spelling.setdefault(known[key], key)
            if given[first] is not value and given[first] != value:
                raise InvalidRequest(
                    f"{key}: is another name for {first!r}, so give only one, "
                    f"got {brief(value)} and {brief(given[first])}"
                )
        return given


class _CalledOption(_Called, Option):
    label: _Name
    marker: _Name | None = None
    literal: _Flag = False
    markdown_description: _Flag = False
    recommended: _Flag = False


def _option(item: object) -> Option:
    """A plain Option if code made it or dumped it, and a `_CalledOption` if a model wrote it."""
    if isinstance(item, Option):
        return item
    if not isinstance(item, str | int | float | Mapping):
        raise ValueError(f"must be a string or an object, got {brief(item)}")
    option = _CalledOption.model_validate(item if isinstance(item, Mapping) else {"label": item})
    return Option(**dict(option)) if "literal" in option.model_fields_set else option


class _CalledQuestion(_Called, Question):
    text: FilledText = _spelt(..., "question", "text")
    options: Annotated[
        tuple[Annotated[Option, BeforeValidator(_option)], ...], BeforeValidator(_listed)
    ] = _spelt((), "options", "choices")
    multi: _Flag = _spelt(False, "multi", "multiSelect", "multi_select", "multiple")
    allow_custom: _Flag = _spelt(True, "allow_custom", "allow_freeform", "allowFreeformInput")
    secret: NotSecret = _spelt(False, "secret", "isSecret")
    allow_several: _Flag = False
    required: _Flag = False
    type: _Type = str
    min: Annotated[Bound, BeforeValidator(_bound_in)] = None
    max: Annotated[Bound, BeforeValidator(_bound_in)] = None
    id: _Name | None = None
    call: None = None  # or a question could pass for an approval


def _question(item: object) -> Question:
    if isinstance(item, Question):
        return item
    called = _CalledQuestion.model_validate({"question": item} if isinstance(item, str) else item)
    from_code = {option.label for option in called.options if not isinstance(option, _CalledOption)}
    return with_labels_read(called, exact_labels=from_code)


class _CalledRequest(_Called, Request):
    questions: Annotated[
        tuple[Annotated[Question, BeforeValidator(_question)], ...], BeforeValidator(_listed)
    ]


def to_request(payload: object) -> Request:
    """Read the tool's arguments: an object, a list of questions, or either as JSON text.

    Args:
        payload: The arguments, as the model sent them.

    Example:
        >>> payload = {"question": "Which store?", "options": ["SQLite", "Postgres"]}
        >>> to_request(payload).questions[0].text
        'Which store?'
    """
    return _request_of(_fields_of(payload))


def to_request_with_names(payload: object) -> tuple[Request, list[DataNames]]:
    """As `to_request`, for a tool that may name data. The names come with it, by question."""
    fields = _fields_of(payload)
    if "questions" not in fields:
        names = [_take_names(fields)]
        return _request_of(fields), names
    try:
        items = _listed(fields["questions"])
    except ValueError as error:
        raise InvalidRequest(f"questions: {error}") from None
    fields["questions"] = [dict(item) if isinstance(item, Mapping) else item for item in items]
    names = list(map(_take_names, fields["questions"]))
    return _request_of(fields), names


def _take_names(question: object) -> DataNames:
    """Remove the keys that name data from `question`, and return them."""
    if not isinstance(question, dict):
        return DataNames()
    names = {key: question.pop(key, None) or "" for key in DataNames._fields}
    for key, name in names.items():
        if not isinstance(name, str):
            raise InvalidRequest(f"{key}: must be the name of one variable, got {brief(name)}")
    return DataNames(**{key: name.strip() for key, name in names.items()})


def _fields_of(payload: object) -> dict[str, Any]:
    """The arguments as a new dict. They may have been encoded as JSON twice."""
    try:
        arguments = _arguments_of(_decoded(_decoded(payload)))
        is_list = isinstance(arguments, list | tuple)
        return dict(without_nulls({"questions": arguments} if is_list else arguments))
    except ValueError as error:
        raise InvalidRequest(f"arguments: {error}") from None


def _request_of(fields: dict[str, Any]) -> Request:
    """`fields` are a request's, or those of a lone question with a request's among them."""
    question_keys = _CalledQuestion.fields_by_key().keys() - {"id"}
    if "questions" not in fields and fields.keys() & question_keys:
        card = {key: fields.pop(key) for key in fields.keys() & {*Request.model_fields} - {"id"}}
        return from_agent(Request(questions=[_question(fields)], **card))
    if not fields:
        raise InvalidRequest('questions: is required, as in {"questions": [{"question": "..."}]}')
    return from_agent(Request(**dict(_CalledRequest(**fields))))


def _arguments_of(call: object) -> object:
    """Unwrap {"name": "ask_user", "arguments": ...}, as a model writes a call in its text."""
    named = call.get("function", call) if isinstance(call, Mapping) else None
    if (
        isinstance(named, Mapping)
        and named.get("name") == NAME
        and (keys := named.keys() & {"arguments", "input", "parameters", "args"})
    ):
        return _decoded(named[min(keys)])
    return call


def call_in_text(text: str) -> object | None:
    """What to give `to_request` if `text` is a tool call, and None if it is prose.

    A call may be JSON or a Python literal, and may stand in a code fence or a `<tool_call>` tag.
    One that was cut short counts, so that it is an error and not a card that shows its JSON.
    """
    if len(text) > MAX_MESSAGE_BYTES:
        return None
    text = trimmed(text)
    wrapper = _WRAPPER_START.search(text)
    if wrapper and wrapper.start() and not text.startswith(("{", "[")):
        return _call_after_prose(text[: wrapper.start()].strip(), text[wrapper.start() :])
    body = _unwrapped(text)
    if not body.startswith(("{", "[")):
        return None
    with suppress(ValueError, RecursionError):
        json.loads(text, strict=False)
        return text
    try:
        return body if _names_a_question(_decoded(body)) else None
    except ValueError:
        has_prose_after = body != text and _WRAPPER_START.search(body)
        return body if _CALL_START.match(body) and not has_prose_after else None


def _names_a_question(call: object) -> bool:
    call = _arguments_of(call)
    first = call[0] if isinstance(call, list) and call else call
    return isinstance(first, Mapping) and bool(first.keys() & {"question", "questions"})


def _call_after_prose(prose: str, wrapped: str) -> object | None:
    """The call in the code block `wrapped`, with `prose` as the text before its questions.

    None if the prose itself asks, as the block is then what it asks about, or if it is just data.
    """
    if re.search("[?？]", prose) or (call := call_in_text(wrapped)) is None:
        return None
    try:
        request = to_request(call)
    except InvalidRequest:
        return call if NAME in wrapped else None
    return {**dict(request), "before": paragraphs(prose, request.before)}


def from_response(response: Response, payload: object = None) -> str:
    """The tool's result. It is text, so it can say everything and needs no `payload`.

    Args:
        response: The answer to the request that `to_request` made.
        payload: Not used.

    Example:
        >>> from askcard import parse_reply
        >>> payload = {"question": "Which store?", "options": ["SQLite", "Postgres"]}
        >>> "SQLite" in from_response(parse_reply(to_request(payload), "1A"))
        True
    """
    return response.text or recompose(response).text
