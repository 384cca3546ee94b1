"""A page reload in the middle of a wait."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.kernelspecs import KERNELS
from tests.support.lab import CARD_NAME, pick, press, text_box

TWO_ASKS = """import askcard
first = askcard.ask("Which colour?", options=["red", "blue"])
second = askcard.ask("Which name?")
print("the end")"""
REPORT = "print(first.answers[0].selected, first.answers[0].custom, second.value)"


def start_answering(notebook):
    notebook.run(0)
    pick(notebook.card, "blue")
    text_box(notebook.card).fill("but darker")


def finish_answering(notebook, place):
    card = place.get_by_role("group", name=CARD_NAME)
    expect(text_box(card)).to_have_value("but darker")
    expect(card.get_by_role("radio", name="blue")).to_be_checked()
    press(card, "Submit")
    expect(card).to_contain_text("Which name?")
    text_box(card).fill("navy")
    press(card, "Submit")
    expect(notebook.card).to_have_count(0)
    expect(notebook.output(0)).to_contain_text("the end")
    notebook.run(1)
    expect(notebook.output(1)).to_have_text("('blue',) but darker navy")
    expect(notebook.output(0).locator("summary")).to_contain_text(["blue", "navy"])
    one, two, end = [text for text in saved_texts(notebook) if text]
    assert ("Option B: blue" in one, "navy" in two, end) == (True, True, "the end\n")


def saved_texts(notebook):
    saved = notebook.save()
    assert "widget-view" not in nbformat.writes(saved)
    return [output.get("text") or output.data["text/plain"] for output in saved.cells[0].outputs]


@pytest.mark.parametrize(
    ("version", "subshells"), [*((version, False) for version in KERNELS), (KERNELS[-1], True)]
)
def test_a_saved_card_comes_back_in_its_cell_and_takes_later_questions(lab, version, subshells):
    notebook = lab.open(TWO_ASKS, REPORT, kernel=version, subshells=subshells)
    start_answering(notebook)
    assert "B. blue" in saved_texts(notebook)[0]
    expect(text_box(notebook.card)).to_be_focused()
    notebook.reload()
    finish_answering(notebook, notebook.cell(0))


@pytest.mark.parametrize("version", [KERNELS[0], KERNELS[-1]])
def test_an_unsaved_card_comes_back_over_the_page(lab, version):
    notebook = lab.open(TWO_ASKS, REPORT, kernel=version)
    start_answering(notebook)
    notebook.reload()
    finish_answering(notebook, notebook.page.get_by_role("complementary", name="Waiting question"))


def test_cells_queued_before_a_reload_keep_their_output_and_no_draft_is_saved(lab):
    ask = "import askcard; said = [askcard.ask('Which name?').value]"
    report, ask_again = "print(said)", "said.append(askcard.ask('And then?').value)"
    saving_state = {"../@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True}}
    notebook = lab.open(ask, report, ask_again, report, "1 / 0", settings=saving_state)
    notebook.run_all()
    text_box(notebook.card).fill("navy")
    notebook.page.wait_for_function("JSON.stringify(localStorage).includes('navy')")
    saved = notebook.save()
    assert "Which name?" in str(saved.metadata.widgets)
    assert "navy" not in nbformat.writes(saved)
    notebook.reload()
    expect(text_box(notebook.cell(0))).to_have_value("navy")
    press(notebook.cell(0), "Submit")
    text_box(notebook.cell(2)).fill("teal")
    press(notebook.cell(2), "Submit")
    expect(notebook.output(4)).to_contain_text("ZeroDivisionError")
    expect(notebook.output(1)).to_have_text("['navy']")
    expect(notebook.output(3)).to_have_text("['navy', 'teal']")
    (record,) = notebook.outputs(2)
    assert "teal" in record["data"]["text/plain"]
    assert [cell.execution_count for cell in notebook.save().cells[1:]] == [2, 3, 4, 5]


def test_a_card_whose_output_was_cleared_or_captured_still_reaches_the_person(lab):
    notebook = lab.open("import askcard; r = askcard.ask('Which name?')", "print(r.value)")
    notebook.run_all()
    text_box(notebook.card).fill("navy")
    notebook.command("notebook:clear-all-cell-outputs")
    dock = notebook.page.get_by_role("complementary", name="Waiting question")
    expect(text_box(dock)).to_have_value("navy")
    press(dock, "Submit")
    expect(notebook.output(1)).to_have_text("navy")
    expect(dock).to_have_count(0)


def test_a_card_far_out_of_view_is_waited_for(lab):
    ask = (
        "import askcard; from askcard.hosts.notebook import loading; loading.LOAD_SECONDS = 5\n"
        "print('=>', askcard.ask('Which name?', timeout=8).outcome)"
    )
    windowed = {"notebook-extension/tracker": {"windowingMode": "full"}}
    notebook = lab.open(*["\n" * 20] * 30, ask, settings=windowed)
    notebook.page.evaluate(
        """async () => {
            const { content, sessionContext } = window.jupyterapp.shell.currentWidget;
            const cell = content.widgets.at(-1);
            await cell.constructor.execute(cell, sessionContext);
        }"""
    )
    outputs = notebook.save().cells[-1].outputs
    assert outputs[-1].text == "=> timed_out\n"
