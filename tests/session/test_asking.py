"""`ask` and `confirm`: what they take, and which session they use."""

import asyncio
import json

import pytest

import askcard
from askcard import InvalidReply, InvalidRequest, Option, Question, Request, Session
from askcard.render.compose import make_response

CALL = {"questions": [{"question": "Which store?", "options": ["SQLite", "Postgres"]}]}
STORE = Question("Which store?", options=["SQLite", "Postgres"])


def always(line, **keywords):
    return Session(answerer=lambda request: line, **keywords)


@pytest.mark.parametrize(
    "what",
    [
        "Which store?\n\nA. SQLite\nB. Postgres",
        STORE,
        [STORE],
        Request([STORE]),
        CALL,
        CALL["questions"],
        json.dumps(CALL),
    ],
)
def test_every_form_of_what(what):
    response = always("b").ask(what)
    assert (response.value, response.source) == ("Postgres", "code")
    assert response.request.questions[0].text == "Which store?"


def test_with_a_question_keyword_a_string_is_not_parsed():
    text = "Which?\n\nA. this\nB. that"
    question = (
        always("x").ask(text, header="H", note="N", id="q", required=True).request.questions[0]
    )
    assert question == Question(text, header="H", note="N", id="q", required=True)


def test_a_string_without_a_question_becomes_one_open_question():
    for text in ("Tell me the table's name.", "[see above] What now?", "{name} or what?"):
        assert always("sales").ask(text).request.questions == (Question(text),)


def test_the_text_can_be_shaped():
    text = always("1: x").ask(["A?", "B?"], text_header="Form:", keep_skipped=False).text
    assert text == "Form:\n\n1. A?\n   - Custom answer: x"


@pytest.mark.parametrize(
    ("what", "keywords", "error"),
    [
        ([], {}, "questions: must hold at least 1"),
        (" ", {}, "blank"),
        (3, {}, "what: must be a string"),
        ("x" * 300_000, {}, "256 KiB"),
        ('{"questions": [{"question": "Cut', {}, "JSON"),
        ("x" * 301, {"options": ["a"]}, "text: must be at most 300"),
        ("A?", {"timout": 1}, "timout: unknown keyword; did you mean 'timeout'"),
        ("A?", {"timeout": -1}, "timeout: must be greater than or equal to 0"),
        ("A?", {"timeout": "5"}, "timeout: must be a valid number"),
        (STORE, {"multi": True}, "multi: goes only with a question given as a string"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_before_anyone_is_asked(what, keywords, error):
    with pytest.raises(InvalidRequest, match=error):
        Session(answerer=pytest.fail).ask(what, **keywords)


@pytest.mark.parametrize(
    "keywords", [{"permission": "sometimes"}, {"unattended": "guess"}, {"answerer": "1A"}]
)
def test_a_bad_session_argument_is_named(keywords):
    with pytest.raises(InvalidRequest, match=f"^{next(iter(keywords))}: must"):
        Session(**keywords)


@pytest.mark.parametrize(
    ("line", "expected"), [("yes", True), ("no", False), ("skip", False), ("decline", False)]
)
def test_confirm_is_true_only_for_yes(line, expected):
    with always(line) as session:
        assert askcard.confirm("Overwrite?") is expected
        assert asyncio.run(askcard.confirm_async("Overwrite?")) is expected
    assert not session.history[0].request.questions[0].allow_custom


def test_confirm_is_never_defaulted(typed):
    with Session(unattended="recommended"):
        assert askcard.confirm("Overwrite?") is False
    with Session(permission="never"):
        assert askcard.confirm("Overwrite?") is False


def test_an_async_answerer_serves_blocking_and_async_asks_inside_a_running_loop():
    async def answerer(request):
        await asyncio.sleep(0)
        return "a"

    async def both():
        session = Session(answerer=answerer)
        return session.ask(STORE).value, (await session.ask_async(STORE)).value

    assert asyncio.run(both()) == ("SQLite", "SQLite")


def test_an_answerer_touches_no_settings_and_no_input(config_dir, monkeypatch, recwarn, capsys):
    (config_dir / "settings.json").write_text("damaged")
    monkeypatch.setattr("builtins.input", pytest.fail)
    assert always("a").ask(STORE).value == "SQLite"
    assert not recwarn
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (None, "a reply line or a Response"),
        (make_response(Request([Question("Other?")])), "another request"),
        (make_response(Request([Question("Name?", required=True)])), "required"),
    ],
    ids=["none", "other", "skip"],
)
def test_an_answerer_cannot_give_what_does_not_fit(reply, error):
    session = always(reply)
    with pytest.raises(InvalidReply, match=error):
        session.ask("Name?", required=True)
    assert session.state == "idle"


def test_state_history_and_events_follow_the_asking():
    events, states = [], []

    def answerer(request):
        states.append(session.state)
        if len(states) == 2:
            raise KeyboardInterrupt
        return "a"

    session = Session(answerer=answerer, on_event=events.append)
    response = session.ask(STORE)
    with pytest.raises(KeyboardInterrupt):
        session.ask(STORE)
    assert (states, session.state) == (["waiting", "waiting"], "idle")
    assert [r.outcome for r in session.history] == ["submitted", "cancelled"]
    assert [event.kind for event in events] == ["asked", "answered", "asked", "skipped"]
    assert events[1].response == response


@pytest.mark.filterwarnings("error")
def test_a_failing_callback_loses_no_answer(recwarn):
    session = always("a", on_event=lambda event: 1 / 0)
    assert session.ask(STORE).value == "SQLite"
    assert "ZeroDivisionError" in str(recwarn[0].message)


def test_an_answerer_can_build_its_own_response():
    def answerer(request):
        answer = askcard.Answer(request.questions[0], selected=["b"])
        return askcard.Response(request, answers=[answer], source="person")

    response = Session(answerer=answerer).ask("Which?", options=["a", Option("b")])
    assert (response.text, response.source) == ("1. Which?\n   - Option B: b", "person")


def test_concurrent_tasks_keep_to_their_own_sessions():
    async def confirm_in(session):
        with session:
            await asyncio.sleep(0)
            return await askcard.confirm_async("Drop it?")

    async def both():
        return await asyncio.gather(confirm_in(always("no")), confirm_in(always("yes")))

    assert asyncio.run(both()) == [False, True]


def test_a_timeout_holds_for_an_async_answerer():
    session = Session(answerer=lambda request: asyncio.Event().wait())
    assert session.ask(STORE, timeout=0).outcome == "timed_out"
    assert asyncio.run(session.ask_async(STORE, timeout=0)).outcome == "timed_out"


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: askcard.confirm(None), "text: must be a string"),
        (lambda: Session().prepare(None), "prompt: must be a string"),
        (lambda: askcard.Card(STORE, session="x"), "session: must be a Session"),
        (lambda: Session(on_event=asyncio.sleep), "on_event: must be a plain function"),
    ],
)
def test_a_wrong_argument_is_named(call, error):
    with pytest.raises(InvalidRequest, match=error):
        call()
