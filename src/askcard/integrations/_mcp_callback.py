"""The answer to an MCP server's request for a form."""

from typing import Any

from mcp import types
from mcp.client.session import ElicitationFnT

from askcard.formats import mcp as wire
from askcard.integrations._user import User
from askcard.model.errors import InvalidRequest
from askcard.session import Session


def elicitation_callback(
    *,
    server_name: str | None = None,
    session: Session | None = None,
    timeout: float | None = None,
) -> ElicitationFnT:
    """The callback that shows a server's form as a card, for a client of mcp 1 or 2.

    Args:
        server_name: Replaces the name that the server gives itself.
        session: By default, the session that is open when the form comes.
        timeout: Seconds to wait for the person.

    Example:
        >>> import mcp
        >>> def connect(read, write):
        ...     return mcp.ClientSession(read, write, elicitation_callback=elicitation_callback())
    """
    user = User(session=session, timeout=timeout)

    async def elicit(
        context: Any, params: types.ElicitRequestParams
    ) -> types.ElicitResult | types.ErrorData:
        payload = params.model_dump(mode="json", by_alias=True, exclude_none=True)
        server = getattr(context.session, "server_info", None)  # mcp 1 does not keep it
        name = server_name or (server.name if server else None)
        try:
            response = await user.ask(wire.to_request(payload, server_name=name))
        except InvalidRequest as error:
            return types.ErrorData(code=types.INVALID_PARAMS, message=str(error))
        return types.ElicitResult.model_validate(wire.from_response(response, payload))

    return elicit
