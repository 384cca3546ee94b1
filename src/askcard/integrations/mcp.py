"""MCP: an elicitation callback, and a client that comes with it."""

from typing import Any

from askcard.errors import AskError, InvalidRequest
from askcard.formats import mcp as wire
from askcard.integrations._extras import needs_extra
from askcard.integrations._swallowed_errors import RaisesSwallowed
from askcard.integrations._user import User
from askcard.session import Session

with needs_extra("mcp"):
    import mcp
    from mcp import types
    from mcp.client.session import ClientRequestContext, ElicitationFnT

__all__ = ["Client", "elicitation_callback"]

_FORMS_ONLY = types.ElicitationCapability(form=types.FormElicitationCapability())
_TAKES_CAPABILITIES = hasattr(mcp.Client, "elicitation_capabilities")


def elicitation_callback(
    *,
    server_name: str | None = None,
    session: Session | None = None,
    timeout: float | None = None,
) -> ElicitationFnT:
    """Shows a server's form as a card. `server_name` replaces the name that it gives itself."""
    user = User(session=session, timeout=timeout)

    async def elicit(
        context: ClientRequestContext, params: types.ElicitRequestParams
    ) -> types.ElicitResult | types.ErrorData:
        payload = params.model_dump(mode="json", by_alias=True, exclude_none=True)
        server = context.session.server_info
        name = server_name or (server.name if server else None)
        try:
            response = await user.ask_async(wire.to_request(payload, server_name=name))
        except InvalidRequest as error:
            return types.ErrorData(code=types.INVALID_PARAMS, message=str(error))
        return types.ElicitResult.model_validate(wire.from_response(response, payload))

    return elicit


class _FormsOnlySession(mcp.ClientSession):
    """mcp 2.3, the last for Python 3.10, has no public way to leave out URL mode."""

    def _build_capabilities(self, version: str) -> types.ClientCapabilities:
        return super()._build_capabilities(version).model_copy(update={"elicitation": _FORMS_ONLY})


class Client(mcp.Client):
    """`mcp.Client` with the callback. It offers servers forms only, and raises CannotAsk."""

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
        self._errors = RaisesSwallowed()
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
        with self._errors:
            return await super().call_tool(*args, **kwargs)

    async def get_prompt(self, *args: Any, **kwargs: Any) -> types.GetPromptResult:
        with self._errors:
            return await super().get_prompt(*args, **kwargs)

    async def read_resource(self, *args: Any, **kwargs: Any) -> types.ReadResourceResult:
        with self._errors:
            return await super().read_resource(*args, **kwargs)

    async def _elicit(
        self, context: ClientRequestContext, params: types.ElicitRequestParams
    ) -> types.ElicitResult | types.ErrorData:
        try:
            return await self._ask(context, params)
        except Exception as error:
            # Raised from here it would go to the server, or come back in an exception group.
            self._errors.report(error)
            return types.ErrorData(code=types.INTERNAL_ERROR, message="The user cannot be asked.")

    if not _TAKES_CAPABILITIES:

        async def _build_session(self, exit_stack: Any) -> Any:
            session = await super()._build_session(exit_stack)
            session.__class__ = _FormsOnlySession
            return session


def _leaves(error: BaseException) -> list[BaseException]:
    members = getattr(error, "exceptions", None)
    return [leaf for member in members for leaf in _leaves(member)] if members else [error]
