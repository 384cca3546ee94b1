"""One column of the caller's table: how its values read, sort and match, and what an edit may be.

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

from askcard.controls.date import DateControl
from askcard.controls.number import NumberControl
from askcard.model import Question
from askcard.model.base import brief, well_formed
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold

# Values become Python objects only this many at a time, so that a large table is never doubled.
CHUNK = 20_000
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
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


def _shortest_float32(value: float) -> float:
    roundings = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next(each for each in roundings if array("f", [each])[0] == value)


class Column:
    """`values` is a narwhals series or a sequence. `key` is the name in the caller's own table."""

    def __init__(self, key: Any, values: Any) -> None:
        self.key = key
        self.name = " / ".join(map(str, key)) if isinstance(key, tuple) else str(key)
        self.values = values

    def take(self, positions: Sequence[int]) -> list[Any]:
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
        found = {
            next((t for k, t in _TYPES.items() if issubclass(each, k)), object) for each in kinds
        }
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
            return ()
        if not (self.is_typed and self.type in (str, int)):
            return (at for at, value in enumerate(self) if word in cell_text(value).lower())
        import narwhals.stable.v2 as nw

        texts = self.values.cast(nw.String).str.to_lowercase()
        found = texts.str.contains(word, literal=True).fill_null(False) & ~self.values.is_null()
        return Column("at", found.arg_true())

    def read(self, text: str) -> Any:
        """The value that typed `text` stands for; None for a blank. Raises InvalidReply."""
        value = self._parsed(text) if text.strip() else None
        if isinstance(self.values, Sequence):
            return value
        categories: Any = getattr(
            getattr(self.values.to_native(), "dtype", None), "categories", None
        )
        if hasattr(categories, "__len__") and value is not None and value not in categories:
            alike = [each for each in categories if fold(str(each)).strip() == fold(text).strip()]
            if len(alike) != 1:
                names = ", ".join(map(str, (alike or list(categories))[:_CATEGORIES_NAMED]))
                raise InvalidReply(f"Enter one of its categories, such as {names}.")
            (value,) = alike
        try:
            (stored,) = self._like([value]).to_list()
            if isinstance(value, float):  # a narrow float rounds, which is no fault
                fits = abs(stored - value) <= abs(value) / 1000
            else:
                fits = is_null(stored) if value is None else stored == value
        except Exception:  # each library has errors of its own
            fits = False
        if not fits:
            what = "be left empty" if value is None else f"hold {brief(text)}"
            raise InvalidReply(f"This column is {self.values.dtype}, and cannot {what}.")
        return value

    def edited(self, changes: Mapping[int, Any]) -> Any:
        """A narwhals series of the same dtype, with the values at some positions changed."""
        import narwhals.stable.v2 as nw

        new = self._like(list(changes.values()))
        if self.values.implementation.is_pandas_like():
            copy = self.values.to_native().copy()
            copy.iloc[list(changes)] = new.to_native().array
            return nw.from_native(copy, series_only=True)
        sources = list(range(len(self.values)))
        for extra, at in enumerate(changes, len(sources)):
            sources[at] = extra
        both = nw.concat([part.alias("value").to_frame() for part in (self.values, new)])
        return both["value"][sources]

    def _parsed(self, text: str) -> Any:
        if self.type is str:
            return text
        if self.type is bool:
            if (truth := _TRUTHS.get(text.strip().lower())) is None:
                raise InvalidReply("Enter true or false.")
            return truth
        kind = float if self.type is Decimal else self.type
        box = (NumberControl if self.is_number else DateControl)(Question(text="?", type=kind))
        if problem := box.problem(Content(custom=text)):
            raise InvalidReply(problem)
        if self.type is Decimal:
            return Decimal(box.spelling(text) or text.strip())
        value: Any = box.convert(text)
        return self._in_own_zone(value) if kind is datetime else value

    def _in_own_zone(self, moment: datetime) -> datetime:
        """A time that is typed without a zone is in the column's."""
        zone = next((value.tzinfo for value in self if not is_null(value)), None)
        if zone is None and moment.tzinfo:
            raise InvalidReply("This column has no time zone. Enter the time without one.")
        if zone is None or moment.tzinfo:
            return moment
        localize = getattr(zone, "localize", None)  # a pytz zone cannot simply be attached
        return localize(moment) if localize else moment.replace(tzinfo=zone)

    def _like(self, values: list[Any]) -> Any:
        import narwhals.stable.v2 as nw

        native = self.values.to_native()
        if self.values.implementation.is_pyarrow():
            pyarrow = sys.modules["pyarrow"]
            # Older releases give a dictionary other indices than were asked for, hence the cast.
            made = pyarrow.chunked_array([pyarrow.array(values, native.type).cast(native.type)])
        else:
            made = type(native)(values, dtype=native.dtype)
        return nw.from_native(made, series_only=True)
