"""Tells whether the token limit cut a model's call off.

Clients and servers close the brackets of such a call, so only the reply's stop reason shows it.
"""

import sys
from collections.abc import Mapping
from typing import Any

from askcard.model.call import Call

CUT_OFF = (
    "Not run: your reply was cut off, so this call may be incomplete. "
    "Make the whole call again, in a shorter reply."
)

_STOP_REASON_KEYS = ("stop_reason", "stopReason", "finish_reason", "done_reason", "status")
_CUT_OFF_REASONS = {
    *("max_tokens", "model_context_window_exceeded", "refusal"),
    *("length", "model_length", "content_filter", "incomplete"),
}


def is_cut_off(stop_reason: object) -> bool:
    return str(stop_reason).lower() in _CUT_OFF_REASONS


def cut_off_reason(reply_fields: Mapping[str, Any]) -> object:
    """Return the stop reason among any provider's `reply_fields`, or None if the reply is whole."""
    return next(filter(is_cut_off, map(reply_fields.get, _STOP_REASON_KEYS)), None)


def is_cut_off_in_graph(call: Call) -> bool:
    """Whether this code runs in a LangGraph node, and `call` ends a reply that was cut off.

    LangChain repairs such a call and runs it, also in a graph that askcard does not drive.
    """
    reply = _latest_graph_message()
    sent = getattr(reply, "tool_calls", None)
    if not (sent and cut_off_reason(reply.response_metadata)):
        return False
    if len(sent) == 1 and sent[0]["name"] == call.action.rpartition(".")[2]:
        return True
    # A tool is not told which call it serves, and its function may have another name.
    shown = {argument.name: argument.value for argument in call.arguments}
    return bool(sent[-1]["args"]) and sent[-1]["args"].items() <= shown.items()


def _latest_graph_message() -> Any:
    """Return the last of the `messages` in the state of the running graph, or None."""
    runnables = sys.modules.get("langchain_core.runnables.config")
    read_state = runnables and runnables.ensure_config()["configurable"].get("__pregel_read")
    try:
        return read_state("messages")[-1] if read_state else None
    except (LookupError, TypeError):  # The state has no list of messages.
        return None
