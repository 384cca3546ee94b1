"""Real papermill, joblib and a terminal. Dask is in tests/heavy."""

import os
import shlex
import sys

import nbformat
import pexpect
import pytest

from tests.support.inbox import answer, command, process, waiting
from tests.support.kernelspecs import NEWEST, write_kernelspecs
from tests.support.lab import write_notebook


def test_papermill_waits_and_says_so(tmp_path, folder):
    write_kernelspecs(tmp_path / "data")
    code = "import askcard\ns = askcard.Session(inbox='questions')\n"
    code += "print('=>', s.choose('Folds?', [5, 10]))"
    write_notebook(tmp_path / "train.ipynb", [code])
    env = {**os.environ, "JUPYTER_DATA_DIR": str(tmp_path / "data")}
    del env["PYTEST_CURRENT_TEST"]  # ipykernel redirects standard error only without it
    arguments = ["-m", "papermill", "-k", NEWEST, "-l", "python", "train.ipynb", "out.ipynb"]
    with process(tmp_path, *arguments, env=env) as job:
        (question,) = waiting(folder)
        assert question.where == "train.ipynb"
        assert any(f"askcard answer {folder} {question.id}" in line for line in job.stderr)
        answer(folder, "10", "--author", "Kim")
        job.communicate()
        assert job.returncode == 0
    outputs = str(nbformat.read(tmp_path / "out.ipynb", 4).cells[0].outputs)
    assert "Answered by Kim through the inbox" in outputs
    assert "=> 10" in outputs


def test_joblib_workers_each_get_their_own_answer(tmp_path, folder, log):
    (tmp_path / "fit.py").write_text("""
import askcard, joblib
session = askcard.Session(inbox="questions", record="answers.jsonl")
def fit(session, shard):
    return session.ask(f"Depth of shard {shard}?", type=int).value
print("=>", joblib.Parallel(2)(joblib.delayed(fit)(session, shard) for shard in (3, 4)))
""")
    with process(tmp_path, "fit.py") as job:
        for question in waiting(folder, 2):
            assert question.where.endswith("fit.py")
            command("answer", folder, question.id, question.summary[-2] + "0")
        assert "=> [30, 40]" in job.communicate()[0]
    assert len(log.read_text().splitlines()) == 2


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_the_terminal_and_the_inbox_both_ask_and_the_first_answer_wins(tmp_path, folder, term):
    code = """
import askcard
session = askcard.Session(inbox="questions")
print("=>", session.ask("First?").value, session.ask("Second?").value)
"""
    env = {**os.environ, "TERM": term}
    with pexpect.spawn(sys.executable, ["-c", code], cwd=tmp_path, env=env, timeout=60) as terminal:
        terminal.expect_exact("> ")
        answer(folder, "far", "--author", "Kim")
        terminal.expect_exact("Answered first by Kim through the inbox")
        terminal.expect_exact("Second?")
        terminal.expect_exact("> ")
        waiting(folder)
        terminal.send("near\r")
        terminal.expect_exact("=> far near")
    assert list(folder.iterdir()) == []


def test_a_job_in_the_background_of_a_shell_is_not_stopped(tmp_path, folder):
    code = "import askcard; print('=>', askcard.Session(inbox='questions').ask('Name?').value)"
    line = f"{shlex.join([sys.executable, '-c', code])} & wait"
    with pexpect.spawn("bash", ["--norc", "-mc", line], cwd=tmp_path, timeout=60) as shell:
        shell.expect_exact("askcard is waiting")
        answer(folder, "orders")
        shell.expect_exact("=> orders")
