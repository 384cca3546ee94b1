"""A rewriter rewords what the rules cannot read."""

import asyncio
import threading
from dataclasses import replace

import pytest

from askcard import Card, InvalidRequest, Session, parse, read_log
from askcard.card.protocol import Action
from askcard.parsing import open_request
from askcard.session.options import SessionOptions
from askcard.session.rewording import Rewording
from tests.support.prompts import prompt_for

MESSAGE = "Ages are patchy, the median would do, dropping too. And the file needs a name. Thoughts?"
REWORDED = """Some ages are missing.

## Questions

1. What should happen to those rows?
   A. Fill in the median (recommended)
   B. Drop them
2. What should the file be called?"""
CHOICE = "Which store?\nA. SQLite\nB. Postgres"


def never(prompt):
    pytest.fail("the model was called")


async def async_model(prompt):
    await asyncio.sleep(0)
    return REWORDED


def test_the_reply_is_to_the_rewording_and_says_so():
    prompts, events = [], []
    session = Session(
        rewriter=lambda prompt: prompts.append(prompt) or REWORDED,
        answerer=lambda _: "1B 2: clean.csv",
        on_event=events.append,
    )
    response = session.ask(MESSAGE)
    (prompt,) = prompts
    assert MESSAGE in prompt
    assert "## Questions" in prompt
    assert response.values == {0: "Drop them", 1: "clean.csv"}
    assert (response.request.title, response.request.before) == (
        "Reworded by a model",
        "Some ages are missing.",
    )
    header, reworded, body = response.text.split("\n\n")
    assert '"Questions" section' in header
    assert "A model reworded" in reworded
    assert "   - Drop them\n" in body
    assert [event.request for event in events] == [response.request] * 2


@pytest.mark.parametrize(
    "rewriter",
    [async_model, lambda p: async_model(p), lambda _: f"```markdown\n{REWORDED}\n```\n"],
)
def test_sync_or_async_in_either_kind_of_ask(rewriter):
    session = Session(rewriter=rewriter, answerer=lambda _: "1A")
    for response in (session.ask(MESSAGE), asyncio.run(session.ask_async(MESSAGE))):
        assert response.answers[0].selected == ("Fill in the median",)


def test_blocking_asks_give_an_async_client_the_same_loop():
    loops = set()

    async def model(prompt):
        loops.add(asyncio.get_running_loop())
        return REWORDED

    session = Session(rewriter=model, answerer=lambda _: "1A")
    session.ask(MESSAGE)
    session.ask(MESSAGE)
    assert len(loops) == 1


def test_only_a_message_that_asks_and_has_no_card_is_reworded():
    session = Session(rewriter=never, answerer=lambda _: "yes")
    session.ask("All done.")
    session.ask("Thoughts?", note="from the caller's own code")
    session.confirm("Delete it?")
    assert Session(rewriter=never, answerer=lambda _: "A").ask(CHOICE).value == "SQLite"
    Session(rewriter=never, permission="never").ask(MESSAGE)


def test_every_asking_message_can_be_reworded():
    session = Session(rewriter=lambda _: REWORDED, rewrite_all=True, answerer=lambda _: "1A")
    assert len(session.ask(CHOICE).answers) == 2
    assert session.ask(parse(CHOICE)).value == "SQLite"


def fails(prompt):
    raise ConnectionError("no route")


@pytest.mark.parametrize(
    ("rewriter", "cause"),
    [
        (fails, "failed with ConnectionError: no route"),
        (lambda _: None, "must return the text of its reply, got None"),
        (lambda _: "", "no questions"),
        (lambda _: "Sorry, I cannot help.", "no questions"),
        (lambda _: CHOICE, "no questions"),
        (lambda _: "## Questions\n\nNone.", "no questions"),
        (lambda prompt: prompt, "only repeated its instructions"),
        (lambda _: "x" * 300_000, "wrote too much"),
    ],
)
def test_a_failure_leaves_the_original_with_its_cause(rewriter, cause):
    with pytest.warns(UserWarning, match=f"as the agent wrote it.*{cause}"):
        response = Session(rewriter=rewriter, answerer=lambda _: "median").ask(MESSAGE)
    assert response.text == f"1. {MESSAGE}\n   - Custom answer: median"


