"""A chat that goes on until the person finishes it, read as a conversation."""

import re

from playwright.sync_api import expect

from tests.support.lab import pick, press, text_box

CHAT = """import askcard
from IPython.display import HTML, display
def agent(message):
    if "plot" in message:
        yield "Drawing it."
        display(HTML("<b>The figure</b>"))
        yield "Saved it." if askcard.approve("save") else "Not saved."
    elif "Postgres" in message:
        yield "Loaded."
    else:
        yield "I read the file.\\n\\nWhich store?\\n\\nA. SQLite\\nB. Postgres"
print("Starting")
result = askcard.Session(record="answers.jsonl").chat(agent, until="user")
print(result.stopped)"""
STORY = [
    "Starting",
    "Load <my> data",
    "I read the file.",
    "Answered",
    "Postgres",
    "Loaded.",
    "now plot it",
    "Drawing it.",
    "The figure",
    "Approved",
    "Saved it.",
    "finished",
]


def in_order(parts):
    return re.compile(".*".join(map(re.escape, parts)), re.DOTALL)


def send(output, message):
    text_box(output).fill(message)
    press(output, "Submit")


def test_it_reads_from_top_to_bottom_while_running_after_a_reload_and_when_saved(lab):
    notebook = lab.open(CHAT)
    output = notebook.output(0)
    notebook.run_all()
    send(output, "Load <my> data")
    pick(output, "Postgres")
    notebook.save()
    press(output, "Submit")
    expect(output).to_contain_text("Loaded.")
    text_box(output).fill("now plot")
    press(output, "Finish")
    expect(output).to_contain_text("Submit or clear your message")
    expect(output).to_contain_text(in_order(STORY[:6]), use_inner_text=True)

    notebook.reload()
    expect(output).to_contain_text(in_order(STORY[:6]), use_inner_text=True)
    expect(text_box(output)).to_have_value("now plot")
    send(output, "now plot it")
    press(output, "Approve")
    press(output, "Finish")
    expect(output).to_contain_text(in_order(STORY), use_inner_text=True)
    assert output.inner_text().count("Load <my> data") == 1

    assert "widget-view" not in str(notebook.save().cells[0].outputs)
    notebook.restart()
    notebook.reload()
    expect(output).to_contain_text(in_order(STORY), use_inner_text=True)

    notebook.wait_for_idle()
    notebook.run_all()
    press(output, "Reject")  # all before it is replayed, but never an approval
    expect(output).to_contain_text(in_order(["replay", "Not saved.", "Finish"]))


ASYNC_CHAT = """import askcard, asyncio
from IPython.display import HTML, display
async def agent(message):
    yield "Working."
    if "wait" in message:
        yield " Still at it."
        await asyncio.Event().wait()
    print("A tool printed")
    display(HTML("<b>The figure</b>"))
    yield "Saved it." if await askcard.approve_async("save") else "Not saved."
askcard.Session().chat(agent, "Plot it", until="user")"""


def test_an_async_agent_s_turn_outlasts_two_reloads_and_an_interrupt(lab):
    story = ["Working.", "A tool printed", "The figure", "Approved", "Saved it."]
    notebook = lab.open(ASYNC_CHAT)
    output = notebook.output(0)
    notebook.run_all()
    expect(notebook.card).to_be_visible()
    notebook.reload()
    press(output, "Approve")
    expect(output).to_contain_text(in_order(story), use_inner_text=True)
    notebook.reload()
    send(output, "now wait")
    expect(output).to_contain_text("Still at it.")
    notebook.interrupt()
    story += ["now wait", "Working. Still at it.", "KeyboardInterrupt"]
    expect(output).to_contain_text(in_order(story), use_inner_text=True)
    assert output.inner_text().partition("KeyboardInterrupt")[0].count("The figure") == 1
