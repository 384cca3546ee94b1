"""Hosts that need an environment of their own, or minutes. `make test-hosts` runs them."""

import pytest

from tests.browser.conftest import browser, lab  # noqa: F401
from tests.support.kernelspecs import ROOT
from tests.support.lab import start_lab
from tests.support.outside import TOKEN


@pytest.fixture(scope="module")
def lab_server(browser, tmp_path_factory):  # noqa: F811
    """Behind a token and a prefix, as on a shared machine."""
    with start_lab(browser, tmp_path_factory.mktemp("lab"), token=TOKEN, prefix="/team") as server:
        yield server


@pytest.fixture
def python_of():
    """The interpreter that has the packages of a file in requirements/hosts."""
    return lambda host: str(ROOT / ".envs" / f"host-{host}" / "bin" / "python")
