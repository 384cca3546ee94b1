"""A model API on loopback, and an environment with no key and no telemetry for the agents."""

import os

import pytest

from tests.integrations.model_api import serving


@pytest.fixture
def api(monkeypatch, tmp_path):
    # The agents inherit the environment, with any real key or proxy in it.
    for name in [name for name in os.environ if not name.startswith(("PATH", "PYTEST", "ASKCARD"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with serving() as server:
        yield server
