"""The log in words: the decisions in force, for an agent, and what has changed, for a person."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from askcard.log.differences import ground_changes
from askcard.log.entry import LogEntry, LoggedAnswer, RowLine, read_time, squeezed
from askcard.log.history import all_parts, as_entry, readable, row_history
from askcard.log.index import LogIndex

_OPENING = "The user has already decided these. Each holds only in the context where it was given:"


def recap(index: LogIndex, notebook: str) -> str:
    """List the decisions in force. The answers of `notebook` win over those of a copy of it."""
    # An agent sees no options or evidence, so of two entries that read alike it gets the later.
    latest: dict[object, LogEntry] = {}
    for entry in index.standing().values():
        words = sorted(squeezed(answer.question) for answer in entry.answers)
        place = entry.place
        reading = *words, _context(entry), _item(entry), entry.key, place.asker, place.occurrence
        other = latest.get(reading, entry)
        if not notebook or place.notebook == notebook or other.place.notebook != notebook:
            latest[reading] = entry
    answers = {e.answer_id: e for e in latest.values() if not (e.withdrawn or index.doubt_about(e))}
    lines = [line for entry in answers.values() for line in _recap_lines(readable(entry))]
    return "\n".join([_OPENING, *lines]) if lines else ""


def _recap_lines(entry: LogEntry) -> Iterator[str]:
    for answer in entry.answers:
        said = "; ".join(map(_quoted, answer.parts)) + _read_as(answer)
        if answer.status == "defaulted":
            said += " (the recommended default, not picked by the user)"
        unanswered = "skipped" if entry.outcome == "submitted" else "declined to answer"
        yield f"- {squeezed(answer.question)} -> {said or unanswered}"
    if item := _item(entry):
        yield f"  For: {item}"
    if context := _context(entry):
        yield f"  Context: {_quoted(context)}"
    if entry.message:
        yield f"  The user said: {_quoted(entry.message)}"


def _context(entry: LogEntry) -> str:
    return squeezed(" ".join([entry.before, *(a.note for a in entry.answers), entry.after]))


def _item(entry: LogEntry) -> str:
    depends_on = entry.grounds.depends_on
    return depends_on.value if depends_on and depends_on.value != "()" else ""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _read_as(answer: LoggedAnswer) -> str:
    return answer.read_as and f" (read as {answer.read_as})"


def question_in_words(entry: LogEntry, answer: LoggedAnswer) -> str:
    """Return the question of `answer`, with its row or the call that it approves."""
    if entry.has_rows:
        return f"{answer.question} (row {answer.id})"
    if answer.call:
        return f"{answer.question} {json.dumps(answer.call, ensure_ascii=False)}"
    return answer.question


def answer_in_words(entry: LogEntry, answer: LoggedAnswer) -> str:
    if entry.outcome == "declined":
        return f"(declined) {entry.message}".rstrip()
    said = "; ".join(all_parts(entry, answer)) + _read_as(answer) or "(skipped)"
    return f"{said} (default)" if answer.status == "defaulted" else said


class Revision(NamedTuple):
    """One question's answer before and now, in words. `before` is "" for a new decision.

    `remark` says how the card differs from the one that `before` was given to.
    """

    question: str
    before: str
    now: str
    remark: str
    entry: LogEntry


def revisions(index: LogIndex, since: datetime | None) -> Iterator[Revision]:
    """Yield what was decided, changed or withdrawn at or after `since`, oldest first."""
    # The answers that stood before, by words and place. New evidence does not replace them.
    earlier: dict[object, LogEntry] = {}
    seen = set()
    for entry in index.standing().values():
        card = entry.words or entry.match, entry.grounds.depends_on, entry.place.asker
        if not _is_since(entry, since):
            earlier[card] = entry
        elif (entry.answer_id, entry.withdrawn) not in seen:
            seen.add((entry.answer_id, entry.withdrawn))  # another notebook may have a copy
            old = _predecessor(entry, index, since) or earlier.get(card)
            remarks = ground_changes(index, old, entry.grounds) if old else []
            yield from _compared(old and readable(old), readable(entry), remarks)
    for line, review, state, _, previous in row_history(index):
        if state in ("in force", "in doubt", "") and _is_since(line, since):
            has_changed = previous and previous.values != line.values
            remarks = ["The row's values have changed."] if has_changed else []
            old = as_entry(previous, review) if previous else None
            yield from _compared(old, as_entry(line, review), remarks)


def _is_since(line: LogEntry | RowLine, since: datetime | None) -> bool:
    time = read_time(line.time)
    return since is None or (time is not None and time >= since)


def _predecessor(entry: LogEntry, index: LogIndex, since: datetime | None) -> LogEntry | None:
    """Return what `entry` took the place of: as it stood at `since`, or else the last answer."""
    chain, older = {entry.id: entry}, entry
    while earlier := [id for id in older.replaces if id in index.entries and id not in chain]:
        older = chain[earlier[0]] = index.entries[earlier[0]]
        is_other_answer = older.answer_id != entry.answer_id or entry.withdrawn
        if not _is_since(older, since) or (since is None and is_other_answer):
            return older
    return None


def _compared(old: LogEntry | None, new: LogEntry, remarks: list[str]) -> Iterator[Revision]:
    """Yield each answer of `new` beside that of `old`, unless nothing differs."""
    for answer in new.answers:
        question = question_in_words(new, answer)
        now = "(withdrawn)" if new.withdrawn else answer_in_words(new, answer)
        if old is None or old.withdrawn:
            if not new.withdrawn:
                yield Revision(question, "", now, "", new)
            continue
        was = {a.id or a.question: a for a in old.answers}.get(answer.id or answer.question)
        if len(old.answers) == len(new.answers) == 1:
            was = old.answers[0]
        before, remark = answer_in_words(old, was) if was else "", " ".join(remarks)
        if was and was.question != answer.question:
            remark = f'{remark} It was asked as "{was.question}".'.lstrip()
        if before != now or remark:
            yield Revision(question, before, now, remark, new)
