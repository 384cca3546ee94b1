"""Shows one card after another in a notebook that a module's tests share."""

import json
import time
import uuid
from pathlib import Path

from playwright.sync_api import expect

from askcard import Question, Request
from tests.support.lab import PATIENCE_MS, press

_SETUP = "import askcard\n"
_AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"


class Cards:
    """The first cell asks; the two below it are empty."""

    def __init__(self, lab, **options):
        self.notebook = lab.open("", "", "", **options)
        self.page = self.notebook.page
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))

    def show(self, *questions, then="display(card)", **keywords):
        """A Card, named `card` in the kernel. It has no draft yet, unless its request has an id."""
        request = questions[0] if isinstance(questions[0], Request) else Request(questions)
        request = request.model_copy(update={"id": request.id or uuid.uuid4().hex})
        self.run(
            f"request = askcard.Request.model_validate_json({request.model_dump_json()!r})\n"
            f"card = askcard.Card(request, **{keywords!r})\n{then}"
        )
        return self.ready()

    def run(self, code):
        """Runs `code` in the first cell, once the cell's earlier output is gone."""
        self.notebook.run(0, "")
        expect(self.notebook.output(0).locator(".jp-OutputArea-child")).to_have_count(0)
        # Through a string, so that the cell stays one line high however long the request is.
        self.notebook.run(0, f"exec({_SETUP + code!r})")

    def ready(self):
        card = self.notebook.card.first
        wait_out_cooldown(card)
        card.scroll_into_view_if_needed()
        return card

    def value(self, expression):
        """The value of an expression in the kernel, by way of JSON. It leaves the page alone."""
        reply = self.page.evaluate(
            """async (code) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code: "", silent: true, user_expressions: { value: code } };
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"__import__('IPython').display.Pretty(__import__('json').dumps({expression}))",
        )
        assert reply["status"] == "ok", reply
        return json.loads(reply["data"]["text/plain"])

    def wait_for(self, expression, expected):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while (value := self.value(expression)) != expected:
            assert time.monotonic() < deadline, f"{expression} is still {value!r}"

    def answers(self):
        """Once the card has settled, each question's picks and text."""
        expect(self.notebook.card).to_have_count(0)
        return self.value("[[*a.selected, a.custom] for a in card.response.answers]")


def shared_cards(lab_server, setup=""):
    """The body of a module's `cards` fixture. No script of the page may have failed meanwhile.

    `setup` is code to run first, which ends by printing "ready".
    """
    cards = Cards(lab_server)
    if setup:
        cards.run(setup)
        expect(cards.notebook.output()).to_contain_text("ready")
    yield cards
    assert [stack for stack in cards.errors if "blob:" in stack] == []


def choice(text="Which one?", **keywords):
    return Question(text, **{"options": ["Red", "Green", "Blue"], **keywords})


def slot(card):
    return card.locator(".ac-slot:not([inert])")


def option(card, label):
    return card.locator(".ac-slot:not([inert]) .ac-option", has_text=label).locator("input")


def action(card, name):
    return card.get_by_role("button", name=name, exact=True)


def style(element, name):
    return element.evaluate("(e, name) => getComputedStyle(e).getPropertyValue(name)", name)


def step(card, number):
    return card.get_by_role("button", name=f"Question {number},")


def go_to(card, number):
    step(card, number).click()
    expect_step(card, number)


def expect_step(card, number):
    expect(step(card, number)).to_have_attribute("aria-current", "step")
    wait_out_cooldown(card)


def wait_out_cooldown(card):
    expect(card.locator(".ac-primary")).to_be_enabled()


def fill_in_five(card):
    """Takes the five-question scene to its third step, past an answer and a skip."""
    card.get_by_role("radio", name="churned").click()
    press(card, "Next")
    press(card, "Skip")
    card.get_by_role("radio", name="Flag it").click()


def violations(element):
    """What axe-core finds wrong with the element."""
    if not element.evaluate("() => !!window.axe"):
        element.page.add_script_tag(path=_AXE)
        # JupyterLab's body has no height, so axe would take all text for hidden.
        element.page.add_style_tag(content="body { min-height: 100vh }")
    expect(element.locator("[aria-busy=true]")).to_have_count(0)
    return element.evaluate(
        """async (element) => {
            const animations = element.getAnimations({ subtree: true });
            await Promise.allSettled(animations.map((animation) => animation.finished));
            const rules = { "target-size": { enabled: true } };
            const { violations } = await axe.run(element, { rules, resultTypes: ["violations"] });
            return violations.flatMap(({ id, nodes }) =>
                nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
        }"""
    )
