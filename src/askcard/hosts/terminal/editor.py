"""A console on prompt_toolkit, for a person at a terminal."""

import asyncio
import atexit
import selectors
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import TextIO, cast

from anyio.from_thread import BlockingPortal, start_blocking_portal
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.patch_stdout import StdoutProxy

from askcard.hosts.terminal import keyboard
from askcard.hosts.terminal.console import PROMPT, Console, Entered, LineWanted, TimedOut
from askcard.hosts.terminal.picker import Picker


class _Editor(Console):
    """The line is edited on the `portal`'s thread, so any thread can ask, and stop asking."""

    def __init__(
        self, screen: TextIO, is_over: Callable[[], bool], keys: Input, portal: BlockingPortal
    ) -> None:
        super().__init__(screen, is_over)
        self._keys, self._portal = keys, portal
        self._history = InMemoryHistory()
        self._output = create_output(screen)
        if isinstance(self._output, Vt100_Output):
            # A late reply to "where is the cursor?" would be typed into whatever reads next.
            self._output.enable_cpr = False

    def read(self, wanted: LineWanted) -> Entered:
        async def edit() -> Entered:
            picker = Picker(wanted, self._history, self._keys, self._output)
            return await picker.application.run_async()

        # A program that drives the terminal waits for this, which the editor draws with escapes.
        print(PROMPT, end="\r", file=self._screen, flush=True)
        editing = self._portal.start_task_soon(edit)
        while not wait([editing], keyboard.TICK_SECONDS).done:
            if self._is_over and self._is_over():
                raise TimedOut
        return editing.result()


@contextmanager
def open_editor(screen: TextIO, is_over: Callable[[], bool]) -> Iterator[Console]:
    keys = create_input(sys.stdin)
    # The default loop of macOS cannot watch /dev/tty.
    loop = {"loop_factory": _select_loop} if sys.platform == "darwin" else {}
    with ExitStack() as stack:
        # From before the question is printed, or the terminal would cut a quick, long line.
        stack.enter_context(keys.raw_mode())
        keyboard.discard_typed_ahead()
        clear_typeahead(keys)
        portal = stack.enter_context(start_blocking_portal(backend_options=loop))
        if screen is sys.stdout:  # what other threads print goes above the line
            proxy = stack.enter_context(StdoutProxy(sleep_between_writes=0.02, raw=True))
            stack.enter_context(redirect_stdout(cast(TextIO, proxy)))
        # A daemon thread is not unwound, and would leave the terminal without echo.
        atexit.register(abandon := lambda: stack.__exit__(SystemExit, SystemExit(), None))
        stack.callback(atexit.unregister, abandon)
        yield _Editor(screen, is_over, keys, portal)


def _select_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(selectors.SelectSelector())
