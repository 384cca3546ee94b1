"""Claude Code's `AskUserQuestion`: the tool's input, and the updated input that answers it."""

import json
from collections.abc import Mapping
from typing import Any

from askcard.errors import InvalidRequest
from askcard.formats._questions import read_questions
from askcard.formats._replies import picks, remarks, require_match, why_unanswered
from askcard.formats._wire import as_object, text_at
from askcard.model import Answer, Request, Response
from askcard.wording import paragraphs

__all__ = ["from_response", "to_request"]

# Claude drops a question that is left out or answered with "", and reports the rest as complete.
_SKIPPED = "[No preference]"
_REPLY_KEYS = {"answers", "annotations", "response"}


def to_request(payload: Mapping[str, Any]) -> Request:
    """Read the tool's input."""
    fields = as_object(payload, "payload")
    questions = read_questions(fields, _claude_fields)
    if len({item["question"] for item in fields["questions"]}) < len(questions):
        raise InvalidRequest("questions: each text must be unique, since it keys the answer")
    return Request(questions=questions, title=text_at(fields, "title"))


def from_response(response: Response, payload: Mapping[str, Any]) -> dict[str, Any]:
    """The `updated_input` with which to allow the call."""
    require_match(response, to_request(payload))
    updated = {key: value for key, value in payload.items() if key not in _REPLY_KEYS}
    if response.outcome != "submitted":
        return {**updated, "answers": {}, "response": why_unanswered(response)}
    answers, annotations = {}, {}
    for item, answer in zip(payload["questions"], response.answers, strict=True):
        answers[item["question"]] = _picked(answer) or answer.custom or _SKIPPED
        beside = answer.custom if answer.selected else ""
        if notes := paragraphs(beside, *remarks(answer, response)):
            annotations[item["question"]] = {"notes": notes}
    return {**updated, "answers": answers, **({"annotations": annotations} if annotations else {})}


def _claude_fields(fields: dict[str, Any]) -> dict[str, Any]:
    # All but multiSelect come from Claude Code's extended question schema.
    details = [
        f"{name}: {fields[key]}"
        for key, name in [("unit", "Unit"), ("placeholder", "Hint"), ("defaultValue", "Suggested")]
        if key in fields
    ]
    keywords = {
        "multi": fields.get("multiSelect", False),
        "note": paragraphs(text_at(fields, "description"), *details),
    }
    if fields.get("kind") == "number":
        keywords.update(type=float, min=fields.get("min"), max=fields.get("max"))
    return keywords


def _picked(answer: Answer) -> str:
    labels = picks(answer)
    if not answer.question.multi:
        return ", ".join(labels)
    # Unquoted, such a label would be split and then taken for custom text.
    return ", ".join(
        json.dumps(label, ensure_ascii=False) if ", " in label or '"' in label else label
        for label in labels
    )
