import dataclasses
import subprocess
import sys

import pytest

from askcard import InvalidRequest, Question, Session
from askcard.model import Answer, limits
from askcard.parsing import explain, is_asking, open_request, parse
from askcard.render.compose import make_response
from tests.parsing.cases import CASES

CHOICE = "Which colour?\nA. Red\nB. Blue"
STRICT_PATTERNS = [
    "numbered-round",
    "lettered-question",
    "decision-sections",
    "decision-verb",
    "lead-in",
]


def labels(text):
    return [option.label for option in parse(text).questions[0].options]


def test_prose_is_kept_around_the_question():
    request = parse(f"It builds. Now a detail. {CHOICE}\n\nNo hurry.")
    assert (request.before, request.after) == ("It builds. Now a detail.", "No hurry.")
    assert request.questions[0].text == "Which colour?"


def test_options_keep_their_markers_and_a_single_choice_may_take_several():
    question = parse(CASES["other-hidden"].message).questions[0]
    assert question.markers == ("A", "C")
    assert question.allow_several
    assert all(option.markdown_description for option in question.options)


def test_what_a_hidden_option_explains_moves_to_the_note():
    question = parse(f"{CHOICE}\nC. Other - any hex code works").questions[0]
    assert question.note == "Other: any hex code works"


def test_nothing_but_other_options_is_an_open_question():
    assert labels("Which colour?\nA. Other\nB. Something else") == []


def test_code_in_a_description_keeps_its_indents_and_tabs():
    code = "```make\nall:\n\techo  hi\n```"
    options = parse(f"**Option A: Make**\n{code}\n\n**Option B: Just**\n{code}\n\nWhich one?")
    assert [option.description for option in options.questions[0].options] == [code, code]


@pytest.mark.parametrize("lead", ["Options:", "Plans:", "OPTIONS:"])
def test_a_plural_is_not_an_option_named_s(lead):
    assert parse(f"{lead}\n1. Red\n2. Blue\n\nWhich one?").before == lead


def test_identical_options_are_told_apart():
    assert labels("Which?\nA. Same\nB. Same\nC. Same (A)") == [
        "Same (A) (A)",
        "Same (B)",
        "Same (A)",
    ]


def test_half_a_character_is_replaced():
    assert labels("Which?\nA. x\ud800\nB. y") == ["x\ufffd", "y"]


@pytest.mark.parametrize("nested", ["- " * 200 + "deep", "> " * 200 + "deep"])
def test_a_question_past_deep_nesting_is_found(nested):
    request = parse(f"{nested}\n\n{CHOICE}")
    assert request.before == nested


def test_scoped_parse_keeps_the_heading_above_and_says_so_in_the_reply():
    request = parse(CASES["section-canonical"].message, scope="questions")
    assert request.before.startswith("**Should we ship this?**")
    assert request.before.endswith("## Questions")
    first, second = request.questions
    answers = [
        Answer(question=first, selected=["Monday"], status="answered"),
        Answer(question=second),
    ]
    assert '"Questions" section' in make_response(request, answers).text


def test_without_the_heading_a_scoped_parse_is_an_ordinary_one():
    assert parse(CHOICE, scope="questions") == parse(CHOICE)
    assert parse("```\n## Questions\n```\n\n1. One\n2. Two", scope="questions") is None


@pytest.mark.parametrize("read", [parse, explain, is_asking, open_request])
def test_bad_input_is_refused_with_its_cure(read):
    with pytest.raises(InvalidRequest, match="as a string"):
        read(b"Which?")
    with pytest.raises(InvalidRequest, match="256 KiB"):
        read("é" * (limits.MAX_MESSAGE_BYTES // 2 + 1))


def test_a_bad_scope_is_refused():
    with pytest.raises(InvalidRequest, match='"message" or "questions"'):
        parse(CHOICE, scope="question")


def test_a_message_of_exactly_the_limit_is_read():
    padding = "[" * (limits.MAX_MESSAGE_BYTES - len(CHOICE) - 2)
    assert parse(f"{padding}\n\n{CHOICE}").before == padding


def test_limits_on_questions_and_options():
    def round_of(count):
        return "\n".join(f"{n}. Do you want {n}?" for n in range(1, count + 1))

    def choice_of(count):
        return "Which do you want?\n" + "\n".join(f"- Item {n}" for n in range(count))

    assert len(parse(round_of(100)).questions) == 100
    assert len(labels(choice_of(200) + "\n- Other")) == 200
    for message in (round_of(101), choice_of(201), choice_of(5000)):
        with pytest.raises(InvalidRequest, match="at most"):
            parse(message)
        assert is_asking(message)


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("numbered-round", "numbered-round"),
        ("lettered-question", "lettered-question"),
        ("decision-sections", "decision-sections"),
        ("decision-verb", "decision-verb"),
        ("lead-in-your-call", "lead-in"),
        ("section-open", "questions-section"),
        ("round-open-why", "question-round"),
        ("stem", "ask-then-options"),
        ("option-headings", "options-then-ask"),
    ],
)
def test_explain_names_the_one_pattern_that_fired(name, pattern):
    attempts = explain(CASES[name].message, scope=CASES[name].scope).attempts
    assert [attempt.pattern for attempt in attempts if attempt.fired] == [pattern]


def test_explain_lists_the_strict_patterns_in_order_with_lines_and_reasons():
    explanation = explain("Hello.\n\nWhich colour?\nA. Red\nC. Blue", strict=True)
    assert [attempt.pattern for attempt in explanation.attempts] == STRICT_PATTERNS
    attempt = explanation.attempts[1]
    assert attempt.lines == (4, 5)
    assert "letters do not run" in attempt.reason
    assert {one.options for one in explanation.candidates} == {("Red",), ("Blue",)}
    assert "lettered-question: no (lines 4-5)" in str(explanation)
    with pytest.raises(dataclasses.FrozenInstanceError):
        explanation.request = None


def test_explain_gives_source_lines_for_highlighting():
    message = "\r\n  Hello.\r\n\r\n  Which?\r\n  1. Red\r\n     - warm\r\n  2. Blue\r\n  3. Other"
    (lines,) = explain(message).lines
    assert (lines.question, lines.options) == ((4,), ((5, 6), (7,)))


def test_parsing_loads_no_widget_code():
    code = (
        "import sys, askcard.fixtures as f; f.explain('Which?\\nA. x\\nB. y');"
        "assert not {'IPython', 'anywidget'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("Which?\n1. Red\n3. Blue", "skip from 1 to 3"),
        ("Which?\n1. Red", "only one option"),
        ("Pick one:\n- Red", "only one option"),
        (f"```\n{CHOICE}\n```", "inside a code fence"),
        ("Are there errors or warnings?", "whether any of them holds"),
    ],
)
def test_explain_gives_the_true_reason_for_no_card(message, reason):
    assert reason in explain(message).reason


@pytest.mark.parametrize("key", [None, "next"])
@pytest.mark.parametrize("message", ["Done. Shall I push it?", "Done. Should I push it or wait?"])
def test_words_logged_before_a_message_had_options_are_replayed(message, key, typed, log):
    typed.append("after lunch")
    Session(record=log).ask(Question(message), key=key)
    response = Session(record=log).ask(message, key=key)
    assert response.request.questions[0].options
    assert (response.source, response.value) == ("replay", "after lunch")
