import asyncio
import inspect
import operator
import sys
import threading
from typing import Annotated, Literal, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint, task
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt
from pydantic import BaseModel, Field

from askcard import Answer, AskError, CannotAsk, Session
from askcard.integrations import langgraph
from askcard.render.compose import make_response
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


def echo_question(request):
    return answering(custom=f"about {request.questions[0].text}")(request)


def tool_graph(*questions):
    """One tool node whose calls take turns, from run to run, to reach the tool first."""
    runs, first_is_done = dict.fromkeys(questions, 0), {}
    all_started = threading.Barrier(len(questions), timeout=30)

    def in_turn(request, execute):
        name = request.tool_call["id"]
        all_started.wait()  # An interrupt cancels the calls that have not started.
        runs[name] += 1
        turn = first_is_done.setdefault(runs[name], threading.Event())
        if name != questions[runs[name] % len(questions)]:
            assert turn.wait(30)
        try:
            return execute(request)
        finally:
            turn.set()

    node = ToolNode([langgraph.ask_user_tool()], wrap_tool_call=in_turn)
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools")
    calls = [{"name": "ask_user", "args": {"question": text}, "id": text} for text in questions]
    return graph.compile(checkpointer=InMemorySaver()), {
        "messages": AIMessage("", tool_calls=calls)
    }


def test_calls_in_one_tool_node_get_their_own_answers_in_any_order():
    person = Person(echo_question)
    graph, state = tool_graph("Store?", "Cache?", "Queue?")
    _, *results = langgraph.invoke(graph, state, CONFIG, session=person.session)["messages"]
    assert [f"about {each.tool_call_id}" in each.content for each in results] == [True] * 3
    assert len(person.asked) == 3


def test_a_tool_nodes_earlier_answer_outlives_cannot_ask():
    def leave_after_one(request):
        if len(person.asked) == 2:
            raise CannotAsk("Gone.")
        return echo_question(request)

    person = Person(leave_after_one)
    graph, state = tool_graph("Store?", "Cache?")
    with pytest.raises(CannotAsk):
        langgraph.invoke(graph, state, CONFIG, session=person.session)
    _, *results = langgraph.invoke(graph, None, CONFIG, session=person.session)["messages"]
    assert [f"about {each.tool_call_id}" in each.content for each in results] == [True] * 2
    assert [each.questions[0].text for each in person.asked] == ["Store?", "Cache?", "Cache?"]


@pytest.mark.parametrize("resume", [langgraph.invoke, lambda graph, *rest: graph.invoke(*rest)])
def test_the_tool_can_be_answered_by_hand(person, resume):
    graph, state = tool_graph("Store?")
    (pause,) = graph.invoke(state, CONFIG)["__interrupt__"]
    assert pause.value["questions"][0]["text"] == "Store?"
    assert resume(graph, Command(resume="Redis"), CONFIG)["messages"][-1].content == "Redis"
    assert not person.asked


def racing_tools(*names):
    """One tool node whose calls each interrupt twice. In each run another one gets there first."""
    runs, first_is_done = dict.fromkeys(names, 0), {}
    all_started = threading.Barrier(len(names), timeout=30)

    def check(name: str) -> str:
        """Ask about it."""
        all_started.wait()
        runs[name] += 1
        turn = first_is_done.setdefault(runs[name], threading.Event())
        if name != names[runs[name] % len(names)]:
            assert turn.wait(30)
        try:
            return f"{interrupt(f'Which {name}?')}, {interrupt(f'Why {name}?')}"
        finally:
            turn.set()

    graph = StateGraph(MessagesState).add_node("tools", ToolNode([check])).add_edge(START, "tools")
    calls = [{"name": "check", "args": {"name": name}, "id": name} for name in names]
    return graph.compile(InMemorySaver()), {"messages": AIMessage("", tool_calls=calls)}


