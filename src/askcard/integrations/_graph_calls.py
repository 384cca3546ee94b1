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
from askcard.integrations._outcomes import NOT_STARTED, UNFINISHED, distinct_ids, failure
from askcard.session.cut_off import CUT_OFF, cut_off_reason


def task_in(config: Mapping[str, Any]) -> str:
    """Return the task, as "node:id|inner node:id", from a config or a callback's keywords."""
    return str((config.get("metadata") or {}).get("langgraph_checkpoint_ns", ""))


def messages_in(state: object) -> list[Any]:
    """Return the messages of `state`, which is a dict or an object that has them, or their list."""
    messages = (
        state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", state)
    )
    return messages if isinstance(messages, list) else []


def last_reply(state: object) -> AIMessage | None:
    return next(
        (each for each in reversed(messages_in(state)) if isinstance(each, AIMessage)), None
    )


def stop_reason(reply: AIMessage, call_id: str | None) -> object:
    """Return why `reply` was cut off, if it was and that call is the last in it."""
    is_last = reply.tool_calls and reply.tool_calls[-1]["id"] == call_id
    return cut_off_reason(reply.response_metadata) if is_last else None


class CallStopped(ToolInvocationError):
    """A `ToolNode` hands this kind of error to the model, as the call's result."""

    def __init__(self, message: str) -> None:
        ToolException.__init__(self, message)
        self.message = message


@dataclass(eq=False)
class WatchedCall:
    """One call of the model's. `outcome` is what the model is to hear of it after a stop."""

    name: str
    args: object
    is_cut_off: bool = False
    task: str = ""
    was_approved: bool = False
    outcome: str = NOT_STARTED
    result: object = None
    note: str = ""


@dataclass
class TaskState:
    """One run of one node. Once it has acted it must not pause, since it would then act again."""

    started: set[UUID] = field(default_factory=set)  # the runs of its tools
    must_finish: bool = False  # It has used an approval, or has a card open.
    pause: Interrupt | None = None


class GraphCalls(BaseCallbackHandler):
    """Notes how each call ends, and stops one that was cut off or would run a second time."""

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
        # Reasons such as a time-out, which the middleware would report as the user's rejection.
        self.not_rejections: set[str] = set()
        # For each approved call with a note: its name, its arguments and the text for the model.
        self.notes: list[tuple[str, object, str]] = []

    def start_attempt(self) -> dict[str, Any]:
        """Forget the tasks' states, and return the metadata for the next call of the graph."""
        with self.lock:
            self._attempt += 1
            self.tasks.clear()
        return {self._attempt_key: self._attempt}

    def state_of(self, config: Mapping[str, Any]) -> TaskState:
        """Return the state of the task that `config` is for. Hold the lock while you use it."""
        # An async run ends at its first pause, and leaves threads behind that have yet to start.
        if (config.get("metadata") or {}).get(self._attempt_key, self._attempt) != self._attempt:
            raise GraphInterrupt([])
        return self.tasks.setdefault(task_in(config), TaskState())

    def watch(self, reply: AIMessage | None, *, is_new: bool = False) -> None:
        """Watch the calls of `reply`. A new reply's replace older ones: servers may reuse ids."""
        if reply is None:
            return
        for call in reply.tool_calls:
            if is_new or call["id"] not in self.by_id:
                was_cut = bool(stop_reason(reply, call["id"]))
                self.by_id[call["id"]] = WatchedCall(call["name"], call["args"], was_cut)

    def on_llm_end(self, response: Any, **_: Any) -> None:
        for generations in response.generations:
            reply = getattr(generations[0], "message", None) if generations else None
            if isinstance(reply, AIMessage):
                ids = distinct_ids(call["id"] or "" for call in reply.tool_calls)
                for call, id in zip(reply.tool_calls, ids, strict=True):
                    call["id"] = id or call["id"]
                self.watch(reply, is_new=True)

    def on_chain_start(self, serialized: Any, inputs: Any, *, run_id: UUID, **given: Any) -> None:
        self._task_of_run[run_id] = task_in(given)
        self.watch(last_reply(inputs))

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **_: Any) -> None:
        self._task_of_run.pop(run_id, None)
        for text in self.not_rejections:
            for message in messages_in(outputs):
                if isinstance(message, ToolMessage) and str(message.content).endswith(text):
                    message.content = text  # without "User rejected the tool call"

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        task = self._task_of_run.pop(run_id, "")
        if isinstance(error, GraphInterrupt):
            for pause in error.args[0]:
                self.task_of_pause.setdefault(pause.id, task)

    def on_tool_start(self, serialized: Any, input_str: str, *, run_id: UUID, **given: Any) -> None:
        if serialized["name"] == ask_user.NAME:  # It has no effects, and checks its own calls.
            return
        task = task_in(given)
        unannounced = WatchedCall(serialized["name"], given.get("inputs") or input_str)
        call = self.by_id.get(given.get("tool_call_id") or "", unannounced)
        if call.is_cut_off:
            call.outcome = CUT_OFF
            raise CallStopped(CUT_OFF)
        if call.was_approved and call.task == task and call.result is not None:
            raise CallStopped(f"This call ran once, as approved. Its result: {call.outcome}")
        with self.lock:
            state = self.state_of(given)
            if state.pause:  # The node will run again, so this call waits for that run.
                raise GraphInterrupt([state.pause])
            state.started.add(run_id)
            call.note = self._take_note(serialized["name"], given.get("inputs")) or call.note
        call.task, call.outcome = task, UNFINISHED
        self.by_run[run_id] = call
        tool_started(serialized["name"])

    def _take_note(self, name: str, args: object) -> str:
        """Return the note for this call's result. The middleware's decisions cannot carry it."""
        for at, note in enumerate(self.notes):
            if note[:2] == (name, args):
                return self.notes.pop(at)[2]
        return ""

    def on_tool_end(self, output: Any, *, run_id: UUID, **_: Any) -> None:
        tool_ended()
        if call := self.by_run.get(run_id):
            if call.note and isinstance(output, ToolMessage):
                if isinstance(output.content, str):
                    output.content = f"{call.note}\n\n{output.content}"
                else:
                    output.content = [{"type": "text", "text": call.note}, *output.content]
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
