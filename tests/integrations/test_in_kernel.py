"""The manual's examples as cells of a real kernel, answered through the card."""

from pathlib import Path

import pytest

from tests.integrations.scenario import ANSWER, QUIET, example
from tests.support.kernel import Kernel

PRELUDE = f"""
import os, sys
os.environ.update({QUIET})
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from tests.integrations.scenario import CALL
"""
PYDANTIC_AI = "from tests.integrations.scripted_pydantic_ai import *; model = scripted(CALL)"
LANGCHAIN = "from tests.integrations.scripted_langchain import *; model = scripted(CALL)"
SMOLAGENTS = """
from tests.integrations.test_smolagents import Scripted
model = Scripted(f"final_answer(ask_user(**{CALL}))")
"""
MCP = "from tests.integrations.depot import *; server = depot()"
CHAT = """
from contextlib import ExitStack
from tests.integrations.frameworks import heard, scripted
from tests.integrations.model_api import serving
ASKING = ("", ("ask_user", CALL))
server = ExitStack(); api = server.enter_context(serving())"""
EXAMPLES = [
    pytest.param(heading, setup, printed, id=heading)
    for heading, setup, printed in [
        ("Pydantic AI", PYDANTIC_AI, ANSWER),
        ("LangChain", LANGCHAIN, ANSWER),
        ("LangGraph", LANGCHAIN, ANSWER),
        ("smolagents", SMOLAGENTS, ANSWER),
        ("MCP", MCP, "accept: store='Postgres'"),
    ]
]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One kernel for all, since the frameworks take seconds to import."""
    with Kernel(tmp_path_factory.mktemp("kernel")) as started:
        started.run(PRELUDE).ok()
        yield started


@pytest.mark.parametrize(("heading", "setup", "printed"), EXAMPLES)
def test_the_answer_on_the_card_reaches_the_model(kernel, heading, setup, printed):
    kernel.run(setup).ok()
    cell = kernel.run(example(heading))
    card = kernel.card()
    card.submit(1)
    assert printed in cell.ok().stdout
    assert card.run is cell
    assert "Postgres" in card.record()["text/plain"]


@pytest.mark.parametrize(("heading", "setup", "printed"), EXAMPLES)
def test_a_run_that_nobody_attends_fails_with_cannot_ask(kernel, heading, setup, printed):
    kernel.run(setup).ok()
    cell = kernel.run(example(heading), allow_stdin=False)
    assert cell.error.startswith("CannotAsk: ")
    assert "Session(unattended=...)" in cell.error
    assert printed not in cell.stdout


@pytest.mark.parametrize(("heading", "setup", "printed"), EXAMPLES)
def test_an_interrupt_ends_the_run_and_closes_the_card(kernel, heading, setup, printed):
    kernel.run(setup).ok()
    cell = kernel.run(example(heading))
    card = kernel.card()
    card.type(1)
    kernel.interrupt()
    assert cell.error.startswith(("KeyboardInterrupt", "CancelledError"))
    assert "cancelled" in card.record()["text/plain"].lower()


def test_parallel_calls_in_a_blocking_invoke_each_get_their_answer(kernel):
    kernel.run(f"{LANGCHAIN}; model = Scripted(steps=[[CALL, CALL]])").ok()
    cell = kernel.run(example("LangChain"))
    kernel.card().submit("first")
    kernel.card().submit("second")
    cell.ok()
    results = kernel.value("[each.content.split()[-1] for each in result['messages'][2:4]]")
    assert sorted(results) == ["first", "second"]


def test_a_time_out_reaches_the_model_by_name(kernel):
    kernel.run(PYDANTIC_AI).ok()
    cell = kernel.run(example("Pydantic AI").replace("tool()", "tool(timeout=0.2)"))
    kernel.card()
    assert "timed out" in cell.ok().stdout


def test_an_mcp_value_out_of_bounds_stays_on_the_card(kernel):
    kernel.run(f"{MCP}; server = depot(Tuning)").ok()
    cell = kernel.run(example("MCP"))
    card = kernel.card()
    assert "depot" in str(card.showing["request"])
    card.submit("9", None, None)
    kernel.wait_until(lambda: "Enter a whole number" in str(kernel.sent_to_comm.get(card.comm_id)))
    card.submit("8", 1, None)
    assert cell.ok().stdout == "accept: workers=8 backups=False label=None\n"


@pytest.mark.parametrize(
    "name", ["Pydantic AI", "LangGraph", "OpenAI Agents SDK", "an OpenAI client"]
)
def test_a_chat_agent_asks_on_a_card_and_stops_at_an_interrupt(kernel, name):
    kernel.run(f"{CHAT}; globals().update(scripted(api, {name!r}, *[ASKING] * 3))").ok()
    cell = kernel.run(example(f"Chat with {name}"))
    kernel.card().submit(1)
    card = kernel.card()
    kernel.interrupt()
    assert cell.error.startswith("KeyboardInterrupt")
    assert "cancelled" in card.record()["text/plain"].lower()
    assert kernel.value(f"[len(api.received), {ANSWER!r} in heard(api)]") == [2, True]
    kernel.run("server.close()").ok()
