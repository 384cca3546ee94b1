"""A reply is read as the person meant it, or refused. It never becomes another option."""

import random
import re

import pytest

from askcard import InvalidReply, Option, Question, Request, format_request, parse_reply
from tests.reply.test_line import read

OPEN = Question("Anything?")
FORMATS = Question("Formats?", options=["csv", "json", "parquet"], multi=True)
KINDS_OF_LABEL = [
    "1h 6h 1d 2d 7d 30d 1w",
    "1B 2B 3B 7B 13B 70B 1.5B",
    "1a 1b 1c 2a 2b 3c",
    "1:1 1:2 1:4 1:5 1:10 2:1 2:3",
    "1:00 1:30 2:15 9:00 12:30",
    "1 2 3 4 8 10 16",
    "0.1 0.5 1.0 1.2 1.5 2.1",
    "103 10³ 10² 102 10⁴",
    "1-2 1-3 2-4 3-5 10-20",
    "A-C A-B B-D D-F G-M",
    "1-D 2-D 3-D 4-D",
    "en fr de es it pt ab ce",
    "cd ls df bc rm cp",
    "abc cde bcd xyz def ace",
    "A B C D E F",
    "C++ C# F# Rust Go B+ A-",
    "A&B B&C R&D A+B",
    "Q1 Q2 Q3 Q4",
    "Q1_2025 Q2_2025 Q1_2026 Q3_2024",
    "1_day 2_days 1_d 1_week",
    "Plan_A Plan_B Plan_C Plan_D",
]


def options(*labels, **rules):
    return Question("Which?", options=labels, **rules)


def outcome(questions, line, at=0):
    try:
        answers = parse_reply(Request(questions), line).answers
    except InvalidReply:
        return "refused"
    others = [answer.custom for answer in answers if answer is not answers[at]]
    assert others == ["more"] * len(others), line
    return answers[at].selected, answers[at].custom


@pytest.mark.parametrize("kind", KINDS_OF_LABEL)
def test_over_labels_that_look_like_markers(kind):
    chance, values = random.Random(kind), kind.split()
    values = [value.replace("_", " ") for value in values]
    for _ in range(25):
        labels = chance.sample(values, chance.randint(2, len(values) - 1))
        is_numbered, multi = chance.random() < 0.3, chance.random() < 0.5
        marked = [
            Option(x, marker=str(n) if is_numbered else None) for n, x in enumerate(labels, 1)
        ]
        question = options(*marked, multi=multi, allow_several=chance.random() < 0.3)
        at = chance.randrange(len(labels))
        label, letter = labels[at], "ABCDEFGH"[at]
        unlisted = chance.choice([value for value in values if value not in labels])
        picked, typed = ((label,), ""), ((), unlisted)
        replies = [(label, picked), (label.lower(), picked), (letter, picked), (unlisted, typed)]
        if letter in labels:
            replies.remove((letter, picked))  # the person cannot know what it would mean
        if multi:
            replies += [
                (joiner.join(labels[:2]), (tuple(labels[:2]), "")) for joiner in (", ", " and ")
            ]
        ways_out = [(f"option {letter}", picked), (f'"{unlisted}"', typed)]
        for line, meant in [*replies, *ways_out]:
            allowed = [meant] if (line, meant) in ways_out else [meant, "refused"]
            assert outcome([question], line) in allowed, (labels, line)
            assert outcome([question, OPEN], f"1: {line}; 2: more") in allowed, (labels, line)
            assert outcome([OPEN, question], f"1: more; 2: {line}", 1) in allowed, (labels, line)


@pytest.mark.parametrize(
    ("question", "line", "meaning"),
    [
        (options("1h", "6h", "7d", "30d"), "2d", '"2d"'),
        (options("1h", "6h", "7d", "30d"), "d", "30d"),
        (options("1h", "6h", "7d", "30d"), "1: d", "30d"),
        (options("3B", "7B", "70B"), "7b", "7B"),
        *((options("Python", "Rust", "Go"), line, f'"{line}"') for line in ["C++", ".c", "B&B"]),
        *((options("1:1", "1:5", "1:10"), line, f'"{line}"') for line in ["1:4", "1: 4", "2:1"]),
        (options("1:1", "1:5", "1:10"), "1: 1:5", "1:5"),
        *(
            (FORMATS, line, "csv+json+parquet")
            for line in ["all", "All three.", "A-C", "a to c", "1: a–c", "csv, json, and parquet"]
        ),
        *(
            (FORMATS, line, "csv+json")
            for line in ["csv and json", "JSON & CSV", "csv json", "all but c", "a-b"]
        ),
        *((FORMATS, line, f'"{line}"') for line in ["csv and xml", "all rows", "c and json"]),
        (options("R and D", "R", "D", "HR", multi=True), "r and d, hr", "R and D+HR"),
        (options("tabs", "spaces", multi=True), "both", "tabs+spaces"),
        (options("tabs", "spaces", allow_several=True), "both", "tabs+spaces"),
        (options("tabs", "spaces"), "both", '"both"'),
        (options("100 rows", "a sample", allow_several=True), "all", '"all"'),
        (options("All", "Some", multi=True), "all", "All"),
    ],
)
def test_what_a_lone_reply_means(question, line, meaning):
    assert read(Request([question]), line) == meaning


