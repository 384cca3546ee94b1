"""Remakes docs/images from the real card in JupyterLab. Run by `make screenshots`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser import card_scenes as scenes
from tests.browser import data_scenes, review_scenes
from tests.browser.card_driver import Cards, fill_in_five
from tests.support.chromium import launch
from tests.support.kernelspecs import ROOT
from tests.support.lab import NO_TOASTS, pick, press, start_lab, text_box

IMAGES = ROOT / "docs" / "images"
MARGIN = 3
# A Linux machine's default font seldom has the medium weight that a Mac's has.
FONT = "body { --jp-ui-font-family: Inter, system-ui, sans-serif }"


def save(card, name):
    card.page.mouse.move(0, 0)
    card.evaluate("(card) => card.scrollIntoView({ block: 'center' })")
    box = card.bounding_box()
    clip = {side: box[side] - MARGIN for side in ("x", "y")}
    clip |= {side: box[side] + 2 * MARGIN for side in ("width", "height")}
    image = Image.open(io.BytesIO(card.page.screenshot(clip=clip, animations="disabled")))
    small = image.convert("RGB").quantize(kmeans=1, method=Image.Quantize.MAXCOVERAGE)
    small.save(IMAGES / f"{name}.png", optimize=True)


CUSTOMERS = f"""
import pandas as pd
customers = pd.read_csv({str(ROOT / "notebooks/customers.csv")!r})[["name", "income"]]
no_income = customers[customers.income.isna()]
odd = customers[(customers.income < 5_000) | (customers.income > 400_000)].reset_index(drop=True)
"""
AGENT = """
import pydantic_ai as ai
from pydantic_ai.models.function import FunctionModel

options = [{"label": "Fill in the median", "recommended": True}, "Drop those rows"]
question = {"question": "These have no income. What should I do?", "options": options}
call = ai.ToolCallPart("ask_user", {"questions": [question | {"show": "no_income"}]})
model = FunctionModel(lambda messages, info: ai.ModelResponse([call]))
agent = askcard.integrations.pydantic_ai.chat_agent(ai.Agent(model), variables=True, stream=False)
askcard.Session().chat(agent, "Clean the customers")
"""
DECIDING = """
session = askcard.Session(record="answers.jsonl")
decided = session.review("Are these incomes real?", odd, ["Keep", "Drop"], id="name")
fill = session.choose("What fills the gaps?", ["The median", "Zero"])
"""
APPROVAL = """
sql = "DELETE FROM orders\\nWHERE status = 'test'\\n  AND created_at < '2026-01-01'"
args = {"query": sql, "database": "sales"}
askcard.approve("run_sql", args, reason="Test orders skew the totals.", editable=True)
"""
CHAT = """
replies = iter(["I loaded **48,210** orders. Should I group them by month or by region?", "Done."])
askcard.Session().chat(lambda message: next(replies), "Summarise orders.csv", until="user")
"""


def take_waiting(cards, code, name, act=lambda card: None):
    cards.run(code)
    card = cards.ready()
    save(act(card) or card, name)
    cards.notebook.stop()


def pick_the_second(card):
    for option in card.get_by_role("radio").all()[1:2]:
        option.click()
    expect(card.locator("[aria-busy=true]")).to_have_count(0)


def reach_the_next_message(card):
    pick_the_second(card)
    press(card, "Submit")
    text_box(card.filter(has_text="Your message")).fill("Now plot it")
    return card.page.locator(".jp-Cell-outputArea").first


def take_all(cards):
    cards.page.add_style_tag(content=FONT)
    cards.run(
        "askcard.session.preferences.update(lambda p: p.model_copy(update={'footer_shown': True}))"
    )
    take_waiting(cards, APPROVAL, "approval")
    take_waiting(cards, CHAT, "chat", reach_the_next_message)
    take_first_screen(cards)

    save(cards.show(scenes.ONE), "one-question")

    card = cards.show(scenes.ONE)
    text_box(card).fill("b")
    save(card, "typing")

    card = cards.show(scenes.FIVE)
    fill_in_five(card)
    save(card, "card")

    card = cards.show(scenes.CODE)
    card.get_by_role("radio").first.click()
    save(card, "previews")

    card = cards.show(scenes.THIRTY)
    pick(card, "orders_30d")
    pick(card, "refunds_7d")
    save(card, "many-options")

    take_data(cards)
    take_review(cards)

    cards.notebook.set_theme("Dark")
    card = cards.show(scenes.FIVE)
    fill_in_five(card)
    save(card, "dark")

    cards.notebook.set_theme("Light")
    cards.page.add_style_tag(content="body { --askcard-width: 320px }")
    save(card, "narrow")


def take_first_screen(cards):
    """The README shows these three side by side, so they are narrow."""
    narrow = cards.page.add_style_tag(
        content="body { --askcard-width: 450px } .jp-Cell-outputArea { max-width: 460px }"
        ".jp-OutputArea-prompt, .jp-OutputArea-promptOverlay { display: none !important }"
        ".jp-Collapser { visibility: hidden }"
    )
    take_waiting(cards, CUSTOMERS + AGENT, "first-agent")
    cards.run(DECIDING)
    card = cards.ready()
    card.get_by_role("grid").focus()
    cards.page.keyboard.type("ddk")
    save(card, "first-review")
    cards.page.keyboard.type("d")
    press(card, "Submit")
    pick(card, "The median")
    press(card, "Submit")
    cards.notebook.wait_for_idle()
    cards.run(DECIDING)
    output = cards.page.locator(".jp-Cell-outputArea").first
    expect(output.get_by_role("button", name="Change")).to_have_count(2)
    save(output, "first-replay")
    narrow.evaluate("(style) => style.remove()")


def take_data(cards):
    cards.run(data_scenes.SETUP)
    expect(cards.notebook.output()).to_contain_text("ready")
    for name in ("evidence", "form", "table"):
        cards.run(data_scenes.SCENES[name])
        card = cards.ready()
        if name == "evidence":
            pick(card, "6")
            expect(card.get_by_role("img")).to_be_visible()
        save(card, name)
        cards.notebook.stop()


def take_review(cards):
    usual = cards.page.viewport_size
    cards.page.set_viewport_size(usual | {"width": 1500})
    cards.run(f"{review_scenes.SETUP}\n{review_scenes.GRID.format(300)}")
    card = cards.ready()
    card.get_by_role("grid").focus()
    cards.page.keyboard.type("kd")
    card.get_by_role("row").nth(3).get_by_role("gridcell").nth(3).click()
    cards.page.keyboard.type("41000\nk")
    card.get_by_role("row").nth(4).get_by_role("gridcell").nth(5).click()
    cards.page.keyboard.type("Phone them\n")
    save(card, "review")
    cards.notebook.stop()
    cards.page.set_viewport_size(usual)


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        start_lab(launch(playwright), folder) as lab,
    ):
        viewport = {"width": 1300, "height": 1000}
        take_all(Cards(lab, settings=NO_TOASTS, viewport=viewport, device_scale_factor=2))


if __name__ == "__main__":
    main()
