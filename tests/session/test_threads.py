"""Which session serves code that has entered none."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import askcard
from askcard import CannotAsk, Session


def always(line, **keywords):
    return Session(answerer=lambda request: line, **keywords)


def in_a_thread(function, *args):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *args).result()


def test_a_thread_borrows_the_only_open_session_for_a_question():
    with always("orders") as session, session:
        assert in_a_thread(askcard.ask, "Name?").value == "orders"
    assert len(session.history) == 1


def test_among_several_sessions_a_thread_must_say_which():
    with always("outer"), always("inner") as inner:
        with pytest.raises(CannotAsk, match="2 are open elsewhere"):
            in_a_thread(askcard.ask, "Name?")
        assert in_a_thread(inner.ask, "Name?").value == "inner"
        assert asyncio.run(asyncio.to_thread(askcard.ask, "Name?")).value == "inner"


@pytest.mark.parametrize("ask", [askcard.confirm, askcard.approve])
def test_a_borrowed_answerer_gives_no_consent_and_logs_no_call(ask, log, typed):
    with always("yes", record=log), pytest.raises(CannotAsk, match="`with session:` here"):
        in_a_thread(ask, "wipe")
    assert not log.exists() or log.read_text() == ""


def test_allowances_do_not_pass_between_a_session_and_its_borrowers(typed):
    typed += ["always", "n", "always", "n"]
    with Session() as session:
        assert askcard.approve("read")
        assert not in_a_thread(askcard.approve, "read")
        assert in_a_thread(askcard.approve, "write")
        assert in_a_thread(askcard.approve, "write").source == "policy"
        assert not askcard.approve("write")
        assert session.allowed() == ["read", "write"]
        session.revoke()
        assert in_a_thread(askcard.allowed) == []
