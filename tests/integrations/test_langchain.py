import asyncio

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ToolRetryMiddleware
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from askcard import CannotAsk
from askcard.formats import ask_user
from askcard.integrations.langchain import ask_user_tool
from tests.integrations.scenario import ANSWER, BAD_CALL, CALL, COMPLAINT, nobody, run_example
from tests.integrations.scripted_langchain import Scripted, scripted


@pytest.fixture(params=["invoke", "ainvoke"])
def run(request):
    arguments = {"messages": "Go"}, {"configurable": {"thread_id": "1"}}
    if request.param == "invoke":
        return lambda agent: agent.invoke(*arguments)
    return lambda agent: asyncio.run(agent.ainvoke(*arguments))


@pytest.mark.parametrize("call", [CALL, CALL["questions"][0]])
def test_the_example(person, capsys, call):
    run_example("LangChain", model=scripted(call))
    assert ANSWER in capsys.readouterr().out
    assert len(person.asked) == 1


def test_the_model_is_offered_our_schema():
    assert convert_to_openai_tool(ask_user_tool())["function"]["parameters"] == ask_user.schema()


def test_the_model_can_mend_a_bad_call(person, run):
    model = scripted(BAD_CALL, CALL)
    run(create_agent(model, tools=[ask_user_tool()]))
    _, complaint, answer = model.received
    assert (complaint.status, answer.status) == ("error", "success")
    assert COMPLAINT in complaint.content
    assert ANSWER in answer.content


def plain(model, tool):
    return create_agent(model, tools=[tool])


def retrying(model, tool):
    middleware = [ToolRetryMiddleware(initial_delay=0)]
    return create_agent(model, tools=[tool], middleware=middleware, checkpointer=InMemorySaver())


def handling_every_error(model, tool):
    def think(state):
        return {"messages": model.invoke(state["messages"])}

    tools = ToolNode([tool], handle_tool_errors=True)
    graph = StateGraph(MessagesState).add_sequence([("ask", think), ("tools", tools), think])
    return graph.add_edge(START, "ask").compile()


@pytest.mark.parametrize("build", [plain, retrying, handling_every_error])
@pytest.mark.parametrize("calls", [[CALL], [CALL, CALL], [BAD_CALL, CALL]])
def test_cannot_ask_reaches_the_caller(run, build, calls):
    model = Scripted(steps=[calls])
    with pytest.raises(CannotAsk, match="Nobody is here"):
        run(build(model, ask_user_tool(session=nobody())))
    assert len(model.received) == 1


@pytest.mark.parametrize("name", ["self", "config", "run_manager", "callbacks", "args"])
def test_an_argument_with_a_name_that_langchain_uses_goes_back_as_unknown(person, run, name):
    model = scripted({**CALL, name: "x"}, CALL)
    run(create_agent(model, tools=[ask_user_tool()]))
    _, complaint, answer = model.received
    assert name in complaint.content
    assert (complaint.status, answer.status, len(person.asked)) == ("error", "success", 1)


@pytest.mark.parametrize("ending", [{"stop_reason": "max_tokens"}, {"finish_reason": "MAX_TOKENS"}])
def test_the_last_call_of_a_reply_that_was_cut_off_is_not_asked(person, run, ending):
    model = Scripted(steps=[[CALL, {"question": "Shall I delete"}]], ending=ending)
    _, _, whole, cut_off, _ = run(create_agent(model, tools=[ask_user_tool()]))["messages"]
    assert ANSWER in whole.content
    assert "cut off" in cut_off.content
    assert len(person.asked) == 1
