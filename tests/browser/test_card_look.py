"""How the card looks: scale, themes, narrow panes, scrollers, and what must not move."""

import pytest
from playwright.sync_api import expect

from askcard import Option, Question
from tests.browser import card_scenes as scenes
from tests.browser.card_driver import (
    action,
    choice,
    fill_in_five,
    go_to,
    option,
    shared_cards,
    slot,
    step,
    style,
)
from tests.support.lab import pick, press, text_box

TALL = [Option(f"Option {n}", description="Two\nlines") for n in range(12)]
LONG = Question("Which?", note="A line.\n\n" * 50, options=TALL)
SHORT = choice()


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server)


@pytest.fixture
def page(cards):
    """The page, put back as it was after a test that changes its size or its media."""
    size = cards.page.viewport_size
    yield cards.page
    cards.page.set_viewport_size(size)
    cards.page.emulate_media(forced_colors="none", reduced_motion="no-preference")


def geometry(card):
    """The card's size, and where its buttons are within it."""
    return card.evaluate(
        """(card) => {
            const { x, y, width, height } = card.getBoundingClientRect();
            const buttons = [...card.querySelectorAll(".ac-main > .ac-actions > button")];
            const boxes = buttons.map((button) => button.getBoundingClientRect());
            return [width, height, ...boxes.flatMap((box) => [box.x - x, box.y - y, box.width])];
        }"""
    )


def test_type_scale_and_spacing(cards):
    card = cards.show(scenes.FIVE)
    sizes = {"title": 11, "topic": 11, "progress": 10.5, "question": 13, "label": 13, "input": 13}
    for name, size in {**sizes, "marker": 11, "quiet": 11, "button": 12}.items():
        expect(card.locator(f".ac-{name}").first).to_have_css("font-size", f"{size}px")
    expect(card.locator(".ac-main")).to_have_css("padding", "14px 16px")
    expect(card.locator(".ac-progress").first).to_have_text("1 of 5")
    first, second = (row.bounding_box() for row in slot(card).locator(".ac-option").all())
    assert first["height"] == pytest.approx(30, abs=1)
    assert second["y"] - first["y"] - first["height"] == pytest.approx(8, abs=0.1)
    assert option(card, "churned").bounding_box()["width"] == 15
    box = text_box(card).bounding_box()
    assert (box["x"], box["width"]) == (first["x"], first["width"])


def test_nothing_moves_between_questions(cards):
    card = cards.show(SHORT, LONG, Question("How many?", type=int, required=True), SHORT)
    start = geometry(card)
    press(card, "Skip")
    go_to(card, 2)
    assert geometry(card) == start
    go_to(card, 3)
    press(card, "Next")
    expect(slot(card)).to_contain_text("This question needs an answer.")
    assert geometry(card) == start
    go_to(card, 4)
    pick(card, "Red")
    expect(card).to_contain_text("2 unanswered")
    text_box(card).fill("A long note. " * 200)
    assert geometry(card) == start


@pytest.mark.parametrize("question", [SHORT, Question("Why?"), Question("How many?", type=int)])
def test_long_text_moves_no_button(cards, question):
    card = cards.show(question)
    start = geometry(card)
    text_box(card).fill("A long note.\n" * 30)
    assert geometry(card) == start


def test_answering_does_not_scroll_the_notebook(cards, page):
    page.set_viewport_size({"width": 1200, "height": 1200})  # or a toast would lie over Next
    card = cards.show(SHORT, LONG, then="display(card, *['line'] * 60)")
    top = card.bounding_box()["y"]
    # By position, since Playwright's own click may scroll.
    for target in (option(card, "Red"), action(card, "Next"), option(card, "Option 0")):
        box = target.bounding_box()
        cards.page.mouse.click(box["x"] + 5, box["y"] + 5)
    cards.page.keyboard.press("l")
    expect(option(card, "Option 11")).to_be_in_viewport()
    assert card.bounding_box()["y"] == top


def test_without_stable_position_the_card_fits_each_question(cards):
    card = cards.show(SHORT, LONG, stable_position=False)
    height = geometry(card)[1]
    go_to(card, 2)
    assert geometry(card)[1] > height + 200


def test_slides_follow_the_direction_of_travel_unless_motion_is_reduced(cards, page):
    card = cards.show(SHORT, SHORT)
    click_and_measure = """(step) => {
        step.click();
        const slot = step.closest(".ac-card").querySelector(".ac-slot:not([inert])");
        const [from, to] = [slot, slot.parentNode].map((e) => e.getBoundingClientRect().x);
        return Math.sign(from - to);
    }"""
    assert [step(card, n).evaluate(click_and_measure) for n in (2, 1)] == [1, -1]
    page.emulate_media(reduced_motion="reduce")
    assert [step(card, n).evaluate(click_and_measure) for n in (2, 1)] == [0, 0]


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_steps_differ_by_more_than_colour(cards, page, forced_colors):
    page.emulate_media(forced_colors=forced_colors)
    card = cards.show(scenes.FIVE)
    fill_in_five(card)
    go_to(card, 4)
    for number, state in [(1, "answered"), (2, "skipped"), (4, "unanswered")]:
        expect(step(card, number)).to_have_accessible_name(f"Question {number}, {state}")
    shape = """(step) => {
        const own = getComputedStyle(step);
        const glyph = getComputedStyle(step, "::after").clipPath;
        return [own.borderStyle, own.boxShadow === "none", glyph];
    }"""
    assert len({tuple(step(card, number).evaluate(shape)) for number in range(1, 6)}) == 4
    go_to(card, 1)
    fills = [style(option(card, name), "background-color") for name in ("churned", "days")]
    assert fills[0] != fills[1]