@pytest.mark.parametrize("leaves_at", [None, 4])
def test_parallel_tools_that_interrupt_get_their_own_answers(invoke, leaves_at):
    def answer(request):
        if len(person.asked) == leaves_at:
            raise CannotAsk("Gone.")
        return echo_question(request)

    person, (graph, state) = Person(answer), racing_tools("store", "cache", "queue")
    if leaves_at:
        with pytest.raises(CannotAsk):
            invoke(graph, state, CONFIG, session=person.session)
        state = None
    _, *results = invoke(graph, state, CONFIG, session=person.session)["messages"]
    assert [each.content for each in results] == [
        f"about Which {name}?, about Why {name}?" for name in ("store", "cache", "queue")
    ]
    assert len(person.asked) == (7 if leaves_at else 6)


def got(value, reply, **schema):
    """What the node gets back, and the request that the person saw."""
    person = Person(reply)
    graph = StateGraph(State).add_node("n", lambda _: {"got": [interrupt(value, **schema)]})
    graph = graph.add_edge(START, "n").compile(checkpointer=InMemorySaver())
    result = langgraph.invoke(graph, START_STATE, CONFIG, session=person.session)
    (request,) = person.asked
    return "paused" if "__interrupt__" in result else result["got"][0], request


def declining(request):
    return make_response(request, outcome="declined")


@pytest.mark.parametrize(
    ("value", "yes", "no"),
    [
        ("Drop the table?", "yes", ""),
        ("I found 3 stale tables. Do you want me to drop them?", "yes", ""),
        ("Drop the table? (yes/no)", "yes", ""),
        ("Proceed [Y/n]", "y", ""),
        ("Please confirm the drop", "yes", ""),
        ({"question": "Drop the table?", "table": "orders"}, "yes", ""),
        ({"question": "The table goes", "type": "bool"}, True, False),
    ],
)
def test_only_a_yes_passes_if_interrupt(value, yes, no):
    assert (got(value, "yes")[0], got(value, "no")[0]) == (yes, no)
    answer, request = got(value, declining)
    assert not answer
    assert not request.questions[0].allow_custom


DROP = {"question": "Drop orders?", "options": ["Yes", "No"]}


@pytest.mark.parametrize(
    ("options", "label", "is_true"),
    [
        (["Yes", "No"], "No", False),
        (["Yes", "No"], "Yes", True),
        (["Approve", "Reject"], "Reject", False),
        (["Yes, drop it", "No, keep it"], "No, keep it", False),
        (["SE", "NO"], "NO", True),
        (["Daily", "Never"], "Never", True),
    ],
)
def test_an_option_is_its_label_and_false_if_it_refuses(options, label, is_true):
    answer, _ = got({**DROP, "options": options}, answering(selected=[label]))
    assert (answer, bool(answer)) == (label, is_true)


def test_a_no_with_a_note_is_false_and_keeps_the_note():
    answer, _ = got(DROP, answering(selected=["No"], custom="Finance reads it"))
    assert (bool(answer), "Finance reads it" in answer) == (False, True)


@pytest.mark.parametrize("ask", [interrupt, lambda value: task(interrupt)(value).result()])
def test_a_no_never_turns_true_when_its_node_runs_again(ask):
    person = Person(lambda request: "No" if request.questions[0].options else "in use")

    @entrypoint(InMemorySaver())
    def testing(_):
        return "dropped" if ask(DROP) else interrupt("Why not?")

    @entrypoint(InMemorySaver())
    def comparing(_):
        return interrupt("Why not?") if ask(DROP) == "No" else "dropped"

    with pytest.raises(AskError, match="tested the answer 'No' with `if`"):
        langgraph.invoke(testing, "Go", CONFIG, session=person.session)
    assert langgraph.invoke(comparing, "Go", CONFIG, session=person.session) == "in use"


@pytest.mark.parametrize("value", ["About to drop the table.", "Drop orders?", "OK?"])
def test_a_typed_refusal_is_false_where_the_words_may_ask_for_consent(value):
    for refusal in ("No.", "no, keep it", "Not yet", "don't do that"):
        assert not got(value, lambda request, line=refusal: typed_or_no(request, line))[0]


