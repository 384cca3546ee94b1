"""Keeps a model's history true and valid where a call was cut off, malformed or stopped."""

import json
from collections.abc import Iterable
from contextlib import suppress
from uuid import uuid4

from askcard.model.errors import CannotAsk
from askcard.session.approvals import Rejected

NOT_STARTED = "Not run: the conversation was stopped before this call started."
UNFINISHED = (
    "The conversation was stopped before this call returned, so it may or may not have taken "
    "effect. Check before you repeat it."
)
CUT_OFF = (
    "Not run: your reply was cut off, so this call may be incomplete. "
    "Make the whole call again, in a shorter reply."
)

# The keys under which providers say why a reply ended, and their words for an unfinished one.
STOP_REASON_KEYS = ("stop_reason", "stopReason", "finish_reason", "done_reason", "status")
_UNFINISHED_REPLY = {
    *("max_tokens", "model_context_window_exceeded", "refusal"),
    *("length", "model_length", "content_filter", "incomplete"),
}


def is_cut_off(stop_reason: object) -> bool:
    """Clients and servers close the brackets of a cut-off call, so only the stop reason tells."""
    return str(stop_reason).lower() in _UNFINISHED_REPLY


def failure(error: BaseException) -> str:
    """The result of a call whose function was entered and raised `error`."""
    if isinstance(error, Rejected):
        return str(error)
    if isinstance(error, CannotAsk) or not isinstance(error, Exception):
        return UNFINISHED
    return f"The tool started and then failed, so part of its work may be done: {error!r}"


def report(outcomes: Iterable[tuple[str, str]]) -> str:
    """Tells of calls that the history leaves out, each given as the call and its outcome."""
    lines = [f"- {call}: {outcome}" for call, outcome in outcomes]
    return "\n".join(["These calls were made before the work stopped:", *lines])


def distinct_ids(ids: Iterable[str]) -> list[str]:
    """`ids` with each repeated one replaced, because frameworks match decisions to calls by id."""
    distinct: list[str] = []
    for id in ids:
        distinct.append(uuid4().hex[:9] if id in distinct else id)  # Mistral takes only nine
    return distinct


def json_object_or_empty(arguments: str) -> str:
    """A server refuses a history that holds arguments which are no JSON object."""
    with suppress(ValueError):
        if isinstance(json.loads(arguments), dict):
            return arguments
    return "{}"
