import json

import pytest

from askcard import InvalidRequest
from askcard.formats import ask_user, claude

CALL = {"questions": [{"question": "Which store?", "options": ["SQLite", "PG"], "multi": True}]}
JSON = json.dumps(CALL, indent=2)
NAMED = json.dumps({"name": "ask_user", "arguments": CALL})


def read(text):
    return ask_user.to_request(ask_user.call_in_text(text))


@pytest.mark.parametrize(
    "text",
    [
        JSON,
        f"\ufeff {JSON}\n",
        repr(CALL),
        repr(CALL["questions"]),
        repr(CALL["questions"][0]),
        f"```json\n{JSON}\n```",
        f"```JSON\r\n{JSON}\r\n```\r\n",
        f"~~~\n{CALL!r}\n~~~",
        f"```json\n{JSON}",
        f"// exported today\r\n{JSON}",
        f"```jsonc\n// the call\n{JSON}\n```",
        NAMED,
        f"<tool_call>\n{NAMED}\n</tool_call>",
        json.dumps({"type": "function", "function": {"name": "ask_user", "arguments": JSON}}),
    ],
)
def test_a_call_is_read_however_it_is_wrapped(text):
    assert read(text) == ask_user.to_request(CALL)


def test_prose_before_a_call_is_kept():
    request = read(f"I need one decision.\n\n```json\n{JSON}\n```")
    assert request.before == "I need one decision."
    assert request.questions == ask_user.to_request(CALL).questions


@pytest.mark.parametrize(
    "text",
    [
        "Which store?",
        "[Draft] Which store?",
        "// or #: which starts a comment?",
        "{'debug': True}",
        '```json\n{"debug": true}\n```',
        f"Is this a good test case?\n```json\n{JSON}\n```",
        f"```json\n{JSON}\n```\nIs this a good test case?",
        'One row of the data:\n```json\n{"question": "2 + 2?", "answer": "4"}\n```',
    ],
)
def test_prose_and_data_are_no_call(text):
    assert ask_user.call_in_text(text) is None


@pytest.mark.parametrize(
    "text", [JSON[:-9], repr(CALL)[:-9], f"```json\n{JSON[:-9]}", f"Now:\n<tool_call>{NAMED[:-9]}"]
)
def test_a_call_that_was_cut_short_is_an_error(text):
    with pytest.raises(InvalidRequest, match="must be valid JSON"):
        read(text)


@pytest.mark.parametrize("wire", [ask_user, claude])
def test_an_agents_call_offers_at_most_200_options(wire):
    def call(count):
        return {"questions": [{"question": "Which?", "options": [f"o{n}" for n in range(count)]}]}

    assert len(wire.to_request(call(200)).questions[0].options) == 200
    with pytest.raises(InvalidRequest, match="must be at most 200, got 201"):
        wire.to_request(call(201))


@pytest.mark.parametrize("wire", [ask_user, claude])
def test_other_stays_where_it_is_a_category(wire):
    def labels(question):
        request = wire.to_request(
            {"questions": [{"question": question, "options": ["A", "Other"]}]}
        )
        return [option.label for option in request.questions[0].options]

    assert labels("Which category should the blanks go to?") == ["A", "Other"]
    assert labels("Which store?") == ["A"]