def test_a_slow_model_is_given_up():
    released = threading.Event()

    async def slow(prompt):
        await asyncio.Event().wait()

    for rewriter in (slow, lambda _: released.wait()):
        session = Session(rewriter=rewriter, rewriter_timeout=0.01, answerer=lambda _: "median")
        with pytest.warns(UserWarning, match="within 0.01 s"):
            assert session.ask(MESSAGE).value == "median"
        with pytest.warns(UserWarning, match="within 0.01 s"):
            assert asyncio.run(session.ask_async(MESSAGE)).value == "median"
    released.set()


@pytest.mark.parametrize("keywords", [{"rewriter": "gpt"}, {"rewriter_timeout": 0}])
def test_bad_arguments_are_named(keywords):
    with pytest.raises(InvalidRequest, match=next(iter(keywords))):
        Session(**keywords)


def test_a_replay_matches_the_original_and_calls_no_model(typed, log):
    typed.append("1B 2: clean.csv")
    first = Session(record=log, rewriter=lambda _: REWORDED).ask(MESSAGE)
    assert [row["answer"] for row in read_log(log)] == ["Drop them", "clean.csv"]
    for rewriter in (never, None):
        again = Session(record=log, rewriter=rewriter).ask(MESSAGE)
        assert (again.source, again.values) == ("replay", first.values)
        assert set(first.text.split("\n\n")) < set(again.text.split("\n\n"))
    card = Card(MESSAGE, session=Session(record=log, rewriter=never))
    assert "Drop them" in card.endings[0]["record_html"]

    typed.append("1A")
    Session(record=log, rewriter=lambda _: REWORDED).ask(MESSAGE, refresh=True)
    assert Session(record=log).ask(MESSAGE).values[0] == "Fill in the median"


def test_a_policy_never_takes_the_models_recommendation(typed):
    response = Session(rewriter=lambda _: REWORDED, unattended="recommended").ask(MESSAGE)
    assert response.outcome == "not_asked"


def test_a_chat_sends_every_answer_of_the_rewording():
    heard, replies = [], iter([MESSAGE, "Done."])
    session = Session(rewriter=async_model, answerer=lambda _: "1: use zero 2: clean.csv")
    session.chat(lambda message: heard.append(message) or next(replies), "Go")
    assert "use zero" in heard[1]
    assert "clean.csv" in heard[1]


def test_both_views_settle_as_one():
    card = Card(MESSAGE, session=Session(rewriter=lambda _: REWORDED))
    reworded = card.pending
    original = reworded.switched(reworded.draft)
    draft = original.draft.model_dump() | {"answers": [{"text": "median"}]}
    assert original.act(Action(type="submit", id="1", draft=draft)) is None
    reworded.abandon("timed_out")
    assert card.response.text == f"1. {MESSAGE}\n   - Custom answer: median"
    assert reworded.response is original.response


@pytest.mark.parametrize(("setting", "files"), [("", 1), ("\npassword=hunter2", 0)])
def test_an_open_rewording_is_kept_but_never_stored_with_a_secret(config_dir, setting, files):
    def reworded_by(rewriter):
        prompt = replace(prompt_for(open_request(MESSAGE)), message=MESSAGE + setting)
        rewording = Rewording(prompt, SessionOptions(rewriter=rewriter))
        asyncio.run(rewording.run(None, f"draft {files}", blocking=False))
        return rewording.request

    assert reworded_by(lambda _: REWORDED).questions == reworded_by(never).questions
    assert len(list(config_dir.glob("rewordings/*"))) == files
