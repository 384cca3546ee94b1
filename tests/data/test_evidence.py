import operator
import sys
from contextvars import copy_context

import ipywidgets
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from bs4 import BeautifulSoup
from IPython.display import HTML, SVG, Markdown
from matplotlib._pylab_helpers import Gcf
from PIL import Image

from askcard import InvalidRequest, Option, Question, Session, format_request
from askcard.model.control import control_of
from askcard.text.capture import captured
from askcard.text.previews import draw_preview
from tests.support.prompts import record_for, view_for

matplotlib.use("agg")
HOSTILE = "<script>go()</script><img src=x onerror=go()>"


def preview_html(make):
    return draw_preview(make).html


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
    assert "<code>10</code>" in control.preview(1).html
    assert "ZeroDivisionError" in control.preview(0).html
    assert (control.preview(2).html, made) == ("", [2, 1])


def test_an_options_own_preview_is_an_object_a_function_or_markdown():
    previews = [pd.DataFrame({"x": [1]}), lambda: "*late*", "**early**"]
    options = [Option(f"No. {at}", preview=preview) for at, preview in enumerate(previews)]
    control = control_of(Question("Which?", options=options))
    pages = [BeautifulSoup(control.preview(at).html, "html.parser") for at in range(3)]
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


@pytest.mark.parametrize(
    "plot",
    [
        lambda: plt.hist([1, 2]),
        lambda: plt.hist([[1, 2], [3]]),
        lambda: plt.hist([1, 2], histtype="step"),
        lambda: plt.hist2d([1, 2], [1, 2]),
        lambda: plt.bar(["a", "b"], [1, 2]),
        lambda: plt.boxplot([1, 2, 3]),
        lambda: plt.pie([1, 2]),
        lambda: plt.errorbar([1, 2], [1, 2], yerr=1),
        lambda: plt.subplots(2),
        lambda: plt.figure().subfigures(2)[0].add_subplot().plot([1]),
        lambda: pd.DataFrame({"g": [1, 2], "x": [1, 2]}).groupby("g").x.plot(),
    ],
)
def test_whatever_a_plotting_call_returns_is_one_figure(plot):
    for wrap in (lambda result: result, lambda result: [result]):
        (shown,) = record(wrap(plot())).select(".ac-shown")
        assert [child.name for child in shown.children] == ["img"]
        assert plt.get_fignums() == []


def test_data_beside_a_figure_is_shown_too():
    page = record((np.array([17, 18]), plt.subplots()[0]))
    assert (page.code.text, len(page.find_all("img"))) == ("[17 18]", 1)
    assert len(record([5, 5, 7]).select(".ac-shown")) == 3


def test_a_preview_shows_what_it_printed_in_order_and_the_cell_does_not(capsys):
    def make():
        print("\x1b[1m<b>precision</b>\x1b[0m", 0.9)
        print("careful", file=sys.stderr)
        plt.plot([1, 2])

    page = BeautifulSoup(preview_html(make), "html.parser")
    assert [part.name for part in page.find_all(["code", "img"])] == ["code", "img"]
    assert page.text.strip() == "<b>precision</b> 0.9\ncareful"
    print("the cell's")
    assert capsys.readouterr() == ("the cell's\n", "")
    assert preview_html(lambda: None) == ""


def test_nothing_stays_wrapped_after_previews_that_overlap():
    def wrapped():
        return vars(sys.stdout).get("write"), vars(Gcf)["figs"]

    before, first, second = wrapped(), captured(), captured()
    contexts = copy_context(), copy_context()  # as of two threads
    contexts[0].run(first.__enter__)
    capture = contexts[1].run(second.__enter__)
    contexts[0].run(first.__exit__, None, None, None)
    contexts[1].run(print, "still caught", end="")
    contexts[1].run(second.__exit__, None, None, None)
    assert list(map(str, capture.outputs)) == ["still caught"]
    assert all(map(operator.is_, wrapped(), before))
    assert before[0] is None
    assert isinstance(before[1], dict)


def test_a_preview_leaves_the_callers_figures_alone():
    other, (figure, axes) = plt.figure(), plt.subplots()
    plt.figure(other)
    for make in (lambda: plt.plot([1]), pd.Series([1, 2]).hist, lambda: figure):
        assert "<img" in preview_html(make)
    preview_html(lambda: plt.close("all"))
    assert (plt.gcf(), other.axes, axes.has_data()) == (other, [], False)
    assert plt.get_fignums() == [other.number, figure.number]
    plt.close("all")


def test_evidence_and_reasons_past_the_limits_are_refused():
    big, session = "lorem ipsum\n" * 30_000, Session(answerer=lambda request: "y")
    for show in (big, [big[:200_000], big[:200_000]], list(range(1001))):
        with pytest.raises(InvalidRequest, match="show: must be at most"):
            session.confirm("Go on?", show=show)
    with pytest.raises(InvalidRequest, match="reason: must be at most 256 KiB"):
        session.approve("write", reason=big)
    for drawn in (record([Markdown(big), HTML(big * 60)]), preview_html(lambda: big)):
        assert "cannot be shown" in str(drawn)
        assert len(str(drawn)) < 5000


def test_a_table_that_cannot_be_made_is_refused_unless_an_agent_chose_the_questions():
    session = Session(answerer=lambda request: "decline")
    for question in (Question("Name?"), Question("Which?", options=list("abcdefghijklm"))):
        with pytest.raises(InvalidRequest, match='layout: "table" needs'):
            session.ask([question], layout="table")
    with pytest.warns(UserWarning, match="shown as pages"):
        session.ask({"questions": [{"question": "Name?"}]}, layout="table")
    mixed = session.ask([Question("Name?"), Question("Keep?", options=["a", "b"])], layout="table")
    assert view_for(mixed.request, layout="table").rows == [1]
