"""Replay repeats a person's decisions, and never invents one."""

import pytest

import askcard
from askcard import CannotAsk, Option, Question, Request, Session

STORE = Question("Store?", options=["SQLite", "Postgres"])
DELETE = Request([Question("Proceed?", options=["Yes", "No"])], before="Deletes 3 rows.")


def changed(request, **fields):
    return Request([Question(**{**dict(request.questions[0]), **fields})], before=request.before)


def test_the_same_request_is_returned_at_once_as_a_replay(typed, log):
    typed.append("1B 2: two\tparts 😀")
    first = Session(record=log).ask([STORE, Question("Name?")])
    stored = log.read_text()
    again = Session(record=log).ask([STORE, Question("Name?")])
    assert (again.source, again.answers) == ("replay", first.answers)
    assert "replay" in again.text
    assert log.read_text() == stored


def test_a_refusal_is_replayed_as_one(typed, log):
    typed.append("decline")
    Session(record=log).ask(STORE)
    assert Session(record=log).ask(STORE).outcome == "declined"


@pytest.mark.parametrize(
    "other",
    [
        Request(DELETE.questions, before="Deletes 3 million rows."),
        Request(DELETE.questions, before=DELETE.before, after="For good."),
        changed(DELETE, note="For good."),
        changed(DELETE, options=["No", "Yes"]),
        changed(DELETE, options=[Option("Yes", literal=True, description="For good"), "No"]),
        changed(DELETE, multi=True),
    ],
)
def test_any_difference_is_asked_again(typed, log, other):
    typed.append("yes")
    Session(record=log).ask(DELETE)
    with pytest.raises(CannotAsk):
        Session(record=log).ask(other)


def test_white_space_is_no_difference(typed, log):
    typed.append("a")
    Session(record=log).ask("Which  one?", options=["the first", "other"])
    assert (
        Session(record=log).ask("Which one?\n", options=["the  first", "other"]).value
        == "the  first"
    )


def test_with_a_key_and_depends_on_the_labels_must_match_and_the_wording_need_not(typed, log):
    typed.append("b")
    Session(record=log).ask(STORE, key="store", depends_on=())
    reworded = Question("Where to?", options=["Postgres", "SQLite"])
    assert Session(record=log).ask(reworded, key="store", depends_on=()).value == "Postgres"
    for question, key in [
        (STORE, "cache"),
        (STORE, None),
        (Question("?", options=["Postgres"]), "store"),
    ]:
        with pytest.raises(CannotAsk):
            Session(record=log).ask(question, key=key, depends_on=())


@pytest.mark.parametrize(
    ("line", "rule"), [("7", {"type": int, "max": 5}), ("skip", {"required": True})]
)
def test_under_a_key_an_answer_that_no_longer_fits_is_asked_again(typed, log, line, rule):
    typed.append(line)
    Session(record=log).ask("How many?", key="n")
    with pytest.raises(CannotAsk):
        Session(record=log).ask("How many?", key="n", **rule)


@pytest.mark.parametrize("key", [None, "store"])
def test_the_same_card_twice_in_a_run_is_asked_each_time(typed, log, key):
    typed += ["a", "b", "same", "same"]
    for session in (Session(record=log), Session(record=log)):
        responses = [session.ask(STORE, key=key) for _ in "12"]
        assert [(r.value, r.source) for r in responses] == [
            ("SQLite", "person"),
            ("Postgres", "person"),
        ]
    with pytest.raises(CannotAsk, match="Name the item"):
        Session(record=log).ask(STORE, key=key)


def test_confirm_is_replayed_only_under_a_key(typed, log):
    typed += ["yes", "yes", "no"]
    with Session(record=log):
        assert askcard.confirm("Delete?")
        assert askcard.confirm("Delete?", key="old files")
    with Session(record=log):
        assert not askcard.confirm("Delete?")
        assert askcard.confirm("Delete?", key="old files")


@pytest.mark.parametrize(("same_session", "key"), [(False, None), (False, "k"), (True, "k")])
def test_refresh_appends_an_entry_that_supersedes(typed, log, same_session, key):
    typed += ["a", "b"]
    session = Session(record=log)
    session.ask(STORE, key=key)
    (session if same_session else Session(record=log)).ask(STORE, key=key, refresh=True)
    assert len(log.read_text().splitlines()) == 2
    assert Session(record=log).ask(STORE, key=key).value == "Postgres"
    assert "SQLite" not in Session(record=log).recorded_text()


def test_refreshing_in_a_loop_keeps_each_turns_own_answer(typed, log):
    typed += ["a", "b", "same", "same"]
    for session in (Session(record=log, refresh=True), Session(record=log)):
        assert [session.ask(STORE).value for _ in "12"] == ["SQLite", "Postgres"]


def test_refreshing_one_turn_leaves_the_other_turns_answer(typed, log):
    typed += ["a", "b", "same"]
    session = Session(record=log)
    for refresh in (False, True):
        session.ask(STORE, refresh=refresh)
    assert Session(record=log).ask(STORE).value == "SQLite"


def test_replay_false_neither_reads_nor_writes(typed, log):
    typed += ["a", "b", "b"]
    Session(record=log).ask(STORE)
    stored = log.read_text()
    assert Session(record=log).ask(STORE, replay=False).value == "Postgres"
    assert Session(record=log, replay=False).ask(STORE).value == "Postgres"
    assert log.read_text() == stored


def test_only_what_a_person_gave_is_recorded(log):
    Session(record=log, answerer=lambda request: "a").ask(STORE)
    Session(record=log, permission="never").ask(STORE)
    assert not log.exists()


def test_recorded_text_gives_the_decisions_for_a_prompt(typed, log):
    typed += ["1B", "decline: not now", "yes"]
    session = Session(record=log)
    assert session.recorded_text() == ""
    session.ask([STORE, Question("Name?")])
    session.ask(DELETE)
    with session:
        assert askcard.confirm("Just this once?")
    assert Session(record=log).recorded_text() == (
        "The user has already decided these. "
        "Each holds only in the context where it was given:\n"
        '- Store? -> "Postgres"\n'
        "- Name? -> skipped\n"
        "- Proceed? -> declined to answer\n"
        '  Context: "Deletes 3 rows."\n'
        '  The user said: "not now"'
    )
