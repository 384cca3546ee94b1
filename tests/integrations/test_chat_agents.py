import asyncio
import json
import sqlite3
from contextlib import closing

import agents
import pydantic_ai
import pytest
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt
from openai import AsyncOpenAI, InternalServerError, OpenAI

from askcard import AskError, CannotAsk, InvalidRequest, Session, needs_approval
from askcard.integrations import langchain, langgraph, openai, openai_agents
from askcard.integrations import pydantic_ai as with_pydantic_ai
from askcard.render.compose import make_response
from tests.integrations.frameworks import Database, heard, scripted
from tests.integrations.guaranteed import tool_loop, unpaired
from tests.integrations.model_api import completion
from tests.integrations.scenario import ANSWER, CALL, Person, nobody, run_example

ASK, DROP = ("ask_user", CALL), ("run_sql", {"query": "DROP TABLE drafts"})
each_framework = pytest.mark.parametrize(
    "name", ["Pydantic AI", "LangChain", "LangGraph", "OpenAI Agents SDK", "an OpenAI client"]
)


@each_framework
def test_a_conversation_with_a_question_an_approval_and_a_second_message(api, monkeypatch, name):
    def reply(request):
        return next(replies, None) or make_response(request, outcome="declined")

    replies, database = iter(["1B", "y", "Now plot it"]), Database()
    turns = [("I see two stores.", ASK), ("", DROP), ("It is set up.",), ("Here is the plot.",)]
    monkeypatch.setattr("askcard.Session", lambda: Person(reply).session)
    names = run_example(f"Chat with {name}", database=database, **scripted(api, name, *turns))
    assert database.ran == ["DROP TABLE drafts"]
    assert names["result"].text == "Here is the plot."
    said = ["Tidy up", "I see two stores.", ANSWER, "1 row", "It is set up.", "Now plot it"]
    assert [heard(api).count(words) for words in said] == [1] * len(said)
    assert sorted(said, key=heard(api).index) == said


@each_framework
def test_cannot_ask_reaches_the_caller(api, monkeypatch, name):
    monkeypatch.setattr("askcard.Session", nobody)
    with pytest.raises(CannotAsk, match="Nobody is here"):
        run_example(f"Chat with {name}", **scripted(api, name, ("", ASK)))
    assert len(api.received) == 1


def made(name, model, client=None, **options):
    if name == "Pydantic AI":
        agent = pydantic_ai.Agent(model, tools=[with_pydantic_ai.ask_user_tool()])
        return with_pydantic_ai.chat_agent(agent, **options)
    if name == "OpenAI Agents":
        agent = agents.Agent("A", model=model, tools=[openai_agents.ask_user_tool()])
        return openai_agents.chat_agent(agent, **options)
    return openai.chat_agent(
        AsyncOpenAI(api_key="none", base_url=client.base_url), model, **options
    )


@pytest.mark.parametrize("name", ["Pydantic AI", "OpenAI Agents", "client"])
@pytest.mark.parametrize("stream", [True, False])
def test_every_message_of_a_reply_arrives_as_its_own_paragraph(api, person, name, stream):
    async def chunks():
        return [chunk async for chunk in agent("Go") if chunk]

    agent = made(name, **scripted(api, name, ("Two stores.", ASK), ("All done.",)), stream=stream)
    said = asyncio.run(chunks())
    assert "".join(said) == "Two stores.\n\nAll done."
    assert len(said) == (4 if stream else 2)
    assert [tool["function"]["name"] for tool in api.received[0]["tools"]] == ["ask_user"]


def graph_that(node, checkpointer=None):
    return StateGraph(MessagesState).add_node("n", node).add_edge(START, "n").compile(checkpointer)


def test_a_blocking_graph_keeps_to_the_given_thread_and_its_nodes_may_interrupt(person):
    class SyncOnly(InMemorySaver):
        aget_tuple = None

    def node(state):
        return {"messages": AIMessage(f"Using {interrupt(CALL['questions'][0])}.")}

    graph, config = graph_that(node, SyncOnly()), {"configurable": {"thread_id": "ours"}}
    agent = langgraph.chat_agent(graph, config, blocking=True)
    assert person.session.chat(agent, "Go").text == "Using Postgres."
    assert len(graph.get_state(config).values["messages"]) == 2


def test_a_graph_that_no_card_can_resume_is_an_error(person):
    agent = langgraph.chat_agent(graph_that(lambda _: interrupt({"job": 7})), blocking=True)
    with pytest.raises(AskError, match=r"paused at .*job"):
        person.session.chat(agent, "Go")


