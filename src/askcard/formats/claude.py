"""Claude Code's `AskUserQuestion`: the tool's input, and the updated input that answers it."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import Field, StrictBool

from askcard.formats._agent_tools import ToolInput, ToolQuestion, picks, remarks, why_unanswered
from askcard.formats._wire import require_match
from askcard.model import Answer, Request, Response
from askcard.model.base import Text
from askcard.model.errors import InvalidRequest
from askcard.text.wording import paragraphs

__all__ = ["from_response", "to_request"]

# Claude drops a question that is left out or answered with "", and reports the rest as complete.
_SKIPPED = "[No preference]"
_REPLY_KEYS = {"answers", "annotations", "response"}
_TYPED_REMARK = "The user typed this as their own words; they did not pick the option."


class _ClaudeQuestion(ToolQuestion):
    multi: StrictBool = Field(False, alias="multiSelect")
    # The rest come from Claude Code's extended question schema.
    description: Text = ""
    kind: Any = None
    min: Any = None
    max: Any = None
    unit: Any = None
    placeholder: Any = None
    default: Any = Field(None, alias="defaultValue")

    def own_keywords(self) -> dict[str, Any]:
        details = {"Unit": self.unit, "Hint": self.placeholder, "Suggested": self.default}
        lines = [f"{name}: {value}" for name, value in details.items() if value is not None]
        number = {"type": float, "min": self.min, "max": self.max} if self.kind == "number" else {}
        return {"note": paragraphs(self.description, *lines), "multi": self.multi, **number}


def to_request(payload: Mapping[str, Any]) -> Request:
    """Read the tool's input.

    Args:
        payload: The input of an `AskUserQuestion` call.

    Example:
        >>> payload = {"questions": [{"question": "Which store?", "options": ["SQLite"]}]}
        >>> to_request(payload).questions[0].text
        'Which store?'
    """
    call = ToolInput[_ClaudeQuestion].model_validate(payload)
    if len({item.question for item in call.questions}) < len(call.questions):
        raise InvalidRequest("questions: each text must be unique, since it keys the answer")
    return call.to_request()


def from_response(response: Response, payload: Mapping[str, Any]) -> dict[str, Any]:
    """The `updated_input` with which to allow the call.

    Args:
        response: The answer to the request that `to_request` made.
        payload: What `to_request` was given.

    Example:
        >>> from askcard import parse_reply
        >>> payload = {"questions": [{"question": "Which store?", "options": ["SQLite"]}]}
        >>> from_response(parse_reply(to_request(payload), "1A"), payload)["answers"]
        {'Which store?': 'SQLite'}
    """
    require_match(response, to_request(payload))
    updated = {key: value for key, value in payload.items() if key not in _REPLY_KEYS}
    if response.outcome != "submitted":
        return {**updated, "answers": {}, "response": why_unanswered(response)}
    answers, annotations = {}, {}
    for item, answer in zip(payload["questions"], response.answers, strict=True):
        answers[item["question"]] = _picked(answer) or answer.custom or _SKIPPED
        if notes := paragraphs(_note_on_text(answer), *remarks(answer, response)):
            annotations[item["question"]] = {"notes": notes}
    return {**updated, "answers": answers, **({"annotations": annotations} if annotations else {})}


def _note_on_text(answer: Answer) -> str:
    """The text typed beside a pick, or a warning where Claude would take the text for a pick."""
    if answer.selected:
        return answer.custom
    parts = {part.strip() for part in [answer.custom, *answer.custom.split(",")]}
    is_like_a_pick = any(option.label.strip() in parts for option in answer.question.options)
    return _TYPED_REMARK if is_like_a_pick else ""


def _picked(answer: Answer) -> str:
    """The labels picked, as the one string that Claude expects."""
    labels = picks(answer)
    if not answer.question.multi:
        return ", ".join(labels)
    # Unquoted, such a label would be split and then taken for custom text.
    return ", ".join(
        json.dumps(label, ensure_ascii=False) if ", " in label or '"' in label else label
        for label in labels
    )
