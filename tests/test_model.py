from datetime import date, datetime, timezone

import pandas as pd
import pytest
from pydantic import ValidationError

from askcard import (
    Answer,
    AskError,
    InvalidReply,
    InvalidRequest,
    Option,
    Question,
    Request,
    Response,
)
from askcard.model.control import Content, problem_with
from askcard.render.compose import make_response


def answered(question, *selected, custom=""):
    return make_response(Request([question]), [Answer(question, selected=selected, custom=custom)])


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"text": " "}, "text: must not be blank"),
        ({"text": "😀" * 301}, "text: must be at most 300 characters, got 301"),
        ({"text": 3}, "text: must be a string, got 3"),
        ({"text": "\ud83d"}, "text: holds half a character"),
        ({"options": ["a", " "]}, r"options\[1\].label: must not be blank"),
        ({"options": ["a", "a "]}, "options: each label must be unique, got the duplicate 'a'"),
        ({"options": "ab"}, "options: must be a list"),
        ({"options": [None]}, r"options\[0\]: must be a string or an Option"),
        ({"options": range(100_001)}, "options: must be at most 100,000, got 100,001"),
        ({"options": [Option("a", marker="x"), Option("b", marker="X")]}, "each marker"),
        ({"multi": "yes"}, "multi: must be a valid boolean, got 'yes'"),
        ({"optoins": []}, "optoins: unknown keyword; did you mean 'options'"),
        ({"type": list}, "type: must be one of str, int, float, date, datetime"),
        ({"type": bool}, "use confirm"),
        ({"min": 0}, "min: 0 needs type=int or type=float"),
        ({"type": int, "min": 2, "max": 1}, "min: must not exceed max"),
        ({"type": float, "max": float("nan")}, "max: must be a finite number"),
        ({"type": int, "min": 10**400, "max": 1}, "min: must not exceed max"),
        ({"allow_custom": False}, "allow_custom: cannot be False without options"),
        ({"options": ["a", "b"], "max_picks": 1}, "need multi=True"),
        ({"options": ["a"], "multi": True, "min_picks": 2}, "min_picks: must be at most"),
    ],
)
def test_a_bad_question_names_the_field_and_the_rule(fields, error):
    with pytest.raises(InvalidRequest, match=error):
        Question(**{"text": "Which?", **fields})


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"questions": []}, "questions: must hold at least 1"),
        ({"questions": [Question("A?")] * 101}, "at most 100, got 101"),
        ({"questions": [{"text": "A?", "options": [""]}]}, r"questions\[0\].options\[0\].label"),
        ({"questions": [Question("A?", id="x")] * 2}, "each id must be unique"),
        ({"questions": [Question("A?")], "before": "x" * 600_000}, "at most 512 KiB"),
    ],
)
def test_a_bad_request_names_the_field_and_the_rule(fields, error):
    with pytest.raises(InvalidRequest, match=error):
        Request(**fields)


def test_the_limit_counts_code_points():
    assert Question("😀" * 300).text == "😀" * 300


def test_bare_labels_are_literal_and_never_hidden():
    columns = pd.DataFrame(columns=["__index_level_0__", "Other", 3]).columns
    assert Question("Which?", options=columns).options == tuple(
        Option(label, literal=True) for label in ("__index_level_0__", "Other", "3")
    )


def test_options_keep_their_markers_and_the_rest_are_lettered():
    assert Question("?", options=["x", Option("y", marker="A"), "z"]).markers == ("B", "A", "C")
    assert Question("?", options=range(28)).markers[-3:] == ("Z", "AA", "AB")


def test_models_are_frozen_and_round_trip_through_json():
    question = Question("When?", options=["now"], type=date, min=date(2024, 1, 1), id="q")
    response = answered(question, custom="2024-02-03")
    assert Response.model_validate_json(response.model_dump_json()) == response
    with pytest.raises(ValidationError):
        question.text = "Where?"
    with pytest.raises(InvalidRequest, match="EOF"):
        Request.model_validate_json("{")


