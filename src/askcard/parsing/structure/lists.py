"""Rows with markers, joined into lists whose items have bodies."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from askcard.parsing.lazy import lazy
from askcard.parsing.phrases import cues
from askcard.parsing.structure.markers import Marker, read_opening
from askcard.parsing.structure.rows import Row

_NAMED = ("option", "question")


@dataclass(eq=False)
class Item:
    """`head` is the row with the marker. The body ends before the row `limit` at the latest."""

    listing: "ItemList"
    head: Row
    limit: int = 0
    inner: list["ItemList"] = field(default_factory=list)

    @lazy
    def body(self) -> Sequence[Row]:
        rows = self.listing.rows[self.head.index + 1 : self.limit]
        if self is self.listing.items[-1]:
            return rows[: _last_body_length(self, rows)]
        return rows[: _body_length(self, rows)]

    @lazy
    def last(self) -> Row:
        return self.body[-1] if self.body else self.head

    def lists_within(self, reach: int = 0) -> list["ItemList"]:
        """The lists that start in its body, or at most `reach` rows below it."""
        stop = min(self.last.index + reach + 1, self.limit)
        return [listing for listing in self.inner if listing.first.index < stop]


@dataclass(eq=False)
class ItemList:
    """A list. If its markers skip or repeat, as in A, B, D, `broken` says how."""

    rows: Sequence[Row]
    marker: Marker
    first: Row
    outer: Item | None
    items: list[Item] = field(default_factory=list)
    broken: str = ""

    def __post_init__(self) -> None:
        self.family = self.marker.family  # of the first item's marker, and so of them all

    @lazy
    def last(self) -> Row:
        return self.items[-1].last

    @lazy
    def lead(self) -> Row | None:
        """The line of prose directly above."""
        above = self.rows[self.first.index - 1] if self.first.index else None
        return above if above and above.is_prose else None

    @property
    def parent(self) -> Item | None:
        """The item whose body holds this list."""
        return self.outer if self.outer and self.first.index <= self.outer.last.index else None

    @property
    def miscount(self) -> str:
        """How its markers fail to count from the first. Empty if they do not."""
        late = f"the list starts at {self.marker.name}" if self.marker.ordinal > 1 else ""
        return self.broken or late

    @lazy
    def has_option_names(self) -> bool:
        """Whether items read "1. **Option A: ...**", so that the agent will go on to say "A"."""
        if self.family != "number" or len(self.items) < 2:
            return False
        markers = (read_opening(item.head.body, item.head.folded)[0] for item in self.items)
        return all(marker and marker.family == "option" for marker in markers)


def read_lists(rows: Sequence[Row]) -> list[ItemList]:
    """Every list, in the order in which they start."""
    found: list[ItemList] = []
    stack: list[ItemList] = []

    def close(depth: int, at: int) -> None:
        while len(stack) > depth:
            stack.pop().items[-1].limit = at

    for row in rows:
        if not (stack or row.marker or row.kind == "table"):
            continue
        depth = _continued(stack, row) if row.marker or row.kind == "table" else None
        if depth is not None:
            close(depth + 1, row.index)
            listing = stack[depth]
            listing.items[-1].limit = row.index
            listing.items.append(Item(listing, row))
            continue
        depth = 0
        while depth < len(stack) and not _is_ended(stack[depth], row):
            depth += 1
        ended = stack[depth] if depth < len(stack) else None
        if ended and depth + 1 < len(stack) and _starts_afresh(ended, stack[depth + 1], row):
            del stack[depth]
            ended.items[-1].limit = stack[depth].first.index
        elif ended:
            close(depth, row.index)
        if started := _start(rows, row, stack[-1].items[-1] if stack else None):
            if ended and _breaks_count(ended, started):
                ended.broken = started.broken = _describe_break(ended, started)
            stack.append(started)
            found.append(started)
    close(0, len(rows))
    return found


def _start(rows: Sequence[Row], row: Row, outer: Item | None) -> ItemList | None:
    """The list whose first item is `row`. A table's `first` is its row of headings."""
    if row.marker:
        listing = ItemList(rows, row.marker, row, outer)
    elif row.kind == "table" and row.last_line == row.line:
        listing = ItemList(rows, Marker("table"), rows[row.index - 1], outer)
    else:
        return None
    listing.items.append(Item(listing, row))
    if outer:
        outer.inner.append(listing)
    return listing


def _continued(stack: list[ItemList], row: Row) -> int | None:
    """The depth of the open list that `row` is the next item of."""
    if row.marker is None:
        is_next_row = stack and stack[-1].family == "table" and row.last_line == row.line
        return len(stack) - 1 if is_next_row else None
    loose_match = None
    for depth in reversed(range(len(stack))):
        listing = stack[depth]
        previous = listing.items[-1].head
        if listing.family != row.marker.family or previous.marker is None:
            continue
        if listing.family == "bullet":
            if abs(previous.indent - row.indent) < 2:
                return depth
        elif _follows(listing, previous, row):
            if previous.marker.style == row.marker.style and abs(previous.indent - row.indent) < 2:
                return depth
            if previous.marker.style[0] == row.marker.style[0] and row.indent < previous.indent + 2:
                loose_match = depth
    return loose_match


