"""Typed answers: from what a person typed to a Python value."""

import math
import unicodedata
from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

Value = str | int | float | date | datetime


class ValueType(NamedTuple):
    wording: str
    read: Callable[[str], Value]


def _read_float(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(text)
    return number


def _read_datetime(text: str) -> datetime:
    # Python 3.10 does not know the Z suffix.
    return datetime.fromisoformat(text.upper().replace("Z", "+00:00"))


VALUE_TYPES: dict[type, ValueType] = {
    str: ValueType("text", str),
    int: ValueType("a whole number", int),
    float: ValueType("a number", _read_float),
    date: ValueType("a date (YYYY-MM-DD)", date.fromisoformat),
    datetime: ValueType("a date and time (YYYY-MM-DD HH:MM)", _read_datetime),
}
TYPES_BY_NAME = {kind.__name__: kind for kind in VALUE_TYPES}


def convert(text: str, kind: type) -> Value:
    """`text` as a `kind`, or ValueError. Text itself is never changed."""
    if kind is str:
        return text
    typed = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip()
    return VALUE_TYPES[kind].read(typed)
