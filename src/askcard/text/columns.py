"""One column of the caller's table: how its values are read, sorted, searched and replaced.

narwhals does the reading. New values are made with the column's own library, because only that
keeps every detail of a dtype.
"""

import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from askcard.model.base import brief, well_formed
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold

# Values become Python objects only this many at a time, so that a large table is never doubled.
CHUNK = 20_000
_TYPES: dict[type, type] = {
    bool: bool,
    Integral: int,
    Real: float,
    Decimal: Decimal,
    datetime: datetime,
    date: date,
    str: str,
}
_CATEGORIES_NAMED = 12


def is_null(value: object) -> bool:
    """Whether `value` is None, NaN, or pandas' NA or NaT."""
    if isinstance(value, float):
        return value != value
    kind = type(value).__name__
    return value is None or kind in ("NAType", "NaTType") or (kind == "float32" and value != value)


def cell_text(value: object) -> str:
    """The whole of a value as text; "" for a null."""
    if is_null(value):
        return ""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, datetime) and value.tzinfo is None and value.time() == time():
        return value.date().isoformat()
    text = str(value)
    return text if text.isascii() else well_formed(text)


def column_name(key: object) -> str:
    """A column's key as text. pandas has a tuple where the columns have several levels."""
    return " / ".join(map(str, key)) if isinstance(key, tuple) else str(key)


def _shortest_float32(value: float) -> float:
    roundings = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next(each for each in roundings if array("f", [each])[0] == value)


def _plain_type(kind: type) -> type:
    """Such as `int` for numpy's int8; `object` for a type that a cell cannot be edited as."""
    return next((plain for base, plain in _TYPES.items() if issubclass(kind, base)), object)


