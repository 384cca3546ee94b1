"""The interrupts of LangChain's human-in-the-loop middleware, and the decisions for them."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from langchain_core.utils.pydantic import get_fields
from langgraph.types import Interrupt

from askcard.integrations._graph_calls import GraphCalls
from askcard.integrations._graph_questions import STAY_PAUSED
from askcard.integrations._held_calls import Arguments, HeldCall, validated_again_later
from askcard.model.approval import Approval
from askcard.session.cut_off import CUT_OFF

_UNNAMED = "LangGraph"  # the name of a graph that was given none
_TOOL_NOT_FOUND = (
    "These are the model's arguments. The tool is not in the graph's own nodes, "
    "so its defaults and validators cannot be shown."
)


class MiddlewareReview(NamedTuple):
    """The calls of one interrupt, which holds a whole turn's if it `is_batch`, and else one."""

    calls: list[HeldCall]
    allowed: list[Collection[str]]  # for each call, the types of decision that it takes
    is_batch: bool

    @property
    def can_be_approved(self) -> bool:
        return all("approve" in types or "edit" in types for types in self.allowed)

    def resume_value(self, approvals: Sequence[Approval]) -> Any:
        """Return the decisions, or STAY_PAUSED if the middleware allows none that fits."""
        decisions = list(map(_decision, self.calls, self.allowed, approvals))
        if None in decisions:
            return STAY_PAUSED
        return {"decisions": decisions} if self.is_batch else decisions[0]


def response_schema(pause: Interrupt) -> Any:
    return getattr(pause, "response_schema", None)  # older versions have none


def is_review(pause: Interrupt) -> bool:
    """Whether the middleware raised `pause`. A node's own dict may share a key or two with it."""
    match pause.value:
        case {"action_requests": [{"name": _, "args": _}, *_], "review_configs": [_, *_]}:
            return True
        case {"type": "tool_approval", "tool_call_id": _, "name": _, "args": _}:
            return response_schema(pause) is not None
    return False


def read_review(pause: Interrupt, graph: Any, calls: GraphCalls) -> MiddlewareReview:
    allowed: list[Collection[str]]
    if is_batch := "review_configs" in pause.value:
        actions, configs = pause.value["action_requests"], pause.value["review_configs"]
        by_name = {each["action_name"]: each["allowed_decisions"] for each in configs}
        allowed = [by_name[action["name"]] for action in actions]
    else:
        actions, allowed = [pause.value], [_types_in(response_schema(pause))]
    task = calls.task_of_pause.get(pause.id, "")
    cut_off = [(each.name, each.args) for each in calls.by_id.values() if each.is_cut_off]
    held = []
    for action, types in zip(actions, allowed, strict=True):
        name, args = action["name"], action["args"]
        call = call_in_task(
            graph, task, name, args, reason=_reason(action), editable="edit" in types
        )
        if (name, args) in cut_off:
            held.append(replace(call, refusal=CUT_OFF))
        else:
            held.append(_with_validators(call, _graph_of(task, graph)))
    return MiddlewareReview(held, allowed, is_batch)


def call_in_task(graph: Any, task: str, action: str, args: Any, **fields: Any) -> HeldCall:
    """Return a call whose allowance covers only the node of `task`, in this graph."""
    nodes = _nodes_of(task)
    name = getattr(_graph_of(task, graph), "name", None)
    owner = "/".join(nodes[:-1]) if name in (None, _UNNAMED) else str(name)
    # A chat runs a copy of the graph, which shares the builder.
    tool = (getattr(graph, "builder", graph), *nodes)
    return HeldCall(action, args, owner=owner, tool=tool, **fields)


def _nodes_of(task: str) -> list[str]:
    return [step.partition(":")[0] for step in task.split("|")]


def _graph_of(task: str, graph: Any) -> Any:
    """Return the graph or subgraph that has the node of `task`; None for one that a tool runs."""
    for name in _nodes_of(task)[:-1]:
        subgraphs = getattr(getattr(graph, "nodes", {}).get(name), "subgraphs", ())
        graph = subgraphs[0] if subgraphs else None
    return graph


def _with_validators(call: HeldCall, graph: Any) -> HeldCall:
    """Add the schema and the validators of the tool that `call` names, if `graph` has it."""
    for node in getattr(graph, "nodes", {}).values():
        if tool := getattr(node.bound, "tools_by_name", {}).get(call.action):
            break
    else:
        reason = "\n".join(filter(None, [call.reason, _TOOL_NOT_FOUND]))
        return replace(call, reason=reason, needs_person=True)
    offered = tool.tool_call_schema
    if isinstance(offered, dict):
        return replace(call, schema=offered)
    # Only the full schema has the validators. What the tool node injects is not there yet.
    full = tool.get_input_schema()
    injected = get_fields(full).keys() - get_fields(offered).keys()
    optional = {"__annotations__": dict.fromkeys(injected, Any), **dict.fromkeys(injected)}
    model: Any = type(full.__name__, (full,), optional)
    is_v1 = not hasattr(model, "model_validate")

    def validate(sent: Arguments) -> Arguments:
        given = {name: deepcopy(value) for name, value in sent.items() if name not in injected}
        parsed = model.parse_obj(given) if is_v1 else model.model_validate(given)
        return {name: value for name, value in parsed if name not in injected}

    schema = offered.model_json_schema() if hasattr(offered, "model_json_schema") else None
    return replace(call, schema=schema, validate=validated_again_later(validate))


def _types_in(schema: Mapping[str, Any]) -> Collection[str]:
    """Return the types of decision that the response schema of a single call allows."""
    if "discriminator" in schema:
        return list(schema["discriminator"]["mapping"])
    return [schema.get("properties", {}).get("type", {}).get("const", "")]


def _reason(action: Mapping[str, Any]) -> str:
    """Return the middleware's description without its end, which only repeats the call."""
    return str(action.get("description", "")).partition(f"\n\nTool: {action['name']}\nArgs: ")[0]


def _decision(call: HeldCall, allowed: Collection[str], approval: Approval) -> object | None:
    if not approval.approved:
        # A time-out or an invalid call is no rejection, so it is a response where that is allowed.
        kinds = ("reject", "respond") if approval.outcome == "declined" else ("respond", "reject")
        refusals = (kind for kind in kinds if kind in allowed)
        return next(({"type": kind, "message": approval.text} for kind in refusals), None)
    if approval.edited or "approve" not in allowed:
        return {"type": "edit", "edited_action": {"name": call.action, "args": approval.args}}
    return {"type": "approve"}
