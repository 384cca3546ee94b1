import asyncio
import contextvars
import inspect
from contextlib import suppress
from typing import Annotated

import agents
import pydantic_ai
import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import InjectedToolCallId, StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphInterrupt
from langgraph.func import entrypoint
from langgraph.types import Command, interrupt
from openai import AsyncOpenAI, OpenAI
from pydantic import BaseModel, Field, field_validator
from smolagents import CodeAgent, ToolCallingAgent, tool

from askcard import AskError, CannotAsk, Rejected, Session, needs_approval
from askcard.integrations import langgraph, openai_agents
from askcard.integrations.pydantic_ai import approvals
from askcard.integrations.smolagents import add_ask_user
from askcard.render.compose import make_response
from tests.integrations.frameworks import Database, heard, scripted
from tests.integrations.guaranteed import ClientModel, approving_itself, smol_tool, tool_loop
from tests.integrations.model_api import completion
from tests.integrations.scenario import Person, approving, nobody, run_example, shown
from tests.integrations.test_smolagents import Scripted

READ, DROP = (("run_sql", {"query": query}) for query in ("SELECT 1", "DROP TABLE orders"))
CONFIG = {"configurable": {"thread_id": "1"}}
DONE = {"type": "message", "id": "m", "role": "assistant", "status": "completed"}
DONE["content"] = [{"type": "output_text", "text": "Done", "annotations": []}]
HAS_MODES = "interrupt_mode" in inspect.signature(HumanInTheLoopMiddleware).parameters
MODES = [{}, {"interrupt_mode": "per_call"}] if HAS_MODES else [{}]
each_framework = pytest.mark.parametrize("name", ["Pydantic AI", "LangChain", "OpenAI Agents SDK"])


def run(api, name, session, *calls):
    database = Database()
    names = scripted(api, name, ("", *calls), ("Done",))
    with session:
        run_example(f"Approvals in {name}", database=database, **names)
    return database.ran


@each_framework
def test_calls_form_one_round_and_each_is_decided_on_its_own(api, capsys, name):
    person = Person("1y 2n: still in use")
    assert run(api, name, person.session, READ, DROP) == ["SELECT 1"]
    assert list(map(shown, person.asked)) == [[READ, DROP]]
    assert "1 row" in heard(api)
    assert "still in use" in heard(api)
    assert capsys.readouterr().out == "Done\n"


@pytest.mark.parametrize("name", ["Pydantic AI", "LangChain"])
def test_an_edit_is_what_runs_and_what_the_model_hears(api, name):
    edit = approving(query="DROP TABLE drafts")
    assert run(api, name, Person(edit).session, DROP) == ["DROP TABLE drafts"]
    assert "DROP TABLE drafts" in heard(api)


@each_framework
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"answerer": lambda request: make_response(request, outcome="timed_out")}, "timed out"),
        ({"permission": "never"}, "Nobody was asked"),
    ],
)
def test_no_decision_is_no_approval_and_has_its_own_name(api, name, options, words):
    assert run(api, name, Session(**options), DROP) == []
    assert words in heard(api)


@each_framework
def test_cannot_ask_reaches_the_caller(api, name):
    with pytest.raises(CannotAsk, match="Nobody is here"):
        run(api, name, nobody(), DROP)
    assert len(api.received) == 1


@each_framework
def test_a_call_too_long_to_show_is_refused_and_the_others_are_asked(api, name):
    huge = ("run_sql", {"query": "x" * 600_000})
    assert run(api, name, Person("y").session, huge, READ) == ["SELECT 1"]
    assert "split the call" in heard(api)


def test_pydantic_ai_shows_a_tools_reason_checks_edits_and_passes_a_note_on(api):
    model = scripted(api, "Pydantic AI", ("", ("scale", {"workers": 9})), ("Done",))["model"]
    agent = pydantic_ai.Agent(model, capabilities=[approvals()])

    @agent.tool
    def scale(context: pydantic_ai.RunContext, workers: int) -> dict:
        if not context.tool_call_approved:
            raise pydantic_ai.ApprovalRequired(metadata={"cost": "$90 a day"})
        return {"running": workers}

    def try_a_bad_edit_first(request):
        assert request.questions[0].call.reason == "cost: $90 a day"
        with pytest.raises(AskError, match="integer"):
            approving(workers="1.5")(request)
        return approving("just this week")(request)

    with Person(try_a_bad_edit_first).session:
        asyncio.run(agent.run("Go"))
    assert '{"running":9}' in heard(api)
    assert "just this week" in heard(api)