def test_raised_chrome_and_the_ready_state(cards):
    card = cards.show(SHORT)
    submit = action(card, "Submit")
    idle = style(submit, "background-color")
    pick(card, "Red")
    assert style(submit, "background-color") != idle
    assert "gradient" in style(submit, "background-image")
    assert style(card, "box-shadow") != "none"

    card = cards.show(SHORT, raised=False)
    pick(card, "Red")
    for part in (card, card.locator(".ac-option").first, card.locator(".ac-marker").first, submit):
        assert (style(part, "box-shadow"), style(part, "background-image")) == ("none", "none")


def test_scrollers_are_capped_and_open_at_the_top(cards, page):
    card = cards.show(LONG, SHORT)
    body, options = (slot(card).locator(name) for name in (".ac-body", ".ac-options"))
    assert [part.bounding_box()["height"] for part in (body, options)] == [208, 320]
    for part in (body, options):
        expect(part).to_have_css("overscroll-behavior-y", "contain")
        assert part.evaluate("(e) => (e.scrollTop = 150, e.scrollTop)") == 150
    go_to(card, 2)
    go_to(card, 1)
    assert [part.evaluate("(e) => e.scrollTop") for part in (body, options)] == [0, 0]
    page.set_viewport_size({"width": 1200, "height": 500})
    assert [part.bounding_box()["height"] for part in (body, options)] == [120, 180]


def test_a_short_list_does_not_trap_the_wheel(cards):
    card = cards.show(SHORT, then="display(card, *['line'] * 60)")
    for part in (".ac-body", ".ac-options"):
        card.locator(part).hover()
        top = card.bounding_box()["y"]
        cards.page.mouse.wheel(0, 20)
        cards.page.wait_for_function(
            "(top) => document.querySelector('.ac-card').getBoundingClientRect().y < top - 19",
            arg=top,
        )


def test_the_focused_option_is_whole_and_ringed_in_a_long_list(cards):
    card = cards.show(LONG)
    option(card, "Option 0").focus()
    for _ in range(9):
        cards.page.keyboard.press("ArrowDown")
    row = card.locator(".ac-option", has_text="Option 9")
    expect(row).to_have_css("outline-style", "solid")
    inner, outer = row.bounding_box(), card.locator(".ac-options").bounding_box()
    for start, size in (("x", "width"), ("y", "height")):
        assert outer[start] <= inner[start] - 1
        assert inner[start] + inner[size] + 1 <= outer[start] + outer[size]


def test_a_preview_follows_the_focus_and_moves_nothing(cards):
    card = cards.show(scenes.CODE)
    cards.page.mouse.move(0, 0)
    start = geometry(card)
    expect(card.locator("pre")).to_be_visible()
    card.get_by_role("radio").nth(1).focus()
    expect(card.get_by_role("cell", name="59.80")).to_be_visible()
    expect(card.locator("pre")).to_be_hidden()
    assert geometry(card) == start
    card.get_by_role("radio").nth(2).hover()
    expect(card).to_contain_text("No preview of C")
    assert geometry(card) == start
    text_box(card).hover()
    expect(card).to_contain_text("Preview of B")
    expect(card.get_by_role("radio", checked=True)).to_have_count(0)


def test_everything_wraps_in_a_phone_wide_window(cards, page):
    token = "x" * 120
    wide = Option(f"`{token}`", description=token, preview=f"```\n{token}\n```", recommended=True)
    first = Question(token, header=token, note=token, options=[wide, token], allow_several=True)
    card = cards.show(first, *[SHORT] * 11, layout="pages")
    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.set_viewport_size({"width": 320, "height": 700})
    page.wait_for_function("document.querySelector('.ac-card').offsetWidth < 320")
    cut_short = """(card) => [...card.querySelectorAll(".ac-main :not([inert], [inert] *)")]
        .filter((part) => {
            const [inner, outer] = [part, card].map((e) => e.getBoundingClientRect());
            const sticksOut = inner.left < outer.left || inner.right > outer.right;
            const isClipped = part.matches(".ac-text, .ac-body, .ac-options")
                && part.scrollWidth > part.clientWidth + 1;
            return inner.width && (sticksOut || isClipped);
        })
        .map((part) => part.className)"""
    assert card.evaluate(cut_short) == []
    start = geometry(card)
    go_to(card, 12)
    pick(card, "Red")
    assert geometry(card) == start


def test_a_right_to_left_question_mirrors_its_options(cards):
    card = cards.show(*scenes.ARABIC.questions, SHORT)

    def mark_is_right_of_label():
        mark, label = (slot(card).locator(f".ac-{n}").first for n in ("mark", "label"))
        return mark.bounding_box()["x"] > label.bounding_box()["x"]

    assert mark_is_right_of_label()
    go_to(card, 2)
    assert not mark_is_right_of_label()


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("--vscode-editor-background: #1e1e1e; --vscode-editor-foreground: #ccc", (30, 204)),
        ("{no_jupyter}; --background: #181818; --foreground: #eee", (24, 238)),
        ("{no_jupyter}; color-scheme: dark", (18, 255)),
        ("{no_jupyter}; color: white", (255, 0)),
        ("--askcard-background: #202020; --askcard-text: #ddd", (32, 221)),
    ],
    ids=["vscode", "marimo", "dark-page", "bare-page", "own"],
)
def test_background_and_text_come_as_a_pair(cards, variables, expected):
    card = cards.show(SHORT)
    no_jupyter = "--jp-layout-color1: initial; --jp-ui-font-color0: initial"
    host = variables.format(no_jupyter=no_jupyter)
    card.evaluate("(card, host) => { card.parentNode.style.cssText = host; }", host)
    colours = [style(card, name) for name in ("background-color", "color")]
    assert colours == [f"rgb({grey}, {grey}, {grey})" for grey in expected]
