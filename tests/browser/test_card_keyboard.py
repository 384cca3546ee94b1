"""Answering without a mouse, and keeping the card's keys and the notebook's apart."""

import pytest
from playwright.sync_api import expect

from askcard import Option, Question, Request
from tests.browser.card_driver import (
    action,
    choice,
    expect_step,
    go_to,
    option,
    shared_cards,
    slot,
    step,
    wait_out_cooldown,
)
from tests.support.lab import pick, press, text_box


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server)


def keys(cards, *names):
    for name in names:
        cards.page.keyboard.press(name)


def enter_card(cards, *questions):
    card = cards.show(*questions)
    slot(card).locator(".ac-body").focus()
    return card


def test_a_whole_round_from_the_next_cell_without_a_mouse(cards):
    card = cards.show(choice(), choice(multi=True), Question("Why?"), choice())
    cards.notebook.cell(1).locator(".cm-content").click()
    keys(cards, "Escape")
    expect(cards.notebook.cell(1)).to_be_focused()
    keys(cards, "Shift+Tab")
    expect(action(card, "Next")).to_be_focused()
    keys(cards, "b", "Enter")
    expect_step(card, 2)
    keys(cards, "a", ",", "c", "Enter")
    expect(text_box(card)).to_be_focused()
    keys(cards, "a", "Shift+Enter", "1", "Enter")
    expect_step(card, 4)
    keys(cards, "ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    assert cards.answers() == [["Green", ""], ["Red", "Blue", ""], ["a\n1"], ["Blue", ""]]
    expect(cards.notebook.cell(0)).to_be_focused()


def test_a_click_on_the_bare_card_gives_it_the_keys(cards):
    card = cards.show(choice())
    card.locator(".ac-title").click()
    keys(cards, "b", "Enter")
    assert cards.answers() == [["Green", ""]]


def test_words_typed_after_a_click_become_a_note_and_leave_the_pick(cards):
    card = cards.show(choice())
    pick(card, "Green")
    cards.page.keyboard.type("a bit darker")
    keys(cards, "Enter")
    assert cards.answers() == [["Green", "a bit darker"]]


def test_typing_on_an_option_gives_exactly_that_text_and_no_pick(cards):
    numbered = [Option("Red", marker="1"), Option("Green", marker="2")]
    typed = [
        (choice(), "ask the team"),
        (choice(), "15% by date"),
        (choice(), "A b"),
        (choice(), "$5, (or less)"),
        (choice(), "2"),
        (choice(options=numbered), "1.5 or 2"),
        (choice(multi=True), "cab"),
        (choice(multi=True), "a,b, but not yet"),
    ]
    card = cards.show(*(question for question, _ in typed))
    for number, (_, text) in enumerate(typed, 1):
        step(card, number).click()
        slot(card).locator(".ac-mark").first.focus()
        cards.page.keyboard.type(text)
    keys(cards, "Control+Enter")
    assert cards.answers() == [[text] for _, text in typed]


@pytest.mark.parametrize("send", ["Enter", "Control+Enter"])
def test_keys_that_follow_the_sending_one_do_not_reach_the_code(cards, send):
    cards.run("card = askcard.Card('Name?'); display(card)")
    text_box(cards.ready()).fill("mine")
    before = cards.notebook.sources(), cards.value("get_ipython().execution_count")
    keys(cards, send)
    expect(cards.notebook.cell(0)).to_be_focused()
    keys(cards, send, send, "b", "d", "d", "x")
    assert (cards.notebook.sources(), cards.value("get_ipython().execution_count")) == before
    keys(cards, "ArrowDown")
    expect(cards.notebook.cell(1)).to_be_focused()


def test_the_hosts_chords_work_but_for_those_that_edit_or_run_a_cell(cards):
    card = cards.show(choice())
    before = cards.notebook.sources(), cards.value("get_ipython().execution_count")
    ran = cards.page.evaluate_handle(
        """() => {
            const ran = [];
            jupyterapp.commands.commandExecuted.connect((_, { id }) => ran.push(id));
            return ran;
        }"""
    )
    on_cells = ["Backspace", "Shift+M", "Shift+Minus", "Shift+ArrowDown", "z", "a"]
    for control in (option(card, "Red"), text_box(card)):
        for chord in [*(f"Control+{key}" for key in on_cells), "Alt+Enter", "Control+b"]:
            control.press(chord)
    keys(cards, "Control+s")
    cards.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert ran.json_value() == [*["application:toggle-left-area"] * 2, "docmanager:save"]
    assert (cards.notebook.sources(), cards.value("get_ipython().execution_count")) == before
    expect(text_box(card)).to_have_value("")


def test_enter_after_keep_answering_does_not_decline(cards):
    card = cards.show(choice())
    pick(card, "Red")
    press(card, "Decline with a message")
    press(card, "Keep answering")
    wait_out_cooldown(card)
    keys(cards, "Enter")
    assert cards.answers() == [["Red", ""]]


def test_arrows_in_the_prose_pick_nothing(cards):
    card = cards.show(Request([choice()], before="Read this first."))
    card.get_by_text("Read this first.").click()
    keys(cards, "ArrowDown", "Control+Enter")
    assert cards.answers() == [[""]]


@pytest.mark.parametrize("modifier", ["Control", "Meta"])
def test_command_enter_submits_from_any_question_with_the_last_keystroke(cards, modifier):
    card = cards.show(choice(), choice())
    text_box(card).press_sequentially("now")
    keys(cards, f"{modifier}+Enter")
    assert cards.answers() == [["now"], [""]]


def test_enter_never_picks_and_never_sends_an_untouched_card(cards):
    card = cards.show(choice(), choice())
    option(card, "Red").focus()
    keys(cards, "Enter")
    expect(card.locator(".ac-status")).to_have_text("Space picks")
    expect_step(card, 1)
    keys(cards, "Enter")
    expect_step(card, 2)
    keys(cards, "Enter", "Enter")
    expect(card.locator(".ac-status")).to_have_text("No answer")
    expect(step(card, 1)).to_have_accessible_name("Question 1, unanswered")
    assert cards.value("card.response is None")


def test_the_steps_are_one_tab_stop_with_arrows_inside(cards):
    card = enter_card(cards, choice(), choice(), choice())
    keys(cards, "Shift+Tab")
    expect(step(card, 1)).to_be_focused()
    keys(cards, "ArrowLeft", "Enter")
    expect_step(card, 3)
    expect(slot(card).locator(".ac-body")).to_be_focused()
    expect(slot(card).locator(".ac-body")).to_have_css("outline-style", "solid")


def test_arrows_scroll_a_long_question(cards):
    card = enter_card(cards, choice(note="A line.\n\n" * 50))
    keys(cards, "ArrowDown")
    expect(card.locator(".ac-body")).not_to_have_js_property("scrollTop", 0)
    expect(card.get_by_role("radio", checked=True)).to_have_count(0)


def test_no_key_reaches_the_notebook_until_escape(cards):
    card = cards.show(choice(allow_several=True), choice())
    before = cards.notebook.sources()
    runs = cards.value("get_ipython().execution_count")
    controls = [step(card, 1), card.get_by_role("switch"), option(card, "Red"), text_box(card)]
    for control in controls:
        for key in ("x", "b", "m", "2", "ArrowDown", "Delete", "Shift+Enter"):
            control.press(key)
    assert cards.notebook.sources() == before
    assert cards.value("get_ipython().execution_count") == runs

    keys(cards, "Escape")
    expect(cards.notebook.cell(0)).to_be_focused()
    expect(text_box(card)).to_have_value("xbm2" * 4 + "\n")
    keys(cards, "ArrowDown")
    expect(cards.notebook.cell(1)).to_be_focused()
    assert cards.value("card.response is None")


def test_the_enter_that_confirms_a_composition_is_not_taken(cards):
    card = cards.show(Question("名前は？"), choice())
    text_box(card).fill("にほん")
    text_box(card).evaluate(
        """(box) => {
            const enter = (more) =>
                new KeyboardEvent("keydown", { key: "Enter", bubbles: true, ...more });
            const events = [
                enter({ isComposing: true }),
                enter({ keyCode: 229 }),
                new CompositionEvent("compositionend", { bubbles: true }),
                enter(),
            ];
            for (const event of events) box.dispatchEvent(event);
        }"""
    )
    cards.wait_for("card.draft.answers[0].text", "にほん")
    expect_step(card, 1)
    keys(cards, "Enter")
    expect_step(card, 2)


def test_a_card_that_arrives_takes_no_focus_from_an_editor(cards):
    cards.run(
        "import ipywidgets\ncard = askcard.Card('Which?', options=['Red', 'Green'])\n"
        "box = ipywidgets.VBox([ipywidgets.Label('Soon')])\ndisplay(box)"
    )
    expect(cards.notebook.output()).to_contain_text("Soon")
    editor = cards.notebook.cell(1).locator(".cm-content")
    editor.click()
    cards.value("setattr(box, 'children', [card])")
    expect(cards.notebook.card.get_by_role("status")).to_contain_text("Waiting for your answer")
    expect(editor).to_be_focused()
    assert cards.notebook.card.bounding_box()["width"] > 400


def test_the_next_card_of_a_cell_gets_the_focus_that_the_last_one_had(cards):
    cards.run("picks = [askcard.ask(text, options=['Red', 'Green']).value for text in 'XY']")
    option(cards.ready(), "Red").focus()
    keys(cards, "a", "Enter")
    card = cards.notebook.card.filter(has_text="Question 1 of 1: Y")
    expect(card.locator(".ac-body")).to_be_focused()
    wait_out_cooldown(card)
    keys(cards, "b", "Enter")
    assert cards.value("picks") == ["Red", "Green"]


def test_a_second_enter_does_not_send_a_next_card_that_came_filled_in(cards):
    filled = "askcard.Request([askcard.Question('Second?')], id='filled')"
    cards.run(f"display(askcard.Card({filled}))")
    text_box(cards.ready()).fill("earlier")
    cards.run(f"askcard.ask('First?'); second = askcard.ask({filled})")
    # On a busy machine, keys pressed from here could come too late to count as a slip.
    cards.page.evaluate(
        """() => addEventListener("focusin", function slip({ target }) {
            if (target.value !== "earlier") return;
            removeEventListener("focusin", slip);
            const enter = (ctrlKey) =>
                new KeyboardEvent("keydown", { key: "Enter", ctrlKey, bubbles: true });
            setTimeout(() => {
                for (const ctrlKey of [false, true]) target.dispatchEvent(enter(ctrlKey));
                target.dataset.slipped = "";
            }, 500);
        })"""
    )
    text_box(cards.ready()).fill("mine")
    keys(cards, "Enter")
    cards.page.locator("[data-slipped]").fill("later")
    keys(cards, "Enter")
    assert cards.value("second.value") == "later"


def test_the_card_after_a_long_one_is_scrolled_into_view(cards):
    cards.run(
        "for text in ['Prose.\\n\\n' * 90 + 'First?\\nA. Red\\nB. Green', 'Second?']:\n"
        "    askcard.ask(text)"
    )
    pick(cards.ready(), "Red")
    press(cards.notebook.card, "Submit")
    card = cards.notebook.card.filter(has_text="Question 1 of 1: Second?")
    expect(card).to_be_in_viewport(ratio=0.9)
    press(card, "Decline all")
    expect(cards.notebook.card).to_have_count(0)


def test_undo_and_redo_stay_within_their_question(cards):
    card = cards.show(Question("First?"), Question("Second?"))
    box = text_box(card)
    box.focus()
    cards.page.keyboard.insert_text("one")
    keys(cards, "Space")
    go_to(card, 2)
    cards.page.keyboard.insert_text("other")
    go_to(card, 1)
    keys(cards, "Control+z")
    expect(box).to_have_value("one")
    keys(cards, "Control+z", "Control+z", "Control+z")
    expect(box).to_have_value("")
    keys(cards, "Control+Shift+z", "Control+y")
    expect(box).to_have_value("one ")
    # Outside a text box, the browser would undo in the one that was last typed in.
    action(card, "Skip").press("Control+z")
    keys(cards, "Control+Enter")
    assert cards.answers() == [["one "], ["other"]]
