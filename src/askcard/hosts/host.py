"""What a turn needs of the place where it asks."""

from abc import abstractmethod

from askcard.card.pending import PendingRequest
from askcard.model import Response
from askcard.model.prompt import Prompt
from askcard.render.record import LogNote


class Host:
    def check(self) -> None:
        """Raises CannotAsk, with the cure, if it is known in advance that nobody can answer."""

    @abstractmethod
    async def ask(self, pending: PendingRequest, *, blocking: bool) -> None:
        """Put `pending` before whoever answers, until it settles. `blocking` never suspends."""

    def leave_record(
        self, prompt: Prompt[object], response: Response, note: LogNote | None
    ) -> None:
        """Show how a request ended that was never shown."""
