"""An offer as a person meets it: in a terminal, on a card, and where nobody can answer."""

from dataclasses import replace

import pytest

import askcard
from askcard import CannotAsk, Card, Question, Request, Session, decisions, parse_reply
from askcard.session.session import start_turn
from tests.support.prompts import prompt_for

STORES = ["SQLite", "Postgres"]
STORE = Question("Which store?", options=STORES)
REWORDED = Question("Which store do you want?", options=STORES)
NAME = Question("Table name?")


def answered(log, what, line):
    Session(record=log, answerer=lambda request: parse_reply(request, line)).ask(what)


def said(response):
    return [[*a.selected, a.custom] if a.custom else list(a.selected) for a in response.answers]


def test_one_word_takes_the_offer_as_the_persons_own_answer(log, typed, capsys):
    answered(log, STORE, "1B: on staging")
    typed.append("Same")
    response = Session(record=log).ask(REWORDED)
    assert (said(response), response.source) == ([["Postgres", "on staging"]], "person")
    screen = capsys.readouterr().out
    assert 'Last time: Postgres, "on staging" (' in screen
    assert 'asked as: "Which store?"\nThe wording differs.\nTo say what' in screen
    assert 'may change.\nReply "same" to use it.' in screen
    assert Session(record=log).ask(REWORDED).source == "replay"


@pytest.mark.parametrize(
    ("line", "value"), [('"same"', "same"), ("same as the file", "same as the file")]
)
def test_own_words_that_start_like_the_command_stay_text(log, typed, line, value):
    answered(log, NAME, "sales")
    typed.append(line)
    assert Session(record=log).ask(Question("The table name?")).value == value


def test_without_an_offer_the_word_is_text(log, typed):
    typed.append("same")
    assert Session(record=log).ask(NAME).value == "same"


@pytest.mark.parametrize(("line", "value"), [("same", "Same"), ("same-as-last-time", "Valid")])
def test_an_option_of_that_name_keeps_the_word(log, typed, line, value):
    answered(log, Question("Padding?", options=["Same", "Valid"]), "B")
    typed.append(line)
    assert Session(record=log).ask("Which padding?", options=["Same", "Valid"]).value == value


def test_in_a_round_a_new_question_is_not_skipped_and_exceptions_may_follow(log, typed, capsys):
    answered(log, [STORE, NAME, Question("Any remarks?")], "1B 2: sales; 3: skip")
    typed += ["same", "same 4: many", "same but 2: orders; 4: 12"]
    round_ = [STORE, NAME, Question("Any remarks?"), Question("Shards?", type=int)]
    assert said(Session(record=log).ask(round_)) == [["Postgres"], ["orders"], [], ["12"]]
    assert "Q4 has no earlier answer" in capsys.readouterr().out


def test_headless_the_error_shows_what_differs(log, typed):
    answered(log, STORE, "B")
    with pytest.raises(CannotAsk, match=r'(?s)Last time: Postgres.*new: "DuckDB"'):
        Session(record=log).ask("Which store?", options=[*STORES, "DuckDB"])


def test_no_policy_takes_an_offer(log, typed):
    answered(log, STORE, "B")
    assert Session(record=log, unattended="recommended").ask(REWORDED).outcome == "not_asked"


@pytest.mark.parametrize(
    ("question", "refresh", "picks"), [(REWORDED, False, ()), (STORE, True, (1,))]
)
def test_only_a_refresh_opens_filled_in(log, question, refresh, picks):
    answered(log, STORE, "B")
    card = Card(question, session=Session(record=log), refresh=refresh)
    assert card.draft.answers[0].picks == picks
    assert card.showing["offer"]["answers"][0]["state"]["picks"] == (1,)
    card.close()


def test_a_refresh_that_was_interrupted_untouched_leaves_no_draft(log):
    answered(log, STORE, "B")
    card = Card(STORE, session=Session(record=log), refresh=True)
    card.pending.abandon("cancelled")
    later = Card(STORE, session=Session())
    assert later.draft.answers[0].picks == ()
    for each in (card, later):
        each.close()


def test_an_approval_is_logged_with_its_source_and_asked_every_time(log):
    asked = []
    session = Session(record=log, answerer=lambda request: asked.append(request) or "A")
    for _ in range(2):
        start_turn(session, replace(prompt_for(Request([STORE]), key="k"), kind="approval")).run()
    rows = [(row["kind"], row["source"], row["in_force"]) for row in askcard.read_log(log)]
    assert (len(asked), rows) == (2, [("approval", "code", False)] * 2)


def test_objects_are_replayed_by_label_and_only_offered_where_labels_are_alike(log, typed):
    typed += ["b", "b"]
    for _ in range(2):
        live = {"forest": object(), "boosted": object()}
        assert Session(record=log).choose("Which model?", live) is live["boosted"]
    Session(record=log).choose("Which run?", [1, 2], label=lambda _: "run")
    with pytest.raises(CannotAsk, match="same name"):
        Session(record=log).choose("Which run?", [2, 1], label=lambda _: "run")


@pytest.mark.parametrize("line", ["decline", "skip", "stop", "later: after the audit"])
def test_an_interview_goes_on_after_a_round_that_decided_nothing(log, typed, line):
    path, text = log.with_name("research.md"), "## Open\n- [TBD-1] Table name\n"

    def decided(*lines):
        typed.extend(lines)
        path.write_text(text)
        return len(decisions.resolve(path, Session(record=log)).decided)

    assert [decided(line), decided(), decided("decided: sales"), decided()] == [0, 0, 1, 1]