class TestASmallModelsSlips:
    def chat(self, api, session, *replies):
        def add(a: int, b: int) -> dict:
            return {"sum": a // b}

        api.replies = [*replies, completion("Done.")]
        tools = [add, needs_approval(Database().execute)]
        return session.chat(openai.chat_agent(api.client(OpenAI), "m", tools=tools), "Go").text

    @pytest.mark.parametrize(
        ("call", "told"),
        [
            (("add", {"a": 6, "b": "2"}), '{"sum":3}'),
            (("add", {"a": "six", "b": 2}), "valid integer"),
            (("add", '{"a": 6'), "Invalid JSON"),
            (("add", ""), "Field required"),
            (("add", {"a": 6, "b": 0}), "ZeroDivisionError"),
            (("sum", {}), "'add', 'ask_user', 'execute'"),
            (("ask_user", '{"questions": [{"que'), "must be valid JSON"),
            (("execute", {"query": "DROP"}), "not now"),
        ],
    )
    def test_go_back_to_it_as_the_calls_result(self, api, call, told):
        assert self.chat(api, Person("n: not now").session, completion("", call)) == "Done."
        *_, message, result = api.received[-1]["messages"]
        assert told in result["content"]
        assert isinstance(json.loads(message["tool_calls"][0]["function"]["arguments"]), dict)

    def test_a_call_that_was_cut_off_is_not_asked(self, api):
        self.chat(api, nobody(), completion("", ASK, finish_reason="length"))
        assert "cut off" in heard(api)

    def test_a_call_written_as_text_is_asked_and_not_shown(self, api, person):
        text = f"<tool_call>{json.dumps({'name': 'ask_user', 'arguments': CALL})}</tool_call>"
        assert self.chat(api, person.session, completion(text)) == "Done."
        assert ANSWER in heard(api)

    @pytest.mark.parametrize("text", ['["csv", "xml"]', '{"rows": 3}', "```sql\nSELECT 1\n```"])
    def test_json_or_code_is_a_reply(self, api, text):
        assert self.chat(api, nobody(), completion(text)) == text

    def test_calls_without_end_are_stopped(self, api):
        with pytest.raises(AskError, match="25 times in a row"):
            self.chat(api, Session(permission="never"), *[completion("", ASK)] * 30)


def test_a_tool_that_the_client_cannot_run_is_refused_at_once(api):
    async def fetch(url: str): ...

    with pytest.raises(InvalidRequest, match="needs an AsyncOpenAI"):
        openai.chat_agent(api.client(OpenAI), "m", tools=[fetch])
    with pytest.raises(InvalidRequest, match="each must be a function"):
        openai.chat_agent(api.client(OpenAI), "m", tools=[openai.ask_user_tool("chat")])


def test_a_question_that_came_with_its_call_is_not_asked_again(api, person):
    turns = [("Which store?\n\nA. SQLite\nB. Postgres", ASK), ("Thanks.",)]
    agent = made("client", **scripted(api, "client", *turns))
    assert person.session.chat(agent, "Go").stopped == "finished"
    assert len(person.asked) == 1


def test_a_graph_asks_each_of_a_turns_calls_once_and_says_its_text_once(api, person):
    turns = [("Two things.", ASK, ("ask_user", {**CALL, "title": "Cache"})), ("Done.",)]
    agent = langchain.chat_agent(**scripted(api, "LangChain", *turns))
    assert person.session.chat(agent, "Go").text == "Two things.\n\nDone."
    assert sorted(request.title for request in person.asked) == ["", "Cache"]


def streamed(*choices):
    head = {"id": "r", "created": 1, "model": "m", "object": "chat.completion.chunk"}
    return [{**head, "choices": [{"index": 0, **each}] if each else []} for each in choices]


def whole(**message):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **message}}
    return {"id": "r", "created": 1, "model": "m", "object": "chat.completion", "choices": [choice]}


def sql_call(id, query, **fields):
    function = {"name": "execute", "arguments": json.dumps({"query": query})}
    return {"id": id, "type": "function", "function": function, **fields}


