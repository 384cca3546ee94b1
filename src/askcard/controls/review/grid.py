"""Serves the grid. Searching and sorting happen here, so only the rows in view are sent.

In its messages, a verdict is its position among the options.
"""

import difflib
import math
import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal

from pydantic import Field, NonNegativeInt

from askcard.controls.review.draft import DraftReader, ReviewState, RowDraft
from askcard.controls.review.sheet import Decisions, Sheet
from askcard.model import limits
from askcard.model.base import Synced, TypedText
from askcard.model.control import ControlView
from askcard.text.columns import Column, cell_text, is_null
from askcard.text.markdown import label_html, visible_text
from askcard.text.wording import counted

_PAGE_SIZE = 50
_CELL_CHARS = 120
_COMPARED_CHARS = 2000
_MOST_DECIMALS = 6
_LONGEST_COMPARED_BY_LETTER = 40


class ColumnView(Synced):
    name: str
    is_number: bool
    is_editable: bool


class FieldView(Synced):
    """For `compare`: a field, and the positions of its one or two columns."""

    name: str
    columns: list[int]


class RowView(Synced):
    position: int
    name: str
    # Null for a null. Long text is cut short.
    cells: list[str | None]
    # What the row has unless a step of the draft has it in `rows`.
    start: RowDraft
    offer: RowDraft | None
    suggestion: int | None
    # By column name: the whole text of an editable cell, and what is wrong with an edit.
    originals: dict[str, str]
    problems: dict[str, str]
    # How an edit was understood, where that is not as it was typed.
    readings: dict[str, str]
    # For a compared cell that differs: its text in pieces, of which every second one differs.
    pieces: dict[str, list[str]]


class Listing(Synced):
    """Which rows are shown, in which order. While `id` stays, a row that is decided stays too."""

    id: str = ""
    search: TypedText = ""
    sort: NonNegativeInt | None = None
    descending: bool = False
    only_undecided: bool = False


class GridQuery(Synced):
    """`page`: rows from `start`. `cell`: the whole text of column `target` at position `start`.

    `carry`: a draft from an earlier run, fitted to this table. `set` (to the verdict `target`),
    `suggested` and `offered`: the draft after that bulk action.
    """

    want: Literal["page", "cell", "carry", "set", "suggested", "offered"]
    state: ReviewState
    listing: Listing
    start: NonNegativeInt = 0
    target: NonNegativeInt = 0


class GridReply(Synced):
    count: int = 0
    rows: list[RowView] = Field(default_factory=list)
    state: ReviewState | None = None
    # A cell's text, or else something that the person should know.
    text: str = ""


class ReviewView(ControlView):
    basis: str
    count: int
    settled: int
    offered: int
    remark: str
    columns: list[ColumnView]
    labels: list[str]
    descriptions: dict[int, str]
    # Empty where there are too many verdicts, and each row has a picker.
    keys: list[str]
    unique: bool
    # With `unique`, the position of the settled row that has each verdict.
    taken: dict[int, int]
    # For `compare`: the names of the two sides, and the fields.
    sides: list[str]
    fields: list[FieldView]
    has_preview: bool
    has_suggestions: bool
    page_size: int
    listing: Listing
    first_page: GridReply


