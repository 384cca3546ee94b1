import json

import pytest

from askcard import fixtures
from askcard.fixtures import Fixture
from askcard.fixtures.cases import read_folder
from tests.explorer.samples import (
    CACHE,
    CACHE_QUESTION,
    REPORT,
    write_baseline,
    write_fixture,
    write_one_of_each,
)


@pytest.fixture
def folder(tmp_path):
    return write_one_of_each(tmp_path / "cases")


@pytest.fixture
def person(explore, folder):
    return explore(folder)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def save_as(person, name):
    person.enter("Name", name)
    person.press("Save as new")


def test_a_typed_note_is_not_dropped_by_saving(person, folder):
    before = contents(folder)
    person.enter("Message", CACHE)
    person.enter("Note", "seen in a chat")
    save_as(person, "noted")
    assert "cannot be pending" in person.text
    assert contents(folder) == before


def test_the_playground_saves_into_a_new_folder(explore, tmp_path):
    person = explore()
    person.enter("Message", CACHE)
    person.enter("Strict", True)
    person.enter("About", "Lettered")
    save_as(person, "cache")
    saved = fixtures.load(tmp_path / "fixtures/cache.md")
    assert saved == Fixture(CACHE, about="Lettered", strict=True, questions=[CACHE_QUESTION])
    assert (person.status, person.names) == ("passing", ["cache"])


def test_a_copy_expects_its_own_parse_and_leaves_the_original(person, folder):
    original = (folder / "cache.md").read_bytes()
    person.enter("Message", REPORT)
    save_as(person, "report")
    assert fixtures.load(folder / "report.md").questions == ()
    assert (folder / "cache.md").read_bytes() == original


def test_a_written_expectation_is_saved_as_written(person, folder):
    person.enter("Expected JSON", "[]")
    save_as(person, "wanted")
    assert (fixtures.load(folder / "wanted.md").questions, person.status) == ((), "failing")


@pytest.mark.parametrize("action", ["Update expectation", "Save as new"])
def test_a_file_is_replaced_only_after_confirmation(person, folder, action):
    before = contents(folder)
    person.open("changed")
    person.enter("Name", "changed")
    person.press(action)
    assert "Replace changed.md?" in person.text
    person.press("Cancel")
    assert contents(folder) == before
    person.press(action)
    person.press("Replace")
    assert fixtures.load(folder / "changed.md").questions[0].options == ("Redis", "Valkey")
    assert "passing (2)" in person.choices("Status")


def test_an_edit_withdraws_the_confirmation(person, folder):
    before = contents(folder)
    person.open("changed")
    person.press("Update expectation")
    replace = person.control("Replace")
    person.enter("Message", REPORT)
    replace.click()
    assert contents(folder) == before


def test_pending_needs_a_note_and_keeps_the_expectation(person, folder):
    person.open("changed")
    person.press("Mark pending")
    assert "Write a note first" in person.text
    person.enter("Note", "misreads the label")
    person.press("Mark pending")
    person.press("Replace")
    saved = fixtures.load(folder / "changed.md")
    assert (saved.pending, person.status) == ("misreads the label", "pending")
    assert saved.questions[0].options == ("Redis", "Memcached")


def test_a_new_message_is_pending_once_it_says_what_it_should_give(person, folder):
    person.press("New message")
    for label, value in {"Message": REPORT, "Name": "wish", "Note": "one day"}.items():
        person.enter(label, value)
    person.press("Mark pending")
    assert "cannot be pending" in person.text
    person.enter("Expected JSON", json.dumps([CACHE_QUESTION]))
    person.press("Mark pending")
    assert fixtures.check(fixtures.load(folder / "wish.md")).status == "pending"


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "/tmp/out", "..", ".hidden", "", "a\0"])
def test_no_name_escapes_the_folder(person, tmp_path, name):
    before = contents(tmp_path)
    save_as(person, name)
    assert "ax-error" in person.markup
    assert contents(tmp_path) == before


def test_a_link_does_not_lead_out_of_the_folder(person, folder, tmp_path):
    (folder / "link.md").symlink_to(tmp_path / "outside.md")
    save_as(person, "link")
    assert "leads out of the folder" in person.text
    assert not (tmp_path / "outside.md").exists()


@pytest.mark.parametrize(
    ("label", "value", "cause"),
    [
        ("Message", " ", "no message"),
        ("Streamed %", 50, "cut short"),
        ("Expected JSON", "[{", "not valid JSON"),
        ("Expected JSON", "{}", "must be a list"),
        ("Expected JSON", '[{"txet": "?"}]', "txet"),
        ("Name", "torn", "torn.md: is not valid JSON"),
    ],
)
def test_what_cannot_be_saved_says_why_and_stays(person, folder, label, value, cause):
    before = contents(folder)
    person.enter("Name", "new")
    person.enter(label, value)
    person.press("Save as new")
    assert cause in person.text
    assert (contents(folder), person.control(label).value) == (before, value)


def test_saving_adds_its_own_entry_to_the_baseline_and_accepts_no_other(explore, tmp_path):
    write_fixture(tmp_path, "cache")
    write_fixture(tmp_path, "drifted")
    write_baseline(tmp_path)
    write_fixture(tmp_path, "drifted", f"Hello.\n\n{CACHE}")
    save_as(explore(tmp_path), "copy")
    statuses = {case.name: case.outcome.status for case in read_folder(tmp_path)}
    assert statuses == {"cache": "passing", "copy": "passing", "drifted": "failing"}


def update(person):
    person.press("Update expectation")
    person.press("Replace")


