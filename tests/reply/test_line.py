import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askcard import InvalidReply, Option, Question, Request
from askcard.hosts.terminal.replies import parse_reply

CACHE = Question("Cache?", options=[Option("Redis", recommended=True), "Memory", "None"])
FORMATS = Question("Formats?", options=["CSV", "JSON", "Parquet"], multi=True)
REGION = Question("Region?", options=["EU", Option("US", recommended=True), "Asia"])
BATCH = Request([CACHE, FORMATS, REGION])
NUMBERED = Question("Pick", options=[Option("Red", marker="1"), Option("Blue", marker="2")])
SWITCHABLE = NUMBERED.model_copy(update={"allow_several": True})
COLUMNS = Question("Columns?", options=range(26), multi=True)
LANGUAGES = Question("Language?", options=["R", "C", "Go"])
YES_NO = Question("Overwrite?", options=["Yes", "No"], allow_custom=False)
seeded = settings(derandomize=True, deadline=None, database=None)


def read(request, line):
    """Each answer in short: picks, "text" in quotes, * for a default, - for a skip."""
    shorts = []
    for answer in parse_reply(request, line).answers:
        parts = [*answer.selected, *([f'"{answer.custom}"'] if answer.custom else [])]
        shorts.append(("+".join(parts) or "-") + "*" * (answer.status == "defaulted"))
    return " | ".join(shorts)


@pytest.mark.parametrize(
    "line",
    [
        "1B 3C",
        "1b,3c",
        "1b3c",
        "Q1: b, Q3: c",
        "q1b q3c",
        "1) b 3) c",
        "1. B; 3. C.",
        "1 b 3 c",
        "1-b 3=c",
        "3C 1B",
        "1B and 3C",
        "１Ｂ　３Ｃ",
        "1：b，3：c",
        "1: memory 3: Asia",
        "1: (b)\n3: option c",
    ],
)
def test_the_ways_people_type_two_picks(line):
    assert read(BATCH, line) == "Memory | - | Asia"


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("2: A C", "Redis* | CSV+Parquet | US*"),
        ("2: c, a 3a", "Redis* | CSV+Parquet | EU"),
        ("2AC", "Redis* | CSV+Parquet | US*"),
        ("2: csv, json", "Redis* | CSV+JSON | US*"),
        ("2: A good idea", 'Redis* | "A good idea" | US*'),
        ("2: A 5 day window", 'Redis* | "A 5 day window" | US*'),
        ("2: cab", 'Redis* | "cab" | US*'),
        ("1A 3: Ｍy  own, words.", 'Redis | - | "Ｍy  own, words."'),
        ("1: my words; 2B", '"my words" | JSON | US*'),
        ("1: my words 2: more 3) c", '"my words" | "more" | Asia'),
        ("1: the 2B model at 3:30", '"the 2B model at 3:30" | - | US*'),
        ("1: wait 2 days (or 3) first", '"wait 2 days (or 3) first" | - | US*'),
        ("1: version 2", '"version 2" | - | US*'),
        ("1: 2", '"2" | - | US*'),
        ('1: "step 2: llama 3B" 2A', '"step 2: llama 3B" | CSV | US*'),
        ("1: my words; 3A: nearer", '"my words" | - | EU+"nearer"'),
        ("1: my words; Q2 more words", '"my words" | "more words" | US*'),
        ("1) my words 2) more", '"my words" | "more" | US*'),
        ("1. my words, 2. more", '"my words" | "more" | US*'),
        ("1: see step 2. It helps", '"see step 2. It helps" | - | US*'),
        ("1: my words, rest recommended", '"my words" | - | US'),
        ('1: a 3.5" disk; 3A; 2: a 5" disk', '"a 3.5" disk" | "a 5" disk" | EU'),
        ("2: n/a", 'Redis* | "n/a" | US*'),
        ("1B: only at night", 'Memory+"only at night" | - | US*'),
        ("1: skip 3 skip", "- | - | -"),
        ("skip 1, 3a", "- | - | EU"),
        ("skip", "- | - | -"),
        ("All Recommended.", "Redis | - | US"),
        ("all recommended except 3a", "Redis | - | EU"),
        ("1b, rest recommended", "Memory | - | US"),
    ],
)
def test_a_batch(line, meaning):
    assert read(BATCH, line) == meaning


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("", "empty"),
        (" \t", "empty"),
        ("1Z", "'Z'"),
        ("2: A Z", "'Z'"),
        ("4A", "no Q4"),
        ("1A 7B", "no Q7"),
        ("b", "'b'"),
        ("ok", "'ok'"),
        ("1A 1B", "second time"),
        ("1: A B", "only one"),
        ("1A please", "please"),
        ("1A 3", "3"),
        ("1:", "unclear"),
        ("1: llama 3B", "'3B'"),
        ("1: not all recommended", "'all recommended' may be"),
        ("1: please skip 2", "'SKIP 2' may"),
        ("3: see step 1: a", "may answer Q1"),
        ("1: a ratio of 2:1", "'2:1'"),
        ("1: sizes: 2) small 3) large", "may answer Q2"),
        ("1: soon, 2 - 3 days", "may answer Q2"),
        ("1. my words 2. more words", "may answer Q2"),
        ("2: recommended", "no recommendation"),
        (None, "string"),
    ],
)
def test_an_unclear_reply_names_the_token(line, named):
    with pytest.raises(InvalidReply, match=named):
        parse_reply(BATCH, line)


