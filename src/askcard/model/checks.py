"""Whether an answer fits its question, in words that are shown to the person."""

import math
import re
from collections.abc import Sequence
from typing import Any

from askcard.model import limits
from askcard.model.base import brief
from askcard.model.request import Question
from askcard.model.values import VALUE_TYPES, convert

# Loose on purpose: they catch slips, and the receiver has the last word.
_FORMATS = {
    "email": ("an email address", re.compile(r"[^@\s]+@[^@\s]+")),
    "uri": ("a full address such as https://example.com", re.compile(r"[A-Za-z][\w+.-]*:\S+")),
}


def find_problem(question: Question, selected: Sequence[str], custom: str) -> str | None:
    """What is wrong with these picks and this text, or None. Neither of them is a skip."""
    if not selected and not custom.strip():
        return "This question needs an answer." if question.required else None
    return _pick_problem(question, selected) or _text_problem(question, custom)


def describe_expected(question: Question) -> str:
    """What the custom text must be, such as "a number from 0 to 1"; "" if anything goes."""
    kind = _FORMATS[question.format][0] if question.format else VALUE_TYPES[question.type].wording
    length = _span(question.min_length, question.max_length)
    words = [kind, _span(question.min, question.max), length and f"{length} characters long"]
    wording = ", ".join(filter(None, words)).replace(", from", " from", 1)
    return "" if wording == "text" else wording


def describe_picks(question: Question) -> str:
    """How many picks a `multi` question takes, such as "at most 2"; "" if any number."""
    return _span(question.min_picks or None, question.max_picks)


def _pick_problem(question: Question, selected: Sequence[str]) -> str | None:
    labels = {option.label for option in question.options}
    for label in selected:
        if label not in labels:
            return f"{brief(label)} is not one of the options."
    if len(set(selected)) < len(selected):
        return "An option is picked twice."
    if len(selected) > 1 and not (question.multi or question.allow_several):
        return "Pick only one option."
    if not _within(len(selected), question.min_picks, question.max_picks):
        return f"Pick {describe_picks(question)} of the options."
    return None


def _text_problem(question: Question, custom: str) -> str | None:
    if not custom.strip():
        return None
    if not question.allow_custom:
        return "This question takes only its options, no text."
    return size_problem(custom) or (
        None if _is_expected(question, custom) else f"Enter {describe_expected(question)}."
    )


def size_problem(text: str) -> str | None:
    if limits.byte_size(text) <= limits.MAX_CUSTOM_BYTES:
        return None
    return f"This text is over the limit of {limits.MAX_CUSTOM_BYTES // 1024} KiB. Shorten it."


def _is_expected(question: Question, custom: str) -> bool:
    try:
        value = convert(custom, question.type)
    except ValueError:
        return False
    return (
        _within(value, question.min, question.max)
        and _within(len(custom), question.min_length, question.max_length)
        and not (question.format and not _FORMATS[question.format][1].fullmatch(custom.strip()))
    )


def _within(value: Any, low: Any, high: Any) -> bool:
    return (low is None or value >= low) and (high is None or value <= high)


def _span(low: object, high: object) -> str:
    above, below = _just_outside(low, -math.inf), _just_outside(high, math.inf)
    if low is not None and high is not None and not above and not below:
        return f"exactly {low}" if low == high else f"from {low} to {high}"
    ends = [
        "" if low is None else f"more than {above}" if above else f"at least {low}",
        "" if high is None else f"less than {below}" if below else f"at most {high}",
    ]
    return " and ".join(filter(None, ends))


def _just_outside(bound: object, outward: float) -> str:
    """The next float out, where that is the round one: "at least 5e-324" is "more than 0"."""
    if not isinstance(bound, float):
        return ""
    outside = repr(math.nextafter(bound, outward) + 0.0).removesuffix(".0")
    return outside if len(outside) + 4 < len(repr(bound)) else ""
