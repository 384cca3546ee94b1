"""Finds the turns in one record of a chat log, whichever tool wrote it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

# A record's own words are under the first of these that holds any.
_TEXT_KEYS = ("message", "text", "content", "parts", "refusal")
# Requests, responses, batches and events wrap their messages in these.
_WRAPPERS = (
    *("request", "body", "messages", "input", "response", "result", "choices", "output"),
    *("item", "tool_calls", "function_call"),
)
_ARGUMENT_KEYS = ("input", "arguments", "args")
_ID_KEYS = ("call_id", "tool_call_id", "tool_use_id", "id")
_ROLES = {
    **dict.fromkeys(["user", "human"], "user"),
    **dict.fromkeys(["system", "developer"], "system"),
    **dict.fromkeys(["tool", "function"], "tool"),
    **dict.fromkeys(["assistant", "ai", "agent_message"], "assistant"),
}
# Claude Code and Codex file commands, their output and their own notices under the user.
_NOT_TYPED = re.compile(
    r"<((?:local-)?command-\w+|bash-\w+|system-reminder|task-notification|ide_\w+"
    r"|environment_context|user_instructions)>.*?</\1>|\A\[Request interrupted by user.*",
    re.DOTALL,
)


class Said(NamedTuple):
    """`role` is "" where the log names none. For a call of `tool`, `text` holds its arguments."""

    role: str
    text: str
    tool: str = ""
    call_id: str = ""


def turns_in(value: object, role: str = "", call_id: str = "") -> Iterator[Said]:
    """Every turn in a JSON value. `role` and `call_id` are those of the object around it."""
    if isinstance(value, str):
        typed = _NOT_TYPED.sub("", value).strip() if role == "user" else value
        yield Said("system", value) if value and not typed else Said(role, typed, call_id=call_id)
    elif isinstance(value, list):
        for item in value:
            yield from turns_in(item, role, call_id)
    elif isinstance(value, dict) and value.get("type") != "reasoning":
        role = _role_of(value, role)
        call_id = next((str(value[key]) for key in _ID_KEYS if key in value), call_id)
        if call := _call_in(value):
            yield Said(role or "assistant", *call, call_id)
            return
        keys = (*_TEXT_KEYS, "output") if role == "tool" else _TEXT_KEYS
        said = (list(turns_in(value.get(key), role, call_id)) for key in keys)
        yield from _joined(next(filter(None, said), []))
        for wrapped in _wrapped_in(value) if role != "tool" else ():
            yield from turns_in(wrapped, role)


def is_log_record(record: object) -> bool:
    """Whether a record without any turn still belongs in a log, as a summary or a count does."""
    return isinstance(record, dict) and bool(
        record.keys() & {"type", "role", "record_type", "custom_id", "messages", "choices"}
    )


def _role_of(record: dict[str, Any], outer: str) -> str:
    kind, author = str(record.get("type")), record.get("author")
    named = (author if isinstance(author, dict) else record).get("role")
    if kind.endswith(("tool_result", "call_output")):
        return "tool"
    # Claude Code files its own notices under the user, and a subagent's words under the assistant.
    if outer == "system" or record.get("isMeta") or record.get("isCompactSummary"):
        return "system"
    role = _ROLES.get(kind, outer)
    if isinstance(named, str):
        role = _ROLES.get(named.strip().casefold(), named.strip().casefold())
    if record.get("isSidechain") or record.get("parent_tool_use_id") or outer == "subagent":
        # A subagent's "user" is the agent that started it.
        return {"assistant": "subagent", "user": "system"}.get(role, role)
    return role


def _call_in(record: dict[str, Any]) -> tuple[str, str] | None:
    """A tool call's arguments, as JSON to read, and its tool."""
    call = record["function"] if isinstance(record.get("function"), dict) else record
    name = call.get("name") or call.get("tool")
    key = next((key for key in _ARGUMENT_KEYS if key in call), None)
    if not (isinstance(name, str) and key) or any(map(record.get, _TEXT_KEYS)):
        return None
    arguments = call[key]
    with suppress(TypeError, ValueError):  # OpenAI sends them as text, which a model may botch
        arguments = json.loads(arguments, strict=False)
    is_text = isinstance(arguments, str)
    return arguments if is_text else json.dumps(arguments, indent=2, ensure_ascii=False), name


def _wrapped_in(record: dict[str, Any]) -> Iterator[object]:
    # Codex writes each message twice: as a response item, and again as an event.
    keys = ("payload",) if record.get("type") == "response_item" else _WRAPPERS
    for wrapped in map(record.get, keys):
        items = wrapped if isinstance(wrapped, list) else [wrapped]
        yield from (item for item in items if isinstance(item, dict))
    if isinstance(nodes := record.get("mapping"), dict):  # a conversation exported from ChatGPT
        yield from nodes.values()


def _joined(turns: list[Said]) -> Iterator[Said]:
    """The text blocks of one message are one turn."""
    for (role, tool), run in groupby(turns, lambda turn: (turn.role, turn.tool)):
        parts = list(run)
        if tool or role == "tool":
            yield from parts
        else:
            yield Said(role, "\n\n".join(part.text for part in parts))
