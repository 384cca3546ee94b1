"""The `askcard` command."""

import click

from askcard.cli import ask, decide, doctor, fixtures, inbox, log, mcp, parse
from askcard.cli.console import prepare_streams


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="askcard", message="askcard %(version)s")
def main() -> None:
    """Ask and answer an agent's questions in a terminal, and look into askcard's files."""
    prepare_streams()


main.add_command(ask.ask)
main.add_command(decide.decide)
main.add_command(doctor.doctor)
main.add_command(fixtures.fixtures)
main.add_command(inbox.answer)
main.add_command(inbox.pending)
main.add_command(log.log)
main.add_command(mcp.mcp)
main.add_command(parse.parse)
