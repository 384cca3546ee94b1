"""`askcard parse`: would this message become a card?"""

import json
from typing import get_args

import click

from askcard.cli.console import Refused, message_argument, read_message, say, source_name
from askcard.hosts.terminal.printing import format_questions
from askcard.model.errors import InvalidRequest
from askcard.parsing import Scope, explain


@click.command()
@message_argument
@click.option("--strict", is_flag=True, help="Read lettered options only.")
@click.option(
    "--scope",
    type=click.Choice(get_args(Scope)),
    default="message",
    help='With "questions", read only a closing "## Questions" section, if there is one.',
)
@click.option("--explain", "why", is_flag=True, help="Say why each pattern did or did not fire.")
@click.option("--json", "as_json", is_flag=True, help="Print the Request as JSON, or null.")
def parse(file: str, strict: bool, scope: Scope, why: bool, as_json: bool) -> None:
    """Print the questions that a message asks.

    Reads FILE, or standard input. Exits 0 with a card, 1 without, and 2 for bad input.
    """
    try:
        explanation = explain(read_message(file), strict=strict, scope=scope)
    except InvalidRequest as error:
        raise Refused(f"{source_name(file)}: {error}") from None
    request = explanation.request
    if why:
        say(str(explanation), err=as_json)
    if as_json:
        # ASCII, so that a control character is escaped and not lost.
        click.echo(json.dumps(request and request.model_dump(mode="json"), indent=2))
    elif not why and request:
        say(format_questions(request.model_copy(update={"before": "", "after": ""})))
    elif not why:
        say("No card. Add --explain to see why.", err=True)
    if request is None:
        raise SystemExit(1)
