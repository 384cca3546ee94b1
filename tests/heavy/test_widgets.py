"""Answering by pointing, with the real packages, in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.card_driver import Cards
from tests.support.kernel import WIDGET_VIEW
from tests.support.kernelspecs import ROOT
from tests.support.lab import pick, press, start_lab

SETUP = """
import altair as alt, ipyfilechooser, jscatter, numpy as np, pandas as pd, pathlib
import plotly.express as px
alt.JupyterChart.enable_offline()
df = pd.DataFrame({"x": np.arange(100) % 10, "y": np.arange(100) // 10}, dtype=float)
session = askcard.Session(record="answers.jsonl")
print("ready")
"""


@pytest.fixture(scope="module")
def cards(browser, tmp_path_factory):
    python = str(ROOT / ".envs/host-widgets/bin/python")
    with start_lab(browser, tmp_path_factory.mktemp("lab"), python=python) as lab:
        cards = Cards(lab, kernel="python3")
        cards.run(SETUP)
        expect(cards.notebook.output()).to_contain_text("ready", timeout=120_000)
        yield cards


def drag(page, element, *corners):
    """Through points that are given as shares of the element's width and height."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    first, *rest = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point, steps=6)
    page.mouse.up()


def submit(cards, expression):
    press(cards.notebook.card, "Submit")
    expect(cards.notebook.card).to_have_count(0)
    return cards.value(expression)


def replay(cards, code, expression):
    cards.run(code)
    expect(cards.notebook.output()).to_contain_text("(replay)")
    assert not any(WIDGET_VIEW in each.get("data", {}) for each in cards.notebook.outputs())
    return cards.value(expression)


def test_a_lasso_in_jupyter_scatter(cards):
    code = """
scatter = jscatter.Scatter(data=df, x="x", y="y", mouse_mode="lasso")
r = session.ask_widget("Lasso the outliers", scatter.widget, value="selection")"""
    cards.run(code)
    card = cards.ready()
    expect(card).to_contain_text("0 points (default)")
    expect(card.locator("svg .tick").first).to_be_attached()
    drag(cards.page, card.locator("canvas").first, (0.2, 0.2), (0.6, 0.2), (0.6, 0.8), (0.2, 0.8))
    expect(card).to_contain_text(re.compile(r"[1-9]\d points"))
    line = card.locator(".ac-would-send").inner_text()
    points, kind = submit(cards, "[r.tolist(), str(r.dtype)]")
    assert f"{len(points)} points" in line
    replayed = replay(cards, code, "[r.tolist(), str(r.dtype), scatter.selection().tolist()]")
    assert replayed == [points, kind, points]

    cards.run(f"df.loc[0, 'x'] = 4.5{code}")
    card = cards.ready()
    expect(card.get_by_role("note", name="Earlier answer")).to_contain_text(f"{len(points)} points")
    expect(card).to_contain_text("0 points (default)")
    press(card, "Use it")
    expect(card.locator(".ac-would-send")).to_contain_text(f"{len(points)} points")
    assert submit(cards, "r.tolist()") == points


def test_a_brush_in_altair_counts_although_its_report_is_delayed(cards):
    code = """
brush = alt.selection_interval(name="brush")
points = alt.Chart(df).mark_point().encode(x="x", y="y").add_params(brush)
chart = alt.JupyterChart(points, debounce_wait=1500, max_wait=False)
r = session.ask_widget("Brush the region", chart, value=lambda c: c.selections.brush.value)"""
    cards.run(code)
    card = cards.ready()
    drag(cards.page, card.locator("canvas, svg.marks"), (0.3, 0.2), (0.7, 0.6))
    region = submit(cards, "r")
    assert 1 < region["x"][0] < region["x"][1] < 8
    assert replay(cards, code, "r") == region


def test_a_file_in_ipyfilechooser(cards):
    code = """
pathlib.Path("data").mkdir(exist_ok=True); pathlib.Path("data/sales.csv").touch()
chooser = ipyfilechooser.FileChooser("data")
r = session.ask_widget("Which file?", chooser)"""
    cards.run(code)
    card = cards.ready()
    expect(card).to_contain_text("nothing (default)")
    press(card, "Select")
    card.get_by_role("option", name="sales.csv").click()
    expect(card.get_by_placeholder("output filename")).to_have_value("sales.csv")
    press(card, "Select")
    expect(card.locator(".ac-would-send")).to_contain_text("sales.csv")
    path = submit(cards, "r")
    assert path.endswith("data/sales.csv")
    assert replay(cards, code, "r") == path


def test_plotly_and_altair_previews_are_drawn_and_the_chosen_one_is_saved(cards):
    cards.run("""
charts = {
    "Plotly": lambda: px.scatter(df, x="x", y="y"),
    "Altair": lambda: alt.Chart(df).mark_point().encode(x="x", y="y"),
    "Shown": lambda: px.histogram(df, x="x").show(),
}
r = askcard.choose("Which?", list(charts), preview=lambda name: charts[name]())""")
    card = cards.ready()
    pane = card.get_by_role("group", name="Preview")
    for label, mark in [("Shown", ".barlayer .point"), ("Altair", "canvas, svg.marks")]:
        pick(card, label)
        expect(pane.locator(mark).first).to_be_visible()
    pick(card, "Plotly")
    expect(pane.locator(".scatterlayer .point")).to_have_count(100)
    assert submit(cards, "r") == "Plotly"
    assert "application/vnd.plotly.v1+json" in cards.notebook.outputs()[-1]["data"]

    # On a page without the renderers. vl-convert is installed here, and kaleido is not.
    draw = "__import__('askcard.text.previews').text.previews.draw_preview"
    altair, plotly = cards.value(
        f"[{draw}(charts[name])[0][:200] for name in ('Altair', 'Plotly')]"
    )
    assert altair.startswith('<img src="data:image/png')
    assert "install kaleido" in plotly
