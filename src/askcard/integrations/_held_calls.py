"""Asks about the calls that a framework holds, showing the values that their functions will get.

A framework holds the model's arguments. Before the function sees them, it drops unknown ones, adds
defaults and runs validators.
"""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from askcard.integrations._user import User, unasked
from askcard.model.base import brief
from askcard.model.call import OwnedCall, as_json
from askcard.session.approvals import Approval

Arguments = dict[str, Any]
# From the model's arguments to the function's. Raises ValueError if the tool refuses them.
Validate = Callable[[Arguments], Awaitable[Arguments]]

_CHANGED_BY_TOOL = "The tool changes the values that you typed. This is what would run."


class _ChosenLater:
    def __repr__(self) -> str:
        return "<the tool chooses this value when it runs>"


_CHOSEN_LATER = _ChosenLater()


@dataclass(frozen=True)
class HeldCall:
    """`call` has the model's arguments and the tool's JSON Schema.

    Without `validate`, the tool gets the arguments as they are. A call with a `refusal` gets no
    card: the model is told that text.
    """

    call: OwnedCall
    validate: Validate | None = None
    refusal: str = ""


def validated_anew(validate: Callable[[Arguments], Arguments]) -> Validate:
    """For a framework that validates again after the card, when an id or a time comes out anew."""

    async def stable_values(sent: Arguments) -> Arguments:
        first, second = validate(sent), validate(sent)
        return {
            name: value if _is_same(value, second.get(name)) else _CHOSEN_LATER
            for name, value in first.items()
        }

    return stable_values


async def decide(user: User, held: Sequence[HeldCall]) -> list[Approval]:
    """Ask on one card. An approval's `args` are for the framework: the model's, with any edits."""
    cards: dict[int, OwnedCall] = {}
    approvals: dict[int, Approval] = {}
    for at, each in enumerate(held):
        if each.refusal:
            approvals[at] = unasked(each.call, approved=False, text=each.refusal)
            continue
        try:
            cards[at] = await _as_received(each, dict(each.call.args or {}))
        except ValueError as error:
            text = f"Not run: the call is invalid. Fix it and call again.\n{error}"
            approvals[at] = unasked(each.call, approved=False, text=text)
    for at, approval in zip(cards, await user.approve(list(cards.values())), strict=True):
        approvals[at] = await _for_framework(user, held[at], cards[at], approval)
    return [approvals[at] for at in range(len(held))]


async def _for_framework(
    user: User, held: HeldCall, card: OwnedCall, approval: Approval
) -> Approval:
    """Edits go through the tool's validators too. If those change them, a second card asks."""
    sent = dict(held.call.args or {})
    if not approval.edited:
        return replace(approval, args=sent)
    shown = card.args or {}
    edits = {name: new for name, new in approval.args.items() if not _is_same(new, shown[name])}
    sent |= {name: _plain(new) for name, new in edits.items()}
    try:
        edited = await _as_received(held, sent)
    except ValueError as error:
        text = f"Not run: the user changed it to {edits}, which the tool refuses.\n{error}"
        return unasked(card, approved=False, text=f"{text}\n{approval.message}".strip())
    if not _is_same(edited.args, approval.args):
        again = replace(edited, reason=_CHANGED_BY_TOOL, editable=False, needs_person=True)
        (second,) = await user.approve([again])
        if not second.approved:
            text = f"{second.text}\nThe user had changed it to {edits}. {approval.message}"
            return replace(second, text=text.strip())
        approval = replace(approval, text=f"{approval.text}\n{second.message}".strip())
    return replace(approval, args=sent)


async def _as_received(held: HeldCall, sent: Arguments) -> OwnedCall:
    schema = held.call.schema or {}
    properties = schema.get("properties", {})
    values = dict(await held.validate(sent) if held.validate else sent)
    values = _under_schema_names(values, properties)
    for name, described in properties.items():
        if isinstance(described, Mapping) and "default" in described:
            values.setdefault(name, described["default"])
    ignored = [f"The tool ignores {brief(name)}." for name in sent if name not in values]
    # The schema describes what the model sends, so it cannot judge a value that a validator made.
    made = [name for name in sent if name in values and not _is_same(values[name], sent[name])]
    checked = {name: True if name in made else each for name, each in properties.items()}
    return replace(
        held.call,
        args={name: _plain(value) for name, value in values.items()},
        reason="\n".join(filter(None, [held.call.reason, *ignored])),
        schema={**schema, "properties": checked} if schema else None,
    )


def _under_schema_names(values: Arguments, properties: Mapping[str, Any]) -> Arguments:
    """`values` with each aliased parameter under its alias. Both come in the signature's order."""
    own = [name for name in values if name not in properties]
    aliases = [name for name in properties if name not in values]
    alias_of = dict(zip(own, aliases, strict=True)) if len(own) == len(aliases) else {}
    return {alias_of.get(name, name): value for name, value in values.items()}


def _plain(value: object) -> Any:
    """`value` as JSON holds it, so that a schema can check it. Other objects stay as they are."""
    try:
        return json.loads(as_json(value))
    except (TypeError, ValueError):
        return value


def _is_same(first: object, second: object) -> bool:
    return repr(_plain(first)) == repr(_plain(second))
