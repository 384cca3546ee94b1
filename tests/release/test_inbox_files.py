"""An inbox as version 1 left it. Every later version must list it, and answer from it."""

import shutil
import sys

import pandas as pd
import pytest
from pydantic import BaseModel

from askcard import Session, read_log
from tests.release.scenes import FILES
from tests.support.inbox import command, listed

pytestmark = pytest.mark.filterwarnings("error")


class Training(BaseModel):
    epochs: int
    rate: float = 0.1


# What train.py asked. The first was answered after its job had ended, and the rest were not.
ASKINGS = [
    lambda session, **more: session.choose("Folds?", [5, 10], key="folds", **more),
    lambda session, **more: session.ask("Name?", show=pd.DataFrame({"auc": [0.93]}), **more).value,
    lambda session, **more: session.form(Training, **more),
    lambda session, **more: session.review(
        "Real?", [{"id": 1}, {"id": 2}], ["Keep", "Drop"], id="id", **more
    ),
]


def test_inbox_version_1(tmp_path, monkeypatch, log):
    folder = shutil.copytree(FILES / "inbox-v1", tmp_path / "questions")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.modules["__main__"], "__file__", "train.py", raising=False)
    assert [
        (row["question"], row["where"], row["answered"]) for row in listed(folder, "--all")
    ] == [
        ("Folds?", "train.py", True),
        ("Name?", "train.py", False),
        ("Training", "train.py", False),
        ("Real?", "train.py", False),
    ]
    result = command("answer", folder, typed="orders\n1: 30\nkeep\ndrop\n")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "0.93" in result.stdout
    session = Session(inbox=folder, record=log)
    folds, name, training, rows = (ask(session, timeout=0) for ask in ASKINGS)
    assert (folds, name, training) == (10, "orders", Training(epochs=30))
    assert [row["verdict"] for row in rows] == ["Keep", "Drop"]
    assert read_log(log)[0]["author"] == "the data team"
    assert list(folder.iterdir()) == []
