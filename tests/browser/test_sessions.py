"""A chat, its replay after a restart, and calling for attention."""

import re

from playwright.sync_api import expect

from tests.support.lab import pick, press, text_box

CHAT = """import askcard
replies = iter([
    "I read the file.\\n\\nWhich store?\\n\\nA. SQLite\\nB. Postgres",
    "Which key?\\n\\nA. id\\nB. email",
    "The table is ready. What should I call it?",
    "All **done**.",
])
with askcard.Session(record="answers.jsonl") as session:
    result = session.chat(lambda message: next(replies), "Load <my> data")"""
REPORT = "print(result.stopped, [(r.value, r.source) for r in session.history])"


def test_a_chat_of_three_rounds_is_replayed_after_a_restart(lab):
    notebook = lab.open(CHAT, REPORT)
    notebook.run_all()
    pick(notebook.card, "Postgres")
    expect(notebook.output(0).get_by_text("I read the file.")).to_have_count(1)
    press(notebook.card, "Submit")
    pick(notebook.card, "email")
    press(notebook.card, "Submit")
    expect(notebook.card).to_contain_text("What should I call it?")
    text_box(notebook.card).fill("sales")
    press(notebook.card, "Submit")
    report = "finished [('Postgres', '{0}'), ('email', '{0}'), ('sales', '{0}')]"
    expect(notebook.output(1)).to_have_text(report.format("person"))
    expect(notebook.output(0)).to_contain_text("Load <my> data")
    expect(notebook.output(0)).to_contain_text("All done.")
    expect(notebook.output(0)).not_to_contain_text("Letter the options")

    notebook.restart()
    notebook.run_all()
    expect(notebook.output(1)).to_have_text(report.format("replay"))
    expect(notebook.output(0).locator("summary")).to_contain_text(["(replay)"] * 3)


STREAM = """import askcard, pathlib, time
def agent(message):
    yield "Which store?\\n\\nA. SQLite\\n"
    yield "B. Post"
    while not pathlib.Path("go").exists(): time.sleep(0.02)
    yield "gres"
print(askcard.Session().chat(agent, "Go").stopped)"""


def test_a_stream_shows_as_it_arrives_and_its_card_only_at_the_end(lab):
    notebook = lab.open(STREAM)
    notebook.run_all()
    expect(notebook.output(0)).to_contain_text("B. Post")
    expect(notebook.card).to_have_count(0)
    notebook.path.with_name("go").touch()
    expect(notebook.card.get_by_role("radio", name="Postgres")).to_be_visible()
    expect(notebook.output(0).get_by_text("SQLite")).to_have_count(1)
    press(notebook.card, "Decline all")
    expect(notebook.output(0)).to_contain_text("declined")


# Headless Chromium hides no tab and plays no sound, so the page reports both.
SPY = """
Object.defineProperty(document, "hidden", { get: () => !!window.isAway });
window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () { window.tones += 1; start.call(this); };
"""


def test_a_hidden_tab_is_marked_while_a_question_waits_and_a_chime_is_optional(lab):
    def look_away(is_away):
        notebook.page.evaluate(
            "(is) => { window.isAway = is; document.dispatchEvent(new Event('visibilitychange')) }",
            is_away,
        )

    marked = re.compile("^● ")
    notebook = lab.open(
        "import askcard; askcard.ask('One?'); askcard.Session(chime=True).ask('Two?');",
        init_script=SPY,
    )
    notebook.run_all()
    expect(notebook.card).to_contain_text("One?")
    expect(notebook.page).not_to_have_title(marked)
    look_away(True)
    expect(notebook.page).to_have_title(marked)
    look_away(False)
    expect(notebook.page).not_to_have_title(marked)
    assert notebook.page.evaluate("window.tones") == 0

    look_away(True)
    press(notebook.card, "Decline all")
    expect(notebook.card).to_contain_text("Two?")
    expect(notebook.page).to_have_title(marked)
    assert notebook.page.evaluate("window.tones") == 1
    press(notebook.card, "Decline all")
    expect(notebook.page).not_to_have_title(marked)
