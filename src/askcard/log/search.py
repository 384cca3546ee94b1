"""The rules of replay: which entry answers a card, and which ones a new answer replaces.

The card must be the same (see `Subject`), and so must its place. A key lets the place change.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from askcard.log.entry import LogEntry, Place
from askcard.log.index import LogIndex
from askcard.log.place import Distance, Here, Origin
from askcard.log.subject import Subject

NAME_THE_ITEM = "Name the item in the question, or pass it as depends_on=."
ASKED_TWICE = (
    "One run asks this very card more than once, and order cannot tell the answers apart. "
    + NAME_THE_ITEM
)
OTHER_ITEM = f"It was answered for another item of this loop. {NAME_THE_ITEM}"
CODE_CHANGED = "The cell's code has changed since it was answered."


class AnswerUse(NamedTuple):
    """Who last replayed or gave an answer, and whether that was a refresh in its own cell."""

    origin: Origin
    code: str | None
    is_refresh: bool


@dataclass
class Usage:
    """What a kernel, or a script's session, has asked (by run and match) and used (by decision)."""

    asked: Counter[tuple[str, str]] = field(default_factory=Counter)
    used: dict[str, AnswerUse] = field(default_factory=dict)


class Effect(NamedTuple):
    """Where a new answer belongs, which entries it replaces, and which it puts in doubt."""

    place: Place
    replaces: list[LogEntry]
    doubts: list[LogEntry]


