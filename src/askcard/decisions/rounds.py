"""Which entries come next, and in what order."""

from collections.abc import Sequence

from askcard.decisions.entries import Entry
from askcard.decisions.text import fold
from askcard.decisions.topics import Topic, is_include_or_skip

QUESTIONS_PER_ROUND = 4


def ready(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that wait for no other, the irreversible and whatever holds them up first."""
    by_number = {entry.number: entry for entry in entries}
    urgent: set[int] = set()
    queue = [entry.number for entry in entries if not entry.reversible]
    for number in queue:
        if number in by_number and number not in urgent:
            urgent.add(number)
            queue += by_number[number].parents
    free = [entry for entry in entries if by_number.keys().isdisjoint(entry.parents)]
    return sorted(free, key=lambda entry: entry.number not in urgent)


def next_round(entries: Sequence[Entry]) -> list[Topic]:
    """The first questions about `entries`, with the siblings of a theme as one."""
    groups: dict[int | str, list[Entry]] = {}
    for entry in entries:
        is_sibling = entry.theme and is_include_or_skip(entry)
        groups.setdefault(fold(entry.theme) if is_sibling else entry.number, []).append(entry)
    return [Topic(tuple(group)) for group in groups.values()][:QUESTIONS_PER_ROUND]
