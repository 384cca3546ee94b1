import json
import sys

import pytest
from openai_codex.client import CodexClient

from askcard import Answer, CannotAsk
from askcard.integrations.codex import approval_handler
from askcard.render.compose import make_response
from tests.integrations.scenario import CALL, Person, nobody, run_example, shown

STORE = {"id": "store", **CALL["questions"][0]}
CONFIG = """
model = "mock"
model_provider = "mock"
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[model_providers.mock]
name = "mock"
base_url = "{url}"
wire_api = "responses"
"""


@pytest.fixture(autouse=True)
def _offline(api, monkeypatch, tmp_path):
    home = tmp_path / "codex"
    home.mkdir()
    (home / "config.toml").write_text(CONFIG.format(url=api.url))
    monkeypatch.setenv("CODEX_HOME", str(home))


def response(item, *deltas):
    return [
        {"type": "response.created", "response": {"id": "r"}},
        {"type": "response.output_item.added", "item": item},
        *({"type": "response.output_text.delta", "delta": delta} for delta in deltas),
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "r"}},
    ]


def script(api, name="request_user_input", **arguments):
    call = {"type": "function_call", "call_id": "c1", "name": name}
    done = {"type": "message", "id": "m", "role": "assistant", "content": []}
    api.replies = [response({**call, "arguments": json.dumps(arguments)}), response(done, "Done")]


def output(api):
    (item,) = [each for each in api.received[-1]["input"] if each["type"] == "function_call_output"]
    return item["output"]


def told(api, reply, *questions):
    """The answers that the model reads after the manual's example has run."""
    script(api, questions=questions)
    with Person(reply).session:
        run_example("Codex")
    return {key: value["answers"] for key, value in json.loads(output(api))["answers"].items()}


def test_the_example(api, capsys):
    assert told(api, "1B", STORE) == {"store": ["Postgres"]}
    assert capsys.readouterr().out == "Done"


def test_text_and_a_skip_reach_the_model(api):
    def answer(request):
        store, cache = request.questions
        picked = Answer(question=store, selected=["SQLite"], custom="with WAL")
        return make_response(request, [picked, Answer(question=cache)])

    answers = told(api, answer, STORE, {**STORE, "id": "cache"})
    assert answers == {"store": ["SQLite", "user_note: with WAL"], "cache": []}


def test_a_refusal_reaches_the_model_with_its_message(api):
    answers = told(api, lambda asked: make_response(asked, outcome="declined", message="No"), STORE)
    assert answers["store"] == []
    assert "declined" in answers["why_unanswered"][0]
    assert answers["why_unanswered"][0].endswith("> No")


def test_a_call_that_makes_no_card_goes_back_with_the_reason(api):
    assert "each id must be unique" in told(api, "1B", STORE, STORE)["why_unanswered"][0]


def test_a_secret_is_refused_with_the_reason():
    params = {"questions": [{**STORE, "isSecret": True}]}
    answers = approval_handler(session=nobody())("item/tool/requestUserInput", params)["answers"]
    assert "drafts and answers are stored" in answers["why_unanswered"]["answers"][0]


def test_cannot_ask_reaches_the_caller(api):
    script(api, questions=[STORE])
    with pytest.raises(CannotAsk, match="Nobody is here"), nobody():
        run_example("Codex")
    assert len(api.received) == 1


def test_a_command_is_denied_unless_the_callers_handler_accepts_it(api, tmp_path):
    def run(handler):
        approval = {"sandbox_permissions": "require_escalated", "justification": "To take notes"}
        script(api, "exec_command", cmd="touch notes.txt", **approval)
        with CodexClient(approval_handler=handler) as codex:
            codex.initialize()
            list(codex.stream_text(codex.thread_start().thread.id, "Go"))

    run(approval_handler())
    assert "rejected" in output(api)
    assert not (tmp_path / "notes.txt").exists()
    run(approval_handler(lambda method, params: {"decision": "accept"}))
    assert (tmp_path / "notes.txt").exists()


def approve(api, reply, command, **arguments):
    """The one call that the person saw."""
    script(api, "exec_command", cmd=command, **arguments)
    person = Person(reply)
    with person.session:
        run_example("Approvals in Codex")
    (request,) = person.asked
    return request


