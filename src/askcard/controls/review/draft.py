"""The draft of a review: the person's steps so far, and the decisions that they amount to."""

import base64
import uuid
import zlib
from array import array
from collections import defaultdict
from functools import cached_property
from itertools import compress

from pydantic import Field, NonNegativeInt

from askcard.controls.review.sheet import Decisions, RowDecision, Sheet
from askcard.model.base import Synced, TypedText
from askcard.model.control import ControlState

# A browser stores about 5 MB for all drafts together, and a row's hash takes 13 bytes of that.
_MOST_BULK_HASHES = 50_000


class RowDraft(Synced):
    """A row's decision. `hash` is of its values, and `verdict` a position among the options."""

    hash: str
    verdict: NonNegativeInt | None = None
    note: TypedText = ""
    edits: dict[str, TypedText] = Field(default_factory=dict)


class ReviewStep(Synced):
    """What one undo takes back."""

    # By position. A row that is not in this table is kept, under a negative number.
    rows: dict[int, RowDraft] = Field(default_factory=dict)
    # Of a bulk action: the table's hash and a packed code for each row, then the hashes of the
    # rows that it decided. Only Python reads these. A row in any step's `rows` overrules them.
    bulk: str = ""
    bulk_hashes: str = ""
    # How many more rows are decided after this step than before it.
    gained: int = 0


class ReviewState(ControlState, extra="ignore"):
    """`basis` names the table that the positions are in. The last `undone` steps await a redo."""

    basis: str = ""
    steps: list[ReviewStep] = Field(default_factory=list)
    undone: NonNegativeInt = 0

    def done(self) -> list[ReviewStep]:
        return self.steps[: -self.undone or None]

    def rows(self) -> dict[int, RowDraft]:
        return {at: row for step in self.done() for at, row in step.rows.items()}


