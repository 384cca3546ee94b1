"""Where damage or a merge could hide a later answer, the question is asked, with the reason."""

import json

import pytest

from askcard import InvalidRequest, Session
from askcard.log import read_log
from tests.log.notebook import CellRun

pytestmark = pytest.mark.filterwarnings("ignore:In the answer log")

KEYS = pytest.mark.parametrize("key", [None, "k"])
NAMED = {"key": "k", "depends_on": ()}
MERGES = ["<<<<<<< HEAD\n{0}=======\n{1}>>>>>>> theirs\n", "{0}{1}", "{1}{0}"]


def overturned(log, key):
    """The log up to a change of mind, and that last line."""
    CellRun(log).answer("Delete?", "Yes", key=key).answer("Name?", "kept")
    before = log.read_bytes()
    CellRun(log).answer("Really delete?" if key else "Delete?", "No", key=key, refresh=True)
    return before, log.read_bytes().removeprefix(before)


@KEYS
def test_wherever_the_newest_line_is_torn_the_overturned_answer_is_not_replayed(log, key):
    before, line = overturned(log, key)
    for kept in range(1, len(line) - 1):
        log.write_bytes(before + line[:kept])
        run = CellRun(log)
        assert run.offer("Delete?", key=key).reason.startswith("Line 3 "), line[:kept]
        if b'"id"' in line[:kept]:
            assert run.replay("Name?") == "kept"
        assert "Delete" not in run.log.recap()


@KEYS
@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line[200:],
        lambda line: bytes(len(line)),
        lambda line: line.replace(b'"No"', b'"N\xf6"'),
        lambda line: line.replace(b'"submitted"', b'"sent"'),
        lambda line: line.replace(b'"version": 3', b'"version": 4'),
        lambda line: line[:20] + b'{"version": 2, "match": "other", "replaces": [], "id"',
    ],
)
def test_other_damage_hides_no_change_of_mind_and_a_new_answer_ends_the_doubt(log, key, spoil):
    before, line = overturned(log, key)
    log.write_bytes(before + spoil(line))
    CellRun(log).answer("Delete?", "No", key=key)
    assert CellRun(log).replay("Delete?", key=key) == "No"


@pytest.mark.parametrize("line", ["My answers", "# do not edit", "{}"])
def test_a_line_that_was_never_an_answer_casts_no_doubt(log, line):
    CellRun(log).answer("Name?", "kept")
    log.write_text(f"{log.read_text()}{line}\n")
    assert CellRun(log).replay("Name?") == "kept"


def branches(log, *changes):
    """The common lines, and those that each branch adds."""
    CellRun(log).answer("Delete?", "base", **NAMED).answer("Name?", "kept")
    base, sides = log.read_text(), []
    for text, said in changes:
        log.write_text(base)
        CellRun(log).answer(text, said, refresh=True, **(NAMED if "elete" in text else {}))
        sides.append(log.read_text().removeprefix(base))
    return base, sides


@pytest.mark.parametrize("merge", MERGES)
@pytest.mark.parametrize("words", ["Delete?", "Really delete?"])
def test_branches_that_disagree_are_asked_once(log, merge, words):
    base, sides = branches(log, ("Delete?", "Yes"), (words, "No"))
    log.write_text(base + merge.format(*sides))
    assert [row["state"] for row in read_log(log)][-2:] == ["in doubt", "in doubt"]
    run = CellRun(log)
    assert "disagree" in run.offer("Delete?", **NAMED).reason
    run.record("settled")
    assert run.replay("Name?") == "kept"
    assert CellRun(log).replay(words, **NAMED) == "settled"


@pytest.mark.parametrize("merge", MERGES)
@pytest.mark.parametrize("theirs", [("Delete?", "No"), ("Other?", "x")])
def test_branches_that_do_not_disagree_replay(log, merge, theirs):
    base, sides = branches(log, ("Delete?", "No"), theirs)
    log.write_text(base + merge.format(*sides))
    assert CellRun(log).replay("Delete?", **NAMED) == "No"


