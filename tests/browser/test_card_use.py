"""Answering with the mouse: picks, steps, rules, declining, and several views of one card."""

import json

import pytest
from playwright.sync_api import expect

from askcard import Option, Question
from tests.browser.card_driver import (
    action,
    choice,
    expect_step,
    go_to,
    option,
    shared_cards,
    slot,
    step,
)
from tests.support.lab import pick, press, text_box


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server)


def test_nothing_is_preselected_and_a_click_only_selects(cards):
    card = cards.show(choice(options=[Option("Red", recommended=True, marker="C"), "Green"]))
    expect(card.get_by_role("radio", checked=True)).to_have_count(0)
    expect(card.locator(".ac-marker")).to_have_text(["C", "A"])
    expect(option(card, "Red")).to_have_accessible_description("C Recommended")
    card.get_by_text("Green").dblclick()
    expect(option(card, "Green")).to_be_checked()
    pick(card, "Green")
    expect(option(card, "Green")).not_to_be_checked()
    assert cards.value("card.response is None")


def test_a_pick_carries_a_note_and_a_skip_sends_nothing(cards):
    card = cards.show(choice(), choice(multi=True), choice(), choice())
    pick(card, "Red")
    text_box(card).fill("but pale")
    press(card, "Next")
    pick(card, "Blue")
    pick(card, "Red")
    text_box(card).fill("and teal")
    press(card, "Next")
    pick(card, "Green")
    press(card, "Skip")
    press(card, "Previous")
    expect(card.locator(".ac-status")).to_have_text("Skipped")
    press(card, "Next")
    text_box(card).fill("   ")
    press(card, "Submit")
    assert cards.answers() == [["Red", "but pale"], ["Red", "Blue", "and teal"], [""], [""]]
    assert cards.value("card.response.outcome") == "submitted"


def test_inactive_slots_are_out_of_reach(cards):
    card = cards.show(choice(), choice(options=["Hidden"]))
    hidden = card.locator(".ac-slot").nth(1)
    expect(hidden).to_be_hidden()
    expect(hidden).to_have_js_property("inert", True)
    expect(card.get_by_role("radio")).to_have_count(3)


def test_a_double_click_on_next_cannot_submit(cards):
    card = cards.show(choice(), choice(), choice())
    action(card, "Next").evaluate("(next) => { next.click(); next.click(); next.click(); }")
    expect_step(card, 2)
    action(card, "Next").dblclick()
    expect_step(card, 3)
    # The second half of a slow double click, after the cooldown.
    cards.page.mouse.down(click_count=2)
    cards.page.mouse.up(click_count=2)
    assert cards.value("card.response is None")


def test_the_switch_allows_several_picks_where_the_caller_does(cards):
    card = cards.show(choice(allow_several=True), choice())
    switch = card.get_by_role("switch", name="Pick several")
    pick(card, "Red")
    switch.check()
    pick(card, "Blue")
    expect(card.get_by_role("checkbox", checked=True)).to_have_count(2)
    switch.uncheck()
    expect(card.get_by_role("radio", checked=True)).to_have_accessible_name("Blue")
    switch.check()
    pick(card, "Green")
    press(card, "Next")
    expect(switch).to_have_count(0)
    press(card, "Submit")
    assert cards.answers() == [["Green", "Blue", ""], [""]]


def test_a_broken_rule_is_shown_at_its_field(cards):
    card = cards.show(Question("Share?", type=float, min=0, max=1, required=True), choice())
    expect(action(card, "Skip")).to_have_count(0)
    text_box(card).fill("7")
    go_to(card, 2)
    press(card, "Submit")
    expect_step(card, 1)
    expect(text_box(card)).to_be_focused()
    expect(text_box(card)).to_have_accessible_description("Share? Enter a number from 0 to 1.")
    expect(step(card, 1)).to_have_accessible_name("Question 1, unanswered")
    text_box(card).fill("0.7")
    expect(slot(card).get_by_role("alert")).to_have_text("")
    press(card, "Next")
    press(card, "Submit")
    assert cards.answers() == [["0.7"], [""]]


def test_text_over_the_limit_is_refused_and_kept(cards):
    card = cards.show(Question("Paste it?"))
    text = "some words " * 6000
    text_box(card).fill(text)
    press(card, "Submit")
    expect(slot(card).get_by_role("alert")).to_contain_text("64 KiB")
    assert text_box(card).input_value() == text


def test_a_step_has_its_tick_only_once_python_has_accepted_the_answer(cards):
    card = cards.show(Question("How many?", type=int), choice())
    text_box(card).fill("3")
    expect(step(card, 1)).to_have_accessible_name("Question 1, answered")
    text_box(card).fill("three")
    assert step(card, 1).get_attribute("data-state") == "unanswered"
    go_to(card, 2)
    expect(step(card, 1)).to_have_attribute("data-state", "invalid")
    expect(step(card, 1)).to_have_accessible_description("Enter a whole number.")


