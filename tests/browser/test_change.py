"""Changing a replayed answer, and taking an offer, in JupyterLab."""

import shutil

import nbformat
from playwright.sync_api import expect

from askcard import read_log
from tests.support.lab import pick, press, text_box

ASK = """import askcard
session = askcard.Session(record="answers.jsonl")
r = session.ask({!r}, options={!r}, key="store", depends_on=(), refresh={})
print("got", r.answers[0].selected[0], r.answers[0].custom, r.source)"""
FORM = """import pydantic
fields = dict(name=(str, ...), epochs=(int, 10), **{})
print("got", session.form(pydantic.create_model("Run", **fields)))"""
STORES = ["SQLite", "Postgres"]


def test_an_answer_is_changed_refreshed_and_offered(lab):
    notebook = lab.open(ASK.format("Which store?", STORES, False))
    output, card = notebook.output(0), notebook.card
    change = output.get_by_role("button", name="Change", exact=True)
    advice = output.get_by_text("or ask with refresh=True")

    def in_force():
        rows = read_log(notebook.path.with_name("answers.jsonl"))
        return [row["answer"] for row in rows if row["in_force"]]

    def submit(printed):
        press(card, "Submit")
        expect(output).to_contain_text(printed)

    notebook.run()
    pick(card, "Postgres")
    text_box(card).fill("staging")
    submit("got Postgres staging person")
    change.click()
    expect(text_box(card)).to_have_value("staging")
    press(output, "Cancel")

    notebook.run(0, ASK.format("Where to?", STORES, False))
    expect(output).to_contain_text("The words that were answered: “Which store?”")
    expect(output).to_contain_text("Answered on ")
    expect(change).to_be_visible()
    expect(advice).to_be_hidden()
    for way_out in (["Cancel"], ["Decline all", "Decline"]):
        change.click()
        expect(card.get_by_role("radio", name="Postgres")).to_be_checked()
        expect(text_box(card)).to_have_value("staging")
        for button in way_out:
            press(output, button)
        expect(card).to_have_count(0)
        assert in_force() == ["Postgres; staging"]

    # The button comes back with the page, but not in a copy of the notebook.
    assert "widget-view" not in nbformat.writes(notebook.save())
    shutil.copy(notebook.path, copy := notebook.path.with_name("copy.ipynb"))
    notebook.reload()
    change.press("Enter")
    expect(card).to_be_focused()
    pick(card, "SQLite")
    submit("Run the cell again")
    assert in_force() == ["SQLite; staging"]
    notebook.command("docmanager:open", path=copy.relative_to(lab.folder).as_posix())
    shown = notebook.page.get_by_role("tabpanel", name="copy.ipynb")
    expect(shown.get_by_text("or ask with refresh=True")).to_be_visible()
    expect(shown.get_by_role("button", name="Change")).to_have_count(0)
    notebook.command("application:close")

    notebook.run()
    expect(output).to_contain_text("got SQLite staging replay")
    expect(change).to_be_visible()
    notebook.restart()
    expect(advice).to_be_visible()
    expect(change).to_have_count(0)

    notebook.run(0, ASK.format("Where to?", STORES, True))
    expect(card.get_by_role("radio", name="SQLite")).to_be_checked()
    pick(card, "Postgres")
    text_box(card).fill("")
    submit("got Postgres person")

    notebook.run(0, ASK.format("Which database?", ["DuckDB", *STORES], False))
    offer = card.get_by_role("note")
    expect(offer).to_contain_text("Last time: Postgres (")
    expect(offer).to_contain_text("Where to?")
    expect(card.locator("input:checked")).to_have_count(0)
    text_box(card).fill("typed first")
    press(card, "Use it")
    submit("got Postgres typed first person")
    assert in_force() == ["Postgres; typed first"]

    # In a form, the offer takes the place of the code's defaults, but not of what was typed.
    notebook.run(0, FORM.format({}))
    card.get_by_role("textbox").nth(0).fill("first")
    card.get_by_role("textbox").nth(1).fill("25")
    submit("got name='first' epochs=25")
    notebook.run(0, FORM.format("dict(seed=(int, 1))"))
    expect(offer).to_contain_text("depends_on")
    card.get_by_role("textbox").nth(0).fill("second")
    press(card, "Submit")
    expect(card).to_contain_text("last time's answer is offered")
    press(card, "Use these")
    submit("got name='second' epochs=25 seed=1")


TABLE = """import askcard
questions = [askcard.Question(name, options=["Keep", "Drop"]) for name in "abcde"]
print("got", *askcard.Session(record="answers.jsonl").ask(questions).values.values())"""
LOOK = """table => [table, ...table.querySelectorAll("thead, tbody, tr, th, td")].map(part => {
    const { textAlign, padding, margin, borderWidth, backgroundColor } = getComputedStyle(part);
    return [part.tagName, textAlign, padding, margin, borderWidth, backgroundColor];
})"""


def test_a_changed_table_looks_as_it_did_and_set_all_fills_its_skipped_rows(lab):
    notebook = lab.open(TABLE)
    output, card = notebook.output(0), notebook.card

    def look():
        card.get_by_role("button", name="Decline all").focus()
        notebook.page.mouse.move(0, 0)
        return card.get_by_role("table").evaluate(LOOK)

    notebook.run()
    card.get_by_role("radio", name="Drop").first.click()
    at_first = look()
    press(card, "Submit")
    expect(output).to_contain_text("got Drop None None None None")
    press(output, "Change")
    assert look() == at_first
    press(card, "Set all Keep")
    press(card, "Submit")
    expect(output).to_contain_text("Run the cell again")
    notebook.run()
    expect(output).to_contain_text("got Drop Keep Keep Keep Keep")
