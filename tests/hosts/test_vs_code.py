"""A real kernel, with the messages that VS Code's Jupyter extension sends."""

import json

import nbformat
import pytest

from tests.support.kernel import WIDGET_VIEW, Kernel
from tests.support.vs_code import cell_uri, open_notebook

FIRST, SECOND = (f"{name} = askcard.ask('Name?', timeout=30).value" for name in ("a", "b"))
CELL = "from askcard.hosts.detect import *; seen = current_kernel().cell.id, notebook_path()"


def save(path, **cells):
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(code, id=id) for id, code in cells.items()]
    nbformat.write(notebook, path)


@pytest.fixture
def path(kernel):
    return open_notebook(kernel, "my analysis.ipynb")


def test_a_cell_has_an_id_only_if_it_is_the_one_saved_cell_with_its_code(kernel, path):
    def seen():
        kernel.run(f"# which?\n{CELL}", cell_id=cell_uri(path, 1)).ok()
        return kernel.value("seen")

    assert seen() == (None, str(path))
    save(path, other="1", mine=f"# which?\r\n{CELL}\r\n")
    assert seen() == ("mine", str(path))
    kernel.run("%reset -f").ok()
    assert seen() == ("mine", str(path))
    save(path, mine=f"# which?\n{CELL}", copy=f"# which?\n{CELL}")
    assert seen() == (None, str(path))
    save(path, mine="# edited since")
    assert seen() == (None, str(path))
    path.write_text('{"cells": [')
    assert seen() == (None, str(path))


@pytest.mark.parametrize("is_saved", [True, False], ids=["saved", "unsaved"])
def test_after_an_insert_and_a_reload_each_cell_replays_its_own_answer(kernel, path, is_saved):
    start = "askcard.Session(record='answers.jsonl').__enter__();"
    if is_saved:
        save(path, a=FIRST, b=SECOND)
    kernel.run(start).ok()
    for position, code, answer in [(1, FIRST, "one"), (2, SECOND, "two")]:
        cell = kernel.run(code, cell_id=cell_uri(path, position))
        kernel.card().submit(answer)
        cell.ok()

    save(path, new="import os", a=FIRST, b=SECOND)
    with Kernel(kernel.folder) as reloaded:
        open_notebook(reloaded, path.name)
        reloaded.run(f"import askcard; {start}").ok()
        for position, code in [(2, FIRST), (3, SECOND)]:
            reloaded.run(code, cell_id=cell_uri(path, position)).ok()
        assert reloaded.value("a, b") == ("one", "two")
    log = (kernel.folder / "answers.jsonl").read_text()
    assert "my analysis.ipynb" in log
    assert kernel.folder.name not in log
    assert "vscode" not in log


def test_a_draft_stays_with_its_cell_through_a_save_and_a_new_position(kernel, path):
    def draft_in(code, position, typed=""):
        cell = kernel.run(code, cell_id=cell_uri(path, position))
        card = kernel.card()
        found = card.opening_draft["answers"][0]["text"]
        if typed:
            card.type(typed)
        kernel.interrupt()
        cell.done()
        kernel.wait_for_idle(kernel.send("kernel_info_request", {}))
        return found

    assert draft_in(FIRST, 1, typed="half") == ""
    save(path, b=SECOND, a=FIRST)
    assert draft_in(SECOND, 1) == ""
    assert draft_in(FIRST, 2) == "half"


def test_running_an_edited_cell_again_cancels_the_card_that_it_opened(kernel, path):
    kernel.run("card = askcard.Card('Name?'); card", cell_id=cell_uri(path, 1)).ok()
    kernel.run("1", cell_id=cell_uri(path, 2)).ok()
    assert kernel.value("card.response") is None
    kernel.run("2", cell_id=cell_uri(path, 1)).ok()
    assert kernel.value("card.response.outcome") == "cancelled"


def test_a_cleared_card_is_displayed_again_and_leaves_one_record(kernel, path):
    cell = kernel.run(FIRST, cell_id=cell_uri(path, 1))
    kernel.card().tell({"type": "cleared"})
    kernel.card(load=False).submit("navy")
    gone, record = cell.ok().displays
    assert gone == {"text/plain": ""}
    assert "navy" in record["text/plain"]
    assert WIDGET_VIEW not in json.dumps(cell.outputs)


def test_a_missing_script_is_explained_by_vs_codes_own_setting(kernel, path):
    kernel.run("from askcard.hosts.notebook import loading; loading.VS_CODE_LOAD_SECONDS = 0.3")
    error = kernel.run(FIRST, cell_id=cell_uri(path, 1)).error
    assert "jupyter.widgetScriptSources" in error
    assert "restart Jupyter" not in error
