"""The tools as an MCP server on standard input and output, with mcp 1 or mcp 2."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import mcp.server
from mcp.types import ToolAnnotations

from askcard.model.base import brief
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
# Without these, a client would ask the person to approve being asked a question.
_HINTS = ToolAnnotations.model_validate({"readOnlyHint": True, "openWorldHint": False})
_TOOLS: dict[str, Callable[..., Any]] = {
    tool.__name__: tool for tool in (tools.ask_user, tools.request_approval, tools.wait_for_answer)
}


class _McpServer(MCPServer[Any]):
    async def call_tool(self, name: str, arguments: dict[str, Any], *given: Any) -> Any:
        # mcp 2 passes the context; mcp 1 keeps it in the server.
        context = given[0] if given else self.get_context()  # type: ignore[attr-defined]
        if hello := context.session.client_params:
            client = hello.model_dump(by_alias=True)["clientInfo"]
            tools.client_name.set(client.get("title") or client["name"])
        _refuse_unknown_arguments(name, arguments)
        try:
            return await super().call_tool(name, arguments, *given)
        except ToolError as error:
            if isinstance(error.__cause__, AskError):  # mcp 2 would keep the cause from the agent
                raise ToolError(str(error.__cause__)) from None
            raise


def _refuse_unknown_arguments(name: str, arguments: dict[str, Any]) -> None:
    """Raise ToolError, since mcp would drop them, and the card would show too little."""
    if name not in _TOOLS:
        return
    known = inspect.signature(_TOOLS[name]).parameters
    if unknown := [brief(key) for key in arguments if key not in known]:
        cure = " Put all that the action would be run with in args." if "args" in known else ""
        raise ToolError(
            f"The user was not asked: {name} has no argument {', '.join(unknown)}. "
            f"Its arguments are {', '.join(known)}.{cure}"
        )


def make_server() -> _McpServer:
    server = _McpServer("askcard", instructions=_INSTRUCTIONS, log_level="WARNING")
    for tool in _TOOLS.values():
        server.add_tool(tool, annotations=_HINTS)
    return server


async def serve() -> None:
    """Serves until the client leaves, and then closes the cards that are still open."""
    try:
        await make_server().run_stdio_async()
    finally:
        await tools.tickets.close()
