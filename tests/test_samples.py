"""Files that released versions have stored. Every later version must open them whole."""

import shutil
from pathlib import Path

import pytest

from askcard import Option, Question, Request, Session, preferences

SAMPLES = Path(__file__).with_name("samples")
pytestmark = pytest.mark.filterwarnings("error")

ROUND = Request(
    [
        Question(
            "Which store?", options=["SQLite", Option("**Postgres**", marker="2")], header="DB"
        ),
        Question("Exports?", options=["CSV", "JSON"], multi=True, note="Any number."),
        Question("Threshold?", type=float, min=0, max=1),
        Question("Cache?", options=[Option("Redis", recommended=True), "None"]),
        Question("Name?"),
    ],
    before="Größe: 3 rows.",
)


def test_answer_log_version_1(tmp_path):
    path = shutil.copy(SAMPLES / "answers-v1.jsonl", tmp_path)
    session = Session(record=path, answerer=lambda request: pytest.fail(f"asked {request}"))
    assert [(a.selected, a.custom, a.status) for a in session.ask(ROUND).answers] == [
        (("**Postgres**",), "on staging", "answered"),
        (("CSV", "JSON"), "", "answered"),
        ((), "0.5", "answered"),
        (("Redis",), "", "defaulted"),
        ((), "", "skipped"),
    ]
    declined = session.ask(Question("Delete?"))
    assert (declined.outcome, declined.message) == ("declined", "not\ntoday")
    assert session.ask("Reworded?", options=["b", "a"], key="moved and refreshed").value == "b"


def test_settings_version_1(config_dir):
    shutil.copy(SAMPLES / "settings-v1.json", config_dir / "settings.json")
    saved = preferences.load()
    assert (saved.active_profile, saved.footer_shown) == ("batch", True)
    assert saved.profile("default").permission == "unless_auto_approve"
    assert saved.profile() == preferences.Profile(
        permission="never", chime=True, raised=False, stable_position=False, hint=False
    )
