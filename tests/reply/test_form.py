import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askcard import Option, Question, Request
from askcard.hosts.terminal.printing import format_echo, format_questions, format_request
from askcard.hosts.terminal.replies import parse_reply
from askcard.text.plaintext import printable

REQUEST = Request(
    [
        Question(
            "Which cache?",
            header="Cache",
            note="Two servers read it.",
            options=[
                Option("Redis", marker="A", recommended=True, description="Shared"),
                Option("Memory", marker="C", preview="cache = {}\ncache[k] = v"),
            ],
        ),
        Question("Formats?", multi=True, options=[Option("CSV", marker="1"), "JSON"]),
        Question("Threshold?", type=float, min=0, max=1, required=True),
    ],
    before="I read the data.",
    after="Then I start.",
)


def test_the_form_shows_everything_the_agent_said():
    assert format_questions(REQUEST).splitlines() == [
        "I read the data.",
        "",
        "Q1. Cache: Which cache?",
        "    Two servers read it.",
        "  A. Redis (recommended)",
        "     Shared",
        "  C. Memory",
        "     | cache = {}",
        "     | cache[k] = v",
        "",
        "Q2. Formats? (pick one or more)",
        "  A. CSV [option 1]",
        "  B. JSON",
        "",
        "Q3. Threshold? (a number from 0 to 1; required)",
        "",
        "Then I start.",
    ]


def test_one_closing_line_explains_the_protocol_with_examples_that_work():
    protocol = format_request(REQUEST).removeprefix(format_questions(REQUEST) + "\n\n")
    assert "\n" not in protocol
    assert "left out gets its recommendation" in protocol
    picks = re.findall(r'"(.*?)"', protocol)[0]
    assert parse_reply(REQUEST, f"{picks} 3: 1").answers[1].selected == ("CSV",)


def test_a_single_choice_is_not_shown_as_several():
    request = Request([Question("Which?", options=["x", "y"], allow_several=True)])
    assert format_questions(request).startswith("Q1. Which?\n")


@pytest.mark.parametrize("count", [1, 2])
def test_the_offered_commands_do_not_pick_an_option_of_that_name(count):
    request = Request([Question("On an error?", options=["Skip", "Decline"])] * count)
    *_, skip, decline = re.findall(r'"(.*?)"', format_request(request))
    assert parse_reply(request, skip).answers[0].status == "skipped"
    assert parse_reply(request, decline).outcome == "declined"


def test_the_echo_marks_defaults():
    assert format_echo(parse_reply(REQUEST, "3: 0.5")) == (
        'Q1 → A (default) · Q2 → skipped · Q3 → "0.5"'
    )
    assert format_echo(parse_reply(REQUEST, "decline: later")) == "Declined: later"


def test_escapes_go_and_writing_stays():
    assert printable("\x1b[31mred\x1b[0m\rover\u202e\x07") == "red\nover"
    assert printable("می\u200cخواهم 👩\u200d💻\tok") == "می\u200cخواهم 👩\u200d💻\tok"


def test_a_label_cannot_pass_for_another_option():
    form = format_questions(Request([Question("?", options=["Keep\r  B. Delete", "Ask"])]))
    assert re.findall(r"^  [A-Z]\. .*", form, re.MULTILINE) == ["  A. Keep", "  B. Ask"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from([*map(chr, range(0xA0)), "\u202e", "\u2066"]), max_size=30))
def test_no_control_character_reaches_the_terminal(noise):
    text = f"x{noise}"
    option = Option(text, description=text, preview=text, marker=text)
    question = Question(text, options=[option], note=text, header=text)
    form = format_request(Request([question], before=text, after=text, title=text))
    assert {c for c in form if unicodedata.category(c) in ("Cc", "Cf")} <= {"\n", "\t"}


def test_the_letter_that_picks_an_option_is_the_one_that_the_agent_is_told():
    request = Request([Question("Which?", options=[Option("x", marker="1"), "y", "z"])])
    assert "  B. y" in format_request(request)
    assert "Option B: y" in parse_reply(request, "b").text


def test_a_terminal_link_prints_as_its_text():
    link = "\x1b]8;;https://example.com\x1b\\the docs\x1b]8;;\x1b\\"
    assert format_request(Request([Question(f"Read {link}?")])).startswith("Q1. Read the docs?")
