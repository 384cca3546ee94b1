import json
import threading

import pytest

from askcard import AskError, explain
from askcard.fixtures import cases
from tests.explorer.samples import CACHE, REPORT, write_fixture, write_one_of_each


@pytest.fixture
def person(explore, tmp_path):
    return explore(write_one_of_each(tmp_path))


def write_messages(path, count):
    rows = [
        {"id": n, "message": f"Step {n}.\n\n{REPORT if n % 3 else CACHE}"} for n in range(count)
    ]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_each_status_has_its_count_and_its_cases(person):
    assert person.choices("Status") == [
        "all (4)",
        "passing (1)",
        "failing (1)",
        "pending (1)",
        "broken (1)",
    ]
    for status, name in {"passing": "cache", "failing": "changed", "pending": "gap"}.items():
        person.enter("Status", status)
        assert person.names == [name]


def test_the_filters_and_the_search_narrow_each_other(person):
    (pattern,) = (attempt.pattern for attempt in explain(CACHE).attempts if attempt.fired)
    person.enter("Pattern", pattern)
    assert person.names == ["cache", "changed"]
    assert "pending (0)" in person.choices("Status")
    person.enter("Search", "VALKEY redis")
    assert person.names == ["changed"]
    assert f"{pattern} (1)" in person.choices("Pattern")
    person.enter("Search", "(")
    person.enter("Status", "passing")
    assert "No case matches" in person.text


def test_a_broken_fixture_shows_its_error_until_it_is_mended(person, tmp_path):
    person.open("torn")
    assert person.status == "broken"
    assert "is not valid JSON" in person.text
    assert not person.cards
    (tmp_path / "torn.md").unlink()
    write_fixture(tmp_path, "torn")
    person.press("Reload")
    assert person.status == "passing"


def test_edits_outlast_browsing_a_reload_and_the_file_itself(person, tmp_path):
    person.enter("Message", f"{CACHE}\nC. Half a thought")
    person.open("gap")
    (tmp_path / "cache.md").unlink()
    person.press("Reload")
    assert any("cache (edited)" in label for label in person.choices("Cases"))
    person.open("cache")
    assert person.control("Message").value == f"{CACHE}\nC. Half a thought"
    person.press("Revert")
    assert person.control("Message").value == CACHE


def test_pages(explore, tmp_path):
    person = explore(write_messages(tmp_path / "log.jsonl", 60))
    assert person.control("Previous page").disabled
    person.press("Next page")
    assert person.names == [str(n) for n in range(50, 60)]
    assert "51–60 of 60" in person.text
    person.open("55")
    assert person.control("Message").value.startswith("Step 55.")
    person.enter("Status", "card")
    assert person.names == [str(n) for n in range(0, 60, 3)]


def test_a_large_file_can_be_used_before_it_is_all_parsed(explore, tmp_path, monkeypatch):
    monkeypatch.setattr("askcard.explorer.listing.FOREGROUND_SECONDS", 0)
    is_stalled, may_finish, has_finished = (threading.Event() for _ in range(3))
    explain_fixture = cases.explain_fixture

    def stall(fixture):
        if fixture.message.startswith("Step 100."):
            is_stalled.set()
            assert may_finish.wait(60)
        return explain_fixture(fixture)

    monkeypatch.setattr(cases, "explain_fixture", stall)
    person = explore(write_messages(tmp_path / "log.jsonl", 3000))
    assert is_stalled.wait(60)
    person.enter("Search", "2997")
    person.open("2997")
    assert person.status == "card"
    assert person.control("Status").disabled
    assert "Parsing 3,000 cases" in person.text

    person.enter("Search", "")
    person.control("Status").observe(lambda _: has_finished.set(), "options")
    may_finish.set()
    assert has_finished.wait(120)
    assert person.choices("Status") == ["all (3,000)", "card (1,000)", "no card (2,000)"]


@pytest.mark.parametrize(("path", "cause"), [("nowhere", "cannot be read"), (3, "got 3")])
def test_a_bad_path(explore, path, cause):
    with pytest.raises(AskError, match=cause):
        explore(path)
