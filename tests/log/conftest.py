import pytest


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
