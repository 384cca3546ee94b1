"""What a person has filled in outlives the view, the page and the kernel, but not the asking."""

import json
import time
import uuid
from pathlib import Path

import pytest
from playwright.sync_api import expect

from askcard import Question, Request
from askcard.card.pending import fingerprint
from tests.browser.card_driver import Cards, choice, expect_step, go_to, option, shared_cards, step
from tests.support.lab import pick, press, text_box

SAMPLE = Path(__file__).parents[1] / "samples" / "draft-v1.json"
# The sample was stored for exactly this request. Neither may ever change.
SAMPLE_REQUEST = Request(
    id="sample",
    questions=[
        Question("Which colours?", options=["Red", "Green", "Blue"], allow_several=True),
        Question("Which size?", options=["Small", "Large"], allow_custom=False),
        Question("Anything else?"),
    ],
)
RESTORED = "Restored from your earlier draft"
DAY_MS = 24 * 3600 * 1000


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server)


@pytest.fixture
def round_():
    return SAMPLE_REQUEST.model_copy(update={"id": uuid.uuid4().hex})


def fill_in(card):
    card.get_by_role("switch").check()
    pick(card, "Red")
    pick(card, "Blue")
    press(card, "Next")
    press(card, "Skip")
    text_box(card).fill("Two lines,\nünïcode 😀")


def expect_filled_in(card):
    expect_step(card, 3)
    expect(text_box(card)).to_have_value("Two lines,\nünïcode 😀")
    expect(step(card, 2)).to_have_accessible_name("Question 2, skipped")
    go_to(card, 1)
    expect(card.get_by_role("switch")).to_be_checked()
    expect(card.get_by_role("checkbox", checked=True)).to_have_count(2)
    expect(option(card, "Green")).not_to_be_checked()
    go_to(card, 3)


def key_of(cards, request):
    notebook = cards.value("__import__('os').environ['JPY_SESSION_NAME']")
    return f"qw:{notebook}:{request.id}"


def stored(cards, key):
    return cards.page.evaluate("(key) => localStorage.getItem(key)", key)


def store(cards, key, value):
    text = value if isinstance(value, str) else json.dumps(value)
    cards.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])


def wait_until_stored(cards, key, text):
    script = "([key, text]) => localStorage.getItem(key)?.includes(text)"
    cards.page.wait_for_function(script, arg=[key, text])


def wait_until_removed(cards, key):
    cards.page.wait_for_function("(key) => localStorage.getItem(key) === null", arg=key)


def sample(request=SAMPLE_REQUEST, days_old=0):
    """The sample with a recent date; for another request, with that one's fingerprint."""
    draft = json.loads(SAMPLE.read_text(encoding="utf-8"))
    draft["saved_at"] = time.time() * 1000 - days_old * DAY_MS
    return draft if request is SAMPLE_REQUEST else {**draft, "fingerprint": fingerprint(request)}


def test_a_version_1_draft_opens(cards):
    store(cards, key_of(cards, SAMPLE_REQUEST), sample())
    card = cards.show(SAMPLE_REQUEST)
    expect(card.get_by_text(RESTORED)).to_be_visible()
    expect_filled_in(card)
    press(card, "Submit")
    assert cards.answers() == [["Red", "Blue", ""], [""], ["Two lines,\nünïcode 😀"]]


def test_the_draft_is_in_python_and_outlives_a_view_a_page_and_a_kernel(cards, round_):
    card = cards.show(round_)
    fill_in(card)
    choices = "[[a.picks, a.skipped, a.several] for a in card.draft.answers[:2]]"
    draft = f"[card.draft.index, {choices}, card.draft.answers[2].skipped]"
    cards.wait_for(draft, [2, [[[0, 2], False, True], [[], True, False]], False])

    cards.notebook.command("notebook:clear-all-cell-outputs")
    expect(card).to_have_count(0)
    cards.notebook.run(1, "card")
    expect_filled_in(card)

    cards.notebook.save()
    cards.notebook.reload()
    expect_filled_in(card)
    expect(card.get_by_text(RESTORED)).to_be_hidden()

    cards.notebook.restart()
    expect(card).to_contain_text("The kernel is gone. Your draft is kept")
    text_box(card).press("Control+End")
    text_box(card).press_sequentially("!")
    press(card, "Submit")
    wait_until_stored(cards, key_of(cards, round_), "😀!")
    cards.notebook.run(1, "")
    expect(card).to_have_count(0)

    card = cards.show(round_)
    expect(text_box(card)).to_have_value("Two lines,\nünïcode 😀!")
    text_box(card).fill("Two lines,\nünïcode 😀")
    expect_filled_in(card)
    press(card, "Clear draft")
    expect_step(card, 1)
    expect(card.get_by_role("button", name="unanswered")).to_have_count(3)
    expect(card.get_by_text(RESTORED)).to_be_hidden()
    press(card, "Undo")
    expect_filled_in(card)


def test_a_keystroke_is_stored_at_once_when_the_page_goes(cards, round_):
    card = cards.show(round_)
    saved = text_box(card).evaluate(
        """(box, key) => {
            box.focus();
            document.execCommand("insertText", false, "last words");
            const before = localStorage.getItem(key);
            dispatchEvent(new Event("pagehide"));
            return [before, JSON.parse(localStorage.getItem(key)).draft.answers[0].text];
        }""",
        key_of(cards, round_),
    )
    assert saved == [None, "last words"]


