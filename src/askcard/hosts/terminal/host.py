"""Asking in plain text: in a terminal, over piped input, and where a card cannot be drawn."""

import asyncio
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from askcard.card.pending import PendingRequest
from askcard.hosts.host import Waiter
from askcard.hosts.main_thread import UnwindingWatch, on_main_thread
from askcard.hosts.terminal import keyboard
from askcard.hosts.terminal.console import PROMPT, Console, Entered, LineWanted, TimedOut, say
from askcard.hosts.terminal.replies import format_echo, format_questions
from askcard.hosts.terminal.replies.shapes import shape_of
from askcard.model import Response
from askcard.model.errors import CannotAsk
from askcard.model.prompt import Prompt
from askcard.model.response import inbox_author
from askcard.render.record import LogNote
from askcard.text.plaintext import one_line

_LONGEST_TOPIC = 200
# There is one keyboard: asks from several threads take turns.
_keyboard_lock = threading.Lock()


class TerminalHost:
    def check(self) -> None:
        """Only reading shows whether standard input has ended."""

    def show(self, pending: PendingRequest, *, blocking: bool) -> AbstractContextManager[Waiter]:
        return nullcontext(TerminalWait(pending))

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        """What was allowed in advance is shown. Replays are not: they would drown a script."""
        if prompt.standing_answers and response.outcome == "submitted":
            say(f"{format_questions(response.request)}\n{format_echo(response)}")


class TerminalWait:
    """`in_kernel` repeats the question in the prompt, since the input box may open far from it."""

    def __init__(self, pending: PendingRequest, *, in_kernel: bool = False) -> None:
        self._pending = pending
        self._in_kernel = in_kernel
        for question in pending.request.questions:
            if shape_of(question).needs_card:
                cause = f"{question.text!r} is answered with a widget, which needs a notebook."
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
        while not _keyboard_lock.acquire(timeout=keyboard.TICK_SECONDS):
            if self._is_over():
                self._pending.abandon("timed_out")
                return
        try:
            with _screen() as screen:
                self._converse(screen)
        finally:
            _keyboard_lock.release()

    async def suspend(self) -> None:
        await asyncio.to_thread(self.block)

    def _is_over(self) -> bool:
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
        from askcard.hosts.terminal.dialogue import Dialogue  # a notebook seldom needs it

        dialogue = None
        try:
            with self._console(screen) as console:
                dialogue = Dialogue(self._pending, console)
                dialogue.run()
        except TimedOut:
            pass
        except EOFError:
            raise CannotAsk(
                "Nobody can answer: standard input has ended.", lacks_person=True
            ) from None
        finally:
            if kept := dialogue and dialogue.keep():
                say(kept, stream=screen)
        self._pending.abandon("timed_out")  # unless it is answered
        say("Timed out." if kept else _ending(self._pending), stream=screen)

    def _console(self, screen: TextIO) -> AbstractContextManager[Console]:
        if keyboard.can_edit() and screen.isatty():
            from askcard.hosts.terminal.editor import (
                open_editor,  # piped input can spare prompt_toolkit
            )

            return open_editor(screen, self._is_over)
        keyboard.discard_typed_ahead()
        must_poll = keyboard.can_poll() and (self._may_end_early or not on_main_thread())
        return nullcontext(_Lines(screen, self._is_over if must_poll else None, self._in_kernel))


def _ending(pending: PendingRequest) -> str:
    response = pending.response
    assert response is not None
    if response.outcome == "timed_out":
        return "Timed out; nothing was chosen."
    author = inbox_author(response)
    if author is None or pending.poll_elsewhere is None:
        return format_echo(response)
    return f"Answered first{author and f' by {author}'} through the inbox: {format_echo(response)}"


@dataclass(frozen=True)
class _Lines:
    """A console that takes whole lines: a pipe, a kernel's input box, a dumb terminal."""

    screen: TextIO
    is_over: Callable[[], bool] | None
    repeats_topic: bool

    def say(self, text: str) -> None:
        say(text, stream=self.screen)

    def read(self, prompt: LineWanted) -> Entered:
        if prompt.start.text:
            self.say(prompt.start.text)
        try:
            if (line := self._read_line(prompt.topic)) is not None:
                return Entered(line)
            ending: Exception = TimedOut()
        except EOFError:
            ending = EOFError()
        except (OSError, RuntimeError, ValueError) as error:
            ending = CannotAsk(
                f"Nobody can answer: standard input cannot be read ({error}).", lacks_person=True
            )
        self.say("")  # ends the prompt's line
        raise ending

    def _read_line(self, topic: str) -> str | None:
        if self.repeats_topic:
            shown = one_line(topic)
            if len(shown) > _LONGEST_TOPIC:
                shown = f"{shown[:_LONGEST_TOPIC]}…"
            return input(f"{shown} {PROMPT}")
        if not self.is_over and self.screen is sys.stdout:
            return input(PROMPT)
        say(PROMPT, end="", stream=self.screen)
        return keyboard.poll_line(self.is_over) if self.is_over else input()


@contextmanager
def _screen() -> Iterator[TextIO]:
    """Under `script.py > file 2>&1`, the question must still reach the person at the keyboard."""
    with ExitStack() as stack:
        screens = [sys.stdout]
        if keyboard.is_terminal():
            screens = [stream for stream in (sys.stdout, sys.stderr) if stream and stream.isatty()]
        if not screens:
            with suppress(OSError):
                device = Path("CON" if sys.platform == "win32" else os.ttyname(sys.stdin.fileno()))
                screens.append(stack.enter_context(device.open("w")))
        if not screens:
            raise CannotAsk(
                "Nobody can answer: the terminal cannot be written to.", lacks_person=True
            )
        yield screens[0]
