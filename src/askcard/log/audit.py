"""The log as an audit trail: who decided what, and whether it still holds."""

import difflib
import json
import os
from collections import defaultdict
from contextlib import suppress
from heapq import merge
from pathlib import Path
from typing import Any

from askcard.log.entry import LogEntry, LoggedAnswer, now
from askcard.log.file import LogFile
from askcard.log.index import LogIndex
from askcard.log.masking import without_secrets
from askcard.log.row_audit import edits_in, logged_rows
from askcard.model.errors import InvalidRequest
from askcard.text.widget_values import decode, describe

_SHORTEST_ID = 4
_STANDING = ("in force", "in doubt", "other values")


def read_log(path: str | os.PathLike[str]) -> list[dict[str, Any]]:
    """Every answer in the log at `path`, oldest first, as flat rows for a DataFrame.

    The columns: `id` (shared by the questions of one card), `time`, `author`, `notebook`, `cell`,
    `asked_by`, `key`, `kind`, `question_id`, `question`, `context`, `answer`, `selected`, `custom`,
    `status`, `outcome`, `source`, `via`, `message`, `options`, `option_count`, `call`, `in_force`,
    `state` and `reason`.
    `selected`, `options` and `call` are JSON text. What was not recorded is None.
    A reviewed row has the `kind` "review", its id in `question_id`, and its edits in `answer`.

    Args:
        path: The file that a Session has as its `record`. A damaged line gives a warning.

    Raises:
        OSError: The file cannot be read.
        InvalidRequest: It is no answer log.

    Example:
        >>> import askcard, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = f"{folder}/answers.jsonl"
        ...     person = lambda request: askcard.parse_reply(request, "Postgres")
        ...     session = askcard.Session(record=path, author="Ada", answerer=person)
        ...     response = session.ask("Which store?", options=["SQLite", "Postgres"])
        ...     rows = askcard.read_log(path)  # ready for pandas.DataFrame(rows)
        >>> [(row["question"], row["answer"], row["author"], row["in_force"]) for row in rows]
        [('Which store?', 'Postgres', 'Ada', True)]
    """
    index = open_log(path).read()
    rows = [(r.line.as_entry(r.review), r.state, r.reason) for r in logged_rows(index) if r.state]
    return [
        _row(first, _without_data(answer), state, reason)
        for first, state, reason in merge(answers_with_state(index), rows, key=lambda a: a[0].time)
        for answer in first.answers
    ]


def answers_with_state(index: LogIndex) -> list[tuple[LogEntry, str, str]]:
    """Return each answer that was given, oldest first, with its state and the reason for it."""
    lines_by_answer = defaultdict(list)
    for entry in index.entries.values():
        lines_by_answer[entry.answer_id].append(entry)
    return [(lines[0], *_state(index, lines)) for lines in lines_by_answer.values()]


def forget(path: str | os.PathLike[str], name: str) -> set[str]:
    """Withdraw, by appending, the answers under the key `name`, or else the one with that id.

    Returns their ids. The start of an id will do. Raises InvalidRequest if none is named.
    """
    file = open_log(path)
    index = file.read()
    standing = [entry for entry in index.standing().values() if not entry.withdrawn]
    rows = {row.line.id: row for row in logged_rows(index) if row.state in _STANDING}
    standing += [row.line.as_entry(row.review) for row in rows.values()]
    named = [entry for entry in standing if entry.key == name]
    if not named and len(name) >= _SHORTEST_ID:
        named = [entry for entry in standing if entry.answer_id.startswith(name.lower())]
        if len(ids := {entry.answer_id for entry in named}) > 1:
            raise InvalidRequest(f"{name!r} starts {len(ids)} ids; give more of the id")
    if not named:
        raise InvalidRequest(_why_not_named(index, name))
    withdrawals = [
        rows[entry.id].line.withdrawal()
        if entry.has_rows
        else without_secrets(entry.copied(withdrawn=True, time=now(), author=None, via=""))
        for entry in named
    ]
    file.append(*withdrawals)
    return {entry.answer_id for entry in named}


def open_log(path: str | os.PathLike[str]) -> LogFile:
    """Read the log and warn of damaged lines. Raises OSError, or InvalidRequest for no log."""
    file = LogFile(Path(path).expanduser().resolve())
    file.read()
    file.require_log()
    file.report(file.problems)
    return file


def _why_not_named(index: LogIndex, name: str) -> str:
    names = {text for e in index.entries.values() for text in (e.key, e.answer_id) if text}
    if name in names:
        return f"{name!r} is no longer in force, so there is nothing to forget"
    close = difflib.get_close_matches(name, names, n=1)
    return f"no answer in force has the key or id {name!r}" + (
        f"; did you mean {close[0]!r}?" if close else ""
    )


def _state(index: LogIndex, lines: list[LogEntry]) -> tuple[str, str]:
    """Return an answer's state and the reason. `lines` are its own line and the copies of it."""
    first, last = lines[0], lines[-1]
    if first.once:
        return "once", "It held for that one time, and is never replayed."
    standing = [e for e in lines if e.id in index.standing() and not e.withdrawn]
    if sure := [entry for entry in standing if not index.doubt_about(entry)]:
        if any(entry.place.may_share_notebook(first.place) for entry in sure):
            return "in force", ""
        return "in force", f"Now in {', '.join(entry.place.notebook for entry in sure)}."
    if standing:
        return "in doubt", index.doubt_about(standing[0])
    if last.withdrawn:
        return "withdrawn", f"Withdrawn at {last.time}."
    replacement = index.replacement_of(last) or last
    return "replaced", f"Replaced by {replacement.answer_id}."


def _row(entry: LogEntry, answer: LoggedAnswer, state: str, reason: str) -> dict[str, Any]:
    return {
        "id": entry.answer_id,
        "time": entry.time or None,
        "author": entry.author,
        "notebook": entry.place.notebook or None,
        "cell": entry.place.cell,
        "asked_by": entry.place.caller or entry.place.widget or None,
        "key": entry.key,
        "kind": "review" if entry.has_rows else entry.kind,
        "question_id": answer.id,
        "question": answer.question,
        "context": "\n\n".join(filter(None, [entry.before, answer.note, entry.after])),
        "answer": "; ".join(answer.parts + edits_in(entry)) or None,
        "selected": _as_json(answer.selected),
        "custom": answer.custom,
        "status": answer.status,
        "outcome": entry.outcome,
        "source": entry.source,
        "via": entry.via or None,
        "message": entry.message,
        "options": _as_json(answer.options or None),
        "option_count": answer.option_count or len(answer.options) or None,
        "call": _as_json(answer.call),
        "in_force": state == "in force",
        "state": state,
        "reason": reason,
    }


def _without_data(answer: LoggedAnswer) -> LoggedAnswer:
    """Put an approval's or a widget's `data` in the picks and the text, so that rows are alike."""
    data = answer.data if isinstance(answer.data, dict) else {}
    selected, custom = answer.selected, answer.custom
    if "value" in data:
        with suppress(ValueError):
            custom = describe(decode(data["value"]))
    if answer.call and data.get("edits"):
        selected += ("Edited",)
        custom = json.dumps({"message": custom, "edits": data["edits"]}, ensure_ascii=False)
    if data.get("always"):
        selected += ("Allow for the session",)
    return answer.model_copy(update={"selected": selected, "custom": custom})


def _as_json(value: object) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False)
