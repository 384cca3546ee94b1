"""`read_log` and `askcard log`."""

import json
import re

import ipywidgets
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from markdown_it import MarkdownIt

from askcard import Answer, InvalidRequest, Question, Request, Response, Session, read_log
from askcard.cli import main
from tests.log.notebook import CellRun, restart

STORE = Question("Store?", options=["SQLite", "Postgres"], id="db")


@pytest.fixture
def log(log):
    place = {"notebook": log.with_name("nb.ipynb"), "author": "Ada"}
    CellRun(log, "c1", "f()", **place).answer(STORE, "SQLite", key="store")
    CellRun(log, "c1", "f()", **place).answer(STORE, "Postgres", key="store", refresh=True)
    assert CellRun(log, "c1", "edited()", **place).replay(STORE, key="store") == "Postgres"
    run = CellRun(log).answer(Request([Question("Name?")], before="Größe"), "a\x1b[2J\nb")
    run.answer(Question("Go?", options=["Yes", "No"]), "Yes", kind="consent")
    return log


def askcard_log(*arguments):
    return CliRunner().invoke(main, ["log", *map(str, arguments)])


def test_there_is_one_flat_row_for_each_answer(log):
    old, new, name, consent = rows = read_log(str(log))
    assert new | {"id": "", "time": ""} == {
        "id": "",
        "time": "",
        "author": "Ada",
        "notebook": "nb.ipynb",
        "cell": "c1",
        "asked_by": None,
        "key": "store",
        "kind": "question",
        "question_id": "db",
        "question": "Store?",
        "context": "",
        "answer": "Postgres",
        "selected": '["Postgres"]',
        "custom": "",
        "status": "answered",
        "outcome": "submitted",
        "source": "person",
        "via": None,
        "message": "",
        "options": '["SQLite", "Postgres"]',
        "option_count": 2,
        "call": None,
        "in_force": True,
        "state": "in force",
        "reason": "",
    }
    assert [row["in_force"] for row in rows] == [False, True, True, False]
    assert old["reason"] == f"Replaced by {new['id']}."
    assert (name["author"], name["context"], consent["state"]) == (None, "Größe", "once")


def test_an_outside_agent_is_named_and_neither_gets_nor_changes_an_answer(log):
    for said in ("SQLite", "Postgres"):
        run = CellRun(log, None, "", caller="Codex")
        assert run.offer(STORE, key="store") is None
        run.record(said)
    rows = [(row["asked_by"], row["answer"], row["state"]) for row in read_log(log)]
    assert rows[1] == (None, "Postgres", "in force")
    assert rows[-2:] == [("Codex", "SQLite", "once"), ("Codex", "Postgres", "once")]


def test_a_file_that_is_missing_or_no_log_is_refused(log):
    with pytest.raises(FileNotFoundError, match="typo"):
        read_log(log.with_name("typo"))
    log.write_text("a,b\n1,2\n")
    with pytest.raises(InvalidRequest, match="holds no answer that can be read: line 1"):
        read_log(log)
    for path in (log, log.with_name("typo"), log.parent):
        result = askcard_log(path, "--forget", "store")
        assert (result.exit_code, str(path) in result.output) == (2, True)
    assert log.read_text() == "a,b\n1,2\n"


def test_the_command_lists_the_decisions_in_force_as_plain_text(log):
    _, new, *_ = read_log(log)
    output = askcard_log(log).output
    assert output.startswith(
        f"{new['id']}  {new['time']}  key=store  by Ada  nb.ipynb\n  Store? -> Postgres\n\n"
    )
    assert output.endswith("2 decisions in force.\n")
    assert not any(text in output for text in ["SQLite", "Go?", "\x1b"])
    assert "[replaced]\n  Store? -> SQLite" in askcard_log(log, "--all").output


@pytest.mark.parametrize("name", [lambda row: "store", lambda row: row["id"][:8].upper()])
def test_forgetting_appends_and_the_question_is_asked_afresh(log, name):
    stored, row = log.read_text(), read_log(log)[1]
    result = askcard_log(log, "--forget", name(row))
    assert "Store? -> Postgres" in result.output
    assert "Withdrew 1 decision" in result.output
    assert json.loads(log.read_text().removeprefix(stored))["withdrawn"]
    assert [row["state"] for row in read_log(log)][:3] == ["replaced", "withdrawn", "in force"]
    assert "no longer in force" in askcard_log(log, "--forget", "store").output
    restart()
    run = CellRun(log, "c1", "edited()")
    assert (run.offer(STORE, key="store"), "Store" in run.log.recap()) == (None, False)
    run.record("SQLite")
    assert CellRun(log, "c1", "edited()").replay(STORE, key="store") == "SQLite"
    assert read_log(log)[1]["state"] == "withdrawn"


