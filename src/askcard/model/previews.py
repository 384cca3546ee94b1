"""Makes a prompt's previews one at a time on a thread, so that none holds up the answer."""

import threading
import time
from collections.abc import Callable, Hashable, Sequence
from contextvars import copy_context
from typing import Any, NamedTuple

# An answer waits for its preview only until that has been in the making for this long.
_PATIENCE_SECONDS = 1.0
_DRAWINGS_KEPT = 64


class Drawing(NamedTuple):
    """One preview. Each of `charts` is data by MIME type, for one `.ac-chart` in `html`."""

    html: str
    charts: tuple[dict[str, Any], ...] = ()
    # Of its contents; "" if those cannot be known.
    hash: str = ""
    # It failed on an object that only the thread that made it may use.
    needs_callers_thread: bool = False


class Job(NamedTuple):
    """Jobs with equal keys draw the same. `caption` is HTML that says of what."""

    key: Hashable
    draw: Callable[[], Drawing]
    caption: str = ""


class Previews:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._drawn: dict[Hashable, Drawing] = {}
        self._waiting: dict[Hashable, tuple[Job, Callable[[Drawing], object]]] = {}
        # When the drawing that is in the making was started.
        self._started: float | None = None
        # Until when the answer waits for its previews; 0 before there is one.
        self._deadline = 0.0
        self._are_slow = False
        self.need_callers_thread = False

    def request(self, pane: Hashable, job: Job, reply: Callable[[Drawing], object]) -> None:
        """Call `reply` with the drawing, unless a newer request for `pane` comes first."""
        with self._changed:
            self._waiting.pop(pane, None)
            if job.key not in self._drawn and not self.need_callers_thread:
                self._waiting[pane] = job, reply
                if self._started is None:
                    self._started = time.monotonic()
                    run, name = copy_context().run, "askcard preview"
                    threading.Thread(target=run, args=[self._work], name=name, daemon=True).start()
                return
        reply(self.draw(job))

    def draw(self, job: Job) -> Drawing:
        """The drawing, made on this thread unless it is at hand."""
        if (drawing := self._drawn.get(job.key)) is not None:
            return drawing
        return self._keep(job, job.draw())

    def if_quick(self, jobs: Sequence[Job]) -> list[Drawing | None]:
        """For an answer: those drawings that are at hand, or can be in a moment.

        All other drawings and requests are dropped.
        """
        with self._changed:
            self._waiting.clear()
            self._deadline = (
                self._deadline or (self._started or time.monotonic()) + _PATIENCE_SECONDS
            )
            for job in jobs:
                if not self._are_slow and self._wait_for(job) and time.monotonic() < self._deadline:
                    self.request(None, job, lambda _: None)
                    self._wait_for(job)
                if self.need_callers_thread:
                    self.draw(job)
            self._drawn = {job.key: self._drawn[job.key] for job in jobs if job.key in self._drawn}
            return [self._drawn.get(job.key) for job in jobs]

    def forget(self) -> None:
        """Start afresh for a new showing: the data may have changed since the last."""
        with self._changed:
            self._drawn, self._deadline = {}, 0

    def _wait_for(self, job: Job) -> bool:
        """Return whether, in time, the job's drawing is there or nothing is being drawn."""
        left = max(self._deadline - time.monotonic(), 0)
        return self._changed.wait_for(lambda: job.key in self._drawn or self._started is None, left)

    def _keep(self, job: Job, drawing: Drawing) -> Drawing:
        with self._changed:
            self._drawn[job.key] = drawing
            if len(self._drawn) > _DRAWINGS_KEPT:
                del self._drawn[next(iter(self._drawn))]
        return drawing

    def _work(self) -> None:
        while waiting := self._take_request():
            job, reply = waiting
            started = time.monotonic()
            drawing = self._drawn.get(job.key) or job.draw()
            self._are_slow = time.monotonic() - started > _PATIENCE_SECONDS
            if drawing.needs_callers_thread:
                self.need_callers_thread = True
            else:
                self._keep(job, drawing)
            reply(drawing)

    def _take_request(self) -> tuple[Job, Callable[[Drawing], object]] | None:
        with self._changed:
            self._changed.notify_all()
            self._started = time.monotonic() if self._waiting else None
            return self._waiting.pop(next(iter(self._waiting))) if self._waiting else None
