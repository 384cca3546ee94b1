"""Jobs that wait in an inbox, and a person who answers them."""

import json
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager

from click.testing import CliRunner

from askcard.cli import main
from askcard.hosts.inbox.folder import Folder


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def start(function, *arguments, **keywords):
    """Call `function` on a thread that cannot keep a failed test from ending."""
    future = Future()

    def run():
        try:
            future.set_result(function(*arguments, **keywords))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def waiting(folder, count=1):
    """The questions of live jobs, once there are `count`."""

    def found():
        listed = Folder(folder).listing()[0] if folder.exists() else []
        alive = [posted.question for posted in listed if posted.is_alive]
        return len(alive) == count and alive

    return until(found)


def command(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=typed)


def listed(folder, *flags):
    return json.loads(command("pending", folder, "--json", *flags).stdout)


def answer(folder, line, *flags):
    """Answer the one question that is listed."""
    (question,) = until(lambda: Folder(folder).listing()[0])
    return command("answer", folder, question.question.id, line, *flags)


def contents(folder):
    return "".join(path.read_text() for path in folder.iterdir())


@contextmanager
def process(folder, *arguments, **options):
    """A Python without a terminal, which is killed when the block ends."""
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **options}
    line = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(line, cwd=folder, stderr=subprocess.PIPE, text=True, **options) as job:
        try:
            yield job
        finally:
            job.kill()