class Column:
    """`values` is a narwhals series or a sequence. `key` is the name in the caller's own table."""

    def __init__(self, key: Any, values: Any) -> None:
        self.key = key
        self.name = column_name(key)
        self.values = values

    def take(self, positions: Sequence[int]) -> list[Any]:
        """The values at `positions`, as Python objects."""
        if isinstance(self.values, Sequence) or not positions:
            return [self.values[at] for at in positions]
        return list(self.values[list(positions)].to_list())

    def readable(self, positions: Sequence[int]) -> list[Any]:
        """As `take`, but a float32 is 1.04 and not the 1.0399999618530273 that it widens to."""
        values = self.take(positions)
        if not (self.is_typed and str(self.values.dtype) == "Float32"):
            return values
        return [value if is_null(value) else _shortest_float32(value) for value in values]

    def __iter__(self) -> Iterator[Any]:
        for start in range(0, len(self.values), CHUNK):
            chunk = self.values[start : start + CHUNK]
            yield from chunk if isinstance(chunk, Sequence) else chunk.to_list()

    @cached_property
    def is_typed(self) -> bool:
        """Whether its library knows the values as numbers, times or text, and not as objects."""
        if isinstance(self.values, Sequence):
            return False
        dtype, storage = self.values.dtype, getattr(self.values.to_native(), "dtype", "")
        is_known = dtype.is_numeric() or dtype.is_temporal() or str(dtype) in ("String", "Boolean")
        return is_known and str(storage) != "object"

    @cached_property
    def type(self) -> type:
        """The Python type that its values have in common, or `object`. With none, it is text."""
        values: Any = self.values[:1] if isinstance(self.values, range) else self
        if self.is_typed:
            values = self.values.drop_nulls().head(1).to_list()
            if not values and self.values.dtype.is_numeric():
                return int if self.values.dtype.is_integer() else float
        kinds = {type(value) for value in values if not is_null(value)}
        found = set(map(_plain_type, kinds))
        if found == {int, float}:
            return float
        return object if len(found) > 1 else next(iter(found), str)

    @property
    def is_number(self) -> bool:
        return self.type in (int, float, Decimal)

    def order(self, *, descending: bool) -> Sequence[int]:
        """The positions of its values in order. Nulls come last, and ties keep their order."""
        if self.is_typed:
            values = self.values.alias("value")
            if self.type is float:
                values = values.fill_nan(None)
            frame = values.to_frame().with_row_index("at")
            ordered = frame.sort("value", "at", descending=[descending, False], nulls_last=True)
            return array("I", Column("at", ordered["at"]))
        keys = list(self)
        nulls = [at for at, value in enumerate(keys) if is_null(value)]
        filled = [at for at, value in enumerate(keys) if not is_null(value)]
        if not self.is_number:
            keys = [cell_text(value).casefold() for value in keys]
        return array("I", sorted(filled, key=keys.__getitem__, reverse=descending) + nulls)

    def holding(self, word: str) -> Iterable[int]:
        """The positions whose text holds `word`, which is in lower case."""
        if (self.is_number or self.type in (date, datetime)) and word.strip("0123456789.:+-einf"):
            return ()  # no number or date is written with these characters
        if not (self.is_typed and self.type in (str, int)):
            return (at for at, value in enumerate(self) if word in cell_text(value).lower())
        import narwhals.stable.v2 as nw

        texts = self.values.cast(nw.String).str.to_lowercase()
        found = texts.str.contains(word, literal=True).fill_null(False) & ~self.values.is_null()
        return Column("at", found.arg_true())

    def fitted(self, value: Any, typed: str) -> Any:
        """`value`, read from `typed`, as this column holds it. Raises InvalidReply if it cannot."""
        if isinstance(value, datetime):
            value = self._in_own_zone(value)
        if isinstance(self.values, Sequence):
            return value
        if value is not None:
            value = self._as_category(value, typed)
        try:
            (stored,) = self._series_of([value]).to_list()
            if isinstance(value, float):  # a narrow float rounds, which is no fault
                fits = abs(stored - value) <= abs(value) / 1000
            else:
                fits = is_null(stored) if value is None else stored == value
        except Exception:  # each library has errors of its own
            fits = False
        if not fits:
            what = "be left empty" if value is None else f"hold {brief(typed)}"
            # In the library's own spelling, since pandas' Int64 can be empty and its int64 cannot.
            dtype = getattr(self.values.to_native(), "dtype", self.values.dtype)
            raise InvalidReply(f"This column is {dtype}, and cannot {what}.")
        return value

    def edited(self, changes: Mapping[int, Any]) -> Any:
        """A narwhals series of the same dtype, with the values at some positions changed.

        The new values are appended and then picked, since `scatter` does not keep every dtype.
        """
        import narwhals.stable.v2 as nw

        parts = self.values, self._series_of(list(changes.values()))
        sources = list(range(len(self.values)))
        for appended_at, at in enumerate(changes, len(sources)):
            sources[at] = appended_at
        return nw.concat([part.alias("value").to_frame() for part in parts])["value"][sources]

    def _as_category(self, value: Any, typed: str) -> Any:
        """In a column of categories, the one that `typed` names in any case; else `value`."""
        categories: Any = getattr(getattr(self.values.to_native(), "dtype", ""), "categories", None)
        if not hasattr(categories, "__len__") or value in categories:
            return value
        alike = [each for each in categories if fold(str(each)).strip() == fold(typed).strip()]
        if len(alike) != 1:
            names = ", ".join(map(str, (alike or list(categories))[:_CATEGORIES_NAMED]))
            raise InvalidReply(f"Enter one of its categories, such as {names}.")
        return alike[0]

    def _in_own_zone(self, moment: datetime) -> datetime:
        """A time that is typed without a zone is in the column's."""
        zone = next((value.tzinfo for value in self if not is_null(value)), None)
        if zone is None and moment.tzinfo:
            raise InvalidReply("This column has no time zone. Enter the time without one.")
        if zone is None or moment.tzinfo:
            return moment
        localize = getattr(zone, "localize", None)  # a pytz zone cannot simply be attached
        return localize(moment) if localize else moment.replace(tzinfo=zone)

    def _series_of(self, values: list[Any]) -> Any:
        """`values` as a narwhals series with the library and the dtype of this column."""
        import narwhals.stable.v2 as nw

        native = self.values.to_native()
        if self.values.implementation.is_pyarrow():
            pyarrow = sys.modules["pyarrow"]
            # Older releases give a dictionary other indices than were asked for, hence the cast.
            made = pyarrow.chunked_array([pyarrow.array(values, native.type).cast(native.type)])
        else:
            made = type(native)(values, dtype=native.dtype)
        return nw.from_native(made, series_only=True)
