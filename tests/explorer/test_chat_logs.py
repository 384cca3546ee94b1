"""Logs in the shapes that the tools write."""

import json

import pytest

from askcard import AskError, fixtures
from askcard.explorer.widget import read_cases
from tests.explorer.samples import CACHE, CALL, PUSH, REPORT, write_claude_code_log

ARGUMENTS = json.dumps(CALL)
USER, ANSWER = {"role": "user", "content": "Add a cache"}, {"role": "user", "content": "A"}
TEXT = {"type": "text", "text": CACHE}
ANTHROPIC = {
    "type": "message",
    "role": "assistant",
    "content": [
        {"type": "thinking", "thinking": PUSH, "signature": "x"},
        TEXT,
        {"type": "tool_use", "id": "t1", "name": "mcp__askcard__ask_user", "input": CALL},
        {"type": "tool_use", "id": "t2", "name": "grep", "input": {"text": PUSH}},
    ],
}
CHAT = {
    "role": "assistant",
    "content": CACHE,
    "refusal": None,
    "tool_calls": [
        {"id": "t1", "type": "function", "function": {"name": "ask_user", "arguments": ARGUMENTS}},
        {"id": "t2", "type": "function", "function": {"name": "grep", "arguments": "{"}},
    ],
}
ITEMS = [
    {"type": "reasoning", "summary": [], "content": [{"type": "reasoning_text", "text": PUSH}]},
    {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": CACHE}]},
    {"type": "function_call", "call_id": "t1", "name": "ask_user", "arguments": ARGUMENTS},
    {"type": "function_call_output", "call_id": "t1", "output": PUSH},
]
COMPLETION = {"object": "chat.completion", "choices": [{"index": 0, "message": CHAT}]}
LOGS = {
    "anthropic lines": [USER, ANTHROPIC],
    "anthropic request": [{"system": PUSH, "messages": [USER, ANTHROPIC]}],
    "anthropic batch": [
        {"custom_id": "a", "result": {"type": "succeeded", "message": ANTHROPIC}},
        {"custom_id": "b", "result": {"type": "expired"}},
    ],
    "openai lines": [
        {"role": "developer", "content": PUSH},
        {"role": "User", "content": CACHE},
        CHAT,
        {"role": "tool", "tool_call_id": "t2", "content": CACHE},
        {"role": "assistant", "content": None},
    ],
    "openai conversation": [{"messages": [USER, CHAT], "tools": [{"name": "ask_user"}]}],
    "openai batch": [{"custom_id": "a", "response": {"status_code": 200, "body": COMPLETION}}],
    "openai response": [{"object": "response", "text": {"format": {}}, "output": ITEMS}],
    "codex": [
        {"type": "session_meta", "payload": {"instructions": PUSH}},
        {"type": "event_msg", "payload": {"type": "agent_message", "message": CACHE}},
        *({"type": "response_item", "payload": item} for item in ITEMS),
    ],
}


def read(tmp_path, records, dump=lambda records: "\n".join(map(json.dumps, records))):
    path = tmp_path / "log.jsonl"
    path.write_text(dump(records))
    return read_cases(path)


@pytest.mark.parametrize("log", LOGS)
def test_only_the_agents_message_and_its_question_call_are_cases(tmp_path, log):
    message, call = read(tmp_path, LOGS[log]).cases
    assert (message.role, message.fixture.message) == ("assistant", CACHE)
    assert (call.fixture.tool, json.loads(call.fixture.message)) == ("ask_user", CALL)
    assert call.outcome.request.questions[0].text == "Which store?"
    assert message.name != call.name


@pytest.mark.parametrize("whole", [[USER, CHAT], {"messages": [USER, CHAT]}, COMPLETION])
def test_one_indented_json_document(tmp_path, whole):
    cases = read(tmp_path, whole, lambda whole: json.dumps(whole, indent=2)).cases
    assert [case.outcome.status for case in cases] == ["card", "card"]


def test_a_claude_code_session(tmp_path):
    cases, left_out = read_cases(write_claude_code_log(tmp_path))
    assert [(case.name, case.role, case.outcome.kind, case.reply) for case in cases] == [
        ("line-5", "assistant", "choice", "Redis"),
        ("line-8", "assistant", "choice", "You picked Disk"),
        ("line-11", "subagent", "none", ""),
        ("line-12", "assistant", "yes_no", ""),
    ]
    assert [case.prompt for case in cases[:2]] == ["Add a cache", "Redis"]
    assert left_out == "2 user turns, 2 tool results, 1 system turn, 1 other tool call"


def test_a_reply_is_not_taken_from_the_next_conversation(tmp_path):
    said = {"role": "assistant", "content": CACHE}
    cases = read(tmp_path, [{"messages": [USER, said]}, {"messages": [USER, said, ANSWER]}]).cases
    assert [case.reply for case in cases] == ["", "A"]


def test_a_conversation_exported_from_chatgpt(tmp_path):
    def node(role, text):
        content = {"content_type": "text", "parts": [text]}
        return {"message": {"author": {"role": role}, "content": content}}

    nodes = {"a": {"message": None}, "b": node("user", PUSH), "c": node("assistant", CACHE)}
    (case,) = read(tmp_path, [{"title": "Caches", "mapping": nodes}], json.dumps).cases
    assert (case.prompt, case.fixture.message) == (PUSH, CACHE)


def test_a_log_without_the_agents_side_says_what_it_holds(tmp_path):
    with pytest.raises(AskError, match="it has only 2 user turns"):
        read(tmp_path, [USER, ANSWER])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [('{"questions": [', "not valid JSON"), ("{}", "questions: is required")],
)
def test_a_botched_call_asks_and_gets_no_card(explore, tmp_path, arguments, cause):
    read(tmp_path, [{"type": "function_call", "name": "ask_user", "arguments": arguments}])
    person = explore(tmp_path / "log.jsonl")
    assert (person.status, person.cards) == ("no card", [])
    assert cause in person.text
    assert "asks, no card (1)" in person.choices("Kind")


