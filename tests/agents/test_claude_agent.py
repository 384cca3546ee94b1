import asyncio
import json
from types import SimpleNamespace

import claude_agent_sdk
import pytest
from claude_agent_sdk import (
    ClaudeAgentOptions,
    ClaudeSDKClient,
    PermissionResultAllow,
    query,
)

from askcard import Answer, CannotAsk
from askcard.formats import claude
from askcard.integrations.claude import can_use_tool
from askcard.render.compose import make_response
from tests.integrations.scenario import CALL, Person, approving, nobody, run_example, shown

STORE = {**CALL["questions"][0], "multiSelect": False}
LABELS = ["CSV", "JSON, lines", 'The "é" one', "a,b"]
FORMATS = {
    "question": "Which formats?",
    "header": "Formats",
    "multiSelect": True,
    "options": [{"label": label, "description": "A format"} for label in LABELS],
}


@pytest.fixture(autouse=True)
def _offline(api, monkeypatch, tmp_path):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "none")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
    for name in ("TELEMETRY", "ERROR_REPORTING", "AUTOUPDATER"):
        monkeypatch.setenv(f"DISABLE_{name}", "1")


def message(block, delta, stop_reason):
    usage = {"input_tokens": 1, "output_tokens": 1}
    start = {"id": stop_reason, "role": "assistant", "model": "mock", "content": [], "usage": usage}
    return [
        {"type": "message_start", "message": {"type": "message", **start}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def script(api, name="AskUserQuestion", **tool_input):
    call = {"type": "tool_use", "id": "toolu_1", "name": name, "input": {}}
    arguments = {"type": "input_json_delta", "partial_json": json.dumps(tool_input)}
    api.replies = [
        message(call, arguments, "tool_use"),
        message({"type": "text", "text": ""}, {"type": "text_delta", "text": "Done"}, "end_turn"),
    ]


def run(callback):
    async def converse():
        options = ClaudeAgentOptions(can_use_tool=callback, permission_mode="default")
        return [each async for each in query(prompt="Go", options=options)]

    return asyncio.run(converse())


def tool_result(api):
    contents = [each["content"] for each in api.received[-1]["messages"]]
    blocks = [block for content in contents if isinstance(content, list) for block in content]
    (result,) = [block for block in blocks if block["type"] == "tool_result"]
    return result


def told(api, store, formats):
    """What the model reads when the two questions get these answers."""

    def answer(request):
        pairs = zip(request.questions, [store, formats], strict=True)
        return make_response(request, [Answer(question=each, **fields) for each, fields in pairs])

    script(api, questions=[STORE, FORMATS])
    run(can_use_tool(session=Person(answer).session))
    return tool_result(api)["content"]


def test_the_example(api, capsys):
    script(api, questions=[STORE])
    with Person().session:
        run_example("Claude Agent SDK")
    assert '"Which store?"="Postgres"' in tool_result(api)["content"]
    assert capsys.readouterr().out == "Done\n"


def test_awkward_labels_are_recognised_as_picks(api):
    plain = told(api, {"selected": ["SQLite"]}, {"selected": ["CSV"]})
    awkward = told(api, {"selected": ["SQLite"]}, {"selected": LABELS})
    custom = told(api, {"selected": ["SQLite"]}, {"custom": "Parquet"})
    assert "JSON, lines" in awkward
    assert "Parquet" in custom
    # Claude closes with a caution when an answer is not among the options.
    assert awkward[-40:] == plain[-40:] != custom[-40:]


def test_a_skip_and_text_beside_a_pick_reach_the_model(api):
    text = told(api, {}, {"selected": ["CSV"], "custom": "gzip it"})
    assert "skipped question 1" in text or "[No preference]" in text  # by version
    assert "gzip it" in text


def test_a_default_reaches_the_model_marked(api):
    assert "did not pick it" in told(api, {"selected": ["SQLite"], "status": "defaulted"}, {})


@pytest.mark.parametrize(("outcome", "words"), [("declined", "declined"), ("timed_out", "timed")])
def test_no_answer_reaches_the_model_by_name(api, outcome, words):
    person = Person(lambda request: make_response(request, outcome=outcome, message="Not today"))
    script(api, questions=[STORE])
    run(can_use_tool(session=person.session))
    assert words in tool_result(api)["content"]
    assert "Not today" in tool_result(api)["content"]


def test_the_formats_own_reply_to_a_refusal_reaches_the_model(api):
    async def decline(tool_name, tool_input, context):
        response = make_response(claude.to_request(tool_input), outcome="declined")
        return PermissionResultAllow(updated_input=claude.from_response(response, tool_input))

    script(api, questions=[STORE])
    run(decline)
    assert tool_result(api)["content"].startswith("The user responded: The user declined")


def test_a_call_that_makes_no_card_goes_back_as_an_error(api):
    script(api, questions=[{**STORE, "question": " "}])
    run(can_use_tool(session=nobody()))
    assert tool_result(api)["is_error"]
    assert "question: must not be blank" in tool_result(api)["content"]


def test_cannot_ask_reaches_the_caller_of_query(api):
    script(api, questions=[STORE])
    with pytest.raises(CannotAsk, match="Nobody is here"), nobody():
        run_example("Claude Agent SDK")
    assert len(api.received) == 1


def test_cannot_ask_reaches_the_caller_of_the_client(api):
    async def converse(callback):
        async with ClaudeSDKClient(ClaudeAgentOptions(can_use_tool=callback)) as client:
            await client.query("Go")
            return [each async for each in client.receive_response()]

    script(api, questions=[STORE])
    with pytest.raises(CannotAsk), can_use_tool(session=nobody()) as callback:
        asyncio.run(converse(callback))
    assert len(api.received) == 1


def test_outside_a_with_block_the_turn_stops_and_the_reason_is_logged(api, caplog):
    script(api, questions=[STORE])
    with pytest.raises(getattr(claude_agent_sdk, "ResultError", Exception)):
        run(can_use_tool(session=nobody()))
    assert "Nobody is here" in caplog.text
    assert len(api.received) == 1


def test_another_tool_is_denied_unless_the_callers_callback_allows_it(api, tmp_path):
    async def allow(tool_name, tool_input, context):
        return PermissionResultAllow()

    file = tmp_path / "notes.txt"
    script(api, "Write", file_path=str(file), content="Hello")
    run(can_use_tool())
    assert "Write was denied" in tool_result(api)["content"]
    assert not file.exists()
    script(api, "Write", file_path=str(file), content="Hello")
    run(can_use_tool(allow))
    assert file.read_text() == "Hello"


def approve_an_edit(api, tmp_path, reply):
    """The file after Claude's Edit got this reply, and the card's call."""
    file = tmp_path / "notes.txt"
    script(api, "Edit", file_path=str(file), old_string="", new_string="Hello")
    person = Person(reply)
    with person.session:
        run_example("Approvals in the Claude Agent SDK")
    (request,) = person.asked
    return file.read_text() if file.exists() else None, shown(request)[0]


def test_an_approved_call_runs(api, tmp_path):
    text, (action, arguments) = approve_an_edit(api, tmp_path, "y")
    assert (text, action, arguments["new_string"]) == ("Hello", "Edit", "Hello")


def test_a_rejected_call_does_not_run_and_the_model_hears_why(api, tmp_path):
    assert approve_an_edit(api, tmp_path, "n: wrong folder")[0] is None
    assert "wrong folder" in tool_result(api)["content"]


def test_an_edited_call_runs_as_edited_and_the_model_hears_of_it(api, tmp_path):
    assert approve_an_edit(api, tmp_path, approving(new_string="Goodbye"))[0] == "Goodbye"
    assert "The user changed new_string: Goodbye" in str(api.received[-1]["messages"])


def test_without_the_hooks_a_call_cannot_be_edited(api, tmp_path):
    person = Person("n")
    script(api, "Bash", command="touch notes.txt")
    run(can_use_tool(approvals=True, session=person.session))
    assert not person.asked[0].questions[0].call.editable
    assert not (tmp_path / "notes.txt").exists()


def test_an_approval_that_nobody_can_give_stops_the_turn(api, tmp_path):
    script(api, "Bash", command="touch notes.txt")
    with pytest.raises(CannotAsk), nobody():
        run_example("Approvals in the Claude Agent SDK")
    assert not (tmp_path / "notes.txt").exists()


def test_a_call_that_was_cut_off_gets_no_card(api, tmp_path):
    script(api, "Bash")
    api.replies[0][2]["delta"]["partial_json"] = '{"command": "touch notes'
    api.replies[0][4]["delta"]["stop_reason"] = "max_tokens"
    with nobody():
        run_example("Approvals in the Claude Agent SDK")
    assert not list(tmp_path.glob("notes*"))


def test_an_allowance_covers_no_subagent_no_other_callback_and_no_unchecked_call():
    def is_asked(callback, **fields):
        before = len(person.asked)
        context = SimpleNamespace(tool_use_id="1", **fields)
        asyncio.run(callback("Bash", {"command": "ls"}, context))
        return len(person.asked) > before

    person = Person("always")
    first, other = (can_use_tool(approvals=True, session=person.session) for _ in range(2))
    assert [is_asked(first), is_asked(first)] == [True, False]
    assert is_asked(first, auto_mode_unchecked=True)
    assert is_asked(first, agent_id="helper")
    assert is_asked(other)
