"""nbconvert, papermill and nbval: nobody can answer, and the caller hears so at once."""

import json
import os
import subprocess
import sys

import pytest

from tests.log.notebook import CellRun
from tests.support.kernelspecs import NEWEST, write_kernelspecs
from tests.support.lab import write_notebook

RUNNERS = {
    "nbconvert": ["nbconvert", "--execute", "--to", "html", "ask.ipynb"],
    "papermill": ["papermill", "-k", NEWEST, "-l", "python", "ask.ipynb", "out.ipynb"],
    "nbval": ["pytest", "--nbval-lax", "ask.ipynb"],
}


@pytest.mark.parametrize("arguments", RUNNERS.values(), ids=RUNNERS)
def test_a_waiting_ask_fails_the_run(tmp_path, arguments):
    write_kernelspecs(tmp_path / "data")
    write_notebook(tmp_path / "ask.ipynb", ["import askcard\naskcard.ask('Which?')"])
    result = subprocess.run(
        [sys.executable, "-m", *arguments],
        cwd=tmp_path,
        env={**os.environ, "JUPYTER_DATA_DIR": str(tmp_path / "data")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode != 0
    assert "Nobody can answer while this cell runs" in result.stdout + result.stderr


def test_papermill_replays_the_answer_of_the_notebook_that_it_runs(tmp_path):
    write_kernelspecs(tmp_path / "data")
    code = "import askcard\nprint(askcard.Session(record='log.jsonl').ask('Which?').value)"
    for name in ("ask", "copy"):
        notebook = tmp_path / f"{name}.ipynb"
        write_notebook(notebook, [code])
        id = json.loads(notebook.read_text())["cells"][0]["id"]
        run = CellRun(tmp_path / "log.jsonl", id, code, notebook=notebook)
        run.answer("Which?", f"from {name}", refresh=True)
    environment = {**os.environ, "JUPYTER_DATA_DIR": str(tmp_path / "data")}
    command = [sys.executable, "-m", *RUNNERS["papermill"]]
    subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert "from ask" in (tmp_path / "out.ipynb").read_text()
