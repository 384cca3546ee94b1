"""An agent works on a DataFrame in JupyterLab, with each real framework and a scripted model."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.integrations.model_api import completion, serving
from tests.support.lab import pick, press, wait_until

DATA = """import askcard, openai, pandas as pd
df = pd.DataFrame({"name": ["Zelda", "Quill", "Xavi"], "income": [70707, 80808, 90909]})
run_python = askcard.python_tool()
client = openai.AsyncOpenAI(base_url="URL", api_key="none")"""
AGENTS = {
    "Pydantic AI": """from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
model = OpenAIChatModel("m", provider=OpenAIProvider(openai_client=client))
analyst = Agent(model, tools=[run_python])
agent = askcard.integrations.pydantic_ai.chat_agent(analyst, variables=True)""",
    "LangChain": """from langchain_core import language_models, messages, outputs
class Model(language_models.BaseChatModel):
    _llm_type = "loopback"
    def bind_tools(self, tools, **options):
        return self.bind(described=[tool.description for tool in tools])
    def _generate(self, said, stop=None, run_manager=None, **options):
        reply = openai.OpenAI(base_url="URL", api_key="none").chat.completions.create(
            model="m", messages=messages.convert_to_openai_messages(said), extra_body=options
        )
        (message,) = messages.convert_to_messages([reply.choices[0].message.to_dict()])
        return outputs.ChatResult(generations=[outputs.ChatGeneration(message=message)])
model = Model()
agent = askcard.integrations.langchain.chat_agent(model, [run_python], variables=True)""",
    "OpenAI Agents": """import agents
agents.set_tracing_disabled(True)
model = agents.OpenAIChatCompletionsModel("m", client)
analyst = agents.Agent("Analyst", model=model, tools=[run_python])
agent = askcard.integrations.openai_agents.chat_agent(analyst, variables=True)""",
}
CHAT = 'askcard.Session().chat(agent, "Clean df.", until="user");'
CODE = """import os, time
while not os.path.exists("go"):
    time.sleep(0.05)
kept = df_reviewed[df_reviewed.verdict == "Keep"]
kept.plot.bar(x="name", figsize=(4, 1.5))
column = askcard.choose("Sort by?", list(df.columns), show=df)
print(len(kept), "rows")"""
TURNS = [
    ("", ("ask_user", {"question": "Which is the target?", "show": "df", "options_from": "df"})),
    (
        "Some look odd.",
        ("ask_user", {"question": "Real?", "review": "df", "options": ["Keep", "Drop"]}),
    ),
    ("", ("run_python", {"code": CODE})),
    ("All done.",),
]


@pytest.mark.parametrize("framework", AGENTS)
def test_the_person_sees_the_rows_and_keeps_the_work_and_the_model_sees_none(lab, framework):
    with serving() as api:
        api.replies = [completion(*turn) for turn in TURNS]
        setup = f"{DATA}\n{AGENTS[framework]}".replace("URL", api.url)
        notebook = lab.open(setup, CHAT, "run_python.to_cell()")
        output, card = notebook.output(1), notebook.card
        notebook.run_all()
        expect(card).to_contain_text("Zelda")
        pick(card, "income")
        press(card, "Submit")
        for row, verdict in enumerate(["Keep", "Drop", "Keep"]):
            card.get_by_role("radio", name=verdict, exact=True).nth(row).click()
        press(card, "Submit")
        press(card, "Edit")
        card.get_by_role("textbox", name="code").fill(CODE.replace('"rows"', '"are kept"'))
        expect(card.locator("pre")).to_have_count(0)
        press(card, "Approve")
        expect(output.get_by_role("status").filter(has_text="Running the code")).to_be_visible()
        (notebook.path.parent / "go").touch()
        pick(card, "name")
        press(card, "Submit")
        expect(output).to_contain_text("All done.")
        press(card, "Finish")
        wait_until(notebook.page, lambda: len(notebook.sources()) == 4)

    story = ["Some look odd", "2 Keep, 1 Drop", "as edited", "kept.plot", "2 are kept", "Finished"]
    expect(output).to_contain_text(re.compile(".*".join(story), re.DOTALL), use_inner_text=True)
    expect(output.locator(".jp-RenderedImage img")).to_have_count(1)
    expect(output).not_to_contain_text(re.compile("Thinking|Running"))
    sent = json.dumps(api.received)
    assert not re.search("Zelda|Quill|Xavi|70707|80808|90909", sent)
    assert "df: DataFrame, shape (3, 2)" in sent
    assert "2 are kept" in sent
    assert "The user changed code" in sent
    assert notebook.sources()[3][1].endswith('# Sort by?\n# -> name\nprint(len(kept), "are kept")')

    notebook.run(2, "del kept, df_reviewed")
    notebook.run(3)
    expect(notebook.output(3)).to_contain_text("2 are kept")
