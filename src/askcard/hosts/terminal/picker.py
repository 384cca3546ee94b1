"""One line to edit, with a list of names below it that the arrow keys pick from."""

import os
import signal
from os.path import commonprefix

from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import OneStyleAndTextTuple, StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import Output

from askcard.hosts.main_thread import interrupt_main_thread
from askcard.hosts.terminal.console import PROMPT, Entered, LineWanted, Menu
from askcard.text.plaintext import fold, one_line, printable

_ROWS = 8
_NEW_ROW: OneStyleAndTextTuple = ("", "\n")
_QUIET = "fg:ansibrightblack"


class Picker:
    """A name is highlighted by an arrow key, or by typing the whole of it or its marker."""

    def __init__(self, prompt: LineWanted, history: History, keys: Input, screen: Output) -> None:
        self._prompt = prompt
        self._has_history = bool(history.get_strings())
        self._line = Buffer(
            history=history,
            document=Document(prompt.start.text),
            on_text_changed=self._on_typing,
        )
        self._ticked = list(prompt.start.picks)
        self._is_open = prompt.is_menu_open or bool(self._ticked)
        self._found: tuple[Menu, list[str]] | None = None
        self._row: int | None = None
        if len(self._ticked) == 1 and not prompt.start.text:  # as a tick, it would outlast a change
            self._row = next((i for i, n in enumerate(self._matches) if n in self._ticked), None)
            self._ticked.clear()
        elif prompt.is_menu_entered and self._matches and not prompt.start.text:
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

    @property
    def _menu(self) -> Menu:
        return self._search()[0]

    @property
    def _matches(self) -> list[str]:
        return self._search()[1]

    @property
    def _fragment(self) -> str:
        return fold(self._line.text[self._menu.start :].strip())

    @property
    def _picks_answer(self) -> bool:
        return not self._menu.start

    @property
    def _typed_name(self) -> str | None:
        """The name that Enter takes because the whole line is that name or its marker."""
        return self._prompt.highlighted(self._line.text.strip()) if self._row is None else None

    def _search(self) -> tuple[Menu, list[str]]:
        """Once a drawing, not once a key: there may be 100,000 names, and a paste is many keys."""
        if self._found is None:
            menu = self._prompt.menu(self._line.text)
            part = fold(self._line.text[menu.start :].strip())
            names = [name for name in menu.names if part in fold(name)]
            self._found = menu, sorted(names, key=lambda name: not fold(name).startswith(part))
        return self._found

    def _on_typing(self, _line: Buffer) -> None:
        self._found = self._row = None

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_empty = Condition(lambda: not self._line.text)
        is_in_menu = Condition(lambda: self._row is not None)
        can_tick = Condition(lambda: self._menu.takes_several and self._picks_answer)
        keys.add("enter")(lambda _: self._enter())
        keys.add("escape", "enter")(lambda _: self._line.newline(copy_margin=False))
        keys.add("down")(lambda _: self._down())
        keys.add("up", filter=is_in_menu)(lambda _: self._move(-1))
        keys.add("pagedown", filter=is_in_menu)(lambda _: self._move(_ROWS))
        keys.add("pageup", filter=is_in_menu)(lambda _: self._move(-_ROWS))
        keys.add(" ", filter=is_in_menu & can_tick)(lambda _: self._tick())
        keys.add("tab")(lambda _: self._complete())
        keys.add("s-tab", filter=self._prompt.move == "back")(lambda _: self._back())
        keys.add("c-c")(lambda _: interrupt_main_thread())
        keys.add("c-d", filter=is_empty)(lambda event: event.app.exit(exception=EOFError))
        keys.add("c-z", filter=os.name == "posix")(lambda _: run_in_terminal(_suspend))
        return keys

    def _down(self) -> None:
        if self._prompt.move == "in" and not self._line.text:
            self.application.erase_when_done = True
            self.application.exit(result=Entered(move="in"))
        elif self._matches:
            self._move(1)
        else:
            self._line.auto_down()

    def _move(self, rows: int) -> None:
        row = min((-1 if self._row is None else self._row) + rows, len(self._matches) - 1)
        self._row, self._is_open = row if row >= 0 else None, True

    def _tick(self) -> None:
        found, row = self._search(), self._row or 0
        if (name := found[1][row]) in self._ticked:
            self._ticked.remove(name)
        else:
            self._ticked.append(name)
        # What was typed was a filter. Its list stays until something else is typed.
        self._line.text = ""
        self._found, self._row = found, row

    def _complete(self) -> None:
        matches = self._matches
        shared = commonprefix(matches)  # noqa: RUF071 (these are no paths)
        if self._row is not None or len(matches) == 1:
            self._insert(matches[self._row or 0])
        elif fold(shared).startswith(self._fragment) and len(shared) > len(self._fragment):
            self._insert(shared)
        else:
            self._down()

    def _insert(self, name: str) -> None:
        before = self._line.text[: self._menu.start].rstrip()
        self._line.document = Document(f"{before} {printable(name)}".lstrip())
        self._row = None

    def _enter(self) -> None:
        if self._row is not None and not self._picks_answer:
            self._insert(self._matches[self._row])
            return
        if self._row is None:
            self._line.append_to_history()
        self._leave(self._entry())

    def _back(self) -> None:
        self._leave(self._entry()._replace(move="back"))

    def _entry(self) -> Entered:
        if name := self._typed_name:
            return Entered(picks=tuple(self._ticks(name)))
        if self._row is None:
            return Entered(self._line.text, tuple(self._ticks()))
        return Entered(picks=tuple(self._ticks() or [self._matches[self._row]]))

    def _ticks(self, *more: str) -> list[str]:
        picked = dict.fromkeys([*self._ticked, *more])
        return (
            list(picked) if self._menu.is_ordered else [n for n in self._menu.names if n in picked]
        )

    def _leave(self, entry: Entered) -> None:
        if entry.picks:
            shown = filter(None, map(one_line, [*entry.picks, entry.text]))
            self._line.document = Document(", ".join(shown))
        self.application.exit(result=entry)

    def _listing(self) -> StyleAndTextTuples:
        # One letter is most likely a marker, and names that hold it would only mislead.
        is_listing = self._is_open or len(self._fragment) > 1
        matches = self._matches if is_listing else []
        if typed_name := self._typed_name:
            matches = [typed_name, *(name for name in matches if name != typed_name)]
        first = max(0, min((self._row or 0) - _ROWS // 2, len(matches) - _ROWS))
        rows: StyleAndTextTuples = []
        for row, name in enumerate(matches[first : first + _ROWS], first):
            is_current = row == self._row or name == typed_name
            tick = "✓" if name in self._ticked else " "
            if self._menu.is_ordered and name in self._ticked:
                tick = str(self._ticked.index(name) + 1)
            marks = (">" if is_current else " ") + tick
            rows.append(("reverse" if is_current else "", f"{marks} {one_line(name)} "))
        if len(matches) > _ROWS:
            rows.append((_QUIET, f"   {len(matches):,} names; type to narrow them"))
        return [part for row in rows for part in (row, _NEW_ROW)][:-1]

    def _status(self) -> str:
        text, is_in_menu = self._line.text, self._row is not None
        if name := self._typed_name:
            return f"Enter takes {name}"
        if text.strip() and not is_in_menu and (reading := self._prompt.explain(text)):
            return f"Read as {reading}"
        hints = [f"Enter sends {len(self._ticked)} ticked"] if self._ticked else []
        if is_in_menu:
            hints += [] if hints else ["Enter picks"]
            if self._menu.takes_several and self._picks_answer:
                hints.append("Space ticks several")
        elif self._matches:
            hints.append("↓ picks · Tab completes" if text else "↓ picks")
        if not (text or is_in_menu or self._ticked):
            hints.append(self._prompt.hint_if_empty)
            if self._has_history and not self._prompt.is_menu_open:
                hints.append("↑ brings back what you typed")
        return " · ".join(filter(None, [*hints, self._prompt.hint]))


def _suspend() -> None:
    """Stops the job, and this thread with it: otherwise it would redraw before it is stopped."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP])
    signal.raise_signal(signal.SIGTSTP)  # dropped, if the job is stopped and continued meanwhile
    os.kill(0, signal.SIGTSTP)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTSTP])
