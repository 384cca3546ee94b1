"""One run of a LangGraph graph, resumed until no question is left.

LangGraph hands resume values to a node's interrupts in the order that they are reached, and the
calls of one tool node reach theirs in any order. So `ask_user` takes no resume value. Its answers
travel in the config, each under a key made from its question.
"""

import hashlib
import json
from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.config import get_config
from langgraph.errors import GraphInterrupt
from langgraph.types import Command, Interrupt, interrupt

from askcard.formats import ask_user
from askcard.formats._langgraph import STAY_PAUSED, read_interrupt
from askcard.integrations._reviews import is_review, read_review
from askcard.integrations._user import User
from askcard.model import Request, Response
from askcard.model.base import brief
from askcard.model.call import ToolCall
from askcard.model.errors import AskError, CannotAsk
from askcard.session.approvals import Approval

_MOST_FRUITLESS = 25
_NO_PERSON = (
    f"The graph has asked the same {_MOST_FRUITLESS} times, and no person answers. "
    "Let it accept None, or run it in a session that may ask someone."
)
_NEVER_THE_SAME = (
    "A node asks something else each time that it is resumed, so no answer fits. "
    "Work out what it asks, such as an id or a time, in an earlier node."
)
_OURS = "askcard"  # the key in a config, and in the value of an interrupt of ours


def bound_interrupt(value: dict[str, Any]) -> Any:
    """As `interrupt`, but the answer is that to `value`, whatever else the node asks meanwhile."""
    configurable = get_config()["configurable"]
    if _OURS not in configurable:  # The caller resumes the graph by hand.
        return interrupt(value)
    # The answers so far go into the checkpoint with the interrupt, for a later run to find.
    marked = {**value, _OURS: configurable[_OURS]["answers"]}
    pause = Interrupt.from_ns(marked, configurable["checkpoint_ns"])
    try:
        return configurable[_OURS]["unused"].get(_key_of(pause), []).pop(0)
    except IndexError:
        raise GraphInterrupt([pause]) from None


def _key_of(pause: Interrupt) -> str:
    asked = json.dumps([pause.id, _unmarked(pause)], sort_keys=True, default=repr)
    return hashlib.sha256(asked.encode()).hexdigest()


def _unmarked(pause: Interrupt) -> dict[str, Any]:
    return {key: item for key, item in pause.value.items() if key != _OURS}


def _schema_of(pause: Interrupt) -> Any:
    return getattr(pause, "response_schema", None)  # older versions have none


def _has(pause: Interrupt, key: str) -> bool:
    return isinstance(pause.value, Mapping) and key in pause.value


