"""Gets CannotAsk out of a tool of the OpenAI Agents SDK, which would hand it to the model."""

import functools
from typing import Any

import agents

from askcard.model import errors

# From 0.27 the SDK has one kind of error that a tool's error handler is not given.
_Unhandled: Any = getattr(agents.exceptions, "_HandoffGuardrailConfigError", agents.UserError)


class CannotAsk(errors.CannotAsk, _Unhandled):  # type: ignore[misc]
    """askcard's error as one of the SDK's own, because the runner wraps any other."""


def watch_tool(tool: Any) -> None:
    """Make a `function_tool` raise this CannotAsk from now on, and note it in the context."""
    invoker: Any = getattr(tool, "on_invoke_tool", None)
    invoke: Any = getattr(invoker, "_invoke_tool_impl", None)
    if invoke is None or hasattr(invoke, "askcard_watches"):
        return

    @functools.wraps(invoke)
    async def invoke_and_note(context: Any, arguments: str) -> Any:
        try:
            return await invoke(context, arguments)
        except errors.CannotAsk as error:
            context.askcard_error = CannotAsk.like(error)
            raise context.askcard_error from None

    vars(invoke_and_note)["askcard_watches"] = True
    invoker._invoke_tool_impl = invoke_and_note  # noqa: SLF001 (there is no public way in)


def raise_noted_error(context: Any) -> None:
    """Raise the call's CannotAsk, which the SDK before 0.27 has turned into a result."""
    if error := getattr(context, "askcard_error", None):
        raise error
