"""A draft that a browser stored for the first release opens under the same key."""

import json

import nbformat
from playwright.sync_api import expect

from tests.release.scenes import FILES
from tests.support.lab import press, write_notebook

DRAFT_CELL = """\
import askcard
from askcard import Question
questions = [
    Question("Exports?", options=["CSV", "JSON", "XML"], multi=True),
    Question("Workers?", type=int, min=1, max=8),
    Question("Name?"),
]
with askcard.Session("release"):
    response = askcard.ask(questions)
print([(answer.selected, answer.custom) for answer in response.answers])
"""


def open_draft_notebook(lab):
    """The cell's id is part of the draft's key."""
    cell = nbformat.v4.new_code_cell(DRAFT_CELL, id="asks")
    path = write_notebook(lab.folder / "draft.ipynb", [])
    notebook = nbformat.read(path, 4)
    notebook.cells.append(cell)
    nbformat.write(notebook, path)
    return lab.open_file(path)


def test_a_released_draft_is_restored_and_submitted(lab):
    notebook = open_draft_notebook(lab)
    notebook.page.evaluate(
        """(stored) => Object.entries(stored).forEach(([key, value]) =>
            localStorage.setItem(key, JSON.stringify({ ...value, saved_at: Date.now() })))""",
        json.loads((FILES / "local-storage.json").read_text(encoding="utf-8")),
    )
    notebook.run(0)
    expect(notebook.card).to_contain_text("Restored from your earlier draft")
    press(notebook.card, "Submit")
    expect(notebook.output(0)).to_contain_text(
        "[(('CSV', 'XML'), 'zipped'), ((), '4'), ((), 'Größe 😀')]"
    )
