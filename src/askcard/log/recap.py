"""The decisions in force, as text for an agent's prompt."""

import json

from askcard.log.entry import LogEntry, LoggedAnswer, squeezed
from askcard.log.index import LogIndex
from askcard.log.masking import without_secrets

_OPENING = "The user has already decided these. Each holds only in the context where it was given:"


def recap(index: LogIndex, notebook: str) -> str:
    """List the decisions in force. The answers of `notebook` win over those of a copy of it."""
    # An agent sees no options or evidence, so of two entries that read alike it gets the later.
    latest: dict[object, LogEntry] = {}
    for entry in index.standing().values():
        words = sorted(squeezed(answer.question) for answer in entry.answers)
        place = entry.place
        reading = *words, entry.context, _item(entry), entry.key, place.asker, place.occurrence
        other = latest.get(reading, entry)
        if not notebook or entry.place.notebook == notebook or other.place.notebook != notebook:
            latest[reading] = entry
    answers = {e.answer_id: e for e in latest.values() if not (e.withdrawn or index.doubt_about(e))}
    lines = [line for entry in answers.values() for line in _entry_lines(without_secrets(entry))]
    return "\n".join([_OPENING, *lines]) if lines else ""


def _entry_lines(entry: LogEntry) -> list[str]:
    lines = [f"- {squeezed(a.question)} -> {_outcome(a, entry)}" for a in entry.answers]
    if item := _item(entry):
        lines.append(f"  For: {item}")
    if entry.context:
        lines.append(f"  Context: {_quoted(entry.context)}")
    if entry.message:
        lines.append(f"  The user said: {_quoted(entry.message)}")
    return lines


def _item(entry: LogEntry) -> str:
    depends_on = entry.grounds.depends_on
    return depends_on.value if depends_on and depends_on.value != "()" else ""


def _outcome(answer: LoggedAnswer, entry: LogEntry) -> str:
    said = "; ".join(map(_quoted, answer.parts))
    if answer.status == "defaulted":
        return f"{said} (the recommended default, not picked by the user)"
    return said or ("skipped" if entry.outcome == "submitted" else "declined to answer")


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
