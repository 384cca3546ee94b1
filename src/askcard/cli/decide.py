"""`askcard decide`: work through a file of open decisions in a terminal."""

from pathlib import Path

import click

from askcard import decisions
from askcard.cli.console import Refused
from askcard.model.errors import AskError, CannotAsk


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--auto", is_flag=True, help="Ask nothing: take each recommendation and mark it.")
@click.option("--check", is_flag=True, help="Change nothing: exit 1 while any entry is open.")
def decide(path: Path, auto: bool, check: bool) -> None:
    """Work through the open decisions in a research.md.

    Asks the entries under "## Open [TBD]" in PATH, and moves each answer to "## Decided".
    """
    if auto and check:
        raise Refused("--auto writes to the file and --check does not; give only one of them")
    try:
        if auto:
            decisions.triage(path)
        elif not check:
            decisions.resolve(path)
        elif decisions.check(path).open:
            raise SystemExit(1)
    except CannotAsk as error:
        if error.lacks_person:
            error.cure = "Run this in a terminal, pipe in a line for each prompt, or use --auto."
        raise Refused(str(error)) from None
    except AskError as error:
        raise Refused(str(error)) from None
