"""A reworded message in JupyterLab: both views, their drafts, a fall-back and a replay."""

from playwright.sync_api import expect

from tests.support.lab import pick, press, text_box

SETUP = '''import askcard
calls = []
def model(prompt):
    calls.append(prompt)
    if "offline" in prompt:
        raise ConnectionError("no route")
    return f"""Some ages are missing (wording {len(calls)}).

## Questions

1. What should happen to those rows?
   A. Fill in the median
   B. Drop them"""
session = askcard.Session(rewriter=model, record="answers.jsonl")
def ask(message):
    r = session.ask(message)
    print("got", r.answers[0].selected, r.answers[0].custom, r.source, len(calls), "calls")
    print(r.text)
'''
MESSAGE = "Ages are patchy. The median would do, though dropping is cleaner. Thoughts?"


def test_a_reworded_message(lab):
    notebook = lab.open(SETUP, f"ask({MESSAGE!r})", "ask('I am offline. Thoughts?')")
    card, output, keys = notebook.card, notebook.output(1), notebook.page.keyboard
    to_original = card.get_by_role("button", name="View original")
    to_reworded = card.get_by_role("button", name="View reworded")
    notebook.run(0)
    notebook.run(1)
    expect(card).to_contain_text("Reworded by a model")
    expect(output).not_to_contain_text("is rewording")
    pick(card, "Drop them")
    keys.type("very few")
    expect(text_box(card)).to_have_value("very few")

    to_original.click()
    expect(card).to_contain_text(MESSAGE)
    expect(card.get_by_role("note")).to_contain_text("other view are kept")
    expect(text_box(card)).to_be_focused()
    keys.type("valid point")
    keys.press("Alt+v")
    expect(card.get_by_role("radio", name="Drop them")).to_be_checked()
    expect(text_box(card)).to_have_value("very few")
    to_original.press("v")
    expect(to_reworded).to_be_focused()
    expect(text_box(card)).to_have_value("valid point")

    # Asked again after an interrupt, it has the same wording, so that both drafts still fit.
    notebook.stop(1)
    expect(card).to_have_count(0)
    notebook.run(1)
    expect(card).to_contain_text("wording 1")
    expect(text_box(card)).to_have_value("very few")
    to_original.click()
    expect(text_box(card)).to_have_value("valid point")
    notebook.reload()
    expect(text_box(card)).to_have_value("valid point")
    to_reworded.click()
    expect(text_box(card)).to_have_value("very few")
    expect(card.get_by_role("button", name="Submit")).to_be_enabled()
    press(card, "Submit")
    expect(card).to_have_count(0)
    stored = "Object.keys(localStorage).filter(key => key.startsWith('qw:')).length"
    assert notebook.page.evaluate(stored) == 0

    notebook.run(1)
    expect(output).to_contain_text("got ('Drop them',) very few replay 1 calls")
    expect(output).to_contain_text("A model reworded your message")
    output.get_by_role("button", name="Change", exact=True).click()
    expect(card.get_by_role("radio", name="Drop them")).to_be_checked()
    pick(card, "Fill in the median")
    press(card, "Submit")
    expect(output).to_contain_text("Run the cell again")
    notebook.run(1)
    expect(output).to_contain_text("got ('Fill in the median',) very few replay 1 calls")

    notebook.run(2)
    expect(card.get_by_role("note")).to_contain_text("ConnectionError: no route")
    expect(card.get_by_role("button", name="View")).to_have_count(0)
    text_box(card).fill("try later")
    press(card, "Submit")
    expect(notebook.output(2)).to_contain_text("got () try later person")

    # After a restart the model would word it differently, and the draft would not fit.
    notebook.run(2, "ask('Names are patchy too. Thoughts?')")
    expect(card).to_contain_text("wording 3")
    text_box(card).fill("ask Maria")
    notebook.page.wait_for_function("JSON.stringify(localStorage).includes('ask Maria')")
    notebook.restart()
    notebook.run(0)
    notebook.run(2)
    expect(card.get_by_role("button", name="Submit")).to_be_enabled()
    expect(card).to_contain_text("wording 3")
    expect(text_box(card)).to_have_value("ask Maria")
