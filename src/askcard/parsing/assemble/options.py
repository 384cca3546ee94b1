"""Turns the items of a list, the rows of a table or the parts of a sentence into options."""

from collections import Counter
from dataclasses import dataclass

from askcard.parsing.candidates.pairing import Finding
from askcard.parsing.phrases import cues, words_of
from askcard.parsing.source import dedent, fold
from askcard.parsing.structure import labels, tables
from askcard.parsing.structure.labels import Label
from askcard.parsing.structure.lists import Item, ItemList, is_joiner
from askcard.parsing.structure.markers import Marker, read_opening

_Cells = list[tuple[str, str]]


@dataclass
class RawOption:
    """An option before it is checked against its neighbours."""

    lines: range
    marker: Marker | None
    label: str
    description: str
    recommended: bool

    @property
    def name(self) -> str | None:
        return (self.marker and self.marker.name) or None


def read_options(text: str, finding: Finding) -> list[RawOption]:
    """The finding's options, hidden ones included."""
    listing, options = finding.options, []
    if listing is None:
        for part in finding.inline:
            label, aside, is_marked = labels.take_mark(part.text)
            marker = Marker("letter", part.marker) if part.marker else None
            lines = finding.ask.row.lines
            options.append(RawOption(lines, marker, label or part.text, aside, is_marked))
    elif listing.family == "table":
        columns = tables.cells_of(listing.first)
        options = [_from_cells(item, columns) for item in listing.items]
    else:
        end = options_end(finding)
        options = [_from_item(text, item, end, listing.has_option_names) for item in listing.items]
    names = [option.name.upper() for option in options if option.name]
    if len(set(names)) < len(names):
        # Markdown counts a list of ones up. Other repeats name nothing.
        for number, option in enumerate(options, 1):
            option.marker = Marker("number", str(number)) if set(names) == {"1"} else None
    _tell_apart(options)
    return options


def options_end(finding: Finding) -> int:
    """Where the text of its options stops. The question may close the last one's line."""
    last = finding.options.last if finding.options else finding.last_row
    return finding.ask.span[0] if finding.ask.row is last and finding.ask.start else last.end


def shown_options(text: str, finding: Finding, question: str) -> tuple[list[RawOption], list[str]]:
    """The options less those that the text box stands for, and any hints that those gave."""
    shown, hints = [], []
    for option in read_options(text, finding):
        # In a table, the words may stand in a later cell: "Short | Provide a different answer".
        is_typed = option.marker is None and cues.OWN_ANSWER.fills(words_of(option.description))
        is_other = labels.is_other_option(f"{option.label}: {option.description[:80]}", question)
        if option.recommended or not (is_typed or is_other):
            shown.append(option)
        elif option.description or not labels.says_only_other(option.label):
            hints.append(": ".join(filter(None, [option.label, option.description])))
    return shown, hints


def spare_headings(listing: ItemList) -> list[str]:
    """The table's headings that say something, and that no option's description repeats."""
    columns = tables.cells_of(listing.first)
    used = {name for item in listing.items for name, _ in _split_cells(item, columns)[2]}
    return [name for name in columns if name not in used and not tables.is_plain_column(name)]


def _from_item(text: str, item: Item, end: int, is_renamed: bool) -> RawOption:
    head = item.head
    marker, line = head.marker, head.body[: len(head.body) - max(head.end - end, 0)]
    if is_renamed:
        marker, body_at, emphasis = read_opening(line, fold(line))
        line = emphasis + line[body_at:]
    label = labels.read_label(line)
    rest = item.body[:-1] if item.body and is_joiner(item.body[-1]) else item.body
    if not label.text and rest and rest[0].is_prose and not rest[0].marker:
        below = labels.read_label(rest[0].body)
        description = " ".join(filter(None, [label.description, below.description]))
        label = Label(below.text, description, label.recommended or below.recommended)
        rest = rest[1:]
    body = dedent(text[rest[0].start : rest[-1].end]).rstrip() if rest else ""
    description = "\n\n".join(filter(None, [label.description, body]))
    recommended = label.recommended or (bool(rest) and _is_mark(rest[0].body[:120].strip("()")))
    lines = range(head.line + 1, item.last.last_line + 2)
    return RawOption(lines, marker, label.text or _name(marker), description, recommended)


def _split_cells(item: Item, columns: list[str]) -> tuple[Marker | None, str, _Cells]:
    """A row's marker, the cell that names it, and its other cells under their headings."""
    (name, first), *rest = tables.named_cells(item.head, columns)
    marker, first = tables.cell_marker(first)
    cells = [(name, first), *rest]
    at = next((n for n, (_, cell) in enumerate(cells) if _has_words(cell)), 0)
    mark = first if at and labels.is_marked_recommended(first) else ""
    others = [pair for n, pair in enumerate(cells) if pair[1] and n != at and (n or not mark)]
    return marker, f"{cells[at][1]} {mark}", others


def _has_words(cell: str) -> bool:
    return any(character.isalnum() for character in labels.read_label(cell).text)


def _from_cells(item: Item, columns: list[str]) -> RawOption:
    marker, named, others = _split_cells(item, columns)
    label = labels.read_label(named)
    details = [tables.captioned(name, cell) for name, cell in others]
    description = "\n\n".join(filter(None, [label.description, *details]))
    recommended = label.recommended or any(_is_mark(cell) for _, cell in others)
    return RawOption(item.head.lines, marker, label.text or _name(marker), description, recommended)


def _is_mark(text: str) -> bool:
    """Whether a cell or a line on its own says "recommended"."""
    return labels.is_marked_recommended(f"({text})")


def _name(marker: Marker | None) -> str:
    """The label of an option that has no words of its own."""
    return f"{marker.word or 'Option'} {marker.name}".strip() if marker else "Option"


def _tell_apart(options: list[RawOption]) -> None:
    """Extend equal labels until they differ, since an answer names its option by label."""
    taken = {option.label for option in options}
    counts = Counter(option.label for option in options)
    for number, option in enumerate(options, 1):
        if counts[option.label] == 1:
            continue
        detail, _, rest = option.description.partition("\n")
        label = f"{option.label}: {detail}"
        if detail[:1].isalnum() and label not in taken:
            option.description = rest.strip("\n")
        else:
            label = option.label
            while label in taken:
                label += f" ({option.name or number})"
        option.label = label
        taken.add(label)
