"""The life of a card that a cell waits for: shown, perhaps reloaded, and left as a record."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import traitlets

from askcard.card.prompt import Prompt
from askcard.card.protocol import Presence
from askcard.card.widget import CardWidget
from askcard.hosts.kernel import Kernel
from askcard.hosts.output import Output
from askcard.hosts.waiting import NotLoaded, Wait
from askcard.reply import printable

_lock = threading.Lock()
# A reloaded page shows no more output from the cell that is running. The card that came back is
# then the only way to the person, so it waits here, by run of the cell, for the next question.
_came_back: dict[str, list["_Stage"]] = {}
# A client that has drawn a card can draw the next, however long its laptop sleeps in between.
_capable_clients: set[str] = set()


@contextmanager
def cancelled_by_rerun(kernel: Kernel, prompt: Prompt) -> Iterator[None]:
    def before_cell(info: Any) -> None:
        if kernel.cell.id is not None and getattr(info, "cell_id", None) == kernel.cell.id:
            prompt.abandon("cancelled")

    kernel.events.register("pre_run_cell", before_cell)
    try:
        yield
    finally:
        kernel.events.unregister("pre_run_cell", before_cell)


class _UnplacedCard(CardWidget):
    # Nobody can place or style it, and a Layout is a second widget for the page to load.
    layout = traitlets.Any(None).tag(sync=True)


class _Stage:
    """A widget, and how many pages have loaded it."""

    def __init__(self, prompt: Prompt, on_loaded: Callable[[], None]) -> None:
        self.loads = 0
        self.on_loaded = on_loaded
        self.widget = _UnplacedCard(prompt, self._on_presence)
        # Closed from outside, as by Widget.close_all(), it could never be answered.
        self.widget.observe(lambda _: self.widget._prompt.abandon("cancelled"), "comm")

    def _on_presence(self, presence: Presence) -> None:
        if presence.type == "loaded":
            self.loads += 1
            self.on_loaded()


@contextmanager
def shown(
    kernel: Kernel,
    prompt: Prompt,
    *,
    timeout: float | None,
    blocking: bool,
    on_first_load: Callable[[], None],
) -> Iterator[Wait]:
    """Shows the prompt under its cell. However the block ends, the card ends with it."""
    wait = Wait(kernel, prompt, timeout)

    def on_loaded() -> None:
        _capable_clients.add(kernel.cell.client)
        wait.note_loaded()
        if stage.loads == 1:
            on_first_load()

    with ExitStack() as stack:
        stack.enter_context(wait.listening(blocking=blocking))
        stack.enter_context(cancelled_by_rerun(kernel, prompt))
        stage = _take_stage(kernel, prompt, on_loaded)
        if stage.loads or kernel.cell.client in _capable_clients:
            wait.note_loaded()
        output = Output(kernel)
        notice = None
        try:
            output.show(*stage.widget._pending_bundle())
            yield wait
        except NotLoaded as error:
            notice = {"text/plain": printable(f"The card was closed: {error}.")}
            raise
        finally:
            prompt.abandon("cancelled")
            assert prompt.response is not None
            record = stage.widget._end(prompt.response)
            output.show(notice or record)
            _leave_stage(kernel, stage)


def _take_stage(kernel: Kernel, prompt: Prompt, on_loaded: Callable[[], None]) -> _Stage:
    with _lock:
        free = _came_back.get(kernel.cell.run_id)
        stage = free.pop() if free else None
    if stage is None:
        return _Stage(prompt, on_loaded)
    stage.on_loaded = on_loaded
    stage.widget._show(prompt)
    return stage


def _leave_stage(kernel: Kernel, stage: _Stage) -> None:
    if stage.loads < 2 or not kernel.cell_is_running():
        stage.widget.close()
        return
    with _lock:
        if not _came_back:
            kernel.events.register("post_run_cell", _close_at_cell_end(kernel))
        _came_back.setdefault(kernel.cell.run_id, []).append(stage)


def _close_at_cell_end(kernel: Kernel) -> Callable[[object], None]:
    def after_cell(_result: object) -> None:
        with _lock:
            kernel.events.unregister("post_run_cell", after_cell)
            stages = [stage for free in _came_back.values() for stage in free]
            _came_back.clear()
        for stage in stages:
            stage.widget.close()

    return after_cell
