"""What a turn needs of the place where it asks."""

from contextlib import AbstractContextManager
from typing import Protocol

from askcard.card.pending import PendingRequest
from askcard.model import Response
from askcard.model.prompt import Prompt
from askcard.render.record import LogNote


class Waiter(Protocol):
    """The blocking and the async way to wait. Each returns once the request has settled."""

    def block(self) -> None: ...

    async def suspend(self) -> None: ...


class Host(Protocol):
    def check(self) -> None:
        """Raises CannotAsk, with the cure, if nobody can answer here."""

    def show(self, pending: PendingRequest, *, blocking: bool) -> AbstractContextManager[Waiter]:
        """Put the request before whoever answers, for the length of the block."""

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        """Show how a request ended that was never shown."""
