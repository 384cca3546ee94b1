"""The shipped notebooks, used as their text tells a person to."""

import re
import shutil

import nbformat
from playwright.sync_api import expect

from tests.browser.card_driver import wait_out_cooldown
from tests.support.kernelspecs import NEWEST, ROOT
from tests.support.lab import pick, press


def open_copy(lab, name, folder=None):
    left_by_a_demo = shutil.ignore_patterns(
        "clean_a_table_answers.jsonl", "quickstart_answers.jsonl"
    )
    folder = lab.folder / (folder or name)
    shutil.copytree(ROOT / "notebooks", folder, ignore=left_by_a_demo)
    notebook = nbformat.read(path := folder / f"{name}.ipynb", as_version=4)
    notebook.metadata.kernelspec.name = NEWEST
    nbformat.write(notebook, path)
    return lab.open_file(path), {cell.id: index for index, cell in enumerate(notebook.cells)}


def waiting(notebook, asked):
    card = notebook.card.filter(has_text=asked)
    wait_out_cooldown(card)
    return card


def test_the_quickstart(lab):
    notebook, cells = open_copy(lab, "quickstart")
    notebook.run_all()
    chat = notebook.output(cells["chat"])
    card = waiting(notebook, "Which column identifies a customer?")
    expect(card).to_contain_text("Northwind Trading Ltd")
    pick(card, "customer_id")
    press(card, "Submit")
    card = waiting(notebook, "drop_duplicates('customer_id')")
    press(card, "Approve")
    card = waiting(notebook, "Are these incomes real?")
    for row, verdict in enumerate(["Drop", "Drop", "Keep", "Drop"]):
        card.get_by_role("radio", name=verdict).nth(row).click()
    press(card, "Submit")
    card = waiting(notebook, "the income is missing")
    expect(card).to_contain_text("Lantern Books")
    pick(card, "Fill in the median")
    press(card, "Submit")
    press(waiting(notebook, "fillna"), "Approve")
    expect(chat).to_contain_text("Done: 7 rows are left")
    expect(chat.get_by_role("row").last).to_contain_text(re.compile("Castle Print.*54600", re.S))
    expect(notebook.output(cells["source"])).to_contain_text("# -> Fill in the median")
    card = waiting(notebook, "Which column do you want")
    pick(card, "town")
    expect(card.locator("img").first).to_be_visible()
    press(card, "Submit")
    expect(notebook.output(cells["choose"])).to_contain_text("town has 6 different values")
    expect(notebook.output(cells["log"])).to_contain_text("Fill in the median")

    notebook.restart()
    notebook.run_all()
    press(waiting(notebook, "drop_duplicates('customer_id')"), "Approve")
    press(waiting(notebook, "fillna"), "Approve")
    expect(chat).to_contain_text("Done: 7 rows are left")
    expect(chat.get_by_role("button", name="Change")).to_have_count(3)
    expect(notebook.output(cells["choose"])).to_contain_text("(replay)")


def test_the_quickstart_by_typing_alone(lab):
    notebook, cells = open_copy(lab, "quickstart", "typed")
    notebook.run_all()
    chat, keyboard = notebook.output(cells["chat"]), notebook.page.keyboard

    def answer(asked, typed):
        waiting(notebook, asked).locator(".ac-title").click()
        keyboard.type(typed)

    answer("Which column identifies a customer?", "customer_id\n")
    answer("drop_duplicates('customer_id')", "approve\n\n")
    expect(waiting(notebook, "Are these incomes real?").get_by_role("grid")).to_be_focused()
    keyboard.type("ddkd")
    keyboard.press("Control+Enter")
    answer("the income is missing", "do not drop those rows\n")
    expect(chat).to_contain_text("I am only a script")
    answer("the income is missing", "not Option B\n")
    expect(chat.get_by_text("I am only a script")).to_have_count(2)
    answer("the income is missing", "drop those rows\n")
    answer("dropna", "approve\n\n")
    expect(chat).to_contain_text("Done: 4 rows are left")
    answer("Which column do you want", "name\n")
    expect(notebook.output(cells["choose"])).to_contain_text("name has 12 different values")


def test_the_wide_table(lab):
    notebook, _ = open_copy(lab, "wide_table")
    notebook.run_all()
    card = notebook.card
    card.get_by_role("searchbox").fill("error")
    press(card, "Select all matching")
    press(card, "Submit")
    press(card, "Use recommendations for the rest")
    press(card, "Submit")
    card.get_by_role("textbox", name="Folds").fill("3")
    press(card, "Submit")
    pick(card, "logistic")
    expect(card.get_by_label("Preview", exact=True).get_by_role("img")).to_be_visible()
    press(card, "Submit")
    expect(card).to_have_count(0)
    notebook.wait_for_idle()
    outputs = {cell.id: cell.get("outputs") for cell in notebook.save().cells}
    assert outputs["drop"][-1].text == "20 columns are left\n"
    assert "LogisticRegression" in outputs["ship"][-1].text


def test_answers_change_the_agent_sessions_result_and_are_replayed(lab):
    notebook, cells = open_copy(lab, "agent_session")
    chat = notebook.output(cells["chat"])
    notebook.run_all()
    expect(chat).to_contain_text("6 rows are left, with a total of 584")

    source = notebook.sources()[cells["table"]][1]
    notebook.run(cells["table"], source.replace("ASK_AGAIN = False", "ASK_AGAIN = True"))
    notebook.run(cells["chat"])
    pick(notebook.card, "Keep the first")
    press(notebook.card, "Next")
    pick(notebook.card, "Drop those orders")
    press(notebook.card, "Submit")
    pick(notebook.card, "Remove the order")
    press(notebook.card, "Submit")
    expect(chat).to_contain_text("3 rows are left, with a total of 260")

    notebook.run(cells["table"], source)
    notebook.restart()
    notebook.run_all()
    expect(chat.locator("summary")).to_contain_text(["(replay)"] * 2)
    expect(chat).to_contain_text("3 rows are left, with a total of 260")


def test_cleaning_a_table_and_changing_a_replayed_verdict(lab):
    notebook, cells = open_copy(lab, "clean_a_table")
    notebook.run_all()
    card, keyboard = notebook.card, notebook.page.keyboard

    def decide(asked, keys):
        expect(card).to_contain_text(asked)
        wait_out_cooldown(card)
        card.get_by_role("grid").focus()
        keyboard.type(keys)
        press(card, "Submit")

    badge = card.get_by_text("Suggested: customer_id")
    assert badge.evaluate("badge => badge.scrollWidth <= badge.clientWidth")
    decide("Which field is each column?", " " * 5)
    decide("Is this the same company?", "sds")
    decide("Keep the customer?", "kdd")
    expect(notebook.output(cells["log"])).to_contain_text("9 rows came in, and 5 are left.")
    notebook.run_all()
    incomes = notebook.output(cells["incomes"])
    expect(incomes).to_contain_text("Reviewed (replay)")
    press(incomes, "Change")
    expect(card.get_by_role("radio", name="Drop", checked=True)).to_have_count(2)
    card.get_by_role("radio", name="Keep").last.click()
    press(card, "Submit")
    expect(incomes).to_contain_text(re.compile("Changed.*2 Keep, 1 Drop"))
    notebook.run_all()
    expect(notebook.output(cells["log"])).to_contain_text("9 rows came in, and 6 are left.")
