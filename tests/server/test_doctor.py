import json

import pytest
from click.testing import CliRunner

from askcard.cli import doctor, main

MANAGER = "@jupyter-widgets/jupyterlab-manager"


def examine(jupyter, served=("anywidget", MANAGER), disabled=(), flags=()):
    config = {
        "federated_extensions": [{"name": name} for name in served],
        "disabledExtensions": disabled,
        "token": jupyter.token,
    }
    script = f'<script id="jupyter-config-data" type="application/json">{json.dumps(config)}'
    jupyter.pages["/lab"] = f"<html>{script}</script></html>"
    result = CliRunner().invoke(main, ["doctor", *flags], catch_exceptions=False)
    assert jupyter.token not in result.output
    return result.exit_code, result.stdout


def test_a_sound_set_up(jupyter):
    status, report = examine(jupyter)
    assert (status, report.splitlines()[-1]) == (0, "A card can be shown.")


@pytest.mark.parametrize(
    ("fault", "cure"),
    [
        ({"served": [MANAGER]}, "`pip install anywidget`"),
        ({"served": []}, "`pip install anywidget jupyterlab_widgets`"),
        ({"disabled": ["anywidget"]}, "`jupyter labextension enable anywidget`"),
        ({"flags": ["--ask"]}, "No notebook is running"),
    ],
)
def test_a_fault_comes_with_its_cure(jupyter, fault, cure):
    status, report = examine(jupyter, **fault)
    assert status == 1
    assert cure in report


@pytest.mark.parametrize(
    ("version", "status", "words"),
    [
        ("", 1, "no ipykernel"),
        ("6.9.2", 1, "too old"),
        ("6.17.1", 0, "while no cell"),
        ("8.0.0a1", 0, "newer"),
    ],
)
def test_the_kernels_version(jupyter, monkeypatch, version, status, words):
    monkeypatch.setattr(doctor, "_version", lambda _: version)
    code, report = examine(jupyter)
    assert code == status
    assert words in report


def test_what_could_not_be_checked_is_not_called_sound(jupyter):
    jupyter.refusal = 403
    assert examine(jupyter)[1].endswith("Its page was not checked.\nNo problem was found.\n")
    (jupyter.folder / "jpserver-1.json").unlink()
    assert "No Jupyter server is running" in examine(jupyter)[1]
