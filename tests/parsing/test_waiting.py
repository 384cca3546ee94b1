import pytest

from askcard import InvalidRequest
from askcard.parsing import is_asking, open_request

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
        "Why did it fail? The disk was full.",
        "Should you worry? No, it is only a warning.",
        'It now prints "Are you sure?"',
        "It prints:\n\n```\nAre you sure?\n```",
        "Should I go on?\n\n## Result\n\nI went on, and it worked.",
    ],
)
def test_waits_for_nothing(text):
    assert not is_asking(text)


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
