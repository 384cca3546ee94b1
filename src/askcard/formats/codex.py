"""Codex's `item/tool/requestUserInput` request, and its result."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from askcard.formats._agent_tools import ToolInput, ToolQuestion, picks, remarks, why_unanswered
from askcard.formats._wire import params_of, require_match
from askcard.model import Answer, Request, Response

__all__ = ["from_response", "to_request"]

# How Codex's own terminal sends text that goes with no option.
_NO_OPTION = "None of the above"


class _CodexQuestion(ToolQuestion):
    id: str
    allow_custom: Annotated[bool, BeforeValidator(bool)] = Field(True, alias="isOther")


def to_request(payload: Mapping[str, Any]) -> Request:
    """Read the request's parameters.

    Args:
        payload: An `item/tool/requestUserInput` request, whole or just its parameters.

    Example:
        >>> question = {"id": "store", "question": "Which store?", "options": ["SQLite"]}
        >>> payload = {"questions": [question]}
        >>> to_request(payload).questions[0].text
        'Which store?'
    """
    return ToolInput[_CodexQuestion].model_validate(params_of(payload)).to_request()


def from_response(response: Response, payload: Mapping[str, Any]) -> dict[str, Any]:
    """The request's result.

    Args:
        response: The answer to the request that `to_request` made.
        payload: What `to_request` was given.

    Example:
        >>> from askcard import parse_reply
        >>> question = {"id": "store", "question": "Which store?", "options": ["SQLite"]}
        >>> payload = {"questions": [question]}
        >>> from_response(parse_reply(to_request(payload), "1A"), payload)
        {'answers': {'store': {'answers': ['SQLite']}}}
    """
    require_match(response, to_request(payload))
    if response.outcome != "submitted":
        return unanswered(payload, why_unanswered(response))
    answers = {
        str(answer.question.id): {"answers": _items(answer, response)}
        for answer in response.answers
    }
    skipped = [answer for answer in response.answers if answer.status == "skipped"]
    return _result(answers, "".join(remarks(skipped[0], response)) if skipped else "")


def unanswered(payload: Mapping[str, Any], reason: str) -> dict[str, Any]:
    """The result that skips every question for `reason`. `payload` need not be valid."""
    questions = params_of(payload).get("questions")
    answers: dict[str, dict[str, list[str]]] = {
        item["id"]: {"answers": []}
        for item in (questions if isinstance(questions, list) else [])
        if isinstance(item, Mapping) and isinstance(item.get("id"), str)
    }
    return _result(answers, reason)


def _result(answers: dict[str, dict[str, list[str]]], reason: str) -> dict[str, Any]:
    """Codex has no field for the `reason` of a skip, so it is sent as one more answer."""
    key = "why_unanswered"
    while key in answers:
        key += "_"
    return {"answers": {**answers, key: {"answers": [reason]}} if reason else answers}


def _items(answer: Answer, response: Response) -> list[str]:
    """One answer as Codex's own terminal sends it: the labels, and then each note."""
    if answer.status == "skipped":
        return []
    labels = picks(answer)
    offered = [option.label for option in answer.question.options]
    # Where the agent itself offered that label, sending it would invent a pick.
    if answer.custom and not labels and offered and _NO_OPTION not in offered:
        labels = [_NO_OPTION]
    notes = filter(None, [answer.custom, *remarks(answer, response)])
    return [*labels, *(f"user_note: {note}" for note in notes)]
