"""Chats with a real model through each chat agent, and checks that nothing is invented.

    python -m tests.integrations.real_model http://127.0.0.1:8080/v1

The person is scripted: they take the first option, reject every second call, and finish.
"""

import itertools
import os
import sys

import agents
import pydantic_ai
from openai import APIError, AsyncOpenAI, OpenAI
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

import askcard
from askcard.controls.message import MessageControl
from askcard.integrations import openai, openai_agents
from askcard.integrations import pydantic_ai as with_pydantic_ai
from askcard.model.control import control_of
from askcard.render.compose import make_response
from tests.integrations.scenario import QUIET, shown

MESSAGES = [
    "Ask me whether to use SQLite or Postgres.",
    "Drop the table drafts.",
    "Drop the table orders.",
]
SETTINGS = {"max_tokens": 60, "temperature": 0}
GIVING_UP = (askcard.AskError, agents.AgentsException, pydantic_ai.AgentRunError, APIError)


def chat_agents(url, run_sql):
    server = {"base_url": url, "api_key": "none", "max_retries": 0}
    tools = [askcard.needs_approval(run_sql)]
    yield "client", openai.chat_agent(OpenAI(**server), "local", tools=tools, **SETTINGS)

    provider = OpenAIProvider(openai_client=AsyncOpenAI(**server))
    tool = pydantic_ai.Tool(run_sql, requires_approval=True)
    agent = pydantic_ai.Agent(OpenAIChatModel("local", provider=provider), tools=[tool])
    yield "Pydantic AI", with_pydantic_ai.chat_agent(agent, model_settings=SETTINGS)

    model = agents.OpenAIChatCompletionsModel("local", AsyncOpenAI(**server))
    tools = [agents.function_tool(run_sql, needs_approval=True)]
    settings = agents.ModelSettings(**SETTINGS)
    agent = agents.Agent("A", model=model, tools=tools, model_settings=settings)
    yield "OpenAI Agents", openai_agents.chat_agent(agent)


class Person:
    def __init__(self):
        self.messages = iter(MESSAGES)
        self.verdicts = itertools.cycle("yn")
        self.approved, self.rejected, self.questions = [], 0, 0

    def __call__(self, request):
        if isinstance(control_of(request.questions[0]), MessageControl):
            return next(self.messages, None) or make_response(request, outcome="declined")
        if not request.questions[0].call:
            self.questions += 1
            return make_response(request, list(map(first_answer, request.questions)))
        verdicts = [(arguments, next(self.verdicts)) for _, arguments in shown(request)]
        self.approved += [arguments["query"] for arguments, verdict in verdicts if verdict == "y"]
        self.rejected += sum(verdict == "n" for _, verdict in verdicts)
        return " ".join(f"{at}{verdict}" for at, (_, verdict) in enumerate(verdicts, 1))


def first_answer(question):
    picks = [option.label for option in question.options[:1]]
    return askcard.Answer(question, selected=picks, custom="" if picks else "SQLite")


def main(url):
    def run_sql(query: str) -> str:
        """Run a SQL query."""
        ran.append(query)
        return "ok"

    os.environ.update(QUIET)
    agents.set_tracing_disabled(True)
    for name, agent in chat_agents(url, run_sql):
        ran, person = [], Person()
        session = askcard.Session(answerer=person, hint=False)
        try:
            ending = session.chat(agent, until="user", max_rounds=3).stopped
        except GIVING_UP as error:
            ending = repr(error)
        assert ran == person.approved, "a call ran without approval"
        counts = f"{person.questions} questions, {len(ran)} approved, {person.rejected} rejected"
        print(f"== {name}: {ending}; {counts}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
