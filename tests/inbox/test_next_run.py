"""A question outlives its job, and the next run takes its answer under the rules of replay."""

import subprocess
import sys

import pandas as pd
import pytest
from pydantic import BaseModel

import askcard
from askcard import CannotAsk, Session
from askcard.hosts.inbox.folder import Folder
from tests.support.inbox import answer, command, contents, listed, process, start, waiting


def run(folder, function, *arguments, **keywords):
    """One run of a script in which nobody answers in time. Returns None if it had to ask."""
    try:
        return getattr(Session(inbox=folder), function)(*arguments, timeout=0, **keywords)
    except CannotAsk:
        return None


def offers(folder):
    return [each.question.offer for each in Folder(folder).listing()[0] if each.is_waiting]


def test_the_next_run_takes_the_answer_and_logs_it(folder, log):
    table = pd.DataFrame({"auc": [0.93]})
    for _ in range(2):
        assert run(folder, "choose", "Folds?", [5, 10], show=table) is None
    assert [row["alive"] for row in listed(folder)] == [False]
    assert "The next run takes" in answer(folder, "10", "--author", "Kim").output
    assert "0.93" not in contents(folder)
    assert listed(folder) == []
    assert "already been answered, by Kim" in answer(folder, "5").stderr
    for source in ("person", "replay"):
        session = Session(inbox=folder, record=log)
        assert session.choose("Folds?", [5, 10], show=table) == 10
        assert session.history[0].source == source
    assert [(row["author"], row["via"]) for row in askcard.read_log(log)] == [("Kim", "inbox")]
    assert list(folder.iterdir()) == []


def test_a_kept_answer_for_a_loops_unnamed_item_is_only_offered_for_another(folder):
    def keep(session, items):
        with pytest.raises(CannotAsk):  # noqa: PT012
            for _item in items:
                session.choose("Keep this one?", ["Keep", "Drop"], timeout=0)

    keep(Session(inbox=folder), ["a"])
    answer(folder, "Drop")
    keep(Session(inbox=folder), ["b"])
    assert "another item" in str(offers(folder))


def test_a_kept_review_is_changed_row_by_row(folder):
    def review():
        rows = [{"name": name} for name in "abc"]
        return run(folder, "review", "Keep?", rows, ["Keep", "Drop"], id="name", show="evidence")

    review()
    assert answer(folder, "a: Keep: sound; rest: Keep").exit_code == 0
    assert "evidence" not in contents(folder)
    assert answer(folder, "b: Drop", "--change").exit_code == 0
    (row,) = listed(folder, "--all")
    assert row["answer"] == "Q1 → 2 Keep, 1 Drop"
    asked = command("answer", folder, row["id"], "--change", typed="skip\nskip\ndrop\n")
    assert "(so far: Keep)" in asked.output
    decided = [(row["verdict"], row["note"]) for row in review()]
    assert decided == [("Keep", "sound"), ("Drop", None), ("Drop", None)]
    assert list(folder.iterdir()) == []


def test_a_review_that_is_cut_short_goes_on_in_another_process(folder, tmp_path):
    def review():
        return run(folder, "review", "Keep?", [{"n": n} for n in range(3)], ["Keep", "Drop"])

    review()
    with process(tmp_path, "-m", "askcard", "answer", folder, stdin=subprocess.PIPE) as first:
        printed, _ = first.communicate("keep\ndrop: db://app:hunter22@host\n")
    assert "The inbox keeps what you typed for 2 rows." in printed
    assert "hunter22" not in contents(folder)
    assert review() is None
    second = command("answer", folder, typed="keep\n")
    assert "What you typed for 2 rows is restored." in second.output
    assert [row["verdict"] for row in review()] == ["Keep", "Drop", "Keep"]
    assert list(folder.iterdir()) == []


def test_a_kept_answer_is_listed_and_can_be_changed_in_part(folder):
    questions = [askcard.Question("Store?", options=["SQLite", "Postgres"]), "Name?"]
    run(folder, "ask", questions)
    assert listed(folder)[0]["answer"] is None
    answer(folder, "1B 2: orders")
    assert 'Q1 → Postgres · Q2 → "orders"' in command("pending", folder, "--all").output
    assert answer(folder, "same except 2: sales", "--change").exit_code == 0
    assert run(folder, "ask", questions).values == {0: "Postgres", 1: "sales"}


