import pytest

from askcard import fixtures
from askcard.fixtures import Fixture, FixtureError
from askcard.parsing import parse

MESSAGE = "Which colour?\nA. Red\nB. Blue"
CASE = Fixture(message=MESSAGE, questions=fixtures.questions_of(parse(MESSAGE)))


@pytest.mark.parametrize("message", ["", MESSAGE, "\n  x\n\n", "---\na\n---\n", "\ufeff哪个？"])
def test_a_saved_case_loads_unchanged(tmp_path, message):
    case = Fixture(
        message=message, strict=True, scope="questions", pending="a\n---\nb", asking=False
    )
    fixtures.save(case, tmp_path / "new" / "case.md")
    assert fixtures.load(tmp_path / "new" / "case.md") == case


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_loads_the_same(tmp_path, encoding):
    path = tmp_path / "case.md"
    fixtures.save(CASE, path)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert fixtures.load(path) == CASE


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"Which?", "between two --- lines"),
        (b'---\n{"version": 1,}\n---\nx', "not valid JSON.*line 2"),
        (b"---\n[]\n---\nx", '"version": 1'),
        (b'---\n{"version": 2}\n---\nx', "upgrade askcard"),
        (b'---\n{"version": 1}\n---\nx', 'lacks "questions"'),
        (b'---\n{"version": 1, "questions": [], "stric": true}\n---\nx', "did you mean 'strict'"),
        (b'---\n{"version": 1, "questions": [{}]}\n---\nx', r"questions\[0\].text: is required"),
        (b"\xff\x00\x01", "not UTF-8"),
    ],
)
def test_a_broken_file_is_named_and_never_overwritten(tmp_path, content, complaint):
    path = tmp_path / "broken.md"
    path.write_bytes(content)
    with pytest.raises(FixtureError, match=f"broken.md: .*{complaint}"):
        fixtures.load(path)
    with pytest.raises(FixtureError):
        fixtures.save(CASE, path, overwrite=True)
    assert path.read_bytes() == content


def test_overwriting_must_be_asked_for(tmp_path):
    path = tmp_path / "case.md"
    fixtures.save(Fixture(message="x"), path)
    with pytest.raises(FixtureError, match="exists already"):
        fixtures.save(CASE, path)
    fixtures.save(CASE, path, overwrite=True)
    assert fixtures.load(path) == CASE


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", ".hidden", "README", "x" * 61])
def test_a_name_stays_in_the_folder(tmp_path, name):
    with pytest.raises(FixtureError, match="cannot name"):
        fixtures.path_for(tmp_path, name)


@pytest.mark.parametrize(
    ("change", "status", "problem"),
    [
        ({}, "passing", ""),
        ({"message": "Done."}, "failing", "expected 1 question(s), got 0"),
        ({"message": MESSAGE + " (recommended)"}, "failing", "question 1, recommended"),
        ({"asking": False}, "failing", "is_asking"),
        ({"message": "x" * 300_000}, "failing", "refused"),
        ({"message": "Done.", "pending": "a gap"}, "pending", "got 0"),
        ({"pending": "a gap"}, "failing", "now passes"),
    ],
)
def test_check(change, status, problem):
    result = fixtures.check(CASE.model_copy(update=change))
    assert result.status == status
    assert problem in result.note


def test_the_baseline_sees_what_the_expectation_does_not(tmp_path):
    fixtures.save_baseline(tmp_path, {"case": fixtures.snapshot(parse(MESSAGE))})
    baseline = fixtures.load_baseline(tmp_path)
    changed = fixtures.check(CASE.model_copy(update={"message": f"Hello.\n\n{MESSAGE}"}))
    assert changed.status == "passing"
    assert "differs" in fixtures.baseline_problem(baseline, "case", changed)
    assert "not in" in fixtures.baseline_problem(baseline, "new", changed)
    assert fixtures.baseline_problem(baseline, "case", fixtures.check(CASE)) == ""


def test_a_newer_baseline_is_left_alone(tmp_path):
    path = tmp_path / fixtures.BASELINE_NAME
    path.write_text('{"version": 9}')
    with pytest.raises(FixtureError, match="upgrade"):
        fixtures.save_baseline(tmp_path, {})
    assert path.read_text() == '{"version": 9}'
