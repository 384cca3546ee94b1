"""The one rule for typed text, in each control and layout: it stays visible, a whole name or marker
highlights its option, Enter takes that, and a part of a name never picks."""

import pytest
from playwright.sync_api import expect

from askcard import Option, Question
from tests.browser.card_driver import (
    action,
    choice,
    expect_step,
    shared_cards,
    slot,
    violations,
    wait_out_cooldown,
)
from tests.browser.data_scenes import SCENES, SETUP
from tests.support.lab import pick, press, text_box

VERBS = ["add", "replace", "ignore", "delete"]


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server, SETUP)


def enter(card):
    card.locator(".ac-title").click()
    return card, card.page.keyboard


def ask(cards, code):
    cards.run(f"r = None\n{SCENES.get(code, code)}")
    return enter(cards.ready())


def result(cards, expression="r"):
    expect(cards.notebook.card).to_have_count(0)
    return cards.value(expression)


def highlighted(card):
    return card.locator("[data-named]:is(.ac-option, .ac-cell)")


def picked(card):
    return card.locator(".ac-mark:checked")


def test_a_name_or_marker_in_the_box_is_highlighted_until_enter_takes_it(cards):
    numbered = [Option("Two", marker="2"), Option("Five", marker="5")]
    card, keys = enter(
        cards.show(
            choice(),
            choice(options=["R", "C", "Go"]),
            choice(allow_several=True),
            choice(options=numbered),
            choice(options=[10, 20], type=int),
            *[choice()] * 4,
            layout="pages",
        )
    )
    button = action(card, "Next").bounding_box()
    keys.type("b")
    expect(text_box(card)).to_have_value("b")
    expect(highlighted(card)).to_contain_text(["Green"])
    expect(card).to_contain_text("Enter takes “Green”")
    expect(picked(card)).to_have_count(0)
    assert action(card, "Next").bounding_box() == button
    assert violations(card) == []
    keys.type(" per region")
    expect(highlighted(card)).to_have_count(0)
    for number, typed in enumerate(["", "c", "a, blue", "5", "b"], 2):
        keys.type(f"{typed}\n")
        expect_step(card, number)
    keys.type("gre")
    keys.press("ArrowRight")
    expect(text_box(card)).to_have_value("Green")
    press(card, "Next")
    expect_step(card, 7)
    keys.type("b")
    press(card, "Keep as text")
    keys.press("Enter")
    expect_step(card, 8)
    keys.type("b")
    pick(slot(card), "Red")
    keys.press("Enter")
    expect_step(card, 9)
    keys.type("red")
    press(card, "Submit")
    assert cards.answers() == [
        ["b per region"],
        ["C", ""],
        ["Red", "Blue", ""],
        ["Five", ""],
        ["20", ""],
        ["Green", ""],
        ["b"],
        ["Red", "b"],
        ["Red", ""],
    ]


def test_without_a_box_the_text_is_in_a_filter_line_and_a_part_never_picks(cards):
    verbs = choice(options=VERBS, allow_custom=False)
    several = choice(options=VERBS, allow_custom=False, multi=True)
    card, keys = enter(cards.show(verbs, verbs, several, verbs))
    line, button = card.get_by_role("searchbox"), action(card, "Next").bounding_box()
    keys.type("add")
    expect(line).to_have_value("add")
    expect(highlighted(card)).to_contain_text(["add"])
    assert action(card, "Next").bounding_box() == button
    keys.press("Enter")
    expect_step(card, 2)
    keys.type("le")
    expect(slot(card).locator(".ac-option:not([data-unmatched])")).to_contain_text(["delete"])
    assert violations(card) == []
    keys.press("Enter")
    expect(line).to_have_value("delete")
    expect(picked(slot(card))).to_have_count(0)
    keys.press("Enter")
    expect_step(card, 3)
    keys.type("a, ignore\n")
    expect_step(card, 4)
    keys.type("re\n")
    expect(slot(card).get_by_role("alert")).to_contain_text("“replace”, “ignore”")
    keys.type("do")
    press(card, "Submit")
    expect(slot(card).get_by_role("alert")).to_contain_text("No option matches “redo”")
    keys.press("Escape")
    keys.type("B\n")
    assert cards.answers() == [["add", ""], ["delete", ""], ["add", "ignore", ""], ["replace", ""]]


def test_a_confirm_and_a_previewed_choice_with_a_default(cards):
    code = (
        "r = [askcard.confirm('Go on?'),"
        " askcard.choose('Which?', ['age', 'bmi', 's1'], default='bmi', preview=str.upper)]"
    )
    _, keys = ask(cards, code)
    keys.type("yes\n")
    card = cards.notebook.card.filter(has_text="Question 1 of 1: Which?")
    expect(card.locator(".ac-body")).to_be_focused()
    keys.type("age")
    expect(card.get_by_role("group", name="Preview")).to_contain_text("AGE")
    keys.press("Enter")
    assert result(cards) == [True, "age"]


