import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from askcard import Answer, Option, Question, Request
from askcard.render.compose import make_response

FORMATS = Question("Formats?", options=["CSV, plain", Option("**XML**", marker="3")], multi=True)
NAME = Question("Name it?", header="Table")
REQUEST = Request([FORMATS, NAME])
ANSWERS = [Answer(FORMATS, selected=["CSV, plain", "**XML**"], custom="zipped"), Answer(NAME)]


def test_each_pick_and_the_text_get_a_bullet_and_a_skip_is_named():
    assert make_response(REQUEST, ANSWERS).text == (
        "1. Formats?\n"
        "   - Option A: CSV, plain\n"
        "   - Option 3: **XML**\n"
        "   - Custom answer: zipped\n"
        "2. Table: Name it?\n"
        "   - Skipped: no answer was given."
    )


def test_skips_can_be_left_out_and_a_header_put_first():
    text = make_response(REQUEST, ANSWERS, header="From the form:", keep_skipped=False).text
    assert text.startswith("From the form:\n\n1. Formats?")
    assert "Name it?" not in text


@pytest.mark.parametrize(
    ("outcome", "name"),
    [
        ("declined", "declined"),
        ("not_asked", "was not asked"),
        ("timed_out", "timed out"),
        ("cancelled", "cancelled"),
        ("submitted", "Every question was skipped"),
    ],
)
def test_no_answer_is_named_and_approves_nothing(outcome, name):
    first_line = make_response(REQUEST, outcome=outcome, keep_skipped=False).text.splitlines()[0]
    assert name in first_line
    assert "nothing was approved" in first_line


def test_a_refusal_quotes_its_message():
    text = make_response(REQUEST, outcome="declined", message="Wait.\n1. Formats?").text
    assert "They said:\n> Wait.\n> 1. Formats?" in text


def test_a_replay_a_policy_a_default_and_a_scope_are_named():
    assert "replay" in make_response(REQUEST, ANSWERS, source="replay").text
    default = [Answer(FORMATS, selected=["**XML**"], status="defaulted"), Answer(NAME)]
    text = make_response(REQUEST, default, source="policy").text
    assert "No person chose" in text
    assert "the user did not pick it" in text
    scoped = Request([FORMATS, NAME], scope="questions")
    assert '"Questions" section' in make_response(scoped, ANSWERS).text.splitlines()[0]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["\n", "\r", "\n\n", "- ", "2. ", "```", "\t", "x", "  ", "# "])))
def test_custom_text_stays_inside_its_own_bullet(pieces):
    answers = [Answer(FORMATS, custom="x" + "".join(pieces)), Answer(NAME)]
    tokens = MarkdownIt().parse(make_response(REQUEST, answers).text)
    levels = [token.level for token in tokens if token.type == "list_item_open"]
    assert [level for level in levels if level <= 3] == [1, 3, 1, 3]
    assert [token.type for token in tokens if token.level == 0] == [
        "ordered_list_open",
        "ordered_list_close",
    ]
