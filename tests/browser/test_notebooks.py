"""The shipped notebooks, used as their text tells a person to."""

import re
import shutil

import nbformat
from playwright.sync_api import expect

from tests.support.kernelspecs import NEWEST, ROOT
from tests.support.lab import pick, press


def open_copy(lab, name):
    left_by_a_demo = shutil.ignore_patterns("quickstart_answers.jsonl")
    folder = shutil.copytree(ROOT / "notebooks", lab.folder / name, ignore=left_by_a_demo)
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
