"""What the card and its record show of an agent's text."""

import pytest
from playwright.sync_api import expect

from askcard import Option, Question, Request
from tests.browser.card_driver import choice, shared_cards
from tests.support.lab import pick, press, text_box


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
