"""A hash of every value in a table, which is the same on any machine and with any library.

pandas' and polars' own hashes may change with a release, so each column is brought to one plain
form first. How it is stored does not count: int32 or int64, object or string, nanoseconds or
microseconds, NaN or null. Logs hold these hashes, so the plain forms must never change.
"""

import hashlib
import sys
from array import array
from collections.abc import Callable, Iterator
from datetime import date, time
from decimal import Decimal
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple
from uuid import UUID

_LIBRARIES = ("pandas", "polars", "pyarrow", "modin", "cudf")
_NANOSECONDS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
# The text of such a value says all that there is to it.
_TOLD_BY_TEXT = {str, bool, int, float, bytes, date, time, Decimal, UUID}


class Table(NamedTuple):
    """`columns` holds the name and the narwhals series of each. `labels` is pandas' index."""

    rows: int
    columns: list[tuple[Any, Any]]
    labels: list[tuple[Any, Any]]


def as_table(thing: Any) -> Table | None:
    """Return the columns of a data frame, series or index in memory; None for anything else."""
    if not any(kind.__module__.startswith(_LIBRARIES) for kind in type(thing).__mro__):
        return None
    import narwhals.stable.v2 as nw

    def series(column: Any) -> Any:
        return nw.from_native(column, series_only=True)

    pandas = sys.modules.get("pandas")
    if pandas and isinstance(thing, pandas.Index):
        levels = (pandas.Series(thing.get_level_values(at)) for at in range(thing.nlevels))
        return Table(len(thing), [(level.name, series(level)) for level in levels], [])
    if pandas and isinstance(thing, pandas.Series | pandas.DataFrame):
        # Column by column, because narwhals refuses a frame in which a name is used twice.
        frame = thing.to_frame() if thing.ndim == 1 else thing
        is_numbered = frame.index.name is None and frame.index.equals(pandas.RangeIndex(len(frame)))
        labels = None if is_numbered else as_table(frame.index)
        columns = [(name, series(column)) for name, column in frame.items()]
        return Table(len(frame), columns, labels.columns if labels else [])
    wrapped = nw.from_native(thing, allow_series=True, pass_through=True)
    if isinstance(wrapped, nw.Series):
        return Table(len(wrapped), [(wrapped.name, wrapped)], [])
    if isinstance(wrapped, nw.DataFrame):
        return Table(len(wrapped), [(each.name, each) for each in wrapped.iter_columns()], [])
    return None


def column_hash(column: Any, as_text: Callable[[Any], str]) -> str:
    """Hash a narwhals series. `as_text` spells out a value of no common type, such as a list."""
    missing = column.is_null()
    if column.dtype.is_float():
        missing = missing | column.is_nan().fill_null(False)
    hashed = hashlib.sha256(b"%d" % len(column))
    if missing.any():
        hashed.update(_packed(missing, "B"))
        column = column.filter(~missing)
    for part in _plain_form(column, as_text) if len(column) else ():
        hashed.update(part)
    return hashed.hexdigest()


def _plain_form(column: Any, as_text: Callable[[Any], str]) -> Iterator[bytes]:
    """Yield the kind of a column without nulls, and then its values."""
    import narwhals.stable.v2 as nw

    dtype = column.dtype
    if dtype == nw.Boolean:
        yield from (b"bool", _packed(column, "B"))
    elif dtype.is_integer() and -(2**63) <= int(column.min()) <= int(column.max()) < 2**63:
        yield from (b"int", _packed(column, "q"))
    elif dtype.is_float():
        yield from (b"float", _packed(column, "d"))
    elif dtype == nw.Date:
        yield from (b"date", _packed(column.dt.timestamp("ms"), "q"))
    elif dtype == nw.Datetime:
        yield f"datetime {dtype.time_zone}".encode()
        utc = column.dt.convert_time_zone("UTC") if dtype.time_zone else column
        yield from _time_form(utc.dt.replace_time_zone(None))
    elif dtype == nw.Duration:
        yield b"duration"
        yield from _time_form(column)
    elif dtype == nw.String and (joined := _joined_in_place(column)) is not None:
        yield from (b"str", joined)
    else:
        yield from _text_form(column.to_list(), as_text)


def _joined_in_place(column: Any) -> bytes | None:
    """Join polars' or Arrow's text as `_text_form` would, without a Python string for each."""
    if column.implementation.is_polars():
        joined: bytes = column.to_native().str.join("\0").item().encode()
    elif column.implementation.is_pyarrow() or _is_held_by_arrow(column.to_native()):
        pa, compute = import_module("pyarrow"), import_module("pyarrow.compute")
        texts = pa.table([column.to_arrow()], ["text"])[0].cast(pa.large_binary()).combine_chunks()
        as_one_list = pa.LargeListArray.from_arrays([0, len(texts)], texts)
        joined = compute.binary_join(as_one_list, pa.scalar(b"\0", texts.type))[0].as_py()
    else:
        return None
    return joined if joined.count(b"\0") < len(column) else None


def _is_held_by_arrow(series: Any) -> bool:
    return str(getattr(series.dtype, "storage", "")).startswith("pyarrow")


def _time_form(column: Any) -> Iterator[bytes]:
    """Yield whole seconds and then nanoseconds, which every unit can be turned into exactly."""
    import narwhals.stable.v2 as nw

    step = _NANOSECONDS[column.dtype.time_unit]
    ticks, per_second = column.cast(nw.Int64), 10**9 // step
    seconds = ticks // per_second
    yield _packed(seconds, "q")
    yield _packed((ticks - seconds * per_second) * step, "q")


def _text_form(values: list[Any], as_text: Callable[[Any], str]) -> Iterator[bytes]:
    try:
        kind, joined = "str", "\0".join(values)
    except TypeError:
        kinds = set(map(type, values))
        is_simple = len(kinds) == 1 and kinds <= _TOLD_BY_TEXT
        kind = kinds.pop().__name__ if is_simple else "objects"
        values = list(map(str if is_simple else as_text, values))
        joined = "\0".join(values)
    yield from (kind.encode(), joined.encode(errors="surrogatepass"))
    if joined.count("\0") >= len(values):  # the separator is in a value, so it does not separate
        yield repr(list(map(len, values))).encode()


def _packed(column: Any, code: str) -> bytes:
    """Return the numbers as little-endian bytes. `code` is a type code of the `array` module."""
    if find_spec("numpy"):
        return bytes(column.to_numpy().astype(f"<{code}", copy=False).tobytes())
    numbers = array(code, column.to_list())  # polars does not need numpy
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
