"""Every case in fixtures/, as it is written and as it might have been typed otherwise."""

import re
import textwrap

import pytest

from askcard import fixtures
from askcard.parsing import explain, parse
from tests.parsing.cases import CASES, FOLDER, options_for

BASELINE = fixtures.load_baseline(FOLDER)
every_case = pytest.mark.parametrize("name", CASES)

RETYPED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs after markers": lambda text: re.sub(r"(?m)^(\w[.)]|-) ", "\\1\t", text),
    "tabs for indents": lambda text: re.sub(r"(?m)^ {2,3}(?=[-A-Z])", "\t", text),
    "indented": lambda text: "\n" + textwrap.indent(text, " " * 8) + "\n    ",
    "indented with tabs": lambda text: textwrap.indent(text, "\t"),
    "indented after its first line": lambda text: textwrap.indent(text, " " * 4).lstrip(),
    "terminal colours": lambda text: re.sub(r"\S+", "\x1b[1;32m\\g<0>\x1b(B\x1b[m", text),
    "terminal links": lambda text: re.sub(r"\w+", "\x1b]8;;a:b\x07\\g<0>\x1b]8;;\x1b\\\\", text),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}
WIDE = str.maketrans("?:()'", "？：（）’")
NARROW = str.maketrans("？：（）’“”", '?:()\'""')


@every_case
def test_case_meets_its_expectation_or_is_still_pending(name):
    result = fixtures.check(CASES[name])
    assert result.status != "failing", result.note


@every_case
def test_complete_parse_matches_the_baseline(name):
    case = CASES[name]
    assert fixtures.snapshot(parse(case.message, **options_for(case))) == BASELINE[name]


def test_baseline_has_no_stale_case():
    assert set(BASELINE) == set(CASES)


@every_case
def test_how_it_was_typed_changes_no_question(name):
    case = CASES[name]
    expected = fixtures.questions_of(parse(case.message, **options_for(case)))
    for how, retype in RETYPED.items():
        actual = fixtures.questions_of(parse(retype(case.message), **options_for(case)))
        assert actual == expected, how


@every_case
def test_full_width_and_curly_punctuation_change_no_question(name):
    def narrowed(text):
        questions = fixtures.questions_of(parse(text, **options_for(case)))
        return [
            (question.multi, *(part.translate(NARROW) for part in texts))
            for question in questions
            for texts in [(question.text,), question.options, question.recommended]
        ]

    case = CASES[name]
    curly = re.sub(r'"([^"]*)"', r"“\1”", case.message)
    assert narrowed(curly.translate(WIDE)) == narrowed(case.message)


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.strict])
def test_default_reads_all_that_strict_reads(name):
    case = CASES[name]
    narrow = parse(case.message, strict=True, scope=case.scope)
    wide = parse(case.message, scope=case.scope)
    expected = fixtures.questions_of(narrow)
    assert fixtures.questions_of(wide)[: len(expected)] == expected


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if not case.questions])
def test_strict_is_quiet_wherever_a_case_is(name):
    assert parse(CASES[name].message, strict=True, scope=CASES[name].scope) is None


@every_case
def test_every_prefix_parses_and_explain_agrees(name):
    case = CASES[name]
    for end in range(len(case.message) + 1):
        explanation = explain(case.message[:end], **options_for(case))
        assert any(attempt.fired for attempt in explanation.attempts) == bool(explanation.request)
    assert explanation.request == parse(case.message, **options_for(case))
