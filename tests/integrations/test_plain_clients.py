import asyncio
import json

import pytest
from anthropic import Anthropic
from openai import OpenAI

from askcard import AskError, CannotAsk
from askcard.formats import ask_user
from askcard.integrations import anthropic, openai
from tests.integrations.scenario import ANSWER, BAD_CALL, CALL, COMPLAINT, nobody, run_example


@pytest.fixture
def mocked(api):
    def connect(client_class, *replies):
        """A client whose API gives these replies, and the request bodies that it was sent."""
        api.replies = list(replies)
        return api.client(client_class), api.received

    return connect


def tool_use(call, name="ask_user"):
    return {"type": "tool_use", "id": "c1", "name": name, "input": call}


def function_call(call, name="ask_user"):
    return {"type": "function_call", "call_id": "c1", "name": name, "arguments": json.dumps(call)}


def chat_call(call, name="ask_user"):
    function = {"name": name, "arguments": json.dumps(call)}
    return {"type": "function", "id": "c1", "function": function}


def test_the_anthropic_example(mocked, person, capsys):
    blocks = [tool_use(BAD_CALL), tool_use(CALL), {"type": "text", "text": "Done"}]
    client, sent = mocked(Anthropic, *({"content": [block]} for block in blocks))
    run_example("Anthropic client", client=client, model="scripted")
    assert sent[0]["tools"][0]["input_schema"] == ask_user.schema()
    (complaint,), (answer,) = (body["messages"][-1]["content"] for body in sent[1:])
    assert COMPLAINT in complaint.pop("content")
    assert ANSWER in answer.pop("content")
    assert complaint == {"type": "tool_result", "tool_use_id": "c1", "is_error": True}
    assert answer == {**complaint, "is_error": False}
    assert capsys.readouterr().out == "Done\n"


def test_the_openai_example(mocked, person, capsys):
    done = {"type": "message", "content": [{"type": "output_text", "text": "Done"}]}
    items = [function_call(BAD_CALL), function_call(CALL), done]
    client, sent = mocked(OpenAI, *({"output": [item]} for item in items))
    run_example("OpenAI client", client=client, model="scripted")
    (tool,) = sent[0]["tools"]
    assert (tool["strict"], tool["parameters"]) == (True, ask_user.schema())
    complaint, answer = (body["input"][-1] for body in sent[1:])
    assert COMPLAINT in complaint["output"]
    assert ANSWER in answer.pop("output")
    assert answer == {"type": "function_call_output", "call_id": "c1"}
    assert capsys.readouterr().out == "Done\n"


def test_chat_completions(mocked, person):
    reply = {"choices": [{"message": {"role": "assistant", "tool_calls": [chat_call(CALL)]}}]}
    client, sent = mocked(OpenAI, reply, reply)
    settings = {"model": "scripted", "tools": [openai.ask_user_tool("chat")]}
    message = client.chat.completions.create(messages=[], **settings).choices[0].message
    result = openai.tool_result(message.tool_calls[0])
    client.chat.completions.create(messages=[message, result], **settings)
    assert sent[0]["tools"][0]["function"]["name"] == "ask_user"
    answer = sent[1]["messages"][-1]
    assert ANSWER in answer.pop("content")
    assert answer == {"role": "tool", "tool_call_id": "c1"}


def test_an_unknown_api_is_refused():
    with pytest.raises(ValueError, match="'responses' or 'chat'"):
        openai.ask_user_tool("completions")


@pytest.mark.parametrize(
    ("module", "shape"), [(anthropic, tool_use), (openai, function_call), (openai, chat_call)]
)
class TestACallGivenAsADict:
    def test_gets_the_same_result_when_awaited(self, person, module, shape):
        result = asyncio.run(module.tool_result_async(shape(CALL)))
        assert ANSWER in str(result)
        assert result == module.tool_result(shape(CALL))

    def test_raises_cannot_ask(self, module, shape):
        with pytest.raises(CannotAsk):
            module.tool_result(shape(CALL), session=nobody())

    def test_is_refused_if_it_is_for_another_tool(self, module, shape):
        with pytest.raises(AskError, match="got the name 'search'"):
            module.tool_result(shape(CALL, name="search"))


def test_the_last_call_of_a_reply_that_was_cut_off_is_not_asked(mocked, person):
    cut_off = {**tool_use({"question": "Shall I delete"}), "id": "c2"}
    reply = {"content": [tool_use(CALL), cut_off], "stop_reason": "max_tokens"}
    client, sent = mocked(Anthropic, reply, {"content": [{"type": "text", "text": "Done"}]})
    run_example("Anthropic client", client=client, model="scripted")
    answer, complaint = sent[1]["messages"][-1]["content"]
    assert ANSWER in answer["content"]
    assert (complaint["is_error"], "cut off (max_tokens)" in complaint["content"]) == (True, True)
    assert (
        "cut off" in openai.tool_result({**function_call(CALL), "status": "incomplete"})["output"]
    )
    assert len(person.asked) == 1


def test_a_chat_completion_that_was_cut_off_is_not_asked(mocked):
    message = {"role": "assistant", "tool_calls": [chat_call(CALL)]}
    client, _ = mocked(OpenAI, {"choices": [{"message": message, "finish_reason": "length"}]})
    reply = client.chat.completions.create(model="scripted", messages=[])
    (call,) = reply.choices[0].message.tool_calls
    assert "cut off" in openai.tool_result(call, reply=reply, session=nobody())["content"]
