"""A card holds every question of its message, and the options that the closing question gives."""

import pytest

from askcard import Session
from askcard.parsing import explain, is_asking, is_other_option, parse
from tests.parsing.cases import CASES

CARDS = [name for name, case in CASES.items() if case.questions and parse(case.message)]
FURTHER = [
    "What is your deadline?",
    "How large is the holdout?",
    "Which currency do you want?",
    "Should I email the auditors?",
    "What would you like to name the workbook?",
    "Are you in Lisbon or in Osaka?",
    "Wie heißt der Kunde?",
]
PLACES = {
    "below": "{message}\n\n{question}",
    "below a statement": "{message}\n\nThe data look clean.\n\n{question}",
    "after a statement": "{message}\n\nThe data look clean. {question} That matters later.",
    "directly below": "{message}\n{question}",
}


def card(text):
    request = parse(text)
    assert request, explain(text)
    return [(q.text, *(option.label for option in q.options)) for q in request.questions]


def has_a_place(question, message):
    """Whether it is a question of its own, or part of one that is answered in words."""
    request = parse(message)
    if request is None:
        return is_asking(message)
    return any(
        one.text == question or (not one.options and question in one.text + one.note)
        for one in request.questions
    )


@pytest.mark.parametrize("name", CARDS)
def test_a_question_added_to_any_fixture_is_not_left_out(name):
    message = CASES[name].message.rstrip()
    for question in FURTHER:
        places = dict(PLACES)
        if message.endswith("?"):
            places["in the last line"] = "{message} {question}"
        if " you" in question or " I " in question:
            places["above"] = "{question}\n\nThe data look clean.\n\n{message}"
        for place, layout in places.items():
            text = layout.format(message=message, question=question)
            assert has_a_place(question, text), f"{place}:\n{text}"


@pytest.mark.parametrize("name", CARDS)
def test_a_sign_off_added_to_any_fixture_changes_no_question(name):
    message = CASES[name].message
    assert card(f"{message}\n\nIs there anything else I can help with?") == card(message)


WAYS = "1. Wrap it in a function\n2. Patch the loop"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            "1. Which column is the target?\n2. How large is the test set?\n"
            "The data look clean.\nWhat is your deadline?",
            [
                ("Which column is the target?",),
                ("How large is the test set?",),
                ("What is your deadline?",),
            ],
        ),
        (
            f"Two ways:\n{WAYS}\n\nWhich would you like to use? "
            "Are you running this in a script or in a notebook?",
            [
                ("Which would you like to use?", "Wrap it in a function", "Patch the loop"),
                (
                    "Are you running this in a script or in a notebook?",
                    "in a script",
                    "in a notebook",
                ),
            ],
        ),
        (
            "Which would you like to use? Are you running this in a script or in a notebook?",
            [
                ("Which would you like to use?",),
                (
                    "Are you running this in a script or in a notebook?",
                    "in a script",
                    "in a notebook",
                ),
            ],
        ),
        (
            f"When is it due? Which fix do you want?\n{WAYS}",
            [
                ("When is it due?",),
                ("Which fix do you want?", "Wrap it in a function", "Patch the loop"),
            ],
        ),
        (
            f"What is your deadline?\n\nI see two options:\n{WAYS}\n\nWhich do you prefer?",
            [
                ("What is your deadline?",),
                ("Which do you prefer?", "Wrap it in a function", "Patch the loop"),
            ],
        ),
        (
            "1. Which split? And what seed?\n   a) random\n   b) by date\n2. Who reads it?",
            [("Which split?", "random", "by date"), ("And what seed?",), ("Who reads it?",)],
        ),
        (
            "**Option A: Forest**\n**Option B: Boosting**\n\n"
            "Should I write it up, or would you prefer to wait?",
            [("Should I write it up, or would you prefer to wait?", "write it up", "wait")],
        ),
        (
            "Where is the file? Is it CSV or Parquet?",
            [("Where is the file?",), ("Is it CSV or Parquet?", "CSV", "Parquet")],
        ),
        (
            "Should I drop them or fill them?\n\nWho reads the report?",
            [
                ("Should I drop them or fill them?", "drop them", "fill them"),
                ("Who reads the report?",),
            ],
        ),
        (
            "Which size?\nA. Small\nB. Large\n\nWhich colour do you prefer?",
            [("Which size?", "Small", "Large"), ("Which colour do you prefer?",)],
        ),
    ],
)
def test_each_question_is_asked_on_its_own(message, expected):
    assert card(message) == expected


