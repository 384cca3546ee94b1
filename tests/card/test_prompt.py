import uuid

import pytest

from askcard import Question, Request
from askcard.card.draft import Draft
from askcard.card.prompt import Prompt
from askcard.card.protocol import Action, Look

REQUEST = Request([Question("Colour?", options=["Red", "Blue"]), Question("Count?", type=int)])


def new_prompt(key="", request=REQUEST):
    return Prompt(request, look=Look(), storage_key=key)


def draft(prompt, first=(), second=(), **fields):
    fields = {"token": prompt.asking.token, "revision": 1, **fields}
    return Draft(answers=[dict(first), dict(second)], **fields)


def act(prompt, kind, *answers, **fields):
    return prompt.act(Action(type=kind, id="1", draft=draft(prompt, *answers, **fields)))


@pytest.fixture
def key():
    return f"qw:test:{uuid.uuid4().hex}"


def test_a_submission_carries_its_own_draft_and_the_first_wins():
    prompt = new_prompt()
    prompt.take_draft(draft(prompt, {"picks": [0]}, revision=9))
    assert act(prompt, "submit", {"picks": [1]}, {"text": "3"}) is None
    act(prompt, "decline")
    assert [(a.selected, a.custom) for a in prompt.response.answers] == [(("Blue",), ""), ((), "3")]


def test_a_submission_does_not_drop_a_message_typed_for_declining():
    prompt = new_prompt()
    verdict = act(prompt, "submit", {"picks": [1]}, message="only the 2019 rows")
    assert "goes only with Decline" in verdict.problem
    assert (prompt.response, prompt.draft.message) == (None, "only the 2019 rows")


def test_a_skipped_question_sends_neither_its_pick_nor_its_text():
    prompt = new_prompt()
    act(prompt, "submit", {"picks": [0], "skipped": True}, {"text": "many", "skipped": True})
    assert [answer.status for answer in prompt.response.answers] == ["skipped", "skipped"]


def test_broken_rules_come_back_by_question():
    prompt = new_prompt()
    verdict = act(prompt, "submit", {"picks": [0, 1]}, {"text": "many"})
    assert verdict.problems == ["Pick only one option.", "Enter a whole number."]
    assert prompt.response is None


def test_a_check_never_settles():
    prompt = new_prompt()
    assert act(prompt, "check", {"picks": [0]}).problems == ["", ""]
    assert prompt.response is None


@pytest.mark.parametrize(
    ("kind", "first", "fields"),
    [
        ("submit", {"picks": [2]}, {}),
        ("submit", {}, {"index": 2}),
        ("decline", {}, {"message": "x" * 70_000}),
    ],
    ids=["pick", "index", "message"],
)
def test_an_impossible_draft_is_refused_with_a_reason(kind, first, fields):
    prompt = new_prompt()
    assert act(prompt, kind, first, **fields).problem
    assert prompt.response is None


def test_older_foreign_and_late_drafts_are_ignored():
    prompt = new_prompt()
    newest = draft(prompt, {"text": "new"}, revision=5)
    prompt.take_draft(newest)
    prompt.take_draft(draft(prompt, revision=4))
    prompt.take_draft(draft(prompt, revision=6, token="another"))
    prompt.abandon("timed_out")
    prompt.take_draft(draft(prompt, revision=7))
    assert prompt.draft == newest


def test_half_an_emoji_is_replaced():
    prompt = new_prompt()
    act(prompt, "submit", {"text": "a\ud83d"})
    assert prompt.response.answers[0].custom == "a\ufffd"


def interrupt_with_text(key):
    prompt = new_prompt(key)
    prompt.take_draft(draft(prompt, {"text": "half"}))
    prompt.abandon("cancelled")


def test_an_interrupted_draft_returns_only_to_the_same_questions(key):
    interrupt_with_text(key)
    assert new_prompt(key, Request([Question("Other?")] * 2)).draft.answers[0].text == ""
    again = new_prompt(key)
    assert (again.draft.answers[0].text, again.draft.restored) == ("half", True)
    assert again.draft.token == again.asking.token


def test_many_answered_cards_do_not_push_out_an_interrupted_draft(key):
    interrupt_with_text(key)
    for number in range(100):
        act(new_prompt(f"{key}.{number}"), "submit")
    assert new_prompt(key).draft.answers[0].text == "half"


def test_a_settled_draft_is_named_as_spent(key):
    first = new_prompt(key)
    act(first, "submit", {"text": "done"})
    again = new_prompt(key)
    assert (again.asking.spent_token, again.draft.answers[0].text) == (first.asking.token, "")
