"""Fixtures for every test. The heavy imports are local: `make test-agents` lacks them."""

import pytest

pytest.register_assert_rewrite("tests.support")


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
