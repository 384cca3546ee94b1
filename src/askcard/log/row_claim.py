"""Replay for a review, in which each row is a decision of its own."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from askcard.controls.rows import ReviewControl
from askcard.controls.rows.sheet import Decisions, RowDecision, Sheet
from askcard.log.claim import Claim, day_of
from askcard.log.entry import LogEntry, now, read_time
from askcard.log.index import LogIndex
from askcard.log.masking import without_secrets
from askcard.log.row_lines import RowLine, name_of_row
from askcard.model import Offer, Request, Response
from askcard.model.control import Content, control_of
from askcard.model.errors import warn
from askcard.model.response import answer_of, content_of
from askcard.model.secrets import masked_text
from askcard.render.compose import make_response
from askcard.text.fingerprint import digest
from askcard.text.tables import UNSURE
from askcard.text.wording import counted, with_header


@dataclass
class RowClaim(Claim):
    """It tells the review's sheet what the log knows, so that the card asks only for the rest."""

    # The line that stands for each row whose decision is certain, by position.
    _certain: dict[int, RowLine] = field(default_factory=dict)
    _is_decided: bool = False

    @cached_property
    def _control(self) -> ReviewControl:
        control = control_of(self._subject.request.questions[0])
        assert isinstance(control, ReviewControl)
        return control

    @property
    def _sheet(self) -> Sheet:
        return self._control.sheet

    @cached_property
    def _wording(self) -> str:
        return masked_text(with_header(self._control.question))

    def replay(self) -> Response | None:
        """Settle the known rows. Returns a response if a person has seen every row as it is."""
        sheet = self._sheet
        if not self.is_replayable:
            return None
        with self._file.lock:
            self._settle(self._file.index())
        sheet.is_reopened = self._refresh
        if self._refresh or not 0 < len(self._certain) == len(sheet.table):
            return None
        self._is_decided = not sheet.left_undecided
        answer = answer_of(self._control.question, Content(data=sheet.settled.as_data()))
        return make_response(self._subject.request, [answer], source="replay")

    def provenance(self) -> list[str]:
        lines = self._certain.values()
        times = sorted(filter(None, map(read_time, {line.time for line in lines})))
        days = list(dict.fromkeys(map(day_of, times)))
        authors = sorted({line.author for line in lines if line.author})
        when = (
            f"from {days[0]} to {days[-1]}" if len(days) > 1 else "".join(f"on {d}" for d in days)
        )
        given = [when, f"by {', '.join(authors)}" if authors else ""]
        return [f"Decided {' '.join(filter(None, given))}."] if any(given) else []

    def offer(self, shown: Request | None = None) -> Offer | None:
        """The offers are on the rows themselves. For a change, the grid opens on all of them."""
        self._sheet.is_reopened |= self._is_decided
        return None

    def note_repeat(self) -> None:
        """A row that a run asks about twice is one decision."""

    def record(self, response: Response) -> str:
        """Add a line for each row whose decision is new. Returns why that failed, or ""."""
        if response.outcome != "submitted" or not self.is_replayable:
            return ""
        decisions = self._control.decisions(content_of(response.answers[0]))
        lines, problem = self._append_rows(response, decisions, range(len(self._rows)))
        if problem:
            warn(f"{problem} All {counted(len(lines), 'row')} are still returned ({now()}).")
        self._certain |= lines
        self._sheet.settled, self._sheet.offers, self._sheet.remark = decisions, {}, ""
        self._is_decided = True
        return problem

    def record_rows(self, rows: Mapping[int, RowDecision]) -> bool:
        """The other rows get no line: one would say that a person has left them undecided."""
        if not self.is_replayable:
            return False
        decisions = self._sheet.settled.copy()
        for at, decision in rows.items():
            decisions[at] = decision
        lines, problem = self._append_rows(make_response(self._subject.request), decisions, rows)
        if problem:
            warn(problem)
            return False
        self._certain |= lines
        self._sheet.settled = decisions
        return True

    def _append_rows(
        self, response: Response, decisions: Decisions, rows: Iterable[int]
    ) -> tuple[dict[int, RowLine], str]:
        """Returns the new lines by position, and why they could not be written, or ""."""
        with self._file.lock:
            index = self._file.index()
            reviews = self._same_reviews(index)
            opening = [] if reviews else [self._opening_entry(response)]
            lines = self._new_lines(index, response, decisions, rows, reviews or [opening[0].id])
            try:
                if lines:
                    self._file.append(*opening, *lines.values())
            except OSError as error:
                return lines, f"The verdicts were not saved to {self._file.path}: {error}."
        return lines, ""

    @cached_property
    def _rows(self) -> list[tuple[str | None, str]]:
        """Each row's id as it is logged, and the hash of its values."""
        table, everything = self._sheet.table, range(len(self._sheet.table))
        if table.ids:
            names = zip(table.names(everything), self._sheet.safe_names(everything), strict=True)
            ids = [name if name == safe else f"#{digest(name)}" for name, safe in names]
            return list(zip(ids, table.hashes(everything), strict=True))
        return [(None, key) for key in table.value_keys()]

    @cached_property
    def _labels(self) -> dict[str, str]:
        """Each verdict's label by what the log has for it, unless two are logged alike."""
        logged = {label: masked_text(label) for label in self._sheet.labels}
        uses = Counter(logged.values())
        return {text: label for label, text in logged.items() if uses[text] == 1}

    def _same_reviews(self, index: LogIndex) -> list[str]:
        """The ids of the logged reviews that had this very card, here or under this key."""
        here, same = self._here, self._subject.matches
        found = [entry for entry in index.rows.reviews.values() if entry.match in same]
        if self._subject.key is None:
            found = here.own(entry for entry in found if here.may_be(entry.place))
        return [entry.id for entry in found]

    def _near_reviews(self, index: LogIndex) -> list[str]:
        """Those with this key or these words, and those that this cell no longer asks."""
        subject = self._subject

        def is_near(entry: LogEntry) -> bool:
            if entry.key is not None and subject.key is not None:
                return entry.key == subject.key
            is_asked_too = self._usage.asked[self._here.origin.run_id, entry.match] > 0
            is_replaced = self._here.may_be(entry.place) and not is_asked_too
            return is_replaced or entry.answers[0].question == self._wording

        return [entry.id for entry in index.rows.reviews.values() if is_near(entry)]

    def _settle(self, index: LogIndex) -> None:
        sheet, same = self._sheet, self._same_reviews(index)
        near = list({*same, *self._near_reviews(index)})
        if not near:
            return
        wordings = set()
        for at, (row, values) in enumerate(self._rows):
            name = name_of_row(row, values)
            exact = [each for each in index.rows.standing(same, name) if each[1].values == values]
            line = exact[-1][1] if exact and not index.doubt_about_row(exact) else None
            if line and not (line.withdrawn or UNSURE in values or self._subject.doubt):
                decision = self._decision_in(line)
                if decision and not line.masked and not sheet.row_problem(decision):
                    sheet.settled[at], self._certain[at] = decision, line
            if sheet.settled.verdicts[at] is None:
                if at in self._certain:
                    sheet.left_undecided.add(at)
                if offer := next(self._offers(index.rows.standing(near, name)), None):
                    sheet.offers[at], review = offer
                    wordings.add(index.rows.reviews[review].answers[0].question)
        if sheet.unique:
            self._unsettle_rivals()
        sheet.remark = self._remark(wordings - {self._wording})

    def _remark(self, other_wordings: set[str]) -> str:
        sheet, sentences = self._sheet, []
        if settled := sheet.settled.count_decided():
            sentences.append(f"The log has settled {counted(settled, 'row')}.")
        if sheet.offers:
            rows = counted(len(sheet.offers), "row")
            sentences.append(f"Last time's verdicts may no longer hold for {rows}.")
        sentences += [f"They were given to “{words}”." for words in sorted(other_wordings)[:3]]
        return " ".join(sentences)

    def _decision_in(self, line: RowLine) -> RowDecision | None:
        if line.verdict is not None and line.verdict not in self._labels:
            return None
        return RowDecision(line.verdict and self._labels[line.verdict], line.note, line.edits or {})

    def _offers(self, lines: list[tuple[int, RowLine]]) -> Iterator[tuple[RowDecision, str]]:
        """What still fits of each earlier decision, and its review's id; the latest first."""
        for _, line in reversed(lines):
            decision = None if line.withdrawn else self._decision_in(line)
            if decision and decision.verdict:
                typed = {} if line.masked else decision.edits
                edits = {n: t for n, t in typed.items() if not self._sheet.edit_problem(n, t)}
                note = "" if line.masked else decision.note
                yield RowDecision(decision.verdict, note, edits), line.review

    def _unsettle_rivals(self) -> None:
        """Rows that were decided on different days may have the same unique verdict."""
        sheet = self._sheet
        uses = Counter(filter(None, sheet.settled.verdicts))
        for at, verdict in enumerate(sheet.settled.verdicts):
            if verdict and uses[verdict] > 1:
                sheet.offers[at], sheet.settled[at] = sheet.settled[at], RowDecision()
                del self._certain[at]

    def _opening_entry(self, response: Response) -> LogEntry:
        entry = self._entry_for(make_response(response.request))
        return without_secrets(entry).model_copy(update={"once": True, "has_rows": True})

    def _new_lines(
        self,
        index: LogIndex,
        response: Response,
        decisions: Decisions,
        rows: Iterable[int],
        reviews: list[str],
    ) -> dict[int, RowLine]:
        time, lines = now(), {}
        author, via = self._signature(response)
        logged_labels = {label: masked_text(label) for label in self._sheet.labels}
        for at in rows:
            (row, values), decision = self._rows[at], decisions[at]
            if at in self._certain and decision == self._sheet.settled[at]:
                continue
            note = decision.note and masked_text(decision.note)
            edits = {name: masked_text(text) for name, text in decision.edits.items()}
            standing = index.rows.standing(reviews, name_of_row(row, values))
            lines[at] = RowLine(
                version=3,
                review=reviews[0],
                row=row,
                values=values,
                verdict=decision.verdict and logged_labels[decision.verdict],
                note=note,
                edits=edits or None,
                time=time,
                author=author,
                via=via,
                masked=(note, edits) != (decision.note, decision.edits),
                replaces=tuple(line.id for _, line in standing if line.values == values),
            )
        return lines