def test_a_value_in_another_spelling_is_shown_as_it_was_read_and_moves_nothing(cards):
    card = cards.show(Question("Share?", type=float))
    height = card.bounding_box()["height"]
    text_box(card).fill("0,5")
    expect(card.get_by_text("Read as 0.5")).to_be_visible()
    assert card.bounding_box()["height"] == height
    text_box(card).fill("0.25")
    expect(card).not_to_contain_text("Read as")


def test_a_click_counts_though_the_page_moves_or_redraws_under_it(cards):
    card = cards.show(choice(multi=True), choice(), then="display(card, *['line'] * 60)")
    scroll = "(e) => { e.closest('.jp-WindowedPanel-outer').scrollTop += 38; }"
    reattach = "(e) => { const card = e.closest('.ac-card'); card.parentNode.append(card); }"

    def click(target, meanwhile):
        target.hover()
        cards.page.mouse.down()
        meanwhile(target)
        cards.page.mouse.up()

    click(option(card, "Red"), lambda target: target.evaluate(scroll))
    expect(option(card, "Red")).to_be_checked()
    click(slot(card).get_by_text("Blue"), lambda target: target.evaluate(reattach))
    expect(option(card, "Blue")).to_be_checked()
    click(option(card, "Green"), lambda _: cards.page.mouse.move(5, 5))  # a change of mind
    click(action(card, "Next"), lambda target: target.evaluate(scroll))
    expect_step(card, 2)
    press(card, "Submit")
    assert cards.answers() == [["Red", "Blue", ""], [""]]


def test_a_draft_that_was_on_its_way_does_not_overwrite_a_pick(cards):
    card = cards.show(choice())
    option(card, "Red").evaluate(
        """(red) => {
            const outputs = jupyterapp.shell.currentWidget.content.widgets[0].outputArea;
            const view = outputs.widgets[0].widgets[1].widgets[0]._view;
            red.click();
            const draft = { ...view.model.get("showing").first_draft, revision: 50 };
            view.model.trigger("msg:custom", { type: "draft", draft });
        }"""
    )
    cards.wait_for("[card.draft.revision > 50, card.draft.answers[0].picks]", [True, [0]])
    expect(option(card, "Red")).to_be_checked()


def test_recommendations_fill_only_the_rest_and_are_shown_before_they_are_sent(cards):
    advised = [Option("Red", recommended=True), "Green"]
    rivals = [Option("Red", recommended=True), Option("Green", recommended=True)]
    card = cards.show(
        *[choice(options=advised)] * 2,
        choice(options=advised, header="Trim"),
        choice(options=rivals),
        choice(options=rivals, multi=True),
        Question("How many?", type=int),
    )
    pick(card, "Green")
    text_box(card).fill("<b>pale</b>")
    press(card, "Next")
    press(card, "Skip")
    go_to(card, 6)
    text_box(card).fill("some")
    place = action(card, "Submit").bounding_box()
    action(card, "Use recommendations for the rest").dblclick()
    rows = card.get_by_role("list", name="All answers").locator(".ac-given")
    expect(rows).to_have_text(
        [
            "Green“<b>pale</b>”",
            "Skipped",
            "RedRecommended",
            "No answer",
            "RedGreenRecommended",
            "“some”Enter a whole number.",
        ]
    )
    assert action(card, "Submit").bounding_box() == place
    assert cards.value("card.response is None")
    press(card, "Go to question 6")
    expect(text_box(card)).to_be_focused()
    text_box(card).fill("2")
    go_to(card, 1)
    press(card, "All answers")
    press(card, "Submit")
    expected = [["Green", "<b>pale</b>"], [""], ["Red", ""], [""], ["Red", "Green", ""], ["2"]]
    assert cards.answers() == expected


def test_without_stable_position_the_text_box_grows_with_its_text(cards):
    box = text_box(cards.show(choice(), stable_position=False))
    box.fill("line\n" * 5 + "end")
    assert box.bounding_box()["height"] > 6 * 18
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight")


def test_declining_is_one_click_only_where_nothing_was_picked_or_typed(cards):
    card = cards.show(choice())
    pick(card, "Red")
    press(card, "Decline all")
    press(card, "Keep answering")
    pick(card, "Red")
    press(card, "Decline all")
    assert cards.answers() == [[""]]
    assert cards.value("card.response.outcome") == "declined"


def test_declining_asks_again_before_it_throws_text_away(cards):
    card = cards.show(choice())
    text_box(card).fill("half a thought")
    action(card, "Decline all").dblclick()
    expect(card).to_contain_text("Your answers will be thrown away.")
    press(card, "Keep answering")
    expect(text_box(card)).to_have_value("half a thought")
    press(card, "Decline with a message")
    card.get_by_role("textbox", name="Message to the agent").fill("Let us talk first")
    press(card, "Decline")
    assert cards.answers() == [[""]]
    assert cards.value("card.response.message") == "Let us talk first"


