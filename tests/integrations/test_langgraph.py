import asyncio
import operator
import sys
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

from askcard import Answer, AskError, CannotAsk, Session
from askcard.compose import make_response
from askcard.integrations import langgraph
from tests.integrations.scenario import (
    ANSWER,
    BAD_CALL,
    CALL,
    COMPLAINT,
    Person,
    nobody,
    run_example,
)
from tests.integrations.scripted_langchain import Scripted, scripted

CONFIG = {"configurable": {"thread_id": "1"}}
START_STATE = {"got": []}
STORE = CALL["questions"][0]


class State(TypedDict):
    got: Annotated[list, operator.add]


def graph_of(*nodes, checkpointer=InMemorySaver, wrap=RunnableLambda):
    """Parallel nodes, each raising its list of interrupts in turn."""
    graph = StateGraph(State)
    for number, values in enumerate(nodes):
        node = wrap(lambda _, values=values: {"got": [*map(interrupt, values)]})
        graph.add_node(f"n{number}", node)
        graph.add_edge(START, f"n{number}")
    return graph.compile(checkpointer=checkpointer())


@pytest.fixture(params=["invoke", "ainvoke"])
def invoke(request):
    if request.param == "invoke":
        return langgraph.invoke
    return lambda *arguments, **options: asyncio.run(langgraph.ainvoke(*arguments, **options))


def answering(**fields):
    return lambda request: make_response(request, [Answer(question=request.questions[0], **fields)])


def test_the_example_with_a_call_that_the_model_must_mend(person, capsys):
    model = scripted(BAD_CALL, CALL)
    run_example("LangGraph", model=model)
    assert COMPLAINT in model.received[1].content
    assert ANSWER in capsys.readouterr().out
    assert len(person.asked) == 1


def test_parallel_tool_calls_are_each_asked_once(person, invoke):
    model = Scripted(steps=[[CALL, {**STORE, "question": "Which cache?"}]])
    graph = create_agent(model, tools=[langgraph.ask_user_tool()], checkpointer=InMemorySaver())
    _, _, store, cache, _ = invoke(graph, {"messages": "Go"}, CONFIG)["messages"]
    assert "Which store?" in store.content
    assert "Which cache?" in cache.content
    assert len(person.asked) == 2


def test_every_interrupt_is_asked_once_and_gets_its_own_answer(invoke):
    def echo(request):
        return answering(custom=request.questions[0].text.upper())(request)

    person = Person(echo)
    graph = graph_of(["a?", "b?"], ["c?"], ["d?", "d?"])
    result = invoke(graph, START_STATE, CONFIG, session=person.session)
    assert result == {"got": ["A?", "B?", "C?", "D?", "D?"]}
    assert len(person.asked) == 5


@pytest.mark.parametrize(
    ("value", "reply", "expected"),
    [
        (STORE, "1B", "Postgres"),
        ({**STORE, "multi": True}, answering(selected=["SQLite"]), ["SQLite"]),
        ({"question": "How many?", "type": "int"}, answering(custom="0"), 0),
        (STORE, answering(), None),
        (STORE, answering(selected=["SQLite"], status="defaulted"), None),
        ("Delete it?", lambda request: make_response(request, outcome="declined"), None),
    ],
)
def test_a_lone_question_resumes_with_a_plain_value(value, reply, expected):
    result = langgraph.invoke(graph_of([value]), START_STATE, CONFIG, session=Person(reply).session)
    assert result == {"got": [expected]}


def test_a_pick_with_text_resumes_with_both():
    session = Person(answering(selected=["Postgres"], custom="version 17")).session
    (text,) = langgraph.invoke(graph_of([STORE]), START_STATE, CONFIG, session=session)["got"]
    assert ANSWER in text
    assert "version 17" in text


def test_an_interrupt_that_is_no_question_stays_paused(person, invoke):
    approval = {"action_requests": [{"name": "delete"}]}
    result = invoke(graph_of([approval], [STORE]), START_STATE, CONFIG)
    assert [each.value for each in result["__interrupt__"]] == [approval]
    assert len(person.asked) == 1


def test_a_bare_function_interrupts_an_async_run_from_python_3_11(person):
    graph = graph_of([STORE], wrap=lambda function: function)
    run = langgraph.ainvoke(graph, START_STATE, CONFIG)
    if sys.version_info >= (3, 11):
        assert asyncio.run(run) == {"got": ["Postgres"]}
    else:
        with pytest.raises(RuntimeError, match="outside of a runnable context"):
            asyncio.run(run)
        assert not person.asked


def test_options_reach_the_graph(person):
    assert langgraph.invoke(graph_of([STORE]), START_STATE, CONFIG, version="v2").value == {
        "got": ["Postgres"]
    }


def test_after_cannot_ask_the_graph_goes_on_without_asking_again(person):
    def leave_after_one(request):
        if len(leaver.asked) > 1:
            raise CannotAsk("Gone.")
        return "1A"

    leaver = Person(leave_after_one)
    graph = graph_of([STORE], [STORE])
    with pytest.raises(CannotAsk):
        langgraph.invoke(graph, START_STATE, CONFIG, session=leaver.session)
    assert sorted(langgraph.invoke(graph, None, CONFIG)["got"]) == ["Postgres", "SQLite"]
    assert len(person.asked) == 1


def test_a_node_that_insists_does_not_spin_under_a_policy(person):
    def insist(_):
        while not (store := interrupt(STORE)):
            pass
        return {"got": [store]}

    builder = StateGraph(State).add_node(insist).add_edge(START, "insist")
    graph = builder.compile(checkpointer=InMemorySaver())
    with pytest.raises(CannotAsk, match="Let it accept None"):
        langgraph.invoke(graph, START_STATE, CONFIG, session=Session(permission="never"))
    assert langgraph.invoke(graph, None, CONFIG)["got"] == ["Postgres"]


def test_without_a_checkpointer_nobody_is_asked():
    graph = graph_of([STORE], checkpointer=lambda: None)
    with pytest.raises(AskError, match="Compile it with a checkpointer"):
        langgraph.invoke(graph, START_STATE, session=nobody())