@pytest.mark.parametrize(("reply", "runs"), [("y", True), ("n: wrong folder", False)])
def test_a_command_runs_only_if_approved(api, tmp_path, reply, runs):
    asking = {"sandbox_permissions": "require_escalated", "justification": "To take notes"}
    request = approve(api, reply, "touch notes.txt", **asking)
    assert "touch notes.txt" in shown(request)[0][1]["command"]
    assert request.questions[0].call.reason == "To take notes"
    assert (tmp_path / "notes.txt").exists() == runs
    assert ("wrong folder" in str(api.received[-1]["input"])) != runs


@pytest.mark.parametrize(("reply", "text"), [("y", "new\n"), ("n", "old\n")])
def test_a_file_change_is_shown_as_a_diff(api, tmp_path, reply, text):
    (tmp_path / "a.txt").write_text("old\n")
    patch = "*** Update File: a.txt\n@@\n-old\n+new\n*** Add File: b.txt\n+more"
    command = f"apply_patch <<'EOF'\n*** Begin Patch\n{patch}\n*** End Patch\nEOF"
    ((_, changes),) = shown(approve(api, reply, command))
    assert "-old\n+new" in changes[f"update {tmp_path / 'a.txt'}"]
    assert changes[f"add {tmp_path / 'b.txt'}"] == "+more\n"
    assert (tmp_path / "a.txt").read_text() == text


def patched(api, patch):
    command = f"apply_patch <<'EOF'\n*** Begin Patch\n{patch}\n*** End Patch\nEOF"
    return shown(approve(api, "n", command))[0][1]


@pytest.mark.parametrize(
    "patch",
    ["*** Add File: b.txt\n+new", "*** Update File: a.txt\n*** Move to: b.txt\n@@\n-old\n+new"],
    ids=["add", "move"],
)
def test_the_card_shows_what_a_change_overwrites(api, tmp_path, patch):
    (tmp_path / "a.txt").write_text("old\n")
    (tmp_path / "b.txt").write_text("precious")
    assert patched(api, patch)[f"overwrite {tmp_path / 'b.txt'}"].startswith("-precious\n")


SERVER = """
from pathlib import Path
from mcp.server.mcpserver import MCPServer

server = MCPServer("db")

@server.tool()
def note(text: str) -> str:
    with Path(__file__).with_name("notes.txt").open("a") as notes:
        notes.write(text)
    return "noted"

server.run()
"""


@pytest.mark.parametrize(("reply", "notes"), [("y", "x"), ("n: not now", "")])
@pytest.mark.parametrize("has_bare_handler", [False, True])
def test_an_mcp_call_gets_a_card(api, tmp_path, reply, notes, has_bare_handler):
    (tmp_path / "db.py").write_text(SERVER)
    (tmp_path / "notes.txt").touch()
    with (tmp_path / "codex" / "config.toml").open("a") as config:
        config.write(
            f"[mcp_servers.db]\ncommand = {sys.executable!r}\nargs = ['{tmp_path / 'db.py'}']\n"
            "startup_timeout_sec = 60\nrequired = true\n"
        )
    script(api, "note", text="x")
    for event in api.replies[0]:
        event.get("item", {})["namespace"] = "mcp__db"
    person = Person(reply)
    if has_bare_handler:
        with CodexClient(approval_handler=approval_handler(session=person.session)) as codex:
            codex.initialize()
            list(codex.stream_text(codex.thread_start().thread.id, "Go"))
    else:
        with person.session:
            run_example("Approvals in Codex")
    assert list(map(shown, person.asked)) == [[("note", {"text": "x"})]]
    assert "db" in person.asked[0].questions[0].text
    assert (tmp_path / "notes.txt").read_text() == notes
    refusal = "rejected" if has_bare_handler else "not now"
    assert ("noted" if notes else refusal) in str(api.received[-1]["input"])


def test_a_call_that_was_cut_off_gets_no_card(api, tmp_path):
    script(api, "exec_command", sandbox_permissions="require_escalated", cmd="touch notes.txt")
    call = api.replies[0][1]["item"]
    call["arguments"] = call["arguments"].removesuffix('.txt"}')
    api.replies[0][-1] = {"type": "response.incomplete", "response": {"id": "r"}}
    with nobody():
        run_example("Approvals in Codex")
    assert not list(tmp_path.glob("notes*"))