def test_submit_waits_until_a_message_for_declining_is_discarded(cards):
    card = cards.show(choice())
    press(card, "Decline with a message")
    card.get_by_role("textbox", name="Message to the agent").fill("only the 2019 rows")
    pick(card, "Red")
    press(card, "Submit")
    expect(card).to_contain_text("goes only with Decline")
    press(card, "Discard message")
    expect(card).not_to_contain_text("goes only with Decline")
    press(card, "Submit")
    assert cards.answers() == [["Red", ""]]
    assert cards.value("card.response.message") == ""


def test_two_views_stay_in_step_and_the_first_submission_wins(cards):
    then = "seen = []; card.on_response(seen.append); display(card, card)"
    first = cards.show(choice(), choice(), then=then)
    second = cards.notebook.card.nth(1)
    pick(first, "Red")
    expect(option(second, "Red")).to_be_checked()
    expect(option(first, "Red")).to_be_checked()
    press(second, "Next")
    expect_step(first, 2)
    text_box(second).fill("mine")
    expect(text_box(first)).to_have_value("mine")
    cards.page.evaluate(
        """() => {
            const [first, second] = document.querySelectorAll(".ac-card");
            first.querySelector(".ac-primary").click();
            second.querySelector(".ac-slot:not([inert]) input").click();
            second.querySelector(".ac-primary").click();
        }"""
    )
    assert cards.answers() == [["Red", ""], ["mine"]]
    assert cards.value("len(seen)") == 1


def test_sent_is_said_only_once_a_busy_kernel_has_confirmed(cards):
    card = cards.show(Question("How many?", type=int))
    gate = cards.notebook.path.with_name("gate")
    cards.notebook.run(
        1, "import os, time\nprint('busy')\nwhile not os.path.exists('gate'): time.sleep(0.05)"
    )
    expect(cards.notebook.output(1)).to_contain_text("busy")
    text_box(card).fill("many")
    press(card, "Submit")
    expect(card).to_contain_text("No reply yet")
    expect(cards.notebook.output()).not_to_contain_text("sent", ignore_case=True)
    gate.touch()
    expect(slot(card).get_by_role("alert")).to_have_text("Enter a whole number.")
    expect(card).not_to_contain_text("No reply yet")
    text_box(card).fill("3")
    press(card, "Submit")
    expect(cards.notebook.output().locator("summary")).to_contain_text("Sent")


def test_a_request_can_be_replaced_before_it_settles(cards):
    cards.run(
        "from askcard.card.pending import Look, PendingRequest\n"
        "from askcard.card.widget import CardWidget\n"
        "request = lambda text: askcard.Request([askcard.Question(text)])\n"
        "from askcard.model.prompt import Prompt\n"
        "pending = lambda text: PendingRequest(Prompt(request(text), str), look=Look())\n"
        "widget = CardWidget(pending('Old?')); display(widget)"
    )
    question = cards.ready().locator(".ac-question")
    expect(question).to_have_text("Old?")
    cards.value("widget.switch_to(pending('New?'))")
    expect(question).to_have_text("New?")


def test_a_hint_that_comes_or_goes_restyles_no_other_question(cards):
    box = text_box(cards.show(*[choice()] * 100, layout="pages"))
    box.press_sequentially("x")
    browser = cards.page.context.browser
    browser.start_tracing(page=cards.page, categories=["devtools.timeline"])
    for key in ["Backspace", "a", "x"]:
        box.press(key)
    expect(box).to_have_value("ax")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"]["elementCount"] for e in events if "elementCount" in e.get("args", {})]
    assert 0 < max(restyled) < 100


def test_typing_changes_no_inactive_slot_and_no_more_with_100_questions(cards):
    def changes_while_typing(count):
        card = cards.show(*[choice()] * count, layout="pages")
        text_box(card).press_sequentially("a")
        watch = card.evaluate_handle(
            """(card) => {
                const records = [];
                const all = { subtree: 1, childList: 1, attributes: 1, characterData: 1 };
                new MutationObserver((seen) => records.push(...seen)).observe(card, all);
                return records;
            }"""
        )
        text_box(card).press("Backspace")
        text_box(card).press_sequentially("some words")
        cards.wait_for("card.draft.answers[0].text", "some words")
        return watch.evaluate(
            """(records) => records
                .map(({ target }) => target.closest ? target : target.parentNode)
                .filter((node) => !node.matches(".ac-announcer"))
                .map((node) => node.closest("[inert]") ? "inactive" : node.className)"""
        )

    few, many = changes_while_typing(2), changes_while_typing(100)
    assert "ac-step" in many
    assert "inactive" not in many
    assert many == few
