import asyncio
import copy
import enum
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import askcard
from askcard import Answer, InvalidRequest, NotAnswered, Option, Question, Request, Session
from askcard.card.pending import fingerprint
from askcard.formats import ask_user
from tests.support.prompts import view_for


class Scaler(enum.Enum):
    STANDARD = 1
    ROBUST = 2


class Model:
    pass


def answering(line):
    return Session(answerer=lambda request: line)


def labels(session):
    return [option.label for option in session.history[-1].request.questions[0].options]


@pytest.mark.parametrize(
    ("options", "second", "label"),
    [
        ([10, 20], 20, "20"),
        (["*x*", "*y*"], "*y*", "*y*"),
        ([1, None], None, "None"),
        (["x", " "], " ", "(empty)"),
        ({"few": 1, "many": 99}, 99, "many"),
        ({"z": 1, "y": 2}.keys(), "y", "y"),
        ({"z", "y"}, "z", "z"),
        ((n * n for n in (2, 3)), 9, "9"),
        (Scaler, Scaler.ROBUST, "ROBUST"),
        ([min, max], max, "max"),
        ([Path("x.csv"), Path("y.csv")], Path("y.csv"), "y.csv"),
        (np.array([1, 2]), np.int64(2), "2"),
        (pd.Index(["age", "fare"]), "fare", "fare"),
        (pd.Series([0.5, 1.5], index=["x", "y"]), 1.5, "1.5"),
        (pl.Series([3, 4]), 4, "4"),
        (pd.MultiIndex.from_tuples([("id", ""), ("fare", "max")]), ("fare", "max"), "fare / max"),
        (pd.date_range("2024-01-01", periods=2), pd.Timestamp("2024-01-02"), "2024-01-02 00:00:00"),
        ([Option("x", value=1), Option("y", value=2)], 2, "y"),
    ],
)
def test_the_object_itself_comes_back(options, second, label):
    session = answering("B")
    picked = session.choose("Which?", options)
    assert (picked, type(picked), labels(session)[1]) == (second, type(second), label)


def test_objects_with_one_name_stay_distinct():
    models, session = [Model(), Model(), "Model (1)"], answering("B")
    assert session.choose("Which?", models) is models[1]
    assert labels(session) == ["Model (2)", "Model (3)", "Model (1)"]
    assert session.history[-1].request.questions[0].has_ambiguous_labels
    twins = [Option("x", value=1), Option("x", value=2)]
    assert session.ask("Which?", options=twins).value == 2
    with pytest.raises(InvalidRequest, match="must be unique"):
        Question("Which?", options=["x", "x"])


def test_several_picks_a_label_function_and_waiting_async():
    arrays, session = [np.zeros(2), np.ones(3), np.ones(4)], answering("A C")
    first, last = asyncio.run(session.choose_async("Which?", arrays, multi=True, label=len))
    assert (first is arrays[0], last is arrays[2], labels(session)) == (True, True, ["2", "3", "4"])


@pytest.mark.parametrize(("line", "how"), [("skip", "skipped"), ("decline: later", "'later'")])
def test_without_a_pick(line, how):
    with answering(line):
        assert askcard.choose("Which?", [1, 2], default=None) is None
        with pytest.raises(NotAnswered, match=how) as raised:
            askcard.choose("Which?", [1, 2])
    assert pickle.loads(pickle.dumps(raised.value)).response.values == {0: None}


@pytest.mark.parametrize(
    ("options", "keywords", "message"),
    [
        ("abc", {}, "must be a list"),
        ([], {}, "got none"),
        (iter(int, 1), {}, "100,000, got more"),
        ([1], {"label": "name"}, "label: must be a function"),
        ([1], {"allow_custom": True}, "unknown keyword"),
    ],
)
def test_what_choose_refuses(options, keywords, message):
    with pytest.raises(InvalidRequest, match=message):
        answering("A").choose("Which?", options, **keywords)


def test_what_goes_into_the_options_of_ask_comes_out():
    ask = answering("B").ask
    assert ask("Keep?", options=[True, False]).value is False
    assert ask("Keep?", options=np.array([True, False])).value is np.False_
    assert ask("Which?", options=Scaler).value is Scaler.ROBUST
    assert ask("Which?", options=[3, 5]).value == 5
    assert ask("Which?", options=np.array([0.1, 0.2])).value.dtype == np.float64
    assert ask("Which?", options={"few": 3, "many": [5]}).values == {0: [5]}
    named = ask("Which?", options=[Option("`age`"), Option("`fare`")])
    assert (named.value, named.values, named.answers[0].value) == ("fare", {0: "fare"}, "fare")


def test_values_are_by_id_or_position_and_leave_a_note_in_custom():
    questions = [
        Question("Rate?", options=[Option("Low", value=0.1)], id="rate"),
        Question("Rounds?", type=int),
        Question("Why?"),
    ]
    response = answering("1A: for now; 2: 7").ask(questions)
    assert response.values == {"rate": 0.1, 1: 7, 2: None}
    assert response.answers[0].custom == "for now"


def test_objects_are_no_part_of_the_data():
    frame = pd.DataFrame({"secret": [1, 2]})
    plain = Request([Question("Which?", options=[Option("x")])])
    holding = Request([Question("Which?", options=[Option("x", value=frame, preview=frame)])])
    assert (holding, hash(holding), repr(holding)) == (plain, hash(plain), repr(plain))
    assert (holding.model_dump(), fingerprint(holding)) == (plain.model_dump(), fingerprint(plain))
    assert Answer(copy.deepcopy(holding).questions[0], selected=["x"]).value is frame


@pytest.mark.parametrize("key", ["preview", "shown", "_held"])
def test_a_tool_call_cannot_attach_an_object(key):
    with pytest.raises(InvalidRequest, match=key):
        ask_user.to_request({"question": "Which?", "options": [{"label": "x", key: {"a": 1}}]})


def test_replay_finds_todays_object_by_its_label(log, typed):
    typed.append("boosted")
    Session(record=log).choose("Which?", {"forest": Model(), "boosted": Model()})
    today = {"forest": Model(), "boosted": Model()}
    assert Session(record=log).choose("Which?", today) is today["boosted"]
    assert "Model" not in log.read_text()


def test_only_an_agent_is_held_to_200_options():
    names = [f"column_{n}" for n in range(201)]
    assert answering("column_200").ask([Question("Which?", options=names)]).value == "column_200"
    with pytest.raises(InvalidRequest, match="at most 200, got 201"):
        answering("A").ask({"question": "Which?", "options": names})


@pytest.mark.parametrize(
    ("what", "heading"),
    [
        ("Which one?\n\nA. Red\nB. Blue", "Agent question"),
        ("Should I drop them or impute the median?", "Agent question"),
        ({"question": "Which one?"}, "Agent question"),
        ("What is the budget?", "Question"),
        (Question("Which one?"), "Question"),
        ([Question("Which one?"), "Why?"], "Question"),
    ],
)
def test_the_heading_says_who_asks(what, heading):
    assert view_for(answering("decline").ask(what).request).heading == heading
