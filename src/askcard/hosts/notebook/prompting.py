"""A kernel's `input()` that notices when its page has been closed and another opened.

Only the page that ran the cell gets the input box, so `input()` itself would then wait for good.
"""

import time
from contextlib import closing

from askcard.card.pending import PendingRequest
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.waiting import Wait

CALL_SECONDS = 10.0
# How much later than another page the one with the box may reply to a call.
LATE_SECONDS = 3.0


class PageReplaced(Exception):
    """A page is open, but not the one that has the input box."""


def input_on_page(kernel: Kernel, pending: PendingRequest, prompt: str) -> str:
    """Return the line typed at `prompt`, or raise PageReplaced. Without any page it waits."""
    # When each page replied to the latest call, by its client id.
    replies: dict[str, float] = {}
    next_call = 0.0

    def is_typed() -> bool:
        nonlocal next_call
        now = time.monotonic()
        has_others_only = replies and kernel.cell.client not in replies
        if has_others_only and now > min(replies.values()) + LATE_SECONDS:
            raise PageReplaced
        if now >= next_call and not has_others_only:
            next_call = now + CALL_SECONDS
            replies.clear()
            call.send()
        return kernel.has_input()

    call = kernel.call_for_pages(lambda client: replies.update({client: time.monotonic()}))
    wait = Wait(kernel, pending)
    wait.loading.note_loaded()  # there is no card to wait for
    with wait.listening(blocking=True), closing(call):
        kernel.request_input(prompt)
        wait.block(until=is_typed)
    return kernel.take_input()
