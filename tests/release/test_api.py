"""What the docs of a release show stays public, with its arguments. api.txt lists it."""

import asyncio
from ast import literal_eval
from datetime import date
from pathlib import Path

import pytest

import askcard
from tests.release import surface

PINNED = Path(__file__).with_name("api.txt").read_text(encoding="utf-8").splitlines()

# The names behind **keywords, in sets that make sense together.
OF_A_QUESTION = [
    {"multi": True, "min_picks": 1, "max_picks": 2, "allow_custom": False},
    {"allow_several": True, "required": True, "note": "Why", "header": "DB", "id": "db"},
    {"type": int, "min": 1, "max": 3},
    {"type": date, "min": date(2026, 1, 1), "max": date(2026, 2, 1)},
    {"format": "email", "min_length": 3, "max_length": 40},
    {"format": "uri"},
]
OF_THE_ASKING = {
    "strict": True,
    "scope": "questions",
    "key": "store",
    "refresh": True,
    "replay": False,
    "text_header": "Header:",
    "keep_skipped": False,
    "raised": False,
    "stable_position": False,
}


def card(session, what, **keywords):
    return askcard.Card(what, session=session, **keywords).response


WAYS_TO_ASK = {
    "ask": lambda _, what, **more: askcard.ask(what, **more),
    "ask_async": lambda _, what, **more: asyncio.run(askcard.ask_async(what, **more)),
    "Session.ask": askcard.Session.ask,
    "Session.ask_async": lambda one, what, **more: asyncio.run(one.ask_async(what, **more)),
    "Card": card,
}


def test_every_released_name_signature_and_flag_is_still_there():
    facts = surface.facts()
    required = dict(fact.split(" requires [") for fact in facts if " requires [" in fact)

    def still_holds(fact):
        """An argument may become optional, but none may become required."""
        name, _, names = fact.partition(" requires [")
        if name not in required or not names:
            return fact in facts
        return set(literal_eval(f"[{required[name]}")) <= set(literal_eval(f"[{names}"))

    assert [fact for fact in PINNED if not still_holds(fact)] == []


@pytest.mark.parametrize(
    ("later", "is_compatible"),
    [
        (lambda a, b=1, *, c=2, new=3: None, True),
        (lambda a, b=1, new=3, *, c=2: None, True),
        (lambda a, b=1, c=2: None, True),
        (lambda a, b=1, *, c=2, new: None, False),
        (lambda a, new=3, b=1, *, c=2: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda a, /, b=1, *, c=2: None, False),
        (lambda a, b=0, *, c=2: None, False),
        (lambda a, b=1: None, False),
    ],
)
def test_the_pin_allows_additions_and_nothing_else(later, is_compatible):
    released = set(surface.describe("f", lambda a, b=1, *, c=2: None))
    assert (released <= set(surface.describe("f", later))) == is_compatible


@pytest.mark.parametrize("ask", WAYS_TO_ASK.values(), ids=WAYS_TO_ASK)
def test_the_names_behind_keywords(ask):
    def decline(request):
        answers = [askcard.Answer(question) for question in request.questions]
        return askcard.Response(request, answers=answers, outcome="declined")

    with askcard.Session(answerer=decline) as session:
        for fields in OF_A_QUESTION:
            options = ["a", "b", "c"] if fields.keys() & {"multi", "allow_several"} else None
            (question,) = ask(session, "Which?", options=options, **fields).request.questions
            assert {name: getattr(question, name) for name in fields} == fields
    with askcard.Session(answerer=lambda request: "1A") as session:
        questions = [askcard.Question(text, options=["a", "b"]) for text in ("First?", "Second?")]
        text = ask(session, questions, **OF_THE_ASKING).text
        assert text.startswith("Header:")
        assert "First?" in text
        assert "Second?" not in text


def test_a_model_takes_its_first_field_by_position():
    question = askcard.Question("Which?", options=[askcard.Option("a"), "b"])
    request = askcard.Request([question])
    response = askcard.Response(request, answers=[askcard.Answer(question, selected=["a"])])
    assert (response.request.questions[0].text, response.value) == ("Which?", "a")


def test_a_blank_draft():
    shown = askcard.Card("Name?", options=["a", "b"])
    draft, (answer,) = shown.draft, shown.draft.answers
    shown.close()
    assert (draft.index, draft.message, draft.restored) == (0, "", False)
    assert (answer.picks, answer.text, answer.skipped, answer.several) == ((), "", False, False)
