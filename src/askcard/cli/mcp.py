"""`askcard mcp`: let an agent outside the kernel ask in the open notebook."""

import asyncio
import sys

import click

from askcard.cli.console import Refused, say


@click.command()
@click.option("--log", type=click.Path(dir_okay=False), help="Add each answer to this answer log.")
@click.option(
    "--wait",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="How long a call waits before it returns a ticket. The default is 25.",
)
def mcp(log: str | None, wait: float | None) -> None:
    """Serve MCP tools that show a card in your open notebook.

    An agent starts this command and talks to it over standard input and output. It offers
    ask_user, request_approval and wait_for_answer.
    """
    try:
        from askcard.server import stdio, tools
    except ImportError as error:
        raise Refused(f'{error}. Install it with: pip install "askcard[mcp]"') from None
    tools.tickets.log = log or tools.tickets.log
    tools.tickets.wait_seconds = wait or tools.tickets.wait_seconds
    if sys.stdin.isatty():
        say("This waits for an MCP client. Put the command in your agent's settings.", err=True)
    asyncio.run(stdio.serve())
