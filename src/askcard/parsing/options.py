"""Turns the items of a list, or the rows of a table, into options."""

import re
from collections import Counter
from dataclasses import dataclass

from askcard.parsing import cues
from askcard.parsing.blocks import Row
from askcard.parsing.labels import Label, is_marked_recommended, is_other_option, read_label, unwrap
from askcard.parsing.lists import Item, Series, is_joiner
from askcard.parsing.markers import Family, Marker, read_opening
from askcard.parsing.phrases import words_of
from askcard.parsing.source import dedent, fold

_CELL_BORDER = re.compile(r"(?<!\\)\|")
_BARE_MARKER = re.compile(r"[*_]{0,2}#?([A-Za-z]|\d{1,3})[*_]{0,2}(?:\s?([(⭐].*))?")
_LONGEST_COLUMN_NAME = 40


@dataclass
class Choice:
    """An option before it is checked against its neighbours."""

    item: Item
    marker: Marker | None
    label: str
    description: str
    recommended: bool

    @property
    def name(self) -> str | None:
        return (self.marker and self.marker.name) or None


def read_choices(text: str, series: Series, end: int) -> list[Choice]:
    """The options of `series`, whose text stops at the offset `end` if not before."""
    if series.family is Family.TABLE:
        columns = cells_of(series.first)
        choices = [_from_cells(item, columns) for item in series.items]
    else:
        is_renamed = has_option_names(series)
        choices = [_from_item(text, item, end, is_renamed) for item in series.items]
    names = [choice.name.upper() for choice in choices if choice.name]
    if len(set(names)) < len(names):
        # Markdown counts a list of ones up. Other repeats name nothing.
        for number, choice in enumerate(choices, 1):
            choice.marker = Marker(Family.NUMBER, str(number)) if set(names) == {"1"} else None
    _tell_apart(choices)
    return choices


def has_option_names(series: Series) -> bool:
    """As in "1. **Option A: ...**", where the agent will go on to say "A"."""
    if series.family is not Family.NUMBER or len(series.items) < 2:
        return False
    markers = (read_opening(item.head.body, item.head.folded).marker for item in series.items)
    return all(marker and marker.family is Family.OPTION for marker in markers)


def is_hidden(choice: Choice) -> bool:
    # In a table, the words may stand in a later cell: "Short | Provide a different answer".
    is_typed = choice.marker is None and cues.OWN_ANSWER.names(fold(choice.description))
    return (is_typed or is_other_option(choice.label)) and not choice.recommended


def cells_of(row: Row) -> list[str]:
    line = row.body.partition("\n")[0].strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(line)]


def cell_marker(cell: str) -> tuple[Marker | None, str]:
    """A table cell's marker, which needs no punctuation when it is alone, and the rest."""
    if bare := _BARE_MARKER.fullmatch(fold(cell)):
        cell = f"{bare[1]}) {cell[bare.start(2) :] if bare[2] else ''}"
    marker, body_at, emphasis = read_opening(cell, fold(cell))
    if marker is None or marker.family is Family.BULLET:
        return None, cell
    return marker, (emphasis + cell[body_at:]).replace("****", "")


def unused_column_names(series: Series) -> list[str]:
    """The table's headings that say something, and that no option's description repeats."""
    columns = cells_of(series.first)
    used = {name for item in series.items for name, _ in _split_cells(item, columns)[2]}
    return [name for name in columns if name not in used and not _is_plain(name)]


def _from_item(text: str, item: Item, end: int, is_renamed: bool) -> Choice:
    head = item.head
    marker, line = head.marker, head.body[: len(head.body) - max(head.end - end, 0)]
    if is_renamed:
        marker, body_at, emphasis = read_opening(line, fold(line))
        line = emphasis + line[body_at:]
    label = read_label(line)
    rest = item.body[:-1] if item.body and is_joiner(item.body[-1]) else item.body
    if not label.text and rest and rest[0].is_prose and not rest[0].marker:
        below = read_label(rest[0].body)
        description = " ".join(filter(None, [label.description, below.description]))
        label = Label(below.text, description, label.recommended or below.recommended)
        rest = rest[1:]
    body = dedent(text[rest[0].start : rest[-1].end]).rstrip() if rest else ""
    description = "\n\n".join(filter(None, [label.description, body]))
    is_marked_below = bool(rest) and is_marked_recommended(f"({rest[0].body[:120].strip('()')})")
    recommended = label.recommended or is_marked_below
    return Choice(item, marker, label.text or _name(marker), description, recommended)


def _split_cells(
    item: Item, columns: list[str]
) -> tuple[Marker | None, str, list[tuple[str, str]]]:
    """A row's marker, the cell that names it, and its other cells under their headings."""
    cells = cells_of(item.head)
    marker, cells[0] = cell_marker(cells[0])
    at = next((n for n, cell in enumerate(cells) if _has_words(cell)), 0)
    mark = cells[0] if at and is_marked_recommended(cells[0]) else ""
    others = [
        (columns[n] if n < len(columns) and len(columns[n]) <= _LONGEST_COLUMN_NAME else "", cell)
        for n, cell in enumerate(cells)
        if cell and n != at and not (n == 0 and mark)
    ]
    return marker, f"{cells[at]} {mark}", others


def _has_words(cell: str) -> bool:
    return any(character.isalpha() for character in read_label(cell).text)


def _from_cells(item: Item, columns: list[str]) -> Choice:
    marker, named, others = _split_cells(item, columns)
    label = read_label(named)
    details = [cell if _is_plain(name) else f"{unwrap(name)}: {cell}" for name, cell in others]
    description = "\n\n".join(filter(None, [label.description, *details]))
    recommended = label.recommended or any(is_marked_recommended(f"({cell})") for _, cell in others)
    return Choice(item, marker, label.text or _name(marker), description, recommended)


def _is_plain(column: str) -> bool:
    return not column or cues.PLAIN_COLUMN.fills(words_of(fold(column)))


def _name(marker: Marker | None) -> str:
    """The label of an option that has no words of its own."""
    return f"{marker.word or 'Option'} {marker.name}".strip() if marker else "Option"


def _tell_apart(choices: list[Choice]) -> None:
    """An answer names its option by label, so no two may be the same."""
    counts = Counter(choice.label for choice in choices)
    taken = set(counts)
    for number, choice in enumerate(choices, 1):
        if counts[choice.label] == 1:
            continue
        detail, _, rest = choice.description.partition("\n")
        label = f"{choice.label}: {detail}"
        if detail[:1].isalnum() and label not in taken:
            choice.description = rest.strip("\n")
        else:
            label = choice.label
            while label in taken:
                label += f" ({choice.name or number})"
        choice.label = label
        taken.add(label)
