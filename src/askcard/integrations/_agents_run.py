"""One run of the OpenAI Agents SDK, resumed until no call waits for approval."""

import inspect
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

import agents
from agents import Agent, RunConfig, RunHooks, RunState, ToolApprovalItem
from agents.function_schema import function_schema
from pydantic_core import to_jsonable_python

from askcard.hosts.activity import tool_ended, tool_started
from askcard.integrations._agents_models import WatchedProvider, take_cut_off, watch, watch_team
from askcard.integrations._agents_tools import raise_noted_error
from askcard.integrations._held_calls import (
    Arguments,
    HeldCall,
    approve_held,
    validated_again_later,
)
from askcard.integrations._outcomes import NOT_STARTED, UNFINISHED, json_object_or_empty, report
from askcard.integrations._user import User
from askcard.session.cut_off import CUT_OFF

# The keys of a hosted tool's call that say nothing about what it will do.
_BOOKKEEPING = ("id", "call_id", "type", "status")


class AgentsRun(RunHooks[Any]):
    """Runs `agent` with the runner's keywords in `options`. This object is the run's hooks.

    It keeps what the model last saw and did, since a run that raises returns no history.
    """

    def __init__(self, agent: Agent[Any], user: User, options: dict[str, Any]) -> None:
        self.agent = agent
        self._user = user
        self._their_hooks = options.get("hooks") or RunHooks()
        config = options.get("run_config") or RunConfig()
        config = RunConfig(**config) if isinstance(config, dict) else config
        self._their_filter = config.call_model_input_filter
        self._config = replace(
            config,
            model_provider=WatchedProvider(config.model_provider),
            call_model_input_filter=self._filter_input,
        )
        self.options = {**options, "hooks": self, "run_config": self._config}
        self._sent: list[Any] = []
        self._replied: list[Any] = []
        self._outcomes: dict[str, str] = {}

    async def _filter_input(self, data: Any) -> Any:
        """Mend the calls that a server would refuse, then apply the caller's own filter."""
        for at, item in enumerate(items := data.model_data.input):
            if item.get("type") == "function_call":
                items[at] = {**item, "arguments": json_object_or_empty(item["arguments"])}
        filtered = self._their_filter(data) if self._their_filter else data.model_data
        return await filtered if inspect.isawaitable(filtered) else filtered

    async def on_llm_start(self, context: Any, agent: Any, prompt: Any, items: list[Any]) -> None:
        self.agent, self._sent, self._replied, self._outcomes = agent, list(items), [], {}
        watch(self._config.model)
        watch_team(agent)
        await self._their_hooks.on_llm_start(context, agent, prompt, items)

    async def on_llm_end(self, context: Any, agent: Any, response: Any) -> None:
        calls = [item for item in response.output if item.type == "function_call"]
        if calls and take_cut_off(calls[-1]):
            self._outcomes[calls[-1].call_id] = CUT_OFF
            context.reject_tool(ToolApprovalItem(agent, calls[-1]), rejection_message=CUT_OFF)
        self._replied = response.to_input_items()
        await self._their_hooks.on_llm_end(context, agent, response)

    async def on_tool_start(self, context: Any, agent: Any, tool: Any) -> None:
        self._outcomes[getattr(context, "tool_call_id", "")] = UNFINISHED
        tool_started(tool.name)
        await self._their_hooks.on_tool_start(context, agent, tool)

    async def on_tool_end(self, context: Any, agent: Any, tool: Any, result: Any) -> None:
        raise_noted_error(context)
        self._outcomes[getattr(context, "tool_call_id", "")] = str(result)
        tool_ended()
        await self._their_hooks.on_tool_end(context, agent, tool, result)

    async def on_agent_start(self, context: Any, agent: Any) -> None:
        await self._their_hooks.on_agent_start(context, agent)

    async def on_agent_end(self, context: Any, agent: Any, output: Any) -> None:
        await self._their_hooks.on_agent_end(context, agent, output)

    async def on_handoff(self, context: Any, from_agent: Any, to_agent: Any) -> None:
        await self._their_hooks.on_handoff(context, from_agent, to_agent)

    async def results(self, input: Any, *, stream: bool) -> AsyncIterator[Any]:
        """Yield a result for each pause and for the end. Read a streamed one before the next."""
        first = self.agent
        while True:
            if stream:
                result: Any = agents.Runner.run_streamed(first, input, **self.options)
            else:
                result = await agents.Runner.run(first, input, **self.options)
            yield result
            if not result.interruptions:
                return
            input = await self._ask_approvals(result)

    async def recovered_history(self, before: list[Any]) -> list[Any]:
        """Return what to send before the next message, after this run has ended early."""
        items = self._items_so_far()
        if (memory := self.options.get("session")) is not None:
            saved = {None, *map(_call_key, await memory.get_items())}
            if unsaved := [each for each in items if _call_key(each) not in saved]:
                await memory.add_items(unsaved)
            return []
        if self.options.get("conversation_id"):  # The server has the calls, but not their results.
            return [each for each in items if each.get("type") == "function_call_output"]
        return items or before

    def _items_so_far(self) -> list[Any]:
        """Return the model's last input and reply, with a result for each open call."""
        calls = [item for item in self._replied if "call_id" in item]
        if all(call["type"] == "function_call" for call in calls):
            outputs = [
                {
                    "type": "function_call_output",
                    "call_id": call["call_id"],
                    "output": self._outcomes.get(call["call_id"], NOT_STARTED),
                }
                for call in calls
            ]
            return [*self._sent, *self._replied, *outputs]
        # Each other kind of call has its own form of result, so these are told in words.
        unknown = UNFINISHED if self._outcomes else NOT_STARTED
        told = report((str(call), self._outcomes.get(call["call_id"], unknown)) for call in calls)
        return [*self._sent, {"role": "assistant", "content": told}]

    async def _ask_approvals(self, result: Any) -> RunState[Any]:
        """Ask about the calls that paused the run, and return the state to resume it from."""
        state: RunState[Any] = result.to_state()
        approvals = await approve_held(self._user, list(map(_held_call, result.interruptions)))
        for item, approval in zip(result.interruptions, approvals, strict=True):
            if approval.approved:
                state.approve(item)
                if approval.message:
                    with suppress(agents.UserError):  # The model gets no further turn.
                        state.add_input(approval.text)
            else:
                state.reject(item, rejection_message=approval.text)
                self._outcomes[item.call_id] = approval.text
        return state


