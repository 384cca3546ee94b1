"""Turns the items of a list, the rows of a table or the parts of a sentence into options."""

from collections import Counter
from dataclasses import dataclass

from askcard.parsing.candidates.pairing import Finding
from askcard.parsing.phrases import cues
from askcard.parsing.source import dedent, fold
from askcard.parsing.structure import labels, tables
from askcard.parsing.structure.labels import Label
from askcard.parsing.structure.lists import Item, ItemList, is_joiner
from askcard.parsing.structure.markers import Family, Marker, read_opening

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


def read_choices(text: str, finding: Finding) -> list[RawOption]:
    """The finding's options, hidden ones included."""
    listing, choices = finding.options, []
    if listing is None:
        for part in finding.inline:
            label, aside, is_marked = labels.take_mark(part.text)
            marker = Marker(Family.LETTER, part.marker) if part.marker else None
            lines = finding.ask.row.lines
            choices.append(RawOption(lines, marker, label or part.text, aside, is_marked))
    elif listing.family is Family.TABLE:
        columns = tables.cells_of(listing.first)
        choices = [_from_cells(item, columns) for item in listing.items]
    else:
        end = options_end(finding)
        choices = [_from_item(text, item, end, listing.has_option_names) for item in listing.items]
    names = [choice.name.upper() for choice in choices if choice.name]
    if len(set(names)) < len(names):
        # Markdown counts a list of ones up. Other repeats name nothing.
        for number, choice in enumerate(choices, 1):
            choice.marker = Marker(Family.NUMBER, str(number)) if set(names) == {"1"} else None
    _tell_apart(choices)
    return choices


def options_end(finding: Finding) -> int:
    """Where the text of its options stops. The question may close the last one's line."""
    last = finding.options.last if finding.options else finding.last_row
    return finding.ask.span[0] if finding.ask.row is last and finding.ask.start else last.end


def shown_choices(text: str, finding: Finding, question: str) -> tuple[list[RawOption], list[str]]:
    """The options less those that the text box stands for, and any hints that those gave."""
    shown, hints = [], []
    for choice in read_choices(text, finding):
        # In a table, the words may stand in a later cell: "Short | Provide a different answer".
        is_typed = choice.marker is None and cues.OWN_ANSWER.names(fold(choice.description))
        is_other = labels.is_other_option(f"{choice.label}: {choice.description[:80]}", question)
        if choice.recommended or not (is_typed or is_other):
            shown.append(choice)
        elif choice.description or not labels.says_only_other(choice.label):
            hints.append(": ".join(filter(None, [choice.label, choice.description])))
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
    is_marked_below = bool(rest) and labels.is_marked_recommended(
        f"({rest[0].body[:120].strip('()')})"
    )
    recommended = label.recommended or is_marked_below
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
    recommended = label.recommended or any(
        labels.is_marked_recommended(f"({cell})") for _, cell in others
    )
    return RawOption(item.head.lines, marker, label.text or _name(marker), description, recommended)


def _name(marker: Marker | None) -> str:
    """The label of an option that has no words of its own."""
    return f"{marker.word or 'Option'} {marker.name}".strip() if marker else "Option"


def _tell_apart(choices: list[RawOption]) -> None:
    """An answer names its option by label, so no two may be the same."""
    taken = {choice.label for choice in choices}
    counts = Counter(choice.label for choice in choices)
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
