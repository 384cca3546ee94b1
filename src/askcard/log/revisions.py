"""What has changed in a log since a date, each new answer beside the one before it."""

import os
from datetime import datetime
from typing import NamedTuple

from askcard.log.audit import open_log
from askcard.log.differences import ground_changes
from askcard.log.entry import LogEntry, LoggedAnswer
from askcard.log.index import LogIndex
from askcard.log.masking import without_secrets
from askcard.log.row_audit import edits_in, logged_rows


class Revision(NamedTuple):
    """One question's answer before and now, in words. `before` is "" for a new decision.

    `remark` says how the card differs from the one that `before` was given to.
    """

    question: str
    before: str
    now: str
    remark: str
    entry: LogEntry


def revisions(path: str | os.PathLike[str], since: datetime | None) -> list[Revision]:
    """Return what was decided, changed or withdrawn at or after `since`, oldest first."""
    index = open_log(path).read()
    found: list[Revision] = []
    # The answers that stood before, by words and place. New evidence does not replace them.
    earlier: dict[object, LogEntry] = {}
    seen = set()
    for entry in index.entries.values():
        if entry.once:
            continue
        card = entry.words or entry.match, entry.grounds.depends_on, entry.place.asker
        name = entry.answer_id, entry.withdrawn
        if not _is_since(entry, since):
            if entry.id in index.standing():
                earlier[card] = entry
        elif entry.id in index.standing() and name not in seen:
            seen.add(name)  # a copy in another notebook is the same answer
            old = _replaced_by(entry, index, since) or earlier.get(card)
            found += _compared(old, entry, index)
    return found + _row_revisions(index, since)


def _row_revisions(index: LogIndex, since: datetime | None) -> list[Revision]:
    found = []
    for row in logged_rows(index):
        new = row.line.as_entry(row.review)
        if row.state in ("in force", "in doubt", "") and _is_since(new, since):
            old = row.previous and row.previous.as_entry(row.review)
            before = _in_words(old.answers[0], old) if old else ""
            has_changed = row.previous and row.previous.values != row.line.values
            remark = "The row's values have changed." if has_changed else ""
            question = f"{new.answers[0].question} (row {row.line.name})"
            found.append(Revision(question, before, _in_words(new.answers[0], new), remark, new))
    return found


def _is_since(entry: LogEntry, since: datetime | None) -> bool:
    return since is None or (entry.when is not None and entry.when >= since)


def _replaced_by(entry: LogEntry, index: LogIndex, since: datetime | None) -> LogEntry | None:
    """Return what `entry` took the place of: as it stood at `since`, or else the last answer."""
    chain, older = {entry.id: entry}, entry
    while earlier := [id for id in older.replaces if id in index.entries and id not in chain]:
        older = chain[earlier[0]] = index.entries[earlier[0]]
        is_other_answer = older.answer_id != entry.answer_id or entry.withdrawn
        if not _is_since(older, since) or (since is None and is_other_answer):
            return older
    return None


def _compared(old: LogEntry | None, new: LogEntry, index: LogIndex) -> list[Revision]:
    new = without_secrets(new)
    if old is None or old.withdrawn:
        answers = () if new.withdrawn else new.answers
        return [Revision(a.question, "", _in_words(a, new), "", new) for a in answers]
    old = without_secrets(old)
    was_recorded = index.original_of(old).version >= 3
    changes = ground_changes(old.grounds, new.grounds, was_recorded=was_recorded)
    by_name = {answer.id or answer.question: answer for answer in old.answers}
    found = []
    is_lone = len(old.answers) == len(new.answers) == 1
    for answer in new.answers:
        was = old.answers[0] if is_lone else by_name.get(answer.id or answer.question)
        before, now = _in_words(was, old) if was else "", _in_words(answer, new)
        remarks = list(changes)
        if was and was.question != answer.question:
            remarks.append(f'It was asked as "{was.question}".')
        if before != now or remarks:
            found.append(Revision(answer.question, before, now, " ".join(remarks), new))
    return found


def _in_words(answer: LoggedAnswer, entry: LogEntry) -> str:
    if entry.withdrawn:
        return "(withdrawn)"
    if entry.outcome == "declined":
        return f"(declined) {entry.message}".rstrip()
    said = "; ".join(answer.parts + edits_in(entry)) or "(skipped)"
    return f"{said} (default)" if answer.status == "defaulted" else said
