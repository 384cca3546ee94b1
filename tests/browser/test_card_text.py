"""What the card and its record show of an agent's text, and that axe-core finds no fault."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from askcard import Option, Question, Request
from tests.browser import card_scenes as scenes
from tests.browser.card_driver import action, choice, fill_in_five, go_to, shared_cards, style
from tests.support.lab import pick, press, text_box

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture(scope="module")
def cards(lab_server):
    yield from shared_cards(lab_server)


def test_awkward_labels_read_and_return_as_written(cards):
    labels = ["List<int>", "> 100", "+ 5", "$5 or $10", "a, b", "# of rows", "1. first"]
    card = cards.show(Question("Which?", options=map(Option, labels), multi=True))
    expect(card.locator(".ac-label")).to_have_text(labels)
    for label in labels:
        pick(card, label)
    press(card, "Submit")
    assert cards.answers() == [[*labels, ""]]
    expect(cards.notebook.output().locator("summary")).to_contain_text("$5 or $10")
    expect(cards.notebook.output().locator("mjx-container")).to_have_count(0)


def test_markdown_shows_where_it_may_and_nowhere_else(cards):
    marked = Option("**Use** [docs](https://example.com/d)", description="*as is* <b>x</b>")
    question = Question("**Drop** it, or ~~not~~?", note="- `a`\n- b", options=[marked, "__x__"])
    prose = "See [this](https://example.com) and [that](file:///notes)."
    card = cards.show(Request([question], before=prose, after="| a |\n|---|\n| 1 |"))
    expect(card.get_by_role("link")).to_have_text(["this"])
    expect(card.locator(".ac-label")).to_have_text(["Use docs (https://example.com/d)", "__x__"])
    expect(card.locator(".ac-description")).to_have_text("*as is* <b>x</b>")
    expect(card.locator(".ac-note li code")).to_have_text("a")
    expect(card.locator(".ac-question s")).to_have_text("not")
    expect(card.get_by_role("cell")).to_have_text("1")
    for part in (".ac-question", ".ac-question strong"):
        expect(card.locator(part)).to_have_css("font-weight", "500")

    card.get_by_role("radio").first.click()
    text_box(card).fill("  *mine* <i>\n")
    press(card, "Submit")
    assert cards.answers() == [[marked.label, "  *mine* <i>\n"]]
    expect(cards.notebook.output()).to_contain_text("*mine* <i>")


def test_images_and_html_load_nothing(cards):
    text = '![a chart](/probe.png) <img src="/probe.png"> <link href="/probe.css">'
    question = Question(text, note=text, options=[Option(text, preview=text, description=text)])
    requested = []

    def note(request):
        requested.append(request.url)

    cards.page.on("request", note)
    card = cards.show(Request([question], before=text, after=text, title=text))
    expect(card.locator(".ac-before")).to_contain_text("a chart <img")
    expect(card.locator("img, link")).to_have_count(0)
    card.get_by_role("radio").click()
    press(card, "Submit")
    cards.answers()
    expect(cards.notebook.output().locator("img, link")).to_have_count(0)
    cards.page.remove_listener("request", note)
    hosts_own = ("blob:", "/api/", "/static/", "/lab/extensions/")
    assert [url for url in requested if not any(part in url for part in hosts_own)] == []


def test_arrival_each_step_and_the_sending_are_announced(cards):
    card = cards.show(choice("First?"), choice("Second?"))
    expect(card.get_by_role("status")).to_have_text(
        "Waiting for your answer. Question 1 of 2: First?"
    )
    press(card, "Next")
    expect(card.get_by_role("status")).to_have_text("Question 2 of 2: Second?")
    expect(card.get_by_role("radiogroup")).to_have_accessible_name("Second?")
    cards.page.evaluate(
        """() => new MutationObserver(() => {
            window.lastHeard = document.querySelector("body > [role=status]")?.textContent
                || window.lastHeard;
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    press(card, "Submit")
    cards.page.wait_for_function("window.lastHeard === 'Sent.'")


def test_the_record_keeps_its_look_in_an_untrusted_notebook(cards):
    card = cards.show(Question("Which?", options=["x" * 300, "y"]))
    pick(card, "y")
    press(card, "Submit")
    cards.answers()
    record = cards.notebook.output().locator("details")
    record.evaluate("(record) => { record.dataset.drawn = 'trusted'; }")
    cards.page.evaluate(
        "() => { jupyterapp.shell.currentWidget.model.cells.get(0).trusted = false; }"
    )
    expect(record).not_to_have_attribute("data-drawn", "trusted")
    record.locator("summary").click()
    expect(record.get_by_text("(picked)")).to_be_visible()
    expect(record).to_have_css("border-radius", "10px")
    assert record.evaluate("(record) => record.scrollWidth <= record.clientWidth")


def violations(element):
    if not element.evaluate("() => !!window.axe"):
        element.page.evaluate(AXE.read_text(encoding="utf-8"))
    return element.evaluate(
        """async (element) => {
            await Promise.all(element.getAnimations({ subtree: true }).map((a) => a.finished));
            const rules = { "target-size": { enabled: true } };
            const { violations } = await axe.run(element, { rules });
            return violations.flatMap(({ id, nodes }) =>
                nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
        }"""
    )


def test_axe_finds_no_violation_as_the_theme_changes_under_a_live_card(cards):
    questions = [*scenes.FIVE.questions, *scenes.CODE.questions, *scenes.THIRTY.questions]
    card = cards.show(Request(questions, before=scenes.FIVE.before, after=scenes.CODE.after))
    fill_in_five(card)
    go_to(card, 5)
    text_box(card).fill("7")
    backgrounds = set()
    for theme in ("Dark", "Light"):
        cards.notebook.set_theme(theme)
        backgrounds.add(style(card, "background-color"))
        for number in (3, 6, 7, 5):
            go_to(card, number)
            assert violations(card) == []
        press(card, "Next")
        press(card, "Decline all")
        expect(card).to_contain_text("Enter a number from 0 to 1.")
        expect(action(card, "Next")).to_be_enabled()
        assert violations(card) == []
        press(card, "Keep answering")
    assert len(backgrounds) == 2


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_no_violation_in_the_record(cards, theme):
    cards.notebook.set_theme(theme)
    card = cards.show(scenes.CODE.model_copy(update={"after": ""}))
    card.get_by_role("radio").nth(1).click()
    press(card, "Submit")
    cards.answers()
    record = cards.notebook.output().locator("details")
    record.locator("summary").click()
    assert violations(record) == []
