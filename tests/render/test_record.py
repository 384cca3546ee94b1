import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from askcard import Answer, Option, Question, Request
from askcard.render.compose import make_response
from tests.support.prompts import record_for

COLOUR = Question(
    "Which colour?",
    header="Colour",
    note="For the plot.",
    options=[Option("Red", description="Warm"), Option("Blue", recommended=True)],
)
WHY = Question("Why?")
REQUEST = Request([COLOUR, WHY], before="Some context.", after="Thanks.")


def page(response):
    return BeautifulSoup(record_for(response)["text/html"], "html.parser")


def words(element):
    return " ".join(element.text.split())


def test_the_summary_has_the_answers_and_the_rest_is_inside():
    answers = [Answer(question=COLOUR, selected=["Red"], custom="pale"), Answer(question=WHY)]
    record = page(make_response(REQUEST, answers))
    assert words(record.summary).endswith("Answered Colour: Red + “pale” · 2: skipped")
    assert not record.details.has_attr("open")
    for part in ("Some context.", "For the plot.", "Red (picked)", "Warm", "Blue (recommended)"):
        assert part in words(record.details.div)


@pytest.mark.parametrize(
    ("outcome", "source", "status"),
    [
        ("submitted", "person", "Sent – Skipped"),
        ("declined", "person", "Sent ✕ Declined"),
        ("declined", "replay", "✕ Declined (replay)"),
        ("declined", "code", "✕ Declined from code"),
        ("timed_out", "code", "– Timed out"),
        ("cancelled", "code", "– Cancelled"),
        ("not_asked", "policy", "– Skipped by policy, not asked"),
    ],
)
def test_each_ending_has_its_own_name(outcome, source, status):
    summary = page(make_response(REQUEST, outcome=outcome, source=source)).summary
    assert " ".join(summary.stripped_strings) == f"{status} 2 questions"


def test_a_default_is_not_called_a_pick():
    answer = Answer(question=COLOUR, selected=["Blue"], status="defaulted")
    record = page(make_response(Request([COLOUR]), [answer]))
    assert "Blue (default)" in words(record.summary)
    assert "picked" not in record.text


def test_a_late_answer_is_not_crowded_out_of_the_summary_by_skips():
    questions = [Question(f"Name {n}?", header="Names") for n in range(1, 16)]
    answers = [Answer(q, custom="Ada" if q is questions[11] else "") for q in questions]
    summary = words(page(make_response(Request(questions), answers)).summary)
    assert summary.endswith("7: skipped · 12: “Ada” · and 7 more")


def test_the_summary_stays_short_and_the_body_whole():
    text = "word " * 200 + "end"
    record = page(make_response(Request([WHY] * 30), [Answer(question=WHY, custom=text)] * 30))
    assert words(record.summary).endswith("and 22 more")
    assert len(record.summary.text) < 800
    assert record.text.count(text) == 30


def test_typed_text_stays_text_in_every_form():
    text = "</details><script>x</script>\n```\n# <p> $x$"
    response = make_response(Request([WHY]), [Answer(question=WHY, custom=text)])
    assert text in page(response).details.text
    assert page(response).script is None
    tokens = MarkdownIt().parse(record_for(response)["text/markdown"])
    assert [token.type for token in tokens] == ["fence"]


def test_a_table_keeps_its_alignment():
    record = page(make_response(Request([WHY], before="| n |\n|--:|\n| 1 |")))
    assert record.td["style"].endswith("text-align:right")