class Grid:
    """The rows of `sheet` while its settled decisions are those of `settled`."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.settled = sheet.settled
        self.drafts = DraftReader(sheet)
        table = sheet.table
        # The first column names the row.
        numbers = Column("#", range(1, len(table) + 1))
        first = table.ids if len(table.ids) == 1 else [numbers]
        self._columns = [*first, *table.numbering, *(c for c in table.columns if c not in first)]
        self._listed: tuple[Listing, Sequence[int]] | None = None

    def view(self) -> ReviewView:
        sheet = self._sheet
        settled = sheet.settled.count_decided()
        listing = Listing(only_undecided=0 < settled < len(sheet.table) and not sheet.is_reopened)
        page = self._page(GridQuery(want="page", state=ReviewState(), listing=listing))
        verdicts = enumerate(sheet.settled.verdicts if sheet.unique else ())
        return ReviewView(
            kind="review",
            basis=self.drafts.basis,
            count=len(sheet.table),
            settled=settled,
            offered=len(sheet.offers),
            remark=sheet.remark,
            columns=list(map(self._column_view, self._columns)),
            labels=[
                o.label if o.literal else visible_text(label_html(o.label, literal=False))
                for o in sheet.options
            ],
            descriptions={at: o.description for at, o in enumerate(sheet.options) if o.description},
            keys=sheet.keys,
            unique=sheet.unique,
            taken={sheet.places[label]: at for at, label in verdicts if label},
            sides=[end.strip("_ .-") or "first" for end in sheet.suffixes],
            fields=self._fields(),
            has_preview=sheet.preview is not None,
            has_suggestions=sheet.has_suggestions,
            page_size=_PAGE_SIZE,
            listing=listing,
            first_page=page,
        )

    def reply(self, query: GridQuery) -> GridReply:
        if query.want == "cell":
            (value,) = self._columns[query.target].readable([query.start])
            return GridReply(text=_cut(cell_text(value), limits.MAX_CUSTOM_BYTES))
        state = self.drafts.carried(query.state)
        if query.want == "carry":
            absent = self.drafts.count_absent(state)
            text = f"Left out: your decisions on {counted(absent, 'row')} not found in this table."
            return GridReply(state=state, text=text if absent else "")
        query = query.model_copy(update={"state": state})
        return self._page(query) if query.want == "page" else self._bulk(query)

    def _column_view(self, column: Column) -> ColumnView:
        is_editable = column in self._sheet.editable.values()
        return ColumnView(name=column.name, is_number=column.is_number, is_editable=is_editable)

    def _fields(self) -> list[FieldView]:
        pairs, place = self._sheet.pairs, self._columns.index
        paired = {column for pair in pairs.values() for column in pair}
        single = [column for column in self._columns[1:] if pairs and column not in paired]
        return [
            *(FieldView(name=name, columns=list(map(place, pair))) for name, pair in pairs.items()),
            *(FieldView(name=column.name, columns=[place(column)]) for column in single),
        ]

    def _order(self, query: GridQuery) -> Sequence[int]:
        """The positions of the rows that the query's listing shows."""
        listing, count = query.listing, len(self._sheet.table)
        if self._listed and self._listed[0] == listing:
            return self._listed[1]
        order: Sequence[int] = range(count)
        if listing.sort is not None:
            order = self._columns[listing.sort].order(descending=listing.descending)
        if listing.search or listing.only_undecided:
            decisions = self.drafts.decisions(query.state)
            for word in listing.search.lower().split():
                found = bytearray(count)
                for at in self._holding(word, decisions):
                    found[at] = True
                order = array("I", (at for at in order if found[at]))
            if listing.only_undecided:
                order = array("I", (at for at in order if decisions.verdicts[at] is None))
        self._listed = listing, order
        return order

    def _holding(self, word: str, decisions: Decisions) -> Iterator[int]:
        """The positions of the rows that have `word` in a value, an edit or the note."""
        for column in [*self._sheet.table.numbering, *self._sheet.table.columns]:
            yield from column.holding(word)
        # A number may be shown with other decimals than it has, as 11.50 for 11.5.
        for column, decimals in self._decimals.items():
            if decimals and len(word.partition(".")[2]) == decimals:
                values = ((at, value) for at, value in enumerate(column) if not is_null(value))
                rounded = [at for at, value in values if f"{value:.{decimals}f}".endswith(word)]
                for at, value in zip(rounded, column.readable(rounded), strict=True):
                    if word in (self._shown(column, value) or ""):
                        yield at
        for at in {*decisions.notes, *decisions.edits}:
            _, note, edits = decisions[at]
            if word in " ".join([note, *edits.values()]).lower():
                yield at

    def _bulk(self, query: GridQuery) -> GridReply:
        sheet, decisions = self._sheet, self.drafts.decisions(query.state)
        rows = [at for at in self._order(query) if decisions.verdicts[at] is None]
        if query.want == "set":
            sheet.fill(decisions, rows, [sheet.labels[query.target]] * len(rows))
        elif query.want == "suggested":
            rows = [at for at in rows if at not in sheet.offers]  # their badge is another one
            sheet.fill(decisions, rows, sheet.suggestions(rows))
        else:
            rows = [at for at in rows if at in sheet.offers]
            sheet.fill(decisions, rows, (sheet.offers[at].verdict for at in rows))
            for at in rows:  # what the person has typed since is newer
                now, then = decisions[at], sheet.offers[at]
                decisions[at] = now._replace(
                    note=now.note or then.note, edits=then.edits | now.edits
                )
        state = self.drafts.with_step_to(decisions, query.state)
        return GridReply(state=state, text=f"Set {counted(state.steps[-1].gained, 'row')}.")

    def _page(self, query: GridQuery) -> GridReply:
        sheet, order = self._sheet, self._order(query)
        positions = list(order[query.start : query.start + _PAGE_SIZE])
        beneath, by_hand, failure = self.drafts.after_bulk(query.state), query.state.rows(), ""
        try:
            suggested = list(sheet.suggestions(positions))
        except Exception as error:  # of the caller's function; the rows must still be shown
            suggested = [None] * len(positions)
            failure = f"The suggestions failed: {type(error).__name__}: {error}"
        taken = zip(*(column.readable(positions) for column in self._columns), strict=True)
        hashes, names = sheet.table.hashes(positions), sheet.table.names(positions)
        rows = []
        for at, cells, hash, name, label in zip(
            positions, taken, hashes, names, suggested, strict=True
        ):
            values = dict(zip(self._columns, cells, strict=True))
            edits = (by_hand.get(at) or beneath[at]).edits
            problems = {n: p for n, text in edits.items() if (p := sheet.edit_problem(n, text))}
            readings = {
                n: cell_text(sheet.edited_value(n, edits[n])) for n in edits.keys() - problems
            }
            offer = sheet.offers.get(at)
            row = RowView(
                position=at,
                name=name,
                cells=[self._shown(column, value) for column, value in values.items()],
                start=self.drafts.row_draft(hash, beneath[at]),
                offer=offer and self.drafts.row_draft(hash, offer),
                suggestion=sheet.places.get(label or ""),
                originals={n: cell_text(values[column]) for n, column in sheet.editable.items()},
                problems=problems,
                readings={n: text for n, text in readings.items() if text != edits[n]},
                pieces=self._pieces(values),
            )
            rows.append(row)
        return GridReply(count=len(order), rows=rows, text=failure)

    def _pieces(self, values: dict[Column, Any]) -> dict[str, list[str]]:
        pieces = {}
        for pair in self._sheet.pairs.values():
            left, right = (cell_text(values[column]) for column in pair)
            if left != right:
                pieces[pair[0].name], pieces[pair[1].name] = _differences(left, right)
        return pieces

    def _shown(self, column: Column, value: object) -> str | None:
        """A cell's text. A float gets its column's decimals, unless that would change it."""
        if is_null(value):
            return None
        if isinstance(value, float) and column in self._decimals and abs(value) < 1e15:
            decimals = self._decimals[column]
            aligned = f"{value:.{decimals}f}"
            tolerance = 1e-3 if decimals == _MOST_DECIMALS else 1e-15
            if math.isclose(float(aligned), value, rel_tol=tolerance):
                return aligned
        return _cut(cell_text(value), _COMPARED_CHARS if self._sheet.pairs else _CELL_CHARS)

    @cached_property
    def _decimals(self) -> dict[Column, int]:
        """How many decimals line up the points of each column, going by its first rows."""
        first = range(min(len(self._sheet.table), _PAGE_SIZE))
        decimals = {}
        for column in self._columns:
            if column.type is float:
                fractions = (
                    f"{value:.{_MOST_DECIMALS}f}".rstrip("0").partition(".")[2]
                    for value in column.readable(first)
                    if not is_null(value)
                )
                decimals[column] = max(map(len, fractions), default=0)
        return decimals


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def _differences(left: str, right: str) -> tuple[list[str], list[str]]:
    """Each text in pieces, of which the first is in both, the second is not, and so on."""
    texts = [_cut(left, _COMPARED_CHARS), _cut(right, _COMPARED_CHARS)]
    if texts[0] == texts[1]:  # they differ further on
        return [texts[0][:-1], "…"], [texts[1][:-1], "…"]
    is_short = max(map(len, texts)) <= _LONGEST_COMPARED_BY_LETTER
    a: Sequence[str] = texts[0]
    b: Sequence[str] = texts[1]
    # Letters that unlike texts happen to have in common would only confuse.
    if not is_short or difflib.SequenceMatcher(None, a, b).ratio() < 0.75:
        a, b = (re.findall(r"\w+|\W", text) for text in texts)
    sides: tuple[list[str], list[str]] = [], []
    for tag, a0, a1, b0, b1 in difflib.SequenceMatcher(None, a, b).get_opcodes():
        parts = a[a0:a1], b[b0:b1]
        for pieces, part in zip(sides, parts, strict=True):
            if not pieces and tag != "equal":
                pieces.append("")
            pieces.append("".join(part))
    return sides
