import pytest

from tests.integrations.model_api import serving
from tests.integrations.scenario import QUIET, Person


@pytest.fixture(autouse=True)
def _no_telemetry(monkeypatch):
    for name, value in QUIET.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def person():
    """Someone who picks Postgres, in the session that is open."""
    person = Person()
    with person.session:
        yield person


@pytest.fixture
def api():
    with serving() as server:
        yield server
