"""Fingerprints of the caller's objects: equal in any process exactly when the contents are."""

import dataclasses
import hashlib
import json
import re
import sys
from collections.abc import Mapping, Set
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from inspect import isbuiltin, isclass, isfunction
from pathlib import PurePath
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from askcard.model.prompt import Evidence
from askcard.model.secrets import is_secret_type, masked
from askcard.text.table_hash import as_table, column_hash

_COLUMNS_NAMED = 50
_LONGEST_VALUE_QUOTED = 60
# The text of such a value says all that there is to it.
_TOLD_BY_TEXT = (timedelta, Decimal, Fraction, complex, UUID, range, slice)
_PANDAS_VALUES = ("NAType", "Period", "Interval")
# A display that leaves something out, or that differs in each process.
_INCOMPLETE = re.compile(r"\.\.\.|…| at 0x[0-9a-fA-F]+|class=\"ac-failed\"")


class Fingerprint(BaseModel, frozen=True):
    """A hash of an object, with enough about it to tell a person what has changed.

    `hash` is "" if the contents cannot be known. `type` is the name of its class. `rows`
    and `columns` describe a table, and `value` is the repr of a short `depends_on`.
    """

    hash: str = ""
    type: str = ""
    value: str = ""
    rows: int | None = None
    columns: tuple[str, ...] = ()


class _UnknownContents(Exception):
    pass


def digest(value: object) -> str:
    """Hash a JSON value. Logs hold these hashes, so the method must never change."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def fingerprint(thing: object) -> Fingerprint:
    """Fingerprint `thing` by all of its contents."""
    try:
        hashed, table = digest(_contents(thing)), as_table(thing)
    except Exception:  # an object of the caller's may raise anything, or hold itself
        return Fingerprint(type=type(thing).__name__)
    if table is not None:
        names = tuple(str(name) for name, _ in table.columns[:_COLUMNS_NAMED])
        return Fingerprint(hash=hashed, type="table", rows=table.rows, columns=names)
    if isinstance(thing, list) and thing and all(isinstance(row, dict) for row in thing):
        return Fingerprint(hash=hashed, type=type(thing).__name__, rows=len(thing))
    return Fingerprint(hash=hashed, type=type(thing).__name__)


def value_fingerprint(value: object) -> Fingerprint:
    """As `fingerprint`, but a short plain value is quoted in `value`, without its secrets."""
    found = fingerprint(value)
    items = value if isinstance(value, list | tuple) else [value]
    if found.hash and all(type(item) in (str, int, float, bool, type(None)) for item in items):
        quoted = repr(masked(value))
        if len(quoted) <= _LONGEST_VALUE_QUOTED:
            return found.model_copy(update={"value": quoted})
    return found


def evidence_fingerprint(exhibit: Evidence) -> Fingerprint:
    """Fingerprint evidence by its contents, or else by its picture if that shows all of it."""
    thing: Any = exhibit.thing
    found = fingerprint(thing)
    if found.hash or hasattr(type(thing), "model_id"):  # a live widget can change at any time
        return found
    drawn = exhibit.content_html
    if drawn is None:  # a chart that needs scripts is drawn from its JSON
        try:
            return found.model_copy(update={"hash": digest(thing.to_json())})
        except Exception:
            return found
    if type(thing).__name__ == "Styler" and (data := fingerprint(thing.data)).hash:
        return data.model_copy(update={"hash": digest([data.hash, drawn.replace(thing.uuid, "")])})
    is_collection = any(hasattr(type(thing), name) for name in ("shape", "columns"))
    if is_collection or _INCOMPLETE.search(re.sub(r'alt="[^"]*"', "", drawn)):
        return found
    return found.model_copy(update={"hash": digest(drawn)})


def _contents(thing: Any) -> Any:
    """Return everything in `thing` as JSON, or raise _UnknownContents."""
    if isinstance(thing, Enum):
        return {"enum": [type(thing).__name__, thing.name or thing.value]}
    if thing is None or isinstance(thing, str | int | float):
        return thing
    if isinstance(thing, list | tuple):
        return list(map(_contents, thing))
    if isinstance(thing, Mapping):
        return {"map": sorted([_as_text(key), _as_text(item)] for key, item in thing.items())}
    if isinstance(thing, Set):
        return {"set": sorted(map(_as_text, thing))}
    if (table := as_table(thing)) is not None:
        columns = [*table.labels, *table.columns]
        hashes = [[_contents(name), column_hash(column, _as_text)] for name, column in columns]
        return {"table": [table.rows, len(table.labels), hashes]}
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(thing, numpy.ndarray | numpy.generic):
        return _array_contents(thing)
    return _value_contents(thing) or _object_contents(thing)


def _as_text(thing: object) -> str:
    return json.dumps(_contents(thing))


def _array_contents(values: Any) -> Any:
    """Numbers are widened to 64 bits, so that the width of their type does not count."""
    kind = values.dtype.kind
    if kind in "mM":
        return {"times": [values.shape, values.astype(str).tolist()]}
    if kind not in "biuf" or not values.ndim or hasattr(values, "mask"):
        return _contents(values.tolist())
    wide = values.astype({"b": "u1", "i": "<i8", "u": "<u8", "f": "<f8"}[kind])
    if kind == "f":
        wide[wide != wide] = float("nan")  # processors differ in the bits of a NaN
    return {"array": [kind, values.shape, hashlib.sha256(wide.tobytes()).hexdigest()]}


def _value_contents(thing: Any) -> Any:
    """Return the contents of a single value, such as a date or a path; None for anything else."""
    if isinstance(thing, bytes | bytearray):
        return {"bytes": hashlib.sha256(thing).hexdigest()}
    if isinstance(thing, date | time):
        return {"time": thing.isoformat()}
    if isinstance(thing, PurePath):
        return {"path": thing.as_posix()}
    if isinstance(thing, re.Pattern):
        return {"pattern": [_contents(thing.pattern), thing.flags]}
    kind = type(thing).__name__
    is_from_pandas = type(thing).__module__.startswith("pandas")
    if isinstance(thing, _TOLD_BY_TEXT) or (is_from_pandas and kind in _PANDAS_VALUES):
        return {kind: str(thing)}
    # An installed function is known by its name. One from the notebook may have been edited.
    is_code = isclass(thing) or isfunction(thing) or isbuiltin(thing) or kind == "ufunc"
    if is_code and getattr(thing, "__module__", "") != "__main__" and thing.__name__ != "<lambda>":
        return None if getattr(thing, "__closure__", None) else {"code": thing.__name__}
    return None


def _object_contents(thing: Any) -> Any:
    """Return the class and the fields of a model, a dataclass or a scikit-learn estimator."""
    if is_secret_type(type(thing)):
        fields = thing.get_secret_value()
    elif isinstance(thing, BaseModel):
        fields = dict(thing)
    elif dataclasses.is_dataclass(thing) and not isclass(thing):
        fields = {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing)}
    elif hasattr(type(thing), "get_params"):
        learnt = {k: v for k, v in vars(thing).items() if k.endswith("_") and k[0] != "_"}
        fields = thing.get_params(deep=False) | learnt
    else:
        raise _UnknownContents
    return {"object": [type(thing).__name__, _contents(fields)]}
