"""An MCP server whose tool asks which store to set up."""

from typing import Annotated, Literal

from mcp.server.elicitation import ElicitationResult
from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from pydantic import BaseModel, Field


class Setup(BaseModel):
    store: Literal["SQLite", "Postgres"]


class Tuning(BaseModel):
    workers: int = Field(ge=1, le=8)
    backups: bool = True
    label: str | None = None


def depot(form=Setup):
    server = MCPServer("depot")

    def ask():
        return Elicit("How should it be set up?", form)

    @server.tool()
    def set_up(reply: Annotated[ElicitationResult[form], Resolve(ask)]) -> str:
        return f"accept: {reply.data}" if reply.action == "accept" else reply.action

    return server