@pytest.mark.parametrize(
    ("question", "line", "named"),
    [
        (options("1h", "6h", "7d", "30d"), "1d", "'30d'.*option D"),
        (options("hourly", "daily", "weekly", "never"), "1d", "'never'"),
        (options("3B", "7B", "70B"), "1B", "'7B'"),
        (options("en", "fr", "es", "it", "pt", multi=True), "de", "option D E"),
        (options("R", "Go", "Rust"), "C", "'Rust'"),
        (FORMATS, "both", "does not say which"),
        (FORMATS, "all four", "does not say which"),
        (FORMATS, "a-z", "'Z' is not an option"),
        (options("x", "y", "None of these", multi=True), "all", "does not say which"),
        (options("first", "name", "last name", multi=True), "first name", "commas"),
    ],
)
def test_a_lone_reply_with_two_readings(question, line, named):
    with pytest.raises(InvalidReply, match=named):
        parse_reply(Request([question]), line)


@pytest.mark.parametrize("multi", [False, True])
def test_the_hint_works_where_letters_are_labels(multi):
    request = Request([options("S", "M", "L", multi=multi)])
    example = re.findall(r'"(.*?)"', format_request(request))[0]
    assert parse_reply(request, example).answers[0].selected[0] == "S"


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("1:sales 2:100 3:me", '"sales" | "100" | "me"'),
        ("1:sales 2:30 3:me", '"sales" | "30" | "me"'),
        ("1:sales, 2:2024-01-01", '"sales" | "2024-01-01" | -'),
        ("1:sales; 2:10", '"sales" | "10" | -'),
        ("1:meet at 2:30 3:me", '"meet at 2:30" | - | "me"'),
        ("1:standup 2:30pm", '"standup 2:30pm" | - | -'),
    ],
)
def test_a_number_after_a_colon(line, meaning):
    assert read(Request([OPEN] * 3), line) == meaning


@pytest.mark.parametrize("line", ["1:sales 2:30", "1: sales 2:100", "1-sales 2-100", "1:mix 2:1"])
def test_a_number_that_may_be_text_is_asked_about(line):
    with pytest.raises(InvalidReply, match="may answer Q2"):
        parse_reply(Request([OPEN] * 3), line)


@pytest.mark.parametrize("count", [15, 40])
def test_among_many_options_a_value_is_not_a_part_of_a_name(count):
    days = options(*(f"{n}d" for n in range(2, count)), "1.5d", multi=True)
    ratios = options(*(f"1:{n}0" for n in range(1, count)))
    codes = options(*(f"x{letter}" for letter in map(chr, range(945, 945 + count))), "R", "C++")
    for question, line in [(days, "1d"), (days, "0d"), (ratios, "1:4"), (codes, "D")]:
        assert outcome([question], line) in ["refused", ((), line)]
    assert outcome([days], "7d and 12d") == (("7d", "12d"), "")
    assert outcome([ratios], "1: 1:40") == (("1:40",), "")


def test_a_round_whose_labels_look_like_answers():
    request = Request([options("1B", "3B", "Llama 2B", multi=True), options("x", "y"), OPEN])
    assert read(request, "1A 2B") == "1B | y | -"
    assert read(request, "1: Llama 2B") == "Llama 2B | - | -"
    assert read(request, "1: 3B, 1B 2A") == "1B+3B | x | -"
    for line in ["1B 2A", "1C", "1: 3B, 2B"]:
        with pytest.raises(InvalidReply, match="may"):
            parse_reply(request, line)


def test_the_agents_escapes_stay_out_of_the_text_and_the_persons_typing_stays_in():
    red = "\x1b[31m{}\x1b[0m\x07".format
    question = Question(red("Which?"), header="\x1b]0;title\x07Pick", options=[red("one"), "two"])
    assert parse_reply(Request([question]), "a").text == "1. Pick: Which?\n   - Option A: one"
    assert parse_reply(Request([question]), red("mine")).text.endswith(red("mine"))
