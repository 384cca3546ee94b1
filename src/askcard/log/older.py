"""Lines of format versions 1 and 2, read in the terms of this release. The file is not changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from askcard.log.entry import ID_LENGTH, LogEntry, LoggedAnswer, Place, squeezed
from askcard.text.fingerprint import digest


class Version1(BaseModel, frozen=True):
    """It has no id, and replaced whatever line stood for the same card in its place."""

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
# The entries that stand so far, by version 1's idea of the same decision.
_Standing = defaultdict[object, list[tuple[Side, LogEntry]]]


class ReadLine(NamedTuple):
    number: int
    side: Side
    entry: LogEntry | Version1


def keyed_match(labels: str, questions: Iterable[tuple[str, str]], before: str, after: str) -> str:
    """Hash all the words that version 1 stored under a key: questions, notes and prose."""
    texts = [before, after, *(text for question in questions for text in question)]
    return digest([labels, *map(squeezed, texts)])


def upgraded(lines: Sequence[ReadLine]) -> dict[int, LogEntry]:
    """Return the entry of each line, by its number."""
    entries = _with_ids(lines)
    by_id = {entry.id: entry for entry in entries.values()}
    older = {number: entry for number, entry in entries.items() if entry.version < 3}
    twice = {(e.match, e.place.asker, e.place.code) for e in older.values() if e.place.occurrence}
    for number, entry in older.items():
        place, changes = entry.place, dict[str, object]()
        if (entry.match, place.asker, place.code) in twice:
            changes["repeated"] = True
        # A copy took the match of a new wording, which nobody had answered.
        if entry.copy_of in by_id:
            changes["match"] = by_id[entry.answer_id].match
        # VS Code numbers its cells afresh each time that it opens a notebook.
        if (place.cell or "").startswith("vscode-notebook-cell:"):
            changes["place"] = place.model_copy(update={"cell": None})
        entries[number] = entry.model_copy(update=changes)
    return entries


def _with_ids(lines: Sequence[ReadLine]) -> dict[int, LogEntry]:
    """Return `lines` as entries. Each of version 1 gets an id, and names those that it replaced."""
    entries = {number: entry for number, _, entry in lines if isinstance(entry, LogEntry)}
    if len(entries) == len(lines):
        return entries
    standing: _Standing = defaultdict(list)
    seen: Counter[str] = Counter()
    wordings = defaultdict(set)
    for number, side, stored in lines:
        if isinstance(stored, Version1):
            content = stored.model_dump_json(exclude_defaults=True)
            seen[content] += 1
            entry = _as_entry(stored, digest([content, seen[content]])[:ID_LENGTH])
            entries[number] = _linked(entry, side, stored.moved_from, standing)
            wordings[stored.match, stored.place.asker].add(entry.match)
        if not (entry := entries[number]).once:
            standing[_decision(entry, entry.place)].append((side, entry))
    # Cards with different words under one key were counted as the same card asked again.
    for number, _, stored in lines:
        if isinstance(stored, Version1) and len(wordings[stored.match, stored.place.asker]) > 1:
            first = stored.place.model_copy(update={"occurrence": 0})
            entries[number] = entries[number].model_copy(update={"place": first})
    return dict(sorted(entries.items()))


def _as_entry(old: Version1, id: str) -> LogEntry:
    fields = dict(old) | {"version": 2, "id": id, "replaces": ()}
    if old.key is not None:
        words = [(answer.question, answer.note) for answer in old.answers]
        fields.update(labels=old.match, match=keyed_match(old.match, words, old.before, old.after))
    return LogEntry(**fields, kind="consent" if old.once else "question")


def _decision(entry: LogEntry, place: Place) -> object:
    return entry.labels or entry.match, place.asker, place.occurrence


def _linked(entry: LogEntry, side: Side, moved_from: Place | None, standing: _Standing) -> LogEntry:
    """Return `entry` with what it replaced, and take that out of `standing`."""
    if entry.once or entry.place.is_callback:  # every widget's callback shared one place
        return entry
    replaced = []
    for place in filter(None, [moved_from, entry.place]):
        others = standing[_decision(entry, place)]
        earlier = [e for at, e in others if _came_before(e, at, entry, side)]
        if not entry.is_answer and any(e.is_answer and e.match == entry.match for e in earlier):
            return entry.model_copy(update={"once": True})  # a refresh that was declined
        others[:] = [pair for pair in others if pair[1] not in earlier]
        replaced += earlier
    source = next((e for e in replaced if moved_from and e.reply == entry.reply), None)
    links = {"replaces": tuple(e.id for e in replaced), "copy_of": source and source.answer_id}
    return entry.model_copy(update=links)


def _came_before(earlier: LogEntry, earlier_side: Side, later: LogEntry, side: Side) -> bool:
    """Return whether `earlier` was written first, which the order does not tell after a merge."""
    if earlier_side and side and earlier_side[0] == side[0] and earlier_side != side:
        return False
    return earlier.when is None or later.when is None or earlier.when <= later.when
