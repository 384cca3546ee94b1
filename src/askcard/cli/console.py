"""What the commands share: reading a message, printing safely, and refusing in one line."""

import io
import os
import sys

import click

from askcard.model.limits import MAX_MESSAGE_BYTES
from askcard.text.files import decode_text, errors_naming
from askcard.text.plaintext import one_line, printable

STANDARD_INPUT = "-"
# The longest message in the widest encoding, with its byte order mark.
_MAX_BYTES = 4 * (MAX_MESSAGE_BYTES + 1)

message_argument = click.argument("file", default=STANDARD_INPUT, type=click.Path(readable=False))


class Refused(click.ClickException):
    """Bad input. The command prints the message on one line, and exits 2."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))


def say(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def prepare_streams() -> None:
    """Make pipes UTF-8 on every system, since a legacy code page garbles words silently."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = "strict" if stream is sys.stdin else "backslashreplace"
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)


def source_name(file: str) -> str:
    return "standard input" if file == STANDARD_INPUT else file


def read_message(file: str) -> str:
    if file == STANDARD_INPUT and sys.stdin is None:
        raise Refused("standard input is closed; give the file that holds the message")
    if file == STANDARD_INPUT and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        say(f"Paste the message, then press {keys} on a line of its own.", err=True)
    with errors_naming(source_name(file), Refused), click.open_file(file, "rb") as stream:
        data = stream.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            size = MAX_MESSAGE_BYTES // 1024
            raise ValueError(f"is over {size} KiB; give only the part of the message that asks")
        return decode_text(data)
