"""Replay for a review, in which each row is a decision of its own."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from askcard.controls.review import ReviewControl
from askcard.controls.review.sheet import Decisions, RowDecision
from askcard.log.claim import Claim, when_and_by_whom
from askcard.log.entry import LogEntry, RowLine, name_of_row, now, squeezed
from askcard.log.index import LogIndex, RowLines
from askcard.log.subject import labels_by_logged_text
from askcard.model import Offer, Request, Response
from askcard.model.control import Content
from askcard.model.response import answer_of, content_of
from askcard.model.secrets import masked_text
from askcard.render.compose import make_response
from askcard.text.fingerprint import digest
from askcard.text.tables import UNSURE
from askcard.text.wording import counted, with_header


class _Reviews(NamedTuple):
    """The logged reviews that had this very card, by id."""

    # This notebook's: of this cell, or under this key.
    own: dict[str, LogEntry]
    # The same in other notebooks, such as the original of a copy. They serve the other rows.
    inherited: set[str]
    other_cells: set[str]


@dataclass(kw_only=True)
class RowClaim(Claim):
    """It tells the review's sheet what the log knows, so that the card asks only for the rest."""

    control: ReviewControl
    # The line that stands for each row whose decision is certain, by position.
    _certain: dict[int, RowLine] = field(default_factory=dict)
    _is_decided: bool = False

    def replay(self) -> Response | None:
        """Settle the known rows. Returns a response if a person has seen every row as it is."""
        sheet = self.control.sheet
        if not self.is_replayable:
            return None
        self._settle()
        sheet.is_reopened = self._refresh
        if self._refresh or not 0 < len(self._certain) == len(sheet.table):
            return None
        self._is_decided = not sheet.left_undecided
        answer = answer_of(self.control.question, Content(data=sheet.settled.as_data()))
        return make_response(self._subject.request, [answer], source="replay")

    def provenance(self) -> list[str]:
        return when_and_by_whom("Decided", self._certain.values())

    def offer(self, shown: Request | None = None) -> Offer | None:
        """The offers are on the rows. For a change, all rows open, as the log has them by now."""
        if self._is_decided:
            sheet = self.control.sheet
            sheet.settled, sheet.is_reopened, self._certain = sheet.settled.copy(), True, {}
            self._settle()
        return None

    def note_repeat(self) -> None:
        """A row that a run asks about twice is one decision."""

    def record(self, response: Response) -> str:
        """Add a line for each row whose decision is new. Returns why that failed, or ""."""
        if response.outcome != "submitted" or not self.is_replayable:
            return ""
        sheet = self.control.sheet
        decisions = self.control.decisions(content_of(response.answers[0]))
        problem = self._save(response, decisions, range(len(sheet.table)))
        sheet.settled, sheet.offers, sheet.remark, self._is_decided = decisions, {}, "", True
        return problem

    def record_rows(self, rows: Mapping[int, RowDecision]) -> bool:
        """The other rows get no line: one would say that a person has left them undecided."""
        decisions = self.control.sheet.settled.copy()
        for at, decision in rows.items():
            decisions[at] = decision
        response = make_response(self._subject.request)
        if not self.is_replayable or self._save(response, decisions, rows):
            return False
        self.control.sheet.settled = decisions
        return True

    @cached_property
    def _rows(self) -> list[tuple[str | None, str]]:
        """Each row's id as it is logged, and the hash of its values."""
        sheet = self.control.sheet
        table, everything = sheet.table, range(len(sheet.table))
        if not table.ids:
            return [(None, key) for key in table.value_keys()]
        names = zip(table.names(everything), sheet.safe_names(everything), strict=True)
        ids = [name if name == safe else f"#{digest(name)}" for name, safe in names]
        return list(zip(ids, table.hashes(everything), strict=True))

    @cached_property
    def _labels(self) -> dict[str, str]:
        return labels_by_logged_text(self.control.sheet.labels)

    def _reviews(self, index: LogIndex) -> _Reviews:
        here, matches, is_keyed = self._here, self._subject.matches, self._subject.key is not None
        alike = [review for review in index.reviews.values() if review.match in matches]
        usable = {review.id for review in alike if is_keyed or here.may_be(review.place)}
        local = here.own(r for r in alike if here.may_be_in(r.place.notebook))
        own = {review.id: review for review in local if review.id in usable}
        return _Reviews(own, usable - own.keys(), {review.id for review in local} - usable)

    def _is_near(self, review: LogEntry, wording: str) -> bool:
        """Return whether `review` has this key or `wording`, or this cell no longer asks it."""
        if review.key is not None and self._subject.key is not None:
            return review.key == self._subject.key
        is_asked_too = self._usage.asked[self._here.origin.run_id, review.match] > 0
        is_replaced = self._here.may_be(review.place) and not is_asked_too
        return is_replaced or review.answers[0].question == wording

    def _settle(self) -> None:
        """Give the sheet each decision that is certain, and an offer for each other row."""
        sheet, wording = self.control.sheet, masked_text(with_header(self.control.question))
        with self._file.lock:
            index = self._file.index()
            own, inherited, _ = self._reviews(index)
            near = {id for id, review in index.reviews.items() if self._is_near(review, wording)}
            near.update(own, inherited)
            if not near:
                return
            can_replay, wordings = not self._subject.doubt, set()
            for at, (row, values) in enumerate(self._rows):
                if can_replay and UNSURE not in values:
                    lines = _same_values(index, own, row, values)
                    lines = lines or _same_values(index, inherited, row, values)
                    self._settle_row(at, index, lines)
                if sheet.settled.verdicts[at] is None:
                    lines = index.standing_rows(near, name_of_row(row, values))
                    if offered := self._offer_row(at, lines):
                        wordings.add(index.reviews[offered.review].answers[0].question)
        if sheet.unique:
            self._unsettle_rivals()
        sheet.remark = self._remark(wordings - {wording})

    def _settle_row(self, at: int, index: LogIndex, lines: RowLines) -> None:
        if not lines or index.doubt_about_row(lines):
            return
        sheet, line = self.control.sheet, lines[-1][1]
        decision = self._decision_in(line)
        if decision and not line.masked and not sheet.row_problem(decision):
            sheet.settled[at], self._certain[at] = decision, line
            if decision.verdict is None:
                sheet.left_undecided.add(at)

    def _offer_row(self, at: int, lines: RowLines) -> RowLine | None:
        """Offer what still fits of the latest verdict among `lines`, and return its line."""
        sheet = self.control.sheet
        for _, line in reversed(lines):
            decision = self._decision_in(line)
            if decision and decision.verdict:
                note, typed = ("", {}) if line.masked else (decision.note, decision.edits)
                edits = {n: text for n, text in typed.items() if not sheet.edit_problem(n, text)}
                sheet.offers[at] = RowDecision(decision.verdict, note, edits)
                return line
        return None

    def _decision_in(self, line: RowLine) -> RowDecision | None:
        """Return None for a withdrawal, and for a verdict that this review does not have."""
        verdict = line.verdict and self._labels.get(squeezed(line.verdict))
        if line.withdrawn or (line.verdict and not verdict):
            return None
        return RowDecision(verdict, line.note, line.edits or {})

    def _unsettle_rivals(self) -> None:
        """Rows that were decided on different days may have the same unique verdict."""
        sheet = self.control.sheet
        uses = Counter(filter(None, sheet.settled.verdicts))
        for at, verdict in enumerate(sheet.settled.verdicts):
            if verdict and uses[verdict] > 1:
                sheet.offers[at], sheet.settled[at] = sheet.settled[at], RowDecision()
                self._certain.pop(at, None)

    def _remark(self, other_wordings: set[str]) -> str:
        sheet, sentences = self.control.sheet, []
        if settled := sheet.settled.count_decided():
            sentences.append(f"The log has settled {counted(settled, 'row')}.")
        if sheet.offers:
            rows = counted(len(sheet.offers), "row")
            sentences.append(f"Last time's verdicts may no longer hold for {rows}.")
        sentences += [f"They were given to “{words}”." for words in sorted(other_wordings)[:3]]
        return " ".join(sentences)

    def _save(self, response: Response, decisions: Decisions, rows: Iterable[int]) -> str:
        """Write a line for each of `rows` whose decision is new. Returns why that failed, or ""."""
        settled = self.control.sheet.settled
        changed = [at for at in rows if at not in self._certain or decisions[at] != settled[at]]
        if not changed:
            return ""
        with self._file.lock:
            index, opening = self._file.index(), []
            own, _, other_cells = self._reviews(index)
            if not own:
                entry = self._entry_for(make_response(response.request))
                opening.append(entry.model_copy(update={"once": True, "has_rows": True}))
                own = {entry.id: entry}
            lines = self._new_lines(index, own, response, {at: decisions[at] for at in changed})
            # A refresh may be meant for another cell, and a cell without an id may be one, edited.
            may_correct = self._refresh or all(r.place.is_cell_without_id for r in own.values())
            withdrawals = _withdrawals(index, other_cells, lines.values()) if may_correct else []
            if problem := self._append(*opening, *withdrawals, *lines.values()):
                return problem
        self._certain |= lines
        return ""

    def _new_lines(
        self,
        index: LogIndex,
        own: dict[str, LogEntry],
        response: Response,
        decisions: dict[int, RowDecision],
    ) -> dict[int, RowLine]:
        review, time, lines = next(iter(own)), now(), {}
        author, via = self._signature(response)
        verdicts = {label: masked_text(label) for label in self.control.sheet.labels}
        for at, decision in decisions.items():
            row, values = self._rows[at]
            note = masked_text(decision.note)
            edits = {name: masked_text(text) for name, text in decision.edits.items()}
            lines[at] = RowLine(
                version=3,
                review=review,
                row=row,
                values=values,
                verdict=decision.verdict and verdicts[decision.verdict],
                note=note,
                edits=edits or None,
                time=time,
                author=author,
                via=via,
                masked=(note, edits) != (decision.note, decision.edits),
                replaces=tuple(line.id for _, line in _same_values(index, own, row, values)),
            )
        return lines


def _withdrawals(index: LogIndex, reviews: set[str], lines: Iterable[RowLine]) -> list[RowLine]:
    """Withdraw the verdicts of `reviews` that `lines` contradict, so that they are asked again."""
    return [
        old.withdrawal()
        for new in lines
        for _, old in _same_values(index, reviews, new.row, new.values)
        if new.verdict and old.reply != new.reply and not old.withdrawn
    ]


def _same_values(
    index: LogIndex, reviews: Container[str], row: str | None, values: str
) -> RowLines:
    """Return the standing lines of `reviews` that were written for this row with these values."""
    lines = index.standing_rows(reviews, name_of_row(row, values))
    return [(number, line) for number, line in lines if line.values == values]
