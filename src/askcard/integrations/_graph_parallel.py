"""Gives each of a node's parallel tool calls the answers to its own `interrupt` calls.

LangGraph keeps one list of answers for a node, and `interrupt` takes the next one in it. So of two
tools that run side by side, the quicker one would get the other's answer. Here we note which call
each answer was given to, and replace the counter from which `interrupt` gets its place in the list.
"""

import threading
from collections import defaultdict, deque
from contextvars import ContextVar
from functools import lru_cache
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables import ensure_config
from langgraph.errors import GraphInterrupt

from askcard.integrations._graph_calls import last_reply, task_in

_SCRATCHPAD = "__pregel_scratchpad"  # in a config: the answers of its node, and their counter
_running_call: ContextVar[str | None] = ContextVar("askcard_running_call", default=None)


@lru_cache(maxsize=1024)
def _askers(task: str) -> dict[int, str]:
    """For each place in the task's list of answers, the id of the call that asked.

    It outlasts `invoke`, because a graph can be picked up after CannotAsk.
    """
    return {}


class _WholeList(list[Any]):
    """`interrupt` saves the list only up to its own answer, which would lose the later ones."""

    def __getitem__(self, index: Any) -> Any:
        return list(self) if isinstance(index, slice) else super().__getitem__(index)


class ParallelInterrupts(BaseCallbackHandler):
    """Serves one call of a graph."""

    raise_error = True
    run_inline = True

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By task, the run of its node and the ids of the tool calls in that node's input.
        self._nodes: dict[str, tuple[UUID, list[str | None]]] = {}
        # By the run of a tool, its task and call id, and the place that its answer would get.
        self._tools: dict[UUID, tuple[str, str, int]] = {}
        self._raised_by: dict[BaseException, UUID] = {}
        self._matched_tasks: set[str] = set()

    def on_chain_start(self, serialized: Any, inputs: Any, *, run_id: UUID, **given: Any) -> None:
        ids = [call["id"] for call in getattr(last_reply(inputs), "tool_calls", ())]
        self._nodes.setdefault(task_in(given), (run_id, ids))

    def on_tool_start(self, serialized: Any, input_str: str, *, run_id: UUID, **given: Any) -> None:
        task, call_id = task_in(given), given.get("tool_call_id", "")
        _, ids = self._nodes.get(task, (None, []))
        internals = ensure_config()["configurable"]
        if _SCRATCHPAD in internals and call_id in ids and len(ids) > 1:
            _running_call.set(call_id)
            self._tools[run_id] = task, call_id, len(internals[_SCRATCHPAD].resume)
            with self._lock:
                if task not in self._matched_tasks:
                    self._matched_tasks.add(task)
                    _match_by_call(internals, _askers(task))

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        if isinstance(error, GraphInterrupt) and run_id in self._tools:
            self._raised_by[error] = run_id

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        # Several tools may have paused. The question that leaves the node is the one to be asked.
        if error in self._raised_by:
            task, call_id, place = self._tools[self._raised_by[error]]
            if run_id == self._nodes[task][0]:
                _askers(task)[place] = call_id


def _match_by_call(internals: dict[str, Any], askers: dict[int, str]) -> None:
    """Make `interrupt` take the running call's own answers, then any whose asker is unknown."""
    scratchpad = internals[_SCRATCHPAD]
    answers = _WholeList(scratchpad.resume)
    askers.pop(len(answers), None)  # That question got no answer.
    if not askers:
        return
    # LangGraph saves the answers when one is taken, but another call may pause the node before.
    internals["__pregel_send"]([("__resume__", list(answers))])
    places: dict[str | None, deque[int]] = defaultdict(deque)
    for place in range(scratchpad.interrupt_counter(), len(answers)):
        places[askers.get(place)].append(place)

    def next_place() -> int:
        untaken = places[_running_call.get()] or places[None]
        return untaken.popleft() if untaken else len(answers)

    object.__setattr__(scratchpad, "resume", answers)  # It is a frozen dataclass.
    object.__setattr__(scratchpad, "interrupt_counter", next_place)
