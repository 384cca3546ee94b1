"""Follows the tool calls of a LangGraph graph through LangChain's callbacks.

Callbacks reach every model and tool, also in a subgraph or in a node that calls its tools itself.
"""

import logging
import threading
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import ToolException
from langgraph.errors import GraphInterrupt
from langgraph.prebuilt.tool_node import ToolInvocationError
from langgraph.types import Interrupt
from pydantic import ValidationError

from askcard.formats import ask_user
from askcard.hosts.activity import tool_ended, tool_started
from askcard.integrations._outcomes import (
    CUT_OFF,
    NOT_STARTED,
    STOP_REASON_KEYS,
    UNFINISHED,
    distinct_ids,
    failure,
    is_cut_off,
)

TASK = "langgraph_checkpoint_ns"  # in the metadata of a run: "node:id|inner node:id"


def messages_in(state: object) -> list[Any]:
    """`state` is a dict or an object that holds the messages, or else their list."""
    messages = (
        state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", state)
    )
    return messages if isinstance(messages, list) else []


def last_reply(state: object) -> AIMessage | None:
    return next(
        (each for each in reversed(messages_in(state)) if isinstance(each, AIMessage)), None
    )


def stop_reason(reply: AIMessage, call_id: str | None) -> object:
    """Why `reply` ended, if the call is the last in it."""
    if not reply.tool_calls or reply.tool_calls[-1]["id"] != call_id:
        return None
    return next(filter(None, map(reply.response_metadata.get, STOP_REASON_KEYS)), None)


class CallStopped(ToolInvocationError):
    """A `ToolNode` hands this kind of error to the model, as the call's result."""

    def __init__(self, message: str) -> None:
        ToolException.__init__(self, message)
        self.message = message


@dataclass(eq=False)
class WatchedCall:
    name: str
    args: object
    is_cut_off: bool = False
    task: str = ""
    was_approved: bool = False
    outcome: str = NOT_STARTED
    result: object = None


@dataclass
class TaskState:
    """One run of one node. It may act or be paused, but not both: a pause repeats its acts."""

    started: set[UUID] = field(default_factory=set)
    must_finish: bool = False  # It has used an approval, or has a card open.
    pause: Interrupt | None = None


class GraphCalls(BaseCallbackHandler):
    raise_error = True
    run_inline = True

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.by_id: dict[str | None, WatchedCall] = {}
        self.by_run: dict[UUID, WatchedCall] = {}
        self.tasks: dict[str, TaskState] = {}
        # Which call of the graph a run belongs to. A graph run inside a node has a key of its own.
        self._attempt_key, self._attempt = f"askcard_attempt_{id(self)}", 0
        self.task_of_pause: dict[str, str] = {}
        self._task_of_run: dict[UUID, str] = {}

    def start_attempt(self) -> dict[str, Any]:
        """Returns the metadata for the next call of the graph."""
        with self.lock:
            self._attempt += 1
            self.tasks.clear()
        return {self._attempt_key: self._attempt}

    def state_of(self, metadata: Mapping[str, Any]) -> TaskState:
        """The state of the task that `metadata` belongs to. Hold the lock while you use it."""
        # An async run ends at its first pause, and leaves threads behind that have yet to start.
        if metadata.get(self._attempt_key, self._attempt) != self._attempt:
            raise GraphInterrupt([])
        return self.tasks.setdefault(metadata.get(TASK, ""), TaskState())

    def note(self, reply: AIMessage | None, *, is_new: bool = False) -> None:
        """Some servers use the same ids in every reply, so a later call replaces an earlier one."""
        if reply is None:
            return
        for call in reply.tool_calls:
            known = self.by_id.get(call["id"])
            if is_new or known is None:
                was_cut = is_cut_off(stop_reason(reply, call["id"]))
                self.by_id[call["id"]] = WatchedCall(call["name"], call["args"], was_cut)

    def on_llm_end(self, response: Any, **_: Any) -> None:
        for generations in response.generations:
            reply = getattr(generations[0], "message", None) if generations else None
            if isinstance(reply, AIMessage):
                ids = distinct_ids(call["id"] or "" for call in reply.tool_calls)
                for call, id in zip(reply.tool_calls, ids, strict=True):
                    call["id"] = id or call["id"]
                self.note(reply, is_new=True)

    def on_chain_start(self, serialized: Any, inputs: Any, *, run_id: UUID, **given: Any) -> None:
        self._task_of_run[run_id] = (given.get("metadata") or {}).get(TASK, "")
        self.note(last_reply(inputs))

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **_: Any) -> None:
        self._task_of_run.pop(run_id, None)

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        task = self._task_of_run.pop(run_id, "")
        if isinstance(error, GraphInterrupt):
            for pause in error.args[0]:
                self.task_of_pause.setdefault(pause.id, task)

    def on_tool_start(self, serialized: Any, input_str: str, *, run_id: UUID, **given: Any) -> None:
        if serialized["name"] == ask_user.NAME:  # It has no effects, and checks its own calls.
            return
        task = (given.get("metadata") or {}).get(TASK, "")
        unannounced = WatchedCall(serialized["name"], given.get("inputs") or input_str)
        call = self.by_id.get(given.get("tool_call_id") or "", unannounced)
        if call.is_cut_off:
            call.outcome = CUT_OFF
            raise CallStopped(CUT_OFF)
        if call.was_approved and call.task == task and call.result is not None:
            raise CallStopped(f"This call ran once, as approved. Its result: {call.outcome}")
        with self.lock:
            state = self.state_of(given.get("metadata") or {})
            if state.pause:  # The node will run again, so this call waits for that run.
                raise GraphInterrupt([state.pause])
            state.started.add(run_id)
        call.task, call.outcome = task, UNFINISHED
        self.by_run[run_id] = call
        tool_started(serialized["name"])

    def on_tool_end(self, output: Any, *, run_id: UUID, **_: Any) -> None:
        tool_ended()
        if call := self.by_run.get(run_id):
            call.result = output
            call.outcome = str(output.content if isinstance(output, ToolMessage) else output)

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        tool_ended()
        if not (call := self.by_run.get(run_id)):
            return
        functions = {frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)}
        if isinstance(error, GraphInterrupt) or "interrupt" in functions:
            call.outcome = UNFINISHED if call.was_approved else NOT_STARTED
        elif "_parse_input" in functions and not functions & {"_run", "_arun"}:
            call.outcome = f"Not run: the call is invalid.\n{error}"
        else:
            call.outcome = failure(error)
            if isinstance(error, ValidationError):  # It would be reported as a fault of the call.
                raise CallStopped(call.outcome) from error


def _is_not_ours(record: logging.LogRecord) -> bool:
    return not (isinstance(record.args, tuple) and record.args[:1] == (GraphCalls.__name__,))


# LangChain logs every exception of a callback as a warning, and ours are raised on purpose.
logging.getLogger("langchain_core.callbacks.manager").addFilter(_is_not_ours)
