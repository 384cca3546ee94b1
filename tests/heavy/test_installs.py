"""The main job, from a built wheel and from a git URL of the last commit, without Node."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.kernelspecs import ROOT
from tests.support.lab import pick, press, start_lab

UV = ROOT / ".envs/uv/bin/uv"
JOB = r"""import askcard, pydantic
assert "site-packages" in askcard.__file__
said = askcard.ask("The loss is $x^2$. Should I drop those rows or impute the median?").value
number = askcard.choose("Which seed?", range(500))
form = askcard.form(pydantic.create_model("Run", name=(str, ...)))
approval = askcard.approve("run_sql", {"query": "SELECT 1"}, language="sql")
(row,) = askcard.review("Real?", [{"name": "Ada"}], ["Keep", "Drop"])
print(said, number, form, approval.approved, row["verdict"], askcard.__version__)"""


@pytest.fixture
def without_node(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    for program in ("node", "npm", "npx"):
        (folder / program).symlink_to(shutil.which("false"))
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


def uv(*words):
    subprocess.run([UV, "-q", *words], check=True)


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job(browser, without_node, tmp_path, source):
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--python", sys.executable, "--out-dir", tmp_path, ROOT)  # by way of the sdist
        (requirement,) = tmp_path.glob("*.whl")
    python = tmp_path / "env/bin/python"
    uv("venv", "--python", os.environ.get("ASKCARD_TEST_PYTHON", sys.executable), tmp_path / "env")
    uv("pip", "install", "--python", python, requirement, "jupyterlab")
    notices = {path.name for path in tmp_path.glob("env/lib/*/*/askcard-*/licenses/**/*")}
    assert {"LICENSE", "preact-license.txt"} <= notices

    Path(folder := tmp_path / "work").mkdir()
    with start_lab(browser, folder, python=str(python)) as lab, lab.closing_new_notebooks():
        notebook = lab.open(JOB, kernel="python3")
        notebook.run_all()
        card = notebook.card
        expect(card.locator("math")).to_be_visible()
        pick(card, "impute the median")
        press(card, "Submit")
        card.get_by_role("searchbox").fill("499")
        pick(card, "499")
        press(card, "Submit")
        expect(card).to_contain_text("Name")
        card.get_by_role("textbox").fill("first")
        press(card, "Submit")
        press(card, "Approve")
        card.get_by_role("radio", name="Drop").check()
        press(card, "Submit")
        printed = "impute the median 499 name='first' True Drop 0.3.0"
        expect(notebook.output(0)).to_contain_text(printed)
