"""Makes a prompt's previews one at a time on a thread, so that none holds up the answer."""

import threading
import time
from collections.abc import Callable, Hashable, Sequence
from contextvars import copy_context
from typing import Any, NamedTuple

# An answer waits for its preview only until that has been in the making for this long.
_PATIENCE_SECONDS = 1.0
_DRAWINGS_KEPT = 64
PLOTLY = "application/vnd.plotly.v1+json"
VEGA_LITE = "application/vnd.vegalite."
# The charts that JupyterLab and VS Code draw in a saved notebook.
USUAL_TYPES = (PLOTLY, f"{VEGA_LITE}v5+json")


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
        self._one_at_a_time = threading.Lock()
        self._drawn: dict[Hashable, Drawing] = {}
        # The newest job for each pane of the card. Any other is dropped when its turn comes.
        self._wanted: dict[Hashable, Job] = {}
        # When the drawing that is being made was started; 0 if none is.
        self._started = 0.0
        # Until when the answer waits for its previews; 0 before there is an answer.
        self._deadline = 0.0
        self._are_slow = False
        self.need_callers_thread = False

    def request(self, pane: Hashable, job: Job, reply: Callable[[Drawing], object]) -> None:
        """Call `reply` with the drawing, unless a newer request for `pane` comes first."""
        self._wanted[pane] = job
        if job.key in self._drawn or self.need_callers_thread:
            reply(self.draw(job))
        else:
            self._start(pane, job, reply)

    def draw(self, job: Job) -> Drawing:
        """The drawing, made on this thread unless it is at hand."""
        drawing = self._drawn.get(job.key) or job.draw()
        self._keep(job, drawing)
        return drawing

    def if_quick(self, jobs: Sequence[Job]) -> list[Drawing | None]:
        """For an answer: the drawings that are at hand or soon made. All others are dropped."""
        self._deadline = self._deadline or (self._started or time.monotonic()) + _PATIENCE_SECONDS
        for job in jobs:
            left = self._deadline - time.monotonic()
            if left > 0 and not (
                job.key in self._drawn or self._are_slow or self.need_callers_thread
            ):
                self._wanted = {None: job}
                self._start(None, job, lambda _: None).join(left)
            if self.need_callers_thread:
                self.draw(job)
        self._wanted, drawn = {}, self._drawn
        self._drawn = {job.key: drawn[job.key] for job in jobs if job.key in drawn}
        return [self._drawn.get(job.key) for job in jobs]

    def forget(self) -> None:
        """Start afresh when the card is shown again: the data may have changed."""
        self._drawn, self._deadline = {}, 0

    def _keep(self, job: Job, drawing: Drawing) -> None:
        """The dict is replaced and never changed, so that any thread may read it."""
        self._drawn = dict([*self._drawn.items(), (job.key, drawing)][-_DRAWINGS_KEPT:])

    def _start(
        self, pane: Hashable, job: Job, reply: Callable[[Drawing], object]
    ) -> threading.Thread:
        def work() -> None:
            with self._one_at_a_time:
                if self._wanted.get(pane) is not job:
                    return
                self._started = time.monotonic()
                drawing = self._drawn.get(job.key) or job.draw()
                self._are_slow = time.monotonic() - self._started > _PATIENCE_SECONDS
                self._started = 0
                if drawing.needs_callers_thread:
                    self.need_callers_thread = True
                else:
                    self._keep(job, drawing)
                reply(drawing)

        run = copy_context().run
        thread = threading.Thread(target=run, args=[work], name="askcard preview", daemon=True)
        thread.start()
        return thread
