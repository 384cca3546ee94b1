"""A job that waits, and whoever answers it through the folder."""

import asyncio
import os
import shutil
import stat
import threading
from enum import Enum
from unittest.mock import Mock

import ipywidgets
import pandas as pd
import pytest
from pydantic import BaseModel, SecretStr, field_validator, model_validator

import askcard
from askcard import CannotAsk, InvalidRequest, Option, Question, Session, ToolCall
from askcard.card.protocol import Look
from askcard.hosts.inbox import posting
from askcard.hosts.inbox.answering import InboxRequest, NotYetChecked, TooLate
from askcard.hosts.inbox.folder import Folder
from askcard.hosts.inbox.inert import inert_html
from askcard.model.control import control_of
from askcard.model.prompt import Prompt, as_it_is
from askcard.render.record import record_bundle
from askcard.text.evidence import Exhibit
from tests.support.inbox import answer, command, contents, listed, start, until, waiting


class Scale(Enum):
    LINEAR = 1
    LOG = 2


class Training(BaseModel):
    epochs: int
    warmup: int = 2
    scale: Scale = Scale.LOG
    database: str = "postgres://app:hunter22@db/main"

    @field_validator("epochs")
    @classmethod
    def _is_even(cls, epochs):
        if epochs % 2:
            raise ValueError("must be even")
        return epochs

    @model_validator(mode="after")
    def _warms_up_in_time(self):
        if self.warmup > self.epochs:
            raise ValueError("the warm-up is longer than the run")
        return self


def opened(folder, question, author=None, patience=60):
    return InboxRequest(Folder(folder), question, author=author, look=Look(), patience=patience)


def test_an_answer_reaches_the_job_and_its_log_and_leaves_nothing(session, folder, log):
    models = {"small": object(), "large": object()}
    table = pd.DataFrame({"model": ["small", "large"], "auc": [0.71, 0.93]})
    job = start(session.choose, "Which model?", models, show=table)
    (question,) = waiting(folder)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
    assert "<td>0.93</td>" in contents(folder)
    (row,) = listed(folder)
    assert (row["question"], row["alive"], row["id"]) == ("Which model?", True, question.id)
    assert f"{question.id}  {question.where}  since " in command("pending", folder).output

    assert answer(folder, "medium").exit_code == 2
    assert not job.done()
    result = answer(folder, "large", "--author", "<b>Kim")
    assert result.exit_code == 0
    assert "The job has taken the answer." in result.output
    assert job.result() is models["large"]
    assert list(folder.iterdir()) == []
    (entry,) = askcard.read_log(log)
    assert (entry["author"], entry["via"], entry["source"]) == ("<b>Kim", "inbox", "person")
    assert "by <b>Kim  through the inbox" in command("log", log).output
    record = record_bundle(Prompt(session.history[0].request, as_it_is), session.history[0])
    assert "Answered by &lt;b&gt;Kim through the inbox" in record["text/html"]
    assert command("answer", folder, question.id, "small").exit_code == 1


def test_without_a_name_the_answer_is_not_put_down_to_the_jobs_author(session, folder, log):
    job = start(asyncio.run, session.ask_async("Offset?", type=int))
    assert answer(folder, "-5").exit_code == 0
    assert job.result().value == -5
    assert askcard.read_log(log)[0]["author"] is None


def test_each_status_keeps_its_name(session, folder):
    questions = [
        Question("Store?", options=[Option("SQLite", recommended=True), "Postgres"]),
        Question("Exports?", options=["CSV", "JSON"], multi=True),
        Question("Name?"),
    ]
    job = start(session.ask, questions)
    answer(folder, "2: CSV, JSON")
    assert [a.status for a in job.result().answers] == ["defaulted", "answered", "skipped"]
    job = start(session.confirm, "Go on?")
    answer(folder, "decline: not tonight")
    assert job.result() is False
    assert (session.history[-1].outcome, session.history[-1].message) == ("declined", "not tonight")


def test_the_jobs_own_validators_refuse_and_the_terminal_asks_again(session, folder):
    job = start(session.form, Training)
    waiting(folder)
    assert "hunter22" not in contents(folder)
    refused = answer(folder, "1: 3")
    assert (refused.exit_code, "must be even" in refused.output) == (2, True)
    result = command("answer", folder, typed="1: 4; 2: 9\n1: 10\n")
    assert "the warm-up is longer than the run" in result.output
    assert job.result() == Training(epochs=10)


def test_an_approval_hides_its_secrets_and_runs_with_them(session, folder):
    def fetch(url: str, rows: int, api_key: str): ...

    args = {"url": "https://me:hunter22@host/x", "rows": 5, "api_key": SecretStr("sk-abcdef")}
    calls = [ToolCall("fetch", args, editable=True, schema=fetch), ToolCall("wipe")]
    job = start(session.approve_all, calls)
    waiting(folder)
    assert "hunter22" not in contents(folder)
    assert "sk-abcdef" not in contents(folder)
    answer(folder, "1y 2n")
    first, second = job.result()
    assert (first.approved, first.args, first.source) == (True, args, "person")
    assert not second.approved


