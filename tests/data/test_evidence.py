import ipywidgets
import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
import polars as pl
import pytest
from bs4 import BeautifulSoup
from IPython.display import HTML, SVG, Markdown
from PIL import Image

from askcard import Option, Question, Session, format_request
from askcard.model.control import control_of
from askcard.text.evidence import preview_html
from tests.support.prompts import record_for

matplotlib.use("agg")
HOSTILE = "<script>go()</script><img src=x onerror=go()>"


def asked(show):
    return Session(answerer=lambda request: "fine").ask("Any remarks?", show=show)


def record(show):
    return BeautifulSoup(record_for(asked(None), show=show)["text/html"], "html.parser")


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"x": [HOSTILE]}),
        pd.Series([HOSTILE]),
        pd.DataFrame({"x": [HOSTILE]}).style,
        pl.DataFrame({"x": ["<script>go()</script>"]}),
    ],
    ids=["frame", "series", "styler", "polars"],
)
def test_a_table_is_in_the_record_and_its_cells_stay_text(table):
    page = record(table)
    assert "<script>go()</script>" in page.tbody.td.text
    assert page.find_all(["script", "img"]) == []


def test_each_figure_and_image_is_shown_once_and_closed():
    lines = plt.plot([1, 2], [[1, 2], [3, 4]])
    plt.title("Loss")
    grid = pd.DataFrame({"a": [1], "b": [2]}).hist()
    svg = SVG('<svg xmlns="http://www.w3.org/2000/svg"/>')
    images = record([*lines, grid, Image.new("RGB", (2, 2)), svg]).find_all("img")
    assert [image["alt"] for image in images] == ["Loss", "a, b", "Image", "SVG"]
    assert all(image["src"].startswith("data:image/") for image in images)
    assert plt.get_fignums() == []


def test_text_and_plain_objects_and_one_that_fails():
    class Broken:
        def _repr_html_(self):
            raise KeyError("cache")

    page = record(["**Scores**", Markdown("*soon*"), {"a": "<b>"}, Broken()])
    assert (page.strong.text, page.em.text) == ("Scores", "soon")
    assert [code.text for code in page.find_all("code")] == ["{'a': '<b>'}", "KeyError: 'cache'"]


def test_html_loads_nothing_and_what_needs_scripts_is_left_to_its_own_output():
    loading = '<style>@import "a"; p{background:url(b)}</style><img src="c" style="top:url(d)">'
    shown = record([HTML(loading), HTML("<script>plot()</script>"), ipywidgets.Label("x")])
    (kept,) = shown.select(".ac-shown")
    assert (kept.img.attrs, "url(" in str(kept), "@import" in str(kept)) == ({}, False, False)


def test_plain_text_holds_the_evidence_and_the_agents_text_does_not():
    response = asked(pd.DataFrame({"fare": [7.25]}))
    assert "7.25" in format_request(response.request)
    assert "7.25" not in response.text


def test_a_preview_is_made_only_when_it_is_wanted():
    made = []
    session = Session(answerer=lambda request: "A")
    session.choose("Which?", [1, 2], preview=lambda n: made.append(n) or 10 // (n - 1))
    record_for(session.history[0])
    control = control_of(session.history[0].request.questions[0])
    assert (control.view().kind, made) == ("previewed", [])
    assert "<code>10</code>" in control.preview(1)
    assert "ZeroDivisionError" in control.preview(0)
    assert (control.preview(2), made) == ("", [2, 1])


def test_an_options_own_preview_is_an_object_a_function_or_markdown():
    previews = [pd.DataFrame({"x": [1]}), lambda: "*late*", "**early**"]
    options = [Option(f"No. {at}", preview=preview) for at, preview in enumerate(previews)]
    control = control_of(Question("Which?", options=options))
    pages = [BeautifulSoup(control.preview(at), "html.parser") for at in range(3)]
    shown = [pages[0].tbody.td, pages[1].em, pages[2].strong]
    assert [part.text for part in shown] == ["1", "late", "early"]


@pytest.mark.parametrize(
    ("make", "part"),
    [
        (lambda: plt.hist([1, 2]), "<img"),
        (lambda: plt.plot([1]) and None, "<img"),
        (lambda: plt.plot([1]) and 1 / 0, "The preview failed"),
        (lambda: [pd.Series([1]), "*and*"], "<em>and</em>"),
        (lambda: [1, 2], "[1, 2]"),
        (lambda: HTML("<script>plot()</script>"), "cannot run in a preview"),
    ],
)
def test_a_preview_leaves_no_figure_behind(make, part):
    assert part in preview_html(make)
    assert plt.get_fignums() == []