def typed_or_no(request, line):
    return answering(custom=line)(request) if request.questions[0].allow_custom else "no"


@pytest.mark.parametrize(
    ("value", "text"), [("Which country code?", "NO"), ("Title?", "No rows"), ("Step?", "no-op")]
)
def test_other_text_stays_as_typed(value, text):
    assert got(value, answering(custom=text))[0] == text


class Review(BaseModel):
    approved: bool
    workers: int = Field(2, ge=1)


def reviewing(request):
    approved, workers = request.questions
    answers = [Answer(question=approved, selected=["No"]), Answer(question=workers)]
    return make_response(request, answers)


@pytest.mark.skipif(
    "response_schema" not in inspect.signature(interrupt).parameters,
    reason="the oldest LangGraph has no response_schema",
)
@pytest.mark.parametrize(
    ("value", "schema", "reply", "expected"),
    [
        ("Drop it?", bool, "no", False),
        ("Drop it?", {"type": "boolean"}, "yes", True),
        ("Drop it?", bool, declining, False),
        ("Drop it?", bool | None, declining, None),
        ("How many?", int, answering(custom="0"), 0),
        ("How many?", int, declining, "paused"),
        ("Which?", Literal["a", "b"], "1B", "b"),
        ("Which?", list[Literal["a", "b"]], "1B", ["b"]),
        (STORE, str, "1B", "Postgres"),
        (STORE, list[str], "1B", ["Postgres"]),
        ("Review it", Review, reviewing, Review(approved=False)),
        ({"table": "orders"}, Review, reviewing, Review(approved=False)),
        ("Review it", Review, declining, "paused"),
    ],
)
def test_a_response_schema_says_what_the_answer_is(value, schema, reply, expected):
    answer, _ = got(value, reply, response_schema=schema)
    assert (answer, type(answer)) == (expected, type(expected))


@pytest.mark.skipif(
    "response_schema" not in inspect.signature(interrupt).parameters,
    reason="the oldest LangGraph has no response_schema",
)
def test_the_pattern_of_a_lone_answer_is_enforced():
    schema = {"type": "string", "pattern": "^[A-Z]{3}$"}
    assert got("Currency?", "EUR", response_schema=schema)[0] == "EUR"
    with pytest.raises(ValueError, match="It must match"):
        got("Currency?", "euro", response_schema=schema)


def test_a_dicts_own_keys_are_shown_as_details():
    value = {**STORE, "details": {"rows": 12}, "sql": "SELECT 1\n  FROM t", "type": "review"}
    answer, request = got(value, "1B")
    assert answer == "Postgres"
    for detail in ('"rows": 12', "SELECT 1\n  FROM t", "type: review"):
        assert detail in request.questions[0].note


def test_a_run_from_a_checkpoint_asks_each_question_once(person, invoke):
    graph = graph_of([STORE, {**STORE, "question": "Which cache?"}])
    graph.invoke(START_STATE, CONFIG)
    before = graph.get_state(CONFIG)
    assert invoke(graph, None, before.config) == {"got": ["Postgres"] * 2}
    assert len(person.asked) == 2
    person.reply = "1A"
    assert invoke(graph, None, before.config) == {"got": ["SQLite"] * 2}
    assert len(person.asked) == 4


@pytest.mark.parametrize(
    "options",
    [
        {"stream_mode": "updates"},
        {"stream_mode": "updates", "version": "v2"},
        {"stream_mode": ["updates", "custom"]},
        {"stream_mode": "updates", "subgraphs": True},
        {"stream_mode": "debug"},
    ],
    ids=str,
)
def test_any_stream_mode_shows_the_cards_and_returns_all_chunks(person, invoke, options):
    graph = graph_of([STORE, STORE], [STORE])
    chunks = invoke(graph, START_STATE, CONFIG, **options)
    assert len(person.asked) == 3
    assert graph.get_state(CONFIG).values == {"got": ["Postgres"] * 3}
    assert "['Postgres', 'Postgres']" in str(chunks)
