import asyncio

import pytest

import askcard
from askcard import FORMAT_HINT, ChatResult, InvalidRequest, Session
from askcard.render.compose import make_response
from askcard.session import preferences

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


def test_the_hint_prefers_the_tool_to_prose():
    assert FORMAT_HINT.index("ask_user, if you have one") < FORMAT_HINT.index("end your message")


def test_the_hint_can_be_turned_off():
    assert Session(hint=False).prepare("Hi") == "Hi"
    preferences.update(lambda saved: saved.with_profile(None, hint=False))
    assert Session().prepare("Hi") == "Hi"
    assert Session(hint=True).prepare("Hi") != "Hi"


def test_the_hints_own_example_parses_in_strict_mode():
    request = askcard.parse(FORMAT_HINT, strict=True)
    assert [len(question.options) for question in request.questions] == [2, 2]
    assert request.questions[0].options[0].recommended


def lines_of(*lines):
    remaining = iter(lines)
    return lambda request: next(remaining)


@pytest.mark.parametrize("run", [chat, chat_async])
def test_until_user_it_goes_on_after_every_reply(run, capsys):
    heard, replies = [], ["Loaded.", CHOICE, "What should I call it?", "Saved."]
    session = Session(answerer=lines_of("Load it", "now save it", "b", "sales", "finish"))
    result = run(session, scripted(heard, replies=replies), until="user")
    assert result == ChatResult("Saved.", "finished")
    assert heard == [f"{FORMAT_HINT}\n\nLoad it", "now save it", session.history[2].text, "sales"]
    assert capsys.readouterr().out.startswith("You: Load it\n\nAgent: Loaded.\n\nYou: now save it")


def test_a_message_that_reads_like_a_command_goes_to_the_agent():
    heard, said = [], ["skip", "decline, it is too dear", "all recommended", "1: both"]
    session = Session(answerer=lines_of(*said, "decline"), hint=False)
    assert session.chat(scripted(heard, replies=["OK."] * 4), until="user").stopped == "finished"
    assert heard == said


def test_declining_a_question_finishes_unless_something_is_said_instead():
    heard = []
    session = Session(answerer=lines_of("decline: use a file", "decline"))
    assert (
        session.chat(scripted(heard, replies=[CHOICE] * 2), "Go", until="user").stopped
        == "finished"
    )
    assert "use a file" in heard[1]


def test_a_conversation_replays_only_while_it_is_the_same_one(typed, log):
    def talk(*replies):
        heard = []
        Session(record=log, hint=False).chat(scripted(heard, replies=replies), until="user")
        return heard

    typed += ["Load it", "Delete it", "Delete it", "finish"]
    assert talk("OK", "OK", "OK") == talk("OK", "OK", "OK") == ["Load it", "Delete it", "Delete it"]
    with pytest.raises(askcard.CannotAsk):
        talk("That failed.", "OK", "OK")


def test_the_permission_setting_does_not_silence_the_person():
    heard = []
    session = Session(permission="never", answerer=lines_of("Use SQLite", "finish"))
    session.chat(scripted(heard, replies=[CHOICE] * 3 + ["Done."]), "Go", until="user")
    assert heard[3] == "Use SQLite"


def test_an_agent_that_keeps_asking_nobody_is_stopped(capsys):
    heard = []
    result = Session(permission="never").chat(scripted(heard, replies=[CHOICE] * 20), "Go")
    assert (result.stopped, len(heard)) == ("not_asked", 3)
    assert "permission" in result.reason
    assert result.reason in capsys.readouterr().out


@pytest.mark.parametrize("run", [chat, chat_async])
def test_an_agents_own_asks_reach_the_chats_session(run):
    async def agent(message):
        return (await askcard.approve_async("read")).text

    assert run(Session(answerer=lines_of("y")), agent, "Go").text == "read: Approved."


def test_only_the_person_can_leave_the_prompt_out():
    with pytest.raises(InvalidRequest, match="prompt: is required"):
        Session().chat(plain)


def test_blocking_chats_share_a_loop_so_that_an_async_client_can_be_used_again():
    loops, leftovers = [], []

    async def agent(message):
        loops.append(asyncio.get_running_loop())
        leftovers.append(asyncio.ensure_future(asyncio.Event().wait()))
        return "Done."

    for _ in range(2):
        Session().chat(agent, "Go")
    assert loops[0] is loops[1]
    assert [task.cancelled() for task in leftovers] == [True, True]


@pytest.mark.parametrize(
    "filler", ["A row.\n" * 50_000, "```\n" + "A row.\n" * 50_000 + "```\n"], ids=["prose", "code"]
)
def test_of_a_reply_over_the_size_limit_the_end_is_read(filler, capsys):
    heard = []
    agent = scripted(heard, replies=[f"{filler}\n{CHOICE}", f"{filler}\nDone."])
    result = Session(answerer=lambda request: "B").chat(agent, "Go")
    assert "Postgres" in heard[1]
    assert result.stopped == "finished"
    assert capsys.readouterr().out.count("A row.") == 100_000
