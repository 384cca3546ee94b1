import pytest
from click.testing import CliRunner

from askcard.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in an empty folder. An exception that it lets out fails the test."""
    monkeypatch.chdir(tmp_path)
    runner = CliRunner()
    runner.mix_stderr = False  # click 8.1 would not keep the two streams apart
    return lambda *words, stdin=None: runner.invoke(
        main, list(map(str, words)), input=stdin, catch_exceptions=False
    )
