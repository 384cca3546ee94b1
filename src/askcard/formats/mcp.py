"""MCP's form elicitation: the request's parameters, and its result."""

from collections.abc import Mapping
from typing import Any

from askcard.formats._schema import SchemaField, checked_by, read_fields
from askcard.formats._wire import Wire, inside, params_of, require_match
from askcard.model import Question, Request, Response
from askcard.model.base import Text, brief
from askcard.model.errors import InvalidRequest
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs, verbatim

__all__ = ["from_response", "to_request"]

_ACCEPT, _DECLINE = "Accept", "Decline"


class _Params(Wire):
    mode: Any = "form"
    message: Text = ""
    requestedSchema: Any = None

    def form_fields(self) -> dict[str, SchemaField]:
        if self.mode != "form":
            raise InvalidRequest(f"mode: only 'form' is supported, got {brief(self.mode)}")
        if not isinstance(schema := self.requestedSchema, Mapping):
            raise InvalidRequest(f"requestedSchema: must be an object, got {brief(schema)}")
        with inside("requestedSchema"):
            return read_fields(schema, default_label="The server's default")


def to_request(payload: Mapping[str, Any], *, server_name: str | None = None) -> Request:
    """One question for each field of the form, on a card that names the server.

    Args:
        payload: An elicitation request, whole or just its parameters.
        server_name: The name for the card's title.

    Example:
        >>> schema = {"properties": {"store": {"type": "string", "enum": ["SQLite"]}}}
        >>> payload = {"message": "Set it up", "requestedSchema": schema}
        >>> to_request(payload, server_name="depot").title
        'The MCP server "depot" asks'
    """
    params = _Params.model_validate(params_of(payload))
    name = " ".join((server_name or "").split())
    title = f'The MCP server "{name}" asks' if name else "An unnamed MCP server asks"
    # A server's words are plain text, and the protocol wants no links made of them.
    message = verbatim(params.message)
    if fields := params.form_fields():
        questions = [field.question for field in fields.values()]
        return checked_by(
            fields.values(), Request(questions=questions, before=message, title=title)
        )
    prose, fence, rest = message.partition("```")  # Escaped prose holds no fence.
    text, overflow = split_overflow(prose)
    consent = Question(
        text=text or "Continue?",
        note=paragraphs(overflow, fence + rest),
        options=[_ACCEPT, _DECLINE],
        allow_custom=False,
        required=True,
    )
    return Request(questions=[consent], title=title)


def from_response(response: Response, payload: Mapping[str, Any]) -> dict[str, Any]:
    """The `ElicitResult`. A replay is marked in `_meta`, and a default counts as a skip.

    Args:
        response: The answer to the request that `to_request` made.
        payload: What `to_request` was given.

    Example:
        >>> from askcard import parse_reply
        >>> schema = {"properties": {"store": {"type": "string", "enum": ["SQLite"]}}}
        >>> payload = {"message": "Set it up", "requestedSchema": schema}
        >>> from_response(parse_reply(to_request(payload), "1A"), payload)
        {'action': 'accept', 'content': {'store': 'SQLite'}}
    """
    require_match(response, to_request(payload))
    result = _result(response, payload)
    if response.source == "replay":
        result["_meta"] = {"askcard/source": "replay"}
    return result


def _result(response: Response, payload: Mapping[str, Any]) -> dict[str, Any]:
    if response.outcome == "declined":
        return {"action": "decline"}
    # "accept" tells the server that a person agreed, and its form must then be complete.
    if (
        response.outcome != "submitted"
        or response.source == "policy"
        or any(a.question.required and a.status != "answered" for a in response.answers)
    ):
        return {"action": "cancel"}
    fields = _Params.model_validate(params_of(payload)).form_fields()
    if not fields:
        agreed = response.value == _ACCEPT
        return {"action": "accept", "content": {}} if agreed else {"action": "decline"}
    content = {}
    for (name, field), answer in zip(fields.items(), response.answers, strict=True):
        if answer.status == "defaulted" and field.is_empty_if_skipped:
            return {"action": "cancel"}
        if answer.status == "answered" or field.is_empty_if_skipped:
            content[name] = field.value_of(answer)
    return {"action": "accept", "content": content}
