"""The log as an audit trail: who decided what, and taking a decision back."""

import difflib
import json
import os
from pathlib import Path
from typing import Any

from askcard.log.entry import LogEntry, LoggedAnswer, RowLine
from askcard.log.file import LogFile
from askcard.log.history import all_parts, history, row_history
from askcard.log.index import LogIndex
from askcard.model.errors import InvalidRequest

_SHORTEST_ID = 4


def read_log(path: str | os.PathLike[str]) -> list[dict[str, Any]]:
    """Every answer in the log at `path`, oldest first, as flat rows for a DataFrame.

    The columns: `id` (shared by the questions of one card), `time`, `author`, `notebook`, `cell`,
    `asked_by`, `key`, `kind`, `question_id`, `question`, `context`, `answer`, `selected`, `custom`,
    `status`, `outcome`, `source`, `via`, `message`, `options`, `option_count`, `call`, `in_force`,
    `state` and `reason`.
    `selected`, `options` and `call` are JSON text. What was not recorded is None.
    Secrets are masked, also in lines that an earlier release wrote with them.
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
    return [
        _row(entry, answer, state, reason)
        for entry, state, reason in history(open_log(path).read())
        for answer in entry.answers
    ]


def forget(path: str | os.PathLike[str], name: str) -> set[str]:
    """Withdraw, by appending, the answers under the key `name`, or else the one with that id.

    Returns their ids. The start of an id will do. Raises InvalidRequest if none is named.
    """
    file = open_log(path)
    index = file.read()
    standing: list[tuple[str | None, str, LogEntry | RowLine]] = [
        (entry.key, entry.answer_id, entry)
        for entry in index.standing().values()
        if not entry.withdrawn
    ]
    for row in row_history(index):
        if row.state in ("in force", "in doubt", "other values"):
            standing.append((row.review.key, row.line.id, row.line))
    named = [(id, line) for key, id, line in standing if key == name]
    if not named and len(name) >= _SHORTEST_ID:
        named = [(id, line) for _, id, line in standing if id.startswith(name.lower())]
        if (count := len(dict(named))) > 1:
            raise InvalidRequest(f"{name!r} starts {count} ids; give more of the id")
    if not named:
        raise InvalidRequest(_why_not_named(index, name))
    file.append(*(line.withdrawal() for _, line in named))
    return {id for id, _ in named}


def open_log(path: str | os.PathLike[str]) -> LogFile:
    """Read the log and warn of damaged lines. Raises OSError, or InvalidRequest for no log."""
    file = LogFile(Path(path).expanduser().resolve())
    file.read()
    file.require_log()
    file.warn_of(file.problems)
    return file


def _why_not_named(index: LogIndex, name: str) -> str:
    names = {text for e in index.entries.values() for text in (e.key, e.answer_id) if text}
    if name in names:
        return f"{name!r} is no longer in force, so there is nothing to forget"
    close = difflib.get_close_matches(name, names, n=1)
    hint = f"; did you mean {close[0]!r}?" if close else ""
    return f"no answer in force has the key or id {name!r}{hint}"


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
        "answer": "; ".join(all_parts(entry, answer)) or None,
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


def _as_json(value: object) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False)
