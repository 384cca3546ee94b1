"""Notifications, sent by the real Apprise to a server on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from askcard import CannotAsk, InvalidRequest, Session
from askcard.hosts.inbox.folder import Folder
from askcard.hosts.inbox.stored import DueFile
from askcard.session import notifying
from askcard.text.fingerprint import digest
from tests.support.inbox import answer, command, process, start, until, waiting


@pytest.fixture
def service(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(server.status)
            self.end_headers()
            server.messages.append(json.loads(body))

        def log_message(self, *_): ...

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(notifying, "_QUIET_SECONDS", 0.1)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.status = [], 200
        server.url = f"json://127.0.0.1:{server.server_port}/topic-s3cret"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        notifying.wait_until_sent()
        server.shutdown()


def test_where_nobody_is_there_it_tells_at_once_and_only_the_question(service, folder):
    events = []
    session = Session(inbox=folder, notify=service.url, on_event=events.append)
    job = start(session.approve, "drop", {"table": "payroll"}, reason="stale", show="42 rows")
    (message,) = until(lambda: service.messages)
    (question,) = waiting(folder)
    event = events[0]
    assert (event.question, event.command) == (
        "Run `drop`?",
        f"askcard answer {folder} {question.id}",
    )
    assert message["message"] == f"{event.notebook}: Run `drop`?\n\nTo answer: {event.command}"
    assert event.notebook == question.where != ""
    answer(folder, "y")
    assert job.result()
    assert "s3cret" not in repr(vars(session))


def test_a_person_who_is_there_gets_a_minute_first(service, monkeypatch):
    session = Session(notify=[service.url])
    monkeypatch.setattr("builtins.input", lambda _: "orders")
    session.ask("Name?")
    notifying.wait_until_sent()
    assert service.messages == []
    monkeypatch.setattr(notifying, "DELAY_SECONDS", 0.05)
    monkeypatch.setattr("builtins.input", lambda _: until(lambda: service.messages) and "yes")
    assert session.confirm("Use db://app:hunter22@host?")
    assert "Use db://app:••••••@host?" in service.messages[0]["message"]


def test_many_processes_share_one_message_even_as_they_end(service, folder, tmp_path):
    code = f"""
import askcard, multiprocessing
session = askcard.Session(inbox="questions", notify={service.url!r}, unattended="skip")
ready = multiprocessing.Barrier(8)
def work(number):
    ready.wait()
    session.ask(f"Shard {{number}}?", timeout=0)
for number in range(8):
    multiprocessing.get_context("fork").Process(target=work, args=[number]).start()
"""
    with process(tmp_path, "-c", code) as job:
        job.communicate()
    (message,) = service.messages
    assert message["title"] == "askcard: 8 questions for you"
    assert message["message"].endswith(f"and 3 more\n\nTo answer: askcard answer {folder}")


def test_a_failure_is_a_warning_and_the_question_still_waits(service, folder, recwarn):
    service.status = 500
    job = start(Session(inbox=folder, notify=service.url).ask, "Name?")
    until(lambda: service.messages)
    notifying.wait_until_sent()
    (warning,) = [str(each.message) for each in recwarn if "notification" in str(each.message)]
    assert "s3cret" not in warning
    command("answer", folder, typed="orders\n")
    assert job.result().value == "orders"


def test_a_run_that_a_question_ends_is_heard_of(service):
    with pytest.raises(CannotAsk):
        Session(notify=service.url).ask("Name?")
    assert "Name?" in service.messages[0]["message"]


def test_a_url_that_apprise_does_not_know_is_refused_without_being_quoted():
    with pytest.raises(InvalidRequest, match="URL number 1") as error:
        Session(notify="nosuch://s3cret")
    assert "s3cret" not in str(error.value)


def test_a_question_that_was_answered_after_its_job_was_killed_is_left_out(service, folder):
    with pytest.raises(CannotAsk):
        Session(inbox=folder).ask("Answered?", timeout=0)
    (posted,), _ = Folder(folder).listing()
    unsent = DueFile(version=1, id=posted.question.id, where="job.py", summary="Answered?")
    Folder(folder).write(f"due-{digest((service.url,))[:6]}", unsent)
    answer(folder, "yes")
    with pytest.raises(CannotAsk):
        Session(inbox=folder, notify=service.url).ask("Name?", timeout=0)
    (message,) = service.messages
    assert "Name?" in message["message"]
    assert "Answered?" not in message["message"]
