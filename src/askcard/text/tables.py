"""The caller's table, row by row: what identifies each row, and a copy with verdicts added."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from askcard.model import limits
from askcard.model.base import brief, unknown_name
from askcard.model.errors import InvalidRequest
from askcard.text.columns import CHUNK, Column, cell_text, column_name, is_null
from askcard.text.fingerprint import digest, fingerprint
from askcard.text.table_hash import as_table

# Ends the hash of a row that holds an object whose contents cannot be known.
UNSURE = "?"
_HASH_LENGTH = 16
_IDS_NAMED = 5


class RowTable:
    """A data frame or a list of dicts, which is read where it lies and never changed.

    `id` is the name of a column or of a level of pandas' index, a list of such names, or None.
    """

    def __init__(self, rows: Any, id: object = None) -> None:
        # narwhals' name for the library of a data frame; None for a list of dicts.
        self._library: Any = None
        # pandas' index, where it is data. Its plain row numbers are only shown, in `numbering`.
        self.index: list[Column] = []
        self.numbering: list[Column] = []
        own = self._read_dicts(rows) if isinstance(rows, list | tuple) else self._read_frame(rows)
        self.columns = [*self.index, *own]
        for name, uses in Counter(column.name for column in own).items():
            if name in ("verdict", "note"):
                raise InvalidRequest(
                    f"rows: has a column {name!r}, which the result adds; rename or drop it"
                )
            if uses > 1:
                raise InvalidRequest(f"rows: has {uses} columns named {name!r}; rename them")
        self.ids = self.named("id", id)
        self._require_good_ids()

    def __len__(self) -> int:
        return len(self._native)

    def named(self, keyword: str, names: Any) -> list[Column]:
        """The columns that the argument `keyword` names: none, one, or a list of them."""
        if names is None:
            return []
        by_name = {column.name: column for column in self.columns}
        is_one = isinstance(names, str) or not isinstance(names, Iterable)
        wanted = list(map(column_name, [names] if is_one else names))
        for name in wanted:
            if name not in by_name and self.columns:
                raise InvalidRequest(f"{keyword}: {unknown_name(name, by_name, 'column')}")
        return [by_name[name] for name in dict.fromkeys(wanted) if name in by_name]

    def dicts(self, positions: Sequence[int]) -> list[dict[Any, Any]]:
        """The rows at `positions`, as the caller's `suggest` and `preview` get them."""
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
            plain = [
                (column.name, _as_json(value)) for column, value in pairs if not is_null(value)
            ]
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
        values: Mapping[str, Any],
        verdicts: Sequence[str | None],
        notes: Mapping[int, str],
        edits: Mapping[Column, Mapping[int, Any]],
    ) -> Any:
        """A new table of the caller's kind. `values` has the object for each verdict's label."""
        if self._library is None:
            rows = [
                {**row, "verdict": verdict and values[verdict], "note": notes.get(at)}
                for at, (row, verdict) in enumerate(zip(self._native, verdicts, strict=True))
            ]
            for column, changes in edits.items():
                for at, value in changes.items():
                    rows[at][column.key] = value
            return rows
        new = {column.key: column.edited(changes) for column, changes in edits.items()}
        new["verdict"] = self.looked_up(verdicts, values)
        new["note"] = self.looked_up(range(len(self)), notes)
        if not self._library.is_pandas_like():
            import narwhals.stable.v2 as nw

            columns = (series.alias(name) for name, series in new.items())
            return nw.from_native(self._native).with_columns(*columns).to_native()
        table = self._native.copy()  # narwhals cannot add to columns that have several levels
        padding = [""] * (table.columns.nlevels - 1)
        for key, series in new.items():
            full_key = (key, *padding) if padding and isinstance(key, str) else key
            table[full_key] = series.to_native().set_axis(table.index)
        return table

    def looked_up(self, keys: Iterable[Any], values: Mapping[Any, Any]) -> Any:
        """A narwhals series of the value for each key, or null. None for a list of dicts.

        It has a dtype from which the values come out unchanged, or else raises InvalidRequest.
        """
        if self._library is None:
            return None
        import narwhals.stable.v2 as nw

        library = self._library.to_native_namespace()
        choices = [None, *(values.values() or [""])]
        kinds = set(map(type, choices[1:]))
        is_plain = len(kinds) == 1 and kinds <= {str, int, float, bool}
        if self._library.is_pyarrow():
            if not is_plain:
                raise InvalidRequest(
                    "verdicts: a pyarrow table cannot hold these objects; use strings or numbers"
                )
            series = library.chunked_array([choices])
        elif kinds == {str} or (is_plain and self._library.is_polars()):
            series = library.Series(choices)
        elif self._library.is_polars():
            # polars goes by the first value, and would turn an Enum's members into their values.
            series = library.Series([object(), *choices], dtype=library.Object)[1:]
        elif is_plain:  # `array` picks the dtypes in which a null does not turn 1 into 1.0
            series = library.Series(library.array(choices))
        else:
            series = library.Series(choices, dtype=object)
        places = {key: at for at, key in enumerate(values, 1)}
        return nw.from_native(series, series_only=True)[[places.get(key, 0) for key in keys]]

    def _read_dicts(self, rows: Sequence[Any]) -> list[Column]:
        _require_few_enough(len(rows))
        self._native: Any = list(rows)
        for at, row in enumerate(rows):
            if not isinstance(row, Mapping):
                raise InvalidRequest(f"rows[{at}]: must be a dict, got {brief(row)}")
        keys = dict.fromkeys(key for row in rows for key in row)
        return [Column(key, [row.get(key) for row in rows]) for key in keys]

    def _read_frame(self, rows: Any) -> list[Column]:
        import narwhals.stable.v2 as nw

        # Change may reopen the review after the caller has gone on to alter a pandas table.
        self._native = rows.copy(deep=False) if hasattr(type(rows), "iloc") else rows
        try:
            table = as_table(self._native) if hasattr(type(rows), "columns") else None
        except nw.exceptions.DuplicateError as error:  # of pyarrow's
            raise InvalidRequest(f"rows: {error}") from None
        if table is None:
            cure = "; collect it first" if hasattr(type(rows), "collect") else ""
            raise InvalidRequest(
                "rows: must be a pandas, polars or pyarrow table, or a list of dicts, "
                f"got a {type(rows).__name__}{cure}"
            )
        _require_few_enough(table.rows)
        own = [Column(key, values) for key, values in table.columns]
        self._library = (own[0].values if own else nw.from_native(rows)).implementation
        taken = {column.key for column in own}
        for at, (name, level) in enumerate(table.labels):
            if name not in taken:
                key = f"index {at or ''}".strip() if name is None else name
                column = Column(f"({key})" if key in taken else key, level)
                is_numbering = name is None and level.dtype.is_integer()
                (self.numbering if is_numbering else self.index).append(column)
        return own

    def _require_good_ids(self) -> None:
        """Raise InvalidRequest if an id is missing or repeated."""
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
                    f"id: {column.name!r} is missing in row {_first_few(missing)} (counting from 1)"
                )
        if twice := [name for name, uses in Counter(self.names(everything)).items() if uses > 1]:
            names = ", ".join(repr(column.name) for column in self.ids)
            raise InvalidRequest(
                f"id: {names} must be unique, but has duplicates: {_first_few(twice)}"
            )


