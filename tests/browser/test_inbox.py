"""The inbox in a notebook, a card that is answered from elsewhere, and desktop notifications."""

import pandas as pd
from playwright.sync_api import expect
from pydantic import BaseModel, field_validator

from askcard import Session, read_log
from tests.support.inbox import answer, command, listed, start, until, waiting
from tests.support.lab import pick, press, text_box

# A headless browser has no desktop, and never hides a tab.
DESKTOP = """
window.raised = [];
window.Notification = class {
    static permission = "default";
    static requestPermission = async () => (Notification.permission = "granted");
    constructor(title, options) { raised.push(Object.assign(this, { title }, options)); }
    close() { this.isClosed = true; }
};
Object.defineProperty(document, "hidden", { get: () => !!window.isHidden });
"""
# Clicks the second card's Approve as soon as that card has moved, before the next frame.
CLICK_ONCE_MOVED = """() => {
    const below = document.querySelectorAll(".ac-card")[1];
    const approve = below.querySelector(".ac-primary");
    const top = below.getBoundingClientRect().top;
    window.sleeps = 0;
    new MutationObserver(() => (sleeps += approve.ariaDisabled === "true"))
        .observe(approve, { attributeFilter: ["aria-disabled"] });
    new MutationObserver((_, observer) => {
        if (below.getBoundingClientRect().top === top) return;
        observer.disconnect();
        approve.click();
    }).observe(document.body, { attributes: true, childList: true, subtree: true });
}"""
FOLLOWERS_LEFT = """
followers = [thread for thread in threading.enumerate() if thread.name == "askcard-inbox"]
for thread in followers:
    thread.join(30)
print(sum(thread.is_alive() for thread in followers))
"""


class Training(BaseModel):
    epochs: int

    @field_validator("epochs")
    @classmethod
    def _is_even(cls, epochs):
        if epochs % 2:
            raise ValueError("must be even")
        return epochs


def test_another_notebook_shows_the_questions_as_cards_and_follows_them(lab, tmp_path, log):
    folder = tmp_path / "questions"
    session = Session(inbox=folder, record=log)
    scores = pd.DataFrame({"model": ["small", "large"], "auc": [0.71, 0.93]})
    chosen = start(session.choose, "Which model?", {"small": 1, "large": 2}, show=scores)
    waiting(folder)
    notebook = lab.open(f"import askcard\naskcard.inbox({str(folder)!r}, author='Kim')")
    notebook.run()
    inbox, card = notebook.output(), notebook.card
    expect(card.get_by_role("cell", name="0.93")).to_be_visible()
    expect(inbox).to_contain_text("job alive")
    pick(card, "large")
    press(card, "Submit")
    assert chosen.result(60) == 2
    expect(inbox).to_contain_text("Answered by Kim through the inbox")

    form = start(session.form, Training)
    card.get_by_role("textbox").fill("3")
    press(card, "Submit")
    expect(card).to_contain_text("must be even", ignore_case=True)
    card.get_by_role("textbox").fill("4")
    press(card, "Submit")
    assert form.result(60) == Training(epochs=4)

    table = start(session.review, "Keep them?", scores, ["Keep", "Drop"], id="model")
    for row, verdict in enumerate(["Drop", "Keep"]):
        card.get_by_role("radio", name=verdict).nth(row).click()
    press(card, "Submit")
    assert list(table.result(60)["verdict"]) == ["Drop", "Keep"]
    assert {(row["author"], row["via"]) for row in read_log(log)} == {("Kim", "inbox")}

    untouched = start(session.approve, "wipe")
    expect(card).to_contain_text("wipe")
    (first,) = waiting(folder)
    below = start(session.approve, "deploy")
    expect(card).to_have_count(2)
    message = card.last.get_by_role("textbox")
    message.click()
    expect(card.last.get_by_role("button", name="Approve")).to_be_enabled()
    notebook.page.evaluate(CLICK_ONCE_MOVED)
    command("answer", folder, first.id, "n")
    assert not untouched.result(60)
    notebook.page.wait_for_function("sleeps > 0")
    expect(card).to_have_count(1)
    expect(message).to_be_focused()
    press(card, "Reject")
    assert not below.result(60)
    expect(card).to_have_count(0)

    begun = start(session.ask, "Name?")
    text_box(card).fill("half a thought")
    notebook.page.wait_for_function("Object.values(localStorage).join().includes('half a')")
    answer(folder, "orders")
    assert begun.result(60).value == "orders"
    expect(inbox).to_contain_text("It was settled elsewhere")
    expect(text_box(card)).to_have_value("half a thought")

    notebook.run(code="import threading; print('=>', end=' ')\n" + FOLLOWERS_LEFT)
    expect(inbox).to_contain_text("=> 0")


def test_a_card_and_the_inbox_both_ask_and_a_hidden_tab_calls_the_person(lab, tmp_path, config_dir):
    folder = tmp_path / "questions"
    setup = f"import askcard, os; os.environ['ASKCARD_CONFIG_DIR'] = {str(config_dir)!r}"
    notebook = lab.open(
        f"{setup}\nsession = askcard.Session(inbox={str(folder)!r})\naskcard.settings()",
        "print('=>', session.ask('Use db://app:hunter22@host?', options=['a', 'b']).value)",
        init_script=DESKTOP,
    )
    page, card = notebook.page, notebook.card
    notebook.run(0)
    page.evaluate("window.isHidden = true; Notification.permission = 'granted'")
    notebook.run(1)
    pick(card, "a")
    (row,) = until(lambda: listed(folder))
    press(card, "Submit")
    expect(notebook.output(1)).to_contain_text("=> a")
    assert command("answer", folder, row["id"], "b").exit_code == 1
    assert page.evaluate("raised") == []

    page.evaluate("Notification.permission = 'default'")
    notebook.output(0).get_by_label("Desktop notification").click()
    expect(notebook.output(0)).to_contain_text("Saved.")
    notebook.run(1)
    expect(card).to_be_visible()
    answer(folder, "b", "--author", "Kim")
    expect(notebook.output(1)).to_contain_text("Answered by Kim through the inbox")
    expect(notebook.output(1)).to_contain_text("=> b")
    (raised,) = page.evaluate("raised.map(({ title, body, isClosed }) => [title, body, isClosed])")
    assert raised == ["A question waits in test.ipynb", "Use db://app:••••••@host?", True]