def reviewed(api, allowed, mode, *turns):
    database = Database()

    def run_sql(query: str, limit: int = 1) -> str:
        """Run a query."""
        return database.execute(query)

    review = {"run_sql": {"allowed_decisions": allowed, "description": "It writes."}}
    graph = create_agent(
        scripted(api, "LangChain", *turns, ("Done",))["model"],
        [run_sql],
        middleware=[HumanInTheLoopMiddleware(review, **mode)],
        checkpointer=InMemorySaver(),
    )
    return graph, database.ran


@pytest.mark.parametrize("mode", MODES, ids=str)
class TestLangChainsMiddleware:
    def test_stays_paused_unless_the_caller_opts_in(self, api, person, mode):
        graph, ran = reviewed(api, ["approve"], mode, ("", DROP))
        assert "__interrupt__" in langgraph.invoke(graph, {"messages": "Go"}, CONFIG)
        assert (ran, person.asked) == ([], [])

    @pytest.mark.parametrize(
        ("allowed", "is_paused"),
        [(["approve", "reject"], False), (["edit", "respond"], False), (["approve"], True)],
    )
    def test_gets_only_decisions_that_it_allows(self, api, mode, allowed, is_paused):
        graph, ran = reviewed(api, allowed, mode, ("", READ, DROP))
        person = Person("1y 2n")
        running = langgraph.ainvoke(
            graph, {"messages": "Go"}, CONFIG, approvals=True, session=person.session
        )
        assert ("__interrupt__" in asyncio.run(running)) == is_paused
        assert ran == ([] if is_paused and not mode else ["SELECT 1"])
        (request,) = person.asked
        call = request.questions[0].call
        assert (call.reason, call.editable) == ("It writes.", "edit" in allowed)

    def test_does_not_word_a_time_out_as_a_rejection(self, api, mode):
        graph, ran = reviewed(api, ["approve", "reject"], mode, ("", DROP))
        person = Person(lambda request: make_response(request, outcome="timed_out"))
        langgraph.invoke(graph, {"messages": "Go"}, CONFIG, approvals=True, session=person.session)
        for told in (
            api.received[-1]["messages"][-1],
            graph.get_state(CONFIG).values["messages"][-2],
        ):
            assert dict(told)["content"].startswith("run_sql: Not approved, so it was not run.")
        assert ran == []

    def test_checks_an_edit_against_the_tool(self, api, mode):
        graph, ran = reviewed(api, ["edit"], mode, ("", ("run_sql", {"query": "", "limit": "2"})))
        session = Person(approving(limit="many")).session
        with pytest.raises(AskError, match="limit"):
            langgraph.invoke(graph, {"messages": "Go"}, CONFIG, approvals=True, session=session)
        assert ran == []

    def test_does_not_spin_under_a_policy(self, api, mode):
        graph, _ = reviewed(api, ["approve", "reject"], mode, *[("", DROP)] * 30)
        session = Session(permission="never")
        with pytest.raises(CannotAsk, match="no person answers"):
            langgraph.invoke(graph, {"messages": "Go"}, CONFIG, approvals=True, session=session)


@pytest.mark.parametrize(("reply", "ran"), [("y", ["DROP TABLE drafts"]), ("n", [])])
def test_the_langgraph_example(person, reply, ran):
    person.reply, database = reply, Database()
    run_example("Approvals in LangGraph", database=database)
    assert database.ran == ran
    assert len(person.asked) == 1


def test_a_nodes_approval_is_for_the_arguments_that_were_shown(person):
    person.reply, tables = "y", iter(["drafts", *["orders"] * 2])

    @entrypoint(InMemorySaver())
    def clean_up(_):
        return langgraph.approve("drop", {"table": next(tables)}).args

    assert langgraph.invoke(clean_up, "Go", CONFIG) == {"table": "orders"}
    assert [shown(each)[0][1]["table"] for each in person.asked] == ["drafts", "orders"]


def test_a_node_that_never_asks_the_same_does_not_spin(person):
    person.reply, numbers = "always", iter(range(99))

    @entrypoint(InMemorySaver())
    def clean_up(_):
        return langgraph.approve("drop", {"at": next(numbers)}).approved

    with pytest.raises(CannotAsk, match="asks something else each time"):
        langgraph.invoke(clean_up, "Go", CONFIG)


