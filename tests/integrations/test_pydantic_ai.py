import asyncio
import json

import pytest
from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from askcard import CannotAsk, InvalidRequest, Session
from askcard.integrations.pydantic_ai import ask_user_tool
from tests.integrations.scenario import (
    ANSWER,
    BAD_CALL,
    CALL,
    COMPLAINT,
    Person,
    nobody,
    run_example,
)
from tests.integrations.scripted_pydantic_ai import scripted


def run(model, tool):
    return asyncio.run(Agent(model, tools=[tool]).run("Go")).output


@pytest.mark.parametrize(
    "call", [CALL, json.dumps(CALL), CALL["questions"][0], json.dumps(CALL["questions"])]
)
def test_the_example(person, capsys, call):
    run_example("Pydantic AI", model=scripted(call))
    assert ANSWER in capsys.readouterr().out
    assert len(person.asked) == 1


def test_the_model_can_mend_a_bad_call(person):
    model = scripted(BAD_CALL, BAD_CALL, CALL)
    assert ANSWER in run(model, ask_user_tool())
    assert COMPLAINT in model.received[1].content
    assert len(person.asked) == 1


def test_cannot_ask_reaches_the_caller(person):
    model = scripted(CALL)
    with pytest.raises(CannotAsk, match="Nobody is here"):
        run(model, ask_user_tool(session=nobody()))
    assert len(model.received) == 1


def test_a_bad_timeout_is_the_callers_error_not_the_models():
    with pytest.raises(InvalidRequest, match="timeout"):
        ask_user_tool(timeout="soon")


def test_the_session_is_looked_up_at_each_call():
    with nobody():
        tool = ask_user_tool()
    for line, label in [("1A", "SQLite"), ("1B", "Postgres")]:
        with Person(line).session:
            assert label in run(scripted(CALL), tool)


def test_the_agents_tool_timeout_does_not_count_the_persons_time(monkeypatch, person):
    ask = Session.ask_async

    async def ask_slowly(*arguments, **options):
        await asyncio.sleep(0.02)
        return await ask(*arguments, **options)

    monkeypatch.setattr(Session, "ask_async", ask_slowly)
    agent = Agent(scripted(CALL), tools=[ask_user_tool()], tool_timeout=0.001)
    assert ANSWER in asyncio.run(agent.run("Go")).output


def test_a_call_that_was_cut_off_is_not_asked(person):
    def respond(messages, info):
        if len(messages) == 1:
            return ModelResponse([ToolCallPart("ask_user", CALL)], finish_reason="length")
        return ModelResponse([TextPart(messages[-1].parts[-1].content)])

    assert "cut off" in run(FunctionModel(respond), ask_user_tool())
    assert not person.asked


@pytest.mark.parametrize("name", ["self", "context", "ctx"])
def test_an_argument_with_a_name_in_use_goes_back_as_unknown(person, name):
    model = scripted({**CALL, name: "x"}, CALL)
    assert ANSWER in run(model, ask_user_tool())
    assert name in model.received[1].content
