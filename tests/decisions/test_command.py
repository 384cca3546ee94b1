import subprocess
import sys

import pytest
from click.testing import CliRunner

from askcard.cli.decide import decide

FILE = """\
## Open [TBD]
- [TBD-1] Cache \x1b[2J| candidates: Redis / disk | recommend: Redis
- [TBD-2] Export (candidates CSV / Parquet; leaning toward Parquet)

## Decided
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "research.md"
    path.write_text(FILE)
    return path


def run(path, *flags):
    return CliRunner().invoke(decide, [str(path), *flags], catch_exceptions=False)


def pipe(path, lines):
    command = [sys.executable, "-m", "askcard", "decide", str(path)]
    return subprocess.run(command, input=lines, capture_output=True, encoding="utf-8")


def test_check_exits_1_until_auto_has_cleared_the_file(path):
    checked = run(path, "--check")
    assert (checked.exit_code, path.read_text()) == (1, FILE)
    assert "[TBD-2] Export" in checked.output
    triaged = run(path, "--auto")
    assert triaged.exit_code == 0
    assert triaged.output.startswith("Escalated decisions")
    assert run(path, "--check").exit_code == 0


@pytest.mark.parametrize("flags", [[], ["--auto"], ["--check"]])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "## Open [TBD]"),
        (b"## Open\n- [TBD-1] caf\xe9\n", "save it as UTF-8"),
        (b"## Open\n- [TBD-1] a\n- [TBD-1] b\n", "line 3"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(tmp_path, flags, content, cause):
    path = tmp_path / "research.md"
    if content is not None:
        path.write_bytes(content)
    result = run(path, *flags)
    (line,) = result.output.splitlines()
    assert result.exit_code == 2
    assert str(path) in line
    assert cause in line
    assert content is None or path.read_bytes() == content


def test_a_folder_and_opposed_flags_are_refused(path):
    assert run(path.parent).exit_code == 2
    assert run(path, "--auto", "--check").exit_code == 2
    assert path.read_text() == FILE


def test_a_read_only_file_is_refused_before_anything_is_asked(path, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # a mode bit would not stop root
    result = run(path)
    assert result.exit_code == 2
    assert result.output == f"Error: {path}: it or its folder is read-only; make it writable\n"


def test_piped_replies_with_a_slip_and_an_overturned_default(path):
    result = pipe(path, "\ufeff1Z\r\n\n1B: no new service\nb\n")
    assert result.returncode == 0, result.stderr
    assert "'Z' is not an option" in result.stdout
    assert "TBD-2 → Parquet (default)" in result.stdout
    assert "\x1b" not in result.stdout
    assert path.read_text() == (
        "## Open [TBD]\n\n## Decided\n"
        "- [DEC-1] Cache: disk | source [TBD-1] | rationale: no new service\n"
        "- [DEC-2] Export: CSV | source [TBD-2] | rationale: not stated\n"
    )


def test_input_that_ends_early_keeps_the_pick_and_writes_no_default(path):
    result = pipe(path, "1B\n")
    assert result.returncode == 2
    assert "1 decision remains open (TBD-2)" in result.stdout
    (line,) = result.stderr.splitlines()
    assert "--auto" in line
    assert "Cache: disk" in path.read_text()
    assert "- [TBD-2] Export" in path.read_text()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_piped_words_are_utf_8_whatever_the_locale(path, monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    result = pipe(path, "1B: café 日本\nok\n")
    assert result.returncode == 0, result.stderr
    assert "TBD-2 → Parquet (default)" in result.stdout
    assert "rationale: café 日本\n" in path.read_text("utf-8")
