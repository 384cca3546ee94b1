"""Fixtures for every test. The heavy imports are local: `make test-agents` lacks them."""

from contextlib import suppress

import pytest

pytest.register_assert_rewrite("tests.support")

with suppress(ImportError):
    from hypothesis import settings

    # Tests assert no timings, and a deadline is one.
    settings.register_profile("untimed", deadline=None)
    settings.load_profile("untimed")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that `make test-fast` leaves out."""
    for item in items:
        if "kernel" in getattr(item, "fixturenames", ()) or item.path.stem.endswith("_in_cells"):
            item.add_marker(pytest.mark.kernel)


@pytest.fixture(autouse=True)
def config_dir(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings of the person who runs it."""
    folder = tmp_path_factory.mktemp("config")
    monkeypatch.setenv("ASKCARD_CONFIG_DIR", str(folder))
    return folder


@pytest.fixture
def kernel(tmp_path):
    """The newest ipykernel, with askcard imported."""
    from tests.support.kernel import Kernel

    with Kernel(tmp_path) as started:
        started.run("import askcard").ok()
        yield started


@pytest.fixture
def typed(monkeypatch):
    """The lines that a person will type in a terminal. When none is left, input has ended."""
    lines = []

    def read(_prompt=""):
        if not lines:
            raise EOFError
        return lines.pop(0)

    monkeypatch.setattr("builtins.input", read)
    return lines


@pytest.fixture
def log(tmp_path):
    return tmp_path / "answers.jsonl"
