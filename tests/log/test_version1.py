"""Logs of format version 1 keep replaying, except where they gave a wrong answer."""

import json
import shutil
from pathlib import Path

import pytest

from askcard import Question
from askcard.log import forget, read_log
from askcard.text.fingerprint import digest
from tests.log.notebook import CellRun, restart, said_in

pytestmark = pytest.mark.filterwarnings("ignore:In the answer log")

SAMPLES = Path(__file__).parents[1] / "samples"
CONSENT = {"key": "k", "kind": "consent"}


def delete(name):
    return Question(f"Delete {name}?", options=["Yes", "No"])


def line(name, said, *, minute=0, **place):
    """As the first release logged `confirm(f"Delete {name}?", key="k")`."""
    answer = {"selected": [said], "status": "answered"} if said else {"status": "skipped"}
    entry = {
        "version": 1,
        "time": f"2026-12-25T10:{minute:02}:00+00:00",
        "key": "k",
        "outcome": "submitted" if said else "declined",
        "answers": [{"question": f"Delete {name}?", **answer}],
        "match": digest(["k", [["No", "Yes"]]]),
        "place": place,
    }
    return json.dumps(entry) + "\n"


def replayed(log, *names, place=()):
    restart()
    run = CellRun(log, *place)
    return [run.replay(delete(name), **CONSENT) for name in names]


def test_a_loops_answers_follow_their_words(log):
    log.write_text(stored := line("tmp", "Yes") + line("raw", "No", occurrence=1))
    assert replayed(log, "raw", "new", "tmp") == ["No", None, "Yes"]
    assert log.read_text() == stored


def test_the_same_words_keep_their_turns_and_the_later_line_wins(log):
    log.write_text(line("it", "Yes") + line("it", "Yes", occurrence=1) + line("it", "No"))
    run = CellRun(log)
    assert [said_in(run.offer(delete("it"), **CONSENT).answers) for _ in "12"] == ["No", "Yes"]


def test_a_refresh_that_was_declined_leaves_the_answer(log):
    log.write_text(line("it", "Yes") + line("it", None))
    assert replayed(log, "it") == ["Yes"]


@pytest.mark.parametrize(
    "text",
    [
        f"<<<<<<< HEAD\n{line('it', 'No')}=======\n{line('it', 'Yes')}>>>>>>> theirs\n",
        f"<<<<<<< a\n{line('it', 'No')}||||||| b\n=======\n{line('it', 'Yes')}>>>>>>> c\n",
        line("it", "No", minute=5) + line("it", "Yes", minute=1),
    ],
)
def test_merged_branches_that_disagree_are_asked_once(log, text):
    log.write_text(text)
    CellRun(log).answer(delete("it"), "No", **CONSENT)
    assert replayed(log, "it") == ["No"]


def test_a_torn_line_may_hide_a_change_of_mind(log):
    change = line("it", "No")
    for kept in range(1, len(change) - 1):
        log.write_text(line("it", "Yes") + change[:kept])
        assert replayed(log, "it") == [None], change[:kept]


def test_buttons_that_shared_a_place_are_asked_if_they_disagree(log):
    log.write_text(line("it", "Yes", code=digest([])) + line("it", "No", code=digest([])))
    assert replayed(log, "it", place=(None, "")) == [None]


def test_in_a_mixed_file_the_later_answer_wins_whatever_its_version(log):
    log.write_text(line("it", "Yes"))
    CellRun(log).answer(delete("it"), "No", refresh=True, **CONSENT)
    assert replayed(log, "it") == ["No"]
    log.write_text(log.read_text() + line("it", "Yes").replace("2026", "2999"))
    assert replayed(log, "it") == ["Yes"]
    assert [row["in_force"] for row in read_log(log)] == [False, False, True]


def test_the_sample_is_read_whole_and_a_line_of_it_can_be_forgotten(log):
    shutil.copy(SAMPLES / "answers-v1.jsonl", log)
    rows = read_log(log)
    assert [(row["answer"], row["state"]) for row in rows[-3:]] == [
        (None, "in force"),
        ("a", "replaced"),
        ("b", "in force"),
    ]
    assert len(rows) == 8
    forget(log, rows[-1]["id"])
    which = Question("Which?", options=["a", "b"])
    assert CellRun(log).replay(which, key="moved and refreshed") is None
