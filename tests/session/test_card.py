"""The Card that does not wait, answered from code."""

import subprocess
import sys

import pytest

from askcard import Card, InvalidReply, InvalidRequest, Question, Session
from askcard.session import preferences

STORE = Question("Store?", options=["SQLite", "Postgres"])


def test_it_settles_once_and_calls_back_once():
    session = Session()
    card, seen = Card(STORE, session=session), []
    card.on_response(seen.append)
    assert (card.response is None, session.state) == (True, "waiting")
    with pytest.raises(InvalidReply):
        card.respond("")
    response = card.respond("b")
    with pytest.raises(InvalidReply, match="already settled"):
        card.respond("a")
    card.close()
    card.on_response(seen.append)
    assert (response.value, response.source, session.state) == ("Postgres", "code", "idle")
    assert seen == [response, response]
    assert [card.response] == session.history == [response]


def test_closing_it_cancels_and_clears_the_draft():
    card, seen = Card(STORE), []
    card.on_response(seen.append)
    card.close()
    assert [response.outcome for response in seen] == ["cancelled"]
    assert not card.endings[0]["keep_draft"]


def test_a_failing_callback_stops_neither_the_answer_nor_the_next_callback():
    card, seen = Card(STORE), []
    card.on_response(lambda response: 1 / 0)
    card.on_response(seen.append)
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        card.respond("a")
    assert seen[0].value == "SQLite"


def test_its_session_replays_skips_or_answers_it(typed, log):
    typed.append("b")
    Session(record=log).ask(STORE)
    assert Card(STORE, session=Session(record=log)).response.source == "replay"
    assert Card(STORE, session=Session(permission="never")).response.outcome == "not_asked"
    assert Card(STORE, session=Session(answerer=lambda request: "a")).response.value == "SQLite"


def test_its_look_comes_from_the_call_then_the_session_then_the_profile():
    preferences.update(
        lambda s: s.with_profile(None, chime=True, raised=False, stable_position=False)
    )
    card = Card(STORE, session=Session(raised=True, stable_position=True), stable_position=False)
    assert card.showing["look"] == {
        "can_finish": False,
        "chime": True,
        "desktop": False,
        "raised": True,
        "stable_position": False,
    }


def test_it_takes_no_timeout():
    with pytest.raises(InvalidRequest, match="does not wait"):
        Card(STORE, timeout=1)


def test_it_needs_no_kernel_packages():
    code = (
        "import sys; sys.modules.update(zmq=None, jupyter_client=None)\n"
        "import askcard; print(askcard.Card('Name?').respond('Ada').value)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Ada\n"