def test_a_long_list(cards):
    names = ["notes", *(f"flow_{number}" for number in range(20))]
    one = choice(options=names, allow_custom=False)
    card, keys = enter(
        cards.show(one, one, choice(options=names, multi=True), choice(options=names))
    )
    keys.type("no\n")
    expect(card.get_by_role("searchbox")).to_have_value("notes")
    expect(highlighted(card)).to_contain_text(["notes"])
    expect(picked(card)).to_have_count(0)
    assert violations(card) == []
    keys.press("Enter")
    expect_step(card, 2)
    keys.type("flow_1")
    pick(slot(card), "flow_12")
    press(card, "Next")
    expect_step(card, 3)
    keys.type("flow_1\nnotes, flow_3\n")
    expect(slot(card)).to_contain_text("3 picked")
    keys.press("Enter")
    expect_step(card, 4)
    keys.type("none of them\n")
    expect(text_box(card)).to_have_value("none of them")
    keys.press("Enter")
    assert cards.answers() == [
        ["notes", ""],
        ["flow_12", ""],
        ["notes", "flow_1", "flow_3", ""],
        ["none of them"],
    ]


def test_a_row_that_the_filter_names_is_ticked_and_unticked_like_any_other(cards):
    names = [f"flow_{number}" for number in range(400)]
    card, keys = ask(cards, f"r = askcard.choose('Which?', {names}, multi=True)")
    search, row = card.get_by_role("searchbox"), card.get_by_label("flow_39", exact=True)
    keys.type("flow_39")
    keys.press("ArrowDown")
    keys.press("Space")
    expect(row).to_be_checked()
    expect(row).to_be_focused()
    pick(card, "flow_391")
    search.fill("")
    search.fill("flow_39")
    row.click()
    expect(row).not_to_be_checked()
    press(card, "Submit")
    assert result(cards) == ["flow_391"]


def test_keys_still_reach_the_card_after_enter_has_taken_the_focused_row_away(cards):
    names = [f"flow_{number}" for number in range(400)]
    card, keys = ask(cards, f"r = askcard.choose('Which?', {names}, multi=True)")
    keys.type("flow_399")
    keys.press("ArrowDown")
    keys.type("\nflow_7\n")
    expect(card).to_contain_text("2 picked")
    keys.press("Enter")
    assert result(cards) == ["flow_7", "flow_399"]


def test_table_rows_take_names_and_set_all_leaves_them_alone(cards):
    strict = "askcard.Question('Last', options=['Keep', 'Fill in', 'Drop'], allow_custom=False)"
    card, keys = ask(cards, f"r = askcard.ask([*treatments(5), {strict}])")
    keys.type("drop")
    expect(highlighted(card)).to_have_count(1)
    expect(picked(card)).to_have_count(0)
    keys.type("\nb\nask Ana")
    press(card, "Set all Drop")
    expect(picked(card)).to_have_count(5)
    expect(action(card, "Set all Keep")).to_be_disabled()
    card.get_by_role("radio", name="Fill in").nth(3).click()
    press(card, "Undo set all Drop")
    expect(picked(card)).to_have_count(3)
    card.get_by_role("radio", name="Keep").last.focus()
    keys.type("fill in")
    expect(card.get_by_role("searchbox")).to_have_value("fill in")
    assert violations(card) == []
    press(card, "Set all Keep")
    press(card, "Submit")
    values = result(cards, "list(r.values.values())")
    assert values == ["Drop", "Fill in", "ask Ana", "Fill in", "Keep", "Fill in"]


def test_enter_in_a_table_goes_on_to_the_next_blank_row_before_it_submits(cards):
    code = "r = askcard.ask([*treatments(2), askcard.Question('Why?'), *treatments(5)[2:]])"
    card, keys = ask(cards, code)
    keep = card.get_by_role("radio", name="Keep")
    keys.type("ask Ana\n")
    expect(keep.nth(1)).to_be_focused()
    keys.type(" \n")
    expect(card.get_by_role("textbox").last).to_be_focused()
    keys.type("old\n")
    expect(keep.nth(2)).to_be_focused()
    keys.press("Enter")
    expect(card).to_contain_text("Space picks")
    keys.type("\n \n \n")
    values = result(cards, "list(r.values.values())")
    assert values == ["ask Ana", "Keep", "old", None, "Keep", "Keep"]


