"""Cards that outlive a tool call: clients give up on a tool long before a person answers."""

import asyncio
import json
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askcard.model.errors import CannotAsk, InvalidRequest
from askcard.server.connection import ask_in_kernel
from askcard.server.notebooks import Notebook, find_notebook
from askcard.server.protocol import OutsideCall

# The shortest time limit that a known client gives a tool is 30 s.
WAIT_SECONDS = 25.0
MAX_OPEN_CARDS = 10
LOG_VARIABLE = "ASKCARD_MCP_LOG"
_FINISHED_TICKETS_KEPT = 100


@dataclass
class _Ticket:
    # The call as JSON, by which a repeat is known. None once the agent has heard the outcome.
    key: str | None
    # The notebook as the call named it, and as it was found.
    wanted: str
    notebook: Notebook
    card: "asyncio.Task[dict[str, Any]]"
    id: str = field(default_factory=lambda: f"card-{secrets.token_hex(4)}")
    waiters: int = 0

    def is_live(self) -> bool:
        """Whether the card is open, or holds an answer that the agent has not heard."""
        has_failed = self.card.done() and (self.card.cancelled() or self.card.exception())
        return self.key is not None and not has_failed


class Tickets:
    def __init__(self) -> None:
        self.wait_seconds = WAIT_SECONDS
        self.log = os.environ.get(LOG_VARIABLE)
        self._tickets: dict[str, _Ticket] = {}

    async def open(self, call: OutsideCall, *, notebook: str) -> dict[str, Any]:
        """Show a card and wait a while. A repeat of the call joins the card that it opened."""
        started = time.monotonic()
        key = json.dumps(call.model_dump(), sort_keys=True)
        # First by name alone: since the first call, the tab may have been left or closed.
        ticket = next((t for t in self._joinable(key, call) if notebook in ("", t.wanted)), None)
        if ticket is None:
            with _not_answered():
                found = await find_notebook(notebook)
            same = (t for t in self._joinable(key, call) if t.notebook.kernel_id == found.kernel_id)
            ticket = next(same, None) or self._issue(key, call, notebook, found)
        return await self.wait(ticket.id, spent=time.monotonic() - started)

    async def wait(self, ticket_id: str, *, spent: float = 0) -> dict[str, Any]:
        """How the card ended, or that it is still open. Cancelling this closes the card."""
        ticket = self._tickets.get(ticket_id.strip())
        if ticket is None:
            raise InvalidRequest(
                f"ticket: {ticket_id!r} is unknown; the MCP server may have restarted. Ask again."
            )
        ticket.waiters += 1
        try:
            await asyncio.wait([ticket.card], timeout=max(0, self.wait_seconds - spent))
        except asyncio.CancelledError:
            if ticket.waiters == 1 and ticket.card.cancel():
                ticket.key = None
            raise
        finally:
            ticket.waiters -= 1
        if not ticket.card.done():
            text = (
                "The user has not answered yet, and the card stays open. Call wait_for_answer "
                f'with ticket "{ticket.id}". Do not ask again, and do not assume an answer.'
            )
            return {"outcome": "waiting", "text": text, "ticket": ticket.id}
        was_heard, ticket.key = ticket.key is None, None
        with _not_answered():
            if ticket.card.cancelled():
                raise CannotAsk("The call was cancelled, which closed the card.")
            result = ticket.card.result()
        if was_heard and result["outcome"] in ("approved", "edited"):
            raise InvalidRequest(
                f"ticket: the approval of {ticket.id!r} has been given to an earlier call, and is "
                "good for one run. To run the action again, call request_approval again."
            )
        return {**result, "notebook": str(ticket.notebook.path)}

    async def close(self) -> None:
        """Closes every open card."""
        cards = [ticket.card for ticket in self._tickets.values() if ticket.card.cancel()]
        await asyncio.gather(*cards, return_exceptions=True)

    def _joinable(self, key: str, call: OutsideCall) -> list[_Ticket]:
        """Return the tickets that `call` may be a repeat of.

        An approval that an earlier call still waits for is left out: that is a second action.
        """
        live = [t for t in self._tickets.values() if t.key == key and t.is_live()]
        return [t for t in live if not (t.waiters and call.tool == "request_approval")]

    def _issue(self, key: str, call: OutsideCall, wanted: str, notebook: Notebook) -> _Ticket:
        self._make_room()
        log = str(Path(self.log).expanduser().resolve()) if self.log else None
        card = asyncio.create_task(ask_in_kernel(notebook, call.model_copy(update={"log": log})))
        ticket = _Ticket(key, wanted, notebook, card)
        self._tickets[ticket.id] = ticket
        return ticket

    def _make_room(self) -> None:
        """Refuse a card beyond the limit, and forget the oldest tickets that are done with."""
        waiting = [ticket.id for ticket in self._tickets.values() if not ticket.card.done()]
        if len(waiting) >= MAX_OPEN_CARDS:
            raise InvalidRequest(
                f"{MAX_OPEN_CARDS} cards are open already. Wait for one of: {', '.join(waiting)}"
            )
        heard = [ticket.id for ticket in self._tickets.values() if not ticket.is_live()]
        for stale in heard[:-_FINISHED_TICKETS_KEPT]:
            del self._tickets[stale]


@contextmanager
def _not_answered() -> Iterator[None]:
    try:
        yield
    except CannotAsk as error:
        raise CannotAsk(f"Not answered. {error}") from None
