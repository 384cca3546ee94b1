"""nbconvert, papermill and nbval: nobody can answer, and the caller hears so at once."""

import os
import subprocess
import sys

import pytest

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