def test_the_draft_survives_scrolling_away_in_a_windowed_notebook(lab, round_):
    cards = Cards(lab, settings={"notebook-extension/tracker": {"windowingMode": "full"}})
    card = cards.show(round_)
    fill_in(card)
    notebook = "jupyterapp.shell.currentWidget.content"
    cells = [{"cell_type": "raw", "source": "text\n" * 10}] * 40
    cards.page.evaluate(
        f"(cells) => {{ {notebook}.model.sharedModel.insertCells(3, cells); }}", cells
    )
    cards.page.evaluate(f"() => {{ {notebook}.activeCellIndex = 42; }}")
    cards.page.evaluate(f"{notebook}.scrollToItem(42)")
    expect(cards.page.locator(".ac-card")).not_to_be_in_viewport()
    cards.page.evaluate(f"{notebook}.scrollToItem(0)")
    expect_filled_in(card)


@pytest.mark.parametrize("ending", ["submit", "decline", "dismiss"])
def test_the_draft_is_cleared_when_the_asking_is_settled(cards, round_, ending):
    card = cards.show(round_)
    key = key_of(cards, round_)
    pick(card, "Red")
    wait_until_stored(cards, key, '"picks":[0]')
    pick(card, "Blue")
    if ending == "dismiss":
        cards.value("card.close()")
    elif ending == "decline":
        press(card, "Decline all")
        press(card, "Decline")
    else:
        cards.page.keyboard.press("Control+Enter")
    wait_until_removed(cards, key)
    expect(cards.show(round_).get_by_role("radio", checked=True)).to_have_count(0)
    assert stored(cards, key) is None


def test_a_draft_whose_ending_the_page_missed_is_not_offered_again(cards, round_):
    card = cards.show(round_)
    key = key_of(cards, round_)
    text_box(card).fill("already sent")
    wait_until_stored(cards, key, "already sent")
    left_behind = stored(cards, key)
    cards.page.keyboard.press("Control+Enter")
    wait_until_removed(cards, key)
    store(cards, key, left_behind)
    expect(text_box(cards.show(round_))).to_have_value("")


def test_the_draft_is_kept_on_an_interrupt_and_on_a_time_out(cards):
    cards.run("askcard.ask('Your plan?')")
    text_box(cards.ready()).fill("half a plan")
    cards.notebook.stop()
    cards.run("askcard.ask('Your plan?', timeout=0.2)")
    expect(cards.notebook.output()).to_contain_text("Timed out")
    cards.run("card = askcard.Card('Your plan?'); display(card)")
    expect(text_box(cards.ready())).to_have_value("half a plan")
    expect(cards.ready().get_by_text(RESTORED)).to_be_visible()


def test_a_draft_of_other_questions_is_discarded(cards, round_):
    store(cards, key_of(cards, round_), sample(round_))
    card = cards.show(Request([choice(), choice(), choice()], id=round_.id))
    expect(card.get_by_role("button", name="unanswered")).to_have_count(3)
    assert stored(cards, key_of(cards, round_)) is None


def test_old_drafts_expire_and_nothing_else_is_touched(cards, round_):
    newer = json.dumps({**sample(round_, days_old=99), "askcard": 2})
    kept = {"qw:a:recent": json.dumps(sample(days_old=29)), "qw:a:foreign": "{}"}
    kept[key_of(cards, round_)] = newer
    for key, value in {**kept, "qw:a:old": sample(days_old=31)}.items():
        store(cards, key, value)
    card = cards.show(round_)
    text_box(card).fill("mine")
    cards.wait_for("card.draft.answers[0].text", "mine")
    assert {key: stored(cards, key) for key in kept} == kept
    assert stored(cards, "qw:a:old") is None


def test_a_subtly_corrupt_draft_keeps_its_text_and_loses_what_is_impossible(cards, round_):
    corrupt = sample(round_)
    corrupt["draft"] |= {"index": 9, "message": None}
    first, second, third = corrupt["draft"]["answers"]
    first |= {"several": False, "text": "kept"}
    second |= {"picks": [0, 1], "several": True, "skipped": False, "text": "has no box"}
    third |= {"picks": [-1.5]}
    store(cards, key_of(cards, round_), corrupt)
    card = cards.show(round_)
    expect_step(card, 1)
    text_box(card).press("Control+Enter")
    assert cards.answers() == [["kept"], [""], ["Two lines,\nünïcode 😀"]]


@pytest.mark.parametrize("damage", ["{not json", {"draft": {"revision": 3, "answers": [None]}}])
def test_a_damaged_draft_changes_nothing_else(cards, round_, damage):
    store(
        cards, key_of(cards, round_), damage if isinstance(damage, str) else sample(round_) | damage
    )
    text_box(cards.show(round_)).fill("fresh")
    wait_until_stored(cards, key_of(cards, round_), "fresh")


@pytest.mark.parametrize(
    ("owner", "name"),
    [("window", "localStorage"), ("Storage.prototype", "setItem")],
    ids=["blocked", "full"],
)
def test_without_storage_the_card_works_and_python_keeps_the_draft(cards, round_, owner, name):
    mend = cards.page.evaluate_handle(
        f"""() => {{
            const original = Object.getOwnPropertyDescriptor({owner}, "{name}");
            const get = () => {{ throw new DOMException("refused"); }};
            Object.defineProperty({owner}, "{name}", {{ get, configurable: true }});
            return () => Object.defineProperty({owner}, "{name}", original);
        }}"""
    )
    try:
        text_box(cards.show(round_)).fill("unsaved")
        cards.wait_for("card.draft.answers[0].text", "unsaved")
        text_box(cards.show(round_)).press("Control+Enter")
        assert cards.answers() == [["unsaved"], [""], [""]]
    finally:
        mend.evaluate("(mend) => { mend(); }")
