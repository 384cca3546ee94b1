import asyncio
from enum import Enum
from typing import Literal

import mcp
import pytest
from mcp.server.mcpserver import Context
from pydantic import BaseModel

from askcard import Answer, CannotAsk, Session
from askcard.integrations.mcp import Client, elicitation_callback
from askcard.render.compose import make_response
from tests.integrations.depot import Setup, Tuning, depot
from tests.integrations.scenario import Person, nobody, run_example

both_protocols = pytest.mark.parametrize("mode", ["auto", "legacy"])


def call(client, tool="set_up"):
    """The text of the tool's result, or the error that `call_tool` itself raised."""

    async def connect():
        async with client:
            try:
                return (await client.call_tool(tool, {})).content[0].text
            except (CannotAsk, mcp.MCPError) as error:
                return error

    return asyncio.run(connect())


def test_the_example(person, capsys):
    run_example("MCP", server=depot())
    assert capsys.readouterr().out == "accept: store='Postgres'\n"
    assert [request.title for request in person.asked] == ['The MCP server "depot" asks']


@both_protocols
def test_typed_fields_arrive_and_skipped_ones_get_the_servers_default(mode):
    def fill(request):
        workers, *optional = request.questions
        skipped = [Answer(question=question) for question in optional]
        return make_response(request, [Answer(question=workers, custom="4"), *skipped])

    person = Person(fill)
    client = Client(depot(Tuning), mode=mode, session=person.session, server_name="Our depot")
    assert call(client) == "accept: workers=4 backups=True label=None"
    assert "Our depot" in person.asked[0].title


@both_protocols
@pytest.mark.parametrize(("outcome", "action"), [("declined", "decline"), ("timed_out", "cancel")])
def test_the_server_learns_that_there_is_no_answer(mode, outcome, action):
    person = Person(lambda request: make_response(request, outcome=outcome))
    assert call(Client(depot(), mode=mode, session=person.session)) == action


@both_protocols
def test_cannot_ask_reaches_the_caller(mode):
    error = call(Client(depot(), mode=mode, session=nobody()))
    assert isinstance(error, CannotAsk)


@both_protocols
def test_cannot_ask_leaves_the_block_as_itself(mode):
    async def connect():
        async with Client(depot(), mode=mode, session=nobody()) as client:
            await client.call_tool("set_up", {})

    with pytest.raises(CannotAsk, match="Nobody is here"):
        asyncio.run(connect())


def test_cannot_ask_reaches_the_caller_even_if_the_server_guesses():
    server = depot()

    @server.tool()
    async def guess(context: Context) -> str:
        try:
            return str(await context.elicit("How many?", Tuning))
        except mcp.MCPError:
            return "a guess"

    assert isinstance(call(Client(server, mode="legacy", session=nobody()), "guess"), CannotAsk)


@both_protocols
def test_url_mode_is_not_advertised(mode):
    server = depot()

    @server.tool()
    def modes(context: Context) -> str:
        return ",".join(context.client_capabilities.elicitation.model_dump(exclude_none=True))

    assert call(Client(server, mode=mode), "modes") == "form"


def test_the_server_is_told_of_a_replay(log, typed):
    server = depot()

    @server.tool()
    async def source(context: Context) -> str:
        reply = await context.session.elicit_form(
            "?", Setup.model_json_schema(), context.request_id
        )
        return f"{reply.content['store']} {reply.meta}"

    typed.append("B")
    results = [
        call(Client(server, mode="legacy", session=Session(record=log)), "source") for _ in range(2)
    ]
    assert results == ["Postgres None", "Postgres {'askcard/source': 'replay'}"]


def test_a_secret_is_refused_with_the_reason(person):
    server = depot()

    @server.tool()
    async def log_in(context: Context) -> str:
        form = {"type": "object", "properties": {"token": {"type": "string", "writeOnly": True}}}
        return str(await context.session.elicit_form("Log in", form, context.request_id))

    assert "drafts and answers are stored" in str(call(Client(server, mode="legacy"), "log_in"))
    assert person.asked == []


@both_protocols
def test_the_callback_works_in_the_sdks_own_client(person, mode):
    client = mcp.Client(depot(), mode=mode, elicitation_callback=elicitation_callback())
    assert call(client) == "accept: store='Postgres'"
    assert "depot" in person.asked[0].title


@both_protocols
@pytest.mark.parametrize("ending_first", ["set_up", "count"])
def test_one_calls_cannot_ask_leaves_a_concurrent_call_its_result(mode, ending_first):
    async def connect():
        server, started, failed = depot(), asyncio.Event(), asyncio.Event()

        @server.tool()
        async def count() -> str:
            started.set()
            await failed.wait()
            return "42"

        def refuse(request):
            if ending_first == "count":
                loop.call_soon_threadsafe(failed.set)
            raise CannotAsk("Nobody is here.")

        loop = asyncio.get_running_loop()
        async with Client(server, mode=mode, session=Person(refuse).session) as client:
            counting = asyncio.ensure_future(client.call_tool("count", {}))
            await started.wait()
            with pytest.raises(CannotAsk, match="Nobody is here"):
                await client.call_tool("set_up", {})
            failed.set()
            return (await counting).content[0].text

    assert asyncio.run(connect()) == "42"


def test_a_reference_many_choices_and_an_empty_list_make_a_valid_answer():
    class Wide(BaseModel):
        zone: Enum("Zone", {f"z{n}": f"z{n}" for n in range(500)})
        formats: list[Literal["csv", "xml"]]

    def fill(request):
        zone, formats = request.questions
        answers = [Answer(question=zone, selected=["z499"]), Answer(question=formats)]
        return make_response(request, answers)

    server = depot()

    @server.tool()
    async def wide(context: Context) -> str:
        reply = await context.session.elicit_form("?", Wide.model_json_schema(), context.request_id)
        return str(reply.content)

    client = Client(server, mode="legacy", session=Person(fill).session)
    assert call(client, "wide") == "{'zone': 'z499', 'formats': []}"