def _held_call(item: ToolApprovalItem) -> HeldCall:
    raw = to_jsonable_python(item.raw_item, exclude_none=True, fallback=repr)
    name = item.qualified_name or "tool"
    tools = [t for t in item.agent.tools if getattr(t, "qualified_name", t.name) == name]
    # Not the agent itself, of which a chat runs a copy.
    identity = (item.agent.name, raw.get("server_label"), *(tools or item.agent.mcp_servers))
    call = HeldCall(name, owner=item.agent.name, tool=identity)
    if raw.get("type") != "function_call":  # A shell or patch call is shown whole.
        return replace(call, args={key: raw[key] for key in raw if key not in _BOOKKEEPING})
    if take_cut_off(item.raw_item):  # of an agent that runs as a tool, without hooks
        return replace(call, refusal=CUT_OFF)
    arguments = raw["arguments"] or "{}"
    if json_object_or_empty(arguments) != arguments:
        return replace(call, refusal="Not run: the arguments must be a JSON object.")
    tool = tools[-1] if tools else None
    schema = getattr(tool, "params_json_schema", None)
    call = replace(call, args=json.loads(arguments), schema=schema)
    if not (function := getattr(tool, "__wrapped__", None)):
        return call
    model = function_schema(function, strict_json_schema=False).params_pydantic_model

    def validate(sent: Arguments) -> Arguments:
        return dict(model(**deepcopy(sent)))

    return replace(call, validate=validated_again_later(validate))


def _call_key(item: Any) -> tuple[str, str] | None:
    return (item.get("type"), item["call_id"]) if "call_id" in item else None
