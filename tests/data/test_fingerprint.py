"""A fingerprint changes with any value, and with nothing else."""

import os
import subprocess
import sys
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from askcard.text.evidence import exhibits
from askcard.text.fingerprint import evidence_fingerprint, fingerprint, value_fingerprint

COLUMNS = {
    "int": [1, -2, 3],
    "float": [0.5, None, float("inf")],
    "text": ["größe", None, ""],
    "flag": [True, False, True],
    "at": [datetime(1969, 1, 2, 3, 4, 5, 6), None, datetime(2026, 1, 1)],
    "utc": [datetime(2026, 1, day, tzinfo=timezone.utc) for day in (1, 2, 3)],
    "took": [timedelta(seconds=-1.5), timedelta(days=2), None],
}


def hashed(thing):
    found = fingerprint(thing).hash
    assert found
    return found


def shown(thing):
    return evidence_fingerprint(*exhibits(thing)).hash


def test_the_hash_of_a_table_is_fixed_whichever_library_holds_it():
    """Logs hold this value. It was the same under pandas 2.0 and 3.1, and polars 1.0 and 2.2."""
    assert {hashed(kind(COLUMNS)) for kind in (pd.DataFrame, pl.DataFrame, pa.table)} == {
        "371d638b7e3baef34557f00b"
    }


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        ("int", "int32"),
        ("int", "Int64"),
        ("float", "Float64"),
        ("text", "object"),
        ("text", "string"),
        ("text", "category"),
        ("flag", "boolean"),
        ("at", "datetime64[ns]"),
        ("at", "datetime64[us]"),
        ("took", "timedelta64[ms]"),
    ],
)
def test_how_a_column_is_stored_does_not_count(name, dtype):
    frame = pd.DataFrame(COLUMNS)
    assert hashed(frame.astype({name: dtype})) == hashed(frame)


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        (2**60, 2**60 + 1),
        (1.0, 1.0 + 1e-15),
        (0.0, None),
        ("", None),
        ("a", "a\0"),
        (True, False),
        (date(2026, 1, 1), date(2026, 1, 2)),
        (datetime(2026, 1, 1), datetime(2026, 1, 1, microsecond=1)),
        (timedelta(1), timedelta(1, microseconds=1)),
        (Decimal("1.10"), Decimal("1.11")),
        (b"a", b"b"),
        ([1, 2], [1, 3]),
        ({"a": 1}, {"a": 2}),
    ],
)
def test_one_value_in_a_row_that_is_not_displayed_counts(kind, usual, odd):
    tables = [[usual] * 500 + [middle] + [usual] * 500 for middle in (usual, usual, odd)]
    first, same, other = (hashed(kind({"x": values})) for values in tables)
    assert first == same != other


def test_names_labels_order_and_the_edges_of_values_count():
    frame = pd.DataFrame({"a": [1, 2], "b": [3, 4]})
    tables = [
        frame,
        frame[["b", "a"]],
        frame[::-1],
        frame.head(0),
        frame.rename(columns={"b": "a"}),
        frame.set_axis([7, 8]),
        frame.set_index(["a", "b"]),
        frame.set_axis(pd.MultiIndex.from_tuples([("a", 1), ("a", 2)]), axis=1),
        frame["a"],
        *map(pd.Series, [["ab", "c"], ["a", "bc"], ["a\0b", "c"], ["a", "b\0c"], [1, "1"]]),
        *map(pd.Series, [["1", 1], [2**64 - 1], [-1], [1j], [pd.Period("2026-01")]]),
        *(pd.Series(pd.to_datetime([ns])) for ns in (1, 2)),
        pd.Series(pd.cut([1, 5], 2)),
        pd.Series(pd.arrays.SparseArray([0, 9])),
    ]
    assert len(set(map(hashed, tables))) == len(tables)


def test_other_values_count_by_all_of_their_contents():
    large = np.zeros(5000)
    other = large.copy()
    other[2500] = 1
    values = [1, "1", True, 1.5, None, (), {"a": 1}, {1}, large, other, large.reshape(2, -1)]
    assert len(set(map(hashed, values))) == len(values)
    assert (hashed(np.int32(3)), hashed({"a": 1, "b": 2})) == (hashed(3), hashed({"b": 2, "a": 1}))


def test_another_process_finds_the_same_hash():
    value = "[{'a', 'b', 'c'}, {'x': b'1', 2: range(3)}]"
    code = f"from askcard.text.fingerprint import fingerprint; print(fingerprint({value}).hash)"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == hashed(eval(value))


def test_what_cannot_be_known_has_no_hash():
    import ipywidgets

    class Abridged:
        def __repr__(self):
            return "[1, 2, ..., 9]"

    endless = []
    endless.append(endless)
    lazy, holding = pl.LazyFrame({"a": [1]}), pd.DataFrame({"a": [object()]})
    for thing in [ipywidgets.IntSlider(), object(), Abridged(), lazy, holding, {"a": endless}]:
        assert not fingerprint(thing).hash
        assert not shown(thing)
    assert not fingerprint(lambda: 1).hash


def test_a_figure_and_a_styled_table_count_by_what_they_show():
    from matplotlib.figure import Figure

    def plot(values):
        return Figure().subplots().plot(values)

    def styled(values):
        return pd.DataFrame({"a": values}).style.highlight_max()

    for make in (plot, styled):
        assert "" != shown(make([1, 2, 4])) == shown(make([1, 2, 4])) != shown(make([1, 3, 4]))


def test_only_a_short_value_is_quoted_and_never_its_secret():
    values = ["age", ("db://me:pw@host", 2), "x" * 100]
    assert [value_fingerprint(value).value for value in values] == [
        "'age'",
        "('db://me:••••••@host', 2)",
        "",
    ]