def test_a_torn_change_is_not_outranked_by_the_other_branchs_copy_of_the_old_answer(log):
    CellRun(log, "cell", "f()").answer("Delete?", "Yes")
    base = log.read_text()
    CellRun(log, "cell", "f()").answer("Delete?", "No", refresh=True)
    torn = log.read_text().removeprefix(base)[:90]
    log.write_text(base)
    assert CellRun(log, "cell", "edited()").replay("Delete?") == "Yes"
    log.write_text(log.read_text().replace(base, f"{base}{torn}\n"))
    assert CellRun(log, "cell", "edited()").offer("Delete?").reason.startswith("Line 2 ")


def test_the_order_of_lines_and_repeated_lines_change_nothing(log):
    overturned(log, None)
    log.write_text("".join(log.read_text().splitlines(keepends=True)[::-1] * 2))
    assert CellRun(log).replay("Delete?") == "No"
    assert len(read_log(log)) == 3


def test_a_line_that_was_edited_on_both_branches_is_asked(log):
    CellRun(log).answer("Name?", "a")
    line = log.read_text()
    log.write_text(MERGES[0].format(line, line.replace('"a"', '"b"')))
    assert "disagree" in CellRun(log).offer("Name?").reason


def test_an_edit_that_keeps_the_size_is_seen_by_the_next_session(log):
    CellRun(log).answer("Name?", "a")
    for old, new in ["ab", "bc"]:
        log.write_text(log.read_text().replace(f'"{old}"', f'"{new}"'))
        assert CellRun(log).replay("Name?") == new


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_a_torn_log_in_a_wide_encoding_is_rewritten_without_loss_or_padding(log, encoding):
    CellRun(log).answer("Name?", "größe\u2028").answer("Other?", "torn")
    text = log.read_text()
    log.write_bytes(text.encode(encoding)[:-21])
    CellRun(log).answer("Third?", "c")
    kept, torn, added, _ = log.read_bytes().decode().split("\n")
    assert text.startswith(f"{kept}\n{torn[:-12]}")
    assert json.loads(added)["answers"][0]["custom"] == "c"
    assert CellRun(log).replay("Name?") == "größe\u2028"


@pytest.mark.parametrize(
    "stored",
    [
        "a,b\n".encode("utf-16"),
        json.dumps({"cells": [], "nbformat": 4}, indent=1).encode(),
        b'{"version": 1, "active_profile": "default"}',
        b'{"role": "user"}\n{"role": "assistant"}\n',
        bytes(range(256)),
    ],
)
def test_a_file_that_is_no_log_is_refused_and_left_as_it_is(log, stored):
    run = CellRun(log)
    log.write_bytes(stored)
    with pytest.raises(InvalidRequest, match=r"answers\.jsonl is not an answer log"):
        Session(record=log)
    with pytest.warns(UserWarning, match="was not saved"):
        run.answer("Name?", "a")
    assert log.read_bytes() == stored


def test_a_log_whose_only_line_is_torn_is_still_a_log(log):
    CellRun(log).answer("Name?", "a")
    line = log.read_text()
    for kept in range(0, len(line) - 1, 3):
        log.write_text(line[:kept])
        CellRun(log).answer("Name?", "b")
        assert json.loads(log.read_text().splitlines()[-1])["answers"][0]["custom"] == "b"


def test_a_log_that_a_newer_release_wrote_to_is_read_but_not_written(log):
    CellRun(log).answer("Name?", "a")
    log.write_text(stored := log.read_text() + '{"version": 4, "match": "other", "replaces": []}')
    with pytest.warns(UserWarning, match="was not saved.*newer askcard"):
        assert CellRun(log).answer("Other?", "b").replay("Name?") == "a"
    assert log.read_text() == stored
