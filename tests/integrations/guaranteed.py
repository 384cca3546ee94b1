"""Each integration as a chat over one mock of Chat Completions, with tools that need approval."""

import functools
import inspect
import json

import agents
import pydantic_ai as ai
import smolagents
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.json import parse_partial_json
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from openai import AsyncOpenAI, OpenAI

from askcard import needs_approval
from askcard.integrations import langchain, langgraph, openai, openai_agents, pydantic_ai
from askcard.integrations.smolagents import add_ask_user
from tests.integrations.frameworks import scripted


class ClientModel(BaseChatModel):
    """Closes the brackets of a cut-off call, as LangChain does for every streamed reply."""

    client: OpenAI

    @property
    def _llm_type(self):
        return "client"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **options):
        sent = convert_to_openai_messages(messages)
        (choice,) = self.client.chat.completions.create(model="m", messages=sent).choices
        calls = [
            {
                "id": id,
                "name": function.name,
                "args": parse_partial_json(function.arguments or "{}"),
            }
            for id, function in ((c.id, c.function) for c in choice.message.tool_calls or ())
        ]
        ending = {"finish_reason": choice.finish_reason}
        message = AIMessage(choice.message.content, tool_calls=calls, response_metadata=ending)
        return ChatResult(generations=[ChatGeneration(message=message)])


def with_pydantic_ai(api, tools, **options):
    held = [ai.Tool(tool, requires_approval=True) for tool in tools]
    model = scripted(api, "Pydantic AI")["model"]
    return pydantic_ai.chat_agent(ai.Agent(model, name="clerk", tools=held), **options)


def sdk_agent(api, tools):
    held = [agents.function_tool(tool, needs_approval=True) for tool in tools]
    return agents.Agent("clerk", model=scripted(api, "Agents")["model"], tools=held)


def with_agents(api, tools, **options):
    return openai_agents.chat_agent(sdk_agent(api, tools), **options)


def with_agents_memory(api, tools):
    return with_agents(api, tools, session=agents.SQLiteSession("1"))


def reviewing(tools, **mode):
    return [HumanInTheLoopMiddleware({tool.__name__: True for tool in tools}, **mode)]


def with_langchain(api, tools, **mode):
    model = ClientModel(client=api.client(OpenAI))
    return langchain.chat_agent(model, tools, middleware=reviewing(tools, **mode), name="clerk")


def with_subgraph(api, tools):
    model = ClientModel(client=api.client(OpenAI))
    inner = create_agent(model, tools, middleware=reviewing(tools), name="clerk")
    outer = StateGraph(MessagesState).add_node("inner", inner).add_edge(START, "inner")
    return langgraph.chat_agent(outer.compile(), blocking=True)


def approving_itself(tool):
    @functools.wraps(tool)
    def run(**arguments):
        approval = langgraph.approve(tool.__name__, arguments)
        return tool(**arguments) if approval else approval.text

    return run


def tool_loop(api, tools, **options):
    """The graph of LangGraph's own tutorials: one node runs all the calls of a reply."""
    model = ClientModel(client=api.client(OpenAI))
    graph = StateGraph(MessagesState)
    graph.add_node("agent", lambda state: {"messages": model.invoke(state["messages"])})
    graph.add_node("tools", ToolNode([*tools, langgraph.ask_user_tool()]))
    graph.add_edge(START, "agent").add_edge("tools", "agent")
    return graph.add_conditional_edges("agent", tools_condition).compile(**options)


def with_langgraph(api, tools, **options):
    return langgraph.chat_agent(tool_loop(api, map(approving_itself, tools)), **options)


def with_client(api, tools, kind=OpenAI, **options):
    guarded = list(map(needs_approval, tools))
    return openai.chat_agent(api.client(kind), "m", tools=guarded, **options)


def smol_tool(function):
    class Guarded(smolagents.Tool):
        name, description, output_type = function.__name__, function.__doc__, "string"
        skip_forward_signature_validation = True
        forward = staticmethod(needs_approval(function))

    parameters = inspect.signature(function).parameters
    Guarded.inputs = {
        name: {"type": "any", "description": "", "nullable": True} for name in parameters
    }
    return Guarded()


def with_smolagents(api, tools):
    class Model(smolagents.OpenAIModel):
        def generate(self, *args, **kwargs):
            said = super().generate(*args, **kwargs)
            if not said.tool_calls:  # It takes a reply only as a call.
                said.content = json.dumps({"name": "final_answer", "arguments": said.content})
            return said

    model = Model("m", api_base=api.url, api_key="none", client_kwargs={"max_retries": 0})
    agent = smolagents.ToolCallingAgent(list(map(smol_tool, tools)), model, verbosity_level=-1)
    add_ask_user(agent)
    return lambda message: str(agent.run(message, reset=False))


CHATS = {
    "Pydantic AI": with_pydantic_ai,
    "Pydantic AI, whole": functools.partial(with_pydantic_ai, stream=False),
    "OpenAI Agents": with_agents,
    "OpenAI Agents, whole": functools.partial(with_agents, stream=False),
    "OpenAI Agents, own memory": with_agents_memory,
    "LangChain": with_langchain,
    "LangChain, subgraph": with_subgraph,
    "LangGraph": with_langgraph,
    "LangGraph, blocking": functools.partial(with_langgraph, blocking=True),
    "client": with_client,
    "client, async and whole": functools.partial(with_client, kind=AsyncOpenAI, stream=False),
    "smolagents": with_smolagents,
}
if "interrupt_mode" in inspect.signature(HumanInTheLoopMiddleware).parameters:
    CHATS["LangChain, per call"] = functools.partial(with_langchain, interrupt_mode="per_call")


def unpaired(messages):
    """Why a provider would refuse `messages`, if it would."""
    waiting = []
    for message in [*messages, {"role": "user"}]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                return f"a result answers no call: {message}"
            waiting.remove(message["tool_call_id"])
        elif waiting:
            return f"calls have no result: {waiting}"
        else:
            calls = message.get("tool_calls") or []
            waiting = [call["id"] for call in calls]
            if not all(isinstance(json.loads(c["function"]["arguments"]), dict) for c in calls):
                return f"arguments are no object: {calls}"
    return None
