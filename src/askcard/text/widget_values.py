"""A widget's value as JSON that gives back an equal value of the same type, and in a few words.

What JSON lacks is an object with the keys "$", which names the type, and "of". Logs hold this form,
so it must stay readable. Nothing in it is ever evaluated or unpickled.
"""

import importlib
import math
import reprlib
import sys
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import Any
from zoneinfo import ZoneInfo

from askcard.text.wording import counted

_WRITTEN_AS_TEXT: dict[type, tuple[str, Callable[[str], object]]] = {
    float: ("float", float),
    complex: ("complex", complex),
    Decimal: ("decimal", Decimal),
    Fraction: ("fraction", Fraction),
    date: ("date", date.fromisoformat),
    time: ("time", time.fromisoformat),
    type(Path()): ("path", Path),
    PurePosixPath: ("posix_path", PurePosixPath),
    PureWindowsPath: ("windows_path", PureWindowsPath),
}
# numpy's kinds of element: those that are plain bytes, and those that are text or objects.
_BINARY_KINDS, _LISTED_KINDS = "biufcmM", "UO"
_LONGEST_LINE = 200


class Unstorable(Exception):
    """A value holds an object of type `kind`, which could not be replayed as it is."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self.kind = kind


def encode(value: Any) -> Any:
    """Types must match exactly: a subclass would come back as its base."""
    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and math.isfinite(value)):
        return value
    if kind in _WRITTEN_AS_TEXT:
        return _tagged(_WRITTEN_AS_TEXT[kind][0], str(value))
    if kind in (list, tuple):
        items = list(map(encode, value))
        return items if kind is list else _tagged("tuple", items)
    if kind is dict:
        if all(type(key) is str and key != "$" for key in value):
            return {key: encode(item) for key, item in value.items()}
        return _tagged(
            "dict", [encode({"name": key, "value": item}) for key, item in value.items()]
        )
    if kind is datetime:
        zone = value.tzinfo.key if isinstance(value.tzinfo, ZoneInfo) else None
        return _tagged("datetime", [value.isoformat(), zone])
    if kind is timedelta:
        return _tagged("timedelta", [value.days, value.seconds, value.microseconds])
    return _encode_numpy(value)


def decode(data: Any) -> Any:
    """The inverse of `encode`. It raises ValueError for anything that `encode` did not make."""
    try:
        return _decoded(data)
    except (ArithmeticError, ImportError, LookupError, RecursionError, TypeError) as error:
        raise ValueError(repr(error)) from None


def describe(value: Any) -> str:
    """Such as "0.3", "(10, 20)" or "37 points: 4, 8, 15, ..."."""
    is_array = type(value).__name__ == "ndarray" and value.ndim > 0
    if is_array and value.ndim > 1:
        return f"an array of {' × '.join(map(str, value.shape))}"
    if is_array or isinstance(value, list):
        first = value[:7].tolist() if is_array else value[:7]
        are_positions = all(type(each) is int for each in first) and (is_array or first)
        count = counted(len(value), "point" if are_positions else "item")
        text = f"{count}: {_Shortener().repr(first)[1:-1]}" if first else count
    elif isinstance(value, tuple | dict | str):
        text = _Shortener().repr(value)
    else:
        text = "nothing" if value is None else str(value)
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…"


class _Shortener(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = _LONGEST_LINE

    def repr_instance(self, value: object, level: int) -> str:
        if isinstance(value, float):  # a brush gives all 17 digits
            return f"{value:.10g}"
        is_plain_as_text = isinstance(value, date | time | PurePath | Decimal)
        return str(value) if is_plain_as_text else super().repr_instance(value, level)


def _tagged(tag: str, content: object) -> dict[str, object]:
    return {"$": tag, "of": content}


def _encode_numpy(value: Any) -> Any:
    numpy = sys.modules.get("numpy")
    if not (numpy and (type(value) is numpy.ndarray or isinstance(value, numpy.generic))):
        raise Unstorable(type(value).__name__)
    array = numpy.asarray(value)
    if array.dtype.kind not in _BINARY_KINDS + _LISTED_KINDS:
        raise Unstorable(f"numpy array of {array.dtype}")
    is_binary = array.dtype.kind in _BINARY_KINDS
    items = array.tobytes().hex() if is_binary else encode(array.ravel().tolist())
    tag = "array" if array is value else "numpy_scalar"
    return _tagged(tag, [array.dtype.str, list(array.shape), items])


def _decoded(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(_decoded, data))
    if not isinstance(data, dict):
        return data
    if "$" not in data:
        return {key: _decoded(item) for key, item in data.items()}
    tag, content = data["$"], _decoded(data["of"])
    if tag == "tuple":
        return tuple(content)
    if tag == "dict":
        return {pair["name"]: pair["value"] for pair in content}
    if tag == "datetime":
        moment, zone = datetime.fromisoformat(content[0]), content[1]
        return moment.astimezone(ZoneInfo(zone)) if zone else moment
    if tag == "timedelta":
        return timedelta(*content)
    if tag in ("array", "numpy_scalar"):
        array = _array(*content)
        return array if tag == "array" else array[()]
    return dict(_WRITTEN_AS_TEXT.values())[tag](content)


def _array(dtype: str, shape: list[int], items: Any) -> Any:
    numpy = importlib.import_module("numpy")
    if numpy.dtype(dtype).kind in _BINARY_KINDS:
        return numpy.frombuffer(bytearray.fromhex(items), dtype).reshape(shape)
    array = numpy.empty(len(items), dtype)
    for at, item in enumerate(items):  # one by one, or a list among them would add a dimension
        array[at] = item
    return array.reshape(shape)
