"""Asks about the calls that a framework holds, showing the values that their functions will get.

A framework holds the model's arguments. Before the function sees them, it drops unknown ones, adds
defaults and runs validators.
"""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from askcard.integrations._user import User
from askcard.model.approval import Approval, unasked
from askcard.model.base import brief
from askcard.model.call import OwnedCall, as_json

Arguments = dict[str, Any]
Validate = Callable[[Arguments], Awaitable[Arguments]]

_CHANGED_BY_TOOL = "The tool changes the values that you typed. This is what would run."


class _ChosenLater:
    """An object and not a string, so that the card does not let the person edit it."""

    def __repr__(self) -> str:
        return "<the tool chooses this value when it runs>"


@dataclass(frozen=True, kw_only=True)
class HeldCall(OwnedCall):
    """A call with the model's arguments, and the tool's JSON Schema as its `schema`.

    Attributes:
        validate: Turns the model's arguments into the function's, or raises ValueError. Without
            it, the function gets them as they are.
        refusal: If there is one, the call gets no card, and the model is told this text.
    """

    validate: Validate | None = None
    refusal: str = ""


def validated_again_later(validate: Callable[[Arguments], Arguments]) -> Validate:
    """Wrap `validate` for a framework that runs it again after the card.

    A value that differs each time, such as a fresh id, is then shown as not yet known.
    """

    async def stable_values(sent: Arguments) -> Arguments:
        first, second = validate(sent), validate(sent)
        return {
            name: value if _is_same(value, second.get(name)) else _ChosenLater()
            for name, value in first.items()
        }

    return stable_values


async def approve_held(user: User, calls: Sequence[HeldCall]) -> list[Approval]:
    """Ask on one card. An approval's `args` are for the framework: the model's, with any edits."""
    shown: dict[int, HeldCall] = {}
    approvals: dict[int, Approval] = {}
    for at, call in enumerate(calls):
        if call.refusal:
            approvals[at] = unasked(call, text=call.refusal)
            continue
        try:
            shown[at] = await _as_function_gets_it(call)
        except ValueError as error:
            text = f"Not run: the call is invalid. Fix it and call again.\n{error}"
            approvals[at] = unasked(call, text=text)
    for at, approval in zip(shown, await user.approve(list(shown.values())), strict=True):
        if approval.edited:
            approvals[at] = await _validate_edits(user, calls[at], shown[at], approval)
        else:
            approvals[at] = replace(approval, args=dict(calls[at].args or {}))
    return [approvals[at] for at in range(len(calls))]


async def _validate_edits(
    user: User, call: HeldCall, shown: HeldCall, approval: Approval
) -> Approval:
    """Put the edits through the tool's validators. If those change them, ask on a second card."""
    before = shown.args or {}
    edits = {name: new for name, new in approval.args.items() if not _is_same(new, before[name])}
    sent = {**(call.args or {}), **{name: _plain(new) for name, new in edits.items()}}
    try:
        edited = await _as_function_gets_it(replace(call, args=sent))
    except ValueError as error:
        text = f"Not run: the user changed it to {edits}, which the tool refuses.\n{error}"
        return unasked(shown, text=f"{text}\n{approval.message}".strip())
    if not _is_same(edited.args, approval.args):
        again = replace(edited, reason=_CHANGED_BY_TOOL, editable=False, needs_person=True)
        (second,) = await user.approve([again])
        if not second.approved:
            text = f"{second.text}\nThe user had changed it to {edits}. {approval.message}"
            return replace(second, text=text.strip())
        approval = replace(approval, text=f"{approval.text}\n{second.message}".strip())
    return replace(approval, args=sent)


async def _as_function_gets_it(call: HeldCall) -> HeldCall:
    """Return `call` with validated arguments and defaults, and a reason that names ignored ones."""
    sent, schema = dict(call.args or {}), call.schema or {}
    properties = schema.get("properties", {})
    values = _under_aliases(await call.validate(sent) if call.validate else sent, properties)
    for name, described in properties.items():
        if isinstance(described, Mapping) and "default" in described:
            values.setdefault(name, described["default"])
    ignored = [f"The tool ignores {brief(name)}." for name in sent if name not in values]
    # The schema describes what the model sends, so it cannot judge a value that a validator made.
    made = [name for name in sent if name in values and not _is_same(values[name], sent[name])]
    checked = {name: True if name in made else each for name, each in properties.items()}
    return replace(
        call,
        args={name: _plain(value) for name, value in values.items()},
        reason="\n".join(filter(None, [call.reason, *ignored])),
        schema={**schema, "properties": checked} if schema else None,
    )


def _under_aliases(values: Arguments, properties: Mapping[str, Any]) -> Arguments:
    """Rename `values` as the schema's `properties` name them. Both are in the signature's order."""
    own = [name for name in values if name not in properties]
    aliases = [name for name in properties if name not in values]
    alias_of = dict(zip(own, aliases, strict=True)) if len(own) == len(aliases) else {}
    return {alias_of.get(name, name): value for name, value in values.items()}


def _plain(value: object) -> Any:
    """Return `value` as JSON holds it, so that a schema can check it, or else as it is."""
    try:
        return json.loads(as_json(value))
    except (TypeError, ValueError):
        return value


def _is_same(first: object, second: object) -> bool:
    return repr(_plain(first)) == repr(_plain(second))