def test_a_forms_fields_take_names_and_values_and_its_error_follows_them(cards):
    card, keys = ask(cards, "form")
    keys.type("first")
    keys.press("Tab")
    keys.type("hinge")
    expect(highlighted(card)).to_have_text(["hinge"])
    keys.press("Enter")
    expect(card.get_by_role("radio", name="hinge")).to_be_checked()
    card.get_by_role("slider").press("ArrowRight")
    keys.type("0.5")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("4")
    error = card.locator(".ac-notice")
    expect(error).to_have_text("Patience must be less than the epochs.")
    expect(error).to_have_attribute("data-error", "true")
    cards.page.set_viewport_size({"width": 1200, "height": 420})
    card.get_by_role("textbox", name="Run name").click()
    expect(error).not_to_be_in_viewport()
    keys.press("Enter")
    expect(error).to_be_in_viewport()
    cards.page.set_viewport_size({"width": 1200, "height": 900})
    assert violations(card) == []
    card.get_by_role("textbox", name="Epochs").fill("40")
    expect(error).to_be_empty()
    press(card, "Submit")
    changed = result(cards, "r.model_dump(mode='json', exclude_defaults=True)")
    assert changed == {"name": "first", "loss": "hinge", "rate": 0.5, "epochs": 40}


def test_a_forms_text_field_holds_white_space(cards):
    card, keys = ask(
        cards, "class Csv(BaseModel):\n    pad: str\n    sep: str = ','\nr = askcard.form(Csv)"
    )
    card.get_by_role("textbox", name="Pad").click()
    keys.type("  ")
    keys.press("Tab")
    keys.type(" ")
    expect(card.locator(".ac-reading").last).to_have_text("Read as a space")
    expect(card.locator(".ac-status")).to_be_empty()
    card.get_by_role("textbox", name="Sep").fill("\t")
    keys.press("Enter")
    assert result(cards, "r.model_dump()") == {"pad": "  ", "sep": "\t"}


def test_typing_replaces_a_sliders_value_and_reaches_a_question_from_all_answers(cards):
    card, keys = enter(cards.show(Question("Folds?", type=int, min=2, max=20), *[choice()] * 3))
    card.get_by_role("slider").press("End")
    keys.press("ArrowLeft")
    expect(text_box(card)).to_have_value("19")
    keys.type("8\n")
    expect_step(card, 2)
    press(card, "All answers")
    keys.type("ask the team")
    expect(text_box(card)).to_have_value("ask the team")
    press(card, "All answers")
    action(card, "Go to question 3").focus()
    keys.type("blue")
    press(card, "All answers")
    expect(card.locator(".ac-given").nth(2)).to_have_text("Blue")
    wait_out_cooldown(card)
    press(card, "Submit")
    assert cards.answers() == [["8"], ["ask the team"], ["Blue", ""], [""]]


def test_a_refusal_scrolls_its_reason_into_view(cards):
    rows = [choice(f"Row {number}?", required=number == 38) for number in range(40)]
    card, keys = enter(cards.show(*rows))
    keys.type("red\n")
    keys.press("Control+Enter")
    expect(card.locator(".ac-problem:not(:empty)")).to_be_in_viewport(ratio=0.9)
    keys.type("green\n")
    press(card, "Submit")
    assert cards.answers()[38] == ["Green", ""]


def test_words_typed_on_an_approvals_button_become_the_message(cards):
    card, keys = ask(cards, "r = askcard.approve('drop_table', {'name': 'orders'}).text")
    action(card, "Approve").focus()
    keys.type("no way")
    expect(card.get_by_role("textbox", name="Message to the agent")).to_have_value("no way")
    press(card, "Reject")
    assert "Rejected: it was not run" in result(cards)


def test_a_card_that_arrives_in_mid_sentence_takes_none_of_it(cards):
    between = "time.sleep(1); print('A long reply\\n' * 80)"
    _, keys = ask(cards, f"import time; askcard.ask('One?'); {between}; r = askcard.ask('Two?')")
    keys.type("first\n")
    expect(cards.notebook.cell(0)).to_be_focused()
    card, sentence = cards.notebook.card.filter(has_text="Two?"), "and"
    keys.type(sentence)
    while not card.locator(".ac-early").count():
        sentence += " so on"
        keys.type(" so on", delay=30)
    keys.type(" to the end\n")
    expect(card.get_by_role("note")).to_contain_text(f"“{sentence} to the end”")
    expect(card.get_by_role("note")).to_be_in_viewport(ratio=0.9)
    expect(text_box(card)).to_have_value("")
    press(card, "Put it in my answer")
    keys.press("Control+z")
    expect(text_box(card)).to_have_value("")
    keys.press("Control+Shift+z")
    keys.type("!\n")
    assert result(cards, "r.value") == f"{sentence} to the end!"
