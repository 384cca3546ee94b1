"""The three tools. Jupyter AI and `askcard mcp` both make their schemas from these signatures."""

import sys
import uuid
from contextvars import ContextVar
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from askcard.formats import ask_user as wire
from askcard.formats._tool import show_key
from askcard.model.call import ToolCall
from askcard.model.errors import InvalidRequest
from askcard.server.protocol import OutsideCall, Tool
from askcard.server.tickets import Tickets
from askcard.session.approvals import control_for
from askcard.text.plaintext import one_line

_MAX_NAME_CHARS = 60
_PROCESS = uuid.uuid4().hex
_TICKET_HINT = (
    '\nIf the outcome is "waiting", the card is still open: call wait_for_answer with the ticket.'
)

tickets = Tickets()
client_name: ContextVar[str] = ContextVar("askcard_client_name", default="")


def _questions_schema() -> dict[str, Any]:
    questions: dict[str, Any] = wire.schema()["properties"]["questions"]
    questions["items"]["properties"]["show"] = show_key()
    return questions


Questions = Annotated[Any, WithJsonSchema(_questions_schema())]
# Never `str | None`: the MCP library would decode such an argument if it looks like JSON.
NotebookName = Annotated[
    str, Field(description="The notebook's path or file name. Leave it out for the active one.")
]


async def ask_user(questions: Questions, notebook: NotebookName = "") -> dict[str, Any]:
    arguments = {"questions": questions}
    # A faulty call is refused before any notebook is disturbed.
    _, names = wire.to_request_with_names(arguments)
    if any(each.options_from or each.review for each in names):
        raise InvalidRequest("options_from, review: are not offered here; use `show`")
    return await _open("ask_user", arguments, notebook)


async def request_approval(
    action: Annotated[str, Field(description="What you want to do, such as a tool's name.")],
    args: Annotated[
        dict[str, Any] | None, Field(description="Exactly what it would be run with.")
    ] = None,
    reason: Annotated[str, Field(description="Why it is needed, in a sentence.")] = "",
    language: Annotated[str, Field(description="The language of code in args, such as sql.")] = "",
    editable: Annotated[bool, Field(description="True if you can use changed args.")] = False,
    notebook: NotebookName = "",
) -> dict[str, Any]:
    arguments: dict[str, Any] = {
        "action": action,
        "args": args,
        "reason": reason or None,
        "language": language or None,
        "editable": editable,
    }
    control_for(ToolCall(**arguments))  # raises for a faulty call, before a notebook is disturbed
    return await _open("request_approval", arguments, notebook)


async def wait_for_answer(
    ticket: Annotated[str, Field(description='The ticket of a result that was "waiting".')],
) -> dict[str, Any]:
    """Wait for the user to answer an open card. Call it again while the outcome is "waiting"."""
    return await tickets.wait(ticket)


ask_user.__doc__ = (
    f"{wire.DESCRIPTION}\nThe questions appear as a card in the user's open Jupyter notebook. "
    "To put one of its variables above a question, give its name in `show`. The user sees it, and "
    "you do not." + _TICKET_HINT
)
request_approval.__doc__ = (
    "Ask the user to approve one action before you take it, on a card in their open Jupyter "
    'notebook. Go ahead only if the outcome is "approved", or if it is "edited" and you use the '
    "returned args instead of yours." + _TICKET_HINT
)


async def _open(tool: Tool, arguments: dict[str, Any], notebook: str) -> dict[str, Any]:
    name, chat = client_name.get(), ""
    if not name and (fastmcp := sys.modules.get("fastmcp.server.dependencies")):
        headers = fastmcp.get_http_headers()
        name = _persona_name(headers.get("x-jupyterai-persona-id", ""))
        chat = headers.get("x-jupyter-chat-id", "")
    agent = one_line(name)[:_MAX_NAME_CHARS] or "An agent"
    call = OutsideCall(
        tool=tool, arguments=arguments, agent=agent, conversation=f"{_PROCESS}/{chat}"
    )
    return await tickets.open(call, notebook=notebook.strip())


def _persona_name(persona_id: str) -> str:
    # Such as "jupyter-ai-personas::jupyter_ai_acp_client::ClaudeAcpPersona".
    persona = persona_id.rpartition("::")[2].removesuffix("Persona").removesuffix("Acp")
    return f"{persona} (Jupyter AI)" if persona else "Jupyter AI"
