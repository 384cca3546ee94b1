"""`ordered=True` outside the browser."""

import pytest
from bs4 import BeautifulSoup

from askcard import InvalidRequest, Question, Session
from askcard.controls.choice import ChoiceState
from askcard.model.control import control_of
from tests.support.prompts import record_for

GOALS = {"speed": 1, "cost": 2, "recall": 3}


@pytest.mark.parametrize("reply", ["C A", "recall, speed", "1: c, a"])
@pytest.mark.parametrize("more", [0, 20])
def test_picks_keep_the_persons_order_in_the_value_the_text_and_the_record(reply, more):
    goals = GOALS | {f"goal_{n}": n for n in range(more)}
    session = Session(answerer=lambda request: reply)
    assert session.choose("What matters?", goals, multi=True, ordered=True) == [3, 1]
    assert session.choose("What matters?", goals, multi=True) == [1, 3]
    response = session.history[0]
    assert "Rank 1: Option C: recall\n   - Rank 2: Option A: speed" in response.text
    record = BeautifulSoup(record_for(response)["text/html"], "html.parser")
    assert "1. recall + 2. speed" in record.summary.text


def test_a_draft_holds_the_order():
    control = control_of(Question("What matters?", options=list(GOALS), multi=True, ordered=True))
    content = control.content(ChoiceState(picks=(2, 0, 2)))
    assert (content.selected, control.state_of(content).picks) == (("recall", "speed"), (2, 0))


def test_the_order_is_replayed_and_a_new_order_replaces_it(tmp_path, monkeypatch):
    def choose(*lines, **keywords):
        replies = iter(lines)
        monkeypatch.setattr("builtins.input", lambda *_: next(replies))
        session = Session(record=tmp_path / "answers.jsonl")
        return session.choose("What matters?", GOALS, multi=True, ordered=True, **keywords)

    assert [choose("C A"), choose()] == [[3, 1], [3, 1]]
    assert [choose("A C", refresh=True), choose()] == [[1, 3], [1, 3]]


def test_it_needs_multi():
    with pytest.raises(InvalidRequest, match="ordered: needs multi=True"):
        Session().choose("What matters?", GOALS, ordered=True)
