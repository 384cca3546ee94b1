"""Whether the person is asked, and what happens where nobody can be."""

import pytest

from askcard import CannotAsk, Option, Question, Session
from askcard.session import preferences

STORE = Question("Store?", options=["SQLite", Option("Postgres", recommended=True)])
NAME = Question("Name?")


@pytest.mark.parametrize(
    ("permission", "auto_approve", "is_asked"),
    [
        ("never", False, False),
        ("unless_auto_approve", True, False),
        ("unless_auto_approve", False, True),
        ("always", True, True),
        (None, True, True),
    ],
)
def test_permission(typed, permission, auto_approve, is_asked):
    typed.append("a")
    events = []
    session = Session(permission=permission, auto_approve=auto_approve, on_event=events.append)
    response = session.ask(STORE)
    expected = ("submitted", "person", "SQLite") if is_asked else ("not_asked", "policy", None)
    assert (response.outcome, response.source, response.value) == expected
    assert ("was not asked" in response.text) is not is_asked
    assert events[-1].kind == ("answered" if is_asked else "skipped")


def test_the_profile_decides_unless_an_argument_does(typed):
    preferences.update(lambda saved: saved.with_profile("batch", permission="never"))
    typed += ["a", "a"]
    assert Session(profile="batch").ask(STORE).outcome == "not_asked"
    assert Session(profile="batch", permission="always").ask(STORE).outcome == "submitted"
    assert Session().ask(STORE).outcome == "submitted"


def test_unattended_raises_by_default(typed):
    with pytest.raises(CannotAsk, match="unattended"):
        Session().ask(STORE)


def test_unattended_skip_picks_nothing(typed):
    response = Session(unattended="skip").ask(STORE)
    assert (response.outcome, response.source, response.value) == ("not_asked", "policy", None)


def test_unattended_recommended_defaults_only_a_clear_recommendation(typed, log):
    torn = Question("Torn?", options=[Option(label, recommended=True) for label in "ab"])
    response = Session(unattended="recommended", record=log).ask([STORE, NAME, torn])
    assert [(answer.status, answer.selected) for answer in response.answers] == [
        ("defaulted", ("Postgres",)),
        ("skipped", ()),
        ("skipped", ()),
    ]
    assert response.source == "policy"
    assert "No person chose" in response.text
    assert not log.exists()
