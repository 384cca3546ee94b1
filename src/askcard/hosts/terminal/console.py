"""The place where a dialogue prints, and reads whole lines: a pipe, an input box, a terminal."""

import io
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple, TextIO

from askcard.hosts.terminal import keyboard
from askcard.hosts.terminal.shapes import Shape
from askcard.model.errors import CannotAsk
from askcard.text.plaintext import one_line, printable

PROMPT = "> "
_LONGEST_TOPIC = 200


class TimedOut(Exception):
    """No line came in time."""


class Entered(NamedTuple):
    """What the person typed and ticked. `is_move` if they left by Down or Shift+Tab, not Enter."""

    text: str = ""
    picks: tuple[str, ...] = ()
    is_move: bool = False


class LineWanted(NamedTuple):
    """One line to ask for. Where lines cannot be edited, only `topic` and `start` count."""

    # What is being asked, for an input box that may open away from what was printed.
    topic: str
    # The questions that the line answers. Their names can be picked and completed.
    shapes: Sequence[Shape] = ()
    start: Entered = Entered()
    hint: str = ""
    hint_if_empty: str = ""
    # One question of several: its names are listed from the start, and Shift+Tab goes back.
    is_step: bool = False
    # The Down that led here also moves to the first name.
    starts_in_list: bool = False


class Console:
    """Prints to `screen`, and reads standard input until `is_over`, where that is given."""

    def __init__(self, screen: TextIO, is_over: Callable[[], bool] | None = None) -> None:
        self._screen = screen
        self._is_over = is_over

    def say(self, text: str, end: str = "\n") -> None:
        say(text, end=end, stream=self._screen)

    def read(self, wanted: LineWanted) -> Entered:
        """Raises TimedOut, or EOFError once input has ended."""
        if wanted.start.text:
            self.say(wanted.start.text)
        try:
            while keyboard.may_be_cut(line := self._read_line(wanted.topic)):
                self.say("Not sent: the terminal may have cut this long line. Send a shorter one.")
        except (OSError, RuntimeError, ValueError) as error:
            cause = f"Nobody can answer: standard input cannot be read ({error})."
            raise CannotAsk(cause, lacks_person=True) from None
        return Entered(line)

    def _read_line(self, topic: str) -> str:
        if keyboard.is_ready():  # it may have ended, and then a prompt would only litter a log
            line = self._wait_for_line("")
            self.say(PROMPT, end="")
            return line
        try:
            return self._wait_for_line(PROMPT)
        except Exception:
            self.say("")  # ends the prompt's line
            raise

    def _wait_for_line(self, prompt: str) -> str:
        if self._is_over is None and self._screen is sys.stdout:
            return input(prompt)
        self.say(prompt, end="")
        line = keyboard.poll_line(self._is_over) if self._is_over else input()
        if line is None:
            raise TimedOut
        return line


class InputBox(Console):
    """A kernel's box, which `ask` opens. It repeats the question, since it may open far from it."""

    def __init__(self, ask: Callable[[str], str]) -> None:
        super().__init__(sys.stdout)
        self._ask = ask

    def _read_line(self, topic: str) -> str:
        shown = one_line(topic)
        if len(shown) > _LONGEST_TOPIC:
            shown = f"{shown[:_LONGEST_TOPIC]}…"
        return self._ask(f"{shown} {PROMPT}")


def say(text: str, *, end: str = "\n", stream: TextIO | None = None) -> None:
    """Print, without control characters, and with an escape for what the stream cannot hold."""
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
        stream.reconfigure(errors="backslashreplace")
    print(printable(text), end=end, file=stream, flush=True)