def edit_outside(path, old, new):
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("reloads", [False, True])
def test_an_edit_made_outside_is_kept_beside_the_ones_made_here(person, folder, reloads):
    person.enter("About", "Mine")
    edit_outside(folder / "cache.md", "B. Memcached", "B. Valkey")
    if reloads:
        person.press("Reload")
    person.press("Update expectation")
    assert ("was changed outside" in person.text) != reloads
    assert "Valkey" in person.control("Message").value
    person.press("Replace")
    saved = fixtures.load(folder / "cache.md")
    assert (saved.about, saved.questions[0].options) == ("Mine", ("Redis", "Valkey"))


@pytest.mark.parametrize("action", ["Update expectation", "Save as new"])
def test_a_field_that_changed_on_both_sides_is_not_overwritten(person, folder, action):
    person.enter("Message", f"{CACHE} cluster")
    edit_outside(folder / "cache.md", "B. Memcached", "B. Valkey")
    before = contents(folder)
    person.press("Reload")
    person.enter("Name", "cache")
    person.press(action)
    assert "Its message was changed here too" in person.text
    assert contents(folder) == before
    save_as(person, "mine")
    assert fixtures.load(folder / "mine.md").message == f"{CACHE} cluster"


def test_an_edit_made_while_the_confirmation_waits_is_not_overwritten(person, folder):
    person.press("Update expectation")
    edit_outside(folder / "cache.md", "Two lettered", "Two plain")
    person.press("Replace")
    assert "Nothing is saved" in person.text
    update(person)
    assert fixtures.load(folder / "cache.md").about == "Two plain options"


@pytest.mark.parametrize(("name", "status"), [("cache", "failing"), ("gap", "pending")])
def test_an_update_keeps_a_typed_expectation(person, folder, name, status):
    person.open(name)
    person.enter("Expected JSON", '[{"text": "Wanted?"}]')
    update(person)
    assert fixtures.load(folder / f"{name}.md").questions[0].text == "Wanted?"
    assert person.status == status


def test_a_copy_of_a_gap_is_pending_and_an_update_ends_it(person, folder):
    person.open("gap")
    save_as(person, "copy")
    assert fixtures.load(folder / "copy.md") == fixtures.load(folder / "gap.md")
    person.press("Update expectation")
    assert "expect no card and no longer be pending" in person.text
    person.press("Replace")
    assert fixtures.load(folder / "copy.md") == Fixture(REPORT)


DATABASE = "Which database should I use?\n\nA. Postgres\nB. SQLite"


@pytest.mark.parametrize("steps", [[DATABASE], ["", DATABASE], ["W", "", DATABASE]])
def test_a_pasted_message_takes_nothing_from_the_case_below_it(person, folder, steps):
    person.open("gap")
    person.enter("About", "Mine")
    person.enter("Name", "database")
    for message in steps:
        person.enter("Message", message)
    assert (person.status, person.control("Note").value) == ("card", "")
    person.press("Save as new")
    question = {"text": "Which database should I use?", "options": ["Postgres", "SQLite"]}
    assert fixtures.load(folder / "database.md") == Fixture(DATABASE, questions=[question])
    person.open("gap")
    assert (person.control("Message").value, person.control("About").value) == (REPORT, "Mine")


@pytest.mark.parametrize(
    "message", [CACHE[:20], f"{REPORT * 9}\n\n{CACHE}", CACHE.replace("R", "")]
)
def test_a_trimmed_or_extended_message_is_still_its_case(person, message):
    person.enter("Message", message)
    assert "Memcached" in person.control("Expected JSON").value
    assert "cache (edited)" in person.choices("Cases")[0]


def test_an_unsaved_message_is_set_aside_with_its_expectation(person, folder):
    person.press("New message")
    person.enter("Message", CACHE)
    person.enter("Expected JSON", "[]")
    person.enter("Message", DATABASE)
    assert "Postgres" in person.control("Expected JSON").value
    person.press("Reload")
    person.open("unsaved-1")
    save_as(person, "first")
    assert fixtures.load(folder / "first.md") == Fixture(CACHE)
    assert "unsaved-1" not in person.names


@pytest.mark.parametrize(
    "second", [DATABASE, CACHE.replace("Redis\nB. Memcached", "Disk\nB. Tape")]
)
def test_a_second_paste_keeps_an_unsaved_first_message(explore, second):
    person = explore()
    person.enter("Message", CACHE)
    person.enter("Message", second)
    assert (person.control("Message").value, person.names) == (second, ["unsaved-1"])
    person.open("unsaved-1")
    assert person.control("Message").value == CACHE


def test_typing_a_new_message_sets_nothing_aside(explore):
    person = explore()
    for message in ("W", "", *(CACHE[:end] for end in range(len(CACHE))), CACHE[:30]):
        person.enter("Message", message)
    assert "unsaved" not in person.text
    assert "0 cases" in repr(person.widget)


def test_after_replace_the_new_text_is_shown_and_edits_to_the_old_are_kept(person):
    person.enter("Message", f"{CACHE} cluster")
    person.enter("Message", DATABASE)
    save_as(person, "cache")
    person.press("Replace")
    assert (person.control("Message").value, person.status) == (DATABASE, "passing")
    person.open("unsaved-1")
    assert person.control("Message").value == f"{CACHE} cluster"


def test_a_file_replaced_by_another_path_is_listed_once(explore, folder):
    person = explore(folder / "cache.md")
    person.enter("Message", DATABASE)
    person.enter("Folder", "cases/../cases")
    save_as(person, "cache")
    person.press("Replace")
    assert (person.names, person.status) == (["cache"], "passing")


@pytest.mark.parametrize("action", ["Save as new", "Mark pending"])
def test_a_double_click_saves_once_and_says_so(person, action):
    person.open("gap")
    person.enter("Name", "copy")
    person.press(action)
    person.press(action)
    assert "Saved" in person.text
    assert "ax-error" not in person.markup
