"""`askcard log`: see the decisions in an answer log, and withdraw one."""

import warnings
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from askcard.cli.console import Refused, say
from askcard.log import forget, read_log
from askcard.model.errors import AskError
from askcard.text.plaintext import one_line
from askcard.text.wording import counted


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--all", "everything", is_flag=True, help="Also list what is no longer in force.")
@click.option("--forget", "name", metavar="KEY_OR_ID", help="Withdraw it, to be asked again.")
def log(path: Path, everything: bool, name: str | None) -> None:
    """List the decisions in force in an answer log.

    PATH is the file that a Session has as its `record`. --forget appends a line and erases nothing.
    """
    with warnings.catch_warnings(record=True) as problems:
        warnings.simplefilter("always")
        try:
            forgotten = set() if name is None else forget(path, name)
            rows = read_log(path)
        except OSError as error:
            raise Refused(f"{path}: {error.strerror or error}") from None
        except AskError as error:
            raise Refused(str(error)) from None
    for problem in dict.fromkeys(str(problem.message) for problem in problems):
        say(one_line(problem), err=True)
    if forgotten:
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
        state = "" if first["in_force"] else f"[{first['state']}]"
        heading = [first["id"], first["time"], key, author, source, first["notebook"], state]
        say("  ".join(map(one_line, filter(None, heading))))
        for line in filter(None, [*map(_answer_line, answers), first["message"], first["reason"]]):
            say(f"  {one_line(line)}")
        say("")


def _answer_line(row: dict[str, Any]) -> str:
    said = row["answer"] or ("declined" if row["outcome"] == "declined" else "skipped")
    call = f" {row['call']}" if row["call"] else ""
    return f"{row['question']}{call} -> {said}{' (default)' * (row['status'] == 'defaulted')}"