def test_no_secret_is_stored_from_evidence_options_or_a_reply(session, folder):
    urls = ["db://app:hunter22@host/x", "db://app:hunter33@host/x"]
    table = pd.DataFrame({"user": ["kim"], "password": ["hunter44"], "dsn": urls[:1]})
    shown = [table, {"nested": {"api_key": "hunter55"}}, "token=hunter66"]
    job = start(session.ask, f"Is it {urls[0]}?", options=urls, show=shown)
    waiting(folder)
    refused = answer(folder, "db://app:hunter77@other/x")
    assert (refused.exit_code, "stores no secret" in refused.output) == (2, True)
    assert "hunter" not in contents(folder)
    assert "kim" in contents(folder)
    answer(folder, "B")
    assert job.result().value == urls[1]
    with pytest.raises(CannotAsk, match="asks for a secret"):
        session.ask("What is your database password?")


@pytest.mark.parametrize(
    "planted",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<img src="https://example.com/alert.png">',
        '<a href="javascript:alert(1)">x</a>',
        '<p style="background: u\\72l(https://example.com/alert)">x</p>',
        '<p style="position: fixed; --alert: 1">x</p>',
        "<style>.alert { display: none }</style>",
        "<style>#T_a { background: url(https://example.com/alert) }</style>",
        '<iframe srcdoc="alert"></iframe>',
    ],
)
def test_evidence_is_cleaned_again_when_it_is_shown(session, folder, planted):
    job = start(session.confirm, "Go on?", show="PLACE")
    (question,) = waiting(folder)
    path = Folder(folder).file(question.id, "evidence")
    path.write_text(
        path.read_text().replace("PLACE", planted.replace("\\", "\\\\").replace('"', '\\"'))
    )
    shown = opened(folder, question).showing.request.before_html
    assert "ac-shown" in shown
    assert "alert" not in shown
    answer(folder, "no")
    job.result()


def test_cleaning_keeps_colours_and_formulas():
    styled = pd.DataFrame({"auc": [0.7, 0.9]}).style.highlight_max(color="gold")
    assert "background-color: gold" in inert_html(inert_html(Exhibit(styled).html))
    assert "<msup>" in inert_html(Exhibit("$x^2$").html)


def test_previews_are_drawn_for_whoever_answers(session, folder):
    job = start(session.choose, "Depth?", [2, 3], preview=lambda depth: f"{2**depth} leaves")
    (question,) = waiting(folder)
    (asked,) = opened(folder, question).request.questions
    assert "8 leaves" in control_of(asked).preview(1).html
    answer(folder, "3")
    assert job.result() == 3


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("is_alive", [True, False])
def test_of_many_who_answer_at_once_one_wins_and_the_others_are_told(
    folder, is_alive, has_links, monkeypatch
):
    if not has_links:  # as on FAT, and on many network disks
        monkeypatch.setattr(os, "link", Mock(side_effect=PermissionError("not permitted")))
    session = Session(inbox=folder, unattended="skip")
    job = start(session.ask, "Which?", type=int, timeout=None if is_alive else 0)
    until(lambda: is_alive or job.done())
    (posted,) = until(lambda: Folder(folder).listing()[0])
    requests = [opened(folder, posted.question, f"person {n}") for n in range(6)]
    ready = threading.Barrier(len(requests))

    def send(number):
        response = askcard.parse_reply(requests[number].request, str(number))
        ready.wait()
        return requests[number].settle(response)

    errors = [each.exception() for each in [start(send, number) for number in range(6)]]
    assert sum(isinstance(error, TooLate) for error in errors) == 5
    taken = job.result() if is_alive else Session(inbox=folder).ask("Which?", type=int)
    assert taken.value == errors.index(None)


def test_a_busy_job_takes_the_answer_when_it_can(session, folder):
    go_on = threading.Event()
    busy = Session(inbox=folder, on_event=lambda event: event.kind != "asked" or go_on.wait())
    job = start(busy.ask, "Name?")
    request = opened(folder, *waiting(folder), patience=0)
    with pytest.raises(NotYetChecked):
        request.settle(askcard.parse_reply(request.request, "orders"))
    go_on.set()
    assert job.result().value == "orders"
    assert request.follow()


def test_a_damaged_or_foreign_file_is_never_an_answer(session, folder):
    with pytest.raises(CannotAsk):
        session.confirm("Another question?", timeout=0)
    answer(folder, "yes")
    (theirs,) = folder.glob("*.reply-1.json")
    job = start(session.confirm, "Delete it?")
    (question,) = waiting(folder)
    foreign = theirs.read_text()
    own = foreign.replace(theirs.name[:12], question.id)
    bad = ["", "yes", own[:-9], foreign, own.replace('"version":1', '"version":2'), "[" * 10**5]
    paths = [Folder(folder).file(question.id, f"reply-{n}") for n in range(1, len(bad) + 2)]
    for path, text in zip(paths, bad, strict=False):
        path.write_text(text)
    os.mkfifo(paths[-1])
    (folder / "notes.txt").write_text("mine")
    (folder / "0123456789ab.question.json").write_text('{"version": 7}')
    assert "version 7 needs a newer askcard" in command("pending", folder).stderr
    assert command("answer", folder, question.id, "no").exit_code == 0
    assert (job.result(), session.history[-1].answers[0].selected) == (False, ("No",))
    assert [path.read_text() for path in paths[:-1]] == bad


