"""What the tools and the kernel say to each other, over one comm for each card.

The tools open the comm with an OutsideCall and send an empty message at each heartbeat. The kernel
sends a Reply. Closing the comm closes the card. Both travel as JSON text, which nothing on the way
reads or rewrites.
"""

from typing import Any, Literal

from pydantic import BaseModel

COMM_TARGET = "askcard.outside.v1"
HEARTBEAT_SECONDS = 4.0
# So many missed heartbeats close the card. That leaves a page the time to reload.
MISSED_HEARTBEATS = 5


Tool = Literal["ask_user", "request_approval"]


class OutsideCall(BaseModel):
    tool: Tool
    arguments: dict[str, Any]
    agent: str
    # A tool that the person allows "for the session" is allowed in this conversation alone.
    conversation: str = ""
    log: str | None = None


class Reply(BaseModel):
    """`result` goes to the agent, unless `problem` says why there is none."""

    result: dict[str, Any] = {}
    problem: str = ""
