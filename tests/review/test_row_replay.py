"""With a log, each row of a review is a decision of its own."""

import io
import json
import os
import shutil
import sys
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import pandas as pd
import pexpect
import polars as pl
import pytest
from click.testing import CliRunner

import askcard
from askcard import CannotAsk, Session
from askcard.cli.log import log as log_command
from askcard.log import forget
from askcard.model.control import control_of
from askcard.session.review import review_prompt
from tests.log.notebook import CellRun, restart, save

ROWS = [
    {"id": n, "town": town, "income": n * 10} for n, town in enumerate(["Oslo", "Rome", "Kyiv"], 1)
]
NEW = {"id": 4, "town": "Lima", "income": None}


class Project:
    """Runs a review as a script would, each time in a new session on one log."""

    def __init__(self, path, monkeypatch):
        self.path, self._monkeypatch = path, monkeypatch

    def run(self, reply=None, rows=ROWS, text="Real?", session=None, **keywords):
        """Without a `reply`, nobody is there. `sheet` is what a person was asked, if they were."""

        def person(request):
            sheet = control_of(request.questions[0]).sheet
            self.asked = sheet.table.names(sheet.settled.undecided())
            self.remark = sheet.remark
            self.offers = {at: offer.verdict for at, offer in sheet.offers.items()}
            return askcard.parse_reply(request, reply)

        self.asked = self.offers = None
        self._monkeypatch.setattr("sys.stdin", io.StringIO())
        self.session = Session(record=self.path, answerer=reply and person, **session or {})
        keywords = {"id": "id", "editable": "income", "verdicts": ["Keep", "Drop"], **keywords}
        self.result = self.session.review(text, rows, **keywords)
        is_list = isinstance(self.result, list)
        return [row["verdict"] for row in self.result] if is_list else list(self.result["verdict"])

    @property
    def lines(self):
        return self.path.read_text().splitlines()

    @contextmanager
    def needs(self, rows):
        with pytest.raises(CannotAsk, match=f"needs a verdict for {rows}"):
            yield


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = Project(tmp_path / "answers.jsonl", monkeypatch)
    project.run("1: income = 15; 1: Keep: phoned; 2: Drop; 3: Keep")
    return project


def test_known_rows_replay_in_any_order_and_from_any_library(project):
    before = project.lines
    assert project.run() == ["Keep", "Drop", "Keep"]
    assert project.result[0] == ROWS[0] | {"income": 15, "verdict": "Keep", "note": "phoned"}
    assert project.session.history[-1].source == "replay"
    assert project.run(rows=pl.DataFrame(ROWS[:2]).reverse()) == ["Drop", "Keep"]
    shuffled = pd.DataFrame(ROWS, index=[7, 8, 9]).astype({"income": float}).iloc[:, ::-1]
    assert project.run(rows=shuffled) == ["Keep", "Drop", "Keep"]
    assert project.lines == before


def test_each_row_has_a_short_line_without_its_other_values(project):
    _, *lines = project.lines
    assert [json.loads(line)["row"] for line in lines] == ["1", "2", "3"]
    assert max(map(len, lines)) < 200
    assert "Oslo" not in project.path.read_text()
    rows = askcard.read_log(project.path)
    assert [(row["question_id"], row["selected"], row["answer"]) for row in rows[:2]] == [
        ("1", '["Keep"]', "Keep; phoned; income = 15"),
        ("2", '["Drop"]', "Drop"),
    ]


def test_only_new_and_changed_rows_are_asked_and_a_changed_one_is_offered(project):
    rows = [ROWS[0], ROWS[1] | {"town": "Pisa"}, ROWS[2], NEW]
    with project.needs("2 rows: 2, 4. For 1 of them"):
        project.run(rows=rows)
    assert project.run(rows=rows, session={"unattended": "skip"}) == ["Keep", None, "Keep", None]
    policy = {"session": {"unattended": "recommended"}, "suggest": lambda row: "Drop"}
    assert project.run(rows=rows, **policy) == ["Keep", "Drop", "Keep", "Drop"]
    assert len(project.lines) == 4
    assert project.run("Keep", rows) == ["Keep"] * 4
    assert (project.asked, project.offers) == (["2", "4"], {1: "Drop"})
    assert len(project.lines) == 6
    assert [
        row["question_id"] for row in askcard.read_log(project.path) if row["in_force"]
    ] == list("1324")


def test_a_row_left_undecided_is_asked_again_only_of_a_person(project):
    rows = [*ROWS, NEW]
    project.run("4: skip", rows)
    assert project.run(rows=rows) == ["Keep", "Drop", "Keep", None]
    assert project.run("Drop", rows)[3] == "Drop"
    assert project.asked == ["4"]
    assert project.run(rows=rows)[3] == "Drop"


