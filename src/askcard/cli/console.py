"""What the commands share: reading a message, printing safely, and refusing in one line."""

import io
import os
import sys
from pathlib import Path

import click

from askcard.files import decode_text
from askcard.model.limits import MAX_MESSAGE_BYTES
from askcard.reply import printable

STANDARD_INPUT = "-"
# The longest message in the widest encoding, with its byte order mark.
_MAX_BYTES = 4 * (MAX_MESSAGE_BYTES + 1)

message_argument = click.argument("file", default=STANDARD_INPUT, type=click.Path(readable=False))


class Refused(click.ClickException):
    """Bad input."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))


def one_line(text: str) -> str:
    return " ".join(printable(text).splitlines())


def say(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def prepare_streams() -> None:
    """A pipe is UTF-8 on every system, and a terminal gets an escape for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Read in a legacy code page, piped words would be garbled without any error.
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8")


def source_name(file: str) -> str:
    return "standard input" if file == STANDARD_INPUT else file


def read_message(file: str) -> str:
    name = source_name(file)
    try:
        data = _read_bytes(file)
    except OSError as error:
        raise Refused(
            f"{name}: cannot be read ({error.strerror}); give a text file that holds the message"
        ) from None
    if len(data) > _MAX_BYTES:
        raise Refused(
            f"{name}: is over {MAX_MESSAGE_BYTES // 1024} KiB; "
            "give only the part of the message that asks"
        )
    try:
        return decode_text(data)
    except ValueError as error:
        raise Refused(f"{name}: is {error}") from None


def _read_bytes(file: str) -> bytes:
    if file != STANDARD_INPUT:
        with Path(file).open("rb") as stream:
            return stream.read(_MAX_BYTES + 1)
    if sys.stdin is None:
        raise Refused("standard input is closed; give the file that holds the message")
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        say(f"Paste the message, then press {keys} on a line of its own.", err=True)
    return sys.stdin.buffer.read(_MAX_BYTES + 1)
