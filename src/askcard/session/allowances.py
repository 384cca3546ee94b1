"""The tools that a person has allowed for the rest of a session."""

import inspect
from collections.abc import Callable, Hashable
from functools import partial

from askcard.controls.approval_sections import revealed
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output
from askcard.model.call import ToolCall


class Allowances:
    def __init__(self) -> None:
        # By tool, what to call when it is revoked.
        self._tools: dict[tuple[str, Hashable], Callable[[], None]] = {}

    def __contains__(self, call: ToolCall) -> bool:
        return _tool(call) in self._tools

    def actions(self) -> list[str]:
        return sorted({action for action, _ in self._tools})

    def grant(self, call: ToolCall, kernel: Kernel | None) -> None:
        """In a kernel, a line with a Revoke button is left in the cell."""
        if call not in self:
            revoke = partial(self.revoke, call.action)
            self._tools[_tool(call)] = (
                _show(kernel, call.action, revoke) if kernel else lambda: None
            )

    def revoke(self, action: str | None) -> None:
        for tool in [tool for tool in self._tools if action in (None, tool[0])]:
            self._tools.pop(tool)()


def _tool(call: ToolCall) -> tuple[str, Hashable]:
    """Leave for one function is no leave for another of the same name."""
    if not inspect.isroutine(call.schema):
        return call.action, None
    code = getattr(inspect.unwrap(call.schema), "__code__", None)
    return call.action, (getattr(call.schema, "__module__", None), call.schema.__qualname__, code)


def _show(kernel: Kernel, action: str, revoke: Callable[[], None]) -> Callable[[], None]:
    from askcard.card.allowance import AllowanceWidget  # loads anywidget

    name, output = revealed(action), Output(kernel)
    widget = AllowanceWidget(f"{name} runs without asking for the rest of this session.", revoke)
    output.show(*widget.bundle(f"{name} was allowed for the rest of that session."))

    def show_revoked() -> None:
        output.show({"text/plain": f"Revoked: {name} needs approval again."})
        widget.close()

    return show_revoked
