"""`ask_widget` without a browser: its values, and what makes it the same decision."""

import json
import math
from collections import namedtuple
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PureWindowsPath
from zoneinfo import ZoneInfo

import anywidget
import ipywidgets as w
import numpy as np
import pandas as pd
import pytest
import traitlets

import askcard
from askcard import CannotAsk, InvalidReply, InvalidRequest, NotAnswered, Session
from askcard.card.pending import PendingRequest
from askcard.card.protocol import Action
from askcard.hosts.terminal.host import TerminalWait
from askcard.text.widget_values import decode, describe


class Holder(anywidget.AnyWidget):
    _esm = "export default {}"
    points = traitlets.List().tag(sync=True)
    value = traitlets.Any()


@pytest.fixture
def log(tmp_path):
    return tmp_path / "answers.jsonl"


@pytest.fixture
def answer(monkeypatch, log):
    """Asks with the log. A person sets the traits in `to`, and submits."""

    def ask(widget, to, **keywords):
        def as_a_person(_self, pending: PendingRequest, **_):
            for name, value in to.items():
                setattr(widget, name, value)
            for _ in range(2):  # an offer that is left unused is pointed out once
                verdict = pending.act(Action(type="submit", id="1", draft=pending.draft))
            assert verdict is None

        with monkeypatch.context() as patch:
            patch.setattr(TerminalWait, "__init__", as_a_person)
            patch.setattr(TerminalWait, "block", lambda _self: None)
            return Session(record=log).ask_widget("Which?", widget, **keywords)

    return ask