@pytest.mark.parametrize(("name", "told"), [("stor", "did you mean 'store'?"), ("", "key or id")])
def test_a_name_that_is_not_there_changes_nothing(log, name, told):
    stored = log.read_text()
    result = askcard_log(log, "--forget", name)
    assert (result.exit_code, told in result.output, log.read_text()) == (2, True, stored)


def test_the_command_shows_what_damage_puts_in_doubt(log):
    log.write_text(log.read_text() + '{"version": 2, "key": "store", "ma')
    output = askcard_log(log).output
    assert "line 6 is damaged" in output
    assert "[in doubt]\n  Store? -> Postgres\n  Line 6 of the answer log cannot be read" in output


class TestChangesSinceADate:
    @pytest.fixture
    def changed(self, log):
        """Everything in `log` is moved to 2020, and then some of it is changed."""
        CellRun(log).answer("Drop?", "yes", show=[[{"id": 1}]]).answer("Old?", "x", key="old")
        log.write_text(re.sub(r'"time": "\d{4}', '"time": "2020', log.read_text()))
        place = {"notebook": log.with_name("nb.ipynb"), "author": "Bo"}
        for said in ("Postgres", "SQLite"):
            CellRun(log, "c1", "edited()", **place).answer(STORE, said, key="store", refresh=True)
        CellRun(log).answer("Drop?", "no", show=[[{"id": 1}, {"id": 2}]])
        askcard_log(log, "--forget", "old")
        return log

    def table(self, log, *arguments):
        output = askcard_log(log, "--markdown", *arguments).output
        page = BeautifulSoup(MarkdownIt("js-default").render(output), "html.parser")
        assert {tag.name for tag in page.tbody.find_all()} <= {"tr", "td", "code", "em"}
        return [[cell.get_text() for cell in row("td")] for row in page.tbody("tr")]

    def test_each_old_answer_stands_beside_the_new(self, changed):
        rows = self.table(changed, "--since", "2021-01-01")
        assert [row[:4] + row[6:] for row in rows] == [
            ["Store?", "Postgres", "SQLite", "Bo", ""],
            ["Drop?", "yes", "no", "", "You answered for 1 row; there are now 2."],
            ["Old?", "x", "(withdrawn)", "", ""],
        ]
        plain = askcard_log(changed, "--since", "2021-01-01T09:30Z").output
        assert "Store?\n  before: Postgres\n  now: SQLite\n" in plain
        assert askcard_log(changed, "--since", "2999-01-01").output == "No decision has changed.\n"

    @pytest.mark.parametrize(
        "text", ["a | b", "<img src=x> *a* [b](c) @all #1", "`` ` ``", "ends\\", "a\\|b", "&amp;"]
    )
    def test_what_people_wrote_stays_text(self, tmp_path, text):
        CellRun(log := tmp_path / "other.jsonl", author=text).answer(text, f"{text}\n# x")
        assert self.table(log)[0][:4] == [text, "new", f"{text} # x", text]

    def test_a_date_that_cannot_be_read_is_refused(self, log):
        result = askcard_log(log, "--since", "last week")
        assert (result.exit_code, "2026-12-01" in result.output) == (2, True)


def test_a_typed_answer_is_listed_with_the_value_that_it_was_read_as(tmp_path):
    run = CellRun(log := tmp_path / "other.jsonl").answer(Question("Share?", type=float), "0,5")
    run.answer(Question("Rows?", type=int), "12")
    assert "Share? -> 0,5 (read as 0.5)\n" in askcard_log(log).output
    assert "Rows? -> 12\n" in askcard_log(log).output
    assert "0,5 (read as 0.5)" in askcard_log(log, "--markdown").output
    assert '"0,5" (read as 0.5)' in run.log.recap()


def test_a_widgets_value_is_no_skip_in_the_changes_or_in_the_recap(tmp_path):
    def person(request):
        return Response(request, answers=[Answer(request.questions[0], data=data)], source="person")

    data = {"from": "value", "value": 7}
    session = Session(record=(log := tmp_path / "other.jsonl"), answerer=person)
    assert session.ask_widget("How many?", ipywidgets.IntSlider()) == 7
    assert "now: 7\n" in askcard_log(log, "--since", "2000-01-01").output
    assert 'How many? -> "7"' in session.recorded_text()