@pytest.mark.parametrize(("resume", "approved"), [(True, True), (False, False), ("no", False)])
def test_by_hand_only_true_approves(resume, approved):
    clean_up = entrypoint(InMemorySaver())(lambda _: langgraph.approve("drop").approved)
    clean_up.invoke("Go", CONFIG)
    assert clean_up.invoke(Command(resume=resume), CONFIG) is approved


def test_openai_agents_gets_its_own_kind_of_session(api, person):
    person.reply, memory = "y", agents.SQLiteSession("1")
    run_sql = agents.function_tool(Database().execute, name_override="run_sql", needs_approval=True)
    model = scripted(api, "OpenAI Agents", ("", READ), ("Done",))["model"]
    asyncio.run(
        openai_agents.run(agents.Agent("A", model=model, tools=[run_sql]), "Go", session=memory)
    )
    assert "1 row" in str(asyncio.run(memory.get_items()))
    memory.close()


def test_openai_agents_passes_on_a_note_beside_an_inner_agents_call(api, person):
    person.reply, database = approving("the last one"), Database()
    run_sql = agents.function_tool(database.execute, name_override="run_sql", needs_approval=True)
    model = scripted(api, "OpenAI Agents")["model"]
    inner = agents.Agent("A", model=model, tools=[run_sql])
    api.replies = [completion("", ("inner", {"input": "Go"}), id="o"), completion("", DROP)]
    api.replies += [completion("", READ), completion("Inner done"), completion("Done")]
    outer = agents.Agent("Outer", model=model, tools=[inner.as_tool("inner", "Works")])
    assert asyncio.run(openai_agents.run(outer, "Go")).final_output == "Done"
    assert (len(database.ran), heard(api).count("the last one")) == (2, 2)


def test_openai_agents_shows_all_of_a_shell_call(api, person):
    person.reply, ran = "n", []
    call = {"type": "shell_call", "id": "s", "call_id": "c", "action": {"commands": ["ls build"]}}
    api.replies = [{"id": "r1", "output": [call]}, {"id": "r2", "output": [DONE]}]
    model = agents.OpenAIResponsesModel("scripted", api.client(AsyncOpenAI))
    shell = agents.ShellTool(executor=ran.append, needs_approval=True)
    asyncio.run(openai_agents.run(agents.Agent("A", model=model, tools=[shell]), "Go"))
    assert shown(person.asked[0]) == [("shell", {"action": '{"commands": ["ls build"]}'})]
    assert ran == []


@pytest.mark.filterwarnings("ignore:.*decorators other than @tool")
@pytest.mark.parametrize("kind", [CodeAgent, ToolCallingAgent])
class TestSmolagents:
    def run(self, kind, session):
        database = Database()

        @tool
        @needs_approval(language="sql", editable=True, report_edits=True)
        def run_sql(query: str) -> str:
            """Run a query.

            Args:
                query: The SQL.
            """
            return database.execute(query)

        model = Scripted(f"run_sql(**{DROP[1]})" if kind is CodeAgent else [DROP[1]])
        model.tool = "run_sql"
        with session:
            add_ask_user(kind([run_sql], model)).run("Go")
        return database.ran, model.received[-1]

    def test_the_model_hears_of_a_rejection(self, kind):
        ran, told = self.run(kind, Person("n: still in use").session)
        assert (ran, "still in use" in told) == ([], True)

    def test_the_model_hears_of_an_edit(self, kind):
        ran, told = self.run(kind, Person(approving(query="SELECT 2")).session)
        assert (ran, "Approved with edits" in told) == (["SELECT 2"], True)

    def test_the_model_hears_of_a_note_once(self, kind):
        _, told = self.run(kind, Person(approving("the last one")).session)
        assert told.count("the last one") == 1

    def test_cannot_ask_reaches_the_caller(self, kind):
        with pytest.raises(CannotAsk, match="Nobody is here"):
            self.run(kind, nobody())


