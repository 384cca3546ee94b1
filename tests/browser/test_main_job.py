"""Run All: the cell waits for the card, and the next cell has the answer."""

import pytest
from playwright.sync_api import expect

from tests.support.kernelspecs import KERNELS
from tests.support.lab import CARD_NAME, pick, press, text_box

MESSAGE = """I have read orders.csv and need three decisions.

1. Which column is the target?
   A. `churned`
   B. `days_active`
2. How should missing dates be handled?
   A. Drop the rows
   B. Use the order date
3. Which model should I try first?
   A. Logistic regression
   B. Gradient boosting
"""
TEXT = """1. Which column is the target?
   - Option B: `days_active`
2. How should missing dates be handled?
   - Custom answer: Ask finance
3. Which model should I try first?
   - Skipped: no answer was given."""


@pytest.mark.parametrize("subshells", [False, True], ids=["main-shell", "subshells"])
@pytest.mark.parametrize("version", KERNELS)
def test_every_way_of_waiting_under_run_all(lab, version, subshells):
    ways = [
        "askcard.ask(MESSAGE)",
        "await askcard.ask_async(MESSAGE)",
        "await asyncio.sleep(0) or askcard.ask(MESSAGE)",
        "ThreadPoolExecutor().submit(askcard.ask, MESSAGE).result()",
        "await asyncio.get_running_loop().run_in_executor(None, askcard.ask, MESSAGE)",
    ]
    setup = (
        "import asyncio, askcard\nfrom concurrent.futures import ThreadPoolExecutor\n"
        f"MESSAGE = {MESSAGE!r}\n"
    )
    cells = [cell for way in ways for cell in (f"r = {way}", "print(r.text)")]
    notebook = lab.open(setup + cells[0], *cells[1:], kernel=version, subshells=subshells)
    notebook.run_all()
    for index in range(0, len(cells), 2):
        card = notebook.cell(index).get_by_role("group", name=CARD_NAME)
        pick(card, "days_active")
        press(card, "Next")
        text_box(card).fill("Ask finance")
        press(card, "Next")
        press(card, "Skip")
        expect(notebook.output(index + 1)).to_have_text("")
        press(card, "Submit")
        expect(notebook.output(index + 1).locator("pre")).to_have_js_property(
            "textContent", f"{TEXT}\n"
        )
        expect(notebook.output(index)).to_contain_text("Answered")
        expect(card).to_have_count(0)
