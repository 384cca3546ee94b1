"""The footer under the first card that a person ever sees."""

import json

import pytest
from playwright.sync_api import expect

from askcard.session import preferences
from tests.support.lab import pick, press, text_box, wait_until

ASK = "askcard.ask('Which colour?', options=['red', 'blue']);"


@pytest.fixture(scope="module")
def shared(lab_server):
    return lab_server.open("", "")


@pytest.fixture
def notebook(shared, config_dir):
    """Its kernel has the same new, empty config folder as the test."""
    shared.command("notebook:clear-all-cell-outputs")
    setup = f"import askcard, os; os.environ['ASKCARD_CONFIG_DIR'] = {str(config_dir)!r}"
    shared.run(1, f"{setup}; print('ready')")
    expect(shared.output(1)).to_have_text("ready")
    yield shared
    shared.interrupt()  # a test that fails may leave a card waiting
    shared.wait_for_idle()


def footer_of(notebook):
    return notebook.page.get_by_role("group", name="Question permission")


def assert_attached(above, footer):
    expect(above).to_have_css("border-bottom-left-radius", "0px")
    expect(footer).to_have_css("border-top-left-radius", "0px")
    upper, lower = above.bounding_box(), footer.bounding_box()
    assert lower["y"] == pytest.approx(upper["y"] + upper["height"], abs=1)
    assert (lower["x"], lower["width"]) == pytest.approx((upper["x"], upper["width"]), abs=1)


def test_it_is_as_wide_as_a_card_with_a_preview(notebook):
    notebook.run(0, "askcard.choose('Which colour?', ['red', 'blue'], preview=str.upper)")
    expect(notebook.card.get_by_role("group", name="Preview")).to_be_visible()
    assert_attached(notebook.card, footer_of(notebook))
    pick(notebook.card, "red")
    press(notebook.card, "Submit")


def test_it_is_attached_to_the_first_card_and_its_record_and_then_never_shown(notebook):
    notebook.run(0, ASK)
    footer = footer_of(notebook)
    expect(footer.get_by_role("option")).to_have_text(
        ["Never ask", "Ask unless auto-approve", "Always ask"]
    )
    expect(footer.get_by_role("combobox")).to_have_value("always")
    assert_attached(notebook.card, footer)
    wait_until(notebook.page, lambda: preferences.load().footer_shown)
    pick(notebook.card, "red")
    press(notebook.card, "Submit")
    record = notebook.output(0).locator("details")
    assert_attached(record, footer)
    record.locator("summary").click()
    assert_attached(record, footer)
    assert "widget-view" not in json.dumps(notebook.save())
    expect(footer).to_be_visible()

    notebook.run(1, ASK)
    press(notebook.card, "Decline all")
    expect(notebook.output(1)).to_contain_text("Declined")
    expect(footer).to_have_count(0)
    assert "widget-view" not in json.dumps(notebook.save())


def test_a_skipped_card_has_it_too_and_choosing_saves_and_hides_it(notebook):
    preferences.update(lambda saved: saved.with_profile("work", permission="unless_auto_approve"))
    session = "askcard.Session(profile='work', auto_approve=True, on_event=events.append)"
    notebook.run(0, f"events = []\nwith {session}: {ASK}")
    expect(notebook.output(0)).to_contain_text("Skipped by policy")
    dropdown = footer_of(notebook).get_by_role("combobox")
    expect(dropdown).to_have_value("unless_auto_approve")
    preferences.update(lambda saved: saved.with_profile("work", permission="never"))
    expect(dropdown).to_have_value("never")
    dropdown.press("ArrowDown")
    dropdown.press("ArrowDown")
    assert preferences.load().profile("work").permission == "never"
    dropdown.press("Enter")
    expect(footer_of(notebook)).to_have_count(0)
    assert preferences.load().profile("work").permission == "always"
    assert preferences.load().footer_shown
    notebook.run(1, "print(events[-1].kind, events[-1].permission)")
    expect(notebook.output(1)).to_have_text("permission_changed always")


def test_its_link_opens_the_settings_while_the_card_waits(notebook):
    notebook.run(0, ASK)
    press(footer_of(notebook), "More settings")
    notebook.output(0).get_by_label("Chime when a question arrives").check()
    expect(notebook.output(0)).to_contain_text("Saved.")
    assert preferences.load().profile().chime
    saved = json.dumps(notebook.save())
    assert ("widget-view" in saved, "askcard.settings()" in saved) == (False, True)
    expect(notebook.output(0).get_by_text("Letter the options")).to_be_visible()
    press(notebook.card, "Decline all")


def test_keys_that_are_meant_for_the_card_change_no_setting(notebook):
    keyboard, dropdown = notebook.page.keyboard, footer_of(notebook).get_by_role("combobox")
    notebook.run(0, f"print(({ASK[:-1]}).value)")
    expect(dropdown).to_be_visible()
    notebook.cell(1).locator(".jp-InputPrompt").click()
    expect(notebook.cell(1)).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(notebook.card.locator(":focus")).to_have_count(1)

    notebook.card.get_by_role("button", name="Submit").press("Tab")
    expect(dropdown).to_be_focused()
    keyboard.press("ArrowUp")
    keyboard.press("Tab")
    expect(dropdown).to_have_value("always")
    keyboard.press("Shift+Tab")
    expect(dropdown).to_be_focused()
    keyboard.type("no idea")
    expect(text_box(notebook.card)).to_have_value("no idea")
    keyboard.press("Enter")
    expect(notebook.output(0).locator("summary")).to_contain_text("no idea")
    dropdown.focus()
    keyboard.type("no idea\n")
    expect(dropdown).to_have_value("always")
    expect(notebook.output(0).get_by_role("alert")).to_have_count(0)
    assert preferences.load().profile().permission == "always"


def test_never_ask_is_confirmed_with_the_way_to_undo_it(notebook):
    notebook.run(0, ASK)
    output, dropdown = notebook.output(0), footer_of(notebook).get_by_role("combobox")
    dropdown.select_option("never")
    expect(output).to_contain_text("Saved: Never ask")
    expect(output).to_contain_text("askcard.settings()")
    assert preferences.load().profile().permission == "never"
    press(output, "Undo")
    expect(dropdown).to_have_value("always")
    assert preferences.load().profile().permission == "always"

    preferences.settings_path().write_text("damaged")
    dropdown.select_option("never")
    expect(output).to_contain_text("Not saved")
    press(notebook.card, "Decline all")