@pytest.mark.parametrize(
    "change", [{"text": "Fake?"}, {"verdicts": ["Keep", "Drop", "Ask"]}, {"show": [{"n": 1}]}]
)
def test_another_card_offers_the_verdicts(project, change):
    project.run("skip", **change)
    assert project.offers == {0: "Keep", 1: "Drop", 2: "Keep"}
    assert ("They were given to “Real?”" in project.remark) == ("text" in change)


def test_a_key_with_depends_on_lets_the_words_change(project):
    project.run("Drop", text="3 suspects", key="real", depends_on=())
    assert project.run(text="Some suspects", key="real", depends_on=()) == ["Drop"] * 3
    assert len(forget(project.path, "real")) == 3
    with project.needs("3 rows"):
        project.run(key="real", depends_on=())


def test_an_edit_that_no_longer_fits_is_not_replayed(project):
    with project.needs("1 row: 1"):
        project.run(editable=())


def test_a_refresh_adds_a_line_only_for_what_changed(project):
    assert project.run("2: Keep", refresh=True) == ["Keep"] * 3
    assert len(project.lines) == 5
    assert project.run() == ["Keep"] * 3
    states = [row["state"] for row in askcard.read_log(project.path)]
    assert states == ["in force", "replaced", "in force", "in force"]
    changes = CliRunner().invoke(log_command, [str(project.path), "--since", "2000-01-01"]).output
    assert "Real? (row 2)\n  before: Drop\n  now: Keep" in changes
    assert "Real? (row 3) -> Keep" in CliRunner().invoke(log_command, [str(project.path)]).output


def test_verdicts_that_disagree_after_a_merge_are_offered(project):
    common = project.path.read_text()
    project.run("3: Drop", refresh=True)
    ours = project.lines[-1]
    project.path.write_text(common)
    project.run("3: Keep: sure", refresh=True)
    project.path.write_text(f"{project.path.read_text()}{ours}\n")
    with project.needs("1 row: 3"):
        project.run()
    project.run("Drop")
    assert project.run()[2] == "Drop"


def test_a_damaged_line_puts_only_its_own_row_in_doubt(project):
    other = Session(record=project.path, answerer=lambda r: askcard.parse_reply(r, "x"))
    other.ask("Name?")
    project.run("2: Keep", refresh=True)
    project.path.write_text(project.path.read_text()[:-60])
    with pytest.warns(match="is damaged"), project.needs("1 row: 2"):
        project.run()
    assert project.session.ask("Name?").value == "x"


def test_without_an_id_equal_rows_replay_while_there_are_as_many(project):
    twins = [ROWS[0], ROWS[0], ROWS[1]]
    project.run("Keep; Drop; Keep", twins, id=None)
    assert project.run(rows=twins[::-1], id=None) == ["Keep", "Keep", "Drop"]
    with project.needs("1 row: 1"):
        project.run(rows=twins[1:], id=None)


def test_a_row_with_an_object_of_unknown_contents_is_only_offered(project):
    rows = [NEW | {"image": object()}]
    project.run("Keep", rows)
    project.run("Drop", rows)
    assert project.offers == {0: "Keep"}


def test_two_rows_never_replay_the_same_unique_verdict(project):
    with project.needs("2 rows: 1, 3"):
        project.run(unique=True)


def test_no_secret_is_logged(project):
    rows = [{"api_key": "sk-12345678", "income": 1}, {"api_key": "sk-87654321", "income": 2}]
    project.run("Keep; Drop: at pg://me:hunter22@db", rows, id="api_key")
    assert "sk-" not in project.path.read_text()
    assert "hunter22" not in project.path.read_text()
    assert project.run(rows=rows[:1], id="api_key") == ["Keep"]


def test_a_declined_review_is_asked_again(project):
    with pytest.raises(askcard.NotAnswered):
        project.run("decline", [*ROWS, NEW])
    assert len(project.lines) == 4


def test_the_rows_that_a_release_stored_replay(project):
    shutil.copy(Path(__file__).parents[1] / "release/files/answers-v3-rows.jsonl", project.path)
    rows = [row | {"seen": datetime(2024, 1, 2), "share": 0.5, "tags": ["a"]} for row in ROWS]
    assert project.run(rows=rows) == ["Keep", "Keep", None]
    assert (project.result[0]["income"], project.result[0]["note"]) == (15, "phoned")


