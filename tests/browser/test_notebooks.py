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


def test_the_quickstart(lab):
    notebook, cells = open_copy(lab, "quickstart")
    notebook.run_all()
    card, chat = notebook.card, notebook.output(cells["chat"])
    pick(card, "drop those rows")
    press(card, "Submit")
    expect(card).to_contain_text("I tried two models on 426 patients.")
    pick(card, "Random forest")
    press(card, "Submit")
    press(card, "Edit")
    card.get_by_role("textbox", name="path").fill("mine.csv")
    press(card, "Approve")
    expect(chat).to_contain_text(re.compile(r"Random forest is off by \d+ points.*mine\.csv"))
    assert len(notebook.path.with_name("mine.csv").read_text().splitlines()) == 427
    pick(card, "bp")
    expect(card.locator("img").first).to_be_visible()
    press(card, "Submit")
    expect(notebook.output(cells["choose"])).to_contain_text(
        "bp correlates with progression at 0.44"
    )
    expect(notebook.output(cells["log"])).to_contain_text("Random forest")


def test_the_quickstart_by_typing_alone(lab):
    notebook, cells = open_copy(lab, "quickstart", "typed")
    notebook.run_all()
    chat, keyboard = notebook.output(cells["chat"]), notebook.page.keyboard

    def answer(asked, typed):
        card = notebook.card.filter(has_text=asked)
        wait_out_cooldown(card)
        card.locator(".ac-title").click()
        keyboard.type(typed)

    answer("BMIs are above 35", "do not cap them\n")
    answer("I am only a script", "drop those rows\n")
    answer("I tried two models on 426 patients.", "not Option B\n")
    answer("I am only a script", "Random forest\n")
    answer("save_predictions", "approve\n\n")
    expect(chat).to_contain_text(re.compile(r"Random forest is off by \d+ points.*predictions.csv"))
    answer("Which measurement", "age\n")
    expect(notebook.output(cells["choose"])).to_contain_text("age correlates with progression")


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
