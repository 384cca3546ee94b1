"""Long lists, evidence, forms and tables, used as a person would in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_driver import action, shared_cards, violations
from tests.browser.data_scenes import SCENES, SETUP
from tests.support.lab import pick, press


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server, SETUP)


def ask(cards, code):
    cards.run(f"r = None\n{SCENES.get(code, code)}")
    return cards.ready()


def result(cards, expression="r"):
    expect(cards.notebook.card).to_have_count(0)
    return cards.value(expression)


def assert_sound(card):
    """No fault that axe knows, and nothing that sticks out at 320 px."""
    assert violations(card) == []
    card.evaluate("(e) => { e.style.width = '320px' }")
    card.page.wait_for_function("(e) => e.scrollWidth <= e.clientWidth", arg=card.element_handle())
    card.evaluate("(e) => { e.style.width = '' }")


def test_ten_thousand_options_by_keyboard(cards):
    card = ask(cards, "r = askcard.choose('Which?', {f'id_{n}': n for n in range(10_000)})")
    keys, radios = cards.page.keyboard, card.get_by_role("radio")
    expect(card).to_have_accessible_name("Question")
    expect(card).to_contain_text("10,000 options")
    assert radios.count() < 20
    radios.first.focus()
    keys.press("End")
    expect(card.get_by_role("radio", name="id_9999")).to_be_in_viewport()
    card.locator(".ac-rows").evaluate("(e) => { e.scrollTop = 28 * 5000 }")
    expect(card.get_by_role("radio", name="id_5003")).to_be_visible()
    expect(card.get_by_role("radio", name="id_9999")).to_be_focused()
    keys.type("ID 432")
    expect(card.get_by_role("searchbox")).to_have_value("ID 432")
    expect(card).to_contain_text("20 of 10,000")
    expect(action(card, "Remove id_9999")).to_be_visible()  # typing has picked nothing
    assert_sound(card)
    for key in ["Enter", "Enter"]:  # several match, so neither picks or sends
        keys.press(key)
    expect(card).to_contain_text("Space picks")
    keys.press("ArrowDown")
    keys.press("Enter")
    assert result(cards) == 1432


def test_several_picks_survive_an_interrupt(cards):
    card = ask(cards, "many")
    card.get_by_role("searchbox").fill("flow")
    press(card, "Select all matching")
    expect(card).to_contain_text("44 picked")
    press(card, "Clear")
    card.get_by_role("searchbox").fill("temperature_10 m")
    press(card, "Select all matching")
    press(card, "Remove température_10_p95")
    assert_sound(card)
    cards.notebook.stop()
    card = ask(cards, "many")
    press(card, "Remove température_10_count")
    press(card, "Submit")
    assert result(cards) == ["température_10_mean", "température_10_max"]


def test_evidence_previews_and_the_cells_own_figure(cards):
    code = """
import IPython.display
looked = []
def preview(n):
    looked.append(n)
    return df.iloc[:, 0].hist(bins=n)
_, axes = plt.subplots(figsize=(2, 1)); axes.set_title("Given"); axes.plot([1, 2])
plt.figure(figsize=(2, 1)); plt.plot([2, 1])
live = IPython.display.HTML("<p id=live></p><script>live.textContent = 'It ran'</script>")
cell = pd.DataFrame({"x": ["<script>"]})
r = askcard.choose("How many bins?", [3, -1, 9], show=[cell, axes, live], preview=preview)
""".replace("live.textContent", "document.getElementById('live').textContent")
    card, output = ask(cards, code), cards.notebook.output()
    expect(card.get_by_role("cell", name="<script>")).to_be_visible()
    expect(card.get_by_role("img", name="Given")).to_be_visible()
    expect(output.locator(".jp-RenderedImage img")).to_have_count(1)
    expect(output.locator("#live")).to_have_text("It ran")
    pane = card.get_by_role("group", name="Preview")
    card.get_by_role("radio", name="3").focus()
    cards.page.keyboard.press("Space")
    expect(pane.get_by_role("img")).to_be_visible()
    card.get_by_role("radio", name="-1").hover()
    expect(pane).to_contain_text("ValueError")
    assert_sound(card)
    press(card, "Submit")
    assert result(cards, "[r, looked]") == [3, [3, -1]]
    outputs = [each.get("data", {}) for each in cards.notebook.save().cells[0].outputs]
    assert sum("image/png" in data for data in outputs) == 1
    assert sum('alt="Given"' in data.get("text/html", "") for data in outputs) == 1


def test_a_form_stays_open_until_its_validators_agree(cards):
    code = "s = askcard.Session(); r = s.form(TrainConfig)"
    card = ask(cards, code)
    name, epochs = (card.get_by_role("textbox", name=title) for title in ("Run name", "Epochs"))
    expect(epochs).to_have_value("20")
    expect(card.get_by_role("group", name="Early stopping")).to_contain_text("Patience")
    press(card, "Submit")
    expect(name).to_be_focused()
    cards.page.keyboard.type("my run")
    cards.page.keyboard.press("Tab")
    expect(name).to_have_accessible_description("Run name A run name cannot hold spaces.")
    cards.page.keyboard.press("ArrowRight")
    assert_sound(card)
    name.fill("first")
    epochs.fill("4")
    press(card, "Submit")
    expect(card.locator(".ac-notice")).to_have_text("Patience must be less than the epochs.")
    cards.notebook.stop()
    card = ask(cards, code)
    expect(epochs).to_have_value("4")
    card.locator(".ac-field", has_text="Epochs").get_by_role("button", name="Reset").click()
    pick(card, "AUC")
    press(card, "Submit")
    changed = result(cards, "r.model_dump(mode='json', exclude_defaults=True)")
    assert changed == {"name": "first", "loss": "hinge", "metrics": []}
    statuses = cards.value("[answer.status for answer in s.history[0].answers][:4]")
    assert statuses == ["answered", "answered", "defaulted", "defaulted"]


def test_a_table_is_set_at_once_and_then_row_by_row(cards):
    card = ask(cards, "r = askcard.ask([*treatments(7), askcard.Question('Anything else?')])")
    keys = cards.page.keyboard
    press(card, "Set all Keep")
    card.get_by_role("radio", name="Keep").first.focus()
    for key in ["ArrowDown", "ArrowRight", "ArrowDown", "ArrowLeft", "Space"]:
        keys.press(key)
    keys.type("ask Ana")
    assert_sound(card)
    card.get_by_role("textbox").last.fill("No")
    press(card, "Submit")
    values = result(cards, "list(r.values.values())")
    assert values == ["Keep", "Fill in", "ask Ana", *["Keep"] * 4, "No"]
