"""Remakes docs/images from the real card in JupyterLab. Run by `make screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import card_scenes as scenes
from tests.browser.card_driver import Cards, fill_in_five
from tests.support.chromium import launch
from tests.support.lab import pick, start_lab

IMAGES = Path(__file__).parents[2] / "docs" / "images"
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


def take_all(cards):
    cards.page.add_style_tag(content=FONT)
    save(cards.show(scenes.ONE), "one-question")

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

    cards.notebook.set_theme("Dark")
    card = cards.show(scenes.FIVE)
    fill_in_five(card)
    save(card, "dark")

    cards.notebook.set_theme("Light")
    cards.page.add_style_tag(content="body { --askcard-width: 320px }")
    save(card, "narrow")


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        start_lab(launch(playwright), folder) as lab,
    ):
        take_all(Cards(lab, viewport={"width": 1300, "height": 1000}, device_scale_factor=2))


if __name__ == "__main__":
    main()
