"""Asking in plain text: in a terminal, over piped input, and where a card cannot be drawn."""

import asyncio
import math
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TextIO

from askcard.card.pending import PendingRequest
from askcard.hosts.host import Host
from askcard.hosts.main_thread import UnwindingWatch, on_main_thread
from askcard.hosts.terminal import keyboard
from askcard.hosts.terminal.console import Console, InputBox, TimedOut, say
from askcard.hosts.terminal.printing import format_echo, format_questions
from askcard.hosts.terminal.shapes import WidgetShape, shape_of
from askcard.model import Response
from askcard.model.errors import CannotAsk
from askcard.model.prompt import Prompt
from askcard.model.response import inbox_author
from askcard.render.record import LogNote

# There is one keyboard: asks from several threads take turns.
_keyboard_lock = threading.Lock()


class TerminalHost(Host):
    async def ask(self, pending: PendingRequest, *, blocking: bool) -> None:
        wait = TerminalWait(pending)
        if blocking:
            wait.block()
        else:
            await asyncio.to_thread(wait.block)

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        """What was allowed in advance is shown. Replays are not: they would drown a script."""
        if prompt.standing_answers and response.outcome == "submitted":
            say(f"{format_questions(response.request)}\n{format_echo(response)}")


class TerminalWait:
    """Reads standard input, or in a kernel calls `input_box` with the prompt for each line."""

    def __init__(
        self, pending: PendingRequest, *, input_box: Callable[[str], str] | None = None
    ) -> None:
        self._pending = pending
        self._input_box = input_box
        self._shape = shape = shape_of(pending.request.questions[0])
        if isinstance(shape, WidgetShape):
            cause = f"{shape.question.text!r} is answered with a widget, which needs a notebook."
            raise CannotAsk(cause, lacks_person=True)
        timeout = pending.timeout
        self._may_end_early = timeout is not None or pending.poll_elsewhere is not None
        if self._may_end_early and not (keyboard.can_poll() or keyboard.can_edit()):
            raise CannotAsk(
                "A timeout cannot be kept on this kind of standard input. Leave it out."
            )
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._main_thread = UnwindingWatch((KeyboardInterrupt,))

    def block(self) -> None:
        """Wait for the keyboard, and then ask until the request is settled."""
        while not _keyboard_lock.acquire(timeout=keyboard.TICK_SECONDS):
            if self._is_over():
                self._pending.abandon("timed_out")
                return
        try:
            with _screen() as screen:
                self._converse(screen)
        finally:
            _keyboard_lock.release()

    def _is_over(self) -> bool:
        """Whether time is up, or the answer has come through the inbox."""
        if self._pending.poll_elsewhere:
            self._pending.poll_elsewhere()
        response = self._pending.response
        # A cancelled ask must give up the keyboard, or it would swallow the next line.
        if self._main_thread.is_unwinding() or (
            response is not None and response.source != "person"
        ):
            raise asyncio.CancelledError("the program was interrupted")
        return response is not None or time.monotonic() >= self._deadline

    def _converse(self, screen: TextIO) -> None:
        # Imported here, since a notebook seldom needs the one, and only a review the other.
        from askcard.hosts.terminal.dialogue import Dialogue

        kind, dialogue = Dialogue, None
        if self._shape.has_rows:
            from askcard.hosts.terminal.row_dialogue import RowDialogue

            kind = RowDialogue
        try:
            with suppress(TimedOut), self._console(screen) as console:
                dialogue = kind(self._pending, console)
                dialogue.run()
        except EOFError:
            cause = "Nobody can answer: standard input has ended."
            raise CannotAsk(cause, lacks_person=True) from None
        finally:
            if kept := dialogue and dialogue.keep():
                say(kept, stream=screen)
        self._pending.abandon("timed_out")  # unless it is answered
        say("Timed out." if kept else _ending(self._pending), stream=screen)

    def _console(self, screen: TextIO) -> AbstractContextManager[Console]:
        if self._input_box:
            return nullcontext(InputBox(self._input_box))
        if keyboard.can_edit() and screen.isatty():
            from askcard.hosts.terminal.editor import open_editor  # loads prompt_toolkit

            return open_editor(screen, self._is_over)
        keyboard.discard_typed_ahead()
        must_poll = keyboard.can_poll() and (self._may_end_early or not on_main_thread())
        return nullcontext(Console(screen, self._is_over if must_poll else None))


def _ending(pending: PendingRequest) -> str:
    """The last line of a dialogue: how its request was settled."""
    response = pending.response
    assert response is not None
    if response.outcome == "timed_out":
        return "Timed out; nothing was chosen."
    author = inbox_author(response)
    if author is None or pending.poll_elsewhere is None:
        return format_echo(response)
    return f"Answered first{author and f' by {author}'} through the inbox: {format_echo(response)}"


def _screen() -> AbstractContextManager[TextIO]:
    """Under `script.py > file 2>&1`, the question must still reach the person at the keyboard."""
    if not keyboard.is_terminal():
        return nullcontext(sys.stdout)
    for stream in (sys.stdout, sys.stderr):
        if stream and stream.isatty():
            return nullcontext(stream)
    try:
        return Path("CON" if os.name == "nt" else os.ttyname(sys.stdin.fileno())).open("w")
    except OSError:
        cause = "Nobody can answer: the terminal cannot be written to."
        raise CannotAsk(cause, lacks_person=True) from None
