import copy

import pytest

from askcard import InvalidReply, InvalidRequest, Option, Question
from askcard.formats import claude
from askcard.render.compose import make_response
from tests.formats.replies import SKIP, UNANSWERED, pick, reply, typed

SQLITE = {"label": "SQLite (Recommended)", "description": "One file", "preview": "`a.db`"}
CALL = {
    "questions": [
        {
            "question": "Which store?",
            "header": "Store",
            "multiSelect": False,
            "options": [SQLITE, {"label": "Postgres, hosted"}, {"label": "Other"}],
        },
        {
            "question": "Which formats?",
            "multiSelect": True,
            "options": [{"label": "CSV"}, {"label": "JSON, lines"}, {"label": 'The "é" one'}],
        },
    ],
    "metadata": {"source": "plan"},
}


def test_a_call_becomes_questions():
    store, formats = claude.to_request(CALL).questions
    options = [Option(**SQLITE, recommended=True), Option("Postgres, hosted")]
    assert store == Question("Which store?", header="Store", options=options)
    assert formats.multi


def test_picks_go_back_unchanged_with_the_rest_of_the_input():
    before = copy.deepcopy(CALL)
    several = pick('The "é" one', "JSON, lines", "CSV")
    assert reply(claude, CALL, pick("Postgres, hosted"), several) == {
        **before,
        "answers": {
            "Which store?": "Postgres, hosted",
            "Which formats?": 'CSV, "JSON, lines", "The \\"é\\" one"',
        },
    }
    assert before == CALL


def test_text_is_the_answer_alone_and_a_note_beside_a_pick():
    updated = reply(claude, CALL, typed("DuckDB"), pick("CSV", custom="gzip it"))
    assert updated["answers"] == {"Which store?": "DuckDB", "Which formats?": "CSV"}
    assert updated["annotations"] == {"Which formats?": {"notes": "gzip it"}}


def test_a_skip_is_spelt_out():
    assert reply(claude, CALL, SKIP, pick("CSV"))["answers"]["Which store?"] == "[No preference]"


def test_a_default_and_a_replay_are_marked():
    default = pick(SQLITE["label"], status="defaulted")
    notes = reply(claude, CALL, default, pick("CSV"), source="replay")["annotations"]
    assert "did not pick it" in notes["Which store?"]["notes"]
    assert "did not pick it" not in notes["Which formats?"]["notes"]
    assert "replay" in notes["Which formats?"]["notes"]


@pytest.mark.parametrize(("outcome", "wording"), UNANSWERED.items())
def test_an_unanswered_request_says_why(outcome, wording):
    updated = reply(claude, CALL, outcome=outcome, message="Not today")
    assert updated["answers"] == {}
    assert wording in updated["response"]
    assert "Not today" in updated["response"]


def test_answers_that_came_with_the_call_are_not_passed_on():
    call = {**CALL, "response": "Yes", "annotations": {"Which store?": {"notes": "Go"}}}
    assert reply(claude, call, SKIP, SKIP).keys() == {*CALL, "answers"}


def test_a_long_question_spills_into_its_note_and_still_keys_the_answer():
    text = "The import failed on row nine. " * 12 + "Retry?"
    call = {"questions": [{"question": text, "options": ["Yes", "No"]}]}
    (question,) = claude.to_request(call).questions
    assert question.note
    assert f"{question.text} {question.note}" == text
    assert reply(claude, call, pick("Yes"))["answers"] == {text: "Yes"}


@pytest.mark.parametrize(
    ("preview", "shown"),
    [("src/\n  main.py", "```\nsrc/\n  main.py\n```"), ("```\n  a\n```", "```\n  a\n```")],
)
def test_a_preview_aligned_with_spaces_keeps_its_layout(preview, shown):
    call = {"questions": [{"question": "?", "options": [{"label": "a", "preview": preview}]}]}
    assert claude.to_request(call).questions[0].options[0].preview == shown


def test_the_extended_schema_is_read():
    item = {"question": "Size?", "kind": "number", "min": 1, "description": "Disk", "unit": "GB"}
    request = claude.to_request({"title": "Setup", "questions": [item]})
    assert request.title == "Setup"
    assert request.questions == (Question("Size?", type=float, min=1, note="Disk\n\nUnit: GB"),)


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        ({}, "questions: is required"),
        ({"questions": [{}]}, r"questions\[0\].question: must not be blank"),
        ({"questions": [{"question": 3}]}, r"\[0\].question: must be a string, got 3"),
        ({"questions": [{"question": "?", "options": [{}]}]}, r"\[0\].options\[0\].label"),
        ({"questions": [{"question": "?"}] * 2}, "each text must be unique"),
    ],
)
def test_a_bad_call_is_refused(payload, message):
    with pytest.raises(InvalidRequest, match=message):
        claude.to_request(payload)


def test_a_response_to_another_call_is_refused():
    response = make_response(claude.to_request({"questions": CALL["questions"][::-1]}))
    with pytest.raises(InvalidReply, match="other questions"):
        claude.from_response(response, CALL)


@pytest.mark.parametrize("source", ["policy", "replay"])
def test_a_skip_that_the_person_did_not_just_make_is_named(source):
    payload = {"questions": [{"question": "Name?"}]}
    response = make_response(claude.to_request(payload), source=source)
    updated = claude.from_response(response, payload)
    assert updated["answers"] == {"Name?": "[No preference]"}
    assert source in updated["annotations"]["Name?"]["notes"]


def test_text_that_reads_like_a_pick_is_marked_as_typed():
    notes = reply(claude, CALL, typed("Postgres, hosted"), typed("CSV, maybe"))["annotations"]
    assert ["did not pick" in each["notes"] for each in notes.values()] == [True, True]
