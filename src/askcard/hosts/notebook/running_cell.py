"""Keeps the widget messages of a wait from disturbing the cell that is running.

IPython fires `post_execute` after every widget message, not only after a cell. matplotlib then
shows and closes the figures that the cell is still drawing, in an output that nobody sees.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from askcard.hosts.notebook.kernel import Kernel

_lock = threading.Lock()
_holders: list[Kernel] = []


@contextmanager
def sparing_running_cell(kernel: Kernel) -> Iterator[None]:
    """Keep widget messages from firing `post_execute`, from now until the running cell ends.

    That is later than the block's end, when the message with the answer is still being handled.
    """
    with _lock:
        _holders.append(kernel)
        if "trigger" not in vars(kernel.events):
            _filter_events(kernel)
    try:
        yield
    finally:
        with _lock:
            _holders.remove(kernel)


def _filter_events(kernel: Kernel) -> None:
    original = kernel.events.trigger

    def trigger(event: str, *args: Any, **kwargs: Any) -> None:
        if event == "post_execute":
            if kernel.interleaves_other_code():
                kernel.give_parent_back()
                return
            with _lock:
                if not _holders:
                    vars(kernel.events).pop("trigger", None)
        original(event, *args, **kwargs)

    kernel.events.trigger = trigger