@pytest.mark.parametrize("kind", [OpenAI, AsyncOpenAI])
class TestWhatRealServersSend:
    def chat(self, api, kind, *replies, tools=(), **options):
        self.database = Database()
        api.replies = [*replies, completion("Done.")]
        tools = [self.database.execute, *tools]
        self.agent = openai.chat_agent(api.client(kind), "m", tools=tools, **options)
        return nobody().chat(self.agent, "Go").text

    @pytest.mark.parametrize("stream", [True, False])
    def test_reasoning_goes_back(self, api, kind, stream):
        said = {"reasoning_content": "Look first.", "tool_calls": [sql_call("a", "x", index=0)]}
        reply = streamed({"delta": said}) if stream else whole(**said)
        assert self.chat(api, kind, reply, stream=stream) == "Done."
        assert api.received[-1]["messages"][-2]["reasoning_content"] == "Look first."

    @pytest.mark.parametrize("stream", [True, False])
    def test_an_empty_reply_is_not_sent_back(self, api, kind, stream):
        assert self.chat(api, kind, completion(""), stream=stream) == ""
        assert nobody().chat(self.agent, "Well?").text == "Done."
        assert all(message["content"] for message in api.received[-1]["messages"])

    @pytest.mark.parametrize("index", [{"index": 0}, {}])
    def test_calls_at_one_index_or_none(self, api, kind, index):
        deltas = [{"delta": {"tool_calls": [sql_call(id, id, **index)]}} for id in "ab"]
        self.chat(api, kind, streamed(*deltas))
        assert self.database.ran == ["a", "b"]

    def test_a_chunk_with_no_delta_or_no_choice(self, api, kind):
        reply = streamed(None, {"delta": {"content": "Hi."}}, {"content_filter_results": {}})
        assert self.chat(api, kind, reply) == "Hi."

    def test_a_stop_reason_in_a_chunk_with_no_delta(self, api, kind):
        call = {"delta": {"tool_calls": [sql_call("a", "DELETE", index=0)]}}
        self.chat(api, kind, streamed(call, {"finish_reason": "length"}))
        assert (self.database.ran, "cut off" in heard(api)) == ([], True)

    @pytest.mark.parametrize("stream", [True, False])
    def test_content_as_a_list(self, api, kind, stream):
        content = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "Hi."}]
        reply = streamed({"delta": {"content": content}}) if stream else whole(content=content)
        assert self.chat(api, kind, reply, stream=stream) == "Hi."

    def test_a_whole_reply_with_fields_left_out(self, api, kind):
        call = {"function": {"name": "execute", "arguments": {"query": "x"}}}
        reply = {"choices": [{"message": {"tool_calls": [call]}, "finish_reason": "eos"}]}
        assert self.chat(api, kind, reply, stream=False) == "Done."
        assert self.database.ran == ["x"]

    def test_a_result_in_bytes(self, api, kind):
        def plot() -> bytes:
            return b"\x89PNG\xff"

        assert self.chat(api, kind, completion("", ("plot", {})), tools=[plot]) == "Done."
        assert "The tool ran" in heard(api)

    def test_the_options_and_the_clients_own_error_pass_through(self, api, kind):
        with pytest.raises(InternalServerError):
            self.chat(api, kind, 500, system="Be brief.", max_tokens=9)
        (body,) = api.received
        assert body.keys() == {"model", "messages", "tools", "stream", "max_tokens"}
        assert (body["model"], body["messages"][0]["content"]) == ("m", "Be brief.")


def test_a_sync_clients_tools_run_on_the_callers_thread(api):
    def count() -> int:
        return connection.execute("SELECT 42").fetchone()[0]

    api.replies = [completion("", ("count", {})), completion("Done.")]
    with closing(sqlite3.connect(":memory:")) as connection:
        nobody().chat(openai.chat_agent(api.client(OpenAI), "m", tools=[count]), "Go")
    assert api.received[-1]["messages"][-1]["content"] == "42"


@pytest.mark.parametrize("wrap", [lambda agent: agent, agents.handoff])
def test_an_agent_can_ask_and_get_approval_just_after_a_handoff(api, person, wrap):
    turns = [("", ("transfer_to_ops", {})), ("", ASK), ("", DROP), ("Done.",)]
    model, database = scripted(api, "OpenAI Agents", *turns)["model"], Database()
    run_sql = agents.function_tool(database.execute, name_override="run_sql", needs_approval=True)
    ops = agents.Agent("ops", model=model, tools=[run_sql])
    ops.handoffs = [first := agents.Agent("first", model=model, handoffs=[wrap(ops)])]
    person.reply = lambda request: "y" if request.questions[0].call else "1B"
    assert person.session.chat(openai_agents.chat_agent(first), "Go").text == "Done."
    assert (ANSWER in heard(api), len(database.ran), len(ops.tools)) == (True, 1, 1)
    assert person.asked[-1].questions[0].text == "Run `run_sql` of `ops`?"


def test_a_result_that_is_returned_directly_is_the_reply(api):
    @tool(return_direct=True)
    def count() -> str:
        """Count the rows."""
        return "42 rows"

    agent = langchain.chat_agent(scripted(api, "LangChain", ("", ("count", {})))["model"], [count])
    assert nobody().chat(agent, "Go").text == "42 rows"


def test_a_breakpoint_is_an_error_and_the_chat_can_go_on(api):
    def run_sql(query: str) -> str:
        """Run a query."""
        raise AssertionError

    api.replies = [completion("", DROP), completion("Done.")]
    agent = langgraph.chat_agent(tool_loop(api, [run_sql], interrupt_before=["tools"]))
    with pytest.raises(AskError, match="breakpoint"):
        nobody().chat(agent, "Go")
    assert nobody().chat(agent, "Never mind").text == "Done."
    assert (unpaired(api.received[-1]["messages"]), "Not run" in heard(api)) == (None, True)
