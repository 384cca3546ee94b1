"""The tap: while someone waits, widget messages are served ahead of the cells queued before them.

A kernel handles one message at a time, so an answer would queue behind the very cell that waits
for it. Every other message goes to the kernel's own queue, so later cells still run in order.
"""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from askcard.hosts.notebook.kernel import Dispatch, Frames, Kernel, Shell

# A page that was reloaded needs the two info requests answered before it draws any widget.
_SERVED_AT_ONCE = {
    "comm_open",
    "comm_msg",
    "comm_close",
    "comm_info_request",
    "kernel_info_request",
}
STALL_SECONDS = 0.03
_SERVING_LOCK_SECONDS = 0.25

_log = logging.getLogger("askcard")
_taps: dict[str | None, "Tap"] = {}
_taps_lock = threading.RLock()
_sparing: list[Kernel] = []
_sparing_lock = threading.Lock()


@contextmanager
def tapped(shell: Shell, *, only: str = "") -> Iterator["Tap"]:
    """The shell's one tap, shared by all who wait. `only` limits this use to one widget, by id."""
    with _taps_lock:
        tap = _taps[shell.id] = _taps.get(shell.id) or Tap(shell)
        tap.hold()
        tap.wanted.append(only.encode())
    try:
        yield tap
    finally:
        tap.wanted.remove(only.encode())
        tap.release()


class Tap:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._holders = 0
        self.wanted: list[bytes] = []  # A message is served early if it holds one of these.
        self._urgent: deque[Frames] = deque()
        self._serving_lock = threading.RLock()
        self._heartbeat_sent: float | None = None
        self._serving_is_scheduled = False
        # One lock for the sockets and the table, so that no two can be taken in opposite orders.
        shell.divert(self._receive, _taps_lock)

    def hold(self) -> None:
        with _taps_lock:
            self._holders += 1

    def release(self) -> None:
        with _taps_lock:
            self._holders -= 1
            if not self._holders:
                self._shell.restore()
                del _taps[self._shell.id]

    def is_on_this_thread(self) -> bool:
        return self._shell.thread is threading.current_thread()

    def loop_is_stalled(self) -> bool:
        """Whether the shell's loop has stopped reading. Asking also keeps that loop ticking."""
        sent = self._heartbeat_sent
        if sent is None:
            self._heartbeat_sent = time.monotonic()
            self._shell.loop.call_soon_threadsafe(self._note_heartbeat)
        return sent is not None and time.monotonic() - sent >= STALL_SECONDS

    def loop_responds(self) -> bool:
        """Let the shell's loop read and serve what has come. False if it is stalled."""
        done = threading.Event()
        later = self._shell.loop.call_soon_threadsafe
        later(later, later, done.set)  # one turn to read, and one to serve
        return done.wait(STALL_SECONDS)

    def read_and_serve(self) -> int:
        """Stand in for the stalled loop. Returns a descriptor that signals more to read."""
        import zmq  # comes with a kernel; a Card in a plain script does without

        stream = self._shell.stream
        while True:
            stream.flush(zmq.POLLIN | zmq.POLLOUT)
            if not self._urgent:
                # It signals only edges, so it can be trusted only right after reading everything.
                return int(stream.socket.get(zmq.FD))
            self._serve()

    def _note_heartbeat(self) -> None:
        self._heartbeat_sent = None

    def _receive(self, frames: Frames) -> None:
        loop = self._shell.loop
        if self._shell.message_type(frames) in _SERVED_AT_ONCE and self._is_wanted(frames):
            self._urgent.append(frames)
            if not self._serving_is_scheduled:
                self._serving_is_scheduled = True
                loop.call_soon_threadsafe(self._serve_on_loop)
        elif dispatch := self._shell.kernel_receive(frames):
            self.hold()  # until it is queued, or a later message could overtake it
            loop.call_soon_threadsafe(self._queue, dispatch)

    def _is_wanted(self, frames: Frames) -> bool:
        return any(not id or any(id in each.bytes for each in frames) for id in list(self.wanted))

    def _queue(self, dispatch: Dispatch) -> None:
        self._shell.loop.create_task(dispatch)
        self.release()

    def _serve_on_loop(self) -> None:
        self._serving_is_scheduled = False
        try:
            self._serve()
        except (KeyboardInterrupt, asyncio.CancelledError):
            # Let through, it would stop the loop and with it the kernel.
            self._shell.loop.call_soon(self._serve_on_loop)

    def _serve(self) -> None:
        # Waiters take turns, to keep messages in order; but not for ever, since the handler
        # that has the turn may itself be waiting for an answer.
        has_turn = self._serving_lock.acquire(timeout=_SERVING_LOCK_SECONDS)
        try:
            while frames := self._next_urgent():
                try:
                    self._shell.serve(frames)
                except Exception:
                    _log.exception("askcard could not serve a widget message")
        finally:
            if has_turn:
                self._serving_lock.release()

    def _next_urgent(self) -> Frames | None:
        with _taps_lock:
            return self._urgent.popleft() if self._urgent else None


@contextmanager
def sparing_running_cell(kernel: Kernel) -> Iterator[None]:
    """Keep widget messages from firing `post_execute`, from now until the running cell ends.

    IPython fires it after every widget message, and matplotlib then shows and closes the figures
    that the cell is still drawing. The block's end is too early to stop: the message with the
    answer is still being handled.
    """
    with _sparing_lock:
        _sparing.append(kernel)
        if "trigger" not in vars(kernel.events):
            _filter_events(kernel)
    try:
        yield
    finally:
        with _sparing_lock:
            _sparing.remove(kernel)


def _filter_events(kernel: Kernel) -> None:
    original = kernel.events.trigger

    def trigger(event: str, *args: Any, **kwargs: Any) -> None:
        if event == "post_execute":
            if kernel.interleaves_other_code():
                kernel.give_parent_back()
                return
            with _sparing_lock:
                if not _sparing:
                    vars(kernel.events).pop("trigger", None)
        original(event, *args, **kwargs)

    kernel.events.trigger = trigger
