"""Scripts: a terminal, piped input, and input that has ended."""

import os
import pty
import subprocess
import sys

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
