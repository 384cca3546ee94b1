import asyncio
from functools import partial
from importlib.metadata import version

import pytest
from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool
from openai import AsyncOpenAI

from askcard import CannotAsk, python_tool
from askcard.integrations.openai_agents import ask_user_tool, chat_agent, run
from tests.integrations.model_api import completion
from tests.integrations.scenario import ANSWER, BAD_CALL, CALL, COMPLAINT, nobody, run_example


def scripted(api, *calls):
    api.replies = [*(completion("", ("ask_user", call)) for call in calls), completion("Done")]
    return OpenAIChatCompletionsModel("scripted", api.client(AsyncOpenAI))


def results(api):
    return [body["messages"][-1]["content"] for body in api.received[1:]]


def test_the_example_with_calls_that_the_model_must_mend(api, person, capsys):
    model = scripted(api, BAD_CALL, "{oops", CALL)
    run_example("OpenAI Agents SDK", model=model)
    too_long, not_json, answer = results(api)
    assert COMPLAINT in too_long
    assert "must be valid JSON" in not_json
    assert ANSWER in answer
    assert len(person.asked) == 1
    assert capsys.readouterr().out == "Done\n"


AS_TOOL_OPTIONS = [{"failure_error_function": None}]
if tuple(map(int, version("openai-agents").split(".")[:2])) >= (0, 27):
    AS_TOOL_OPTIONS.append({})


@pytest.mark.parametrize("options", [None, *AS_TOOL_OPTIONS], ids=str)
def test_cannot_ask_reaches_the_caller(api, options):
    nested = options is not None
    agent = Agent("Inner", model=scripted(api, CALL), tools=[ask_user_tool(session=nobody())])
    if nested:
        tool = agent.as_tool("inner", "Asks", **options)
        api.replies.insert(0, completion("", ("inner", {"input": "Go"})))
        agent = Agent("Outer", model=agent.model, tools=[tool])
    with pytest.raises(CannotAsk, match="Nobody is here"):
        asyncio.run(Runner.run(agent, "Go"))
    assert len(api.received) == 1 + nested


WRAPPERS = [
    function_tool,
    partial(function_tool, failure_error_function=None),
    partial(function_tool, failure_error_function=lambda context, error: "It failed."),
]


@pytest.mark.parametrize("wrap", [lambda plain: plain, *WRAPPERS])
def test_cannot_ask_in_an_own_tool_ends_a_chat(api, wrap):
    agent = Agent("A", model=scripted(api), tools=[wrap(python_tool())])
    api.replies.insert(0, completion("", ("run_python", {"code": "6 * 7"})))
    with pytest.raises(CannotAsk, match="Nobody is here"):
        nobody().chat(chat_agent(agent), "Go")
    assert len(api.received) == 1


@pytest.mark.parametrize("wrap", WRAPPERS)
def test_cannot_ask_in_an_own_tool_ends_a_run(api, wrap):
    agent = Agent("A", model=scripted(api), tools=[wrap(python_tool())])
    api.replies.insert(0, completion("", ("run_python", {"code": "6 * 7"})))
    with nobody(), pytest.raises(CannotAsk, match="Nobody is here"):
        asyncio.run(run(agent, "Go"))
    assert len(api.received) == 1


def test_any_other_error_of_a_tool_is_still_handled_by_its_own_function(api):
    def divide() -> float:
        return 1 / 0

    agent = Agent("A", model=scripted(api), tools=[WRAPPERS[-1](divide)])
    api.replies.insert(0, completion("", ("divide", {})))
    asyncio.run(run(agent, "Go"))
    assert results(api) == ["It failed."]
