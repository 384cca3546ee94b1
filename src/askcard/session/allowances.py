"""The tools that a person has allowed for the rest of a session."""

import inspect
import traceback
import weakref
from dataclasses import dataclass
from functools import partial
from types import CodeType
from typing import TYPE_CHECKING, Any

from askcard.hosts.detect import current_kernel
from askcard.model.call import OwnedCall, ToolCall

if TYPE_CHECKING:
    from askcard.hosts.notebook.revoking import RevokeLine

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_TASK_RUNNERS = ("asyncio", "concurrent", "threading")


@dataclass(eq=False)
class _Allowance:
    action: str
    tool: tuple[object, ...]
    line: "RevokeLine | None" = None

    def covers(self, call: OwnedCall) -> bool:
        if call.needs_person or call.action != self.action or len(call.tool) != len(self.tool):
            return False
        return all(map(_is_same_tool, call.tool, self.tool))


class Allowances:
    def __init__(self) -> None:
        self._granted: list[_Allowance] = []

    def actions(self) -> list[str]:
        return sorted({each.action for each in self._granted})

    def use(self, call: OwnedCall) -> bool:
        """Return whether `call` may run without a card. If so, its cell gets the Revoke button."""
        if (allowance := self._covering(call)) and allowance.line:
            allowance.line.take_clicks()
            if allowance in self._granted and (kernel := current_kernel()):
                allowance.line.show(kernel)
        return allowance in self._granted

    def grant(self, call: OwnedCall) -> None:
        """Allow the tool of `call`. In a kernel, leave a line with a Revoke button in the cell."""
        if call.needs_person or self._covering(call):
            return
        allowance = _Allowance(call.action, call.tool)
        self._granted.append(allowance)
        if kernel := current_kernel():
            from askcard.controls.approval_sections import revealed  # not for a first card
            from askcard.hosts.notebook.revoking import RevokeLine

            name = revealed(f"{call.action} of {call.owner}" if call.owner else call.action)
            # The line must not keep the session alive: it goes when the session does.
            allowance.line = RevokeLine(kernel, name, partial(_revoke, self._granted, allowance))
            weakref.finalize(self, allowance.line.close_soon)
            allowance.line.show(kernel)

    def revoke(self, action: str | None) -> None:
        for allowance in [each for each in self._granted if action in (None, each.action)]:
            _revoke(self._granted, allowance)

    def _covering(self, call: OwnedCall) -> _Allowance | None:
        return next((each for each in list(self._granted) if each.covers(call)), None)


def _revoke(granted: list[_Allowance], allowance: _Allowance) -> None:
    if allowance in granted:
        granted.remove(allowance)
        if allowance.line:
            allowance.line.show_revoked()


def with_its_tool(call: ToolCall) -> OwnedCall:
    """Add to a bare `call` the function that it is for: its schema, or else the one that asks."""
    if isinstance(call, OwnedCall):
        return call
    tool = (call.schema,) if inspect.isroutine(call.schema) else _calling_function()
    return OwnedCall(**vars(call), tool=tool)


def _calling_function() -> tuple[object, ...]:
    """Return the code, the `self` and the closure of the function that has called askcard.

    All of a notebook's top-level code counts as one caller, for which the result is empty.
    """
    for frame, _ in traceback.walk_stack(None):
        code, package = frame.f_code, frame.f_globals.get("__name__", "").partition(".")[0]
        if code.co_name == "<module>" or package in _TASK_RUNNERS:
            break
        if package != "askcard" and code.co_name not in _COMPREHENSIONS:
            return (code, *map(frame.f_locals.get, ("self", "cls", *code.co_freevars)))
    return ()


def _is_same_tool(first: Any, second: Any) -> bool:
    """Compare two objects by identity, but two functions by their code and what they hold.

    So a function stays allowed when its cell is run again, unless something in it has changed.
    """
    if _is_same_object(first, second):
        return True
    if inspect.ismethod(first) and inspect.ismethod(second):
        return first.__self__ is second.__self__ and _is_same_tool(first.__func__, second.__func__)
    if not (inspect.isfunction(first) and inspect.isfunction(second)):
        return inspect.isbuiltin(first) and first == second
    if first.__code__ != second.__code__ or first.__globals__ is not second.__globals__:
        return False
    # A decorator's wrapper holds the function that it wraps.
    wrapped = getattr(first, "__wrapped__", None)
    held = _held_by(first), _held_by(second)
    return len(held[0]) == len(held[1]) and all(
        _is_same_tool(mine, theirs) if mine is wrapped else _is_same_object(mine, theirs)
        for mine, theirs in zip(*held, strict=True)
    )


def _held_by(function: Any) -> list[object]:
    """Return what is in its closure and defaults, which tells a factory's functions apart."""
    held = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for cell in function.__closure__ or ():
        try:
            held.append(cell.cell_contents)
        except ValueError:  # It has no value yet.
            held.append(cell)
    return held


def _is_same_object(first: object, second: object) -> bool:
    is_plain = type(first) is type(second) and type(first) in (str, int, float, CodeType)
    return first is second or (is_plain and first == second)
