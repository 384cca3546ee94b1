import re

import ipywidgets
import pytest

import askcard
from tests.explorer.samples import CACHE, REPORT, write_baseline, write_fixture, write_one_of_each
from tests.support.widgets import send_from_browser


@pytest.fixture
def person(explore):
    person = explore()
    person.enter("Message", CACHE)
    return person


def draft_of(card, **answer):
    return {"token": card.showing["token"], "revision": 1, "answers": [answer]}


def live_widgets():
    return set(ipywidgets.Widget.get_manager_state()["state"])


def test_a_pasted_message_shows_its_card_lines_and_reasons(person):
    assert (person.status, len(person.cards)) == ("card", 1)
    marked = re.findall(r'ax-line ax-(question|option)"><i>(\d)', person.markup)
    assert marked == [("question", "1"), ("option", "3"), ("option", "4")]
    for attempt in askcard.explain(CACHE).attempts:
        assert attempt.pattern in person.text
        assert attempt.reason in person.text


def test_each_candidate_shows_its_score_and_features(person):
    candidates = askcard.explain(CACHE).candidates
    assert candidates
    for candidate in candidates:
        assert f"{candidate.score:+} {candidate.question}" in person.text
        for feature in candidate.features:
            assert f"{feature.weight:+}{feature.name}{feature.meaning}" in person.text


def test_without_a_card_the_reasons_remain(person):
    person.enter("Message", REPORT)
    assert (person.status, person.cards) == ("no card", [])
    assert all(attempt.reason in person.text for attempt in askcard.explain(REPORT).attempts)


def test_the_reply_follows_the_draft_and_is_what_ask_returns(person):
    (card,) = person.cards
    send_from_browser(
        card, {"type": "draft", "draft": draft_of(card, picks=[1], text="if it is cheap")}
    )
    with askcard.Session(answerer=lambda _: "1B: if it is cheap") as session:
        assert session.ask(CACHE).text in person.text
    person.enter("About", "An edit that leaves the request alone keeps the picks")
    assert "Option B: Memcached" in person.text


def test_a_declined_card_can_be_answered_again(person):
    (card,) = person.cards
    send_from_browser(card, {"type": "decline", "id": "1", "draft": draft_of(card)})
    assert "The user declined" in person.text
    person.press("Answer again")
    (fresh,) = person.cards
    assert (card.comm, fresh.endings) == (None, [])
    assert "declined" not in person.text


def test_strict_and_scope(person):
    person.enter("Message", CACHE.replace("A.", "1.").replace("B.", "2."))
    assert person.status == "card"
    person.enter("Strict", True)
    assert person.status == "no card"
    person.enter(
        "Message",
        f"## Questions\n\n1. {CACHE}".replace("\n\nA.", "\n   A.").replace("\nB.", "\n   B."),
    )
    person.enter("Scope", "questions")
    (card,) = person.cards
    send_from_browser(card, {"type": "draft", "draft": draft_of(card, picks=[0])})
    assert 'These answers are to the "Questions" section' in person.text


def test_the_slider_cuts_the_parse_and_not_the_message(person):
    person.enter("Streamed %", 20)
    assert person.status == "no card"
    assert f"cut after 9 of {len(CACHE)} characters" in person.text
    person.enter("Streamed %", 100)
    assert (person.status, person.control("Message").value) == ("card", CACHE)


def test_typing_piles_nothing_up_and_stores_nothing(person, config_dir, tmp_path):
    before = live_widgets()
    for length in range(len(CACHE) + 1):
        person.enter("Message", CACHE[:length])
    (card,) = person.cards
    send_from_browser(card, {"type": "loaded"})
    assert live_widgets() == before
    assert card.showing["storage_key"] == ""
    assert [*config_dir.iterdir(), *tmp_path.iterdir()] == []


def test_closing_leaves_no_widget(explore):
    before = live_widgets()
    person = explore()
    person.enter("Message", CACHE)
    person.widget.close()
    assert live_widgets() == before


def test_a_failing_case_marks_the_difference_until_it_is_mended(explore, tmp_path):
    person = explore(write_one_of_each(tmp_path))
    person.open("changed")
    assert re.findall("<(del|ins)>(.*?)</", person.markup) == [
        ("del", "Memcached"),
        ("ins", "Valkey"),
    ]
    person.enter("Message", CACHE)
    assert person.status == "passing"
    assert "<del>" not in person.markup


def test_a_parse_that_left_the_baseline_is_shown_beside_it(explore, tmp_path):
    write_fixture(tmp_path, "cache", f"Hello.\n\n{CACHE}")
    write_baseline(tmp_path)
    write_fixture(tmp_path, "cache", f"Goodbye.\n\n{CACHE}")
    person = explore(tmp_path)
    assert person.status == "failing"
    assert "<del>Hello</del>" in person.markup


def test_a_message_is_never_markup(explore, tmp_path):
    tag = "<img src=x onerror=alert(1)>"
    path = write_fixture(tmp_path, "x", CACHE.replace("Redis", f"`{tag}`\u202e"), about=tag)
    path.rename(tmp_path / f"{tag}.md")
    person = explore(tmp_path)
    (card,) = person.cards
    send_from_browser(card, {"type": "draft", "draft": draft_of(card, picks=[0], text=tag)})
    person.press("Update expectation")
    assert tag in person.text
    assert "<img" not in person.markup
    assert "\u202e" not in person.markup


def test_long_prose_is_folded_away_from_the_question(person):
    person.enter("Message", "Some prose.\n" * 40 + "\n" + CACHE)
    assert "<summary>36 more lines</summary>" in person.markup


def test_a_message_past_the_limit_is_refused_and_kept(person):
    person.enter("Message", "x" * 300_000)
    assert (person.status, person.cards) == ("broken", [])
    assert "256 KiB" in person.text
    assert len(person.control("Message").value) == 300_000