@pytest.mark.parametrize(
    ("question", "line", "meaning"),
    [
        *((CACHE, line, "Memory") for line in ["b", "B.", "(b)", "1b", "1) b", "MEMORY", "Q1 b"]),
        (CACHE, "B. Memory", "Memory"),
        (CACHE, "A good idea", '"A good idea"'),
        (CACHE, "1: my words", '"my words"'),
        (CACHE, "1 day at most", '"1 day at most"'),
        (CACHE, "12:30", '"12:30"'),
        (CACHE, '"b"', '"b"'),
        (CACHE, "all recommended", "Redis"),
        (CACHE, "skip", "-"),
        (FORMATS, "a and c", "CSV+Parquet"),
        (NUMBERED, "2", "Blue"),
        (NUMBERED, "b", "Blue"),
        *((SWITCHABLE, line, "Blue") for line in ["1 b", "1) 2", "1. 2"]),
        (SWITCHABLE, "1, 2", "Red+Blue"),
        (SWITCHABLE, "1/2", '"1/2"'),
        *((COLUMNS, word, f'"{word}"') for word in ["any", "best", "first", "not", "n/a"]),
        (COLUMNS, "bdf", "1+3+5"),
        (LANGUAGES, "option b", "C"),
        (NUMBERED, "1: 2", "Blue"),
        (Question("?", options=[Option("x", marker="A"), Option("y", marker="C")]), "c", "y"),
        (Question("?", options=["Skip", "Decline"]), "decline", "Decline"),
        (Question("?", options=["Skip", "Decline"]), "skip", "Skip"),
        (Question("?", options=[2, 1], type=float), "1", "1"),
        (Question("?", options=[2, 1], type=float), "1.5", '"1.5"'),
        (LANGUAGES, "1C", "Go"),
        *((LANGUAGES, line, "C") for line in ["c", "1: C"]),
        *((YES_NO, line, "Yes") for line in ["y", "YES", "a"]),
        *((YES_NO, line, "No") for line in ["n", "No."]),
        *(
            (Question("?"), line, f'"{line}"')
            for line in ["5", "1.5", "3 days", "1A", "b", "1: x", "decline in sales", "skip lunch"]
        ),
        (Question("?"), '"skip"', '"skip"'),
        (Question("?"), '"Hello"', '""Hello""'),
        (Question("?", type=int), "1: 5", '"5"'),
    ],
)
def test_a_lone_question(question, line, meaning):
    assert read(Request([question]), line) == meaning


@pytest.mark.parametrize(
    ("question", "line", "named"),
    [
        (CACHE, "z", "'Z'"),
        (CACHE, "2", "A, B, C"),
        (CACHE, "2A", "no Q2"),
        (YES_NO, "sure", "'sure'.*only its options"),
        (YES_NO, "all recommended", "nothing here"),
        (Question("?", required=True), "skip", "needs an answer"),
        (Question("?", type=int, max=3), "7", "'7'.*at most 3"),
        (Question("?", options=["x", "y"], multi=True, max_picks=1), "a b", "at most 1"),
        pytest.param(Question("?"), "x" * 70_000, "limit", id="too long"),
    ],
)
def test_the_rules_of_a_question_hold(question, line, named):
    with pytest.raises(InvalidReply, match=named):
        parse_reply(Request([question]), line)


def test_a_required_question_cannot_be_left_out():
    with pytest.raises(InvalidReply, match=r"Q2.*needs an answer"):
        parse_reply(Request([CACHE, Question("Name?", required=True)]), "1a")


@pytest.mark.parametrize("line", ["1 2", "2 1"])
def test_bare_numbers_are_not_taken_for_a_question_and_its_pick(line):
    with pytest.raises(InvalidReply, match="colon"):
        parse_reply(Request([NUMBERED, NUMBERED]), line)


def test_two_rival_recommendations_are_no_default():
    torn = Question("?", options=[Option(label, recommended=True) for label in "xy"])
    assert read(Request([CACHE, torn]), "1a") == "Redis | -"


def test_declining_keeps_the_reason():
    response = parse_reply(BATCH, "Decline: Ask Ｍe later")
    assert (response.outcome, response.source) == ("declined", "person")
    assert response.message == "Ask Ｍe later"
    assert "Ask Ｍe later" in response.text


def test_stop_declines_a_batch_but_may_answer_a_lone_question():
    assert parse_reply(BATCH, "That’s enough.").outcome == "declined"
    assert parse_reply(Request([Question("On an error?")]), "stop").value == "stop"


@seeded
@given(st.lists(st.sampled_from([*'123abcq:;,.)( "-１', "skip", "all recommended", "\ud800"])))
def test_any_line_is_read_or_refused_and_text_is_never_made_up(pieces):
    line = "".join(pieces)
    for request in (BATCH, Request([CACHE]), Request([NUMBERED]), Request([Question("?")])):
        try:
            response = parse_reply(request, line)
        except InvalidReply:
            continue
        assert all(answer.custom in line for answer in response.answers)


@seeded
@given(st.text(st.characters(codec="utf-8", exclude_characters='"“”＂'), min_size=1))
def test_quoted_text_comes_back_as_typed(text):
    text = f"x{text}"
    assert parse_reply(BATCH, f'2: "{text}" 3a').answers[1].custom == text
