"""The cells of a table's rows."""

import re

from askcard.parsing.phrases import cues, words_of
from askcard.parsing.source import fold
from askcard.parsing.structure.markers import Marker, read_opening
from askcard.parsing.structure.rows import Row

_CELL_BORDER = re.compile(r"(?<!\\)\|")
_BARE_MARKER = re.compile(r"[*_]{0,2}#?([A-Za-z]|\d{1,3})[*_]{0,2}(?:\s?([(⭐].*))?")
_LONGEST_COLUMN_NAME = 40


def cells_of(row: Row) -> list[str]:
    line = row.body.partition("\n")[0].strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(line)]


def named_cells(row: Row, columns: list[str]) -> list[tuple[str, str]]:
    """Each cell with its heading, unless that is too long to repeat."""
    names = iter(name if len(name) <= _LONGEST_COLUMN_NAME else "" for name in columns)
    return [(next(names, ""), cell) for cell in cells_of(row)]


def cell_marker(cell: str) -> tuple[Marker | None, str]:
    """A cell's marker, which needs no punctuation when it is alone, and the rest."""
    if bare := _BARE_MARKER.fullmatch(fold(cell)):
        cell = f"{bare[1]}) {cell[bare.start(2) :] if bare[2] else ''}"
    marker, body_at, emphasis = read_opening(cell, fold(cell))
    if marker is None or marker.family == "bullet":
        return None, cell
    return marker, (emphasis + cell[body_at:]).replace("****", "")


def is_plain_column(name: str) -> bool:
    """Whether a heading says nothing about its cells, as "Description" does."""
    return not name or cues.PLAIN_COLUMN.fills(words_of(name))


def captioned(name: str, cell: str) -> str:
    """The cell after its heading, unless that says nothing."""
    return cell if is_plain_column(name) else f"{name.strip('*_')}: {cell}"
