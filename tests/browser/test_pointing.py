"""A widget as the answer, live previews, large figures and ranking, in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_driver import action, shared_cards, violations
from tests.support.kernel import WIDGET_VIEW
from tests.support.lab import pick, press, text_box

SETUP = """
import ipywidgets as w, matplotlib.pyplot as plt, pydantic, time
session = askcard.Session(record="answers.jsonl")
print("ready")
"""


@pytest.fixture(scope="module")
def cards(lab_server):
    for cards in shared_cards(lab_server):
        cards.run(SETUP)
        expect(cards.notebook.output()).to_contain_text("ready")
        yield cards


def ask(cards, code):
    cards.run(code)
    return cards.ready()


def submit(cards, expression="r"):
    press(cards.notebook.card, "Submit")
    expect(cards.notebook.card).to_have_count(0)
    return cards.value(expression)


def test_a_range_slider_is_drafted_answered_replayed_and_changed(cards):
    code = """
ages = w.IntRangeSlider(value=(18, 65), description="Ages")
ages.observe(lambda _: time.sleep(0.3), "value")  # so that the page holds updates back
r = session.ask_widget("Which ages?", ages)"""
    card, keys = ask(cards, code), cards.page.keyboard
    line, low = card.locator(".ac-would-send"), card.get_by_role("slider").first
    expect(line).to_contain_text("(18, 65) (default)")
    low.press("ArrowRight")
    expect(line).to_contain_text("(19, 65)")
    cards.notebook.stop()

    ask(cards, code)
    expect(low).to_have_attribute("aria-valuenow", "19.0")
    for _ in range(8):
        low.press("ArrowRight")
    keys.press("Control+Enter")
    expect(cards.notebook.card).to_have_count(0)
    assert cards.value("repr(r)") == "(27, 65)"
    (saved,) = cards.notebook.save().cells[0].outputs
    assert WIDGET_VIEW not in saved.data
    assert "(27, 65)" in saved.data["text/html"]

    cards.run(code)
    expect(cards.notebook.output()).to_contain_text("(replay)")
    assert cards.value("repr([r, ages.value])") == "[(27, 65), (27, 65)]"
    press(cards.notebook.output(), "Change")
    cards.ready()
    low.press("ArrowLeft")
    submit(cards)
    cards.run(code)
    expect(cards.notebook.output()).to_contain_text("(replay)")
    assert cards.value("r") == [26, 65]


def test_after_a_reload_the_card_names_the_value_that_it_will_send(lab):
    notebook = lab.open("import askcard, ipywidgets as w\naskcard.ask_widget('Name?', w.Text('a'))")
    notebook.run_all()
    line = notebook.page.locator(".ac-would-send bdi")
    notebook.card.get_by_role("textbox").fill("b")
    expect(line).to_have_text("'b'")
    notebook.save()
    notebook.reload()
    expect(line).to_have_text("'b'")


def test_keys_are_the_widgets_own_and_its_unsent_text_counts(cards):
    card = ask(cards, "r = askcard.ask_widget('Name?', w.Text(continuous_update=False))")
    card.get_by_role("textbox").click()
    cards.page.keyboard.type("ab\nc")
    cards.page.keyboard.press("Control+Enter")
    expect(cards.notebook.card).to_have_count(0)
    assert cards.value("r") == "abc"


def test_a_large_value_is_drafted_and_a_late_report_is_waited_for(cards):
    code = """
