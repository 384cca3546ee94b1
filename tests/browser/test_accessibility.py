"""axe-core finds nothing wrong with any control, layout or record, in light and in dark."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from askcard import controls
from tests.browser import card_scenes, data_scenes
from tests.browser.card_driver import Cards, action, fill_in_five, go_to, style, violations
from tests.support.lab import press, text_box

APPROVAL = """
edit = {"path": "load.py", "old_string": "n = 1  # rows", "new_string": "n = int('2')"}
query = {"query": "DELETE FROM orders WHERE note = 'test' AND total < 1 -- all", "limit": 5}
askcard.approve_all([
    askcard.ToolCall("run_sql", query, language="sql", reason="They skew it.", editable=True),
    askcard.ToolCall("Edit", edit),
])
"""
DECISION = """
import pathlib
pathlib.Path("research.md").write_text("## Open\\n- [TBD-1] Table name\\n")
askcard.decisions.resolve("research.md")
"""


def asking(request):
    return f"askcard.ask(askcard.Request.model_validate_json({request.model_dump_json()!r}))"


# Each has the cell that asks, and the role of something to click for a second look.
SCENES = {
    "choice": (asking(card_scenes.CODE), "radio"),
    "text": ("askcard.ask('What should I call it?')", "textbox"),
    "number": ("askcard.ask('How many?', type=int)", "textbox"),
    "date": ("askcard.ask('Since when?', type=datetime.date)", "textbox"),
    "slider": ("askcard.ask('Share?', type=float, min=0, max=1)", "slider"),
    "many": (data_scenes.SCENES["many"], "checkbox"),
    "previewed": (data_scenes.SCENES["evidence"], "radio"),
    "form": (data_scenes.SCENES["form"], "checkbox"),
    "table": (data_scenes.SCENES["table"], "radio"),
    "approval": (APPROVAL, "textbox"),
    "widget": (
        "import ipywidgets; askcard.ask_widget('Which?', ipywidgets.Checkbox(description='On'))",
        "checkbox",
    ),
    "decision": (DECISION, "checkbox"),
    "message": ("askcard.Session().chat(str, until='user')", "textbox"),
}


@pytest.fixture(scope="module")
def shared(lab_server):
    cards = Cards(lab_server)
    cards.page.set_viewport_size({"width": 1200, "height": 1400})
    cards.run(data_scenes.SETUP)
    expect(cards.notebook.output()).to_contain_text("ready")
    return cards


@pytest.fixture(scope="module", params=["Dark", "Light"])
def cards(shared, request):
    shared.notebook.set_theme(request.param)
    return shared


def test_every_control_has_a_scene():
    files = Path(controls.__file__).parent.glob("*.py")
    names = {file.stem for file in files if re.search(r"class \w+Control\(", file.read_text())}
    assert "choice" in names
    assert names <= SCENES.keys()


@pytest.mark.parametrize("name", SCENES)
def test_a_card_before_and_after_it_is_used(cards, name):
    code, role = SCENES[name]
    cards.run(code)
    try:
        card = cards.ready()
        found = violations(card)
        card.get_by_role(role).first.click()
        cards.page.keyboard.type("x7")
        found += violations(card)
    finally:
        cards.notebook.stop()
    assert found == []


def test_a_round_with_a_problem_and_the_question_before_declining(cards):
    card = cards.show(card_scenes.FIVE)
    is_dark = cards.page.locator("body").get_attribute("data-jp-theme-light") == "false"
    assert (style(card, "background-color") != "rgb(255, 255, 255)") == is_dark
    fill_in_five(card)
    assert violations(card) == []
    go_to(card, 5)
    text_box(card).fill("7")
    assert violations(card) == []
    press(card, "Submit")
    press(card, "Decline all")
    expect(card).to_contain_text("Enter a number from 0 to 1.")
    expect(action(card, "Keep answering")).to_be_visible()
    assert violations(card) == []


def test_a_record_and_the_settings(cards):
    cards.run(f"{asking(card_scenes.CODE)}\ndisplay(askcard.settings())")
    card = cards.ready()
    card.get_by_role("radio").first.click()
    press(card, "Submit")
    output = cards.notebook.output()
    expect(output.get_by_label("Always ask")).to_be_visible()
    output.locator("summary").first.click()
    assert violations(output) == []


def test_the_checker_sees_a_fault(cards):
    card = cards.show(card_scenes.ONE)
    card.locator(".ac-primary").evaluate("(button) => button.replaceChildren()")
    assert [found for found in violations(card) if found.startswith("button-name")]