@pytest.mark.parametrize(
    "closing",
    [
        "Which do you prefer?",
        "What sounds good?",
        "Which fix works best for you? Or would you like something different?",
        "Shall I go with option 2?",
        "Should I wrap it or patch it?",
        "Why two? Because the loop is shared.",
        "Any questions?",
    ],
)
def test_asking_again_adds_no_question(closing):
    assert len(card(f"How should I fix it?\n{WAYS}\n\n{closing}")) == 1


def test_where_a_question_has_no_place_there_is_no_card():
    message = "Which fix?\n1. Wrap it\n2. Patch it. Also, when do you need it?"
    assert (parse(message), explain(message).kind) == (None, "open")
    assert "inside an option" in explain(message).reason
    many = "\n\n".join(f"When do you need part {n}?" for n in range(150))
    assert parse(f"Which fix?\n{WAYS}\n\n{many}") is None


def test_yes_and_no_are_not_offered_beside_an_open_question():
    assert explain("What is your deadline?\n\nShall I start the import?").kind == "open"


CUTS = "- **A.** Drop the appendix\n- **B.** Shorten the intro\n- **C.** Merge the tables"


@pytest.mark.parametrize("lead", ["Three possible cuts:", "Which cuts do you want?"])
@pytest.mark.parametrize(
    ("closing", "labels"),
    [
        ("Should I apply A+B, A+C, or all three?", ("apply A+B", "A+C", "all three")),
        ("Want me to apply A and B, or B and C?", ("apply A and B", "B and C")),
        ("Should I do A, B, C, or all of them?", ("do A", "B", "C", "all of them")),
        ("Which do you prefer: A+B or just C?", ("A+B", "just C")),
    ],
)
def test_the_closing_question_decides_the_options(lead, closing, labels):
    assert card(f"{lead}\n\n{CUTS}\n\n{closing}") == [(closing, *labels)]


@pytest.mark.parametrize("closing", ["A, B or C?", "Should I do A, B, or something else?"])
def test_a_closing_question_that_names_the_items_keeps_the_list(closing):
    assert card(f"Options:\n\n{CUTS}\n\n{closing}")[0][1:] == (
        "Drop the appendix",
        "Shorten the intro",
        "Merge the tables",
    )


@pytest.mark.parametrize(
    "lead",
    ["Would you like me to:", "Should we:", "How should we fix it?", "We could:", "My approach:"],
)
@pytest.mark.parametrize(
    "closing",
    [
        "Should I implement this?",
        "Shall I proceed?",
        "Sound good?",
        "Does this plan work for you?",
        "Want me to make these changes?",
        "Would you like me to implement this solution?",
    ],
)
def test_the_steps_of_one_plan_are_a_yes_or_no(lead, closing):
    message = f"{lead}\n1. Load the file\n2. Drop the blanks\n3. Fit the model\n\n{closing}"
    assert (parse(message), explain(message).kind) == (None, "yes_no")


def test_a_go_ahead_for_the_recommended_option_keeps_the_list():
    assert len(card(f"Should I:\n{WAYS}\n\nI recommend option 2. Shall I go ahead?")[0]) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Would you like me to add any further checks or make any changes?",
        "Would you like me to add any further checks, or make any changes?",
        "Should I run more tests or make any other edits?",
        "Do you want me to explain any step or adjust the plot?",
        "Anything to add or cut before we start?",
    ],
)
def test_an_offer_of_anything_is_a_yes_or_no(text):
    assert explain(text).kind == "yes_no"


@pytest.mark.parametrize(
    "text",
    [
        "Should I drop any blank rows or impute them?",
        "Should I commit now or make any changes first?",
    ],
)
def test_any_does_not_hide_a_real_choice(text):
    assert len(card(text)[0]) == 3


@pytest.mark.parametrize(
    "label",
    [
        "Another analysis (please describe)",
        "A different metric - tell me which",
        "**Some other split** (specify)",
        "Custom threshold (please specify)",
        "Something else you have in mind",
    ],
)
def test_an_option_that_asks_for_words_is_the_text_box(label):
    (question,) = parse(f"What next, do you think?\n1. Plot it\n2. Export it\n3. {label}").questions
    assert [option.label for option in question.options] == ["Plot it", "Export it"]
    assert card(f"Should I plot it, export it, or {label.lower()}?")[0][1:] == (
        "plot it",
        "export it",
    )


