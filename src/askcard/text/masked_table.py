"""A table as it may be shown and stored: with a mask for each value whose name says "secret"."""

import copy
import sys
from typing import Any

from askcard.model.secrets import MASK, is_secret_name
from askcard.text.table_hash import as_table

# Up to this length, a pandas table may be settings or one record, whose row labels are names.
_MOST_NAMED_ROWS = 1_000


def masked_table(thing: Any) -> Any:
    """Return a masked copy of a table, a series or a dict of them, and anything else as it is."""
    if type(thing) is dict:
        return {name: masked_table(v) if as_table(v) else v for name, v in thing.items()}
    if type(thing).__name__ == "Styler":
        return _masked_styler(thing)
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(thing, pandas.Index):
        return _masked_index(thing)
    if pandas and isinstance(thing, pandas.Series):
        frame = thing.to_frame()
        hidden = _masked_frame(frame)
        return thing if hidden is frame else hidden.iloc[:, 0].rename(thing.name)
    if pandas and isinstance(thing, pandas.DataFrame):
        return _masked_frame(thing)
    table = as_table(thing)
    if not table or not (names := [name for name, _ in table.columns if _is_secret(name)]):
        return thing
    import narwhals.stable.v2 as nw

    wrapped = nw.from_native(thing, allow_series=True)
    whole = wrapped.to_frame() if isinstance(wrapped, nw.Series) else wrapped
    return whole.with_columns(nw.lit(MASK).alias(name) for name in names).to_native()


def _is_secret(label: object) -> bool:
    """A column under several headings has a tuple for its label."""
    parts = label if isinstance(label, tuple) else [label]
    return any(isinstance(part, str) and is_secret_name(part) for part in parts)


def _masked_index(index: Any) -> Any:
    if not any(map(_is_secret, index.names)):
        return index
    levels = _masked_frame(index.to_frame(index=False))
    return levels.set_index(list(levels)).index


def _masked_frame(frame: Any) -> Any:
    columns = [at for at, label in enumerate(frame.columns) if _is_secret(label)]
    labels = frame.index if len(frame) <= _MOST_NAMED_ROWS else []
    rows = [at for at, label in enumerate(labels) if _is_secret(label)]
    if not (columns or rows or any(map(_is_secret, frame.index.names))):
        return frame
    hidden = frame.astype(object) if rows else frame.copy()
    for at in columns:
        hidden.isetitem(at, MASK)
    for at in rows:  # a number there is a count, as in `frame.isna().sum()`
        hidden.iloc[at] = [MASK if isinstance(value, str) else value for value in hidden.iloc[at]]
    return hidden.set_axis(_masked_index(frame.index))


def _masked_styler(styler: Any) -> Any:
    columns = [label for label in styler.columns if _is_secret(label)]
    levels = [name for name in styler.index.names if _is_secret(name)]
    if not (columns or levels):
        return styler
    hidden = copy.deepcopy(styler).format(lambda _: MASK, subset=columns)
    return hidden.format_index(lambda _: MASK, level=levels) if levels else hidden
