"""`askcard log`: see the decisions in an answer log, and withdraw one."""

import warnings
from datetime import datetime, timezone
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from askcard.cli.console import Refused, say
from askcard.log import forget, read_log
from askcard.log.revisions import Revision, revisions
from askcard.model.errors import AskError
from askcard.text.plaintext import one_line
from askcard.text.wording import backticks_for, counted


def _as_time(_context: object, _parameter: object, text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        time = datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        raise click.BadParameter(
            f"write it as 2026-12-01 or 2026-12-01T09:30, not {text!r}"
        ) from None
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--all", "everything", is_flag=True, help="Also list what is no longer in force.")
@click.option("--forget", "name", metavar="KEY_OR_ID", help="Withdraw it, to be asked again.")
@click.option(
    "--since",
    metavar="DATE",
    callback=_as_time,
    help="List what changed from then on, in UTC unless a zone is given.",
)
@click.option("--markdown", is_flag=True, help="Print the changes as a table for a pull request.")
def log(
    path: Path, everything: bool, name: str | None, since: datetime | None, markdown: bool
) -> None:
    """List the decisions in force in an answer log.

    PATH is the file that a Session has as its `record`. --forget appends a line and erases nothing.
    """
    wants_changes = markdown or since is not None
    if wants_changes and (everything or name is not None):
        raise Refused("--since and --markdown cannot be combined with --all or --forget")
    with warnings.catch_warnings(record=True) as problems:
        warnings.simplefilter("always")
        try:
            forgotten = set() if name is None else forget(path, name)
            rows = [] if wants_changes else read_log(path)
            changes = revisions(path, since) if wants_changes else []
        except OSError as error:
            raise Refused(f"{path}: {error.strerror or error}") from None
        except AskError as error:
            raise Refused(str(error)) from None
    for problem in dict.fromkeys(str(problem.message) for problem in problems):
        say(one_line(problem), err=True)
    if wants_changes and not changes:
        say("No decision has changed.")
    elif wants_changes:
        say("\n".join(_as_table(changes) if markdown else _as_lines(changes)))
    elif forgotten:
        _list([row for row in rows if row["id"] in forgotten])
        say(f"Withdrew {counted(len(forgotten), 'decision')}, to be asked again on the next run.")
    else:
        _list([row for row in rows if everything or row["state"] in ("in force", "in doubt")])
        say(f"{counted(len({row['id'] for row in rows if row['in_force']}), 'decision')} in force.")


def _list(rows: list[dict[str, Any]]) -> None:
    for _, group in groupby(rows, key=lambda row: row["id"]):
        answers = list(group)
        first = answers[0]
        key = first["key"] and f"key={first['key']}"
        author = first["author"] and f"by {first['author']}"
        source = first["source"] != "person" and f"from {first['source']}"
        source = "through the inbox" if first["via"] else source
        state = "" if first["in_force"] else f"[{first['state']}]"
        heading = [first["id"], first["time"], key, author, source, first["notebook"], state]
        say("  ".join(map(one_line, filter(None, heading))))
        for line in filter(None, [*map(_answer_line, answers), first["message"], first["reason"]]):
            say(f"  {one_line(line)}")
        say("")


def _answer_line(row: dict[str, Any]) -> str:
    said = row["answer"] or ("declined" if row["outcome"] == "declined" else "skipped")
    call = f" {row['call']}" if row["call"] else ""
    default = " (default)" if row["status"] == "defaulted" else ""
    if row["kind"] == "review":
        call = f" (row {row['question_id']})"
    return f"{row['question']}{call} -> {said}{default}"


def _as_lines(changes: list[Revision]) -> list[str]:
    lines = []
    for question, before, now, remark, entry in changes:
        heading = [entry.answer_id, entry.time, entry.author and f"by {entry.author}"]
        details = [question, before and f"before: {before}", f"now: {now}", remark]
        lines.append("  ".join(map(one_line, filter(None, heading))))
        lines += [f"  {one_line(line)}" for line in details if line]
    return lines


def _as_table(changes: list[Revision]) -> list[str]:
    lines = ["| Question | Before | Now | By | Date | Where | Remark |", "|" + "---|" * 7]
    for question, before, now, remark, entry in changes:
        where = " ".join(filter(None, [entry.place.notebook, entry.key and f"key={entry.key}"]))
        day = entry.when.date().isoformat() if entry.when else ""
        cells = [_code(question), _code(before) or "*new*", _code(now), _code(entry.author or "")]
        lines.append(f"| {' | '.join([*cells, day, _code(where), _code(remark)])} |")
    return lines


def _code(text: str) -> str:
    """Return `text` as a code span for a table's cell.

    Escapes would not do: GitHub makes links of an escaped @name, #12 or address too.
    """
    line = one_line(text).replace("|", "\\|")
    fence = backticks_for(line)
    if "`" in line or line.endswith("\\"):
        line = f" {line} "
    return line and f"{fence}{line}{fence}"
