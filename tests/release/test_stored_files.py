"""Files that released versions have stored. Every later version must open them whole."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import askcard
from askcard import Option, Question, Request, Response, Session, decisions
from askcard.cli import main
from askcard.log import read_log
from askcard.session import preferences
from tests.log.notebook import CellRun, said_in
from tests.release.scenes import ANSWERS, CELL, EVERY_FIELD, FILES, LONG, MESSAGE, ask_with_grounds

SAMPLES = Path(__file__).parents[1] / "samples"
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
    assert_replayed_only_in_its_own_words(path, "moved and refreshed")


def test_settings_version_1(config_dir):
    shutil.copy(SAMPLES / "settings-v1.json", config_dir / "settings.json")
    saved = preferences.load()
    assert (saved.active_profile, saved.footer_shown) == ("batch", True)
    assert saved.profile("default").permission == "unless_auto_approve"
    assert saved.profile() == preferences.Profile(
        permission="never", chime=True, raised=False, stable_position=False, hint=False
    )


def replaying(path):
    return Session(record=path, answerer=lambda request: pytest.fail(f"asked {request}"))


def assert_replayed_only_in_its_own_words(path, key):
    same, reworded = (Question(text, options=["b", "a"]) for text in ("Which?", "Reworded?"))
    assert CellRun(Path(path)).replay(same, key=key) == "b"
    assert said_in(CellRun(Path(path)).offer(reworded, key=key).answers) == "b"


def assert_every_answer_replays(path):
    with replaying(path) as session:
        response = session.ask(EVERY_FIELD)
        assert response.source == "replay"
        assert [(answer.selected, answer.custom) for answer in response.answers] == ANSWERS
        assert session.ask(MESSAGE).value == "Memcached"
        assert session.ask(Question("Delete?")).message == "not\ntoday"
        assert_replayed_only_in_its_own_words(path, "k")
        assert askcard.confirm("Drop it?", key="drop") is True
        assert "Größe" in session.recorded_text()


def add_an_answer(path):
    def person(request):
        answers = [askcard.Answer(request.questions[0], custom="später")]
        return Response(request, answers=answers, source="person")

    Session(record=path, answerer=person).ask(Question("When?"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_an_answer_log_replays_before_and_after_it_grows(encoding, tmp_path):
    path = shutil.copy(FILES / f"answers-{encoding}.jsonl", tmp_path)
    assert_every_answer_replays(path)
    add_an_answer(path)
    assert_every_answer_replays(path)
    assert replaying(path).ask(Question("When?")).value == "später"


def test_answer_log_version_2(tmp_path):
    path = Path(shutil.copy(FILES / "answers-v2.jsonl", tmp_path))
    assert_every_answer_replays(path)
    round_ = [Question("Test?", id="test"), Question("Train?", id="train")]
    assert [a.custom for a in replaying(path).ask(round_, key="split").answers] == ["20", "80"]
    cell = CellRun(path, "cell", "f()  # edited", notebook=tmp_path / "load.ipynb")
    assert [said_in(cell.offer("Keep?").answers) for _ in range(2)] == ["first", "second"]
    assert [
        (r["answer"], r["state"], r["author"]) for r in read_log(path) if not r["in_force"]
    ] == [
        ("a", "replaced", "data team"),
        ("Yes", "once", "data team"),
        ("gone", "withdrawn", "data team"),
    ]


def test_answer_log_version_3(tmp_path):
    path = Path(shutil.copy(FILES / "answers-v3.jsonl", tmp_path))
    assert_every_answer_replays(path)
    with replaying(path) as session:
        assert ask_with_grounds(session) == [
            True,
            "median",
            {"C": 0.1, "about": LONG},
            "b",
            "Done.",
        ]
    approval = read_log(path)[-1]
    assert approval["selected"] == '["Approve", "Edited"]'
    assert "db://me:••••••@old" in approval["call"]
    assert "db://me:••••••@new" in approval["custom"]


def test_a_log_that_was_padded_after_a_torn_line_loses_only_that_line(tmp_path):
    path = shutil.copy(FILES / "answers-utf-16-torn.jsonl", tmp_path)
    with pytest.warns(Warning, match="line 1"):
        assert_every_answer_replays(path)


def test_a_cell_that_asked_twice_is_offered_its_answers_in_order(kernel):
    shutil.copy(FILES / "answers-in-a-cell.jsonl", kernel.folder / "log.jsonl")
    cell = kernel.run(CELL, cell_id="asks")
    for pick in (1, 0):
        card = kernel.card()
        assert card.showing["offer"]["answers"][0]["state"]["picks"] == [pick]
        card.submit(pick)
    assert cell.ok().stdout == "b\na\n"


def test_saved_profiles_take_effect(config_dir):
    shutil.copy(FILES / "settings.json", config_dir)
    active = Session()
    assert (active.ask(MESSAGE).outcome, active.prepare("Hi")) == ("not_asked", "Hi")
    assert askcard.FORMAT_HINT in Session(profile="default").prepare("Hi")


def test_fixtures_and_their_baseline():
    result = CliRunner().invoke(main, ["fixtures", str(FILES / "fixtures")])
    assert result.exit_code == 0, result.output
    assert "2 passing, 0 failing, 1 pending, 0 broken" in result.output
    assert "never read" in result.output


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_half_decided_file_is_carried_on_in_its_own_encoding(encoding, line_end, tmp_path):
    path = Path(shutil.copy(FILES / f"research-{encoding}.md", tmp_path))
    before = path.read_bytes().decode(encoding)
    assert list(decisions.check(path).open) == ["TBD-3", "TBD-4", "TBD-5"]

    def answer(request):
        return "1A 2: decided: Wochenübersicht"

    report = decisions.resolve(path, Session(answerer=answer))
    assert (len(report.decided), len(report.open)) == (3, 0)
    after = path.read_bytes().decode(encoding)
    assert before[before.index("## Decided") :] in after
    assert after.startswith(before[: before.index("- [TBD-3]")])
    assert "[DEC-7] What to call the report: Wochenübersicht" in after
    assert after.count("\n") == after.count(line_end)
