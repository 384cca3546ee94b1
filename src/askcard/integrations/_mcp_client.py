"""`mcp.Client`, which came with mcp 2, with our elicitation callback."""

import logging
from collections.abc import Awaitable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import mcp
from mcp import types
from mcp.client.session import ClientRequestContext

from askcard.integrations._mcp_callback import elicitation_callback
from askcard.model.errors import AskError
from askcard.session import Session

_FORMS_ONLY = types.ElicitationCapability(form=types.FormElicitationCapability())
_TAKES_CAPABILITIES = hasattr(mcp.Client, "elicitation_capabilities")
_CANNOT_ASK = "The user cannot be asked."

_Result = TypeVar("_Result")


@dataclass(eq=False)
class _OpenCall:
    """A call to the server that has not returned, and the errors met in asking for it."""

    own_errors: list[Exception] = field(default_factory=list)
    # Before protocol 2026-07-28, a server's request does not say which call it belongs to.
    possible_errors: list[Exception] = field(default_factory=list)

    def raise_error(self, outcome: object) -> None:
        """Raise its own error, or another call's if the server's `outcome` quotes our refusal."""
        if self.own_errors or (self.possible_errors and _CANNOT_ASK in str(outcome)):
            raise [*self.own_errors, *self.possible_errors][0] from None


_current_call: ContextVar[_OpenCall | None] = ContextVar("askcard_mcp_call", default=None)


class _FormsOnlySession(mcp.ClientSession):
    """mcp 2.3, the last for Python 3.10, has no public way to leave out URL mode."""

    def _build_capabilities(self, version: str) -> types.ClientCapabilities:
        return super()._build_capabilities(version).model_copy(update={"elicitation": _FORMS_ONLY})


class Client(mcp.Client):
    """`mcp.Client` with the callback. It offers servers forms only, and raises CannotAsk.

    Args:
        server: Whatever `mcp.Client` takes, as are any further keywords.
        server_name, session, timeout: As for `elicitation_callback`.

    Example:
        >>> async def set_up(server):
        ...     async with Client(server) as client:
        ...         return await client.call_tool("set_up", {})
    """

    def __init__(
        self,
        server: Any,
        *,
        server_name: str | None = None,
        session: Session | None = None,
        timeout: float | None = None,
        **options: Any,
    ) -> None:
        self._ask = elicitation_callback(server_name=server_name, session=session, timeout=timeout)
        self._open_calls: list[_OpenCall] = []
        if _TAKES_CAPABILITIES:
            options["elicitation_capabilities"] = _FORMS_ONLY
        super().__init__(server, elicitation_callback=self._elicit, **options)

    async def __aexit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        try:
            await super().__aexit__(kind, error, traceback)
        except Exception as raised:
            # The SDK's task groups wrap what leaves the block, and `except CannotAsk` would miss.
            if not (isinstance(error, AskError) and _leaves(raised) == [error]):
                raise

    async def call_tool(self, *args: Any, **kwargs: Any) -> types.CallToolResult:
        return await self._raising_own_error(super().call_tool(*args, **kwargs))

    async def get_prompt(self, *args: Any, **kwargs: Any) -> types.GetPromptResult:
        return await self._raising_own_error(super().get_prompt(*args, **kwargs))

    async def read_resource(self, *args: Any, **kwargs: Any) -> types.ReadResourceResult:
        return await self._raising_own_error(super().read_resource(*args, **kwargs))

    async def _raising_own_error(self, running: Awaitable[_Result]) -> _Result:
        call = _OpenCall()
        self._open_calls.append(call)
        token = _current_call.set(call)
        try:
            result = await running
        except Exception as error:
            call.raise_error(error)
            raise
        finally:
            _current_call.reset(token)
            self._open_calls.remove(call)
        call.raise_error(result)
        return result

    async def _elicit(
        self, context: ClientRequestContext, params: types.ElicitRequestParams
    ) -> types.ElicitResult | types.ErrorData:
        try:
            return await self._ask(context, params)
        except Exception as error:
            # Raised from here it would go to the server, or come back in an exception group.
            self._report(error)
            return types.ErrorData(code=types.INTERNAL_ERROR, message=_CANNOT_ASK)

    def _report(self, error: Exception) -> None:
        asking = [call for call in self._open_calls if call is _current_call.get()]
        if len(calls := asking or self._open_calls) == 1:
            calls[0].own_errors.append(error)
            return
        logging.getLogger("askcard").error("The user could not be asked: %s", error)
        for call in calls:
            call.possible_errors.append(error)

    if not _TAKES_CAPABILITIES:

        async def _build_session(self, exit_stack: Any) -> Any:
            session = await super()._build_session(exit_stack)
            session.__class__ = _FormsOnlySession
            return session


def _leaves(error: BaseException) -> list[BaseException]:
    members = getattr(error, "exceptions", None)
    return [leaf for member in members for leaf in _leaves(member)] if members else [error]
