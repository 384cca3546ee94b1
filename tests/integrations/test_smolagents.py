import pytest
from smolagents import ChatMessage, CodeAgent, Model, Tool, ToolCallingAgent
from smolagents.local_python_executor import PythonExecutor
from smolagents.models import ChatMessageToolCall, ChatMessageToolCallFunction

from askcard import CannotAsk
from askcard.integrations.smolagents import add_ask_user
from tests.integrations.scenario import ANSWER, BAD_CALL, CALL, COMPLAINT, nobody, run_example


class Scripted(Model):
    """Each step is code for a CodeAgent, or a list of `ask_user` calls for a ToolCallingAgent."""

    tool = "ask_user"

    def __init__(self, *steps):
        super().__init__()
        self.steps = iter(steps)
        self.received = []

    def generate(self, messages, tools_to_call_from=None, **options):
        self.received.append(messages[-1].content[0]["text"])
        step = next(self.steps, None)
        if not tools_to_call_from:
            return ChatMessage("assistant", f"<code>{step or 'final_answer(42)'}</code>")
        calls = [(self.tool, call) for call in step or []] or [("final_answer", {"answer": 42})]
        tool_calls = [
            ChatMessageToolCall(ChatMessageToolCallFunction(arguments, name), f"c{n}", "function")
            for n, (name, arguments) in enumerate(calls)
        ]
        return ChatMessage("assistant", "", tool_calls=tool_calls)


@pytest.mark.parametrize(
    "arguments",
    [
        f"**{CALL}",
        f"{CALL}",
        f"{CALL['questions']}",
        f"**{CALL['questions'][0]}",
        "'Which store?', choices=['SQLite', 'Postgres']",
    ],
)
def test_the_example(person, arguments):
    model = Scripted(f"print(ask_user({arguments}))")
    run_example("smolagents", model=model)
    assert ANSWER in model.received[1]
    assert len(person.asked) == 1


@pytest.mark.parametrize(
    ("kind", "steps"),
    [
        (CodeAgent, [f"ask_user(**{BAD_CALL})", f"ask_user(**{CALL})"]),
        (ToolCallingAgent, [[BAD_CALL], [CALL]]),
    ],
)
def test_the_model_can_mend_a_bad_call(person, kind, steps):
    model = Scripted(*steps)
    assert add_ask_user(kind([], model)).run("Go") == 42
    assert COMPLAINT in model.received[1]
    assert ANSWER in model.received[2]


def test_an_answer_slower_than_the_time_limit_is_kept(person):
    model = Scripted(f"import time\ntime.sleep(0.05)\nask_user(**{CALL})")
    add_ask_user(CodeAgent([], model, executor_kwargs={"timeout_seconds": 0.001})).run("Go")
    assert ANSWER in model.received[1]


@pytest.mark.parametrize(
    ("kind", "step"),
    [
        (ToolCallingAgent, [CALL]),
        (ToolCallingAgent, [CALL, CALL]),
        (CodeAgent, f"ask_user(**{CALL})"),
        (CodeAgent, f"try:\n    ask_user(**{CALL})\nexcept:\n    final_answer('a guess')"),
    ],
)
def test_cannot_ask_reaches_the_caller(kind, step):
    model = Scripted(step)
    agent = add_ask_user(kind([], model), session=nobody())
    with pytest.raises(CannotAsk, match="Nobody is here"):
        agent.run("Go")
    assert len(model.received) == 1
    assert agent.run("Go on without asking") == 42


def test_cannot_ask_passes_through_a_manager():
    member = CodeAgent([], Scripted(f"ask_user(**{CALL})"), name="member", description="Asks")
    manager = CodeAgent([], Scripted("member('Go')"), managed_agents=[member])
    with pytest.raises(CannotAsk, match="Nobody is here"):
        add_ask_user(manager, session=nobody()).run("Go")
    assert len(manager.model.received) == 1


def test_a_remote_executor_is_refused():
    class Remote(PythonExecutor):
        send_tools = send_variables = __call__ = None

    with pytest.raises(CannotAsk, match="remote sandbox"):
        add_ask_user(CodeAgent([], Scripted(), executor=Remote()))


@pytest.mark.parametrize("kind", [CodeAgent, ToolCallingAgent])
def test_a_saved_agent_has_a_tool_that_works(person, tmp_path, kind):
    agent = add_ask_user(kind([], Scripted()))
    (saved,) = [tool for tool in agent.to_dict()["tools"] if tool["name"] == "ask_user"]
    assert ANSWER in Tool.from_dict(saved)(questions=CALL["questions"])
    agent.save(tmp_path)
    assert (tmp_path / "tools" / "ask_user.py").read_text() == saved["code"]


def test_an_argument_named_self_goes_back_to_the_model(person):
    model = Scripted(f"ask_user(**{CALL}, self=1)", f"ask_user(**{CALL})")
    add_ask_user(CodeAgent([], model)).run("Go")
    assert "self" in model.received[1]
    assert ANSWER in model.received[2]
