"""The decisions in force, as text for an agent's prompt."""

import json

from askcard.log.entry import Entry, LoggedAnswer, squeezed
from askcard.log.index import Index

_OPENING = "The user has already decided these. Each holds only in the context where it was given:"


def recap(index: Index, notebook: str) -> str:
    # An agent sees no options, so of two entries that would read alike it gets the later.
    latest: dict[object, Entry] = {}
    for entry in index.standing().values():
        words = sorted(squeezed(answer.question) for answer in entry.answers)
        reading = *words, entry.context, entry.key, entry.place.spot, entry.place.occurrence
        other = latest.get(reading, entry)
        if not notebook or entry.place.notebook == notebook or other.place.notebook != notebook:
            latest[reading] = entry
    answers = {e.answer_id: e for e in latest.values() if not (e.withdrawn or index.doubt_about(e))}
    lines = [line for entry in answers.values() for line in _entry_lines(entry)]
    return "\n".join([_OPENING, *lines]) if lines else ""


def _entry_lines(entry: Entry) -> list[str]:
    lines = [f"- {squeezed(a.question)} -> {_outcome(a, entry)}" for a in entry.answers]
    if entry.context:
        lines.append(f"  Context: {_quoted(entry.context)}")
    if entry.message:
        lines.append(f"  The user said: {_quoted(entry.message)}")
    return lines


def _outcome(answer: LoggedAnswer, entry: Entry) -> str:
    said = "; ".join(map(_quoted, answer.parts))
    if answer.status == "defaulted":
        return f"{said} (the recommended default, not picked by the user)"
    return said or ("skipped" if entry.outcome == "submitted" else "declined to answer")


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
