"""A tool call that waits for approval: as the caller gives it, and as a question holds it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, StrictBool

from askcard.model import limits
from askcard.model.base import FilledText, Frozen, Text, brief
from askcard.model.errors import InvalidRequest
from askcard.model.secrets import Masker

_WRITTEN_AS_TEXT = (PurePath, date, Decimal, UUID)
_FITS_A_LINE = 60


class Argument(Frozen):
    """`text` is the string itself, its JSON, or the repr of an object, which cannot be edited."""

    name: Text
    kind: Literal["text", "json", "object"]
    text: Text

    @property
    def value(self) -> Any:
        return json.loads(self.text) if self.kind == "json" else self.text


class Call(Frozen):
    """A ToolCall as a question stores it, with its arguments as text."""

    action: FilledText
    arguments: tuple[Argument, ...] = ()
    language: FilledText | None = None
    reason: Text = ""
    editable: StrictBool = False


@dataclass(frozen=True)
class ToolCall:
    """One of the calls that `approve_all` asks about.

    Args:
        action, args, language, reason, editable, schema: As for `approve`.

    Example:
        >>> ToolCall("drop_table", {"name": "staging"}, reason="It is no longer read.").action
        'drop_table'
    """

    action: str
    args: Mapping[str, Any] | None = None
    _: KW_ONLY
    language: str | None = None
    reason: str | None = None
    editable: bool = False
    schema: Any = None


@dataclass(frozen=True, kw_only=True)
class OwnedCall(ToolCall):
    """A call whose tool is known by more than its name.

    Attributes:
        owner: The name of the object or agent that has the tool, for the card.
        tool: The objects that tell this tool from others of its name, such as agent and function.
        needs_person: No allowance covers the call, and none can be given on its card.
    """

    owner: str = ""
    tool: tuple[object, ...] = ()
    needs_person: bool = False


def described_by(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Return those of `keywords` that are fields of a ToolCall."""
    return {name: keywords[name] for name in ("language", "reason", "editable") if name in keywords}


def describe(call: ToolCall) -> Call:
    """Return `call` as a question stores it. Raise InvalidRequest if no card could show it."""
    if not isinstance(call.args, Mapping | None):
        raise InvalidRequest(f"args: must be a dict of the arguments, got {brief(call.args)}")
    arguments = tuple(argument_of(str(name), value) for name, value in (call.args or {}).items())
    names = [each.name for each in arguments]
    if len(set(names)) < len(names):
        twice = max(names, key=names.count)
        raise InvalidRequest(f"args: two of them would both be shown as {brief(twice)}")
    size = sum(limits.byte_size(each.name + each.text) for each in arguments)
    if size > limits.MAX_REQUEST_BYTES:
        raise InvalidRequest(
            f"args: must total at most {limits.MAX_REQUEST_BYTES // 1024} KiB for a person to "
            f"read, got {size // 1024} KiB; split the call"
        )
    for name in ("action", "reason", "language"):
        limits.require_message_size(name, getattr(call, name))
    return Call(
        action=call.action,
        arguments=arguments,
        language=call.language,
        reason=call.reason or "",
        editable=call.editable,
    )


def masked_call(call: Call) -> tuple[Call, Masker]:
    """Return `call` with its secrets masked, and the masker that can put them back."""
    masker = Masker(avoid="".join(each.text for each in call.arguments))
    for each in call.arguments:  # a secret may be repeated before the argument that names it
        masker.mask(each.value, each.name)
    arguments = tuple(masked_argument(each, masker) for each in call.arguments)
    changes = {"arguments": arguments, "reason": masker.mask(call.reason)}
    return call.model_copy(update=changes), masker


def masked_argument(argument: Argument, masker: Masker) -> Argument:
    try:
        value, is_json = argument.value, argument.kind == "json"
    except (ValueError, RecursionError):  # an unfinished edit
        value, is_json = argument.text, False
    if (hidden := masker.mask(value, argument.name)) is value:
        return argument
    return argument.model_copy(update={"text": as_json(hidden) if is_json else hidden})


def as_json(value: object) -> str:
    """Write `value` as JSON, on one line if it fits, or raise TypeError or ValueError."""
    line = json.dumps(value, ensure_ascii=False, default=_json_value)
    if len(line) <= _FITS_A_LINE:
        return line
    return json.dumps(value, ensure_ascii=False, default=_json_value, indent=2)


def _json_value(value: object) -> object:
    if isinstance(value, BaseModel):
        # JSON that leaves out or masks a field would hide it, and an edit would overwrite it.
        dumped = value.model_dump_json(by_alias=True)
        with suppress(Exception):  # the model's own validators may raise anything
            if value.model_validate_json(dumped) == value:
                return json.loads(dumped)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, _WRITTEN_AS_TEXT):
        return str(value)
    raise TypeError(value)


def _with_distinct_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON writes the keys 1 and "1" alike, and one would hide the other."""
    if len(by_key := dict(pairs)) < len(pairs):
        raise ValueError(pairs)
    return by_key


def argument_of(name: str, value: object) -> Argument:
    kind: Literal["text", "json", "object"]
    try:
        text = as_json(value)
        read = json.loads(text, object_pairs_hook=_with_distinct_keys)
        kind, text = ("text", read) if isinstance(read, str) else ("json", text)
    except (TypeError, ValueError, RecursionError):
        kind, text = "object", repr(value)
    # A lone surrogate is spelt out: it cannot be encoded, and dropping it would hide it.
    name, text = (part.encode(errors="backslashreplace").decode() for part in (name, text))
    return Argument(name=name, kind=kind, text=text)
