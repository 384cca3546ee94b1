import pytest

from askcard import InvalidRequest
from askcard.parsing import explain, is_asking, open_request

REPORT = "The loader now reads the file in chunks, and memory stays flat. " * 6


@pytest.mark.parametrize(
    "text",
    [
        "Done. Shall I push it?",
        "What is the table called?",
        "Want me to merge? It takes a minute.",
        "Should I go on?\n\n1. Copy the rows\n2. Drop the table",
        "This deletes 40 files. Please confirm before I go on.",
        "Let me know which branch to use.",
        "Does this look right?\n\n```python\nx = 1\n```",
        "Please confirm the path.",
        'The plan is ready. Reply "go" to start.',
        'Say "continue" and I will do the rest.',
        "Type 1 for a bar chart, 2 for a line chart.",
        "I need a key. Please provide the bucket name.",
        "Can you share the schema.",
        "要继续吗",
        "このまま進めてよろしいですか。",
    ],
)
def test_waits_for_a_reply(text):
    assert is_asking(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Done. Let me know if you need more.",
        "To install it:\n\n1. Run the script\n2. Confirm the path",
        "Please let me know if you have questions.",
        'Say "hello" to the new loader.',
        "Say yes to the prompt when the installer runs.",
        "Type A for the first group is the default.",
        "Why did it fail? The disk was full.",
        "Should you worry? No, it is only a warning.",
        'It now prints "Are you sure?"',
        "It prints:\n\n```\nAre you sure?\n```",
        "Should I go on?\n\n## Result\n\nI went on, and it worked.",
    ],
)
def test_waits_for_nothing(text):
    assert not is_asking(text)


KINDS = {
    "yes_no": [
        "Done. Shall I push it?",
        "Want me to merge? It takes a minute.",
        "Are there errors or warnings?",
        "Should I push it or not?",
        "If it passes, should I merge?",
        "Should I commit this, or would you prefer a different approach?",
        "Does this look right?\n\n```python\nx = 1\n```",
        "Should I go on?\n\n1. Copy the rows\n2. Drop the table",
        "Is `id` unique?",
        "Do the totals include refunds?",
        "Do customers have more than one account?",
        "Can you confirm that the path is right?",
        "Delete the 40 old runs?",
        "Overwrite?",
        "Drop orders?",
        "Delete users.csv?",
        "Proceed?",
        "Sound good?",
        "OK to drop them?",
        "The target is `churn`, right?",
        "Should I drop it, which is safe?",
        "Want me to explain how it works?",
        "Should I check which rows differ?",
        "Want a chart?",
        f"{REPORT}\n\n**Shall I push it?** It is small.",
        "要继续吗",
        "Soll ich die Tabelle löschen?",
        "このまま進めてよろしいですか。",
    ],
    "open": [
        "What should I call it?",
        "And what should I call it?",
        "For the report, what title should I use?",
        "OK, what should I call it?",
        "You want to call it what?",
        "How many folds do you want?",
        "When is it due?",
        "Name?",
        "Commit message?",
        "Any preference for the colour?",
        "Could you share the path?",
        "Can you tell me what the error says?",
        "Can you give me the password?",
        "May I have your name?",
        "Do you know where the file is?",
        "Can you confirm the path?",
        "Please confirm the path.",
        "What is the table called? Should I create it?",
        "Should I create the table? If so, what should I call it?",
        "Should I create the table, and what should I call it?",
        "1. Where is the data?\n2. How big is it?",
        "Which colour?\nA. Red",
        "Was soll ich damit machen?",
        "Você quer qual nome?",
        "Come lo chiamo?",
        "Hoe moet ik het noemen?",
        "Как его назвать?",
        "Jatketaanko?",
        "名前は何にしますか。",
        "文件叫什么名字？",
    ],
    "choice": ["Should I drop them or fill them?", "Should I squash?\na) Yes\nb) No"],
    "none": ["Done.", "Why did it fail? The disk was full."],
}


@pytest.mark.parametrize(("kind", "text"), [(k, text) for k in KINDS for text in KINDS[k]])
def test_yes_and_no_are_offered_exactly_where_they_answer(kind, text):
    assert explain(text).kind == kind
    (question,) = open_request(text).questions
    assert [option.label for option in question.options] == ["Yes", "No"] * (kind == "yes_no")
    assert question.allow_custom
    assert (explain(text, strict=True).kind == "yes_no") == (kind == "yes_no")


def test_a_short_text_is_the_question():
    request = open_request("  Done. What is the table called?\n")
    assert request.questions[0].text == "Done. What is the table called?"
    assert request.before == request.after == ""


def test_of_a_long_message_the_closing_ask_is_the_question():
    request = open_request(f"{REPORT}\n\nAll tests pass. **Shall I push it?** It is small.")
    assert request.questions[0].text == "Shall I push it?"
    assert request.before == f"{REPORT}\n\nAll tests pass."
    assert request.after == "It is small."


def test_without_an_ask_the_last_paragraph_is_the_question():
    request = open_request(f"{REPORT}\n\nThat is all.")
    assert (request.before, request.questions[0].text) == (REPORT.strip(), "That is all.")


def test_a_long_message_that_ends_in_code_keeps_the_code_whole():
    code = "```\n" + "x = 1\n" * 80 + "```"
    request = open_request(f"Here it is.\n\n{code}")
    assert (request.questions[0].text, request.after) == ("Here it is.", code)


@pytest.mark.parametrize("text", ["", " \n", "\ufeff"])
def test_a_blank_text_is_refused(text):
    with pytest.raises(InvalidRequest, match="blank"):
        open_request(text)