@pytest.mark.parametrize(("change", "status", "taken"), [("5", 0, 5), ("7", 2, 10)])
def test_a_kept_answer_gives_way_only_to_a_valid_change(folder, change, status, taken):
    run(folder, "choose", "Folds?", [5, 10])
    assert "Q1 → 10\n" in answer(folder, "B").output
    again = answer(folder, "5")
    assert again.exit_code == 1
    assert "--change" in again.stderr
    assert "someone else" not in again.stderr
    assert command("answer", folder, "--change").exit_code == 2
    assert answer(folder, change, "--change").exit_code == status
    assert run(folder, "choose", "Folds?", [5, 10]) == taken
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("first", "second", "is_taken"),
    [
        ({"show": "3 rows"}, {"show": "4 rows"}, False),
        ({"key": "k"}, {"key": "k", "text": "Sure?"}, False),
        ({"key": "k", "depends_on": 1}, {"key": "k", "depends_on": 1, "text": "Sure?"}, True),
        ({"key": "k", "depends_on": 1}, {"key": "k", "depends_on": 2}, False),
        ({}, {"refresh": True}, False),
        ({}, {"replay": False}, False),
        ({"preview": str}, {"preview": str}, True),
        ({"preview": str}, {"preview": lambda n: n + 1}, False),
    ],
)
def test_what_has_changed_is_offered_and_not_taken(folder, first, second, is_taken):
    run(folder, "choose", **{"text": "Folds?", "options": [5, 10], **first})
    answer(folder, "10")
    result = run(folder, "choose", **{"text": "Folds?", "options": [5, 10], **second})
    assert result == (10 if is_taken else None)
    assert [each.answers[0].selected for each in offers(folder)] == ([] if is_taken else [("10",)])


@pytest.mark.parametrize("key", [None, "go"])
def test_consent_is_taken_only_with_a_key(folder, key):
    run(folder, "confirm", "Go on?", key=key)
    assert ("only offers" in answer(folder, "yes").output) == (key is None)
    assert run(folder, "confirm", "Go on?", key=key) == (True if key else None)


def test_consent_is_not_taken_once_its_cell_has_changed(folder, kernel):
    kernel.run(f"s = askcard.Session(inbox={str(folder)!r}, unattended='skip')").ok()
    code = "said = s.confirm('Go on?', key='go', timeout=0)"
    kernel.run(code, allow_stdin=False).ok()
    answer(folder, "yes")
    kernel.run(f"{code}\nassert said is False", allow_stdin=False).ok()
    assert "code has changed" in offers(folder)[0].reason
    kernel.run(code, allow_stdin=False).ok()
    kernel.run("assert said is True").ok()


def test_the_next_runs_validators_have_the_last_word(folder):
    def model(most):
        class Plan(BaseModel):
            epochs: int

            def model_post_init(self, _):
                if self.epochs > most:
                    raise ValueError("too long")

        return Plan

    run(folder, "form", model(9))
    answer(folder, "50")
    assert run(folder, "form", model(9)) is None
    (offer,) = offers(folder)
    assert (offer.answers[0].custom, "too long" in offer.reason) == ("50", True)
    job = start(Session(inbox=folder).form, model(9))
    command("answer", folder, waiting(folder)[0].id, "8")
    assert job.result().epochs == 8
    assert list(folder.iterdir()) == []


def test_the_same_card_from_two_tasks_is_never_taken(folder):
    first = start(Session(inbox=folder).ask, "Keep this row?")
    (question,) = waiting(folder)
    assert run(folder, "ask", "Keep this row?") is None
    command("answer", folder, question.id, "keep")
    assert first.result().value == "keep"
    answer(folder, "drop")
    assert run(folder, "ask", "Keep this row?") is None
    assert "Several tasks" in offers(folder)[0].reason


def test_another_script_does_not_take_the_answer(folder, monkeypatch):
    run(folder, "ask", "Name?")
    answer(folder, "orders")
    with monkeypatch.context() as patch:
        patch.setattr(sys.modules["__main__"], "__file__", "other.py", raising=False)
        assert run(folder, "ask", "Name?") is None
    assert run(folder, "ask", "Name?").value == "orders"


def test_kill_9_at_every_step_of_the_job_and_of_whoever_answers(tmp_path):
    line = [sys.executable, "-m", "tests.inbox.killing", tmp_path]
    result = subprocess.run(line, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 0, result.stderr[-3000:]
    assert all(int(kills) >= 3 for kills in result.stdout.split()[-3:])


def test_a_verdict_never_passes_to_another_row(folder):
    def review(*ids):
        return run(folder, "review", "Real?", [{"id": id} for id in ids], ["Keep", "Drop"], id="id")

    review(1, 2)
    command("answer", folder, typed="keep\ndrop\n")
    assert review(2, 3) is None
    shown = command("answer", folder, typed="").output
    assert "Row 2 (1 of 2)" in shown
    assert "(last time: Drop)" in shown
    command("answer", folder, typed="keep\nkeep\n")
    assert [row["verdict"] for row in review(2, 3)] == ["Keep", "Keep"]
    assert [row["verdict"] for row in review(1, 2)] == ["Keep", "Drop"]


@pytest.mark.parametrize("line", ["rest: Keep", "Keep; Keep", "Keep", "3: Keep; 4: Keep"])
def test_a_reply_line_goes_on_from_a_review_that_was_cut_short(folder, line):
    def review():
        rows = [{"n": n} for n in range(4)]
        return run(folder, "review", "Keep?", rows, ["Keep", "Drop"], editable=["n"])

    review()
    command("answer", folder, typed="drop: a typo\ndrop\nn = 7\n")
    assert "What you typed earlier is restored." in answer(folder, line).output
    assert [tuple(row.values()) for row in review()] == [
        (0, "Drop", "a typo"),
        (1, "Drop", None),
        (7, "Keep", None),
        (3, "Keep", None),
    ]
