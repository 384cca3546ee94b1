"""The record of a settled card, with no kernel, in an untrusted notebook and in an export."""

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.support.lab import pick, press, text_box

ASK = """import askcard
r = askcard.ask("I compared two plans.\\n\\nWhich plan?\\n\\nA. $5 or $10\\nB. Free")"""


def check_record(place):
    summary = place.locator("summary")
    expect(summary).to_contain_text("Answered")
    expect(summary).to_contain_text("$5 or $10 + “<b>for now</b>”")
    for hidden in ("I compared two plans.", "B. Free"):
        expect(place.get_by_text(hidden, exact=True)).to_be_hidden()
    summary.click()
    for shown in ("I compared two plans.", "B. Free"):
        expect(place.get_by_text(shown, exact=True)).to_be_visible()
    expect(place.locator("mjx-container")).to_have_count(0)


def test_the_record_reads_without_the_kernel(lab, browser):
    notebook = lab.open(ASK)
    notebook.run_all()
    pick(notebook.card, "$5 or $10")
    text_box(notebook.card).fill("<b>for now</b>")
    press(notebook.card, "Submit")
    check_record(notebook.output(0))
    saved = notebook.save()
    assert "widget-view" not in nbformat.writes(saved)

    # Any change breaks the notebook's signature, so that this copy is untrusted.
    saved.cells[0].source += "  # reopened"
    nbformat.write(saved, copy := notebook.path.with_name("copy.ipynb"))
    reopened = lab.open_file(copy)
    assert not reopened.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
    check_record(reopened.output(0))

    with browser.new_context(offline=True, java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(HTMLExporter().from_notebook_node(saved)[0])
        check_record(page.locator(".jp-OutputArea"))


def test_a_card_ends_as_static_output_but_a_placed_one_keeps_its_widget(lab):
    notebook = lab.open(
        "import askcard, ipywidgets; shown = askcard.Card('Shown?', options=['a', 'b']); shown",
        "placed = askcard.Card('Placed?', options=['c', 'd']); ipywidgets.VBox([placed])",
        "print(shown.response.value, placed.response.value, shown.comm, bool(placed.comm))",
    )
    for index, label in enumerate("bd"):
        notebook.run(index)
        pick(notebook.cell(index), label)
        press(notebook.cell(index), "Submit")
        expect(notebook.output(index).locator("summary")).to_contain_text("Answered")
    notebook.run(2)
    expect(notebook.output(2)).to_have_text("b d None True")
    kinds = [list(cell.outputs[0].data) for cell in notebook.save().cells[:2]]
    assert ["widget-view" in str(kind) for kind in kinds] == [False, True]
