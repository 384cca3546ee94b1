"""Web apps: `ask` is refused at once, and a Card works where the app can draw widgets."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_other_hosts import QUESTION, TRY_TO_WAIT
from tests.support.lab import CARD_NAME, pick, press
from tests.support.servers import serve

PANEL = f"""import askcard, panel
from concurrent.futures import ThreadPoolExecutor
panel.extension('ipywidgets')
{TRY_TO_WAIT}
in_thread = ThreadPoolExecutor().submit(askcard.confirm, 'Go?').exception()
assert str(in_thread) == refusal
card, chosen = askcard.Card({QUESTION}), panel.pane.Str('')
card.on_response(lambda response: setattr(chosen, 'object', f'Chosen: {{response.value}}'))
panel.Column(panel.pane.Str(refusal), panel.pane.IPyWidget(card), chosen).servable()
"""
SOLARA = f"""import askcard, solara

def try_to_wait():
    {TRY_TO_WAIT.replace(chr(10), chr(10) + "    ")}
    return refusal

@solara.component
def Page():
    chosen = solara.use_reactive('')

    def make():
        card = askcard.Card({QUESTION})
        card.on_response(lambda response: chosen.set(f'Chosen: {{response.value}}'))
        return card

    card = solara.use_memo(make, [])
    solara.Column([solara.Text(try_to_wait()), card, solara.Text(chosen.value)])
"""
STREAMLIT = f"import askcard, streamlit\n{TRY_TO_WAIT}\nstreamlit.text(refusal)"


@pytest.fixture
def page(browser, python_of):
    """These apps fetch scripts from a CDN. The page gets the installed copies, and no network."""
    share = Path(python_of("apps")).parents[1] / "share"

    def serve_installed_copy(route):
        name = route.request.url.partition("/npm/")[2].lstrip("/")
        file = share / "solara/cdn" / name
        if "/anywidget" in route.request.url:
            file = share / "jupyter/nbextensions/anywidget/index.js"
        if file.is_file():
            route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})
        else:
            route.abort()

    with browser.new_context() as context:
        context.route(lambda url: url.startswith("https:"), serve_installed_copy)
        yield context.new_page()


def answer_card(page):
    card = page.get_by_role("group", name=CARD_NAME)
    pick(card, "blue")
    press(card, "Submit")
    expect(page.get_by_text("Chosen: blue")).to_be_visible()


def test_panel(page, tmp_path, python_of):
    (tmp_path / "app.py").write_text(PANEL)
    flags = ["--address=127.0.0.1", "--port={port}", "--allow-websocket-origin=127.0.0.1:{port}"]
    words = ["panel", "serve", "app.py", "--liveness", *flags]
    with serve(tmp_path, *words, probe="/liveness", python=python_of("apps")) as address:
        page.goto(f"{address}/app")
        expect(page.get_by_text("A Panel or Bokeh app cannot wait")).to_be_visible()
        answer_card(page)


def test_solara(page, tmp_path, python_of, monkeypatch):
    monkeypatch.setenv("SOLARA_TELEMETRY_MIXPANEL_ENABLE", "false")
    monkeypatch.setenv("SOLARA_ASSETS_PROXY", "false")
    monkeypatch.setenv("SOLARA_HOME", str(tmp_path))
    (tmp_path / "app.py").write_text(SOLARA)
    flags = ["--host=127.0.0.1", "--port={port}", "--no-open", "--production"]
    words = ["solara", "run", "app.py", *flags]
    with serve(tmp_path, *words, probe="/readyz", python=python_of("apps")) as address:
        page.goto(address)
        expect(page.get_by_text("A Solara app cannot wait")).to_be_visible()
        answer_card(page)


def test_streamlit(page, tmp_path, python_of):
    (tmp_path / "app.py").write_text(STREAMLIT)
    flags = ["--server.address=127.0.0.1", "--server.port={port}", "--server.headless=true"]
    words = ["streamlit", "run", "app.py", "--browser.gatherUsageStats=false", *flags]
    with serve(tmp_path, *words, python=python_of("apps")) as address:
        page.goto(address)
        expect(page.get_by_text("Streamlit cannot show a card")).to_be_visible()
