import asyncio

import pytest
from agents import Agent, Runner
from agents.testing import ScriptedModel, assistant_message, function_call

from askcard import CannotAsk
from askcard.integrations.openai_agents import ask_user_tool
from tests.integrations.scenario import ANSWER, BAD_CALL, CALL, COMPLAINT, nobody, run_example


def scripted(*calls, name="ask_user"):
    steps = [[function_call(name, call, call_id=f"c{n}")] for n, call in enumerate(calls)]
    return ScriptedModel([*steps, [assistant_message("Done")]])


def results(model):
    return [call.input[-1]["output"] for call in model.calls[1:]]


def test_the_example_with_calls_that_the_model_must_mend(person, capsys):
    model = scripted(BAD_CALL, "{oops", CALL)
    run_example("OpenAI Agents SDK", model=model)
    too_long, not_json, answer = results(model)
    assert COMPLAINT in too_long
    assert "must be valid JSON" in not_json
    assert ANSWER in answer
    assert len(person.asked) == 1
    assert capsys.readouterr().out == "Done\n"


@pytest.mark.parametrize("nested", [False, True])
def test_cannot_ask_reaches_the_caller(nested):
    agent = Agent("Inner", model=scripted(CALL), tools=[ask_user_tool(session=nobody())])
    if nested:
        tool = agent.as_tool("inner", "Asks", failure_error_function=None)
        agent = Agent("Outer", model=scripted({"input": "Go"}, name="inner"), tools=[tool])
    with pytest.raises(CannotAsk, match="Nobody is here"):
        asyncio.run(Runner.run(agent, "Go"))
    assert results(agent.model) == []
