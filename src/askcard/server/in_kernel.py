"""Runs in the kernel: shows the card of an outside agent, and waits for it on a thread."""

import asyncio
import json
import os
import threading
from collections import Counter
from contextlib import closing, suppress
from functools import lru_cache
from typing import Any

import anywidget
import traitlets

from askcard.hosts.notebook.host import NO_PAGE
from askcard.hosts.notebook.kernel import Kernel, find_kernel
from askcard.hosts.notebook.tap import sparing_running_cell
from askcard.model.errors import AskError, CannotAsk, InvalidRequest
from askcard.server.protocol import (
    COMM_TARGET,
    HEARTBEAT_SECONDS,
    MISSED_HEARTBEATS,
    OutsideCall,
    Reply,
)
from askcard.session import Session
from askcard.session.named_data import AskUserCall
from askcard.session.variables import Variables

_CONVERSATIONS_KEPT = 32
_GONE = {
    "page": NO_PAGE,
    "agent": "The kernel heard nothing from the agent, and closed the card. Call again.",
}


def listen() -> None:
    """Accept the comms of outside agents. The tools run no other code in a kernel."""
    kernel = _kernel()
    kernel.leave_subshell()
    with sparing_running_cell(kernel):
        kernel.register_comm_target(COMM_TARGET, _OutsideCard)


def _kernel() -> Kernel:
    kernel = find_kernel()
    assert kernel is not None
    return kernel


class _PageProbe(anywidget.AnyWidget):
    """Never displayed. Each page that has the notebook open answers its messages."""

    _esm = """export default { initialize({ model }) {
        model.on("msg:custom", () => model.send({}));
        model.send({});
    } };"""
    layout = traitlets.Any(None).tag(sync=True)


class _OutsideCard:
    """Serves the call that opened `comm`, on a thread and a loop of its own."""

    def __init__(self, comm: Any, opening: dict[str, Any]) -> None:
        _kernel().leave_subshell()
        self._comm = comm
        self._call = OutsideCall(**json.loads(opening["content"]["data"]["call"]))
        # Heartbeats are counted, not timed: a laptop may sleep, or a cell hold the interpreter.
        self._missed: Counter[str] = Counter()
        self._loop = asyncio.new_event_loop()
        self._work = self._loop.create_task(self._ask_and_reply())
        comm.on_msg(lambda _: self._missed.pop("agent", None))
        comm.on_close(self._cancel)
        threading.Thread(target=self._run, name="askcard-outside", daemon=True).start()

    def _cancel(self, _message: object) -> None:
        with suppress(RuntimeError):  # the work is done, and the loop closed
            self._loop.call_soon_threadsafe(self._work.cancel)

    def _run(self) -> None:
        with closing(self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._work)

    async def _ask_and_reply(self) -> None:
        _kernel().ask_for_outside_agent(self._call.agent)
        try:
            reply = Reply(result=await self._ask_while_both_are_there())
        except AskError as error:
            reply = Reply(problem=str(error))
        except Exception as error:
            reply = Reply(problem=f"askcard failed in the kernel: {error!r}")
        # Repeated, because the server drops messages while a cell floods it with output.
        with closing(self._comm):
            for _ in range(MISSED_HEARTBEATS):
                self._comm.send({"reply": json.dumps(reply.model_dump())})
                await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _ask_while_both_are_there(self) -> dict[str, Any]:
        """Ask, but close the card and raise CannotAsk once the page or the agent has gone."""
        with closing(_PageProbe()) as probe:
            probe.on_msg(lambda *_: self._missed.pop("page", None))
            asking = asyncio.create_task(_ask(self._call))
            try:
                while not (await asyncio.wait([asking], timeout=HEARTBEAT_SECONDS))[0]:
                    for party, problem in _GONE.items():
                        self._missed[party] += 1
                        if self._missed[party] >= MISSED_HEARTBEATS:
                            raise CannotAsk(problem)
                    probe.send({})
                return asking.result()
            finally:
                asking.cancel()
                await asyncio.wait([asking])


async def _ask(call: OutsideCall) -> dict[str, Any]:
    session = _session(call.agent, call.conversation, call.log)
    if call.tool == "ask_user":
        return await _ask_user(call.arguments, session)
    approval = await session.approve_async(**call.arguments)
    if not approval.approved:
        return {"outcome": approval.outcome, "text": approval.text}
    outcome = "edited" if approval.edited else "approved"
    return {"outcome": outcome, "text": approval.text, "args": approval.args}


async def _ask_user(arguments: object, session: Session) -> dict[str, Any]:
    call = AskUserCall(arguments, Variables(given=True, is_private=True))
    if any(each.html is None for part in call.parts for each in part.prompt.evidence):
        raise InvalidRequest("show: that object needs a cell's output, and your card has none")
    text = await call.answer(session, blocking=False)
    return {"outcome": call.responses[-1].outcome, "text": text}


@lru_cache(maxsize=_CONVERSATIONS_KEPT)
def _session(agent: str, _conversation: str, log: str | None) -> Session:
    # The id keeps the drafts of agents and of notebooks apart.
    return Session(f"{agent} in {os.environ.get('JPY_SESSION_NAME')}", record=log)
