"""What works on mcp 1 and on mcp 2. `make test-oldest` runs this file on both."""

import asyncio

import anyio
import mcp
import pytest
from mcp.shared.memory import create_client_server_memory_streams
from mcp.shared.message import SessionMessage
from pydantic import TypeAdapter

from askcard.integrations import mcp as integration

FORM = {"type": "object", "properties": {"store": {"type": "string", "enum": ["lite", "pg"]}}}


def test_the_callback_answers_in_a_client_session(person):
    params = {"message": "Set up", "requestedSchema": FORM}
    request = {"jsonrpc": "2.0", "id": 1, "method": "elicitation/create", "params": params}
    message = TypeAdapter(mcp.types.JSONRPCMessage).validate_python(request)

    async def elicit():
        callback = integration.elicitation_callback(server_name="depot")
        async with (
            create_client_server_memory_streams() as (client, (receiver, sender)),
            mcp.ClientSession(*client, elicitation_callback=callback),
        ):
            await sender.send(SessionMessage(message))
            with anyio.fail_after(30):
                return (await receiver.receive()).message.model_dump(exclude_none=True)

    assert asyncio.run(elicit())["result"] == {"action": "accept", "content": {"store": "pg"}}
    assert "depot" in person.asked[0].title


def test_the_client_is_there_or_says_what_it_needs():
    if hasattr(mcp, "Client"):
        assert issubclass(integration.Client, mcp.Client)
    else:
        with pytest.raises(ImportError, match="needs mcp 2"):
            from askcard.integrations.mcp import Client  # noqa: F401
