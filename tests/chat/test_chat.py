import asyncio

import pytest

import askcard
from askcard import FORMAT_HINT, ChatResult, InvalidRequest, Session, preferences
from askcard.compose import make_response

CHOICE = "Which store?\n\nA. SQLite\nB. Postgres"
REPLIES = [CHOICE, "The table is ready. What should I call it?", "Done."]


def plain(reply):
    return reply


def stream(reply):
    yield from reply


async def coroutine(reply):
    return reply


async def async_stream(reply):
    for character in reply:
        await asyncio.sleep(0)
        yield character


def scripted(heard, deliver=plain, replies=REPLIES):
    def agent(message):
        heard.append(message)
        return deliver(replies[len(heard) - 1])

    return agent


def chat(session, *arguments, **keywords):
    async def inside_a_notebook():
        return session.chat(*arguments, **keywords)

    return asyncio.run(inside_a_notebook())


def chat_async(session, *arguments, **keywords):
    return asyncio.run(session.chat_async(*arguments, **keywords))


@pytest.mark.parametrize("deliver", [plain, stream, coroutine, async_stream])
@pytest.mark.parametrize("run", [chat, chat_async])
def test_it_answers_each_round_until_the_agent_stops_asking(run, deliver, capsys):
    lines, heard = iter(["b", "sales"]), []
    session = Session(answerer=lambda request: next(lines))
    assert run(session, scripted(heard, deliver), "Set it up") == ChatResult("Done.", "finished")
    assert heard == [f"{FORMAT_HINT}\n\nSet it up", session.history[0].text, "sales"]
    assert [response.value for response in session.history] == ["Postgres", "sales"]
    shown = capsys.readouterr().out
    assert shown.startswith("You: Set it up\n\nAgent: Which store?")
    assert shown.endswith("Agent: Done.\n\n")


@pytest.mark.parametrize("run", [chat, chat_async])
@pytest.mark.parametrize("outcome", ["declined", "timed_out", "cancelled"])
def test_it_stops_when_the_person_does_not_answer(run, outcome):
    session, heard = Session(answerer=lambda request: make_response(request, outcome=outcome)), []
    assert run(session, scripted(heard), "Go") == ChatResult(CHOICE, outcome)
    assert len(heard) == 1


def test_the_free_text_card_says_how_to_end_the_chat():
    session = Session(answerer=lambda request: "decline")
    assert session.chat(lambda message: REPLIES[1], "Go").stopped == "declined"
    assert "end the chat" in session.history[0].request.questions[0].note


@pytest.mark.parametrize("run", [chat, chat_async])
def test_the_last_round_asks_nothing_that_could_not_be_sent(run):
    session = Session(answerer=lambda request: "a")
    assert run(session, lambda message: CHOICE, "Go", max_rounds=3).stopped == "max_rounds"
    assert len(session.history) == 2


def test_a_skip_by_policy_is_told_to_the_agent():
    heard = []
    Session(permission="never").chat(scripted(heard), "Go")
    assert all("was not asked" in message for message in heard[1:])
    assert len(heard) == 3


def test_a_replayed_free_text_answer_reaches_the_agent_in_the_same_words(typed, log):
    typed += ["b", "sales"]
    first, second = [], []
    for heard in (first, second):
        Session(record=log).chat(scripted(heard), "Go")
    assert first[2] == second[2] == "sales"


def test_a_recorded_decline_is_asked_again_and_replayed_only_where_nobody_can_answer(typed, log):
    def stopped(*lines):
        typed.extend(lines)
        return Session(record=log).chat(scripted([]), "Go").stopped

    assert [stopped("decline"), stopped()] == ["declined", "declined"]
    assert [stopped("b", "sales"), stopped()] == ["finished", "finished"]


@pytest.mark.parametrize(
    ("agent", "keywords", "error"),
    [
        (lambda message: {"text": "Hi"}, {}, "agent: must return a string"),
        (lambda message: [b"Hi"], {}, "agent: must return a string"),
        ("Hi", {}, "agent: must be a callable"),
        (plain, {"max_rounds": 0}, "max_rounds: must be greater"),
    ],
)
def test_bad_input_is_named(agent, keywords, error):
    with pytest.raises(InvalidRequest, match=error):
        Session().chat(agent, "Go", **keywords)


def test_the_hint_goes_before_the_first_message_that_is_not_blank():
    session = Session()
    assert [session.prepare(text) for text in (" ", "Hi", "Again")] == [
        " ",
        f"{FORMAT_HINT}\n\nHi",
        "Again",
    ]


def test_the_hint_can_be_turned_off():
    assert Session(hint=False).prepare("Hi") == "Hi"
    preferences.update(lambda saved: saved.with_profile(None, hint=False))
    assert Session().prepare("Hi") == "Hi"
    assert Session(hint=True).prepare("Hi") != "Hi"


def test_the_hints_own_example_parses_in_strict_mode():
    request = askcard.parse(FORMAT_HINT, strict=True)
    assert [len(question.options) for question in request.questions] == [2, 2]
    assert request.questions[0].options[0].recommended
