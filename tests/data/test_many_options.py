import pytest

from askcard import InvalidReply, Option, Question, Request, Session, format_request, parse_reply
from tests.support.prompts import record_for, view_for

NAMES = ["age", "age_band", "Fare paid", "cabin", *(f"sensor_{n:03}" for n in range(146))]


def request(count=150, **keywords):
    options = NAMES[:count]
    return Request([Question("Which?", **{"options": options, "allow_custom": False, **keywords})])


@pytest.mark.parametrize("count", [5, 15, 26, 27, 150])
@pytest.mark.parametrize(
    ("line", "picks"),
    [
        ("age", ["age"]),
        ("AGE_BAND", ["age_band"]),
        ("1: cabin", ["cabin"]),
        ("D", ["cabin"]),
        ("option d", ["cabin"]),
        ("1A", ["age"]),
        ("1AC", ["age", "Fare paid"]),
        ("A C", ["age", "Fare paid"]),
        ("1: A-C", ["age", "age_band", "Fare paid"]),
        ("cabin, age_band", ["age_band", "cabin"]),
        ("fare paid and cabin", ["Fare paid", "cabin"]),
    ],
)
def test_one_grammar_serves_any_number_of_options(count, line, picks):
    assert parse_reply(request(count, multi=True), line).value == picks


@pytest.mark.parametrize("count", [5, 15, 150])
def test_all_but_one_and_a_pick_with_a_note(count):
    asked = request(count, multi=True, allow_custom=True)
    assert parse_reply(asked, "all but B").value == [NAMES[0], *NAMES[2:count]]
    (answer,) = parse_reply(asked, "1A: only adults").answers
    assert (answer.selected, answer.custom) == (("age",), "only adults")


@pytest.mark.parametrize("count", [5, 15, 150])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ag", "Type a whole name: age, age_band"),
        ("cab", "Type a whole name: cabin"),
        ("paid fare", "Type a whole name: Fare paid"),
        ("sensor", "Type a whole name: sensor_000"),
        ("cabim", "Did you mean 'cabin'"),
    ],
)
def test_a_part_of_a_name_is_refused_with_the_candidates(count, line, message):
    with pytest.raises(InvalidReply, match=message):
        parse_reply(request(count), line)


@pytest.mark.parametrize("count", [3, 13, 30, 500])
@pytest.mark.parametrize("line", ["no", "ok", "na", "note"])
def test_a_short_word_is_neither_a_part_of_a_name_nor_a_letter_that_was_not_printed(count, line):
    columns = ["notes", "token", "name", *(f"x{n}" for n in range(count - 3))]
    (answer,) = parse_reply(request(options=columns, allow_custom=True), line).answers
    assert (answer.selected, answer.custom) == ((), line)
    with pytest.raises(InvalidReply, match="Type a whole name"):
        parse_reply(request(options=columns), line)


def test_a_letter_past_the_printed_ones_needs_the_word_option():
    with pytest.raises(InvalidReply, match="'Y' is not an option"):
        parse_reply(request(), "y")
    assert parse_reply(request(), "option Y").value == NAMES[24]


@pytest.mark.parametrize(("line", "custom"), [('"cab"', "cab"), ("none of them", "none of them")])
def test_own_words_stay_words(line, custom):
    (answer,) = parse_reply(request(allow_custom=True), line).answers
    assert (answer.selected, answer.custom) == ((), custom)


def test_plain_text_lists_a_few_and_counts_the_rest():
    lines = format_request(request()).splitlines()
    assert (len(lines), lines[1], lines[11]) == (14, "  A. age", "  … and 140 more")


def test_a_hundred_thousand_options_leave_a_small_record():
    session = Session(answerer=lambda request: "n99999, n54321")
    picks = session.choose("Which?", (f"n{n}" for n in range(100_000)), multi=True)
    assert picks == ["n54321", "n99999"]
    record = record_for(session.history[0])
    assert "2 of 100,000 options" in record["text/html"]
    assert "n54321" in record["text/html"]
    assert len("".join(record.values())) < 4000


def test_the_record_of_thousands_of_picks_shows_the_first_and_counts_the_rest():
    session = Session(answerer=lambda request: "all")
    assert len(session.choose("Which?", [f"n{n}" for n in range(5000)], multi=True)) == 5000
    shown = record_for(session.history[0])["text/html"]
    assert "n199" in shown
    assert "and 4,800 more" in shown
    assert len(shown) < 20_000


def test_only_options_with_more_than_a_name_travel_as_html():
    options = ["<b>", *NAMES, Option("`id`", description="A key")]
    (view,) = view_for(request(options=options)).questions
    assert (view.control.kind, view.control.labels[0], list(view.control.rich)) == (
        "many",
        "<b>",
        [151],
    )
    (hiding,) = view_for(request(options=["a\u202eb", *NAMES])).questions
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
        ([Question("Why?")] * 5, None, "pages", []),
    ],
)
def test_questions_that_share_their_options_make_a_table(questions, asked, layout, rows):
    response = Session(answerer=lambda request: "decline").ask(questions, layout=asked)
    view = view_for(response.request, layout=asked)
    assert (view.layout, view.rows) == (layout, rows)