import anywidget, traitlets
class Late(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
      el.innerHTML = "<button>More</button>";
      el.onclick = () => setTimeout(() => {
        model.set("value", [...Array(model.get("value").length + 100000).keys()]);
        model.save_changes();
      }, 1200);
    } }'''
    value = traitlets.List().tag(sync=True)
r = len(askcard.ask_widget("Which points?", Late()))"""
    card = ask(cards, code)
    press(card, "More")
    expect(card).to_contain_text("100,000 points")
    cards.notebook.stop()
    ask(cards, code)
    expect(card).to_contain_text("100,000 points")
    press(card, "More")
    assert submit(cards) == 200_000


def test_a_number_and_a_form_redraw_their_previews(cards):
    card = ask(
        cards,
        """
def confusion(cut):
    print("cut", cut); plt.imshow([[cut, 1], [0, 1 - cut]]); plt.show()
class Bins(pydantic.BaseModel):
    low: int = 1
    high: int = 5
    @pydantic.model_validator(mode="after")
    def rises(self):
        if self.low >= self.high: raise ValueError("Low must be lower.")
        return self
r = askcard.ask("Which threshold?", type=float, min=0, max=1, preview=confusion).value
bins = askcard.form(Bins, preview=lambda bins: plt.hist(range(bins.low, bins.high)))""",
    )
    pane = card.get_by_role("group", name="Preview")
    expect(pane).to_contain_text("Give a valid value")
    text_box(card).fill("0.3")
    expect(pane).to_contain_text("cut 0.3")
    card.get_by_role("slider").press("ArrowRight")
    expect(pane).to_contain_text("cut 0.31")
    expect(pane.get_by_role("img")).to_be_visible()
    assert violations(card) == []
    press(card, "Submit")

    card.get_by_role("textbox", name="Low").fill("7")
    expect(pane).to_contain_text("Complete the form")
    card.get_by_role("textbox", name="High").focus()
    expect(card).to_contain_text("Low must be lower.")
    card.get_by_role("textbox", name="High").fill("9")
    expect(pane.get_by_role("img")).to_be_visible()
    expect(card).not_to_contain_text("Low must be lower.")
    assert submit(cards, "[r, bins.high]") == [0.31, 9]
    records = [output["data"]["text/html"] for output in cards.notebook.outputs()]
    assert ["<img" in record for record in records] == [True, True]
    assert "cut 0.31" in records[0]


def test_a_large_figure_widens_the_card_and_can_be_enlarged(cards):
    code = "r = askcard.confirm('Fine?', show=plt.figure(figsize=(16, 20)).gca().plot([1, 2]))"
    card = ask(cards, code)
    image = card.get_by_role("img")
    assert 720 < image.bounding_box()["width"] < cards.notebook.output().bounding_box()["width"]
    action(card, "Enlarge").press("Enter")
    whole = card.get_by_role("dialog").get_by_role("img")
    assert whole.bounding_box()["height"] == whole.evaluate("(e) => e.naturalHeight") > 1500
    cards.page.keyboard.press("Escape")
    expect(action(card, "Enlarge")).to_be_focused()
    pick(card, "Yes")
    assert submit(cards) is True


@pytest.mark.parametrize("more", [0, 20])
def test_picks_are_ranked_by_pointer_and_by_keyboard(cards, more):
    goals = ["speed", "cost", "recall", "size", *(f"goal {n}" for n in range(more))]
    card = ask(cards, f"r = askcard.choose('What matters?', {goals}, multi=True, ordered=True)")
    rows, mouse = card.get_by_role("listitem"), cards.page.mouse
    place = action(card, "Submit").bounding_box()
    for label in ("recall", "speed", "size"):
        pick(card, label)
    assert action(card, "Submit").bounding_box() == place
    expect(rows).to_contain_text(["1recall", "2speed", "3size"])
    rows.last.hover()
    mouse.down()
    top = rows.first.bounding_box()
    mouse.move(top["x"] + 100, top["y"] + 10, steps=4)
    mouse.up()
    expect(rows).to_contain_text(["1size", "2recall", "3speed"])
    action(card, "Move size down").press("Enter")
    cards.page.keyboard.press("ArrowDown")
    expect(card.locator(".ac-option", has_text="size").locator(".ac-place")).to_have_text("3")
    press(card, "Move speed up")
    assert violations(card) == []
    assert submit(cards) == ["speed", "recall", "size"]
