"""The shipped notebooks, used as their text tells a person to."""

import shutil

import nbformat
from playwright.sync_api import expect

from tests.support.kernelspecs import NEWEST, ROOT
from tests.support.lab import pick, press, text_box


def open_copy(lab, name):
    folder = shutil.copytree(ROOT / "notebooks", lab.folder / name)
    notebook = nbformat.read(path := folder / f"{name}.ipynb", as_version=4)
    notebook.metadata.kernelspec.name = NEWEST
    nbformat.write(notebook, path)
    return lab.open_file(path), {cell.id: index for index, cell in enumerate(notebook.cells)}


def test_the_quickstart(lab):
    notebook, cells = open_copy(lab, "quickstart")
    notebook.run_all()
    card = notebook.card
    pick(card, "days_active")
    press(card, "Next")
    press(card, "Skip")
    text_box(card).fill("orders_clean")
    press(card, "Submit")
    expect(notebook.output(cells["text"])).to_contain_text("Custom answer: orders_clean")
    text_box(card).fill("2")
    press(card, "Submit")
    expect(card).to_contain_text("Enter a number from 0 to 1.")
    text_box(card).fill("0.4")
    press(card, "Submit")
    pick(card, "Yes")
    press(card, "Submit")
    expect(card).to_contain_text("Which charts")
    outputs = {cell.id: cell.get("outputs") for cell in notebook.save().cells}
    assert (outputs["own"][-1].text, outputs["confirm"][-1].text) == ("0.4\n", "True\n")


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
