import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

import askcard
from tests.explorer.samples import CACHE, REPORT, write_fixture


def test_help_and_version(run):
    assert run("--version").stdout == f"askcard {version('askcard')}\n"
    for command in ("ask", "decide", "fixtures", "parse"):
        assert f"\n  {command} " in run("--help").stdout
        assert run(command, "--help").exit_code == 0


def test_a_card(run):
    result = run("parse", stdin=CACHE)
    assert result.exit_code == 0
    assert "B. Memcached" in result.stdout


@pytest.mark.parametrize("message", [REPORT, ""])
def test_no_card(run, message):
    result = run("parse", stdin=message)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "--explain" in result.stderr
    as_json = run("parse", "--json", stdin=message)
    assert (as_json.exit_code, as_json.stdout) == (1, "null\n")


def test_explain_stays_out_of_the_json(run):
    why = f"{askcard.explain(CACHE)}\n"
    assert run("parse", "--explain", stdin=CACHE).stdout == why
    result = run("parse", "--explain", "--json", stdin=CACHE)
    assert askcard.Request.model_validate_json(result.stdout) == askcard.parse(CACHE)
    assert result.stderr == why


def test_strict_and_scope(run):
    numbered = CACHE.replace("A.", "1.").replace("B.", "2.")
    assert run("parse", stdin=numbered).exit_code == 0
    assert run("parse", "--strict", stdin=numbered).exit_code == 1
    section = "## Questions\n\n1. Which cache?\n   A. Redis\n   B. Memcached"
    result = run("parse", "--scope", "questions", "--json", stdin=section)
    assert json.loads(result.stdout)["scope"] == "questions"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_file_as_windows_saves_it(run, tmp_path, encoding):
    message = f"Voilà.\n\n{CACHE}\n"
    data = message.replace("\n", "\r\n").encode(encoding)
    (tmp_path / "message.md").write_bytes(data)
    plain = run("parse", "--json", stdin=message).stdout
    assert run("parse", "--json", "message.md").stdout == plain
    assert run("parse", "--json", "-", stdin=data).stdout == plain


@pytest.mark.parametrize("command", ["parse", "ask"])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "cannot be read"),
        (lambda path: path.mkdir(), "cannot be read"),
        (lambda path: path.write_bytes(b"\x89PNG\r\n"), "save it as UTF-8"),
        (lambda path: path.write_bytes(b"PK\0\0"), "NUL"),
        (lambda path: path.write_text("x" * 300_000), "256 KiB"),
        (lambda path: path.write_text("é" * 2_000_000, "utf-8"), "256 KiB"),
    ],
    ids=["missing", "folder", "binary", "nul", "long", "endless"],
)
def test_bad_input_gets_one_line(run, tmp_path, command, make, cause):
    make(tmp_path / "input")
    result = run(command, "input")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert line.startswith("Error: input: ")
    assert cause in line


@pytest.mark.parametrize("flags", [[], ["--explain"], ["--json"], ["no\x1b]\x07\u202esuch"]])
def test_no_control_character_reaches_the_terminal(run, flags):
    result = run("parse", *flags, stdin=CACHE.replace("Redis", "Re\x1b]0;\x07\x9d\u202edis"))
    printed = result.stdout + result.stderr
    assert printed
    assert not set(printed) & set("\x1b\x07\x9d\u202e")


def test_a_pipe_gets_utf_8_whatever_the_locale():
    output = subprocess.check_output(
        [sys.executable, "-m", "askcard", "parse"],
        input=CACHE.replace("Redis", "缓存").encode(),
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    )
    assert "缓存" in output.decode()


@pytest.mark.parametrize("words", [["parse"], ["fixtures", "."]])
def test_no_notebook_library_is_loaded(tmp_path, words):
    write_fixture(tmp_path, "cache")
    command = [sys.executable, "-X", "importtime", "-m", "askcard", *words]
    done = subprocess.run(
        command, input=CACHE, cwd=tmp_path, capture_output=True, text=True, check=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "askcard.cli" in loaded
    assert not loaded & {"IPython", "anywidget", "ipywidgets"}
