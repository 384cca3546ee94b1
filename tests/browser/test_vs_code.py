"""The card in a stand-in for VS Code, on a real kernel."""

import pytest
from playwright.sync_api import expect

from tests.support.lab import press, text_box, wait_until
from tests.support.vs_code import start_vs_code


@pytest.fixture(scope="module")
def shared(lab_server):
    with start_vs_code(lab_server) as editor:
        yield editor


@pytest.fixture
def editor(shared):
    shared.clear_all_outputs()
    yield shared
    assert (shared.errors, shared.commands) == ([], [])


def answer(editor, question, text):
    expect(editor.card).to_contain_text(question)
    expect(text_box(editor.card)).to_be_focused()
    editor.page.keyboard.type(f"{text}\n")


@pytest.mark.parametrize("lag", [100, 0], ids=["record-first", "ending-first"])
def test_the_next_card_and_each_turn_of_a_chat_get_the_focus(editor, lag):
    editor.outputs.evaluate(f"host.widgetLag = {lag}")
    editor.run(
        "print([askcard.ask(f'Name {n}?').value for n in (1, 2)])\n"
        "askcard.Session(hint=False).chat(lambda said: f'You said {said}.', until='user');"
    )
    text_box(editor.card).click()
    answer(editor, "Name 1?", "ax")
    answer(editor, "Name 2?", "xb")
    body = editor.outputs.locator("body")
    expect(body).to_contain_text("['ax', 'xb']")
    for said in ("xylem", "oxen"):
        answer(editor, "", said)
        expect(body).to_contain_text(f"You said {said}.")
    editor.card.get_by_role("button", name="Finish").click()
    expect(editor.card).to_have_count(0)


def test_a_card_does_not_take_the_focus_from_an_editor(editor, tmp_path):
    go = tmp_path / "go"
    editor.run(
        "import os, time; askcard.ask('One?')\n"
        f"while not os.path.exists({str(go)!r}): time.sleep(0.02)\n"
        "print('got', askcard.ask('Two?').value)"
    )
    text_box(editor.card).click()
    answer(editor, "One?", "a")
    expect(editor.card).to_have_count(0)
    cell_editor = editor.page.get_by_label("Cell editor")
    cell_editor.click()
    go.touch()
    expect(editor.card).to_contain_text("Waiting for your answer")
    expect(cell_editor).to_be_focused()
    editor.outputs.evaluate("window.focus()")
    expect(editor.card).to_be_focused()
    editor.page.keyboard.type("xx\n")
    expect(editor.outputs.locator("body")).to_contain_text("got xx")


def test_a_long_table_is_as_high_as_on_a_screen_and_scrolls_to_a_refusal(editor):
    editor.run(
        "rows = [askcard.Question(f'Row {n}?', options=['keep', 'drop']) for n in range(60)]\n"
        "rows.append(askcard.Question('Last?', options=['keep', 'drop'], required=True))\n"
        "askcard.ask(rows, layout='table');"
    )
    expect(editor.card.get_by_role("button", name="Submit")).to_be_in_viewport()
    press(editor.card, "Submit")
    expect(editor.card.locator(".ac-problem").last).to_be_in_viewport(ratio=0.9)
    press(editor.card, "Decline all")
    expect(editor.card).to_have_count(0)


def test_a_cleared_card_comes_back_with_its_draft_and_nothing_floats(editor):
    editor.page.clock.install()
    editor.run("print('\\n'.join(['got', askcard.ask('Name?').value]))")
    text_box(editor.card).fill("half")
    for _ in range(2):
        editor.clear_all_outputs()
        expect(text_box(editor.card)).to_have_value("half")
        expect(text_box(editor.card)).to_be_focused()

    outputs = editor.outputs.locator("#outputs")
    outputs.evaluate("(outputs) => { outputs.style.marginTop = '8000px' }")
    expect(editor.card).not_to_be_in_viewport()
    editor.outputs.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    editor.page.clock.run_for(3000)
    expect(editor.outputs.locator(".ac-corner")).to_have_count(0)
    outputs.evaluate("(outputs) => { outputs.style.marginTop = '' }")
    editor.page.keyboard.press("Enter")
    expect(outputs).to_contain_text("got half")
    expect(outputs.locator("summary")).to_have_count(1)


def test_a_card_cleared_before_it_was_drawn_comes_back_and_its_draft_outlives_an_edit(editor):
    editor.page.clock.install()
    editor.outputs.evaluate("host.isFarOff = true")
    editor.run("askcard.ask('Plan?');")
    editor.outputs.wait_for_function("host.undrawn === 1")
    editor.clear_all_outputs()
    editor.outputs.evaluate("host.isFarOff = false")
    wait_until(editor.page, lambda: editor.page.clock.run_for(5000) or editor.card.count())
    text_box(editor.card).fill("half a plan")
    editor.interrupt()
    expect(editor.outputs.locator("#outputs")).to_contain_text("KeyboardInterrupt")

    editor.run("plan = askcard.ask('Plan?')")
    expect(text_box(editor.card)).to_have_value("half a plan")
    press(editor.card, "Submit")
    expect(editor.card).to_have_count(0)
