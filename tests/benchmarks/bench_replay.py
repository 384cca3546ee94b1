"""How the cost of replay grows with the log, and what it costs to open a long one."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

from askcard import Answer, Response, Session
from askcard.log.answer_log import _shared_file
from askcard.text.fingerprint import fingerprint

SMALL, LARGE, OPENED = 4_000, 40_000, 10_000
ROUNDS = 3
OPTIONS = ["Keep", "Drop"]
LOOPS = {
    "its own words each turn": lambda turn: (f"Row {turn}?", {}),
    "one key, its own words": lambda turn: (f"Row {turn}?", {"key": "row"}),
    "the same words, with depends_on": lambda turn: ("This row?", {"depends_on": turn}),
}


def person(request):
    answers = [Answer(request.questions[0], selected=["Keep"])]
    return Response(request, answers=answers, source="person")


def run(path, loop, turns, source):
    """Seconds of processor time for a new process to open the log and go through the loop."""
    _shared_file.cache_clear()
    start = time.process_time()
    session = Session(record=path, answerer=person)
    for text, keywords in map(loop, range(turns)):
        assert session.ask(text, options=OPTIONS, **keywords).source == source
    return time.process_time() - start


def first_lines(path, count):
    short = path.with_name(f"{count}.jsonl")
    short.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:count]))
    return short


def bench(folder, name, loop):
    run(large := folder / "answers.jsonl", loop, LARGE, "person")
    small = first_lines(large, SMALL)
    times = [
        (run(small, loop, SMALL, "replay"), run(large, loop, LARGE, "replay"))
        for _ in range(ROUNDS)
    ]
    ratios = [long / short for short, long in times]
    opening = min(run(first_lines(large, OPENED), loop, 0, "") for _ in range(ROUNDS))
    short, long = map(statistics.median, zip(*times, strict=True))
    print(
        f"{name}: {LARGE:,} replays take {statistics.median(ratios):.1f}x {SMALL:,} "
        f"({min(ratios):.1f} to {max(ratios):.1f}; {long:.1f} s and {short:.2f} s); "
        f"opening {OPENED:,} answers takes {opening:.2f} s"
    )


def bench_fingerprints(rows=1_000_000):
    numbers, texts = np.random.default_rng(0).random(rows), [f"name {n}" for n in range(rows)]
    for name, column in [("numbers", numbers), ("text", texts)]:
        for kind in (pd.DataFrame, pl.DataFrame):
            table = kind({f"column {n}": column for n in range(10)})
            start = time.process_time()
            assert fingerprint(table).hash
            seconds, library = time.process_time() - start, kind.__module__.partition(".")[0]
            print(f"a fingerprint of {rows:,} x 10 {name} in {library}: {seconds:.2f} s")


if __name__ == "__main__":
    bench_fingerprints()
    for name, loop in LOOPS.items():
        folder = Path(tempfile.mkdtemp())
        try:
            bench(folder, name, loop)
        finally:
            shutil.rmtree(folder)
