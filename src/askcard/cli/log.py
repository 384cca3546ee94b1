"""`askcard log`: see the decisions in an answer log, and withdraw one."""

import warnings
from datetime import datetime
from pathlib import Path

import click

from askcard.cli.console import Refused, say
from askcard.log.audit import forget, open_log
from askcard.log.entry import LogEntry, read_time
from askcard.log.history import PastAnswer, history
from askcard.log.summaries import Revision, answer_in_words, question_in_words, revisions
from askcard.model.errors import AskError
from askcard.text.plaintext import one_line
from askcard.text.wording import backticks_for, counted


def _as_time(_context: object, _parameter: object, text: str | None) -> datetime | None:
    time = read_time(text or "")
    if time is None and text is not None:
        raise click.BadParameter(f"write it as 2026-12-01 or 2026-12-01T09:30, not {text!r}")
    return time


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
            index = open_log(path).read()
        except OSError as error:
            raise Refused(f"{path}: {error.strerror or error}") from None
        except AskError as error:
            raise Refused(str(error)) from None
    for problem in dict.fromkeys(str(problem.message) for problem in problems):
        say(one_line(problem), err=True)
    if wants_changes:
        _list_changes(list(revisions(index, since)), markdown=markdown)
    elif forgotten:
        _list([past for past in history(index) if past.entry.answer_id in forgotten])
        say(f"Withdrew {counted(len(forgotten), 'decision')}, to be asked again on the next run.")
    else:
        answers = history(index)
        _list([past for past in answers if everything or past.state in ("in force", "in doubt")])
        say(f"{counted(sum(past.state == 'in force' for past in answers), 'decision')} in force.")


def _list(answers: list[PastAnswer]) -> None:
    for entry, state, reason in answers:
        said = [
            f"{question_in_words(entry, a)} -> {answer_in_words(entry, a)}" for a in entry.answers
        ]
        _say_entry(entry, "" if state == "in force" else f"[{state}]", [*said, reason])


def _list_changes(changes: list[Revision], *, markdown: bool) -> None:
    if not changes:
        say("No decision has changed.")
    elif markdown:
        say("| Question | Before | Now | By | Date | Where | Remark |\n|" + "---|" * 7)
        say("\n".join(map(_table_row, changes)))
    else:
        for question, before, now, remark, entry in changes:
            _say_entry(entry, "", [question, before and f"before: {before}", f"now: {now}", remark])


def _say_entry(entry: LogEntry, mark: str, lines: list[str]) -> None:
    """Print a heading for `entry` that ends in `mark`, and the `lines` that are not empty."""
    source = "" if entry.source == "person" else f"from {entry.source}"
    heading = [
        entry.answer_id,
        entry.time,
        entry.key and f"key={entry.key}",
        entry.author and f"by {entry.author}",
        "through the inbox" if entry.via else source,
        entry.place.notebook,
        mark,
    ]
    say("  ".join(map(one_line, filter(None, heading))))
    say("".join(f"  {one_line(line)}\n" for line in lines if line))


def _table_row(change: Revision) -> str:
    question, before, now, remark, entry = change
    where = " ".join(filter(None, [entry.place.notebook, entry.key and f"key={entry.key}"]))
    day = entry.when.date().isoformat() if entry.when else ""
    cells = [_code(question), _code(before) or "*new*", _code(now), _code(entry.author or "")]
    return f"| {' | '.join([*cells, day, _code(where), _code(remark)])} |"


def _code(text: str) -> str:
    """Return `text` as a code span for a table's cell.

    Escapes would not do: GitHub makes links of an escaped @name, #12 or address too.
    """
    line = one_line(text).replace("|", "\\|")
    fence = backticks_for(line)
    if "`" in line or line.endswith("\\"):
        line = f" {line} "
    return line and f"{fence}{line}{fence}"
