"""Which logged decision a question is. The rules of replay are all here.

The words identify a decision, together with its place: notebook, cell and turn. A key lets either
the place or the wording change, but never both at once.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from askcard.log.entry import Entry, Place
from askcard.log.index import SHIFTED, Index
from askcard.log.origin import Distance, Here
from askcard.log.subject import Subject


class Use(NamedTuple):
    run_id: str
    match: str
    # The decision's own cell was refreshing it.
    is_refresh: bool


@dataclass
class Run:
    """What has been asked and used so far: in a kernel's life, or else in one session's."""

    asked: Counter[tuple[str, str]] = field(default_factory=Counter)
    used: dict[str, Use] = field(default_factory=dict)


class Change(NamedTuple):
    """What a new answer does to the log."""

    place: Place
    replaces: list[Entry]
    doubts: list[Entry]


@dataclass
class Search:
    """One look at the log for one question. It changes nothing."""

    index: Index
    subject: Subject
    here: Here
    run: Run
    run_id: str

    @cached_property
    def found(self) -> list[Entry]:
        """The entries that may be this very decision, oldest first."""
        return self._nearest or [entry for entry in self._by_key if self._is_rewording(entry)]

    @cached_property
    def certain(self) -> Entry | None:
        if not self.found or self.doubt or any(entry.withdrawn for entry in self.found):
            return None
        return next(entry for entry in self.found if self._is_free(entry))

    @cached_property
    def doubt(self) -> str:
        """Why what was found cannot be replayed, in a sentence; "" if it can."""
        found = self.found
        if doubt := next(filter(None, map(self.index.doubt_about, found)), ""):
            return doubt
        if len({entry.said for entry in found}) > 1:
            return self._disagreement()
        if found and not any(map(self._is_free, found)):
            return "That answer has already been used, in another cell or an earlier run of this."
        if any(map(self._may_have_shifted, found)):
            return SHIFTED
        line = max(map(self.index.damage_about, found), default=0)
        if line and (self.here.notebooks_beside(found) or not self.here.own(found)):
            return f"Line {line} of the answer log cannot be read, and may be this notebook's own."
        if self._has_unanswered_twin():
            return "A cell with the same code has never been answered, and this may be that one."
        if self.subject.kind == "consent" and not all(map(self.subject.was_answered_in, found)):
            return "The wording differs."
        if any(map(self._may_be_a_copys_own, found)):
            return f"That answer was changed in another notebook, {found[-1].place.notebook}."
        if self.subject.has_ambiguous_labels:
            return "Several options have the same name, so a label may not mean what it did."
        return ""

    def change(self, *, refresh: bool, decision: str | None) -> Change:
        """`decision` is the one that this asking has already replayed or recorded."""
        here = self.here
        if chain := here.own(self.index.standing("decision", decision).values()):
            return Change(chain[-1].place, chain, [])
        own = [entry for entry in self._nearest if self._is_own(entry, refresh=refresh)]
        if not self._nearest:
            own = [entry for entry in self._by_key if self._is_predecessor(entry)]
        if own or not refresh:
            rivals = [rival for entry in own for rival in self.index.rivals(entry)]
            rivals = [rival for rival in rivals if refresh or self._is_free(rival)]
            return Change(here.place, own + rivals, self._shifted_turns(own))
        return self._correction()

    def is_taken(self, entry: Entry) -> bool:
        """Whether it has answered another question in this very run of the cell or script."""
        use = self._use(entry)
        return use is not None and use.run_id == self.run_id

    @cached_property
    def _nearest(self) -> list[Entry]:
        """The entries with the same words, for the same turn, from the nearest place."""
        ranked = [
            ((distance > Distance.SAVED_CELL, not is_ours, distance), entry)
            for entry in self._turn(self.here.place.occurrence)
            for is_ours in [self.here.is_this_notebook(entry.place)]
            if (distance := self._distance(entry)) is not None
        ]
        # What this cell has decided under its key, in any words, is nearer than a copy's answer.
        if not all(self.here.may_replace(entry.place) for _, entry in ranked) and any(
            self.here.may_be(entry.place) for entry in self._by_key
        ):
            ranked = [pair for pair in ranked if self.here.may_replace(pair[1].place)]
        best = min((rank for rank, _ in ranked), default=None)
        nearest = [entry for rank, entry in ranked if rank == best]
        beside = self.here.notebooks_beside(nearest)
        return nearest + [entry for _, entry in ranked if entry.place.notebook in beside]

    @cached_property
    def _by_key(self) -> list[Entry]:
        """What this notebook holds under the key, unless only its words can name the decision."""
        key = self.subject.key
        if key is None or self.subject.kind != "question" or self.here.repeats(f"key={key}"):
            return []
        entries = self.here.own(self.index.recent("key", key))[::-1]
        # A headless run may see one decision once for each copy of the notebook.
        saved = [entry for entry in entries if self._distance(entry) == Distance.SAVED_CELL]
        notebooks = {entry.place.notebook for entry in saved}
        return [e for e in entries if not saved or e.place.notebook in {"", *notebooks}]

    def _turn(self, occurrence: int) -> list[Entry]:
        turns = (self.index.standing("turn", match, occurrence) for match in self.subject.matches)
        return [entry for entries in turns for entry in entries.values()]

    def _distance(self, entry: Entry) -> Distance | None:
        return self.here.distance(entry.place, keyed=self.subject.key is not None)

    def _use(self, entry: Entry) -> Use | None:
        return self.run.used.get(self.index.decision_of(entry))

    def _is_free(self, entry: Entry) -> bool:
        """An answer serves one place: its own cell again and again, or else the first to ask."""
        use = self._use(entry)
        if use is None or self._distance(entry) == Distance.SAME_CELL:
            return True
        return use.run_id == self.run_id and use.match != self.subject.match

    def _are_one_decision(self, entries: list[Entry]) -> bool:
        decisions = {(e.match, e.place.spot, e.place.occurrence) for e in entries}
        return len(decisions) == 1 or len(set(map(self.index.decision_of, entries))) == 1

    def _is_rewording(self, entry: Entry) -> bool:
        is_in_place = self.here.may_be(entry.place) or self._has_no_cells(entry)
        return is_in_place and not self.here.place.is_callback and self._is_named_by_key(entry)

    def _has_no_cells(self, entry: Entry) -> bool:
        return self.here.place.is_script or entry.place.is_script

    def _is_named_by_key(self, entry: Entry) -> bool:
        return (
            len(entry.answers) == 1
            and entry.kind == "question"
            and entry.labels == self.subject.labels
            and entry.match not in self.subject.matches  # or it is another turn's
            and not self.is_taken(entry)
            and self._are_one_decision(self._by_key)
        )

    def _is_predecessor(self, entry: Entry) -> bool:
        """Whether it is what this cell asked under the key before its words or options changed."""
        return (
            self.here.may_be(entry.place)
            and not self.here.place.is_callback
            and entry.kind == "question"
            and entry.match not in self.subject.matches
            and self._is_free(entry)
            and not self.is_taken(entry)
            and self._are_one_decision([e for e in self._by_key if self.here.may_be(e.place)])
        )

    def _is_own(self, entry: Entry, *, refresh: bool) -> bool:
        """Without ids, a second run of the same code may as well be a twin cell's."""
        there = entry.place
        if not self.here.may_be(there) or not self.here.may_replace(there):
            return False
        if self._distance(entry) == Distance.SAME_CELL:
            return True
        is_one_cell = there.cell is None or len(self._nearest) == 1
        return is_one_cell and (refresh or self._is_free(entry))

    def _correction(self) -> Change:
        """A refresh where nothing was decided corrects the one decision that it can mean."""
        here, subject = self.here, self.subject
        alike = [self.index.standing("match", match) for match in subject.matches]
        is_inherited = any(here.may_be(entry.place) for entry in self._nearest)
        if is_inherited or (here.place.occurrence > 0 and sum(map(len, alike)) > 1):
            return Change(here.place, [], [])
        same = here.own(entry for entries in alike for entry in entries.values())
        meant = same or [entry for entry in self._by_key if self._is_named_by_key(entry)]
        if here.place.is_callback:  # each widget's decision is its own
            meant = [entry for entry in meant if not entry.place.is_callback]
        if meant and self._are_one_decision(meant) and all(map(self._may_correct, meant)):
            return Change(meant[-1].place, meant, [])
        others = [entry for entry in meant if entry in same and not here.may_be(entry.place)]
        return Change(here.place, [], others)

    def _may_correct(self, entry: Entry) -> bool:
        use, key = self._use(entry), self.subject.key
        if use is not None and use.is_refresh:  # twins that both refresh
            return False
        if self.here.may_be(entry.place):  # an earlier turn, unless a key says otherwise
            return key is not None and not self.here.repeats(f"key={key}")
        return not self.is_taken(entry)

    def _may_have_shifted(self, entry: Entry) -> bool:
        """Only its turn tells the same words apart, and only unchanged code keeps the turns."""
        here, there = self.here.place, entry.place
        is_unchanged = here.code == there.code or here.shape == there.shape
        if is_unchanged or self._has_no_cells(entry):
            return False
        later = [e.place for e in self._turn(1) if not e.withdrawn]
        return (
            here.occurrence > 0
            or any(p.spot == there.spot and p.may_share_notebook(there) for p in later)
            or any(self.here.repeats(question.text) for question in self.subject.request.questions)
        )

    def _shifted_turns(self, replaced: list[Entry]) -> list[Entry]:
        """The old code's later turns: their items may now be answered at other turns."""
        if self.here.place.occurrence > 0:
            return []
        return [
            other
            for first in filter(self._may_have_shifted, replaced)
            for other in self.index.standing("match", first.match).values()
            if other.place.occurrence > 0
            and other.place.spot == first.place.spot
            and self.here.may_replace(other.place)
        ]

    def _has_unanswered_twin(self) -> bool:
        ids = self.here.saved_ids()
        is_answered = {bool(self.index.standing("spot", (id, ""))) for id in ids}
        return bool(self.found) and is_answered == {True, False}

    def _may_be_a_copys_own(self, entry: Entry) -> bool:
        """Another notebook has overturned an answer that named none, and may have been ours."""
        if self.here.may_replace(entry.place):
            return False
        first = self.index.entries.get(self.index.decision_of(entry), entry)
        return not first.place.notebook and first.said != entry.said

    def _disagreement(self) -> str:
        notebooks = sorted({entry.place.notebook for entry in self.found} - {""})
        if len(notebooks) < 2:
            return "The same question was answered differently in places that cannot be told apart."
        cure = "" if self.here.place.notebook else " Set JPY_SESSION_NAME to this notebook's path."
        return f"It was answered differently in {' and '.join(notebooks)}.{cure}"