@pytest.mark.parametrize(
    ("fields", "selected", "custom", "value"),
    [
        ({"options": ["a", "b"]}, ["b"], "", "b"),
        ({"options": ["a", "b"], "multi": True}, ["b"], "", ["b"]),
        ({"options": ["a", "b"], "multi": True}, [], "", None),
        ({"options": [10, 20], "type": int}, ["10"], "", 10),
        ({"options": ["auto"], "type": int}, ["auto"], "", "auto"),
        ({}, [], " as typed\n", " as typed\n"),
        ({}, [], "  ", None),
        ({"type": int}, [], " −１２ ", -12),
        ({"type": float}, [], "1e-3", 0.001),
        ({"type": date}, [], "2024-02-29", date(2024, 2, 29)),
        (
            {"type": datetime},
            [],
            "2024-01-02T03:04Z",
            datetime(2024, 1, 2, 3, 4, 0, 0, timezone.utc),
        ),
    ],
)
def test_value(fields, selected, custom, value):
    assert answered(Question("?", **fields), *selected, custom=custom).value == value


def test_value_refuses_to_drop_anything():
    question = Question("?", options=["a", "b"], allow_several=True)
    for response in (
        answered(question, "a", custom="but"),
        answered(question, "a", "b"),
        make_response(Request([question, question])),
    ):
        with pytest.raises(AskError, match="Read `answers`"):
            _ = response.value


def test_a_response_is_neither_true_nor_false():
    with pytest.raises(TypeError, match="confirm"):
        bool(answered(Question("?"), custom="yes"))


def test_a_response_displays_as_text():
    response = answered(Question("Tag?"), custom="<b>")
    assert "&lt;b&gt;" in response._repr_html_()
    assert repr(response) == "<Response submitted, source person: [['<b>']]>"
    assert str(response) == response.text


@pytest.mark.parametrize(
    ("fields", "selected", "custom", "problem"),
    [
        ({"required": True}, [], " ", "This question needs an answer."),
        ({"type": int}, [], "1.5", "Enter a whole number."),
        ({"type": float}, [], "nan", "Enter a number."),
        ({"type": float, "min": 0}, [], "-1", "Enter a number, at least 0."),
        ({"type": date}, [], "soon", "Enter a date (YYYY-MM-DD)."),
        ({"format": "email"}, [], "me", "Enter an email address."),
        ({"max_length": 2}, [], "abc", "Enter text, at most 2 characters long."),
        ({}, [], "é" * 40_000, "This text is over the limit of 64 KiB. Shorten it."),
        ({"options": "ab"}, ["c"], "", "'c' is not one of the options."),
        ({"options": "ab"}, ["a", "b"], "", "Pick only one option."),
        (
            {"options": "ab", "multi": True, "min_picks": 2},
            ["a"],
            "",
            "Pick at least 2 of the options.",
        ),
        (
            {"options": "a", "allow_custom": False},
            [],
            "x",
            "This question takes only its options, no text.",
        ),
        ({"type": int, "min": 1, "max": 1}, [], "1", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_checks(fields, selected, custom, problem):
    question = Question("?", **{**fields, "options": list(fields.get("options", ""))})
    assert problem_with(question, Content(selected, custom)) == problem


def test_a_response_cannot_hold_an_answer_that_was_not_given():
    question = Question("?", options=["a"])
    with pytest.raises(InvalidReply, match="not one of the options"):
        Answer(question, selected=["z"])
    with pytest.raises(InvalidReply, match="status"):
        Answer(question, status="answered")
    with pytest.raises(InvalidReply, match="must all be skipped"):
        make_response(Request([question]), [Answer(question, selected=["a"])], outcome="declined")
    with pytest.raises(InvalidReply, match="one answer for each question"):
        make_response(Request([question]), [])
