from typing import Literal

import pytest
from pydantic import create_model

from askcard import InvalidReply, InvalidRequest, Option, Question, Request, Session
from askcard.decisions import ask_in_threes
from askcard.hosts.terminal.replies import parse_reply
from askcard.render.compose import make_response

REDIS = Option("Redis", recommended=True, description="Shared.")
FOUR = Question("Cache?", options=["Disk", REDIS, Option("Memory", description="Fast."), "skip"])
SEVERAL = Question("Cache what?", options=[REDIS, "Disk", "skip-or-minimal"], multi=True)


class Host:
    """Refuses what a host of three single-choice options would."""

    def __init__(self, *lines):
        self.lines, self.questions = list(lines), []

    def __call__(self, request):
        (question,) = request.questions
        assert len(question.options) <= 3
        assert not question.multi
        self.questions.append(question)
        return parse_reply(request, self.lines.pop(0))

    @property
    def shown(self):
        return [[option.label for option in question.options] for question in self.questions]


def test_what_fits_is_asked_as_it_is_and_joined():
    request = Request([Question("Size?", options=["S", "L"]), Question("Count?", type=int)])
    host = Host("b", "3")
    response = ask_in_threes(request, host)
    assert tuple(host.questions) == request.questions
    assert response == parse_reply(request, "1B 2: 3")


def test_the_slots_are_the_recommended_the_next_best_and_the_way_out():
    host = Host("memory")
    assert ask_in_threes(Request([FOUR]), host).answers[0].selected == ("Memory",)
    assert host.shown == [["Redis", "Disk", "skip"]]
    assert "\n- Memory: Fast.\n" in host.questions[0].text
    assert host.questions[0].text.endswith("reply with its name.")


@pytest.mark.parametrize(("lines", "pick"), [(["b", "b"], "c2"), (["b", "c5"], "c5")])
def test_more_than_four_candidates_are_narrowed_in_two_calls(lines, pick):
    names = [Option(f"c{n}", description="word " * 30) for n in range(1, 6)]
    host = Host(*lines)
    assert (
        ask_in_threes(Request([Question("?", options=[*names, REDIS, "skip"])]), host).value == pick
    )
    assert host.shown == [["Redis", "Another candidate", "skip"], ["c1", "c2", "skip"]]
    assert "- c5" in host.questions[1].note


@pytest.mark.parametrize(
    ("lines", "picks"),
    [
        (["include", "include"], ["Redis", "Disk"]),
        (["skip", "include"], ["Disk"]),
        (["skip", "skip"], ["skip-or-minimal"]),
    ],
)
def test_pick_several_becomes_one_call_a_candidate_and_is_echoed_once(lines, picks, capsys):
    host = Host(*lines)
    assert ask_in_threes(Request([SEVERAL]), host).value == picks
    assert host.shown == [["Include", "Skip"], ["Skip", "Include"]]
    assert all(option.description for option in host.questions[0].options)
    assert capsys.readouterr().out == f"Cache what? → {', '.join(picks)}\n"


def test_words_in_place_of_include_or_skip_are_kept_and_decide_nothing():
    response = ask_in_threes(Request([SEVERAL]), Host("include", "ask ops"))
    assert (response.answers[0].status, response.message) == ("skipped", "Disk: ask ops")


def test_declining_one_call_declines_the_request():
    response = ask_in_threes(Request([SEVERAL, FOUR]), Host("include", "decline: later"))
    assert (response.outcome, response.message) == ("declined", "later")


def test_text_typed_before_a_refusal_is_kept_in_its_message():
    response = ask_in_threes(Request([Question("Name?"), FOUR]), Host("orders_v2", "decline"))
    assert (response.outcome, response.message) == ("declined", "Name? orders_v2")


def test_leaving_every_option_out_puts_no_words_in_the_persons_mouth():
    question = Question("Cache what?", options=["Redis", "Disk"], multi=True)
    (answer,) = ask_in_threes(Request([question]), Host("b", "b")).answers
    assert (answer.status, answer.custom) == ("skipped", "")


def test_an_answer_that_breaks_the_questions_rules_is_asked_again_but_not_for_ever():
    request = Request([FOUR.model_copy(update={"allow_custom": False})])
    host = Host("tape", "Memory")
    assert ask_in_threes(request, host).value == "Memory"
    assert "only its options" in host.questions[1].note
    with pytest.raises(InvalidReply, match="only its options"):
        ask_in_threes(request, Host("tape", "tape", "tape"))


def test_a_policys_default_stays_one():
    def policy(request):
        answer = parse_reply(request, "a").answers[0].model_copy(update={"status": "defaulted"})
        return make_response(request, [answer], source="policy")

    response = ask_in_threes(Request([FOUR, SEVERAL]), policy)
    assert response.source == "policy"
    assert [(a.selected, a.status) for a in response.answers] == [(("Redis",), "defaulted")] * 2


def test_a_form_is_checked_as_a_whole_and_keeps_its_defaults():
    fields = {"name": (str, ...), "epochs": (int, 20), "loss": (Literal["l1", "l2"], "l2")}
    model, host = create_model("Fit", **fields), Host("first", "all recommended", "l1")
    session = Session(answerer=lambda request: ask_in_threes(request, host))
    assert session.form(model) == model(name="first", loss="l1")
    assert session.history[0].answers[1].status == "defaulted"


def test_a_ranking_is_refused_before_anything_is_asked():
    ranking = Question("Which first?", options=["a", "b"], multi=True, ordered=True)
    with pytest.raises(InvalidRequest, match="cannot ask for a ranking"):
        ask_in_threes(Request([FOUR, ranking]), pytest.fail)
