import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import launch
from tests.support.lab import start_lab


# Playwright keeps an event loop running on this thread, which other tests must not inherit.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def running_lab(browser, tmp_path_factory):
    with start_lab(browser, tmp_path_factory.mktemp("lab")) as server:
        server.reuses_pages = True
        yield server


@pytest.fixture(scope="module")
def lab_server(running_lab):
    """For a notebook that a whole module shares."""
    with running_lab.closing_new_notebooks():
        yield running_lab


@pytest.fixture
def lab(lab_server):
    """JupyterLab. The notebooks that a test opens are closed after it."""
    with lab_server.closing_new_notebooks():
        yield lab_server
