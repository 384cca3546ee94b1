import json
from datetime import date

import pytest

from askcard import Answer, InvalidRequest, Option, Question, Request, Response
from askcard.formats import ask_user

STORE = {"question": "Which store?", "options": ["SQLite", "Postgres"]}


def lone(**fields):
    (question,) = ask_user.to_request({**STORE, **fields}).questions
    return question


@pytest.mark.parametrize(
    "payload",
    [
        {"questions": [STORE]},
        [STORE],
        STORE,
        {"questions": STORE},
        json.dumps({"questions": [STORE]}),
        json.dumps([STORE]),
        json.dumps(json.dumps([STORE])),
        {"questions": json.dumps([STORE])},
        {"question": "Which store?", "choices": ["SQLite", "Postgres"], "questions": None},
        {"text": "Which store?", "options": '["SQLite", "Postgres"]'},
        [{**STORE, "options": [{"label": "SQLite", "description": None}, "Postgres"]}],
        [{**STORE, "header": None, "multi": None, "multiSelect": None, "note": None}],
    ],
)
def test_every_spelling_gives_the_same_request(payload):
    question = Question("Which store?", options=[Option("SQLite"), Option("Postgres")])
    assert ask_user.to_request(payload) == Request([question])


@pytest.mark.parametrize("key", ["multi", "multiSelect", "multiple", "multi_select"])
@pytest.mark.parametrize(("value", "multi"), [(True, True), ("true", True), ("False", False)])
def test_multi_has_several_names(key, value, multi):
    assert lone(**{key: value}).multi is multi


def test_the_other_question_fields_are_taken():
    question = lone(options=[1, 2], type="integer", min=1, max=9, required=True, id=7, note="n")
    assert (question.type, question.min, question.max, question.id) == (int, 1, 9, "7")
    assert [option.label for option in question.options] == ["1", "2"]
    assert not lone(allow_freeform=False).allow_custom


def test_a_lone_question_may_carry_the_cards_fields():
    request = ask_user.to_request({**STORE, "title": "Setup", "id": "store"})
    assert (request.title, request.id, request.questions[0].id) == ("Setup", None, "store")


def test_a_string_in_the_list_is_an_open_question():
    assert ask_user.to_request(["Name?"]) == Request([Question("Name?")])


def test_a_marked_label_is_recommended_and_unchanged():
    first, second = lone(options=["`a` (Recommended)", "b"]).options
    assert first == Option("`a` (Recommended)", recommended=True)
    assert not second.recommended


def test_other_is_hidden_and_its_description_kept():
    other = {"label": "Other", "description": "Give a *path*"}
    question = lone(options=["a", "None of the above", other], note="Mind the disk.")
    assert [option.label for option in question.options] == ["a", "None of the above"]
    assert question.note == "Mind the disk.\n\nOther: Give a \\*path\\*"


def test_a_hidden_label_that_says_more_is_kept():
    assert lone(options=["a", "Other (please specify)"]).note == ""
    assert lone(options=["a", "Something else (please specify)"]).note == ""
    assert lone(options=["a", "Other (e.g. DuckDB)"]).note == "Other (e.g. DuckDB)"
    assert lone(options=["a", "Other (give the bucket name)"]).note.endswith("bucket name)")


def test_other_stays_when_there_is_no_text_box():
    assert lone(options=["a", "Other"], allow_custom=False).options[1].label == "Other"


def test_a_dumped_request_comes_back_the_same():
    options = ["Other", Option("Something else"), Option("x (Recommended)", marker="7")]
    request = Request(
        [
            Question("Column?", options=options, multi=True, max_picks=2, id="c"),
            Question("When?", type=date, min=date(2026, 1, 1), required=True),
        ],
        id="r",
        before="Hello",
        title="Setup",
        scope="questions",
    )
    for dump in (request.model_dump(), request.model_dump_json()):
        assert ask_user.to_request(dump) == request


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        ("{oops", r"arguments: must be valid JSON .* got '\{oops'"),
        pytest.param("[" * 100_000, "arguments: must be valid JSON", id="deep"),
        (7, "arguments: must be an object, got 7"),
        ({}, "questions: is required"),
        ([], "questions: must hold at least 1"),
        ({"questions": 7}, "questions: must be a list, got 7"),
        ({"questons": [STORE]}, "questons: unknown keyword; did you mean 'questions'"),
        ([{**STORE, "multiselect": True}], r"\[0\].multiselect: .* did you mean 'multi"),
        ([STORE, {"options": ["a"]}], r"questions\[1\].question: is required"),
        ([{"question": "x" * 301}], r"\[0\].question: must be at most 300 characters, got 301"),
        ({**STORE, "multiple": "maybe"}, "^multiple: must be a valid boolean, got 'maybe'"),
        ({**STORE, "multi": True, "multiple": False}, "multiple: is another name for 'multi'"),
        ({"question": "?", "choices": [{"lable": "a"}]}, r"^choices\[0\].lable: .* 'label'"),
        ({"question": "?", "choices": ["a", None]}, r"choices\[1\]: must be a string or an obj"),
        ({"question": "?", "choices": ["a", "a"]}, "choices: each label must be unique"),
        ({"question": "Key?", "isSecret": True}, "isSecret: a secret .* are stored"),
        ({"question": "?", "options": "a, b"}, "options: must be valid JSON"),
    ],
)
def test_an_error_names_field_rule_and_value(payload, message):
    with pytest.raises(InvalidRequest, match=message):
        ask_user.to_request(payload)


def test_a_response_that_an_app_built_gets_its_text():
    request = ask_user.to_request({"question": "Name?"})
    answers = [Answer(request.questions[0], custom="Ada")]
    assert "Custom answer: Ada" in ask_user.from_response(Response(request, answers=answers))