def _require_few_enough(count: int) -> None:
    if count > limits.MAX_ROWS:
        raise InvalidRequest(f"rows: must be at most {limits.MAX_ROWS:,}, got {count:,}")


def _rows(columns: Sequence[Column], positions: Sequence[int]) -> Iterator[tuple[Any, ...]]:
    for start in range(0, len(positions), CHUNK):
        chunk = positions[start : start + CHUNK]
        taken = [column.take(chunk) for column in columns]
        yield from zip(*taken, strict=True) if taken else [()] * len(chunk)


def _as_json(value: Any) -> object:
    """`value` as JSON. It is a dict only where its contents cannot be known."""
    if isinstance(value, float):  # one null turns a whole column of pandas' integers into floats
        return int(value) if value.is_integer() else value
    if isinstance(value, str | int):
        return value
    if isinstance(value, datetime):
        return [value.isoformat()]
    if type(value).__module__ == "numpy" and not value.shape:
        return _as_json(value.item())
    hashed = fingerprint(value).hash
    return [hashed] if hashed else {"type": type(value).__name__}


def _first_few(things: Sequence[object]) -> str:
    more = len(things) - _IDS_NAMED
    named = ", ".join(map(str, things[:_IDS_NAMED]))
    return f"{named} and {more:,} more" if more > 0 else named
