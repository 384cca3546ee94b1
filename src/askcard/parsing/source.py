"""Evens out the ways in which the same message can be typed."""

import re

from askcard.model import limits
from askcard.model.base import brief, well_formed
from askcard.model.errors import InvalidRequest
from askcard.text.plaintext import TERMINAL_CODE

_LINE_END = re.compile(r"\r\n?")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")
_LIST_ITEM = re.compile(r"(?:[-*+]|\d+[.)])\s")
_FOLDS = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”„「」«»", '"'),
    **dict.fromkeys("؟፧\u037e;", "?"),
    **dict.fromkeys("\u3000\u200e\u200f", " "),
    **dict(zip("【】،।", "[],.", strict=True)),
}
# After a Greek letter, and only there, a semicolon is a question mark.
_FOLDABLE = re.compile(f"[{''.join(_FOLDS)}](?<![^ά-ώ];)(?<!^;)")


def clean(text: object) -> str:
    """The message with plain spaces and line ends, and no margin or colour. No line moves."""
    if not isinstance(text, str):
        raise InvalidRequest(f"text: must be the agent's message as a string, got {brief(text)}")
    if len(text) > limits.MAX_MESSAGE_BYTES or limits.byte_size(text) > limits.MAX_MESSAGE_BYTES:
        raise InvalidRequest(
            f"text: must be at most {limits.MAX_MESSAGE_BYTES // 1024} KiB; "
            "pass only the part of the message that asks"
        )
    text = TERMINAL_CODE.sub("", _LINE_END.sub("\n", text))
    if not text.isascii():
        # A string keeps its byte order mark if the caller's own code read it as plain UTF-8.
        text = well_formed(_ODD_SPACE.sub(" ", text.lstrip("\ufeff")))
    return _without_margin(text)


def fold(text: str) -> str:
    """`text` with ASCII for full-width and curly punctuation. Every character keeps its place."""
    return text if text.isascii() else _FOLDABLE.sub(lambda match: _FOLDS[match[0]], text)


def dedent(text: str) -> str:
    """`text` without the indent that its lines share. A tab counts as one space."""
    if not text.lstrip("\n")[:1].isspace():
        return text
    lines = text.split("\n")
    margin = _margin(lines)
    return "\n".join(line[margin:] for line in lines) if margin else text


def _without_margin(text: str) -> str:
    first, newline, rest = text.partition("\n")
    if not first.strip() or first[0] in " \t":
        return dedent(text)
    # A triple-quoted string may start on the line of its quotes, with only the rest indented.
    if _LIST_ITEM.match(first) and _margin(rest.split("\n")) < 4 and "\n\t" not in text:
        return text
    return first + newline + dedent(rest)


def _margin(lines: list[str]) -> int:
    return min((len(line) - len(line.lstrip(" \t")) for line in lines if line.strip()), default=0)
