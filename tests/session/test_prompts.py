"""What all the asking functions have in common."""

import asyncio
import gc
import weakref
from functools import partial

import pytest
from pydantic import create_model

import askcard
from askcard import InvalidRequest, Response, Session, ToolCall, format_request, parse_reply
from askcard.model.control import control_of
from askcard.session.turn import Turn

Config = create_model("Config", name=(str, ...))
WAYS = {
    "ask": ["Which?"],
    "confirm": ["Go on?"],
    "choose": ["Which?", [1, 2]],
    "form": [Config],
    "approve": ["wipe"],
    "approve_all": [[ToolCall("wipe")]],
}


def call(session, name, *args, **keywords):
    result = getattr(session, name)(*args, **keywords)
    return asyncio.run(result) if name.endswith("_async") else result


@pytest.mark.parametrize(
    "function",
    [
        *(partial(call, askcard, name, *args) for name, args in WAYS.items()),
        *(partial(call, askcard, f"{name}_async", *args) for name, args in WAYS.items()),
        partial(askcard.Card, "Which?"),
        askcard.needs_approval,
    ],
)
def test_a_misspelt_keyword_gets_the_same_error_everywhere(function):
    with pytest.raises(InvalidRequest, match=r"^shwo: unknown keyword; did you mean 'show'\?$"):
        function(shwo=1)


@pytest.mark.parametrize("name", WAYS)
def test_each_takes_the_keywords_of_a_card_and_shows_its_evidence_as_text(name):
    printed = []

    def answerer(request):
        printed.append(format_request(request))
        return "y" if name != "choose" else "a"

    keywords = {"show": [5, 5, 7], "timeout": 60, "raised": False, "stable_position": False}
    call(Session(answerer=answerer), name, *WAYS[name], **keywords)
    assert "5\n\n5\n\n7\n" in printed[0]


def test_default_stands_in_for_a_form_as_for_a_choice():
    session = Session(answerer=lambda request: "decline")
    assert session.form(Config, default=None) is None
    assert session.choose("Which?", [1, 2], default=None) is None
    assert Session(answerer=lambda request: "x").form(Config, default=None) == Config(name="x")


def test_a_session_does_not_keep_the_evidence_alive():
    class Table:
        pass

    session, table = Session(answerer=lambda request: "y"), Table()
    alive = weakref.ref(table)
    session.confirm("Go on?", show=table)
    del table
    gc.collect()
    assert (alive(), len(session.history)) == (None, 1)


def test_a_control_is_built_once():
    session = Session(answerer=lambda request: "a")
    session.choose("Which?", [1, 2])
    (question,) = session.history[0].request.questions
    assert control_of(question) is control_of(session.history[0].answers[0].question)


def test_a_response_that_came_through_json_still_gives_the_callers_objects(typed):
    def over_the_wire(line):
        return lambda request: Response.model_validate_json(
            parse_reply(request, line).model_dump_json()
        )

    thing = object()
    assert Session(answerer=over_the_wire("a")).choose("Which?", {"it": thing}) is thing
    session = Session(answerer=over_the_wire("always"))
    assert session.approve("run", {"on": thing}).args["on"] is thing
    assert session.allowed() == ["run"]


def test_an_interrupt_just_after_the_answer_leaves_the_session_idle_and_the_answer_kept(
    monkeypatch,
):
    finish = Turn.finish

    def interrupted_once(turn, response):
        monkeypatch.setattr(Turn, "finish", finish)
        raise KeyboardInterrupt

    monkeypatch.setattr(Turn, "finish", interrupted_once)
    session = Session(answerer=lambda request: "orders")
    with pytest.raises(KeyboardInterrupt):
        session.ask("Name?")
    assert (session.state, [response.value for response in session.history]) == ("idle", ["orders"])


def test_the_callers_async_code_always_runs_on_one_loop():
    loops = []

    async def reply(text, _given):
        loops.append(asyncio.get_running_loop())
        return text

    session = Session(
        answerer=partial(reply, "a"), rewriter=partial(reply, "?"), rewrite_all=True, hint=False
    )
    session.ask("Name?", type=str)
    session.ask("Name?", type=str)
    with pytest.warns(UserWarning, match="as the agent wrote it"):
        session.chat(partial(reply, "Which?\nA. One\nB. Two"), "Go", max_rounds=2)
    assert (len(loops), len(set(loops)), loops[0].is_closed()) == (6, 1, False)
