"""The answer log as a file that editors, crashes and other kernels get at."""

import json
import subprocess
import sys

import pytest

from askcard import CannotAsk, Session


def answer(log, typed, *names):
    typed += names
    for name in names:
        assert Session(record=log).ask(f"{name}?").source == "person"


def replayed(log, *names):
    session = Session(record=log)
    return [session.ask(f"{name}?").value for name in names]


def test_each_response_is_one_readable_versioned_line(log, typed):
    answer(log, typed, "größe", "b")
    assert '"custom": "größe"' in log.read_text(encoding="utf-8")
    assert [json.loads(line)["version"] for line in log.read_bytes().splitlines()] == [3, 3]
    assert [path.name for path in log.parent.iterdir()] == [log.name]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_crlf_and_blank_lines_are_read_and_appended_to(log, typed, encoding):
    answer(log, typed, "é", "b")
    log.write_bytes(log.read_text("utf-8").replace("\n", "\r\n \r\n").rstrip().encode(encoding))
    answer(log, typed, "c")
    assert replayed(log, "é", "b", "c") == ["é", "b", "c"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (b"<<<<<<< HEAD", "line 2 is damaged"),
        (b'{"version": 1, "outcome": "sub\xff"}', "line 2 is damaged"),
        (b'{"version": 1}', r"line 2 is damaged \(outcome: Field required"),
        (b'{"version": 4}', "line 2 has format version 4 and needs a newer askcard"),
    ],
)
@pytest.mark.filterwarnings("ignore:The answer was not saved")
def test_a_bad_line_is_reported_by_number_and_the_rest_is_kept(log, typed, line, why):
    answer(log, typed, "a", "b")
    first, second = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(stored := first + line + b"\n" + second)
    with pytest.warns(UserWarning, match=why):
        answer(log, typed, "c")
    with pytest.warns(UserWarning, match=why):
        assert replayed(log, "a", "b", "c") == ["a", "b", "c"]
    assert log.read_bytes().startswith(stored)


@pytest.mark.filterwarnings("ignore:In the answer log")
def test_a_kill_in_mid_write_costs_only_that_answer(log, typed):
    answer(log, typed, "a", "b")
    log.write_bytes(log.read_bytes()[:-30])
    answer(log, typed, "b")
    assert replayed(log, "a", "b") == ["a", "b"]


def test_an_answer_that_cannot_be_written_is_still_returned(tmp_path, typed):
    (tmp_path / "file").touch()
    typed.append("kept")
    with pytest.warns(UserWarning, match="answer") as warned:
        assert Session(record=tmp_path / "file" / "log.jsonl").ask("Name?").value == "kept"
    assert "was not saved" in str(warned[-1].message)


@pytest.mark.filterwarnings("error")
def test_two_processes_write_at_once_and_an_open_session_sees_both(log):
    session = Session(record=log)
    code = (
        "import askcard, sys; session = askcard.Session(record=sys.argv[1])\n"
        "for n in range(40): session.ask(f'{sys.argv[2]}{n}?')"
    )
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", code, log, name],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        )
        for name in "ab"
    ]
    for writer in writers:
        writer.stdin.write((b"x" * 1000 + b"\n") * 40)
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0]
    assert {session.ask(f"{name}{n}?").source for name in "ab" for n in range(40)} == {"replay"}


def test_deleting_the_log_forgets_its_answers(log, typed):
    answer(log, typed, "a")
    session = Session(record=log)
    log.unlink()
    with pytest.raises(CannotAsk):
        session.ask("a?")
