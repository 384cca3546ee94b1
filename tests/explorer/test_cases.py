import json

import pytest

from askcard import AskError
from askcard.explorer.widget import read_cases
from tests.explorer.samples import CACHE, REPORT, write_fixture


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "messages.jsonl"
    path.write_bytes(text.encode(encoding))
    return read_cases(path).cases


@pytest.mark.parametrize(
    "row",
    [
        CACHE,
        {"message": CACHE},
        {"text": CACHE.replace("\n", "\r\n")},
        {"role": "assistant", "content": CACHE},
        {"message": {"content": [{"type": "tool_use"}, {"type": "text", "text": CACHE}]}},
    ],
)
def test_the_shapes_of_a_line(tmp_path, row):
    (case,) = read(tmp_path, json.dumps(row))
    assert (case.name, case.fixture.message, case.outcome.status) == ("line-1", CACHE, "card")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    cases = read(tmp_path, '"café\u2028au lait"\r\n\r\n\ufeff"joined"\r\n', encoding)
    assert [case.fixture.message for case in cases] == ["café\u2028au lait", "joined"]


def test_comments_and_fences_are_passed_over(tmp_path):
    (case,) = read(tmp_path, '```jsonl\n# exported\n// by hand\n"Hello"\n```')
    assert (case.name, case.fixture.message) == ("line-4", "Hello")


def test_one_json_array_is_read_item_by_item(tmp_path):
    good, bad = read(tmp_path, json.dumps([{"text": CACHE}, 7], indent=2))
    assert (good.name, good.fixture.message) == ("item-1", CACHE)
    assert bad.error.startswith("item 2: must be a string")


def test_a_repeated_id_still_names_one_case(tmp_path):
    line = json.dumps({"id": 7, "message": REPORT}) + "\n"
    assert [case.name for case in read(tmp_path, line * 2)] == ["7", "7-line-2"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"message": "cut', "line 1: is not valid JSON"),
        ("[" * 100_000, "line 1: is not valid JSON"),
        ('{"body": "x"}', 'line 1: must be a string, or an object with "message"'),
        ('"\\ud83d"', "half a character"),
        (json.dumps("x" * 300_000), "256 KiB"),
    ],
    ids=["cut", "deep", "no-message", "surrogate", "huge"],
)
def test_a_bad_line_is_listed_and_the_others_load(tmp_path, line, cause):
    bad, good = read(tmp_path, f"{line}\n{json.dumps(REPORT)}")
    assert (bad.outcome.status, good.outcome.status) == ("broken", "no card")
    assert cause in bad.outcome.note


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "cannot be read"),
        (b"\x89PNG\0", "save it as UTF-8"),
        (b"Hi", "JSON Lines"),
        (b"\n", "empty"),
    ],
)
def test_a_file_without_messages_is_refused(tmp_path, data, cause):
    path = tmp_path / "file"
    if data:
        path.write_bytes(data)
    with pytest.raises(AskError, match=cause):
        read_cases(path)


def test_a_damaged_baseline_is_listed_and_the_cases_load(tmp_path):
    write_fixture(tmp_path, "cache")
    (tmp_path / "baseline.json").write_text("{")
    statuses = {case.name: case.outcome.status for case in read_cases(tmp_path).cases}
    assert statuses == {"baseline.json": "broken", "cache": "passing"}


def test_indented_records_are_read_one_after_another_and_damage_names_its_line(tmp_path):
    record = json.dumps({"text": CACHE}, indent=2)
    cases = read(tmp_path, f"```json\n{record}\n// next\n{record}\n```")
    assert [(c.name, c.fixture.message) for c in cases] == [("line-2", CACHE), ("line-6", CACHE)]
    with pytest.raises(AskError, match=r"not valid JSON .*line 5"):
        read(tmp_path, f'{record}\n{{\n  "text" "x"\n}}')


def test_one_fixture_opens_alone_and_its_extension_may_be_in_capitals(tmp_path):
    write_fixture(tmp_path, "other")
    path = write_fixture(tmp_path, "cache").rename(tmp_path / "cache.MD")
    assert [case.name for case in read_cases(tmp_path).cases] == ["cache", "other"]
    assert [case.outcome.status for case in read_cases(path).cases] == ["passing"]
