"""One script of model turns, played in each framework. A turn is its text and then its calls."""

from agents import OpenAIChatCompletionsModel
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from openai import AsyncOpenAI, OpenAI
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from tests.integrations.model_api import completion


class LangChainModel(BaseChatModel):
    turns: list
    api: object

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **options):
        self.api.received.append({"messages": [message.model_dump() for message in messages]})
        text, *calls = self.turns.pop(0)
        calls = [
            {"name": name, "args": arguments, "id": f"c{len(messages)}-{at}"}
            for at, (name, arguments) in enumerate(calls)
        ]
        return ChatResult(generations=[ChatGeneration(message=AIMessage(text, tool_calls=calls))])


def scripted(api, framework, *turns):
    """The names that the framework's examples leave to the reader."""
    api.replies = [completion(*turn) for turn in turns]
    if "Lang" in framework:
        return {"model": LangChainModel(turns=list(turns), api=api)}
    if "Pydantic" in framework:
        provider = OpenAIProvider(openai_client=api.client(AsyncOpenAI))
        return {"model": OpenAIChatModel("scripted", provider=provider)}
    if "Agents" in framework:
        return {"model": OpenAIChatCompletionsModel("scripted", api.client(AsyncOpenAI))}
    return {"model": "scripted", "client": api.client(OpenAI)}


def heard(api):
    """The conversation as the model last saw it."""
    return str(api.received[-1]["messages"])


class Database:
    def __init__(self):
        self.ran = []

    def execute(self, query):
        self.ran.append(query)
        return "1 row"
