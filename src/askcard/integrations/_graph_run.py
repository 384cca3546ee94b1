"""One run of a LangGraph graph, resumed until no question is left."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import ensure_config, merge_configs
from langgraph.types import Command, Interrupt

from askcard.formats import ask_user
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._graph_answers import OURS, NodeAnswers, question_of
from askcard.integrations._graph_calls import GraphCalls, last_reply, messages_in
from askcard.integrations._graph_middleware import (
    call_in_task,
    is_review,
    read_review,
    response_schema,
)
from askcard.integrations._graph_parallel import ParallelInterrupts
from askcard.integrations._graph_questions import STAY_PAUSED, FalseText, read_interrupt
from askcard.integrations._held_calls import approve_held
from askcard.integrations._outcomes import NOT_STARTED, UNFINISHED, report
from askcard.integrations._user import User
from askcard.model import Response
from askcard.model.approval import Approval
from askcard.model.base import brief
from askcard.model.errors import AskError, CannotAsk

_MOST_FRUITLESS = 25
_NO_PERSON = (
    f"The graph has asked the same {_MOST_FRUITLESS} times, and no person answers. "
    "Let it accept None, or run it in a session that may ask someone."
)
_NEVER_THE_SAME = (
    "A node asks something else each time that it is resumed, so no answer fits. "
    "Work out what it asks, such as an id or a time, in an earlier node."
)
_ASKED_AGAIN = (
    "You have approved this call before, and it may have run. "
    "LangGraph is running its node again, so approving it now may repeat it."
)
_NO_TURNS_TRUE = (
    "A node has tested the answer {!r} with `if`, and then paused again. When it is resumed, "
    "LangGraph gives it that answer as plain text, which is true. Compare the answer with the "
    'option, or ask with interrupt({{"question": ..., "type": "bool"}}).'
)


def _has_key(pause: Interrupt, key: str) -> bool:
    return isinstance(pause.value, Mapping) and key in pause.value


class GraphRun:
    """Calls `graph` again after each answer. With `approvals`, it answers the middleware too."""

    def __init__(
        self, graph: Any, input: Any, config: RunnableConfig | None, user: User, *, approvals: bool
    ) -> None:
        self._approvals = approvals
        self._input = input  # of the next call of the graph
        self._graph = graph
        self._config: dict[str, Any] = dict(config or {})
        self._user = user
        self._calls = GraphCalls()
        self._answers = NodeAnswers(user, self._calls, self._ask_in_place)
        self._left_paused: set[str] = set()
        self._refusals: list[FalseText] = []
        self._fruitless_rounds: Counter[object] = Counter()

    def _next_config(self) -> Any:
        metadata = self._calls.start_attempt()
        self._answers.start_run()
        ours: RunnableConfig = {
            "callbacks": [self._calls, ParallelInterrupts()],
            "metadata": metadata,
            "configurable": {OURS: self._answers},
        }
        given: Any = self._config
        return merge_configs(ensure_config(given), ours)

    async def invoke(self, options: Mapping[str, Any]) -> Any:
        is_resumed = self._input is None or isinstance(self._input, Command)
        if is_resumed and not self._names_a_checkpoint():
            for pause in await self._saved_interrupts():
                self._take_over(pause)
        returns_chunks = options.get("stream_mode", "values") != "values"
        chunks: list[Any] = []
        while True:
            result = await self._call_graph("invoke", self._input, self._next_config(), **options)
            self._leave_checkpoint()
            interrupts = _interrupts_in(result if returns_chunks else [result])
            if returns_chunks and not interrupts:  # Most stream modes leave them out.
                interrupts = await self._saved_interrupts()
            if not await self._answer(interrupts):
                return [*chunks, *result] if returns_chunks else result
            if returns_chunks:
                chunks += [chunk for chunk in result if not _interrupts_in([chunk])]

    async def messages(self, options: Mapping[str, Any]) -> AsyncIterator[Any]:
        """Yield what the "messages" mode streams, answering interrupts, until the graph ends."""
        while True:
            interrupts: list[Interrupt] = []
            async for mode, chunk in self._stream(stream_mode=["messages", "updates"], **options):
                if mode == "messages":
                    yield chunk
                else:
                    interrupts += _interrupts_in([chunk])
            self._leave_checkpoint()
            if not interrupts:
                if waiting := (await self._call_graph("get_state", self._config)).next:
                    raise AskError(
                        f"The graph is paused before {brief(waiting[0])} by a breakpoint, which "
                        "shows no call to approve. Use langgraph.approve or "
                        "HumanInTheLoopMiddleware in place of interrupt_before or interrupt_after."
                    )
                return
            if not await self._answer(interrupts):
                raise AskError(
                    f"The graph is paused at {brief(interrupts[0].value)}, which got no answer "
                    "that it takes. Resume it with askcard.integrations.langgraph.invoke."
                )

    async def missing_messages(self) -> list[Any]:
        """After a stop, return results for the open calls, and a report of others that ran."""
        state = await self._call_graph("get_state", self._config)
        # With its checkpoint named, a state lacks the unfinished step, which a new input discards.
        saved = messages_in((await self._call_graph("get_state", state.config)).values)
        reply = last_reply(saved)
        after = saved[len(saved) - saved[::-1].index(reply) :] if reply else []
        answered = {each.tool_call_id for each in after if isinstance(each, ToolMessage)}
        missing: list[Any] = []
        for call in reply.tool_calls if reply else []:
            if call["id"] not in answered:
                known = self._calls.by_id.get(call["id"])
                text = known.outcome if known else UNFINISHED
                missing.append(ToolMessage(text, tool_call_id=call["id"], name=call["name"]))
        # A subgraph's messages reach the thread only when it ends, and a node's own calls never.
        told = [getattr(each, "tool_call_id", None) for each in [*saved, *missing]]
        known_calls = [self._calls.by_id.get(id) for id in told]
        untold = [
            (f"{call.name}({call.args})", call.outcome)
            for call in dict.fromkeys(self._calls.by_run.values())
            if call not in known_calls and call.outcome != NOT_STARTED
        ]
        untold += [
            (call, "approved, so it may have run") for call in self._answers.used_outside_tools
        ]
        return [*missing, AIMessage(report(untold))] if untold and state.next else missing

    async def _stream(self, **options: Any) -> AsyncIterator[Any]:
        if self._user.blocks:
            for chunk in self._graph.stream(self._input, self._next_config(), **options):
                yield chunk
        else:
            async for chunk in self._graph.astream(self._input, self._next_config(), **options):
                yield chunk

    def _take_over(self, pause: Interrupt) -> None:
        """Keep the answers of the run that paused, and one that the caller gives by hand."""
        if _has_key(pause, OURS):
            self._answers.restore(pause)
        given = getattr(self._input, "resume", None)
        by_hand = given.get(pause.id) if isinstance(given, Mapping) else given
        if by_hand is not None and _has_key(pause, "questions"):
            self._answers.give(pause, by_hand)

    def _leave_checkpoint(self) -> None:
        """Take the checkpoint out of the config, so that the next call goes on at the newest."""
        configurable = dict(self._config.get("configurable", {}))
        self._config.pop("checkpoint_id", None)
        configurable.pop("checkpoint_id", None)
        if configurable.pop("checkpoint_map", None):  # It was a subgraph's checkpoint.
            configurable.pop("checkpoint_ns", None)
        self._config["configurable"] = configurable

    async def _saved_interrupts(self) -> list[Interrupt]:
        if not getattr(self._graph, "checkpointer", None):
            return []
        state = await self._call_graph("get_state", self._config)
        self._calls.watch(last_reply(state.values))
        # Older versions also list the answered interrupts of a task that has finished.
        return [each for task in state.tasks if not task.result for each in task.interrupts]

    async def _answer(self, interrupts: Sequence[Interrupt]) -> bool:
        """Ask one card, and return whether the graph can be resumed.

        Only one, so that its answer is in a checkpoint before the next wait.
        """
        if self._answers.error:
            raise self._answers.error
        interrupts = [pause for pause in interrupts if pause.id not in self._left_paused]
        reviews = [pause for pause in interrupts if is_review(pause)]
        for pause in interrupts:
            self._require_same_branch(pause)
            if _has_key(pause, OURS):
                if self._answers.last_was_not_taken():
                    self._count_fruitless(pause.id, _NEVER_THE_SAME)
                self._answers.give(pause, await self._answer_ours(pause, self._user))
                self._input = None
                return True
            if pause not in reviews and (
                question := read_interrupt(pause.value, response_schema(pause))
            ):
                self._require_checkpointer()
                response = await self._user.ask(question.request)
                self._count_if_unanswered(response, question.request)
                value = question.resume_value(response)
                if isinstance(value, FalseText):
                    self._refusals.append(value)
                self._input = Command(resume={pause.id: value})
                return value is not STAY_PAUSED
        return self._approvals and await self._review(reviews)

    def _ask_in_place(self, pause: Interrupt) -> object:
        return run_without_loop(self._answer_ours(pause, self._user.blocking()))

    async def _answer_ours(self, pause: Interrupt, user: User) -> object:
        """Return what `ask_user` or `approve` is to get for `pause`."""
        self._require_checkpointer()
        question = question_of(pause)
        if "action" not in question:
            if not (asking := self._answers.ask_user_call(pause)):
                return "The user was not asked: this call is from an earlier run. Call again."
            text = await user.answer(asking)
            # A model words its question anew each time, so all of them count as one.
            self._count_if_unanswered(asking.responses[0], ask_user.NAME)
            return text
        if self._answers.was_approved_before(pause):
            reason = "\n".join(filter(None, [_ASKED_AGAIN, question["reason"]]))
            question |= {"reason": reason, "needs_person": True}
        call = call_in_task(self._graph, self._calls.task_of_pause.get(pause.id, ""), **question)
        (approval,) = await user.approve([call])
        self._count_if_undecided([approval], call.action)
        return asdict(approval)

    async def _review(self, interrupts: Sequence[Interrupt]) -> bool:
        """Ask about all the calls that the middleware holds, on one card."""
        read = {each.id: read_review(each, self._graph, self._calls) for each in interrupts}
        reviews = {id: review for id, review in read.items() if review.can_be_approved}
        if not reviews:
            return False
        self._require_checkpointer()
        held = [each for review in reviews.values() for each in review.calls]
        approvals = await approve_held(self._user, held)
        self._count_if_undecided(approvals, tuple(call.action for call in held))
        for call, approval in zip(held, approvals, strict=True):
            if approval.outcome not in ("submitted", "declined"):
                self._calls.not_rejections.add(approval.text)
            elif approval.approved and approval.message:
                self._calls.notes.append((call.action, approval.args, approval.text))
        values = {
            id: review.resume_value([approvals.pop(0) for _ in review.calls])
            for id, review in reviews.items()
        }
        # One that stays paused is not asked about again in this run.
        self._left_paused |= {id for id, value in values.items() if value is STAY_PAUSED}
        resume = {id: value for id, value in values.items() if value is not STAY_PAUSED}
        self._input = Command(resume=resume)
        return bool(resume)

    def _count_if_undecided(self, approvals: list[Approval], counted_as: object) -> None:
        if not any(each.approved or each.source == "person" for each in approvals):
            self._count_fruitless(counted_as, _NO_PERSON)

    def _count_if_unanswered(self, response: Response, counted_as: object) -> None:
        if response.source != "person" and all(a.status != "answered" for a in response.answers):
            self._count_fruitless(counted_as, _NO_PERSON)

    def _require_same_branch(self, pause: Interrupt) -> None:
        """Raise if the node of `pause` would take another branch when it runs again."""
        task = self._calls.task_of_pause.get(pause.id, "")
        for refusal in self._refusals:
            if task.startswith(tuple(filter(None, refusal.tested_in))):
                raise AskError(_NO_TURNS_TRUE.format(refusal))

    def _require_checkpointer(self) -> None:
        if getattr(self._graph, "checkpointer", True) in (None, False):
            raise AskError(
                "This graph cannot be resumed, so an answer would be lost. "
                "Compile it with a checkpointer, such as InMemorySaver()."
            )

    def _count_fruitless(self, asked: object, complaint: str) -> None:
        """Count a round without an answer, and raise CannotAsk after too many for `asked`."""
        self._fruitless_rounds[asked] += 1
        if self._fruitless_rounds[asked] > _MOST_FRUITLESS:
            raise CannotAsk(complaint)

    def _names_a_checkpoint(self) -> bool:
        return "checkpoint_id" in {*self._config, *self._config.get("configurable", {})}

    async def _call_graph(self, method: str, *args: Any, **options: Any) -> Any:
        """Call the graph's `method`, or its async twin."""
        if self._user.blocks:
            return getattr(self._graph, method)(*args, **options)
        return await getattr(self._graph, f"a{method}")(*args, **options)


def _interrupts_in(outputs: Sequence[Any]) -> list[Interrupt]:
    """Return the interrupts in a graph's result or chunks, in any stream mode and version."""
    found: list[Interrupt] = []
    for output in outputs:
        data = output[-1] if isinstance(output, tuple) and output else output
        if isinstance(data, Mapping) and data.keys() >= {"type", "ns", "data"}:
            data = data["data"]
        is_state = isinstance(data, Mapping)
        found += data.get("__interrupt__", ()) if is_state else getattr(data, "interrupts", ())
    return found