def replay(log, widget, **keywords):
    return Session(record=log).ask_widget("Which?", widget, **keywords)


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 1, 1.0, 2**70, -0.0, math.inf, math.nan, 1j, Decimal("1.10"), Fraction(1, 3)],
        ("", "2024-01-02", "é\n", (), [(1,)]),
        [date(2024, 1, 2), time(3, 4), datetime(2024, 1, 2, 3, 4, 5, 6), timedelta(1, 2, 3)],
        datetime(2024, 10, 27, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Paris")),
        datetime(2024, 1, 2, tzinfo=timezone.utc),
        [Path("a/b.csv"), PureWindowsPath("C:/a")],
        {1: "a", "1": "b", (2, 3): {"$": "tuple", "of": []}},
        np.array([3, 1], dtype="uint32"),
        np.array([[0.1, np.nan]], dtype="float32").T,
        np.empty((0, 2)),
        [np.array(["a", "bc"]), np.array(["2024-01-02"], dtype="M8[D]"), np.array([(1,), 2], "O")],
        [np.float64(0.5), np.int8(3), np.bool_(True), np.str_("a")],
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_is_replayed_with_its_type_and_set_on_the_widget(answer, log, value):
    assert repr(answer(Holder(), {"value": value})) == repr(value)
    fresh = Holder()
    assert repr(replay(log, fresh)) == repr(fresh.value) == repr(value)
    assert askcard.read_log(log)[0]["custom"] == describe(value)


@pytest.mark.parametrize(
    "value",
    [
        {1},
        b"a",
        [object()],
        namedtuple("P", "x")(1),
        pd.DataFrame(),
        pd.Timestamp(0),
        np.ma.ones(1),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_other_value_is_refused_with_advice(value):
    with pytest.raises(InvalidRequest, match=r"cannot be logged\. Pass value="):
        askcard.ask_widget("Which?", Holder(value=value))
    widget = Holder()
    session = Session(answerer=lambda _: setattr(widget, "value", value) or "submit")
    with pytest.raises(InvalidReply, match="Pass value="):
        session.ask_widget("Which?", widget)


def test_bad_arguments_are_named():
    closed = w.IntSlider()
    closed.close()
    for widget, value, cause in [
        (3, "value", "widget: must be an open"),
        (closed, "value", "widget: must be an open"),
        (w.VBox(), "value", "has no attribute 'value'"),
        (w.IntSlider(), 3, "value: must be a name or a function"),
        (w.IntSlider(), lambda slider: 1 / slider.value, "ZeroDivisionError"),
    ]:
        with pytest.raises(InvalidRequest, match=cause):
            askcard.ask_widget("Which?", widget, value=value)


def test_an_untouched_value_is_defaulted_and_a_skip_is_no_value():
    slider, replies = w.IntSlider(4), iter(["submit", "skip", "decline"])
    session = Session(answerer=lambda _: next(replies))
    assert session.ask_widget("How many?", slider) == 4
    assert session.history[0].answers[0].status == "defaulted"
    with pytest.raises(NotAnswered, match="skipped"):
        session.ask_widget("How many?", slider)
    assert session.ask_widget("How many?", slider, default=None) is None


def test_a_terminal_cannot_ask_it():
    with pytest.raises(CannotAsk, match="needs a notebook"):
        askcard.ask_widget("Which?", w.IntSlider())
    assert Session(unattended="recommended").ask_widget("Which?", w.IntSlider(4)) == 4


def test_other_data_or_another_reading_is_another_decision(answer, log):
    def box(points):
        return w.VBox([w.Label("Data"), Holder(points=points, value=[7, 8])])

    answer(box([1, 2]), {}, value=lambda box: box.children[1].value[0])
    assert replay(log, box([1, 2]), value=lambda box: box.children[1].value[0]) == 7
    with pytest.raises(CannotAsk, match="depends_on"):
        replay(log, box([1, 3]), value=lambda box: box.children[1].value[0])
    with pytest.raises(CannotAsk):
        replay(log, box([1, 2]), value=lambda box: box.children[1].value[1])


def test_the_same_widget_replays_although_the_answer_has_changed_it(answer, log):
    menu = w.Dropdown(options=["a", "b", "c"])
    assert answer(menu, {"index": 2}) == "c"
    assert [replay(log, menu), replay(log, menu)] == ["c", "c"]
    menu.options = ["c", "d"]
    with pytest.raises(CannotAsk):
        replay(log, menu)


def with_messages():
    widget = Holder()
    widget.on_msg(lambda *_: None)
    return widget


@pytest.mark.parametrize(
    "make", [with_messages, lambda: Holder(points=[{"url": "data.csv"}]), lambda: w.Output()]
)
def test_what_is_not_in_the_state_needs_depends_on(answer, log, make):
    answer(make(), {}, value=lambda _: 1)
    with pytest.raises(CannotAsk, match="depends_on"):
        replay(log, make(), value=lambda _: 1)
    answer(make(), {}, value=lambda _: 1, depends_on="v1")
    assert replay(log, make(), value=lambda _: 1, depends_on="v1") == 1


def test_a_value_that_the_widget_no_longer_takes_is_not_replayed(answer, log):
    answer(w.IntSlider(max=100), {"value": 80}, depends_on=())
    assert replay(log, w.IntSlider(max=90), depends_on=()) == 80
    with pytest.raises(CannotAsk):
        replay(log, w.IntSlider(max=50), depends_on=())


@pytest.mark.parametrize(
    ("make", "value"),
    [(w.Password, "hunter22"), (Holder, {"api_key": "hunter22"}), (w.Text, "pg://a:hunter22@db")],
)
def test_a_secret_reaches_the_caller_and_nothing_else(answer, log, make, value):
    assert answer(make(), {"value": value}) == value
    assert "hunter22" not in log.read_text()
    with pytest.raises(CannotAsk) as refusal:
        replay(log, make())
    assert "hunter22" not in str(refusal.value)


@pytest.mark.parametrize(
    "text", ['{"$": "eval", "of": "1"}', '{"$": "array", "of": ["V8", [1], 3]}', '{"$": "date"}']
)
def test_a_damaged_value_is_refused(text):
    with pytest.raises(ValueError, match="Error"):
        decode(json.loads(text))


def test_a_value_in_a_few_words():
    values = [np.arange(37), ["a"], (0.1 + 0.2, date(2024, 1, 2)), None, np.ones((3, 2))]
    assert list(map(describe, values)) == [
        "37 points: 0, 1, 2, 3, 4, 5, ...",
        "1 item: 'a'",
        "(0.3, 2024-01-02)",
        "nothing",
        "an array of 3 × 2",
    ]