class GraphRun:
    """`input` is that of the next call of the graph."""

    def __init__(
        self, graph: Any, input: Any, config: RunnableConfig | None, user: User, *, approvals: bool
    ) -> None:
        self._approvals = approvals
        self.input = input
        self._graph = graph
        self._config: dict[str, Any] = dict(config or {})
        self._user = user
        self._bound_answers: dict[str, list[Any]] = {}
        self._unused_answers: dict[str, list[Any]] = {}
        self._last_key = ""
        self._left_paused: set[str] = set()
        self._fruitless_rounds: Counter[object] = Counter()

    def next_config(self) -> Any:
        self._unused_answers = deepcopy(self._bound_answers)
        ours = {"answers": deepcopy(self._bound_answers), "unused": self._unused_answers}
        configurable = {**self._config.get("configurable", {}), _OURS: ours}
        return {**self._config, "configurable": configurable}

    async def invoke(self, options: Mapping[str, Any]) -> Any:
        if (self.input is None or isinstance(self.input, Command)) and not self._travels_in_time():
            for pause in await self.saved_interrupts():
                self._take_over(pause)
        returns_chunks = options.get("stream_mode", "values") != "values"
        chunks: list[Any] = []
        while True:
            result = await self._call_graph("invoke", self.input, self.next_config(), **options)
            self.leave_checkpoint()
            interrupts = _interrupts_in(result if returns_chunks else [result])
            if returns_chunks and not interrupts:  # Most stream modes leave them out.
                interrupts = await self.saved_interrupts()
            if not await self.answer(interrupts):
                return [*chunks, *result] if returns_chunks else result
            if returns_chunks:
                chunks += [chunk for chunk in result if not _interrupts_in([chunk])]

    async def messages(self, options: Mapping[str, Any]) -> AsyncIterator[Any]:
        """What the "messages" mode streams in every run, until the graph ends."""
        while True:
            interrupts: list[Interrupt] = []
            async for mode, chunk in self._stream(stream_mode=["messages", "updates"], **options):
                if mode == "messages":
                    yield chunk
                else:
                    interrupts += _interrupts_in([chunk])
            self.leave_checkpoint()
            if not interrupts:
                return
            if not await self.answer(interrupts):
                raise AskError(
                    f"The graph is paused at {brief(interrupts[0].value)}, which got no answer "
                    "that it takes. Resume it with askcard.integrations.langgraph.invoke."
                )

    async def _stream(self, **options: Any) -> AsyncIterator[Any]:
        if self._user.blocks:
            for chunk in self._graph.stream(self.input, self.next_config(), **options):
                yield chunk
        else:
            async for chunk in self._graph.astream(self.input, self.next_config(), **options):
                yield chunk

    def _take_over(self, pause: Interrupt) -> None:
        """Keep the answers of the run that paused, and one that the caller gives by hand."""
        if _has(pause, _OURS):
            self._bound_answers |= pause.value[_OURS]
        given = getattr(self.input, "resume", None)
        by_hand = given.get(pause.id) if isinstance(given, Mapping) else given
        if by_hand is not None and _has(pause, "questions"):
            self._bind(pause, by_hand)

    def _bind(self, pause: Interrupt, answer: object) -> None:
        self._last_key = _key_of(pause)
        self._bound_answers.setdefault(self._last_key, []).append(answer)

    def leave_checkpoint(self) -> None:
        """A run from an old checkpoint has forked it, and goes on at the thread's newest."""
        configurable = dict(self._config.get("configurable", {}))
        self._config.pop("checkpoint_id", None)
        configurable.pop("checkpoint_id", None)
        if configurable.pop("checkpoint_map", None):  # It was a subgraph's checkpoint.
            configurable.pop("checkpoint_ns", None)
        self._config["configurable"] = configurable

    async def saved_interrupts(self) -> list[Interrupt]:
        if not getattr(self._graph, "checkpointer", None):
            return []
        state = await self._call_graph("get_state", self._config)
        # Older versions also list the answered interrupts of a task that has finished.
        return [each for task in state.tasks if not task.result for each in task.interrupts]

    async def answer(self, interrupts: Sequence[Interrupt]) -> bool:
        """Ask one card, so that its answer is saved before the next wait. False if none is left."""
        interrupts = [pause for pause in interrupts if pause.id not in self._left_paused]
        reviews = [pause for pause in interrupts if is_review(pause.value)]
        for pause in interrupts:
            if _has(pause, _OURS):
                self._bind(pause, await self._answer_ours(pause))
                self.input = None
                return True
            if pause not in reviews and (
                question := read_interrupt(pause.value, _schema_of(pause))
            ):
                value = question.resume_value(await self._ask(question.request, question.request))
                self.input = Command(resume={pause.id: value})
                return value is not STAY_PAUSED
        return self._approvals and await self._review(reviews)

    async def _answer_ours(self, pause: Interrupt) -> object:
        if self._unused_answers.get(self._last_key):
            self._count(pause.id, _NEVER_THE_SAME)
        if _has(pause, "action"):
            (approval,) = await self._approve([ToolCall(**_unmarked(pause))])
            return asdict(approval)
        # A model words its question anew each time, so all of them count as one.
        response = await self._ask(ask_user.to_request(_unmarked(pause)), ask_user.NAME)
        return ask_user.from_response(response)

    async def _review(self, interrupts: Sequence[Interrupt]) -> bool:
        read = {
            each.id: read_review(each.value, _schema_of(each), self._graph) for each in interrupts
        }
        reviews = {id: review for id, review in read.items() if review.can_be_approved}
        if not reviews:
            return False
        approvals = iter(await self._approve([c for each in reviews.values() for c in each.calls]))
        values = {
            id: review.resume_value([next(approvals) for _ in review.calls])
            for id, review in reviews.items()
        }
        # One that stays paused is not asked about again in this run.
        self._left_paused |= {id for id, value in values.items() if value is STAY_PAUSED}
        resume = {id: value for id, value in values.items() if value is not STAY_PAUSED}
        self.input = Command(resume=resume)
        return bool(resume)

    async def _approve(self, calls: Sequence[ToolCall]) -> list[Approval]:
        self._require_checkpointer()
        approvals = await self._user.approve(calls)
        if not any(each.approved or each.source == "person" for each in approvals):
            self._count(tuple(call.action for call in calls), _NO_PERSON)
        return approvals

    async def _ask(self, request: Request, counted_as: object) -> Response:
        self._require_checkpointer()
        response = await self._user.ask(request)
        if response.source != "person" and all(a.status != "answered" for a in response.answers):
            self._count(counted_as, _NO_PERSON)
        return response

    def _require_checkpointer(self) -> None:
        if getattr(self._graph, "checkpointer", True) in (None, False):
            raise AskError(
                "This graph cannot be resumed, so an answer would be lost. "
                "Compile it with a checkpointer, such as InMemorySaver()."
            )

    def _count(self, asked: object, complaint: str) -> None:
        """A node that asks until it has an answer would spin for ever where it can get none."""
        self._fruitless_rounds[asked] += 1
        if self._fruitless_rounds[asked] > _MOST_FRUITLESS:
            raise CannotAsk(complaint)

    def _travels_in_time(self) -> bool:
        return "checkpoint_id" in {*self._config, *self._config.get("configurable", {})}

    async def _call_graph(self, method: str, *args: Any, **options: Any) -> Any:
        if self._user.blocks:
            return getattr(self._graph, method)(*args, **options)
        return await getattr(self._graph, f"a{method}")(*args, **options)


def _interrupts_in(outputs: Sequence[Any]) -> list[Interrupt]:
    """Those in a graph's result, or in its chunks, whichever form the options gave them."""
    found: list[Interrupt] = []
    for output in outputs:
        data = output[-1] if isinstance(output, tuple) and output else output
        if isinstance(data, Mapping) and data.keys() >= {"type", "ns", "data"}:
            data = data["data"]
        is_state = isinstance(data, Mapping)
        found += data.get("__interrupt__", ()) if is_state else getattr(data, "interrupts", ())
    return found
