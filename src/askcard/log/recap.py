"""The logged decisions as text for an agent's prompt."""

import json
from collections.abc import Iterable

from askcard.log.file import Entry, LoggedAnswer

_OPENING = "The user has already decided these. Each holds only in the context where it was given:"


def recap(entries: Iterable[Entry]) -> str:
    lines = [line for entry in entries if not entry.once for line in _entry_lines(entry)]
    return "\n".join([_OPENING, *lines]) if lines else ""


def _entry_lines(entry: Entry) -> list[str]:
    lines = [f"- {_one_line(a.question)} -> {_outcome(a, entry)}" for a in entry.answers]
    notes = [answer.note for answer in entry.answers]
    if context := _one_line(" ".join([entry.before, *notes, entry.after])):
        lines.append(f"  Context: {_quoted(context)}")
    if entry.message:
        lines.append(f"  The user said: {_quoted(entry.message)}")
    return lines


def _outcome(answer: LoggedAnswer, entry: Entry) -> str:
    said = "; ".join(map(_quoted, [*answer.selected, *filter(None, [answer.custom])]))
    if answer.status == "defaulted":
        return f"{said} (the recommended default, not picked by the user)"
    return said or ("skipped" if entry.outcome == "submitted" else "declined to answer")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
