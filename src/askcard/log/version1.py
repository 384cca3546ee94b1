"""Lines of format version 1, read as if this release had written them. The file stays as it is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from askcard.log.entry import ID_LENGTH, Entry, LoggedAnswer, Place, digest, squeezed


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
_Slots = defaultdict[object, list[tuple[Side, Entry]]]


class Line(NamedTuple):
    number: int
    side: Side
    entry: Entry | Version1


def keyed_match(labels: str, questions: Iterable[tuple[str, str]], before: str, after: str) -> str:
    """A match of all the words that version 1 stored: each question's text and note, and prose."""
    texts = [before, after, *(text for question in questions for text in question)]
    return digest([labels, *map(squeezed, texts)])


def upgraded(lines: Sequence[Line]) -> list[tuple[int, Entry]]:
    """Version 1 has no ids: a line replaced whatever stood in its place. This spells that out."""
    old = {line.number for line in lines if isinstance(line.entry, Version1)}
    slots: _Slots = defaultdict(list)
    seen: Counter[str] = Counter()
    entries = []
    for number, side, stored in lines:
        if isinstance(stored, Entry):
            entry = stored
        else:
            content = stored.model_dump_json(exclude_defaults=True)
            seen[content] += 1
            entry = _as_entry(stored, digest([content, seen[content]])[:ID_LENGTH])
            entry = _linked(entry, side, stored.moved_from, slots)
        if old and not entry.once:
            slots[_slot(entry, entry.place)].append((side, entry))
        entries.append((number, entry))
    return _renumbered(entries, old)


def _as_entry(old: Version1, id: str) -> Entry:
    fields = {name: value for name, value in old if name in Entry.model_fields}
    if old.key is not None:
        questions = [(answer.question, answer.note) for answer in old.answers]
        fields.update(
            labels=old.match, match=keyed_match(old.match, questions, old.before, old.after)
        )
    kind = "consent" if old.once else "question"
    return Entry(**fields | {"version": 2, "id": id, "replaces": (), "kind": kind})


def _slot(entry: Entry, place: Place) -> object:
    return entry.labels or entry.match, place.spot, place.occurrence


def _linked(entry: Entry, side: Side, moved_from: Place | None, slots: _Slots) -> Entry:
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
    source = next((e for e in replaced if moved_from and e.said == entry.said), None)
    links = {"replaces": tuple(e.id for e in replaced), "copy_of": source and source.answer_id}
    return entry.model_copy(update=links)


def _came_before(earlier: Entry, earlier_side: Side, later: Entry, side: Side) -> bool:
    """Not so across a merge: on the other side of a conflict, or with the later time."""
    if earlier_side and side and earlier_side[0] == side[0] and earlier_side != side:
        return False
    return earlier.when is None or later.when is None or earlier.when <= later.when


def _renumbered(entries: list[tuple[int, Entry]], old: set[int]) -> list[tuple[int, Entry]]:
    """Version 1 counted a key's turns whatever their words. Where those differ, they decide."""
    wordings = defaultdict(set)
    for number, entry in entries:
        if number in old:
            wordings[entry.labels or entry.match, entry.place.spot].add(entry.match)

    def counted_by_words(number: int, entry: Entry) -> Entry:
        if number in old and len(wordings[entry.labels or entry.match, entry.place.spot]) > 1:
            first = entry.place.model_copy(update={"occurrence": 0})
            return entry.model_copy(update={"place": first})
        return entry

    return [(number, counted_by_words(number, entry)) for number, entry in entries]
