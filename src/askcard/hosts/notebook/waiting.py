"""Waiting in a kernel for a response, blocking or async, from any thread."""

import asyncio
import math
import selectors
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from askcard.card.pending import PendingRequest
from askcard.hosts.notebook.interrupts import InterruptWatch, interrupt_error
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.loading import LoadWatch
from askcard.hosts.notebook.tap import STALL_SECONDS, Tap, sparing_running_cell, tapped

# The tick bounds how late an interrupt is noticed. An answer wakes the waiter at once.
_TICK_SECONDS = 0.1


class Wait:
    def __init__(self, kernel: Kernel, pending: PendingRequest) -> None:
        self._kernel = kernel
        self._shells = kernel.shells()
        self._pending = pending
        timeout = pending.timeout
        self._deadline = math.inf if timeout is None else time.monotonic() + timeout
        self._taps: list[Tap] = []
        self._wake_waiter: Callable[[], object] = lambda: None
        self._watch = InterruptWatch(kernel, self._wake)
        self.loading = LoadWatch(kernel)
        # An interrupt is meant for a cell, and an outside agent's card belongs to none.
        self._heeds_interrupts = not kernel.cell.caller
        self._polled_at: float | None = None
        pending.on_settled(lambda _: self._wake())

    @contextmanager
    def listening(self, *, blocking: bool) -> Iterator[None]:
        """Serve widget messages and watch for interrupts during the block.

        Show and close the card inside the block, so that an interrupt cannot cut either short.
        """
        with ExitStack() as stack:
            if self._heeds_interrupts:
                stack.enter_context(self._watch.watching(blocking=blocking))
            stack.enter_context(sparing_running_cell(self._kernel))
            self._taps = [stack.enter_context(tapped(shell)) for shell in self._shells]
            stack.enter_context(self.loading.watching())
            yield

    def block(self, until: Callable[[], bool] = lambda: False) -> None:
        """Return once the request has settled, or else at the first tick at which `until` holds."""
        # Not Event.wait: one call has to watch the kernel's socket and the other threads.
        wake_reader, wake_writer = socket.socketpair()
        with wake_reader, wake_writer:
            self._wake_waiter = lambda: wake_writer.send(b"!")
            while True:
                readable, tick, is_interrupted = self._poll(blocking=True)
                if self._pending.response is not None:
                    return
                if is_interrupted:
                    raise interrupt_error()
                if until():
                    return
                with selectors.DefaultSelector() as selector:
                    for descriptor in [wake_reader.fileno(), *readable]:
                        selector.register(descriptor, selectors.EVENT_READ)
                    selector.select(tick)

    async def suspend(self) -> None:
        loop = asyncio.get_running_loop()
        woken: asyncio.Future[None] = loop.create_future()
        self._wake_waiter = lambda: loop.call_soon_threadsafe(woken.cancel)  # safe to repeat
        while True:
            _, tick, is_interrupted = self._poll(blocking=False)
            if self._pending.response is not None:
                return
            if is_interrupted:
                # Where the kernel is cancelling this task too, let that be the only cancellation.
                await asyncio.sleep(STALL_SECONDS)
                raise asyncio.CancelledError("the kernel was interrupted")
            await asyncio.wait([woken], timeout=tick)

    def _poll(self, *, blocking: bool) -> tuple[list[int], float, bool]:
        """Serve the messages that have come.

        Returns the descriptors to watch, the seconds until the next poll, and whether the kernel
        was interrupted.
        """
        stalled = [
            tap
            for tap in self._taps
            if (blocking and tap.is_on_this_thread()) or tap.loop_is_stalled()
        ]
        readable = [tap.read_and_serve() for tap in stalled]
        if self._pending.poll_elsewhere:
            self._pending.poll_elsewhere()
        now = time.monotonic()
        # The first poll is short: it finds out whether the kernel's loop is still reading.
        tick = STALL_SECONDS if self._polled_at is None else _TICK_SECONDS
        # Time in which we could not listen is not held against the front end.
        listened = min(now - (self._polled_at or now), 2 * _TICK_SECONDS)
        self._polled_at = now
        if now >= self._deadline:
            self._pending.abandon("timed_out")
        if self._pending.response is None:
            self.loading.advance(listened)
        is_interrupted = self._heeds_interrupts and self._watch.is_interrupted(
            loop_is_stalled=self._taps[0] in stalled
        )
        return readable, min(tick, self._deadline - now), is_interrupted

    def _wake(self) -> None:
        with suppress(OSError, RuntimeError):  # the wait may be over, and its socket or loop closed
            self._wake_waiter()
