"""What holds for any message, tried on generated ones."""

import itertools
import re
from collections import Counter
from unittest.mock import patch

from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from askcard.parsing import explain, is_asking, open_request, parse
from askcard.parsing.structure import tokens
from askcard.parsing.structure.rows import read_rows
from askcard.text.overflow import split_overflow
from tests.parsing.cases import CASES

# Each @ becomes a word that occurs nowhere else, so that losing it shows.
LINES = [
    *["", "", "", "---", "```", "~~~", "> @", "    @", "@", "@ @.", "@. @ @:", "**@**", "**@:** @"],
    *["## @", "### @", "## Questions", "A few questions about @:", "Two options for @:"],
    *["Which @ do you want?", "@. Which do you prefer? @.", "**Should I @?** (@)", "Pick one @:"],
    *["@. Would you like me to:", "Your call on @", "Also, should I @? @.", "I recommend A, @."],
    *["Which one? And should I @? @.", "**Do you want @?** @.", "- @. Which would you like?"],
    *["A. @", "B. @ - @", "C. **@**: @ (recommended, @)", "   A) @", "   B) @", "- **A** — @"],
    *["- **B** — @", "1. @", "2. @", "3. Other - @", "1. Do you @?", "2. Do you @? @.", "1.", "-"],
    *[
        "**1. @?**",
        "**2. @** (@)",
        "Q1. @?",
        "Q2. @",
        "C. Other (@)",
        "### Question 1: @",
        "### Question 2: @",
    ],
    *["- @", "- @?", "   - @", "   - Is it @?", "      - @", "   ```", "**Option 1: @**"],
    *["**Option 2 (@):** @", "| @ | @ |\n|---|---|\n| @ | @ |\n| @ | @ | @ |", "| A | @ |"],
    *["| Option | @ |\n|-|-|\n| A | @ |\n| B. @ | @ |", "- " * 30 + "@", "> " * 30 + "@"],
    *["Should I @ or @?", "@. Want me to @, @, or @? @.", "Or do you want @? @.", "Or @?"],
    *["Do you want @? If so, should I @, or @?", "Split by (a) @ or (b) @ (recommended, @)?"],
    *["| @ | @ | Options |\n|-|-|-|\n| 1 | Do you @? | @ / @ |\n| @ | Which @? | |", "| @? | @ |"],
    *["Answer with the letter.", "Next, I could:", "@?", "Two questions for you:"],
]
TRACER = re.compile(r"w\d+x")


def with_tracers(lines):
    numbers = itertools.count()
    return re.sub("@", lambda _: f"w{next(numbers)}x", "\n".join(lines))


def spliced(name, at, extra):
    lines = re.sub(r"(?m)(?<=[a-z]) (?=[a-z]+\W*$)", " @ ", CASES[name].message).split("\n")
    return with_tracers([*lines[:at], *extra, *lines[at:]])


some_lines = st.lists(st.sampled_from(LINES), max_size=14)
messages = some_lines.map(with_tracers) | st.builds(
    spliced, st.sampled_from(sorted(CASES)), st.integers(0, 12), some_lines
)
odd_text = st.lists(
    st.sampled_from(
        [*"?*_`|()[]\n\r\t :.-#>\0\ud800\u2028\x0c\x85İ²①٣？．", "A.", "B.", "1.", "**"]
    )
    | st.sampled_from(LINES).map("\n{}\n".format)
    | st.text(max_size=2)
).map("".join)
modes = st.fixed_dictionaries(
    {"strict": st.booleans(), "scope": st.sampled_from(["message", "questions"])}
)
thorough = settings(max_examples=600, deadline=None, database=None)


def all_text(request):
    parts = [request.before, request.after]
    for question in request.questions:
        parts += [question.header, question.text, question.note]
        parts += [f"{option.label} {option.description}" for option in question.options]
    return " ".join(parts)


@seed(1)
@thorough
@given(messages, modes)
def test_no_word_is_lost(message, mode):
    request = parse(message, **mode) or open_request(f"{message}\nend")
    assert set(TRACER.findall(all_text(request))) == set(TRACER.findall(message))


@seed(2)
@thorough
@given(messages)
def test_prose_around_the_card_is_not_repeated_inside_it(message):
    request = parse(message) or open_request(f"{message}\nend")
    counts = Counter(TRACER.findall(all_text(request)))
    assert all(counts[word] == 1 for word in TRACER.findall(f"{request.before} {request.after}"))


@seed(3)
@thorough
@given(odd_text | messages, modes)
def test_any_text_is_explained_as_it_is_parsed(text, mode):
    explanation = explain(text, **mode)
    assert explanation.request == parse(text, **mode)
    assert all(attempt.reason in str(explanation) for attempt in explanation.attempts)
    assert bool(explanation.reason) == (explanation.request is None)
    for candidate in explanation.candidates:
        assert candidate.score == sum(feature.weight for feature in candidate.features)
        assert candidate.score > 0 or not candidate.chosen
    assert is_asking(text) or parse(text) is None


@seed(4)
@thorough
@given(messages)
def test_default_has_a_card_wherever_strict_has(message):
    narrow = parse(message, strict=True)
    assert narrow is None or len(parse(message).questions) >= len(narrow.questions)


@seed(5)
@thorough
@given(messages)
def test_nothing_is_read_inside_a_fence(message):
    assert parse(f"It printed:\n\n`````\n{message}\n`````\n") is None


@seed(6)
@thorough
@given(st.text(alphabet="ab .,?\n`*。", max_size=700))
def test_overflow_fits_and_loses_nothing(text):
    head, rest = split_overflow(text)
    assert len(head) <= 300
    assert "".join((head + rest).split()) == "".join(text.split())
    assert bool(head) == bool(text.strip())


@seed(7)
@thorough
@given(messages)
@example("## Run\n    - code")
@example("Intro\n## Run\n\tcode")
def test_taking_prose_in_one_token_finds_the_same_blocks(message):
    def blocks():
        return [
            (row.kind, row.line, row.last_line) for row in read_rows(message) if not row.is_prose
        ]

    quick = blocks()
    with patch.object(tokens, "_SPECIAL_LINE", re.compile("")):  # markdown-it reads every line
        assert blocks() == quick
