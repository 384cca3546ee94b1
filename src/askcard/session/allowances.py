"""The tools that a person has allowed for the rest of a session."""

import inspect
import weakref
from dataclasses import dataclass
from functools import partial
from typing import Any

from askcard.controls.approval_sections import revealed
from askcard.hosts.detect import current_kernel
from askcard.hosts.notebook.revoking import RevokeLine
from askcard.model.call import OwnedCall, ToolCall


@dataclass(eq=False)
class _Allowance:
    action: str
    tool: tuple[object, ...]
    line: RevokeLine | None = None

    def covers(self, call: ToolCall) -> bool:
        tool = _tool_of(call)
        is_alike = call.action == self.action and len(tool) == len(self.tool)
        return is_alike and all(map(_is_same_tool, tool, self.tool))


class Allowances:
    def __init__(self) -> None:
        self._granted: list[_Allowance] = []

    def actions(self) -> list[str]:
        return sorted({each.action for each in self._granted})

    def use(self, call: ToolCall) -> bool:
        """Whether `call` may run without a card. If so, its cell gets the Revoke button."""
        if (allowance := self._covering(call)) and allowance.line:
            allowance.line.take_clicks()
            if allowance in self._granted and (kernel := current_kernel()):
                allowance.line.show(kernel)
        return allowance in self._granted

    def grant(self, call: ToolCall) -> None:
        """In a kernel, a line with a Revoke button is left in the cell."""
        if _needs_person(call) or self._covering(call):
            return
        allowance = _Allowance(call.action, _tool_of(call))
        self._granted.append(allowance)
        if kernel := current_kernel():
            owner = call.owner if isinstance(call, OwnedCall) else ""
            name = revealed(f"{call.action} of {owner}" if owner else call.action)
            # The line must not keep the session alive: it goes when the session does.
            allowance.line = RevokeLine(kernel, name, partial(_end, self._granted, allowance))
            weakref.finalize(self, allowance.line.close_soon)
            allowance.line.show(kernel)

    def revoke(self, action: str | None) -> None:
        for allowance in [each for each in self._granted if action in (None, each.action)]:
            _end(self._granted, allowance)

    def _covering(self, call: ToolCall) -> _Allowance | None:
        if _needs_person(call):
            return None
        return next((each for each in list(self._granted) if each.covers(call)), None)


def _end(granted: list[_Allowance], allowance: _Allowance) -> None:
    if allowance in granted:
        granted.remove(allowance)
        if allowance.line:
            allowance.line.show_revoked()


def _needs_person(call: ToolCall) -> bool:
    return isinstance(call, OwnedCall) and call.needs_person


def _tool_of(call: ToolCall) -> tuple[object, ...]:
    if isinstance(call, OwnedCall):
        return call.tool
    return (call.schema,) if inspect.isroutine(call.schema) else ()


def _is_same_tool(first: Any, second: Any) -> bool:
    """A function is still the same after its cell has run again, if nothing in it has changed."""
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
    """The objects in its closure and its defaults, which tell the functions of a factory apart."""
    held = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for cell in function.__closure__ or ():
        try:
            held.append(cell.cell_contents)
        except ValueError:  # It has no value yet.
            held.append(cell)
    return held


def _is_same_object(first: object, second: object) -> bool:
    is_plain = type(first) is type(second) and type(first) in (str, int, float)
    return first is second or (is_plain and first == second)
