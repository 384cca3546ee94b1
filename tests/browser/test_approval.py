"""The approval card in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_driver import action, shared_cards, slot
from tests.support.lab import press

LONG = "\\n".join([*(f"    -- step {number}" for number in range(1, 100)), "DELETE FROM orders"])
SCHEMA = {"properties": {"limit": {"maximum": 100}}}


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server)


def armed(cards):
    card = cards.page.get_by_role("group", name="Approval")
    expect(action(card, "Approve")).to_be_enabled()
    return card


def printed(cards):
    return cards.notebook.output(0).locator("[data-mime-type$=stdout]")


def test_a_long_body_shows_its_end_and_no_key_approves(cards):
    cards.run(f"print(askcard.approve('run_sql', {{'query': '{LONG}'}}, language='sql').text)")
    card = armed(cards)
    expect(card.get_by_text("DELETE")).to_be_visible()
    expect(card).not_to_contain_text("step 50")
    card.get_by_role("button", name="Show all 100 lines").press("Enter")
    assert "\n    -- step 50\n" in card.inner_text()
    for key in ["Enter", "Enter", "y", "a", "1", "Space", "Control+Enter", "Shift+Enter"]:
        cards.page.keyboard.press(key)
    message = card.get_by_role("textbox", name="Message to the agent")
    message.fill("keep it")
    message.press("Control+Enter")
    press(card, "Reject")
    expect(printed(cards)).to_contain_text("Rejected: it was not run")
    expect(printed(cards)).to_contain_text("The user said: keep it")
    expect(cards.notebook.output(0).locator("summary")).to_contain_text("✕ Rejected")


def test_a_line_break_right_after_a_chord_reaches_the_edited_code(cards):
    cards.run("askcard.approve('run', {'code': 'x = 1'}, editable=True);")
    card = armed(cards)
    press(card, "Edit")
    # In one task, as when keys queue up on a busy page.
    assert card.get_by_role("textbox", name="code").evaluate(
        """(box) => {
            const real = { bubbles: true, cancelable: true };
            box.dispatchEvent(new KeyboardEvent("keydown", { ...real, key: "End", ctrlKey: true }));
            const lineBreak = { ...real, inputType: "insertLineBreak" };
            return box.dispatchEvent(new InputEvent("beforeinput", lineBreak));
        }"""
    )
    press(card, "Reject")
    expect(card).to_have_count(0)


@pytest.mark.parametrize("click", ["dblclick", "two clicks"])
def test_the_click_that_ends_one_card_does_not_approve_the_next(cards, click):
    cards.run("print([askcard.approve(name).approved for name in ('first', 'second')])")
    card = armed(cards)
    # Whatever the layout does, the second click lands on the second card's button.
    card.evaluate(
        """(_, detail) => new MutationObserver((_, observer) => {
            const card = [...document.querySelectorAll(".ac-card")].at(-1);
            if (!card?.textContent.includes("second")) return;
            const approve = card.querySelector(".ac-primary");
            if (detail === 2 && approve.ariaDisabled === "true") return;
            observer.disconnect();
            approve.dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
            card.dataset.wasClicked = "";
        }).observe(document.body, { childList: true, subtree: true, attributes: true })""",
        2 if click == "dblclick" else 1,
    )
    press(card, "Approve")
    expect(card).to_have_attribute("data-was-clicked", "")
    press(card, "Reject")
    expect(printed(cards)).to_have_text("[True, False]")


def test_a_round_with_an_edit_that_is_checked_and_kept_while_decisions_are_not(cards):
    code = (
        f"edit = askcard.ToolCall('fetch', {{'limit': 5}}, editable=True, schema={SCHEMA})\n"
        "approvals = askcard.approve_all([edit, askcard.ToolCall('wipe')])\n"
        "print([(each.approved, each.edited, each.args) for each in approvals])"
    )
    cards.run(code)
    card = armed(cards)
    press(card, "Edit")
    limit = card.get_by_role("textbox", name="limit")
    limit.fill("500")
    press(card, "Approve")
    expect(slot(card)).to_contain_text("limit: 500 is greater than the maximum of 100")
    limit.fill("50")
    action(card, "Approve").press("Enter")
    expect(slot(card)).to_contain_text("wipe")
    expect(action(card, "Approve")).to_be_enabled()
    cards.page.keyboard.press("Enter")
    expect(card.locator(".ac-status")).to_have_text("Press Approve or Reject")
    cards.page.wait_for_function("JSON.stringify(localStorage).includes('Approve')")

    cards.notebook.stop()
    cards.run(code)
    expect(card.get_by_role("button", name="Question 1, unanswered")).to_be_visible()
    press(card, "Reject")
    expect(limit).to_have_value("50")
    press(card, "Approve")
    expect(printed(cards)).to_have_text("[(True, True, {'limit': 50}), (False, False, {})]")


def test_a_long_round_tells_its_calls_apart_and_submit_approves_none_of_the_rest(cards):
    calls = "[askcard.ToolCall('delete', {'path': path}) for path in 'abcde']"
    cards.run(f"print([each.approved for each in askcard.approve_all({calls})])")
    card = armed(cards)
    press(card, "Reject")
    expect(card.get_by_role("button", name="Question 1, rejected")).to_be_visible()
    press(card, "Approve")
    press(card, "All answers")
    rows = card.get_by_role("list", name="All answers").get_by_role("listitem")
    expect(rows).to_contain_text(['Not to runpath: "a"', 'To runpath: "b"', "No answer"])
    press(card, "Submit")
    expect(printed(cards)).to_have_text("[False, True, False, False, False]")


def test_a_tool_that_is_allowed_for_the_session_can_be_revoked(cards):
    cards.run("print([askcard.approve('read', {'path': path}).source for path in 'ab'])")
    card = armed(cards)
    card.get_by_role("checkbox", name="Allow this tool for the rest of the session").check()
    press(card, "Approve")
    expect(printed(cards)).to_have_text("['person', 'policy']")
    output = cards.notebook.output(0)
    expect(output.locator("summary").last).to_contain_text("Approved by policy")
    assert cards.value("askcard.allowed()") == ["read"]
    press(output, "Revoke")
    expect(output).to_contain_text("Revoked: read needs approval again.")
    assert cards.value("askcard.allowed()") == []


def test_a_round_can_be_sent_with_a_call_left_undecided(cards):
    cards.run("print([a.approved for a in askcard.approve_all(map(askcard.ToolCall, 'ab'))])")
    card = armed(cards)
    expect(card.get_by_role("button", name="All answers")).to_be_visible()
    press(card, "Approve")
    press(card, "Skip")
    expect(printed(cards)).to_have_text("[True, False]")
    expect(cards.notebook.output(0).locator("summary")).to_contain_text("1 approved, 1 undecided")


def test_revoke_stops_a_blocking_loop_and_its_line_outlasts_reruns_and_reloads(lab_server):
    loop = "while askcard.approve('read').source == 'policy': time.sleep(0.3)"
    notebook = lab_server.open("import askcard, time; askcard.approve('read');")
    page, output = notebook.page, notebook.output(0)
    card, line = (page.get_by_role("group", name=name) for name in ("Approval", "Allowed tool"))

    def allow():
        card.get_by_role("checkbox", name="Allow this tool").check()
        press(card, "Approve")
        expect(line).to_contain_text("read runs without asking")

    notebook.run(0)
    allow()
    notebook.run(0, loop)
    expect(output).to_contain_text("Approved by policy")
    press(line, "Revoke")
    expect(output).to_contain_text("Revoked: read needs approval again.")
    allow()
    notebook.wait_for_idle()
    notebook.save()
    notebook.reload()
    press(line, "Revoke")
    expect(line).to_have_text("Revoked: read needs approval again.")
    notebook.run(0, loop)
    allow()
    notebook.wait_for_idle()
    notebook.run(0, "")
    expect(page.locator(".ac-shelf").get_by_role("button", name="Revoke")).to_be_visible()
    notebook.run(0, "askcard.approve('read');")
    expect(output).to_contain_text("runs without asking")
    expect(line).to_have_count(1)
    notebook.restart()
    expect(output).not_to_contain_text("runs without asking")
    expect(output.get_by_role("button", name="Revoke")).to_have_count(0)
    lab_server.close(notebook)


def test_an_object_can_be_seen_in_full(cards):
    cards.run(
        "class Job: ...\njob = Job()\njob.table = 'ord' + 'ers'\naskcard.approve('run', {'x': job})"
    )
    card = armed(cards)
    expect(card).not_to_contain_text("orders")
    press(card, "Show contents")
    expect(card).to_contain_text("'table': 'orders'")
    press(card, "Reject")


def test_a_secret_is_masked_until_asked_for_and_is_never_stored(cards):
    cards.run(
        "args = {'url': 'db://me:' + 'hunter' + '2@old', 'token': 'hunter' + '3'}\n"
        "args = askcard.approve('connect', args, editable=True).args\n"
        "print(args['url'].replace('hunter', '#'), args['token'].replace('hunter', '#'))"
    )
    card = armed(cards)
    expect(card).to_contain_text("db://me:••••••@old")
    expect(card).not_to_contain_text("hunter")
    press(card, "Show secrets")
    expect(card).to_contain_text("db://me:hunter2@old")
    press(card, "Hide secrets")
    expect(card).not_to_contain_text("hunter")
    press(card, "Edit")
    card.get_by_role("textbox", name="token").fill("hunter4")
    card.get_by_role("textbox", name="url").fill("db://me:••••••@new")
    stored = "JSON.stringify(localStorage)"
    cards.page.wait_for_function(f"{stored}.includes('@new')")
    assert "hunter" not in cards.page.evaluate(stored)
    press(card, "Approve")
    expect(printed(cards)).to_contain_text("db://me:#2@new #4")
    assert "hunter" not in str(cards.notebook.save().cells[0].outputs)
