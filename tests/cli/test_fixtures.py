import pytest

from tests.explorer.samples import CACHE, REPORT, write_fixture, write_one_of_each


def test_the_table(run, tmp_path):
    result = run("fixtures", write_one_of_each(tmp_path))
    _, *rows, _, totals = result.stdout.splitlines()
    assert [row.split()[:3] for row in rows] == [
        ["passing", "cache", "1"],
        ["failing", "changed", "1"],
        ["pending", "gap", "0"],
        ["broken", "torn", "-"],
    ]
    assert "Valkey" in rows[1]
    assert "needs a mind reader" in rows[2]
    assert totals == "1 passing, 1 failing, 1 pending, 1 broken"


@pytest.mark.parametrize(
    ("name", "exit_code"), [("cache", 0), ("gap", 0), ("changed", 1), ("torn", 1)]
)
def test_the_exit_code(run, tmp_path, name, exit_code):
    for path in list(write_one_of_each(tmp_path / "fixtures").iterdir()):
        if path.stem != name:
            path.unlink()
    assert run("fixtures").exit_code == exit_code


@pytest.mark.parametrize(("folder", "cause"), [("nowhere", "not a folder"), (".", "no fixtures")])
def test_nothing_to_check_is_no_pass(run, folder, cause):
    result = run("fixtures", folder)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_baseline_catches_what_the_expectation_lets_through(run, tmp_path):
    write_fixture(tmp_path, "cache")
    assert run("fixtures", ".", "--update-baseline").exit_code == 0
    write_fixture(tmp_path, "cache", f"Hello.\n\n{CACHE}")
    write_fixture(tmp_path, "new")
    result = run("fixtures", ".")
    assert result.exit_code == 1
    for words in ("differs from the baseline", "not in the baseline", "--update-baseline"):
        assert words in result.stdout
    assert run("fixtures", ".", "--update-baseline").exit_code == 0
    assert run("fixtures", ".").exit_code == 0


def test_a_new_baseline_does_not_excuse_a_failure(run, tmp_path):
    write_fixture(tmp_path, "cache", REPORT)
    assert run("fixtures", ".", "--update-baseline").exit_code == 1


@pytest.mark.parametrize("damaged", ["baseline.json", "cache.md"])
def test_the_baseline_is_kept_while_a_file_is_damaged(run, tmp_path, damaged):
    write_fixture(tmp_path, "cache")
    run("fixtures", ".", "--update-baseline")
    (tmp_path / damaged).write_text("{")
    before = (tmp_path / "baseline.json").read_text()
    result = run("fixtures", ".", "--update-baseline")
    assert (result.exit_code, (tmp_path / "baseline.json").read_text()) == (1, before)
    assert "was not updated" in result.stdout
