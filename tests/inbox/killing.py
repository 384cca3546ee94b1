"""Kills a job, or whoever answers it, before each change to a file, and checks what is left.

It is a program of its own because it forks. It prints how many kills each scene took.
"""

import itertools
import multiprocessing
import os
import signal
import sys
from pathlib import Path

from askcard import Session, read_log
from askcard.hosts.inbox import posting
from askcard.hosts.inbox.folder import Folder
from tests.support.inbox import command, listed, until

CHANGES = ("os.chmod", "os.link", "os.rename", "os.remove")


def forked(function, step=None):
    """Run `function` in a process that is killed just before its change number `step`."""

    def run():
        changes = itertools.count()

        def before(event, arguments):
            is_change = event in CHANGES or (event == "open" and "a" in str(arguments[1]))
            if is_change and next(changes) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(before)
        function()

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    return process


def was_killed(process):
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def choose(place):
    session = Session(inbox=place / "questions", record=place / "answers.jsonl")
    assert session.choose("Folds?", [5, 10], show="the evidence") == 10


def answer_until_it_ends(job, folder, line):
    """Return whether the person was told that the answer counts."""
    rows = until(lambda: listed(folder) or not job.is_alive())
    return rows is not True and command("answer", folder, rows[0]["id"], line).exit_code == 0


def job_killed(place, step):
    folder = place / "questions"
    job = forked(lambda: choose(place), step)
    has_answered = answer_until_it_ends(job, folder, "10")
    is_killed = was_killed(job)
    again = forked(lambda: choose(place))
    assert answer_until_it_ends(again, folder, "10") != has_answered, "asked twice, or never"
    assert not was_killed(again)
    assert [row["answer"] for row in read_log(place / "answers.jsonl")] == ["10"]
    assert Folder(folder).listing() == ([], [])
    return is_killed


def approval_killed(place, step):
    folder = place / "questions"
    job = forked(lambda: Session(inbox=folder).approve("wipe"), step)
    answer_until_it_ends(job, folder, "y")
    is_killed = was_killed(job)
    assert not Session(inbox=folder, unattended="skip").approve("wipe", timeout=0)
    assert listed(folder, "--all") == []
    return is_killed


def person_killed(place, step):
    folder = place / "questions"
    job = forked(lambda: choose(place))
    (row,) = until(lambda: listed(folder))
    is_killed = was_killed(forked(lambda: command("answer", folder, row["id"], "10"), step))
    command("answer", folder, row["id"], "10")
    assert not was_killed(job)
    return is_killed


if __name__ == "__main__":
    posting.POLL_SECONDS = 0.01
    Session(inbox=sys.argv[1], unattended="skip").ask("Warm up?", show="x", timeout=0)
    kills = []
    for scene in (job_killed, approval_killed, person_killed):
        for step in itertools.count():
            place = Path(sys.argv[1], f"{scene.__name__}-{step}")
            (place / "questions").mkdir(parents=True)
            if not scene(place, step):
                kills.append(step)
                break
    print("\n", *kills)