class TestANodeThatRunsAgain:
    def test_acts_once_for_each_of_its_approvals(self, person):
        person.reply, paid = "y", []

        @entrypoint(InMemorySaver())
        def pay_all(names):
            paid.extend(name for name in names if langgraph.approve("pay", {"to": name}))

        langgraph.invoke(pay_all, "aab", CONFIG)
        assert (paid, len(person.asked)) == (["a", "a", "b"], 3)

    def test_asks_again_with_a_warning_even_if_the_tool_is_allowed(self, person):
        replies, paid = iter(["always", "rent", "n"]), []
        person.reply = lambda request: next(replies)

        @entrypoint(InMemorySaver())
        def pay(name):
            if langgraph.approve("pay", {"to": name}):
                paid.append(name)
            return interrupt("Which memo?")

        assert (langgraph.invoke(pay, "a", CONFIG), paid) == ("rent", ["a"])
        assert "may have run" in person.asked[-1].questions[0].call.reason

    def test_is_still_paused_after_cannot_ask_and_warns_of_what_ran(self):
        def leave_at_the_second(request):
            if leaver.asked[1:]:
                raise CannotAsk("Gone.")
            return "y"

        @entrypoint(InMemorySaver())
        def pay_all(names):
            return [name for name in names if langgraph.approve("pay", {"to": name})]

        leaver, later = Person(leave_at_the_second), Person("n")
        with pytest.raises(CannotAsk):
            langgraph.invoke(pay_all, "ab", CONFIG, session=leaver.session)
        assert langgraph.invoke(pay_all, None, CONFIG, session=later.session) == []
        assert ["may have run" in r.questions[0].call.reason for r in later.asked] == [True, False]

    def test_does_not_repeat_a_call_that_needed_no_approval(self, api, person):
        person.reply, ran = "y", []

        def log(line: str) -> str:
            """Write a line."""
            return ran.append(line) or "ok"

        calls = [("log", {"line": "before"}), READ, ("log", {"line": "after"})]
        api.replies = [completion("", *calls), completion("Done")]

        def run_sql(query: str) -> str:
            """Run a query."""
            return log(query)

        graph = tool_loop(api, [log, approving_itself(run_sql)], checkpointer=InMemorySaver())
        langgraph.invoke(graph, {"messages": "Go"}, CONFIG)
        assert sorted(ran) == ["SELECT 1", "after", "before"]

    def test_gives_no_approval_to_a_thread_left_over_from_an_earlier_run(self, person):
        person.reply, contexts, late = "y", [], []

        def pay():
            return langgraph.approve("pay").approved

        @entrypoint(InMemorySaver())
        def node(_):
            contexts.append(contextvars.copy_context())
            if contexts[1:]:
                with suppress(GraphInterrupt):
                    late.append(contexts[0].run(pay))
            return pay()

        assert (langgraph.invoke(node, "Go", CONFIG), late, len(person.asked)) == (True, [], 1)

    def test_by_hand_is_refused_a_second_approval(self):
        pay_all = entrypoint(InMemorySaver())(
            lambda names: [langgraph.approve("pay", {"to": name}).approved for name in names]
        )
        pay_all.invoke("ab", CONFIG)
        with pytest.raises(AskError, match="one approval in a node"):
            pay_all.invoke(Command(resume=True), CONFIG)


@pytest.mark.parametrize("value", [{"type": "tool_approval", "tool": "x"}, {"review_configs": 1}])
def test_a_nodes_own_dict_is_not_taken_for_the_middlewares(person, value):
    own = entrypoint(InMemorySaver())(lambda _: interrupt(value))
    assert langgraph.invoke(own, "Go", CONFIG, approvals=True)["__interrupt__"][0].value == value


def test_langchain_shows_what_a_schemas_validators_make_and_no_injected_argument(api, person):
    class Payment(BaseModel, arbitrary_types_allowed=True):
        cents: int = Field(alias="euros")
        id: Annotated[str, InjectedToolCallId]

        @field_validator("cents")
        @classmethod
        def from_euros(cls, euros):
            return euros * 100

    person.reply, ran = "y", []
    pay = StructuredTool.from_function(
        lambda cents, id: ran.append(cents) or "ok",
        name="pay",
        description="Pay.",
        args_schema=Payment,
    )
    model = scripted(api, "LangChain", ("", ("pay", {"euros": 5})), ("Done",))["model"]
    review = HumanInTheLoopMiddleware({"pay": True})
    graph = create_agent(model, [pay], middleware=[review], checkpointer=InMemorySaver())
    langgraph.invoke(graph, {"messages": "Go"}, CONFIG, approvals=True)
    assert ([*shown(person.asked[0])[0][1].values()], ran) == (["500"], [500])


