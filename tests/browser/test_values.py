from datetime import date

from playwright.sync_api import expect

from askcard import Question
from tests.browser.card_driver import Cards, slot, wait_out_cooldown
from tests.support.lab import press, text_box


def test_a_value_shows_how_it_is_read_or_why_it_is_not(lab):
    cards = Cards(lab)
    card = cards.show(Question("Share?", type=float), Question("From?", type=date))
    box = text_box(slot(card))
    box.fill("0,5")
    expect(slot(card)).to_contain_text("Read as 0.5")
    box.fill("0.5")
    expect(slot(card)).not_to_contain_text("Read as")
    box.fill("2,5e-1")
    press(card, "Next")
    expect(slot(card)).to_contain_text("From?")
    box.fill("03/04/2026")
    wait_out_cooldown(card)
    press(card, "Submit")
    expect(slot(card).get_by_role("alert")).to_contain_text("3 April or 4 March")
    box.fill("3 April 2026")
    expect(slot(card)).to_contain_text("Read as 2026-04-03")
    press(card, "Submit")
    assert cards.answers() == [["2,5e-1"], ["3 April 2026"]]
    assert cards.value("str(card.response.values)") == str({0: 0.25, 1: date(2026, 4, 3)})
