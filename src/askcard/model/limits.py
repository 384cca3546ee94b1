"""Sizes past which a request or an answer is refused at once."""

from typing import Any

from askcard.model.errors import InvalidRequest

MAX_MESSAGE_BYTES = 256 * 1024
# A parsed message may repeat some of its text (a header, a marker), so a request gets more room.
MAX_REQUEST_BYTES = 2 * MAX_MESSAGE_BYTES
MAX_CUSTOM_BYTES = 64 * 1024
MAX_QUESTIONS = 100
# In an agent's prose or tool call, and from the caller's own code or a schema.
MAX_OPTIONS = 200
MAX_OWN_OPTIONS = 100_000
# What each option past MAX_OPTIONS adds to the room of a request.
BYTES_PER_OPTION = 512
MAX_QUESTION_CHARS = 300
MAX_ROWS = 1_000_000
# The objects of `show=`, and what one of them may be drawn as.
MAX_EXHIBITS = 1000
MAX_DRAWN_BYTES = 16 * 1024 * 1024
MAX_WIDGET_VALUE_BYTES = 16 * 1024 * 1024


def byte_size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))


def size_problem(text: str) -> str | None:
    if byte_size(text) <= MAX_CUSTOM_BYTES:
        return None
    return f"This text is over the limit of {MAX_CUSTOM_BYTES // 1024} KiB. Shorten it."


def require_message_size(name: str, text: object) -> None:
    if isinstance(text, str) and (size := byte_size(text)) > MAX_MESSAGE_BYTES:
        raise InvalidRequest(
            f"{name}: must be at most {MAX_MESSAGE_BYTES // 1024} KiB of text for a person to "
            f"read, got {size // 1024} KiB; shorten it"
        )


def within(value: Any, low: Any, high: Any) -> bool:
    return (low is None or value >= low) and (high is None or value <= high)
