"""What a session has asked so far."""

from collections import deque
from weakref import WeakSet

from askcard.card.pending import PendingRequest
from askcard.model import Response


class History:
    def __init__(self, most: int | None = None) -> None:
        self.responses: deque[Response] = deque(maxlen=most)
        self.opened: WeakSet[PendingRequest] = WeakSet()

    @property
    def is_waiting(self) -> bool:
        """Read from the requests themselves, so that no interrupt can leave it out of date."""
        return any(pending.response is None for pending in self.opened.copy())
