"""A waiting card can always be reached, and what is given to it is never wasted."""

from playwright.sync_api import expect

from tests.support.lab import pick, press, text_box

ASK = "import askcard; r = askcard.ask('Which colour?', options=['red', 'blue']); print(r.text)"
RESTORED = "Restored from your earlier draft"


def notice_of(notebook):
    return notebook.page.get_by_role("button", name="A question is waiting in test.ipynb")


def dock_of(notebook):
    return notebook.page.get_by_role("complementary", name="Waiting question")


def test_a_card_out_of_sight_has_a_notice_that_leads_to_it(lab):
    notebook = lab.open(ASK, *["\n" * 20] * 6)
    page, card, notice = notebook.page, notebook.card, notice_of(notebook)
    notebook.run_all()
    expect(notice).to_be_visible()
    expect(card).not_to_be_in_viewport()
    assert not page.evaluate("!!document.activeElement.closest('.ac-card, .ac-corner')")
    notice.click()
    expect(card).to_be_focused()
    expect(card).to_be_in_viewport(ratio=1)
    expect(notice).to_have_count(0)

    notebook.command("launcher:create")
    notice.click()
    expect(notebook.cell(0).get_by_role("group", name="Question")).to_be_focused()

    notebook.command("notebook:hide-all-cell-outputs")
    notice.click()
    expect(dock_of(notebook).get_by_role("group")).to_be_focused()
    page.keyboard.type("b\n")
    expect(page.locator(".ac-dock")).to_have_count(0)
    notebook.command("notebook:show-all-cell-outputs")
    expect(notebook.output(0)).to_contain_text("Option B: blue")


def test_a_floating_card_can_be_put_aside_and_goes_with_its_tab_or_kernel(lab):
    notebook = lab.open(ASK)
    page, dock = notebook.page, dock_of(notebook)
    notebook.run(0)
    text_box(notebook.card).fill("teal")
    notebook.command("notebook:clear-all-cell-outputs")
    expect(dock).to_contain_text("A cell in test.ipynb is waiting")
    press(dock, "Put aside")
    expect(notebook.card).to_have_count(0)
    notice_of(notebook).click()
    expect(text_box(dock)).to_have_value("teal")

    notebook.save()
    notebook.command("application:close")
    expect(page.locator(".jp-NotebookPanel, .ac-dock")).to_have_count(0)
    notebook.command("docmanager:open", path=notebook.path.relative_to(lab.folder).as_posix())
    expect(text_box(dock)).to_have_value("teal")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(page.locator(".ac-dock")).to_have_count(0)


def test_an_answer_outlives_a_rerun_and_a_draft_a_rename(lab):
    notebook = lab.open(ASK)
    card, dock = notebook.card, dock_of(notebook)
    notebook.run(0)
    pick(card, "blue")
    notebook.run(0)
    expect(dock).to_contain_text("the new card will be filled in")
    text_box(dock).fill("but darker")
    press(dock, "Submit")
    expect(notebook.output(0)).to_contain_text(RESTORED)
    expect(card.get_by_role("radio", name="blue")).to_be_checked()
    press(card, "Submit")
    expect(notebook.output(0)).to_contain_text("Custom answer: but darker")
    expect(notebook.output(0).locator("summary")).to_have_count(1)

    notebook.run(0)
    expect(text_box(card)).to_have_value("")
    text_box(card).fill("half a thought")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.context.rename('renamed.ipynb')")
    notebook.path = notebook.path.with_name("renamed.ipynb")
    notebook.restart()
    notebook.run(0, f"{ASK}\nimport os; print(os.environ['JPY_SESSION_NAME'])")
    expect(notebook.output(0)).to_contain_text(RESTORED)
    expect(text_box(card)).to_have_value("half a thought")
    press(card, "Submit")
    expect(notebook.output(0)).to_contain_text("renamed.ipynb")
    assert notebook.page.evaluate("Object.keys(localStorage).filter((k) => /^qw:/.test(k))") == []
