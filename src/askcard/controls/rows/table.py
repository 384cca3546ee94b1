"""The caller's rows: what identifies each, and the new table that a review returns."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from askcard.controls.rows.column import CHUNK, Column, cell_text, is_null
from askcard.model import limits
from askcard.model.base import brief, unknown_name
from askcard.model.errors import InvalidRequest
from askcard.text.fingerprint import digest, fingerprint

ADDED_COLUMNS = ("verdict", "note")
# Ends the hash of a row that holds an object whose contents cannot be known.
UNSURE = "?"
_HASH_LENGTH = 16
_IDS_NAMED = 5


class RowTable:
    """A data frame or a list of dicts, which is read where it lies and never changed.

    `id` is the name of a column or of a level of pandas' index, a list of such names, or None.
    """

    def __init__(self, rows: Any, id: object = None) -> None:
        self._frame: Any = None
        # pandas' index, where it is data. Its plain row numbers are only shown, in `numbering`.
        self.index: list[Column] = []
        self.numbering: list[Column] = []
        if isinstance(rows, list | tuple):
            self._require_few_enough(len(rows))
            own = self._read_dicts(rows)
        else:
            own = self._read_frame(rows)
        self.columns = [*self.index, *own]
        names = Counter(column.name for column in own)
        for name, uses in names.items():
            if name in ADDED_COLUMNS:
                raise InvalidRequest(
                    f"rows: has a column {name!r}, which the result adds; rename or drop it"
                )
            if uses > 1:
                raise InvalidRequest(f"rows: has {uses} columns named {name!r}; rename them")
        self.ids = self.named("id", id)
        self._require_good_ids()

    def __len__(self) -> int:
        return len(self._native)

    def named(self, keyword: str, names: object) -> list[Column]:
        """The columns that the argument `keyword` names: none, one, or a list of them."""
        if names is None:
            return []
        by_name = {column.name: column for column in self.columns}
        is_one = isinstance(names, str) or not isinstance(names, Iterable)
        wanted = [Column(name, []).name for name in ([names] if is_one else names)]  # type: ignore[attr-defined]
        for name in wanted:
            if name not in by_name and self.columns:
                raise InvalidRequest(f"{keyword}: {unknown_name(name, by_name, 'column')}")
        return [by_name[name] for name in dict.fromkeys(wanted) if name in by_name]

    def dicts(self, positions: Sequence[int]) -> list[dict[Any, Any]]:
        keys = [column.key for column in self.columns]
        return [dict(zip(keys, row, strict=True)) for row in _rows(self.columns, positions)]

    def names(self, positions: Sequence[int]) -> list[str]:
        """What a person calls each row: its id, or else its number from 1."""
        if not self.ids:
            return [str(at + 1) for at in positions]
        return [" / ".join(map(cell_text, row)) for row in _rows(self.ids, positions)]

    def hashes(self, positions: Sequence[int]) -> Iterator[str]:
        """A hash of each row's values, whatever the library, the dtypes and the columns' order.

        Logs hold these hashes, so the method must never change.
        """
        columns = sorted(self.columns, key=lambda column: column.name)
        for row in _rows(columns, positions):
            pairs = zip(columns, row, strict=True)
            plain = [(column.name, _plain(value)) for column, value in pairs if not is_null(value)]
            hashed = hashlib.sha256(json.dumps(plain).encode()).hexdigest()[:_HASH_LENGTH]
            is_unsure = any(type(value) is dict for _, value in plain)
            yield hashed + UNSURE if is_unsure else hashed

    def value_keys(self) -> Iterator[str]:
        """A name for each row, from its values. Logs and notebooks hold these.

        Equal rows cannot be told apart, so their names hold only while there are as many.
        """
        hashes = list(self.hashes(range(len(self))))
        counts, seen = Counter(hashes), Counter[str]()
        for hash in hashes:
            seen[hash] += 1
            yield hash if counts[hash] == 1 else f"{hash}.{seen[hash]}/{counts[hash]}"

    def whole_hash(self) -> str:
        """A hash of all the rows in their order; "" if their contents cannot be known."""
        starts = range(0, len(self), CHUNK)
        parts = [
            fingerprint(values if isinstance(values, list) else values.to_native()).hash
            for column in self.columns
            for values in (column.values[start : start + CHUNK] for start in starts)
        ]
        return digest(parts) if all(parts) else ""

    def result(
        self,
        verdicts: Sequence[Any],
        codes: Sequence[int],
        notes: Mapping[int, str],
        edits: Mapping[Column, Mapping[int, Any]],
    ) -> Any:
        """A new table of the caller's kind. `codes` has each row's place in `[None, *verdicts]`."""
        note_codes = [0] * len(self)
        for code, at in enumerate(notes, 1):
            note_codes[at] = code
        added = {"verdict": (verdicts, codes), "note": (list(notes.values()), note_codes)}
        if self._frame is None:
            rows = [dict(row) for row in self._native]
            for column, changes in edits.items():
                for at, value in changes.items():
                    rows[at][column.key] = value
            for name, (values, picks) in added.items():
                for row, code in zip(rows, picks, strict=True):
                    row[name] = values[code - 1] if code else None
            return rows
        new = {column.key: column.edited(changes) for column, changes in edits.items()}
        for name, (values, picks) in added.items():
            new[name] = self.series_of(values)[list(picks)]
        if not self._frame.implementation.is_pandas_like():
            columns = (values.alias(name) for name, values in new.items())
            return self._frame.with_columns(*columns).to_native()
        table = self._native.copy()
        for key, values in new.items():
            padding = [""] * (table.columns.nlevels - 1) if key in added else []
            table[(key, *padding) if padding else key] = values.to_native().set_axis(table.index)
        return table

    def series_of(self, values: Sequence[Any]) -> Any:
        """A null and then `values`, as a narwhals series from which they come out unchanged."""
        if self._frame is None:
            return None
        import narwhals.stable.v2 as nw

        kinds, library = set(map(type, values)) or {str}, self._frame.implementation
        is_plain = len(kinds) == 1 and kinds <= {str, int, float, bool}
        padded = [None, *(values or [""])]
        if library.is_pandas_like():
            pandas = library.to_native_namespace()
            if is_plain:  # `array` picks the dtypes in which a null does not turn 1 into 1.0
                made = pandas.Series(padded if kinds == {str} else pandas.array(padded))
            else:
                made = pandas.Series(padded, dtype=object)
        elif library.is_polars():
            polars = sys.modules["polars"]
            # polars goes by the first value, and would turn an Enum's members into their values.
            made = (
                polars.Series(padded)
                if is_plain
                else polars.Series([object(), *padded], dtype=polars.Object)[1:]
            )
        elif is_plain:
            made = sys.modules["pyarrow"].chunked_array([padded])
        else:
            raise InvalidRequest(
                "verdicts: a pyarrow table cannot hold these objects; use strings or numbers"
            )
        return nw.from_native(made, series_only=True)

    def _read_dicts(self, rows: Sequence[Any]) -> list[Column]:
        self._native: Any = list(rows)
        for at, row in enumerate(rows):
            if not isinstance(row, Mapping):
                raise InvalidRequest(f"rows[{at}]: must be a dict, got {brief(row)}")
        keys = dict.fromkeys(key for row in rows for key in row)
        return [Column(key, [row.get(key) for row in rows]) for key in keys]

    def _read_frame(self, rows: Any) -> list[Column]:
        import narwhals.stable.v2 as nw

        try:
            frame = nw.from_native(rows, pass_through=True)
        except nw.exceptions.DuplicateError:
            names = Counter(getattr(rows, "column_names", None) or list(rows.columns))
            ((name, uses),) = names.most_common(1)
            raise InvalidRequest(f"rows: has {uses} columns named {name!r}; rename them") from None
        if not isinstance(frame, nw.DataFrame):
            cure = "; collect it first" if isinstance(frame, nw.LazyFrame) else ""
            raise InvalidRequest(
                "rows: must be a pandas, polars or pyarrow table, or a list of dicts, "
                f"got a {type(rows).__name__}{cure}"
            )
        self._require_few_enough(len(frame))
        if frame.implementation.is_pandas_like():
            # Change may reopen the review after the caller has gone on to alter the table.
            frame = nw.from_native(frame.to_native().copy(deep=False), eager_only=True)
        self._frame, self._native = frame, frame.to_native()
        if frame.implementation.is_pandas_like():
            self._read_index(self._native.index, frame.columns)
        return [Column(key, frame.get_column(key)) for key in frame.columns]

    def _read_index(self, index: Any, taken: list[Any]) -> None:
        import narwhals.stable.v2 as nw

        pandas = self._frame.implementation.to_native_namespace()
        for at, name in enumerate(index.names):
            level = index.get_level_values(at)
            is_numbering = name is None and level.dtype.kind in "iu"
            if name in taken or (is_numbering and level.equals(pandas.RangeIndex(len(level)))):
                continue
            key = f"index {at or ''}".strip() if name is None else name
            values = nw.from_native(pandas.Series(level), series_only=True)
            column = Column(f"({key})" if key in taken else key, values)
            (self.numbering if is_numbering else self.index).append(column)

    def _require_few_enough(self, count: int) -> None:
        if count > limits.MAX_ROWS:
            raise InvalidRequest(f"rows: must be at most {limits.MAX_ROWS:,}, got {count:,}")

    def _require_good_ids(self) -> None:
        if not self.ids:
            return
        first, everything = self.ids[0], range(len(self))
        if len(self.ids) == 1 and first.is_typed and first.type is not float:
            values = first.values  # the library's own check is a hundred times as quick
            if not values.null_count() and values.n_unique() == len(values):
                return
        for column in self.ids:
            if missing := [at + 1 for at, value in enumerate(column) if is_null(value)]:
                raise InvalidRequest(
                    f"id: {column.name!r} is missing in row {_some(missing)} (counting from 1)"
                )
        if twice := [name for name, uses in Counter(self.names(everything)).items() if uses > 1]:
            names = ", ".join(repr(column.name) for column in self.ids)
            raise InvalidRequest(f"id: {names} must be unique, but has duplicates: {_some(twice)}")


def _rows(columns: Sequence[Column], positions: Sequence[int]) -> Iterator[tuple[Any, ...]]:
    for start in range(0, len(positions), CHUNK):
        chunk = positions[start : start + CHUNK]
        taken = [column.take(chunk) for column in columns]
        yield from zip(*taken, strict=True) if taken else [()] * len(chunk)


def _plain(value: Any) -> object:
    """`value` as JSON. It is a dict only where its contents cannot be known."""
    if isinstance(value, float):  # one null turns a whole column of pandas' integers into floats
        return int(value) if value.is_integer() else value
    if isinstance(value, str | int):
        return value
    if isinstance(value, datetime):
        return [value.isoformat()]
    if type(value).__module__ == "numpy" and not value.shape:
        return _plain(value.item())
    hashed = fingerprint(value).hash
    return [hashed] if hashed else {"type": type(value).__name__}


def _some(things: Sequence[object]) -> str:
    more = len(things) - _IDS_NAMED
    named = ", ".join(map(str, things[:_IDS_NAMED]))
    return f"{named} and {more:,} more" if more > 0 else named
