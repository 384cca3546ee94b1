"""The interrupts of LangChain's human-in-the-loop middleware, and the decisions for them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from askcard.formats._langgraph import STAY_PAUSED
from askcard.model.call import ToolCall
from askcard.session.approvals import Approval


class Review(NamedTuple):
    calls: list[ToolCall]
    allowed: list[Collection[str]]  # for each call, the types of decision that it takes
    is_batch: bool

    @property
    def can_be_approved(self) -> bool:
        return all("approve" in types or "edit" in types for types in self.allowed)

    def resume_value(self, approvals: Sequence[Approval]) -> Any:
        decisions = list(map(_decision, self.calls, self.allowed, approvals))
        if None in decisions:
            return STAY_PAUSED
        return {"decisions": decisions} if self.is_batch else decisions[0]


def is_review(value: object) -> bool:
    if not isinstance(value, Mapping):
        return False
    return "review_configs" in value or value.get("type") == "tool_approval"


def read_review(value: Mapping[str, Any], schema: Mapping[str, Any] | None, graph: Any) -> Review:
    allowed: list[Collection[str]]
    if is_batch := "review_configs" in value:
        actions = value["action_requests"]
        by_name = {
            each["action_name"]: each["allowed_decisions"] for each in value["review_configs"]
        }
        allowed = [by_name[action["name"]] for action in actions]
    else:
        actions, allowed = [value], [_types_in(schema or {})]
    calls = [
        ToolCall(
            action["name"],
            action["args"],
            reason=_reason(action),
            editable="edit" in types,
            schema=_arguments_schema(graph, action["name"]),
        )
        for action, types in zip(actions, allowed, strict=True)
    ]
    return Review(calls, allowed, is_batch)


def _types_in(schema: Mapping[str, Any]) -> Collection[str]:
    if "discriminator" in schema:
        return list(schema["discriminator"]["mapping"])
    return [schema.get("properties", {}).get("type", {}).get("const", "")]


def _reason(action: Mapping[str, Any]) -> str:
    """The middleware's own description ends by repeating the call, which the card shows anyway."""
    return str(action.get("description", "")).partition(f"\n\nTool: {action['name']}\nArgs: ")[0]


def _arguments_schema(graph: Any, name: str) -> object:
    for node in getattr(graph, "nodes", {}).values():
        if tool := getattr(node.bound, "tools_by_name", {}).get(name):
            return tool.tool_call_schema
    return None


def _decision(call: ToolCall, allowed: Collection[str], approval: Approval) -> object | None:
    if not approval.approved:
        refusals = (kind for kind in ("reject", "respond") if kind in allowed)
        return next(({"type": kind, "message": approval.text} for kind in refusals), None)
    if approval.edited or "approve" not in allowed:
        return {"type": "edit", "edited_action": {"name": call.action, "args": approval.args}}
    return {"type": "approve"}