@pytest.mark.parametrize(
    "label",
    ["Another model type", "Drop columns (specify which)", "Use other columns - explain variance"],
)
def test_an_option_that_says_something_is_kept(label):
    assert not is_other_option(label)


@pytest.mark.parametrize(
    "text",
    [
        "This will tell you: is the model biased? Or is the sample too small?",
        "The plot will show us:\nIs the model biased? Or is the sample too small?",
        "This will tell you:\n- Is your model biased?\n- Is your sample too small?",
        "Ask yourself: do you need speed or accuracy?",
        "Done. Is there anything else I can help you with?",
        "Done. Any questions or concerns?",
        "Happy to go on - any other questions?",
        "Run it again and let me know how it goes!",
        "What is a p-value? It is the chance of such data under the null.",
        "So what does the score mean? Simply put, the model guesses.",
    ],
)
def test_rhetoric_and_sign_offs_ask_nothing(text):
    assert explain(text).kind == "none"


@pytest.mark.parametrize(
    "question",
    [
        "Which column is the target?",
        "What is the table called?",
        "**How many folds?**",
        "Is `id` unique?",
    ],
)
@pytest.mark.parametrize(
    "rest",
    [
        " The file has no header.",
        " No column stands out. I need it for the next step.",
        "\n\nThe file has no header.\n\nOnce I know, I will go on.",
        "\nchurn\nrevenue\ntenure",
        "\n\nYes\n\nNo\n\nMaybe\n\nLater",
        "\n\n```\nA. churn\nB. revenue\n```",
        "\n\n```\nA. churn\nB. revenue\n```\n\nThanks!",
    ],
)
def test_a_question_still_asks_when_something_follows_it(question, rest):
    assert is_asking(f"I loaded the data.\n\n{question}{rest}")


def test_a_chat_does_not_finish_on_such_a_question():
    heard, replies = [], iter(["What is the table called? The file has no header.", "Done."])
    session = Session(answerer=lambda _: "sales", hint=False)
    session.chat(lambda message: heard.append(message) or next(replies), "Go")
    assert "sales" in heard[1]


@pytest.mark.parametrize("indent", ["", "   "])
@pytest.mark.parametrize(
    "label",
    [
        "Fill the gaps with the median of\nEurope and Asia",
        "Fill the gaps with the median price that was recorded during spring\n2019 in each shop",
        "Fill the gaps with the median price that was recorded in Western\nEurope last year",
        "Fill the gaps with the median price of each shop and of each week\n(slower)",
        "Fill the gaps with the median price (taken per shop and per week)\nand flag them",
        "Fill the gaps with a median,\nWinsorized at 1%",
        "Fill the gaps (about 35%\nCSV rows)",
    ],
)
def test_a_wrapped_label_is_whole(label, indent):
    item = label.replace("\n", f"\n{indent}")
    whole = label.replace("\n", " ")
    assert card(f"Which do you want?\n1. {item}\n2. Drop them")[0][1] == whole
    assert card(f"Which do you want?\n1. Drop them\n2. {item}")[0][2] == whole


@pytest.mark.parametrize(
    "question",
    [
        "👉 Do you want a table or a chart?",
        "*Do you want a table or a chart?*",
        "With that done do you want a table or a chart?",
        "Do you also want a table or a chart?",
        "Do you want A: a table, or B: a chart?",
        "Do you want: a table or a chart?",
        "Do you want a table, or do you want a chart?",
        "Quick one: (a) do you want a table, or (b) do you want a chart?",
        "Do you want a table (quick) or a chart?",
        "Do you want a table - quick - or a chart?",
        "Do you want a table, do you want a map, or would you like a chart?",
        "Which suits you? Do you want a table or a chart?",
        "Which is better, do you want a table or a chart?",
        "Do you want a table which lists them all, or a chart?",
        "Do you want a table of what changed, or a chart?",
    ],
)
def test_an_inline_label_leaves_the_asking_out(question):
    labels = card(f"Done.\n\n{question}")[0][1:]
    assert labels[0].startswith("a table")
    assert labels[-1] == "a chart"
    assert not any("you" in label for label in labels)
