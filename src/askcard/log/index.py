"""Which of a log's lines still stand, and which of those cannot be trusted."""

from collections import defaultdict
from collections.abc import Container, Mapping
from itertools import islice

from askcard.log.entry import ID_LENGTH, LogEntry, RowLine
from askcard.text.fingerprint import digest

# Something that entries can have in common, such as ("key", "store").
Tag = tuple[object, ...]
EVERYTHING: Tag = ()
# Lines about a row, each with its number in the file, oldest first.
RowLines = list[tuple[int, RowLine]]

# A search looks no further back under one tag, so that its cost does not grow with the log.
_RECENT = 100
_DAMAGED = "Line {} of the answer log cannot be read, and may hold a later answer."
_DISAGREE = "The answer log holds answers to this question that disagree, as after a merge."


class LogIndex:
    """A log's lines, for look-up. A line stands until another names it in `replaces`.

    A decision is a chain of entries that replace each other. It has the id of the first.
    """

    def __init__(self) -> None:
        self.entries: dict[str, LogEntry] = {}
        self.notebooks: set[str] = set()
        # The entries that have rows, by id, and the lines about each row, by its name.
        self.reviews: dict[str, LogEntry] = {}
        self.rows: dict[str, RowLines] = {}
        # By an entry's id: the entry that names it in `replaces`, or in `doubts`.
        self.replaced_by: dict[str, LogEntry] = {}
        self.doubted_by: dict[str, LogEntry] = {}
        # The number of the last damaged line that may have replaced an entry with each tag.
        self.damage: dict[Tag, int] = {}
        self._standing: defaultdict[Tag, dict[str, LogEntry]] = defaultdict(dict)
        self._numbers: dict[str, int] = {}
        self._decisions: dict[str, str] = {}

    def add(self, line: LogEntry | RowLine, number: int) -> None:
        if isinstance(line, RowLine):
            self.rows.setdefault(line.name, []).append((number, line))
            return
        if line.place.notebook:
            self.notebooks.add(line.place.notebook)
        if line.has_rows and line.answers:
            self.reviews[line.id] = line
            return
        if self.entries.get(line.id, line) != line:  # it was copied, and then edited
            line = line.model_copy(update={"id": digest(line.model_dump())[:ID_LENGTH]})
        if line.id not in self.entries:
            self._add_entry(line, number)

    def standing(self, *tag: object) -> Mapping[str, LogEntry]:
        """The entries with `tag` that nothing replaces, by id, oldest first. Withdrawals count."""
        return self._standing.get(tag, {})

    def recent(self, *tag: object) -> list[LogEntry]:
        """The last of the standing entries with `tag`, newest first."""
        return list(islice(reversed(self._standing.get(tag, {}).values()), _RECENT))

    def standing_rows(self, reviews: Container[str], name: str) -> RowLines:
        """The lines of `reviews` about one row that nothing replaces. Withdrawals count."""
        lines = self.rows.get(name, [])
        replaced = {id for _, line in lines for id in line.replaces}
        own = [(number, line) for number, line in lines if line.review in reviews]
        return [each for each in own if each[1].id not in replaced] if replaced else own

    def decision_of(self, entry: LogEntry) -> str:
        return self._decisions.get(entry.id, entry.id)

    def original_of(self, entry: LogEntry) -> LogEntry:
        """The line that was written when the person answered, of which `entry` may be a copy."""
        return self.entries.get(entry.answer_id, entry)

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
        return max(self.damage.get(tag, 0) for tag in self._tags(entry)) if self.damage else 0

    def doubt_about(self, entry: LogEntry) -> str:
        """Why `entry` may not be the person's latest answer, in a sentence; "" if it is."""
        if (damaged := self.damage_about(entry)) > self._numbers[entry.id]:
            return _DAMAGED.format(damaged)
        if any(rival.reply != entry.reply for rival in self.rivals(entry)):
            return _DISAGREE
        if entry.id in self.doubted_by:
            return "It was answered again in another cell, perhaps to correct this answer."
        return ""

    def doubt_about_row(self, lines: RowLines) -> str:
        """As `doubt_about`, for the lines that stand for one row with the same values."""
        number, last = lines[-1]
        if self.damage:
            tags = [EVERYTHING, ("rows",), ("rows", last.review), ("rows", last.review, last.name)]
            if (damaged := max(self.damage.get(tag, 0) for tag in tags)) > number:
                return _DAMAGED.format(damaged)
        return _DISAGREE if any(line.reply != last.reply for _, line in lines[:-1]) else ""

    def _add_entry(self, entry: LogEntry, number: int) -> None:
        self.entries[entry.id] = entry
        if not entry.withdrawn:  # a copy is as old as its answer, wherever a merge has put it
            number = self._numbers.get(entry.answer_id, number)
        self._numbers[entry.id] = number
        first = entry.replaces[0] if entry.replaces else entry.id
        self._decisions[entry.id] = self._decisions.get(first, first)
        self.doubted_by.update(dict.fromkeys(entry.doubts, entry))
        for id in entry.replaces:
            self.replaced_by[id] = entry
            if id in self.entries:
                for tag in self._tags(self.entries[id]):
                    self._standing[tag].pop(id, None)
        if not entry.once and entry.id not in self.replaced_by:
            for tag in self._tags(entry):
                self._standing[tag][entry.id] = entry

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
