"""An answer that is near but not certain is offered, with what differs."""

from datetime import datetime, timedelta, timezone

import pytest

from askcard import Option, Question, Request
from tests.log.notebook import DECLINE, CellRun, said_in, save

STORES = ["SQLite", "Postgres"]
ASKED = Request([Question("Which database should I use?", options=STORES)], before="3 tables.")


def asking(text="Which database should I use?", options=STORES, before="3 tables.", **fields):
    return Request([Question(text, options=options, **fields)], before=before)


@pytest.fixture
def run(log):
    CellRun(log).answer(ASKED, "Postgres")
    return CellRun(log)


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (asking("Where do you want the data?"), "The wording differs."),
        (asking(before="4 tables."), 'The text above said "3 tables.", and now says "4 tables.".'),
        (asking(note="For good."), "The note is new."),
        (asking(options=["Postgres", "Duck"]), 'The options differ (new: "Duck"; gone: "SQLite").'),
        (
            asking(options=[Option("SQLite", description="Small"), "Postgres"]),
            "A detail differs, such as an order, a description or a limit.",
        ),
    ],
)
def test_the_offer_says_what_differs(run, request_, reason):
    offer = run.offer(request_)
    assert (said_in(offer.answers), offer.reason) == ("Postgres", reason)
    assert offer.answers[0].question == request_.questions[0]
    assert offer.wordings == (ASKED.questions[0].text if "wording" in reason else "",)
    assert datetime.now(timezone.utc) - offer.when < timedelta(minutes=5)


def test_a_difference_deep_in_the_prose_is_the_part_that_is_quoted(log):
    prose = "Some words. " * 50 + "It deletes {} rows in all." + " More words." * 50
    CellRun(log).answer(asking(before=prose.format(3)), "SQLite")
    assert CellRun(log).offer(asking(before=prose.format("3 million"))).reason == (
        'The text above said "deletes 3 rows in", and now says "deletes 3 million rows in".'
    )


def test_a_pick_that_is_gone_is_named_but_not_offered(run):
    offer = run.offer(asking(options=["SQLite", "DuckDB"]))
    assert offer.answers == (None,)
    assert offer.reason.endswith('The earlier answer, "Postgres", no longer fits.')


@pytest.mark.parametrize(
    ("old", "new", "is_near"),
    [
        ("What should the report be called?", "What name should the report have?", True),
        ("报告应该叫什么名字？", "这份报告应该叫什么名字？", True),
        ("What is your name?", "What is your age?", False),
        ("Which colour?", "Which store?", False),
    ],
)
def test_an_open_question_is_near_by_its_words(log, old, new, is_near):
    CellRun(log).answer(old, "typed")
    assert (CellRun(log).offer(new) is not None) == is_near


def test_yes_and_no_make_no_two_questions_alike(log):
    CellRun(log).answer(Question("Add a legend?", options=["Yes", "No"]), "Yes")
    assert CellRun(log).offer(Question("Drop the table?", options=["Yes", "No"])) is None


def test_each_question_of_a_new_round_gets_the_answer_that_is_its_own(log):
    CellRun(log).answer([Question("Rows?", id="a"), Question("Seed?", id="b")], ["9", "1"], key="k")
    round_ = [Question("Random state?", id="b"), Question("Title?"), Question("Size?", id="a")]
    offer = CellRun(log).offer(round_, key="k")
    assert said_in(offer.answers) == ["1", None, "9"]
    assert offer.wordings == ("Seed?", "", "Rows?")


def test_one_turn_of_a_loop_is_not_offered_to_the_next(log):
    assert CellRun(log).answer("Name for file 1?", "a").offer("Name for file 2?") is None


def test_the_same_question_in_a_new_cell_is_offered(log):
    CellRun(log, "old", "f()").answer("Name?", "a")
    offer = CellRun(log, "new", "f()").offer("Name?")
    assert (said_in(offer.answers), offer.reason) == ("a", "It was answered in another cell.")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ASKED, asking("Which database is the backup kept in?")),
        (asking("`database`"), asking("How is the database named?", options=["Short", "Long"])),
    ],
)
def test_a_question_that_is_only_alike_is_offered_in_its_own_cell_and_in_no_other(log, old, new):
    notebook = save(log.parent / "clean.ipynb", {"first": "edited()", "second": "g()"})
    CellRun(log, "first", "f()", notebook=notebook).answer(old, "Postgres")
    assert CellRun(log, "first", "edited()", notebook=notebook).offer(new)
    assert CellRun(log, "second", "g()", notebook=notebook).offer(new) is None
    # A headless run sends no ids, and VS Code may run a cell that is not saved yet.
    assert CellRun(log, None, "edited()", notebook=notebook).offer(new)
    assert CellRun(log, None, "unsaved()", notebook=notebook).offer(new)
    assert CellRun(log, None, "g()", notebook=notebook).offer(new) is None


def test_a_decline_is_not_offered(log):
    CellRun(log).answer(ASKED, DECLINE)
    assert CellRun(log).offer(asking(before="")) is None


def test_a_refresh_is_filled_in_with_the_answer_that_it_changes_and_never_with_a_guess(run, log):
    offer = run.offer(ASKED, refresh=True)
    assert (said_in(offer.answers), offer.reason) == ("Postgres", "")
    assert said_in(CellRun(log, "spare", "f()").offer(ASKED, refresh=True).answers) == "Postgres"
    assert CellRun(log).offer(asking("Which database is slower?"), refresh=True) is None
