"""Sizes past which a request or an answer is refused at once."""

MAX_MESSAGE_BYTES = 256 * 1024
# A parsed message may repeat some of its text (a header, a marker), so a request gets more room.
MAX_REQUEST_BYTES = 2 * MAX_MESSAGE_BYTES
MAX_CUSTOM_BYTES = 64 * 1024
MAX_QUESTIONS = 100
MAX_OPTIONS = 200
MAX_QUESTION_CHARS = 300


def byte_size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))
