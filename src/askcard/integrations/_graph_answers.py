"""Gives a node the answers to its `ask_user` and `approve` calls.

LangGraph hands resume values to a node's interrupts in the order that they are reached, and the
calls of one tool node reach theirs in any order. So these take no resume value: each answer is kept
under a key made from its task and its question.

A paused node runs again from its start. So a node is paused only while it has done nothing that
would be repeated. After that, its questions are asked in place, and it waits.
"""

import hashlib
import json
import threading
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.config import get_config
from langgraph.errors import GraphInterrupt
from langgraph.types import Interrupt, interrupt

from askcard.integrations._graph_calls import GraphCalls, TaskState, task_in
from askcard.integrations._user import User
from askcard.model.errors import AskError
from askcard.session.named_data import AskUserCall

OURS = "askcard"  # the key in a config, and in the value of an interrupt of ours
_USED = "used approvals"  # among the answers that a checkpoint keeps
_ONE_BY_HAND = (
    "A graph that is resumed by hand can take one approval in a node, once: LangGraph would give "
    "it to another call, or use it again. Run it with askcard.integrations.langgraph.invoke."
)


def current_user() -> User:
    """Return the User of the `invoke` or the chat that runs this node."""
    answers = ensure_config()["configurable"].get(OURS)
    return answers.user if answers else User()


def keyed_interrupt(question: dict[str, Any], call: AskUserCall | None = None) -> Any:
    """As `interrupt`, but return the answer to `question`, whatever else the node asks meanwhile.

    `call` is for `ask_user`. It may hold the notebook's data, which must not go into a checkpoint.
    """
    config = get_config()
    if answers := config["configurable"].get(OURS):
        return answers.take(question, call, config)
    # The caller resumes the graph by hand.
    if call:
        return interrupt(question)
    first = _approval_by_hand(config["configurable"]["checkpoint_ns"])
    if first.setdefault("asked", _as_text(question)) != _as_text(question) or first.get("answer"):
        raise AskError(_ONE_BY_HAND)
    first["answer"] = interrupt(question)
    return first["answer"]


@lru_cache(maxsize=1024)
def _approval_by_hand(task: str) -> dict[str, Any]:
    """The first approval that `task` asked for, and its answer, kept from run to run."""
    return {}


def question_of(pause: Interrupt) -> dict[str, Any]:
    return {key: item for key, item in pause.value.items() if key != OURS}


def _as_text(value: object) -> str:
    return json.dumps(value, sort_keys=True, default=repr)


def _key_of(pause: Interrupt) -> str:
    return hashlib.sha256(_as_text([pause.id, question_of(pause)]).encode()).hexdigest()


class NodeAnswers:
    """`ask_in_place` blocks until it has the answer to an interrupt. `error` is what it raised."""

    def __init__(
        self, user: User, calls: GraphCalls, ask_in_place: Callable[[Interrupt], object]
    ) -> None:
        self.user = user
        self._calls = calls
        self._ask_in_place = ask_in_place
        self._one_card = threading.Lock()
        self._ask_user_calls: dict[str, AskUserCall | None] = {}
        # A node gets these in each of its runs. They go into the checkpoint with each interrupt.
        self._answers: dict[str, list[Any]] = {_USED: []}
        self._untaken: dict[str, list[Any]] = {}
        # A node gets each of these once, and no checkpoint holds them.
        self._approvals: dict[str, list[Any]] = {}
        self._last_key = ""
        self.used_outside_tools: list[str] = []
        self.error: BaseException | None = None

    def start_run(self) -> None:
        self._untaken = deepcopy(self._answers)

    def restore(self, pause: Interrupt) -> None:
        """Take over the answers of the earlier run that ended in `pause`."""
        self._answers |= deepcopy(pause.value[OURS])

    def ask_user_call(self, pause: Interrupt) -> AskUserCall | None:
        return self._ask_user_calls.get(_key_of(pause))

    def give(self, pause: Interrupt, answer: object) -> None:
        """Keep `answer` for the next run of the node that raised `pause`."""
        self._last_key = _key_of(pause)
        kept = self._approvals if _approves(answer) else self._answers
        kept.setdefault(self._last_key, []).append(answer)

    def last_was_not_taken(self) -> bool:
        """Whether the node, when it ran again, did not ask the question that was last answered."""
        return bool(self._untaken.get(self._last_key) or self._approvals.get(self._last_key))

    def was_approved_before(self, pause: Interrupt) -> bool:
        """Whether an earlier run of the node has used an approval of this very call."""
        return _key_of(pause) in self._untaken[_USED]

    def take(
        self, question: dict[str, Any], call: AskUserCall | None, config: RunnableConfig
    ) -> Any:
        """In a node: return the answer to `question`, asking for it if need be, or pause."""
        task = task_in(config)
        pause = Interrupt.from_ns({**question, OURS: self._answers}, task)
        key, tool_run = _key_of(pause), getattr(config.get("callbacks"), "parent_run_id", None)
        with self._calls.lock:
            self._calls.task_of_pause[pause.id] = task
            self._ask_user_calls[key] = call
            state = self._calls.state_of(config)
            if self._untaken.get(key):
                return self._untaken[key].pop(0)
            if self._approvals.get(key) and not state.pause:
                return self._use(self._approvals[key].pop(0), pause, state, tool_run)
            # A node that runs again for its own `interrupt` would lose that answer in a pause.
            must_wait = self._has_acted(task, tool_run) or self.was_approved_before(pause)
            if state.pause or not must_wait:
                state.pause = state.pause or pause
                raise GraphInterrupt([state.pause if self._approvals.get(key) else pause])
            state.must_finish = True
        with self._one_card:
            answer = self._approvals[key].pop(0) if self._approvals.get(key) else self._ask(pause)
            if _approves(answer):
                return self._use(answer, pause, state, tool_run)
            self._answers.setdefault(key, []).append(answer)
            return answer

    def _has_acted(self, task: str, own_run: object) -> bool:
        """Whether this task or an outer one has started another tool, or must not be paused."""
        return any(
            task.startswith(other) and (state.must_finish or state.started - {own_run})
            for other, state in self._calls.tasks.items()
        )

    def _use(self, approval: Any, pause: Interrupt, state: TaskState, tool_run: Any) -> Any:
        """Note that the node gets `approval` and may now act on it, and return it."""
        state.must_finish = True
        self._answers[_USED].append(_key_of(pause))
        if call := self._calls.by_run.get(tool_run):
            call.was_approved = True
        else:
            self.used_outside_tools.append(f"{pause.value['action']}({approval['args']})")
        return approval

    def _ask(self, pause: Interrupt) -> object:
        """Ask in place. An error pauses the node, since a tool node might hand it to the model."""
        if self.error is None:
            try:
                return self._ask_in_place(pause)
            except BaseException as error:
                self.error = error
        raise GraphInterrupt([pause])


def _approves(answer: object) -> bool:
    return isinstance(answer, Mapping) and answer.get("approved") is True