class DraftReader:
    """Reads and writes the drafts of one sheet. A malformed one raises LookupError."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._everything = range(len(sheet.table))
        self.basis = uuid.uuid4().hex[:12]
        self._latest_bulk: tuple[list[str], Decisions] = [], sheet.settled

    def decisions(self, state: ReviewState) -> Decisions:
        state = self.carried(state)
        decisions, labels = self.after_bulk(state).copy(), self._sheet.labels
        for at, row in state.rows().items():
            if at >= 0:
                verdict = None if row.verdict is None else labels[row.verdict]
                decisions[at] = RowDecision(verdict, row.note, row.edits)
        return decisions

    def after_bulk(self, state: ReviewState) -> Decisions:
        """The settled decisions with the bulk actions, but without the rows changed one by one."""
        steps = [step for step in state.done() if step.bulk]
        if (key := [step.bulk for step in steps]) != self._latest_bulk[0]:
            decisions = self._sheet.settled.copy()
            for step in steps:
                self._apply_bulk(step, decisions)
            self._latest_bulk = key, decisions
        return self._latest_bulk[1]

    def row_draft(self, hash: str, decision: RowDecision) -> RowDraft:
        verdict = self._sheet.places.get(decision.verdict or "")
        return RowDraft(hash=hash, verdict=verdict, note=decision.note, edits=decision.edits)

    def with_step_to(self, new: Decisions, state: ReviewState) -> ReviewState:
        """`state` with one more step, after which it amounts to the decisions `new`."""
        sheet, old, by_hand = self._sheet, self.decisions(state), state.rows()
        typed = {*new.notes, *new.edits, *old.notes, *old.edits}
        single = {at for at in typed if new[at] != old[at]}
        codes = array("I", [0]) * len(self._everything)
        for at, (now, before) in enumerate(zip(new.verdicts, old.verdicts, strict=True)):
            # The grid must see which row has a unique verdict, so that is never packed.
            if now and not (before or at in by_hand or sheet.unique):
                codes[at] = sheet.places[now] + 1
            elif now != before:
                single.add(at)
        hashes = zip(sorted(single), sheet.table.hashes(sorted(single)), strict=True)
        rows = {at: self.row_draft(hash, new[at]) for at, hash in hashes}
        bulk = bulk_hashes = ""
        if any(codes):
            bulk = f"{self._table_hash}:{_packed(codes.tobytes())}"
            if new.count_decided() - sheet.settled.count_decided() <= _MOST_BULK_HASHES:
                positions = list(compress(self._everything, codes))
                bulk_hashes = _packed(" ".join(sheet.table.hashes(positions)).encode())
        gained = new.count_decided() - old.count_decided()
        step = ReviewStep(rows=rows, bulk=bulk, bulk_hashes=bulk_hashes, gained=gained)
        return ReviewState(basis=self.basis, steps=[*state.done(), step])

    def carried(self, state: ReviewState) -> ReviewState:
        """A draft of an earlier run, for this table. A row's decision follows its values."""
        if state.basis == self.basis or not state.steps:
            return state
        moves = self._moves({at: row.hash for s in state.steps for at, row in s.rows.items()})
        beneath, editable, steps = self._sheet.settled.copy(), self._sheet.editable, []
        is_decided: dict[int, bool] = {}  # of the rows that a step has changed one by one
        for step in state.steps:
            rows, gained = {}, sum(at not in is_decided for at in self._apply_bulk(step, beneath))
            for former, row in step.rows.items():
                at = moves[former]
                edits = {name: text for name, text in row.edits.items() if name in editable}
                rows[at] = row.model_copy(update={"edits": edits})
                if at >= 0:
                    was_decided = is_decided.get(at, beneath.verdicts[at] is not None)
                    is_decided[at] = row.verdict is not None
                    gained += is_decided[at] - was_decided
            steps.append(step.model_copy(update={"rows": rows, "gained": gained}))
        return ReviewState(basis=self.basis, steps=steps, undone=state.undone)

    def count_absent(self, state: ReviewState) -> int:
        """How many of the rows that a carried `state` decides cannot be found in this table."""
        absent = sum(at < 0 for at in state.rows())
        for step in state.done():
            absent += sum(map(bool, _codes_in(step))) - sum(map(bool, self._codes_here(step)))
        return absent

    def _moves(self, hashes: dict[int, str]) -> dict[int, int]:
        """From each former position to the one that its row has now, or to a negative number."""
        inside = [at for at in hashes if at in self._everything]
        found = zip(inside, self._sheet.table.hashes(inside), strict=True)
        unmoved = {at for at, hash in found if hash == hashes[at]}
        moves = {at: at for at in unmoved}
        sought = defaultdict(list)
        for former in sorted(hashes.keys() - unmoved):
            sought[hashes[former]].append(former)
        for at, hash in enumerate(self._row_hashes if sought else ()):
            if at not in unmoved and sought.get(hash):
                moves[sought[hash].pop(0)] = at
        return {former: -number for number, former in enumerate(hashes, 1)} | moves

    def _apply_bulk(self, step: ReviewStep, decisions: Decisions) -> list[int]:
        """Give the undecided rows their verdicts of a bulk action. Returns their positions."""
        codes = self._codes_here(step)
        rows = [at for at in compress(self._everything, codes) if decisions.verdicts[at] is None]
        for at in rows:
            decisions.verdicts[at] = self._sheet.labels[codes[at] - 1]
        return rows

    def _codes_here(self, step: ReviewStep) -> "array[int]":
        """The codes of a step's bulk action, for the rows of this table."""
        if not step.bulk or step.bulk.startswith(self._table_hash):
            return _codes_in(step)
        wanted = defaultdict(list)
        hashes = _unpacked(step.bulk_hashes).decode(errors="replace").split()
        for hash, code in zip(hashes, filter(None, _codes_in(step)), strict=False):
            wanted[hash].append(code)
        codes = array("I", [0]) * len(self._everything)
        # From the end, since the first of equal rows are those that were decided one by one.
        for at in reversed(self._everything if wanted else range(0)):
            if left := wanted.get(self._row_hashes[at]):
                codes[at] = left.pop()
        return codes

    @cached_property
    def _row_hashes(self) -> list[str]:
        return list(self._sheet.table.hashes(self._everything))

    @cached_property
    def _table_hash(self) -> str:
        return self._sheet.table.whole_hash() or self.basis


def _codes_in(step: ReviewStep) -> "array[int]":
    """For each row of the step's own table: 0, or the position of its verdict plus 1."""
    data = _unpacked(step.bulk.partition(":")[2])
    return array("I", data[: len(data) // 4 * 4])


def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def _unpacked(text: str) -> bytes:
    try:
        return zlib.decompress(base64.b64decode(text)) if text else b""
    except (ValueError, zlib.error) as error:
        raise LookupError("a bulk action cannot be read") from error
