import pytest

from askcard import InvalidReply, Option, Question, Request, Session, format_request, parse_reply
from askcard.render.record import record_bundle
from askcard.render.view import request_view

NAMES = ["age", "age_band", "Fare paid", "cabin", *(f"sensor_{n:03}" for n in range(146))]


def request(count=150, **keywords):
    options = NAMES[:count]
    return Request([Question("Which?", **{"options": options, "allow_custom": False, **keywords})])


@pytest.mark.parametrize("count", [15, 150])
@pytest.mark.parametrize(
    ("line", "picks"),
    [
        ("age", ["age"]),
        ("BAND", ["age_band"]),
        ("paid fare", ["Fare paid"]),
        ("007", ["sensor_007"]),
        ("1: cab", ["cabin"]),
        ("D", ["cabin"]),
        ("cabin, band", ["age_band", "cabin"]),
    ],
)
def test_an_answer_by_name_or_by_a_part_of_one(count, line, picks):
    assert parse_reply(request(count, multi=True), line).value == picks


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ag", "is in 2 names: age, age_band"),
        ("sensor", "is in 146 names: sensor_000, .* and 136 more"),
        ("cabim", "Did you mean 'cabin'"),
    ],
)
def test_a_part_that_names_no_one_option_is_refused(line, message):
    with pytest.raises(InvalidReply, match=message):
        parse_reply(request(), line)


@pytest.mark.parametrize(("line", "custom"), [('"cab"', "cab"), ("none of them", "none of them")])
def test_own_words_stay_words(line, custom):
    (answer,) = parse_reply(request(allow_custom=True), line).answers
    assert (answer.selected, answer.custom) == ((), custom)


def test_plain_text_lists_a_few_and_counts_the_rest():
    lines = format_request(request()).splitlines()
    assert (len(lines), lines[1], lines[11]) == (14, "  age", "  … and 140 more")


def test_a_hundred_thousand_options_leave_a_small_record():
    session = Session(answerer=lambda request: "n99999, 54321")
    picks = session.choose("Which?", (f"n{n}" for n in range(100_000)), multi=True)
    assert picks == ["n54321", "n99999"]
    record = record_bundle(session.history[0])
    assert "2 of 100,000 options" in record["text/html"]
    assert "n54321" in record["text/html"]
    assert len("".join(record.values())) < 4000


def test_only_options_with_more_than_a_name_travel_as_html():
    options = ["<b>", *NAMES, Option("`id`", description="A key")]
    (view,) = request_view(request(options=options)).questions
    assert (view.control.kind, view.control.labels[0], list(view.control.rich)) == (
        "many",
        "<b>",
        [151],
    )
    (hiding,) = request_view(request(options=["a\u202eb", *NAMES])).questions
    assert r"\u202e" in hiding.control.rich[0].label_html


def shared(count, **keywords):
    return [Question(f"Column {n}?", options=["Keep", "Drop"], **keywords) for n in range(count)]


@pytest.mark.parametrize(
    ("questions", "asked", "layout", "rows"),
    [
        (shared(4), None, "pages", []),
        (shared(5), None, "table", [0, 1, 2, 3, 4]),
        (shared(5), "pages", "pages", []),
        (shared(2), "table", "table", [0, 1]),
        ([Question("Why?"), *shared(5)], None, "table", [1, 2, 3, 4, 5]),
        (shared(5) + shared(3, multi=True), None, "pages", []),
        ([Question("Why?")] * 5, "table", "pages", []),
    ],
)
def test_questions_that_share_their_options_make_a_table(questions, asked, layout, rows):
    response = Session(answerer=lambda request: "decline").ask(questions, layout=asked)
    view = request_view(response.request)
    assert (view.layout, view.rows) == (layout, rows)
