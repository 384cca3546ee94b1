"""One line to edit, with a list of names below it that the arrow keys pick from."""

import os
import re
import signal
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import Output

from askcard.hosts.main_thread import interrupt_main_thread
from askcard.hosts.terminal.batch import last_answer
from askcard.hosts.terminal.console import PROMPT, Entered, LineWanted
from askcard.text.plaintext import fold, one_line, printable

_ROWS = 8
_QUIET = "fg:ansibrightblack"


class _Matches(NamedTuple):
    """The `names` that hold `fragment`, which is the line from `start` on."""

    names: list[str]
    fragment: str
    # At 0 a pick is the whole answer. Further on, it is written into the line.
    start: int


class Picker:
    """A name is highlighted by an arrow key, or by typing the whole of it or its marker."""

    def __init__(self, wanted: LineWanted, history: History, keys: Input, screen: Output) -> None:
        self._wanted = wanted
        self._lone = wanted.shapes[0] if len(wanted.shapes) == 1 else None
        self._has_history = bool(history.get_strings())
        text, picks, _ = wanted.start
        self._line = Buffer(history=history, document=Document(text))
        self._line.on_text_changed += self._on_typing
        self._ticked = list(picks)
        self._is_listing = wanted.is_step or bool(picks)
        # The name that the arrow keys are on, as a position among the matches.
        self._row: int | None = None
        if len(picks) == 1 and not text:  # as a tick, it would outlast a change of mind
            self._row = self._matches.names.index(self._ticked.pop())
        elif wanted.starts_in_list and self._matches.names and not text:
            self._row = 0
        line = BufferControl(self._line, input_processors=[BeforeInput(PROMPT)])
        names = Window(FormattedTextControl(self._listing), dont_extend_height=True)
        status = FormattedTextControl(lambda: [(_QUIET, one_line(self._status()))])
        rows = [
            Window(line, wrap_lines=True, dont_extend_height=True),
            ConditionalContainer(names, ~is_done & Condition(lambda: bool(self._listing()))),
            ConditionalContainer(Window(status, wrap_lines=True), ~is_done),
        ]
        self.application: Application[Entered] = Application(
            Layout(HSplit(rows)), key_bindings=self._keys(), input=keys, output=screen
        )

    @cached_property
    def _matches(self) -> _Matches:
        """Found once a drawing, not once a key: a paste is many keys, and names may be 100,000."""
        text, shapes = self._line.text, self._wanted.shapes
        number, start = (1, 0) if self._lone else last_answer(text)
        if not 1 <= number <= len(shapes):
            return _Matches([], "", 0)
        shape = shapes[number - 1]
        if shape.takes_several and (listed := re.match(r".*(?:,|\band )", text[start:])):
            start += listed.end()
        fragment = fold(text[start:].strip())
        names = [name for name in shape.names if fragment in fold(name)]
        names.sort(key=lambda name: not fold(name).startswith(fragment))
        return _Matches(names, fragment, start)

    @property
    def _can_tick(self) -> bool:
        return bool(self._lone and self._lone.takes_several and not self._matches.start)

    @property
    def _typed_name(self) -> str | None:
        """The name that Enter takes because the whole line is that name or its marker."""
        if self._lone and self._row is None:
            return self._lone.highlighted_by(self._line.text.strip())
        return None

    def _on_typing(self, _line: Buffer) -> None:
        vars(self).pop("_matches", None)
        self._row = None

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_empty = Condition(lambda: not self._line.text)
        is_in_list = Condition(lambda: self._row is not None)
        keys.add("enter")(lambda _: self._enter())
        keys.add("escape", "enter")(lambda _: self._line.newline(copy_margin=False))
        keys.add("down")(lambda _: self._down())
        keys.add("up", filter=is_in_list)(lambda _: self._move(-1))
        keys.add("pagedown", filter=is_in_list)(lambda _: self._move(_ROWS))
        keys.add("pageup", filter=is_in_list)(lambda _: self._move(-_ROWS))
        keys.add(" ", filter=is_in_list & Condition(lambda: self._can_tick))(lambda _: self._tick())
        keys.add("tab")(lambda _: self._complete())
        keys.add("s-tab", filter=self._wanted.is_step)(lambda _: self._leave(is_move=True))
        keys.add("c-c")(lambda _: interrupt_main_thread())
        keys.add("c-d", filter=is_empty)(lambda event: event.app.exit(exception=EOFError))
        keys.add("c-z", filter=os.name == "posix")(lambda _: run_in_terminal(_suspend))
        return keys

    def _down(self) -> None:
        if len(self._wanted.shapes) > 1 and not self._line.text:
            self.application.erase_when_done = True
            self.application.exit(result=Entered(is_move=True))
        elif self._matches.names:
            self._move(1)
        else:
            self._line.auto_down()

    def _move(self, rows: int) -> None:
        row = min((-1 if self._row is None else self._row) + rows, len(self._matches.names) - 1)
        self._row = row if row >= 0 else None
        self._is_listing = True

    def _tick(self) -> None:
        matches, row = self._matches, self._row or 0
        if (name := matches.names[row]) in self._ticked:
            self._ticked.remove(name)
        else:
            self._ticked.append(name)
        # What was typed was a filter. Its list stays until something else is typed.
        self._line.text = ""
        self._matches, self._row = matches, row

    def _complete(self) -> None:
        names, fragment, _ = self._matches
        shared = commonprefix(names)  # noqa: RUF071 (these are no paths)
        if self._row is not None or len(names) == 1:
            self._insert(names[self._row or 0])
        elif fold(shared).startswith(fragment) and len(shared) > len(fragment):
            self._insert(shared)
        else:
            self._down()

    def _insert(self, name: str) -> None:
        before = self._line.text[: self._matches.start].rstrip()
        self._line.document = Document(f"{before} {printable(name)}".lstrip())
        self._row = None

    def _enter(self) -> None:
        if self._row is None:
            self._line.append_to_history()
        if self._row is not None and self._matches.start:
            self._insert(self._matches.names[self._row])
        else:
            self._leave()

    def _leave(self, *, is_move: bool = False) -> None:
        text, picks = self._line.text, self._ticked
        if name := self._typed_name:
            text, picks = "", list(dict.fromkeys([*picks, name]))
        elif self._row is not None:
            text, picks = "", picks or [self._matches.names[self._row]]
        if picks:  # the line stays on the screen, so it shows them
            self._line.document = Document(", ".join(filter(None, map(one_line, [*picks, text]))))
        self.application.exit(result=Entered(text, tuple(picks), is_move))

    def _listing(self) -> StyleAndTextTuples:
        # One letter is most likely a marker, and names that hold it would only mislead.
        names = self._matches.names if self._is_listing or len(self._matches.fragment) > 1 else []
        if typed_name := self._typed_name:
            names = [typed_name, *(name for name in names if name != typed_name)]
        first = max(0, min((self._row or 0) - _ROWS // 2, len(names) - _ROWS))
        rows: StyleAndTextTuples = []
        for row, name in enumerate(names[first : first + _ROWS], first):
            is_current, tick = row == self._row or name == typed_name, " "
            if self._lone and name in self._ticked:
                tick = str(self._ticked.index(name) + 1) if self._lone.question.ordered else "✓"
            style, pointer = ("reverse", ">") if is_current else ("", " ")
            rows += [("", "\n"), (style, f"{pointer}{tick} {one_line(name)} ")]
        if len(names) > _ROWS:
            rows.append((_QUIET, f"\n   {len(names):,} names; type to narrow them"))
        return rows[1:]

    def _status(self) -> str:
        text, is_in_list = self._line.text.strip(), self._row is not None
        if name := self._typed_name:
            return f"Enter takes {name}"
        if self._lone and text and not is_in_list and (reading := self._lone.reading(text)):
            return f"Read as {reading}"
        hints = [f"Enter sends {len(self._ticked)} ticked"] if self._ticked else []
        if is_in_list:
            hints = hints or ["Enter picks"]
            if self._can_tick:
                hints.append("Space ticks several")
        elif self._matches.names:
            hints.append("↓ picks · Tab completes" if text else "↓ picks")
        if not (text or is_in_list or self._ticked):
            hints.append(self._wanted.hint_if_empty)
            if self._has_history and not self._wanted.is_step:
                hints.append("↑ brings back what you typed")
        return " · ".join(filter(None, [*hints, self._wanted.hint]))


def _suspend() -> None:
    """Stops the job, and this thread with it: otherwise it would redraw before it is stopped."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP])
    signal.raise_signal(signal.SIGTSTP)  # dropped, if the job is stopped and continued meanwhile
    os.kill(0, signal.SIGTSTP)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTSTP])
