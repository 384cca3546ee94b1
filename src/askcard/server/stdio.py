"""The tools as an MCP server on standard input and output, with mcp 1 or mcp 2."""

from typing import TYPE_CHECKING, Any

import mcp.server
from mcp.types import ToolAnnotations

from askcard.model.errors import AskError
from askcard.server import tools

if TYPE_CHECKING or hasattr(mcp.server, "MCPServer"):
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
else:
    from mcp.server.fastmcp import FastMCP as MCPServer
    from mcp.server.fastmcp.exceptions import ToolError

# Some clients show a model only this, until it searches for a tool.
_INSTRUCTIONS = (
    "When the user works in a Jupyter notebook, ask your questions with ask_user and get approval "
    "with request_approval. Both show a card in that notebook and return the answer."
)
# Without these, a client would ask the person for leave to ask them a question.
_HINTS = ToolAnnotations.model_validate({"readOnlyHint": True, "openWorldHint": False})


class _Server(MCPServer[Any]):
    async def call_tool(self, name: str, arguments: dict[str, Any], *given: Any) -> Any:
        # mcp 2 passes the context; mcp 1 keeps it in the server.
        context = given[0] if given else self.get_context()  # type: ignore[attr-defined]
        if hello := context.session.client_params:
            client = hello.model_dump(by_alias=True)["clientInfo"]
            tools.client_name.set(client.get("title") or client["name"])
        try:
            return await super().call_tool(name, arguments, *given)
        except ToolError as error:
            if isinstance(error.__cause__, AskError):  # mcp 2 would keep the cause from the agent
                raise ToolError(str(error.__cause__)) from None
            raise


async def serve() -> None:
    """Serves until the client leaves, and then closes the cards that are still open."""
    server = _Server("askcard", instructions=_INSTRUCTIONS, log_level="WARNING")
    for tool in (tools.ask_user, tools.request_approval, tools.wait_for_answer):
        server.add_tool(tool, annotations=_HINTS)
    try:
        await server.run_stdio_async()
    finally:
        await tools.tickets.close()
