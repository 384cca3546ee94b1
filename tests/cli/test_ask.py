import json
import shlex
import subprocess
import sys

import pexpect
import pytest

from tests.explorer.samples import CACHE

REPLY = "1. Which cache should I use?\n   - Option B: Memcached\n"
ASK = [sys.executable, "-m", "askcard", "ask"]


@pytest.fixture(autouse=True)
def message(tmp_path):
    (tmp_path / "message.md").write_text(CACHE)


def test_standard_output_holds_the_reply_alone(run):
    result = run("ask", "message.md", stdin="\nb\n")
    assert (result.exit_code, result.stdout) == (0, REPLY)
    assert "A. Redis" in result.stderr


def test_a_refusal_is_a_reply(run):
    result = run("ask", "message.md", stdin="decline: later\n")
    assert result.exit_code == 0
    assert result.stdout.startswith("The user declined")


def test_a_tool_call(run, tmp_path):
    call = {"questions": [{"question": "Which?", "options": ["One", "Two"]}]}
    (tmp_path / "call.json").write_text(json.dumps(call))
    assert "Option A: One" in run("ask", "call.json", stdin="a\n").stdout


def test_input_that_ends_invents_no_answer(run):
    result = run("ask", "message.md", stdin="")
    assert (result.exit_code, result.stdout) == (2, "")
    last_line = result.stderr.splitlines()[-1]
    assert last_line.startswith("Error: Nobody can answer")
    assert "Run this in a terminal" in last_line


def test_an_empty_message(run):
    result = run("ask", stdin=" \n")
    assert result.exit_code == 2
    assert "is empty" in result.stderr


@pytest.mark.parametrize("source", ["< message.md", "message.md"])
def test_the_answer_comes_from_the_terminal(tmp_path, source):
    line = f"{shlex.join(ASK)} {source} > reply.txt"
    with pexpect.spawn("sh", ["-c", line], cwd=str(tmp_path), timeout=60) as terminal:
        terminal.expect_exact("\n> ")
        terminal.sendline("b")
        terminal.expect(pexpect.EOF)
        assert terminal.wait() == 0
    assert (tmp_path / "reply.txt").read_text() == REPLY


def test_a_piped_message_without_a_terminal_gets_one_line():
    done = subprocess.run(ASK, input=CACHE, capture_output=True, text=True, start_new_session=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert "there is no terminal" in line
