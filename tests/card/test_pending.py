import uuid

import pytest

from askcard import Question, Request
from askcard.card.draft import Draft, fitted
from askcard.card.pending import PendingRequest, fingerprint
from askcard.card.protocol import Action, CellRun, Look
from tests.support.prompts import prompt_for

REQUEST = Request([Question("Colour?", options=["Red", "Blue"]), Question("Count?", type=int)])


def new_pending(key="", request=REQUEST):
    return PendingRequest(prompt_for(request), look=Look(), storage_key=key)


def draft(pending, first=(), second=(), **fields):
    fields = {"token": pending.showing.token, "revision": 1, **fields}
    return Draft(answers=[dict(first), dict(second)], **fields)


def act(pending, kind, *answers, **fields):
    return pending.act(Action(type=kind, id="1", draft=draft(pending, *answers, **fields)))


@pytest.fixture
def key():
    return f"qw:test:{uuid.uuid4().hex}"


def test_a_submission_carries_its_own_draft_and_the_first_wins():
    pending = new_pending()
    pending.take_draft(draft(pending, {"picks": [0]}, revision=9))
    assert act(pending, "submit", {"picks": [1]}, {"text": "3"}) is None
    act(pending, "decline")
    assert [(a.selected, a.custom) for a in pending.response.answers] == [
        (("Blue",), ""),
        ((), "3"),
    ]


def test_a_submission_does_not_drop_a_message_typed_for_declining():
    pending = new_pending()
    verdict = act(pending, "submit", {"picks": [1]}, message="only the 2019 rows")
    assert "goes only with Decline" in verdict.problem
    assert (pending.response, pending.draft.message) == (None, "only the 2019 rows")


def test_a_skipped_question_sends_neither_its_pick_nor_its_text():
    pending = new_pending()
    act(pending, "submit", {"picks": [0], "skipped": True}, {"text": "many", "skipped": True})
    assert [answer.status for answer in pending.response.answers] == ["skipped", "skipped"]


def test_broken_rules_come_back_by_question():
    pending = new_pending()
    verdict = act(pending, "submit", {"picks": [0, 1]}, {"text": "many"})
    assert verdict.problems == ["Pick only one option.", "Enter a whole number."]
    assert pending.response is None


def test_a_check_never_settles():
    pending = new_pending()
    assert act(pending, "check", {"picks": [0]}).problems == ["", ""]
    assert pending.response is None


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
    pending = new_pending()
    assert act(pending, kind, first, **fields).problem
    assert pending.response is None


def test_older_foreign_and_late_drafts_are_ignored():
    pending = new_pending()
    newest = draft(pending, {"text": "new"}, revision=5)
    pending.take_draft(newest)
    pending.take_draft(draft(pending, revision=4))
    pending.take_draft(draft(pending, revision=6, token="another"))
    pending.abandon("timed_out")
    pending.take_draft(draft(pending, revision=7))
    assert pending.draft == fitted(newest, REQUEST)


def test_half_an_emoji_is_replaced():
    pending = new_pending()
    act(pending, "submit", {"text": "a\ud83d"})
    assert pending.response.answers[0].custom == "a\ufffd"


def interrupt_with_text(key):
    pending = new_pending(key)
    pending.take_draft(draft(pending, {"text": "half"}))
    pending.abandon("cancelled")


def test_an_interrupted_draft_returns_only_to_the_same_questions(key):
    interrupt_with_text(key)
    assert new_pending(key, Request([Question("Other?")] * 2)).draft.answers[0].text == ""
    again = new_pending(key)
    assert (again.draft.answers[0].text, again.draft.restored) == ("half", True)
    assert again.draft.token == again.showing.token


def test_many_answered_cards_do_not_push_out_an_interrupted_draft(key):
    interrupt_with_text(key)
    for number in range(100):
        act(new_pending(f"{key}.{number}"), "submit")
    assert new_pending(key).draft.answers[0].text == "half"


def test_a_settled_draft_is_named_as_spent(key):
    first = new_pending(key)
    act(first, "submit", {"text": "done"})
    again = new_pending(key)
    assert (again.showing.spent_token, again.draft.answers[0].text) == (first.showing.token, "")


@pytest.mark.parametrize(
    ("run_id", "cell_id", "requested_at", "expected"),
    [("2", "c", 5, "mine"), ("2", "c", 15, ""), ("1", "c", 5, ""), ("2", "other", 5, "")],
    ids=["rerun-while-waiting", "rerun-later", "same-run", "other-cell"],
)
def test_an_answer_is_carried_only_to_a_rerun_that_waited_for_it(
    key, run_id, cell_id, requested_at, expected
):
    def asked_by(**run):
        run = CellRun(client="", draft_alias="", **run)
        return PendingRequest(prompt_for(REQUEST), look=Look(), storage_key=key, run=run)

    first = asked_by(id="1", cell_id="c", requested_at=0)
    first.act(Action(type="submit", id="1", draft=draft(first, {"text": "mine"}), sent_at=10))
    again = asked_by(id=run_id, cell_id=cell_id, requested_at=requested_at)
    assert (again.draft.answers[0].text, again.response) == (expected, None)


def test_a_fingerprint_goes_with_its_own_request_only():
    # Each of these is freed at once, so the next may well get its address.
    assert len({fingerprint(Request([Question(f"Row {n}?")])) for n in range(50)}) == 50
    assert fingerprint(REQUEST) == fingerprint(REQUEST.model_copy())
    assert fingerprint(REQUEST) != fingerprint(REQUEST.model_copy(update={"before": "More"}))