class LogSearch:
    """One look at the log for one card. It changes nothing.

    `found` are the standing entries for this very card from the nearest place, oldest first.
    `outdated` are this cell's that it answered again while it had no id, as unsaved in VS Code.
    """

    def __init__(self, index: LogIndex, subject: Subject, here: Here, usage: Usage) -> None:
        self.index, self.subject, self.here, self._usage = index, subject, here, usage
        entries = self.same_card(here.place.occurrence)
        self.outdated = self._outdated_among(entries) if index.doubted_by else []
        if self.outdated:
            entries = [entry for entry in here.own(entries) if entry not in self.outdated]
        self.found = self._nearest_among(entries)

    def same_card(self, occurrence: int) -> list[LogEntry]:
        """Return the standing entries for this card, from any place."""
        entries: list[LogEntry] = []
        for match in self.subject.matches:
            entries += self.index.standing("turn", match, occurrence).values()
        # Versions 1 and 2 do not say in which conversation an answer was given.
        for match in self.subject.matches_without_conversation:
            for entry in self.index.standing("turn", match, occurrence).values():
                is_older = self.index.original_of(entry).version < 3
                if is_older and entry.place.code == self.here.place.code:
                    entries.append(entry)
        return entries

    def is_free(self, entry: LogEntry) -> bool:
        """Return whether `entry` belongs to this cell, or no other cell has used it yet."""
        use, origin = self._use(entry), self.here.origin
        if use is None or self._distance(entry) == Distance.SAME_CELL:
            return True
        is_same_handle = origin.handle is not None and use.origin.handle == origin.handle
        return is_same_handle and use.code == self.here.place.code

    def is_used_in_this_run(self, entry: LogEntry) -> bool:
        use = self._use(entry)
        return use is not None and use.origin.run_id == self.here.origin.run_id

    def certain(self) -> LogEntry | None:
        """Return the entry to replay, if there is one beyond doubt."""
        if any(entry.withdrawn for entry in self.found) or self.doubt():
            return None
        return next(filter(self.is_free, self.found), None)

    def doubt(self) -> str:
        """Return why what was found cannot be replayed, in a sentence; "" if it can."""
        found, here = self.found, self.here
        if here.place.occurrence > 0 or any(map(self._may_be_one_of_several, found)):
            return ASKED_TWICE
        if not found:
            return ""
        for entry in found:
            if doubt := self.index.doubt_about(entry):
                return doubt
        if len(found) > 1 and len({entry.reply for entry in found}) > 1:
            return self._disagreement()
        if not any(map(self.is_free, found)):
            return "That answer has already been used, in another cell or an earlier run of this."
        line = max(map(self.index.damage_about, found))
        if line and (here.notebooks_beside(found) or not here.own(found)):
            return f"Line {line} of the answer log cannot be read, and may be this notebook's own."
        if self._has_unanswered_twin():
            return "A cell with the same code has never been answered, and this may be that one."
        if any(map(self._was_changed_by_a_copy, found)):
            return f"That answer was changed in another notebook, {found[-1].place.notebook}."
        if self.subject.rests_on_code and not all(map(self._was_given_for_this_code, found)):
            return CODE_CHANGED
        if any(here.place.has_other_item(entry.place) for entry in found):
            return OTHER_ITEM
        return self.subject.doubt

    def effect(self, *, refresh: bool, decision: str | None) -> Effect:
        """Return what a new answer does to the log. `decision` is one that this card has used."""
        here = self.here
        if chain := here.own(self.index.standing("decision", decision).values()):
            return Effect(chain[-1].place, chain, [])
        own = [entry for entry in self.found if self._is_own(entry, refresh=refresh)]
        if not self.found:
            own = self._earlier_versions()
        if refresh and not own:
            return self._correction()
        rivals = [rival for entry in own for rival in self.index.rivals(entry)]
        rivals = [rival for rival in rivals if refresh or self.is_free(rival)]
        doubts = []
        if here.place.is_cell_without_id and not own:  # it may be a cell with an id, edited
            entries = here.own(self.same_card(here.place.occurrence))
            doubts = [entry for entry in entries if entry.place.cell is not None]
        return Effect(here.place, own + rivals + self.outdated, doubts)

    def _distance(self, entry: LogEntry) -> Distance | None:
        return self.here.distance(entry.place, keyed=self.subject.key is not None)

    def _use(self, entry: LogEntry) -> AnswerUse | None:
        return self._usage.used.get(self.index.decision_of(entry))

    def _nearest_among(self, entries: list[LogEntry]) -> list[LogEntry]:
        """A run without ids also gets those of each other notebook that it may be in."""
        ranks = {}
        for entry in entries:
            if (distance := self._distance(entry)) is not None:
                is_foreign = not self.here.place.may_share_notebook(entry.place)
                ranks[entry.id] = (distance > Distance.SAVED_CELL, is_foreign, distance)
        best = min(ranks.values(), default=None)
        usable = [entry for entry in entries if entry.id in ranks]
        nearest = [entry for entry in usable if ranks[entry.id] == best]
        beside = self.here.notebooks_beside(nearest)
        return nearest + [entry for entry in usable if entry.place.notebook in beside]

    def _outdated_among(self, entries: list[LogEntry]) -> list[LogEntry]:
        index, here = self.index, self.here
        without_id = (e for e in entries if e.place.cell is None and here.may_be(e.place))
        decisions = set(map(index.decision_of, without_id))
        return [
            entry
            for entry in here.own(entries)
            if entry.id in index.doubted_by
            and index.decision_of(index.doubted_by[entry.id]) in decisions
            and self._distance(entry) in (Distance.SAME_CELL, Distance.SAVED_CELL)
        ]

    # Reasons for doubt.

    def _may_be_one_of_several(self, entry: LogEntry) -> bool:
        """Return whether the card was asked twice, or an edit may have made its cell do so."""
        here, subject = self.here.place, self.subject
        if entry.repeated or entry.place.code == here.code:
            return entry.repeated
        if any((e.place.asker, e.place.code) == (here.asker, here.code) for e in self.same_card(1)):
            return True
        return not subject.grounds and self.here.repeats(subject.request.questions[0].text)

    def _disagreement(self) -> str:
        notebooks = sorted({entry.place.notebook for entry in self.found} - {""})
        if len(notebooks) < 2:
            return "The same question was answered differently in places that cannot be told apart."
        cure = "" if self.here.place.notebook else " Set JPY_SESSION_NAME to this notebook's path."
        return f"It was answered differently in {' and '.join(notebooks)}.{cure}"

    def _has_unanswered_twin(self) -> bool:
        """Return whether several saved cells have this code, and only some have an answer."""
        ids = self.here.saved_ids()
        if any(entry.place.cell is None for entry in self.found):
            return len(ids) > len(self.found)
        return {bool(self.index.standing("asker", (id, ""))) for id in ids} == {True, False}

    def _was_changed_by_a_copy(self, entry: LogEntry) -> bool:
        """Return whether another notebook replaced an answer that named no notebook."""
        if self.here.may_replace(entry.place):
            return False
        first = self.index.entries.get(self.index.decision_of(entry), entry)
        return not first.place.notebook and first.reply != entry.reply

    def _was_given_for_this_code(self, entry: LogEntry) -> bool:
        return self.index.original_of(entry).place.has_same_code(self.here.place)

    # What a new answer replaces.

    def _is_own(self, entry: LogEntry, *, refresh: bool) -> bool:
        """Return whether `entry` is this cell's, and not that of another with the same code."""
        there = entry.place
        if not self.here.may_be(there) or not self.here.may_replace(there):
            return False
        if self._distance(entry) == Distance.SAME_CELL:
            return True
        is_one_cell = there.cell is None or len(self.found) == 1
        return is_one_cell and (refresh or self.is_free(entry))

    def _are_one_decision(self, entries: list[LogEntry]) -> bool:
        places = {(e.match, e.place.asker, e.place.occurrence) for e in entries}
        return len(places) == 1 or len(set(map(self.index.decision_of, entries))) == 1

    def _earlier_versions(self) -> list[LogEntry]:
        """Return what this cell asked before the card was edited, if that was a single decision.

        A card with other evidence or another `depends_on` is about another item, so it stays.
        """
        here, subject = self.here, self.subject
        if here.place.is_callback or here.place.occurrence > 0:
            return []
        entries = [e for match in subject.word_matches for e in self.index.recent("match", match)]
        if subject.key and subject.kind == "question" and not here.repeats(subject.key):
            entries = self.index.recent("key", subject.key)
        own = [
            entry
            for entry in here.own(reversed(entries))
            if here.may_be(entry.place) and (not entry.grounds or entry.grounds == subject.grounds)
        ]
        is_unused = all(self.is_free(e) and not self.is_used_in_this_run(e) for e in own)
        return own if is_unused and self._are_one_decision(own) else []

    def _correction(self) -> Effect:
        """A refresh in a cell without an answer corrects another's, if only one can be meant.

        Where several can, they are all put in doubt.
        """
        here, key, depends_on = self.here, self.subject.key, self.subject.grounds.depends_on
        alike = self.same_card(0)
        is_inherited = any(here.may_be(entry.place) for entry in self.found)
        if is_inherited or (here.place.occurrence > 0 and any(e.repeated for e in alike)):
            return Effect(here.place, [], [])
        meant = self._correctable(alike)
        if self._are_one_decision(meant) and all(map(self._may_correct, meant)):
            return Effect(meant[-1].place, meant, [])
        if key and not meant:  # its card may differ, as when `show=` was left out
            keyed = self._correctable(self.index.recent("key", key))
            keyed = [entry for entry in keyed if depends_on in (None, entry.grounds.depends_on)]
            meant = keyed if self._are_one_decision(keyed) else []
        return Effect(here.place, [], [entry for entry in meant if not here.may_be(entry.place)])

    def _correctable(self, entries: list[LogEntry]) -> list[LogEntry]:
        """Return those of this notebook. But one widget's callback never corrects another's."""
        is_callback = self.here.place.is_callback
        return [e for e in self.here.own(entries) if not (is_callback and e.place.is_callback)]

    def _may_correct(self, entry: LogEntry) -> bool:
        use, key = self._use(entry), self.subject.key
        if use is not None and use.is_refresh:  # two cells that both refresh are two decisions
            return False
        if self.here.may_be(entry.place):  # this run asked it before, as at Python's prompt
            return key is not None and not self.here.repeats(key)
        return not self.is_used_in_this_run(entry)
