"""What a model's history gets for a call that was malformed, failed or was stopped."""

import json
from collections.abc import Iterable
from contextlib import suppress
from uuid import uuid4

from askcard.model.approval import Rejected
from askcard.model.errors import CannotAsk

NOT_STARTED = "Not run: the conversation was stopped before this call started."
UNFINISHED = (
    "The conversation was stopped before this call returned, so it may or may not have taken "
    "effect. Check before you repeat it."
)


def failure(error: BaseException) -> str:
    """Return the result for the model of a call whose function was entered and raised `error`."""
    if isinstance(error, Rejected):
        return str(error)
    if isinstance(error, CannotAsk) or not isinstance(error, Exception):
        return UNFINISHED
    return f"The tool started and then failed, so part of its work may be done: {error!r}"


def report(outcomes: Iterable[tuple[str, str]]) -> str:
    """Return a message that lists calls which the history lacks. Each pair is call and outcome."""
    lines = [f"- {call}: {outcome}" for call, outcome in outcomes]
    return "\n".join(["These calls were made before the work stopped:", *lines])


def distinct_ids(ids: Iterable[str]) -> list[str]:
    """Replace each repeated id by a new one, because frameworks match decisions to calls by id."""
    distinct: list[str] = []
    for id in ids:
        distinct.append(uuid4().hex[:9] if id in distinct else id)  # Mistral takes only nine
    return distinct


def json_object_or_empty(arguments: str) -> str:
    """Return `arguments` if they are a JSON object, else "{}": a server refuses anything else."""
    with suppress(ValueError):
        if isinstance(json.loads(arguments), dict):
            return arguments
    return "{}"
