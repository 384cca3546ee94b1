"""Every answer and verdict that a log holds, as it may be shown, and whether it still holds."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from heapq import merge
from typing import NamedTuple

from askcard.log.entry import LogEntry, LoggedAnswer, RowLine
from askcard.log.index import LogIndex, RowLines
from askcard.text.widget_values import decode, describe

_OTHER_VALUES = "The row was decided again with other values. This holds only for those it had."


class PastAnswer(NamedTuple):
    """A `readable` entry, with a `state` and `reason` as in `read_log`."""

    entry: LogEntry
    state: str
    reason: str


class PastRow(NamedTuple):
    """A line of `review`, with the row's line before it. The state of a withdrawal is empty."""

    line: RowLine
    review: LogEntry
    state: str
    reason: str
    previous: RowLine | None


def history(index: LogIndex) -> list[PastAnswer]:
    """Return each answer and each verdict that was given, oldest first."""
    copies = defaultdict(list)
    for entry in index.entries.values():
        copies[entry.answer_id].append(entry)
    answers = [PastAnswer(readable(each[0]), *_state(index, each)) for each in copies.values()]
    rows = (row for row in row_history(index) if row.state)
    verdicts = [PastAnswer(as_entry(row.line, row.review), row.state, row.reason) for row in rows]
    return list(merge(answers, verdicts, key=lambda past: past.entry.time))


def row_history(index: LogIndex) -> list[PastRow]:
    """Return every line of every review, oldest first."""
    rows: dict[int, PastRow] = {}
    for lines in index.rows.values():
        # Two branches may each have opened the same review.
        by_card = defaultdict(list)
        for number, line in lines:
            if review := index.reviews.get(line.review):
                place = review.key or (review.place.notebook, review.place.asker)
                by_card[review.match, place].append((number, line))
        successors = {id: line for _, line in lines for id in line.replaces}
        for own in by_card.values():
            rows.update(_states_of_row(index, own, successors))
    return [rows[number] for number in sorted(rows)]


def readable(entry: LogEntry) -> LogEntry:
    """Return `entry` without secrets, and with each answer's `data` put in its picks and text."""
    entry = entry.without_secrets()
    return entry.model_copy(update={"answers": tuple(map(_without_data, entry.answers))})


def as_entry(line: RowLine, review: LogEntry) -> LogEntry:
    """Return a row's line as the answer to a question of its own, whose id is the row's name."""
    said = {
        "id": line.name,
        "selected": () if line.verdict is None else (line.verdict,),
        "custom": line.note,
        "data": line.edits,
        "status": "skipped" if line.verdict is None else "answered",
    }
    answers = (review.answers[0].model_copy(update=said),)
    own = {"id": line.id, "time": line.time, "author": line.author, "withdrawn": line.withdrawn}
    return review.model_copy(update={**own, "via": line.via, "answers": answers})


def all_parts(entry: LogEntry, answer: LoggedAnswer) -> list[str]:
    """Return the picks and the text of `answer`, and a row's edits."""
    if not (entry.has_rows and isinstance(answer.data, dict)):
        return answer.parts
    from askcard.controls.review.sheet import edits_text  # most logs have no review

    return answer.parts + edits_text(answer.data)


def _without_data(answer: LoggedAnswer) -> LoggedAnswer:
    """An approval comes out as version 2 wrote it, and a widget's value in words."""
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


def _state(index: LogIndex, copies: list[LogEntry]) -> tuple[str, str]:
    """Return an answer's state and the reason. `copies` start with its own line."""
    first, last = copies[0], copies[-1]
    if first.once:
        return "once", "It held for that one time, and is never replayed."
    standing = [e for e in copies if e.id in index.standing() and not e.withdrawn]
    if sure := [entry for entry in standing if not index.doubt_about(entry)]:
        if any(entry.place.may_share_notebook(first.place) for entry in sure):
            return "in force", ""
        return "in force", f"Now in {', '.join(entry.place.notebook for entry in sure)}."
    if standing:
        return "in doubt", index.doubt_about(standing[0])
    if last.withdrawn:
        return "withdrawn", f"Withdrawn at {last.time}."
    return "replaced", f"Replaced by {index.replaced_by.get(last.id, last).answer_id}."


def _states_of_row(
    index: LogIndex, lines: RowLines, successors: dict[str, RowLine]
) -> Iterator[tuple[int, PastRow]]:
    """`lines` are about one row of one card. `successors` has what replaces each, by its id."""
    standing = [(number, line) for number, line in lines if line.id not in successors]
    latest: dict[str, RowLine] = {}
    for number, line in lines:
        successor = successors.get(line.id)
        if line.withdrawn:
            state, reason = "", ""
        elif successor and successor.withdrawn:
            state, reason = "withdrawn", f"Withdrawn at {successor.time}."
        elif successor:
            state, reason = "replaced", f"Replaced by {successor.id}."
        elif line.row is not None and standing[-1][1].values != line.values:
            state, reason = "other values", _OTHER_VALUES
        else:
            reason = index.doubt_about_row([s for s in standing if s[1].values == line.values])
            state = "in doubt" if reason else "in force"
        row = line.row or line.values
        yield number, PastRow(line, index.reviews[line.review], state, reason, latest.get(row))
        latest[row] = line
