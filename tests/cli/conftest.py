import pytest
from click.testing import CliRunner

from askcard.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in an empty folder. An exception that it lets out fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words, stdin=None: CliRunner().invoke(
        main, list(map(str, words)), input=stdin, catch_exceptions=False
    )
