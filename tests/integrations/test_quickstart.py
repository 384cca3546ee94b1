"""The quickstart's scripted model. The browser tests take it through to the end."""

import runpy

import pytest
from pydantic_ai import Agent

from askcard.integrations.pydantic_ai import chat_agent
from tests.integrations.scenario import DOCS, Person


@pytest.mark.parametrize("reply", ["decline", "skip"])
def test_the_script_takes_no_refusal_for_a_column(reply):
    model = runpy.run_path(DOCS.parent / "notebooks/scripted_model.py")["scripted_model"]()
    person = Person(reply)
    agent = chat_agent(Agent(model), variables={"customers": ["id", "name"]})
    assert "Without that column I cannot start" in person.session.chat(agent, "Clean").text
    assert len(person.asked) == 1
