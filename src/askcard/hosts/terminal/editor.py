"""A console on prompt_toolkit, for a person at a terminal."""

import asyncio
import atexit
import selectors
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from typing import TextIO, cast

from anyio.from_thread import BlockingPortal, start_blocking_portal
from prompt_toolkit.history import History, InMemoryHistory
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.patch_stdout import StdoutProxy

from askcard.hosts.terminal import keyboard
from askcard.hosts.terminal.console import PROMPT, Entered, LineWanted, TimedOut, say
from askcard.hosts.terminal.picker import Picker


@dataclass(frozen=True)
class Editor:
    """The line is edited on a thread of its own, so any thread can ask, and stop asking."""

    portal: BlockingPortal
    keys: Input
    output: Output
    screen: TextIO
    is_over: Callable[[], bool]
    history: History = field(default_factory=InMemoryHistory)

    def say(self, text: str) -> None:
        say(text, stream=self.screen)

    def read(self, prompt: LineWanted) -> Entered:
        # A program that drives the terminal waits for this, which the editor draws with escapes.
        print(PROMPT, end="\r", file=self.screen, flush=True)
        editing = self.portal.start_task_soon(self._edit, prompt)
        while not wait([editing], keyboard.TICK_SECONDS).done:
            if self.is_over():
                raise TimedOut
        return editing.result()

    async def _edit(self, prompt: LineWanted) -> Entered:
        return await Picker(prompt, self.history, self.keys, self.output).application.run_async()


@contextmanager
def open_editor(screen: TextIO, is_over: Callable[[], bool]) -> Iterator[Editor]:
    keys, output = create_input(sys.stdin), create_output(screen)
    if isinstance(output, Vt100_Output):
        # A late reply to "where is the cursor?" would be typed into whatever reads next.
        output.enable_cpr = False
    with ExitStack() as stack:
        # From before the question is printed, or the terminal would cut a quick, long line.
        stack.enter_context(keys.raw_mode())
        keyboard.discard_typed_ahead()
        clear_typeahead(keys)
        portal = stack.enter_context(start_blocking_portal(backend_options=_LOOP))
        if screen is sys.stdout:  # what other threads print goes above the line
            proxy = stack.enter_context(StdoutProxy(sleep_between_writes=0.02, raw=True))
            stack.enter_context(redirect_stdout(cast(TextIO, proxy)))
        # A daemon thread is not unwound, and would leave the terminal without echo.
        atexit.register(abandon := lambda: stack.__exit__(SystemExit, SystemExit(), None))
        stack.callback(atexit.unregister, abandon)
        yield Editor(portal, keys, output, screen, is_over)


def _select_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(selectors.SelectSelector())


# The default loop of macOS cannot watch /dev/tty.
_LOOP = {"loop_factory": _select_loop} if sys.platform == "darwin" else {}
