"""What the grid and Python say to each other. A verdict is its position among the options."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from askcard.controls.rows.draft import ReviewState, RowDraft
from askcard.model.base import Synced, TypedText
from askcard.model.control import ControlView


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