def _follows(listing: ItemList, previous: Row, row: Row) -> bool:
    assert previous.marker
    assert row.marker
    if listing.family == "key":
        return listing.rows[row.index - 1] is previous
    if previous.level != row.level and listing.family not in _NAMED:
        return False
    if row.marker.ordinal == previous.marker.ordinal + 1:
        return True
    # Markdown lets every item be numbered 1.
    is_all_ones = row.marker == previous.marker and row.marker.name == "1" and not row.marker.word
    return is_all_ones and listing.rows[row.index - 1] is previous


def _is_ended(listing: ItemList, row: Row) -> bool:
    """Whether `row`, which continues no list, ends this one."""
    head = listing.first
    if listing.family == "table":
        return True
    if row.kind == "verbatim":
        return False
    if row.indent > head.indent + 1:
        return False
    if row.indent < head.indent - 1 or listing.family == "bullet":
        return True
    if row.marker and row.level == head.level and _is_alike(listing.marker, row.marker):
        return True
    # Numbers and names may run on under the next heading.
    return bool(row.level) and listing.family == "letter" and not 0 < head.level < row.level


def _starts_afresh(ended: ItemList, above: ItemList, row: Row) -> bool:
    """Whether `above` came after `ended`, not inside it, and holds the list that `row` starts."""
    head = above.items[-1].head
    is_header = above.family in _NAMED or head.is_title or head.has_question
    return is_header and _is_outside(ended.first, head) and not _is_ended(above, row)


def _is_alike(one: Marker, other: Marker) -> bool:
    return one.family == other.family and one.style == other.style


def _breaks_count(ended: ItemList, started: ItemList) -> bool:
    """Whether `started` is really the rest of `ended`, after a skipped or repeated marker."""
    if started.marker.ordinal <= 1 or not _is_alike(ended.marker, started.marker):
        return False
    return ended.family == "letter" or started.first.index <= ended.last.index + 1


def _describe_break(ended: ItemList, started: ItemList) -> str:
    last, name = ended.items[-1].head.marker or ended.marker, started.marker.name
    noun = "numbers" if name.isdecimal() else "letters"
    how = f"skip from {last.name} to" if started.marker.ordinal > last.ordinal else "repeat"
    return f"the {noun} do not run in order: they {how} {name}"


def _is_outside(head: Row, row: Row) -> bool:
    """Whether `row` is not indented under `head`."""
    return row.indent < head.indent + 2


def _body_length(item: Item, rows: Sequence[Row]) -> int:
    """How many of `rows` are the item's body: all, short of a heading over the next item."""
    length = len(rows)
    if item.listing.family != "option":
        above = item.head.level or 6
        length = next((n for n, row in enumerate(rows) if 0 < row.level <= above), length)
        if length and length == len(rows) and _is_group_title(item.head, rows[-1]):
            length -= 1
    while length and rows[length - 1].kind == "rule":
        length -= 1
    return length


def _is_group_title(head: Row, row: Row) -> bool:
    return row.gap and not row.marker and _is_outside(head, row) and row.is_title and not head.level


def _last_body_length(item: Item, rows: Sequence[Row]) -> int:
    """How many of `rows` are the last item's body.

    Nothing marks its end, so it gets as many paragraphs and questions as another item has.
    """
    head, siblings = item.head, item.listing.items[:-1]
    bodies = [[row for row in one.body if _is_outside(head, row)] for one in siblings]
    is_loose = any(bodies)
    paragraphs = max((sum(map(_is_paragraph, body)) for body in bodies), default=0)
    length, turning = len(rows), []
    for at, row in enumerate(rows):
        if not _is_outside(head, row):
            continue
        if _is_paragraph(row):
            paragraphs -= 1
        is_border = row.kind == "rule" or (row.level and not _has_heading_like(bodies, row))
        is_detail = (row.is_bullet or row.kind == "verbatim") and not (at and row.gap)
        if is_border or paragraphs < 0 or not (is_loose or (is_detail and head.is_title)):
            length = at
            break
        if turns_to_reader(row):
            turning.append(at)
    if not turning:
        return length
    allowed = max((sum(map(turns_to_reader, body)) for body in bodies), default=0)
    return turning[allowed] if allowed < len(turning) else length


def _has_heading_like(bodies: list[list[Row]], heading: Row) -> bool:
    return bool(bodies) and any(row.folded == heading.folded for row in bodies[0][:40])


def _is_paragraph(row: Row) -> bool:
    return row.kind == "text" and row.gap and not row.marker and not is_joiner(row)


def is_joiner(row: Row) -> bool:
    """An "or" on a line of its own, between two options."""
    return not row.marker and cues.JOINER.spells(row.folded.strip("*_-—,. ").lower())


def turns_to_reader(row: Row) -> bool:
    """Whether the row asks or recommends, as the prose after a list does."""
    if row.kind != "text":
        return False
    if row.marker:
        return not row.is_bullet and row.has_question
    opening = row.first_words
    return row.has_question or cues.RECOMMENDS.within(opening) or cues.BIDDING.within(opening)