def test_a_question_that_is_deleted_under_its_job_comes_back(session, folder, monkeypatch):
    monkeypatch.setattr(posting, "HEARTBEAT_SECONDS", 0.1)
    job = start(session.ask, "Name?")
    (question,) = waiting(folder)
    shutil.rmtree(folder.rename(folder.with_name("old")))
    assert waiting(folder) == [question]
    Folder(folder).file(question.id, "question").write_text("{")
    answer(folder, "orders")
    assert job.result().value == "orders"


def test_a_job_on_another_machine_is_alive_while_it_gives_signs_of_life(folder):
    go_on = threading.Event()
    job = start(Session(inbox=folder, on_event=lambda _: go_on.wait()).ask, "Name?", timeout=0)
    path = Folder(folder).file(waiting(folder)[0].id, "job")
    path.write_text(path.read_text().replace('"machine":"', '"machine":"far'))
    assert listed(folder)[0]["alive"]
    os.utime(path, (0, 0))
    assert not listed(folder)[0]["alive"]
    go_on.set()
    assert isinstance(job.exception(), CannotAsk)


def test_the_timeout_and_then_unattended_apply(folder, capsys):
    options = [Option("a", recommended=True), "b"]
    with pytest.raises(CannotAsk, match=r"within 0\.1 s.*askcard answer"):
        Session(inbox=folder).ask("Which?", options=options, timeout=0.1)
    (row,) = listed(folder)
    assert f"askcard answer {folder} {row['id']}" in capsys.readouterr().err
    lenient = Session(inbox=folder, unattended="recommended")
    response = lenient.ask("Which?", options=options, timeout=0)
    assert (response.value, response.source) == ("a", "policy")
    assert not lenient.approve("wipe", timeout=0)
    assert listed(folder) == [row]
    assert command("pending", folder, "--clear").exit_code == 0
    assert list(folder.iterdir()) == []


def test_a_folder_that_its_owner_has_shared_stays_so(folder):
    folder.mkdir()
    folder.chmod(0o770)
    Session(inbox=folder, unattended="skip").ask("Name?", timeout=0)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o770
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o660}


def test_bad_arguments_are_named(tmp_path):
    (file := tmp_path / "notes.txt").touch()
    with pytest.raises(InvalidRequest, match=r"inbox: .*it is a file"):
        Session(inbox=file)
    with pytest.raises(InvalidRequest, match="folder: must be"):
        askcard.inbox(file)
    assert "cannot be read as an inbox" in command("pending", tmp_path / "typo").stderr


def test_a_review_is_answered_row_by_row_and_returns_the_jobs_own_table(session, folder, log):
    rows = pd.DataFrame({"id": [7, 8], "income": [1.5, 2.5], "api_key": ["hunter22", "hunter33"]})
    job = start(session.review, "Real?", rows, ["Keep", "Drop"], id="id", editable=["income"])
    waiting(folder)
    assert "hunter" not in contents(folder)
    result = command("answer", folder, "--author", "Kim", typed="income = 3\nkeep\ndrop: a test\n")
    assert result.exit_code == 0, result.output
    decided = job.result()
    assert decided[["income", "verdict"]].values.tolist() == [[3.0, "Keep"], [2.5, "Drop"]]
    assert (decided["note"][1], decided["api_key"][0]) == ("a test", "hunter22")
    assert [(row["author"], row["via"]) for row in askcard.read_log(log)] == [("Kim", "inbox")] * 2
    assert list(folder.iterdir()) == []


def test_ranked_picks_keep_their_order(session, folder):
    job = start(session.choose, "What matters?", ["cost", "speed"], multi=True, ordered=True)
    answer(folder, "speed, cost")
    assert job.result() == ["speed", "cost"]


def test_a_widget_is_not_carried(session, folder):
    with pytest.raises(CannotAsk):
        session.ask_widget("How many?", ipywidgets.IntSlider())
    assert list(folder.iterdir()) == []


def test_an_edit_in_a_reply_line_names_the_command_that_can_take_it(session, folder):
    job = start(session.approve, "deploy", {"replicas": 8, "stage": "prod"}, editable=True)
    (question,) = waiting(folder)
    refused = answer(folder, "e")
    assert refused.exit_code == 2
    assert refused.stderr.endswith(f"{Folder(folder).command(question.id)}\n")
    command("answer", folder, question.id, typed="e replicas\n2\ny\n")
    assert job.result(60).args == {"replicas": 2, "stage": "prod"}