def test_pydantic_ai_hears_of_an_edit_when_the_tool_asks_for_a_retry(api, person):
    class Order(BaseModel):
        item: str
        count: int = 1

    def order(order: Order) -> str:
        raise pydantic_ai.ModelRetry(f"Not {order.count} in stock.")

    person.reply = approving(count="9")
    model = scripted(api, "Pydantic AI", ("", ("order", {"item": "ink"})), ("Done",))["model"]
    tools = [pydantic_ai.Tool(order, requires_approval=True)]
    result = asyncio.run(
        pydantic_ai.Agent(model, tools=tools, capabilities=[approvals()]).run("Go")
    )
    assert shown(person.asked[0]) == [("order", {"item": "ink", "count": "1"})]
    for told in (heard(api), str(result.all_messages())):
        assert ("Not 9 in stock" in told, told.count("The user changed count: 9")) == (True, 1)


@pytest.mark.parametrize("is_nested", [False, True])
def test_openai_agents_runs_no_cut_off_call_of_a_named_model_or_an_inner_agent(api, is_nested):
    database = Database()
    run_sql = agents.function_tool(database.execute, name_override="run_sql", needs_approval=True)
    provider = agents.OpenAIProvider(openai_client=api.client(AsyncOpenAI), use_responses=False)
    agent = agents.Agent("A", model="m", tools=[run_sql])
    api.replies = [completion("", DROP, finish_reason="length"), completion("Done")]
    if is_nested:
        agent = agents.Agent("Outer", model="m", tools=[agent.as_tool("inner", "Works")])
        api.replies = [
            completion("", ("inner", {"input": "Go"}), id="o"),
            *api.replies,
            completion("Done"),
        ]
    config = agents.RunConfig(model_provider=provider)
    asyncio.run(openai_agents.run(agent, "Go", session=nobody(), run_config=config))
    assert (database.ran, "cut off" in str(api.received)) == ([], True)


@pytest.mark.parametrize("whole_calls", [[], [READ]])
@pytest.mark.parametrize("name", ["run_sql", "renamed"])
def test_needs_approval_runs_no_cut_off_call_under_langchains_own_invoke(
    api, person, name, whole_calls
):
    @needs_approval
    def run_sql(query: str) -> str:
        """Run a query."""
        return database.execute(query)

    person.reply, database = "y", Database()
    calls = [*((name, args) for _, args in whole_calls), (name, '{"query": "DELETE FROM orders')]
    api.replies = [completion("", *calls, finish_reason="length")]
    tools = [StructuredTool.from_function(run_sql, name=name)]
    agent = create_agent(ClientModel(client=api.client(OpenAI)), tools)
    with pytest.raises(Rejected, match="cut off"):
        agent.invoke({"messages": "Go"}, {"max_concurrency": 1})
    assert database.ran == [args["query"] for _, args in whole_calls]
    assert len(person.asked) == len(whole_calls)


def test_openai_agents_runs_no_cut_off_call_of_the_responses_api(api):
    database = Database()
    run_sql = agents.function_tool(database.execute, name_override="run_sql", needs_approval=True)
    call = {"type": "function_call", "call_id": "c", "name": "run_sql", "arguments": '{"query":""}'}
    api.replies = [
        {"id": "1", "status": "incomplete", "output": [call]},
        {"id": "2", "output": [DONE]},
    ]
    model = agents.OpenAIResponsesModel("scripted", api.client(AsyncOpenAI))
    running = openai_agents.run(
        agents.Agent("A", model=model, tools=[run_sql]), "Go", session=nobody()
    )
    with suppress(agents.ModelBehaviorError):  # Newer versions refuse the reply themselves.
        asyncio.run(running)
    assert database.ran == []


def test_smolagents_is_told_what_ran_before_its_code_failed_and_may_not_stream(person):
    def pay(to):
        """Pay someone."""
        return f"receipt for {to}"

    person.reply, model = "y", Scripted("pay(to='a')\n1 / 0")
    agent = add_ask_user(CodeAgent([smol_tool(pay)], model))
    agent.run("Go")
    assert "receipt for a" in str(agent.write_memory_to_messages())
    model.generate_stream = None
    with pytest.raises(AskError, match="drops the stop reason"):
        add_ask_user(CodeAgent([smol_tool(pay)], model, stream_outputs=True))
