import pytest

from askcard import InvalidRequest, Option, Question
from askcard.formats import codex
from askcard.render.compose import make_response
from tests.formats.replies import SKIP, UNANSWERED, pick, reply, typed

SQLITE = "SQLite (Recommended)"


def params(**changes):
    question = {
        "id": "store",
        "header": "Store",
        "question": "Which store?",
        "isOther": True,
        "isSecret": False,
        "options": [{"label": SQLITE, "description": "One file"}],
    }
    return {"itemId": "call1", "autoResolutionMs": None, "questions": [{**question, **changes}]}


def test_a_request_becomes_questions_whole_or_unwrapped():
    option = Option(SQLITE, description="One file", recommended=True)
    expected = (Question("Which store?", id="store", header="Store", options=[option]),)
    assert codex.to_request(params()).questions == expected
    assert codex.to_request({"id": 1, "params": params()}).questions == expected


@pytest.mark.parametrize(
    ("changes", "answer", "items"),
    [
        ({}, pick(SQLITE), [SQLITE]),
        ({}, pick(SQLITE, custom="with WAL"), [SQLITE, "user_note: with WAL"]),
        ({}, typed("DuckDB"), ["None of the above", "user_note: DuckDB"]),
        ({"options": None}, typed("DuckDB"), ["user_note: DuckDB"]),
        ({"options": ["a", "None of the above"]}, typed("a, later"), ["user_note: a, later"]),
        ({}, SKIP, []),
    ],
)
def test_an_answer_follows_the_terminals_conventions(changes, answer, items):
    assert reply(codex, params(**changes), answer) == {"answers": {"store": {"answers": items}}}


def test_a_default_is_marked():
    result = reply(codex, params(), pick(SQLITE, status="defaulted"), source="policy")
    label, default, policy = result["answers"]["store"]["answers"]
    assert label == SQLITE
    assert "did not pick it" in default
    assert "policy" in policy


@pytest.mark.parametrize(("outcome", "wording"), UNANSWERED.items())
def test_an_unanswered_request_says_why(outcome, wording):
    answers = reply(codex, params(), outcome=outcome, message="Not today")["answers"]
    assert answers["store"] == {"answers": []}
    (reason,) = answers["why_unanswered"]["answers"]
    assert wording in reason
    assert "Not today" in reason


def test_the_reason_never_takes_a_questions_id():
    answers = reply(codex, params(id="why_unanswered"), outcome="declined")["answers"]
    assert answers["why_unanswered"] == {"answers": []}
    assert len(answers) == 2


def test_without_is_other_there_is_no_text_box():
    (question,) = codex.to_request(params(isOther=False, options=["a", "Other"])).questions
    assert not question.allow_custom
    assert len(question.options) == 2
    assert codex.to_request(params(isOther=False, options=None)).questions[0].allow_custom


def test_options_that_share_a_label_keep_both_descriptions():
    options = [{"label": "a", "description": "one"}, {"label": "a ", "description": "two"}]
    (question,) = codex.to_request(params(options=options)).questions
    assert question.options == (Option("a", description="one\n\ntwo"),)


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        (params(isSecret=True), r"\[0\].isSecret: a secret .* drafts and answers are stored"),
        (params(id=None), r"\[0\].id: is required"),
        ({"questions": params()["questions"] * 2}, "each id must be unique"),
    ],
)
def test_a_request_that_cannot_be_answered_is_refused(payload, message):
    with pytest.raises(InvalidRequest, match=message):
        codex.to_request(payload)


@pytest.mark.parametrize("source", ["policy", "replay"])
def test_a_skip_that_the_person_did_not_just_make_is_named(source):
    payload = {"questions": [{"id": "name", "question": "Name?"}]}
    response = make_response(codex.to_request(payload), source=source)
    answers = codex.from_response(response, payload)["answers"]
    assert answers["name"] == {"answers": []}
    assert source in answers["why_unanswered"]["answers"][0]
