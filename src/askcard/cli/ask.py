"""`askcard ask`: ask in the terminal, and print the reply for the agent."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path

import click

from askcard.cli.console import (
    STANDARD_INPUT,
    Refused,
    message_argument,
    read_message,
    say,
    source_name,
)
from askcard.model.errors import CannotAsk, InvalidRequest
from askcard.session import current_session

_TERMINAL = Path("CON" if os.name == "nt" else "/dev/tty")
_CURE = "Run this in a terminal, or give the message as FILE and pipe in the answer."


@click.command()
@message_argument
def ask(file: str) -> None:
    """Ask a message's questions and print the reply for the agent.

    Reads a message, or the arguments of an ask_user call, from FILE or standard input. The
    dialogue goes to standard error, so standard output holds the reply alone.
    """
    message = read_message(file)
    if not message.strip():
        raise Refused(f"{source_name(file)}: is empty; give the message that asks")
    keyboard = _terminal_as_stdin() if file == STANDARD_INPUT else nullcontext()
    try:
        with keyboard, redirect_stdout(sys.stderr):
            response = current_session().ask(message)
    except InvalidRequest as error:
        raise Refused(f"{source_name(file)}: {error}") from None
    except CannotAsk as error:
        if error.lacks_person:
            error.cure = _CURE
        raise Refused(str(error)) from None
    say(response.text)


@contextmanager
def _terminal_as_stdin() -> Iterator[None]:
    try:
        terminal = _TERMINAL.open()
    except OSError:
        raise Refused(
            "Nobody can answer: the message came on standard input, and there is no terminal. "
            + _CURE
        ) from None
    spent, sys.stdin = sys.stdin, terminal
    try:
        yield
    finally:
        sys.stdin = spent
        terminal.close()