def test_the_filters_find_what_asks_and_gets_no_card(explore, tmp_path):
    person = explore(write_claude_code_log(tmp_path))
    assert person.choices("Role") == ["all (4)", "assistant (2)", "subagent (1)", "tool call (1)"]
    assert "Not listed: 2 user turns" in person.text
    for kind, names in {"none": ["line-11"], "choice": ["line-5", "line-8"]}.items():
        person.enter("Kind", kind)
        assert person.names == names
    person.enter("Kind", "asks, no card")
    assert person.choices("Cases") == [f"? line-12 · assistant — {PUSH}"]
    person.open("line-12")
    assert person.control("Message").value == f"{REPORT}\n\n{PUSH}"
    assert "kind: yes_no" in person.text


def test_a_call_is_kept_as_a_fixture_and_checked_as_a_call(explore, tmp_path):
    person = explore(write_claude_code_log(tmp_path))
    person.open("line-8")
    person.enter("Name", "store")
    person.press("Save as new")
    saved = fixtures.load(tmp_path / "fixtures/store.md")
    assert (saved.tool, saved.questions[0].options) == ("AskUserQuestion", ("Disk", "Memory"))
    assert fixtures.check(saved).status == "passing"
    changed = saved.model_copy(update={"message": saved.message.replace("Disk", "Tape")})
    assert fixtures.check(changed).status == "failing"


def test_commands_notices_and_a_subagents_prompt_are_not_the_users_words(tmp_path):
    def line(role, content, **more):
        return {"type": role, "message": {"role": role, "content": content}, **more}

    reminder = {"type": "text", "text": "<system-reminder>Be brief</system-reminder>"}
    records = [
        line("user", [reminder, {"type": "text", "text": "Add a cache"}]),
        line("user", "Survey the code", isSidechain=True),
        line("assistant", REPORT, isSidechain=True),
        line("user", "Look again", parent_tool_use_id="t1"),
        line("assistant", CACHE),
        line("user", "<command-name>/model</command-name>\n<command-args>big</command-args>"),
        line("user", "<local-command-stdout>Model set</local-command-stdout>"),
        line("user", "[Request interrupted by user]"),
        line("user", "<b>Redis</b>"),
    ]
    cases, left_out = read(tmp_path, records)
    assert [(case.role, case.prompt, case.reply) for case in cases] == [
        ("subagent", "", ""),
        ("assistant", "Add a cache", "<b>Redis</b>"),
    ]
    assert left_out == "6 system turns, 2 user turns"


def test_the_filter_for_missed_choices(explore, tmp_path):
    read(tmp_path, [CACHE, CACHE.replace("B.", "C."), PUSH, REPORT])
    person = explore(tmp_path / "log.jsonl")
    person.enter("Kind", "candidate lost")
    assert person.names == ["line-2"]
