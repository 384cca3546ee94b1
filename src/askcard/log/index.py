"""Which of a log's entries still stand, and which of those cannot be trusted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice

from askcard.log.entry import ID_LENGTH, LogEntry
from askcard.log.row_lines import RowIndex, RowLine
from askcard.text.fingerprint import digest

# Something that entries can have in common, such as ("key", "store").
Tag = tuple[object, ...]
EVERYTHING: Tag = ()

# A search looks no further back under one tag, so that its cost does not grow with the log.
_RECENT = 100
_DAMAGED = "Line {} of the answer log cannot be read, and may hold a later answer."
_DISAGREE = "The answer log holds answers to this question that disagree, as after a merge."


class LogIndex:
    """The entries by tag. One stands until a later entry names it in `replaces`."""

    def __init__(self) -> None:
        self.entries: dict[str, LogEntry] = {}
        self.notebooks: set[str] = set()
        self.rows = RowIndex()
        self._standing: defaultdict[Tag, dict[str, LogEntry]] = defaultdict(dict)
        self._lines: dict[str, int] = {}
        self._decisions: dict[str, str] = {}
        self._replaced_by: dict[str, LogEntry] = {}
        self._doubted_by: dict[str, LogEntry] = {}
        self._damage: dict[Tag, int] = {}

    def add(self, entry: LogEntry | RowLine, line: int) -> None:
        if isinstance(entry, RowLine):
            self.rows.add(entry, line)
            return
        self.notebooks.update(filter(None, [entry.place.notebook]))
        if entry.has_rows and entry.answers:
            self.rows.reviews[entry.id] = entry
            return
        if self.entries.get(entry.id, entry) != entry:  # a line was copied, and then edited
            entry = entry.model_copy(update={"id": digest(entry.model_dump())[:ID_LENGTH]})
        if entry.id in self.entries:
            return
        self.entries[entry.id] = entry
        # A copy is as old as its answer: a merge may put it below a later change.
        self._lines[entry.id] = line if entry.withdrawn else self._lines.get(entry.answer_id, line)
        first = (*entry.replaces, entry.id)[0]
        self._decisions[entry.id] = self._decisions.get(first, first)
        self._doubted_by.update(dict.fromkeys(entry.doubts, entry))
        for id in entry.replaces:
            self._replaced_by[id] = entry
            for tag in self._tags(self.entries[id]) if id in self.entries else ():
                self._standing[tag].pop(id, None)
        if not entry.once and entry.id not in self._replaced_by:
            for tag in self._tags(entry):
                self._standing[tag][entry.id] = entry

    def add_damage(self, tags: Iterable[Tag], line: int) -> None:
        """Note that the damaged `line` may have replaced any earlier entry with one of `tags`."""
        self._damage.update(dict.fromkeys(tags, line))

    def standing(self, *tag: object) -> Mapping[str, LogEntry]:
        """The entries with `tag` that nothing replaces, by id, oldest first. Withdrawals count."""
        return self._standing.get(tag, {})

    def recent(self, *tag: object) -> list[LogEntry]:
        """The last of the standing entries with `tag`, newest first."""
        return list(islice(reversed(self._standing.get(tag, {}).values()), _RECENT))

    def decision_of(self, entry: LogEntry) -> str:
        """The id of the first entry in the chain of replacements that led to `entry`."""
        return self._decisions.get(entry.id, entry.id)

    def original_of(self, entry: LogEntry) -> LogEntry:
        """The line that was written when the person answered, of which `entry` may be a copy."""
        return self.entries.get(entry.answer_id, entry)

    def replacement_of(self, entry: LogEntry) -> LogEntry | None:
        return self._replaced_by.get(entry.id)

    def correction_of(self, entry: LogEntry) -> LogEntry | None:
        return self._doubted_by.get(entry.id)

    def rivals(self, entry: LogEntry) -> list[LogEntry]:
        """The other standing entries for the same decision, as after a merge of two branches."""
        place = entry.place
        turns = self.standing("turn", entry.match, place.occurrence).values()
        chain = self.standing("decision", self.decision_of(entry)).values()
        return [
            other
            for other in [*chain, *(e for e in turns if e.place.asker == place.asker)]
            if other is not entry and other.place.may_share_notebook(place)
        ]

    def damage_about(self, entry: LogEntry) -> int:
        """The last damaged line that may have been about the same question; 0 if there is none."""
        return max(self._damage.get(tag, 0) for tag in self._tags(entry)) if self._damage else 0

    def doubt_about(self, entry: LogEntry) -> str:
        """Why `entry` may not be the person's latest answer, in a sentence; "" if it is."""
        if (line := self.damage_about(entry)) > self._lines[entry.id]:
            return _DAMAGED.format(line)
        if any(rival.reply != entry.reply for rival in self.rivals(entry)):
            return _DISAGREE
        if self.correction_of(entry):
            return "It was answered again in another cell, perhaps to correct this answer."
        return ""

    def doubt_about_row(self, lines: list[tuple[int, RowLine]]) -> str:
        """As `doubt_about`, for the numbered lines that stand for one row with the same values."""
        number, last = lines[-1]
        if self._damage:
            tags = [EVERYTHING, ("rows",), ("rows", last.review), ("rows", last.review, last.name)]
            if (damaged := max(self._damage.get(tag, 0) for tag in tags)) > number:
                return _DAMAGED.format(damaged)
        return _DISAGREE if any(line.reply != last.reply for _, line in lines[:-1]) else ""

    def _tags(self, entry: LogEntry) -> list[Tag]:
        keyed = [("key", entry.key), ("match", entry.labels)] if entry.key is not None else []
        return [
            EVERYTHING,
            ("match", entry.match),
            ("turn", entry.match, entry.place.occurrence),
            ("decision", self.decision_of(entry)),
            ("asker", entry.place.asker),
            *(("question", answer.question) for answer in entry.answers),
            *keyed,
        ]
