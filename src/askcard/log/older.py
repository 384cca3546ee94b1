"""Lines of format versions 1 and 2, read in the terms of this release. The file is not changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from askcard.log.entry import ID_LENGTH, LogEntry, LoggedAnswer, Place, squeezed
from askcard.text.fingerprint import digest


class Version1(BaseModel, frozen=True):
    version: Literal[1]
    time: str = ""
    key: str | None = None
    outcome: Literal["submitted", "declined"]
    answers: tuple[LoggedAnswer, ...]
    message: str = ""
    before: str = ""
    after: str = ""
    once: bool = False
    # Under a key, of the key and the labels alone: not of the words.
    match: str
    place: Place = Place()
    moved_from: Place | None = None


# Which git conflict a line is in, and on which side; None outside one.
Side = tuple[int, str] | None
_Slots = defaultdict[object, list[tuple[Side, LogEntry]]]


class ReadLine(NamedTuple):
    number: int
    side: Side
    entry: LogEntry | Version1


def keyed_match(labels: str, questions: Iterable[tuple[str, str]], before: str, after: str) -> str:
    """Hash all the words that version 1 stored under a key: questions, notes and prose."""
    texts = [before, after, *(text for question in questions for text in question)]
    return digest([labels, *map(squeezed, texts)])


def upgraded(lines: Sequence[ReadLine]) -> list[tuple[int, LogEntry]]:
    """Return each line's number and entry.

    Version 1 has no ids: a line replaced whatever stood in its place. It is given an id, and
    `replaces` names those lines.
    """
    old = {line.number for line in lines if isinstance(line.entry, Version1)}
    slots: _Slots = defaultdict(list)
    seen: Counter[str] = Counter()
    entries = []
    for number, side, stored in lines:
        if isinstance(stored, LogEntry):
            entry = stored
        else:
            content = stored.model_dump_json(exclude_defaults=True)
            seen[content] += 1
            entry = _as_entry(stored, digest([content, seen[content]])[:ID_LENGTH])
            entry = _linked(entry, side, stored.moved_from, slots)
        if old and not entry.once:
            slots[_slot(entry, entry.place)].append((side, entry))
        entries.append((number, entry))
    entries = _renumbered(entries, old)
    by_id = {entry.id: entry for _, entry in entries}
    twice = {_card(e) for e in by_id.values() if e.version < 3 and e.place.occurrence > 0}
    return [(number, _mended(entry, by_id, twice)) for number, entry in entries]


def _card(entry: LogEntry) -> object:
    return entry.match, entry.place.asker, entry.place.code


def _mended(entry: LogEntry, by_id: dict[str, LogEntry], twice: set[object]) -> LogEntry:
    """Take out of an older line what its release guessed. `twice` are the repeated cards."""
    if entry.version > 2:
        return entry
    changes: dict[str, object] = {}
    if _card(entry) in twice:
        changes["repeated"] = True
    # A copy took the match of a new wording, which nobody had answered.
    if entry.copy_of in by_id:
        changes["match"] = by_id[entry.answer_id].match
    # VS Code numbers its cells afresh each time that it opens a notebook.
    if (entry.place.cell or "").startswith("vscode-notebook-cell:"):
        changes["place"] = entry.place.model_copy(update={"cell": None})
    return entry.model_copy(update=changes) if changes else entry


def _as_entry(old: Version1, id: str) -> LogEntry:
    fields = {name: value for name, value in old if name in LogEntry.model_fields}
    if old.key is not None:
        questions = [(answer.question, answer.note) for answer in old.answers]
        fields.update(
            labels=old.match, match=keyed_match(old.match, questions, old.before, old.after)
        )
    kind = "consent" if old.once else "question"
    return LogEntry(**fields | {"version": 2, "id": id, "replaces": (), "kind": kind})


def _slot(entry: LogEntry, place: Place) -> object:
    return entry.labels or entry.match, place.asker, place.occurrence


def _linked(entry: LogEntry, side: Side, moved_from: Place | None, slots: _Slots) -> LogEntry:
    if entry.once or entry.place.is_callback:  # every widget's callback shared one place
        return entry
    replaced = []
    for place in filter(None, [moved_from, entry.place]):
        standing = slots[_slot(entry, place)]
        earlier = [e for at, e in standing if _came_before(e, at, entry, side)]
        if not entry.is_answer and any(e.is_answer and e.match == entry.match for e in earlier):
            return entry.model_copy(update={"once": True})  # a refresh that was declined
        standing[:] = [pair for pair in standing if pair[1] not in earlier]
        replaced += earlier
    source = next((e for e in replaced if moved_from and e.reply == entry.reply), None)
    links = {"replaces": tuple(e.id for e in replaced), "copy_of": source and source.answer_id}
    return entry.model_copy(update=links)


def _came_before(earlier: LogEntry, earlier_side: Side, later: LogEntry, side: Side) -> bool:
    """Return whether `earlier` was written first, which the order does not tell after a merge."""
    if earlier_side and side and earlier_side[0] == side[0] and earlier_side != side:
        return False
    return earlier.when is None or later.when is None or earlier.when <= later.when


def _renumbered(entries: list[tuple[int, LogEntry]], old: set[int]) -> list[tuple[int, LogEntry]]:
    """Reset `occurrence` where version 1 counted cards with different words under one key."""
    wordings = defaultdict(set)
    for number, entry in entries:
        if number in old:
            wordings[entry.labels or entry.match, entry.place.asker].add(entry.match)

    def counted_by_words(number: int, entry: LogEntry) -> LogEntry:
        if number in old and len(wordings[entry.labels or entry.match, entry.place.asker]) > 1:
            first = entry.place.model_copy(update={"occurrence": 0})
            return entry.model_copy(update={"place": first})
        return entry

    return [(number, counted_by_words(number, entry)) for number, entry in entries]
