import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import launch
from tests.support.lab import start_lab


# Playwright keeps an event loop running on this thread, which other tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def lab_server(browser, tmp_path_factory):
    """For a notebook that a whole module shares."""
    with start_lab(browser, tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(lab_server):
    """JupyterLab. The notebooks that a test opens are closed after it."""
    with lab_server.closing_new_notebooks():
        yield lab_server
