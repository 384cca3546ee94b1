"""Between the grid's small draft and a decision for every row."""

import base64
import uuid
import zlib
from array import array
from collections import defaultdict
from functools import cached_property

from askcard.controls.rows.decisions import Decisions, RowDecision
from askcard.controls.rows.protocol import ReviewState, RowDraft
from askcard.controls.rows.sheet import Sheet


class DraftReader:
    """Reads and writes the drafts of one sheet. A malformed one raises LookupError."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._everything = range(len(sheet.table))
        self.basis = uuid.uuid4().hex[:12]
        self._unpacked: tuple[str, Decisions] | None = None

    def decisions(self, state: ReviewState) -> Decisions:
        state = self.carried(state)
        decisions, labels = self.beneath(state).copy(), self._sheet.labels
        for at, row in state.rows.items():
            if at >= 0:
                verdict = None if row.verdict is None else labels[row.verdict]
                decisions[at] = RowDecision(verdict, row.note, row.edits)
        return decisions

    def beneath(self, state: ReviewState) -> Decisions:
        """The settled decisions with the bulk actions, but without the rows changed by hand."""
        if not state.bulk:
            return self._sheet.settled
        if self._unpacked is None or self._unpacked[0] != state.bulk:
            decisions, codes = self._sheet.settled.copy(), array("I")
            try:
                packed = base64.b64decode(state.bulk.partition(":")[2])
                codes.frombytes(zlib.decompress(packed))
            except (ValueError, zlib.error) as error:
                raise LookupError("the bulk actions cannot be read") from error
            for at, code in enumerate(codes):
                if code:
                    decisions.verdicts[at] = self._sheet.labels[code - 1]
            self._unpacked = state.bulk, decisions
        return self._unpacked[1]

    def row_draft(self, hash: str, decision: RowDecision) -> RowDraft:
        verdict = self._sheet.places.get(decision.verdict or "")
        return RowDraft(hash=hash, verdict=verdict, note=decision.note, edits=decision.edits)

    def state(self, decisions: Decisions, earlier: ReviewState) -> ReviewState:
        """The draft for `decisions`. The rows that `earlier` has one by one stay so."""
        sheet, settled = self._sheet, self._sheet.settled
        touched = {*decisions.notes, *decisions.edits, *settled.notes, *settled.edits}
        single = {at for at in touched if decisions[at] != settled[at]}
        single.update(at for at in earlier.rows if at >= 0)
        codes = array("I", [0]) * len(self._everything)
        for at, (now, before) in enumerate(zip(decisions.verdicts, settled.verdicts, strict=True)):
            if now == before or at in single:
                continue
            if now is None or sheet.unique:  # the grid must see who has each unique verdict
                single.add(at)
            else:
                codes[at] = sheet.places[now] + 1
        positions = sorted(single)
        rows = {at: row for at, row in earlier.rows.items() if at < 0}
        for at, hash in zip(positions, sheet.table.hashes(positions), strict=True):
            rows[at] = self.row_draft(hash, decisions[at])
        bulk = ""
        if any(codes):
            bulk = f"{self._table_hash}:{base64.b64encode(zlib.compress(codes)).decode()}"
        gained = decisions.count_decided() - settled.count_decided()
        return ReviewState(basis=self.basis, rows=rows, bulk=bulk, gained=gained)

    def carried(self, state: ReviewState) -> ReviewState:
        """`state` for this table. A row's decision follows its values, wherever it is now.

        Bulk actions hold only for the very same table.
        """
        if state.basis == self.basis or not (state.rows or state.bulk):
            return state
        table = self._sheet.table
        inside = [at for at in state.rows if at in self._everything]
        found = zip(inside, table.hashes(inside), strict=True)
        rows = {at: state.rows[at] for at, hash in found if hash == state.rows[at].hash}
        moved = defaultdict(list)
        for at, row in state.rows.items():
            if at not in rows:
                moved[row.hash].append(row)
        for at, hash in enumerate(table.hashes(self._everything) if moved else ()):
            if at not in rows and moved.get(hash):
                rows[at] = moved[hash].pop(0)
        for at, row in rows.items():
            edits = {name: text for name, text in row.edits.items() if name in self._sheet.editable}
            rows[at] = row.model_copy(update={"edits": edits})
        absent = (row for twins in moved.values() for row in twins)
        rows.update((-number, row) for number, row in enumerate(absent, 1))
        is_same_table = state.bulk and state.bulk.startswith(self._table_hash)
        state = ReviewState(basis=self.basis, rows=rows, bulk=state.bulk if is_same_table else "")
        gained = self.decisions(state).count_decided() - self._sheet.settled.count_decided()
        return state.model_copy(update={"gained": gained})

    @cached_property
    def _table_hash(self) -> str:
        return self._sheet.table.whole_hash() or self.basis
