"""The control of a review. Its answer is `Decisions.as_data()`, in `Content.data`."""

import html
from collections import Counter
from collections.abc import Collection
from functools import partial
from itertools import islice
from typing import Any

from pydantic import JsonValue, ValidationError

from askcard.controls.choice import recommended_picks
from askcard.controls.review.draft import ReviewState
from askcard.controls.review.grid import Grid, GridQuery, GridReply, ReviewView
from askcard.controls.review.sheet import Decisions, Sheet, decisions_in
from askcard.model import Question
from askcard.model.control import Content, Control, Frame, Record, RecordRow
from askcard.model.previews import Drawing
from askcard.model.secrets import masked_text
from askcard.text.plaintext import one_line
from askcard.text.previews import draw_preview
from askcard.text.wording import counted

_ROWS_IN_RECORD = 8
_ROWS_FOR_AGENT = 100
_VERDICTS_COUNTED = 12
_LONGEST_IN_RECORD = 160


class ReviewControl(Control[ReviewState, ReviewView]):
    State = ReviewState

    def __init__(self, question: Question, sheet: Sheet) -> None:
        super().__init__(question)
        self.sheet = sheet
        self._latest_grid: Grid | None = None

    @property
    def _grid(self) -> Grid:
        """A new one whenever more rows are settled, since a draft counts from those."""
        if self._latest_grid is None or self._latest_grid.settled is not self.sheet.settled:
            self._latest_grid = Grid(self.sheet)
        return self._latest_grid

    def view(self) -> ReviewView:
        return self._grid.view()

    def frame(self) -> Frame:
        return Frame()

    def preview(self, position: int, mime_types: Collection[str] = ()) -> Drawing:
        table, make = self.sheet.table, self.sheet.preview
        if make is None or position >= len(table):
            return Drawing("")
        return draw_preview(partial(make, table.dicts([position])[0]), mime_types)

    def exchange(self, data: JsonValue) -> JsonValue:
        try:
            reply = self._grid.reply(GridQuery.model_validate(data))
        except Exception as error:  # the caller's `suggest` and objects may raise anything
            reply = GridReply(text=f"That failed: {type(error).__name__}: {error}")
        return reply.model_dump(mode="json")

    def content(self, state: ReviewState) -> Content:
        return Content(data=self._grid.drafts.decisions(state).as_data())

    def state_of(self, content: Content) -> ReviewState:
        if content.is_blank:
            return ReviewState()
        return self._grid.drafts.with_step_to(self.decisions(content), ReviewState())

    def recommendation(self) -> Content | None:
        """The settled rows with the suggestions for the others, or else a recommended verdict."""
        sheet, decisions = self.sheet, self.sheet.settled.copy()
        rows = sheet.unseen()
        sheet.fill(decisions, rows, sheet.suggestions(rows))
        if decisions == sheet.settled:
            return recommended_picks(self.question)
        return Content(data=decisions.as_data())

    def problem(self, content: Content) -> str | None:
        try:
            if not content.custom and len(content.selected) == (1 if content.data is None else 0):
                return self.sheet.problem(self.decisions(content))
        except ValidationError:
            pass
        return 'A review is answered in `data`, as {"verdicts": [a label or None for each row]}.'

    def value(self, content: Content) -> Any:
        return self.sheet.result(self.decisions(content))

    def decisions(self, content: Content) -> Decisions:
        """Without an answer, the settled rows still stand. A lone pick is for all the others."""
        if content.data is not None:
            return decisions_in(content.data)
        decisions = self.sheet.settled.copy()
        for at in decisions.undecided() if content.selected else ():
            decisions.verdicts[at] = content.selected[0]
        return decisions

    def counts(self, decisions: Decisions) -> str:
        """Such as "12 Keep, 3 Drop, 1 undecided, 2 edited"."""
        uses = Counter(filter(None, decisions.verdicts))
        parts = [f"{uses[label]:,} {label}" for label in self.sheet.labels if label in uses]
        if len(parts) > _VERDICTS_COUNTED or (parts and self.sheet.unique):
            parts = [f"{uses.total():,} decided"]
        others = {"undecided": decisions.verdicts.count(None), "edited": len(decisions.edits)}
        return ", ".join([*parts, *(f"{n:,} {word}" for word, n in others.items() if n)])

    def summary(self, content: Content, remark: str) -> list[str]:
        """The agent gets ids, verdicts, notes and edits, and none of the rows' other values."""
        decisions = self.decisions(content)
        counts = f"{counted(len(decisions.verdicts), 'row')}: {self.counts(decisions)}{remark}"
        return [counts, *self._lines(decisions, _ROWS_FOR_AGENT)]

    def record(self, content: Content, *, is_default: bool) -> Record:
        decisions = self.decisions(content)
        if content.is_blank and not decisions.count_decided():
            return Record([])
        counts = html.escape(self.counts(decisions))
        rows = [RecordRow("✓" if decisions.count_decided() else "", counts, counts)]
        for line in self._lines(decisions, _ROWS_IN_RECORD):
            short = line if len(line) <= _LONGEST_IN_RECORD else f"{line[:_LONGEST_IN_RECORD]}…"
            rows.append(RecordRow("", html.escape(short)))
        return Record(rows, word="Reviewed")

    def _lines(self, decisions: Decisions, most: int) -> list[str]:
        """A line for each of the first `most` rows with a decision, and a count of the rest."""
        typed = {*decisions.notes, *decisions.edits}
        rows = (at for at, verdict in enumerate(decisions.verdicts) if verdict or at in typed)
        first, lines = list(islice(rows, most)), []
        for at, name in zip(first, self.sheet.safe_names(first), strict=True):
            lines.append(one_line(f"Row {name}: {masked_text(decisions[at].summary())}"))
        if more := sum(1 for _ in rows):
            lines.append(f"and {more:,} more")
        return lines
