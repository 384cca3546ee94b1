"""Text that is safe to print, and typed text in one spelling."""

import re
import unicodedata
from collections.abc import Sequence

TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# Controls, direction marks, and lone surrogates, which no terminal encoding can write.
_CONTROL = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff]"
)
_LOOKALIKES = {"、": ",", "。": ".", "“": '"', "”": '"', "–": "-", "—": "-"}


def printable(text: str) -> str:
    """`text` without anything that moves the cursor, restyles a terminal or reorders a line."""
    uncoloured = TERMINAL_CODE.sub("", text.replace("\x9b", "\x1b["))
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", uncoloured))


def without_invisible(text: str) -> str:
    """`text` without colour codes, zero-width spaces, direction marks or DOS's end-of-file sign."""
    return re.sub("[\u200b\u2060\ufeff\u200e\u200f\x1a]", "", TERMINAL_CODE.sub("", text))


def trimmed(text: str) -> str:
    """Without white space around it, or the U+FEFF that a file or a pipe left before it."""
    return text.lstrip("\ufeff").strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def hanging(lead: str, text: str, indent: str) -> str:
    """Later lines are indented, so that they cannot pass for a question or an option."""
    first, *rest = printable(text).strip("\n").split("\n")
    return "\n".join([lead + first, *(indent + line if line else "" for line in rest)])


def shared_start(these: Sequence[str], those: Sequence[str]) -> int:
    """How many characters, or words, two texts open with alike."""
    differing = (at for at, (a, b) in enumerate(zip(these, those, strict=False)) if a != b)
    return next(differing, min(len(these), len(those)))


def fold(text: str) -> str:
    """Lower-case, with full-width forms as ASCII. Every character keeps its position."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


def _fold_character(character: str) -> str:
    if unicodedata.decomposition(character).startswith(("<super>", "<sub>")):
        return character  # 10³ is not 103
    plain = unicodedata.normalize("NFKC", character).lower()
    return _LOOKALIKES.get(character, plain if len(plain) == 1 else character)


def unquoted(typed: str) -> str:
    """Double quotes around the whole answer mark it as text, and are no part of it."""
    is_quoted = re.fullmatch(r'"[^"]+"', fold(typed)) and typed[1:-1].strip()
    return typed[1:-1] if is_quoted else typed
