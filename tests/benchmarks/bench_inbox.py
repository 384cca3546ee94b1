"""What a wait in the inbox costs, how soon a job goes on, and how listing grows."""

import random
import statistics
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import psutil

from askcard import Session
from tests.support.inbox import command, process, waiting

IDLE_SECONDS = 10
ANSWERS = 10
FEW, MANY = 100, 1_000
ROUNDS = 5
JOB = f"""
import askcard, sys, time
session = askcard.Session(inbox="questions")
for number in range({ANSWERS}):
    session.ask(f"Question {{number}}?")
    print("went on at", time.time(), file=sys.stderr, flush=True)
"""


def idle_and_delays(place):
    folder, delays = place / "questions", []
    with process(place, "-c", JOB) as job:
        times = (float(line.split()[-1]) for line in job.stderr if line.startswith("went on"))
        waiting(folder)
        time.sleep(1)
        before = sum(psutil.Process(job.pid).cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        idle = (sum(psutil.Process(job.pid).cpu_times()[:2]) - before) / IDLE_SECONDS
        for _ in range(ANSWERS):
            (question,) = waiting(folder)
            time.sleep(random.uniform(0, 0.5))  # so that answers fall anywhere between two polls
            sent = time.time()
            command("answer", folder, question.id, "yes")
            delays.append(next(times) - sent)
    return idle, delays


def filled(folder, count):
    session = Session(inbox=folder, unattended="skip")
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        for number in range(count):
            session.ask(f"Keep row {number}?", options=["Keep", "Drop"], timeout=0)
    return folder


def listing_seconds(folder):
    start = time.process_time()
    command("pending", folder)
    return time.process_time() - start


if __name__ == "__main__":
    sys.stdin = StringIO()
    with tempfile.TemporaryDirectory() as name:
        idle, delays = idle_and_delays(Path(name))
        few, many = (filled(Path(name, str(count)), count) for count in (FEW, MANY))
        times = [(listing_seconds(few), listing_seconds(many)) for _ in range(ROUNDS)]
    ratio = statistics.median(long / short for short, long in times)
    print(f"An idle wait takes {idle:.1%} of a core")
    print(f"A job goes on after {statistics.median(delays):.2f} s (at most {max(delays):.2f} s)")
    print(f"Listing {MANY:,} questions takes {ratio:.1f}x {FEW} ({times[-1][1]:.2f} s)")
    sys.exit(idle >= 0.01 or max(delays) > 1 or ratio > 12)