def test_each_bulk_button_takes_only_the_badges_that_are_shown(project):
    def person(request):
        control, state = control_of(request.questions[0]), {}
        for want, gained in [("suggested", 1), ("offered", 2)]:
            state = control.exchange({"want": want, "state": state, "listing": {}})["state"]
            assert sum(step["gained"] for step in state["steps"]) == gained
        data = control.content(control.State(**state)).data
        return askcard.Response(request, answers=[askcard.Answer(request.questions[0], data=data)])

    rows = [ROWS[0] | {"town": "Pisa"}, ROWS[2], NEW]
    first, *others = Session(record=project.path, answerer=person).review(
        "Real?", rows, ["Keep", "Drop"], id="id", editable="income", suggest=lambda _: "Drop"
    )
    assert first == rows[0] | {"income": 15, "verdict": "Keep", "note": "phoned"}
    assert [row["verdict"] for row in others] == ["Keep", "Drop"]


@pytest.mark.parametrize("ending", ["interrupt", "end of input", "time-out"])
def test_a_terminal_review_that_is_cut_short_logs_its_verdicts(ending, tmp_path, monkeypatch):
    project = Project(tmp_path / "answers.jsonl", monkeypatch)
    code = f"""import askcard, askcard.hosts.terminal.host as host, pathlib, time, types
late = pathlib.Path({str(tmp_path / "late")!r})
host.time = types.SimpleNamespace(monotonic=lambda: time.monotonic() + 1000 * late.exists())
askcard.Session(record={str(project.path)!r}).review(
    "Real?", {ROWS}, ["Keep", "Drop"], id="id", editable="income", timeout=500
)"""
    environment = {**os.environ, "TERM": "xterm"}
    child = pexpect.spawn(
        sys.executable, ["-c", code], encoding="utf-8", timeout=90, env=environment
    )
    for row, typed in [
        (1, "income = 15"),
        (1, "keep: phoned"),
        (2, "skip"),
        (3, "income = 1"),
        (3, ""),
    ]:
        child.expect(f"Row {row} ")
        child.expect("> ")
        child.send(typed and f"{typed}\r")
    if ending == "time-out":
        (tmp_path / "late").touch()
    else:
        child.sendcontrol("c" if ending == "interrupt" else "d")
    child.expect_exact("The log keeps your verdicts on 1 row. What you typed for 1 row is kept")
    child.expect(
        {"interrupt": "KeyboardInterrupt", "time-out": "NotAnswered"}.get(ending, "CannotAsk")
    )
    child.close()
    with project.needs("2 rows: 2, 3"):
        project.run()
    assert project.run("Drop") == ["Keep", "Drop", "Drop"]
    assert project.result[0] == ROWS[0] | {"income": 15, "verdict": "Keep", "note": "phoned"}


def test_an_emptied_cell_is_listed_as_null_and_a_terminal_shows_last_times_edits(
    project, monkeypatch, capsys
):
    project.run("2: income = ; 2: Drop: gone", refresh=True)
    assert "income = null" in CliRunner().invoke(log_command, [str(project.path)]).output
    monkeypatch.setattr("sys.stdin", io.StringIO("k\n"))
    moved = [ROWS[0] | {"town": "Bergen"}]
    Session(record=project.path).review(
        "Real?", moved, ["Keep", "Drop"], id="id", editable="income"
    )
    assert "(last time: Keep; income = 15; “phoned”)" in capsys.readouterr().out


@pytest.mark.parametrize("key", [None, "real"])
def test_a_copied_notebook_starts_with_the_verdicts_and_never_changes_them(tmp_path, key):
    def review(notebook, cell="cell", said=None):
        """The verdicts that are settled before a person gives those in `said`."""
        restart()
        run = CellRun(
            tmp_path / "log.jsonl", cell, notebook.stem, notebook=notebook if cell else ""
        )
        prompt = review_prompt("Real?", ROWS, ["Keep", "Drop"], {"id": "id", "key": key})
        claim = run.log.claim(prompt, run.origin, refresh=bool(said))
        claim.replay()
        settled = control_of(prompt.request.questions[0]).sheet.settled.verdicts
        if said:
            claim.record(askcard.parse_reply(prompt.request, said))
        return settled

    first, copy = (save(tmp_path / f"{name}.ipynb", {"cell": name}) for name in ("first", "copy"))
    review(first, said="Keep")
    assert review(copy, said="2: Drop") == ["Keep"] * 3
    for cell in ("cell", None):
        assert review(first, cell) == ["Keep"] * 3
    assert review(copy) == ["Keep", "Drop", "Keep"]
    assert review(copy, None)[1] == "Drop"
