"""`askcard fixtures`: check a folder of parser fixtures."""

from collections import Counter
from pathlib import Path

import click

from askcard.cli.console import Refused, say
from askcard.fixtures import BASELINE_NAME, DEFAULT_FOLDER, FixtureError, save_baseline, snapshot
from askcard.fixtures.cases import Case, read_folder
from askcard.text.plaintext import one_line

_COLOURS = {"passing": "green", "failing": "red", "pending": "yellow", "broken": "red"}


@click.command()
@click.argument(
    "folder",
    metavar="[DIR]",
    default=DEFAULT_FOLDER,
    type=click.Path(path_type=Path, readable=False),
)
@click.option(
    "--update-baseline", is_flag=True, help=f"Record each case's complete parse in {BASELINE_NAME}."
)
def fixtures(folder: Path, update_baseline: bool) -> None:
    """Check a folder of parser fixtures.

    DIR is ./fixtures unless given. Exits 1 if a case is failing or broken, and 2 if the folder
    cannot be checked.
    """
    try:
        cases = read_folder(folder)
        if not cases:
            raise Refused(f"{folder}: holds no fixtures (*.md); save one from askcard.explore()")
        remark = ""
        if update_baseline:
            remark = _update_baseline(folder, cases)
            cases = read_folder(folder)
    except FixtureError as error:
        raise Refused(str(error)) from None
    _print_table(cases)
    counts = Counter[str](case.outcome.status for case in cases)
    say("\n" + ", ".join(f"{counts[status]} {status}" for status in _COLOURS))
    if remark:
        say(remark)
    elif any(case.outcome.has_drifted for case in cases):
        say("If the new parses are right, run this again with --update-baseline.")
    if counts["failing"] or counts["broken"]:
        raise SystemExit(1)


def _update_baseline(folder: Path, cases: list[Case]) -> str:
    if any(case.error for case in cases):
        return "The baseline was not updated: mend the broken cases first."
    save_baseline(folder, {case.name: snapshot(case.outcome.request) for case in cases})
    return f"Wrote {folder / BASELINE_NAME}."


def _print_table(cases: list[Case]) -> None:
    rows = [("STATUS", "CASE", "QUESTIONS", "NOTE"), *map(_row, cases)]
    width = max(len(name) for _, name, _, _ in rows)
    for status, name, questions, note in rows:
        styled = click.style(f"{status:7}", fg=_COLOURS.get(status))
        click.echo(f"{styled}  {name:{width}}  {questions:>9}  {note}".rstrip())


def _row(case: Case) -> tuple[str, str, str, str]:
    outcome = case.outcome
    questions = "-" if case.error else str(len(outcome.request.questions) if outcome.request else 0)
    return outcome.status, one_line(case.name), questions, one_line(outcome.note)
