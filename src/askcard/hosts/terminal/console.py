"""What a dialogue in plain text needs of the place where lines are typed."""

import io
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TextIO

from askcard.text.plaintext import printable

PROMPT = "> "


class TimedOut(Exception):
    """No line came in time."""


class Menu(NamedTuple):
    """The names that can stand in the line from `start` on. At 0, a pick is the whole answer."""

    names: Sequence[str] = ()
    start: int = 0
    takes_several: bool = False
    # The order in which names are ticked is part of the answer.
    is_ordered: bool = False


class Entered(NamedTuple):
    """What the person entered. `move` is a key that leaves the line without answering."""

    text: str = ""
    picks: tuple[str, ...] = ()
    move: Literal["", "in", "back"] = ""


@dataclass(frozen=True)
class LineWanted:
    """One line to ask for. Where lines cannot be edited, only the text of `start` is shown."""

    start: Entered = Entered()  # noqa: RUF009 (a tuple)
    hint: str = ""
    hint_if_empty: str = ""
    # What is being asked, for an input box that may open away from what was printed.
    topic: str = ""
    menu: Callable[[str], Menu] = lambda _line: Menu()
    # How the line so far would be read, where that is worth showing.
    explain: Callable[[str], str] = lambda _line: ""
    # The name that the whole line stands for. It is highlighted, and Enter takes it.
    highlighted: Callable[[str], str | None] = lambda _line: None
    # "in": Down on an empty line ends it. "back": Shift+Tab does.
    move: Literal["", "in", "back"] = ""
    is_menu_open: bool = False
    # The Down that led here also moves to the first name.
    is_menu_entered: bool = False


class Console(Protocol):
    def say(self, text: str) -> None: ...

    def read(self, prompt: LineWanted) -> Entered:
        """Raises TimedOut, or EOFError once input has ended."""


def say(text: str, *, end: str = "\n", stream: TextIO | None = None) -> None:
    """Print, without control characters, and with an escape for what the stream cannot hold."""
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
        stream.reconfigure(errors="backslashreplace")
    print(printable(text), end=end, file=stream, flush=True)
