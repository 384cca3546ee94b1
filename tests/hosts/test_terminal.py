"""Scripts: a terminal, piped input, and input that has ended."""

import os
import pty
import shlex
import subprocess
import sys

import pexpect
import pytest

Q = "'Which?', options=['red', 'blue']"
WAYS = [
    f"askcard.ask({Q})",
    f"askcard.ask({Q}, timeout=60)",
    f"asyncio.run(askcard.ask_async({Q}))",
    f"ThreadPoolExecutor().submit(lambda: askcard.ask({Q})).result()",
]


def command(code):
    imports = "import asyncio, askcard\nfrom concurrent.futures import ThreadPoolExecutor\n"
    return [sys.executable, "-c", imports + code]


def run(code, **options):
    return subprocess.run(command(code), capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize("way", WAYS)
def test_piped_lines_answer_and_an_unclear_one_is_asked_again(way):
    result = run(f"a = {way}; b = {way}; print('=>', a.value, b.value, a.source)", input="\nb\na")
    assert result.stdout.endswith("=> blue red person\n"), result.stderr
    assert result.stdout.count("> ") >= 3


@pytest.mark.parametrize("way", WAYS)
def test_input_that_has_ended_cannot_be_asked(way):
    result = run(way, stdin=subprocess.DEVNULL)
    assert "CannotAsk: Nobody can answer: standard input has ended" in result.stderr
    assert ">" not in result.stdout


@pytest.mark.parametrize("open_pair", [os.pipe, lambda: pty.openpty()[::-1]], ids=["pipe", "tty"])
def test_a_timeout_gives_the_keyboard_back(open_pair):
    ours, theirs = open_pair()[::-1]
    code = f"print(askcard.ask({Q}, timeout=0.1).outcome, flush=True); print('=>', input())"
    with subprocess.Popen(command(code), stdin=theirs, stdout=subprocess.PIPE, text=True) as script:
        assert "timed_out\n" in script.stdout
        os.write(ours, b"mine\n")
        assert script.stdout.read() == "=> mine\n"
    os.close(ours)
    os.close(theirs)


def test_a_script_loads_no_notebook_code():
    code = f"import sys; askcard.parse('Hi'); askcard.ask({Q}); print(sorted(sys.modules))"
    loaded = run(code, input="a\n").stdout.splitlines()[-1]
    assert "'askcard.parsing'" in loaded
    assert not any(name in loaded for name in ("IPython", "anywidget", "ipywidgets", "'zmq"))
    assert "prompt_toolkit" not in loaded


def in_a_terminal(code, redirect="", term="xterm"):
    line = f"TERM={term} exec {shlex.join(command(code))} {redirect}"
    return pexpect.spawn("sh", ["-c", line], encoding="utf-8", timeout=60)


def test_a_line_typed_too_late_does_not_answer_the_next_question():
    code = (
        "import select; askcard.confirm('Keep a backup?', timeout=0)\n"
        "select.select([0], [], []); print('=>', askcard.confirm('Delete all?'))"
    )
    with in_a_terminal(code, term="dumb") as script:
        script.expect("Timed out")
        script.sendline("yes")
        script.expect("Delete all")
        script.sendline("no")
        script.expect("=> (True|False)")
        assert script.match[1] == "False"


@pytest.mark.parametrize(("errors", "term"), [("", "xterm"), ("2>&1", "xterm"), ("2>&1", "dumb")])
def test_the_question_reaches_the_terminal_when_output_is_redirected(tmp_path, errors, term):
    code = f"print(askcard.ask({Q}).value)"
    with in_a_terminal(code, f"> {tmp_path}/out {errors}", term) as script:
        script.expect("B. blue")
        script.sendline("b")
        script.expect(pexpect.EOF)
    assert (tmp_path / "out").read_text() == "blue\n"


@pytest.mark.parametrize(
    "code",
    [
        "with ThreadPoolExecutor(2) as pool: list(pool.map(askcard.confirm, ['A?', 'B?']))",
        "asyncio.run(asyncio.to_thread(askcard.confirm, 'A?'))",
        "asyncio.run(askcard.confirm_async('A?'))",
        "ThreadPoolExecutor().submit(askcard.confirm, 'A?').result()",
    ],
)
def test_ctrl_c_ends_a_script_whose_worker_is_asking(code):
    with in_a_terminal(code) as script:
        script.expect("\n> ")
        script.sendintr()
        assert "KeyboardInterrupt" in script.read()


def test_an_answer_survives_a_terminal_that_cannot_show_it():
    code = "print(askcard.ask('Which 😀?', options=['red']).value)"
    result = run(code, input="a\n", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert result.stdout.endswith("red\n"), result.stderr


def test_a_line_that_the_terminal_has_cut_is_not_sent():
    with in_a_terminal("print('=>', askcard.ask('Notes?').value)", term="dumb") as script:
        script.expect("\n> ")
        script.sendline("x" * 5000)
        script.expect("Not sent")
        script.sendline("short")
        script.expect("=> short")
