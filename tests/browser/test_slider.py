from playwright.sync_api import expect

from askcard import Question
from tests.browser.card_driver import Cards, slot
from tests.support.lab import press, text_box


def test_the_slider_starts_with_no_value_and_shares_one_with_its_box(lab):
    cards = Cards(lab)
    share = Question("Share?", type=float, min=0, max=1)
    card = cards.show(share, Question("Folds?", type=int, min=2, max=10), share)
    slider, box = slot(card).get_by_role("slider"), text_box(slot(card))
    expect(slider).to_have_attribute("aria-valuetext", "No value")
    expect(box).to_have_value("")
    slider.press("ArrowRight")
    expect(box).to_have_value("0")
    box.fill("0.28")
    slider.press("ArrowRight")
    expect(box).to_have_value("0.29")
    box.fill("0.125")
    slider.focus()
    press(card, "Next")
    expect(slider).to_have_accessible_name("Folds?")
    slider.click(position={"x": 1, "y": 12})
    expect(box).to_have_value("2")
    slider.press("End")
    press(card, "Next")
    press(card, "Submit")
    assert cards.answers() == [["0.125"], ["10"], [""]]
