"""Notebook 7, Voila, marimo, and a JupyterLab that lacks anywidget."""

from playwright.sync_api import expect

from tests.support.lab import CARD_NAME, pick, press, start_lab, write_notebook
from tests.support.servers import serve

QUESTION = "'Which colour?', options=['red', 'blue']"
TRY_TO_WAIT = f"""try:
    askcard.ask({QUESTION})
except askcard.CannotAsk as error:
    refusal = str(error)"""
MARIMO_APP = f"""import marimo
app = marimo.App()

@app.cell
def _():
    import askcard, marimo as mo
    card = askcard.Card({QUESTION})
    ui = mo.ui.anywidget(card)
    ui
    return askcard, mo, ui

@app.cell
def _(mo, ui):
    mo.md("Chosen: " + ("nothing" if ui.response is None else ui.response.value))
    return

@app.cell
def _(askcard, mo):
    {TRY_TO_WAIT.replace(chr(10), chr(10) + "    ")}
    mo.plain_text(refusal)
    return
"""


def answer_a_card_that_does_not_wait(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        card = page.get_by_role("group", name=CARD_NAME)
        expect(page.get_by_text("Use askcard.Card")).to_be_visible()
        expect(page.get_by_text("Chosen: nothing")).to_be_visible()
        expect(card).to_have_css("border-radius", "10px")
        pick(card, "blue")
        press(card, "Submit")
        expect(page.get_by_text("Chosen: blue")).to_be_visible()
        expect(page.locator("summary", has_text="Answered")).to_contain_text("blue")


def test_notebook_7(browser, tmp_path):
    with start_lab(browser, tmp_path, app="notebook") as server, server.closing_new_notebooks():
        notebook = server.open(f"import askcard; r = askcard.ask({QUESTION})", "print(r.value)")
        notebook.run_all()
        pick(notebook.card, "blue")
        press(notebook.card, "Submit")
        expect(notebook.output(1)).to_have_text("blue")
        expect(notebook.output(0)).to_contain_text("Answered")


def test_voila(browser, tmp_path):
    cells = [
        f"import askcard, ipywidgets; card = askcard.Card({QUESTION}); card",
        "label = ipywidgets.Label('Chosen: nothing')\n"
        "card.on_response(lambda r: setattr(label, 'value', f'Chosen: {r.value}')); label",
        f"{TRY_TO_WAIT}\nprint(refusal)",
    ]
    write_notebook(tmp_path / "app.ipynb", cells)
    flags = ["--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    with serve(tmp_path, "voila", *flags) as address:
        answer_a_card_that_does_not_wait(browser, f"{address}/voila/render/app.ipynb")


def test_marimo(browser, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO_APP)
    flags = ["--headless", "--no-token", "--host=127.0.0.1", "--port={port}"]
    with serve(tmp_path, "marimo", "run", "app.py", *flags) as address:
        answer_a_card_that_does_not_wait(browser, address)


def test_a_front_end_without_anywidget_is_asked_in_plain_text(browser, tmp_path):
    config = tmp_path / ".home/config/labconfig/page_config.json"
    config.parent.mkdir(parents=True)
    config.write_text('{"disabledExtensions": {"anywidget": true}}')
    with start_lab(browser, tmp_path) as server, server.closing_new_notebooks():
        notebook = server.open(f"import askcard; r = askcard.ask({QUESTION})", "print(r.value)")
        notebook.run_all()
        expect(notebook.output(0)).to_contain_text("did not load the card within 15 s")
        line = notebook.output(0).locator(".jp-Stdin-input")
        line.fill("b")
        line.press("Enter")
        expect(notebook.output(1)).to_have_text("blue")

        # The cure that the message names must not leave the kernel waiting for a box that is gone.
        hurry = "from askcard.hosts.notebook import loading; loading.LOAD_SECONDS = 1"
        notebook.run(0, code=f"{hurry}; r = askcard.ask({QUESTION})")
        expect(line).to_be_visible()
        config.unlink()
        notebook.reload()
        pick(notebook.card, "red")
        press(notebook.card, "Submit")
        notebook.run(1)
        expect(notebook.output(1)).to_have_text("red")
