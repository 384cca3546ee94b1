"""`review` on large tables, against small ones and ipydatagrid. See docs/performance.md."""

import os
import shutil
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

import askcard
from askcard.model.control import control_of
from tests.benchmarks.bench_card import in_turns, open_notebook, report
from tests.browser.review_scenes import SETUP as TABLES
from tests.browser.review_tables import customers
from tests.support.chromium import launch
from tests.support.kernelspecs import ROOT
from tests.support.lab import start_lab

ROUNDS = int(os.environ.get("ASKCARD_BENCH_ROUNDS", "15"))
DATAGRID = ROOT / ".envs/datagrid"
CODE = f"""{TABLES}
import sys
sys.path.append({str(DATAGRID)!r})
import ipydatagrid
TABLES = {{count: customers(count) for count in (100, 100_000)}}

def grid(count):
    try:
        review(TABLES[count])
    except askcard.NotAnswered:
        pass
print("ready")
"""
VERDICTS = ["Keep", "Drop"]


def bench_grid(notebook):
    many, few, theirs = in_turns(
        notebook,
        *(("untilVisible", f"grid({count})", "[role=gridcell]") for count in (100_000, 100)),
        ("untilVisible", "ipydatagrid.DataGrid(TABLES[100_000])", ".lm-DataGrid canvas"),
        rounds=ROUNDS,
    )
    report("100,000 rows visible, against 100", 2, many, few)
    report("100,000 rows visible, against ipydatagrid", 0.5, many, theirs)
    keys = (("verdictKey", f"grid({count})", 40) for count in (100_000, 100))
    report(
        "A verdict key with 100,000 rows, against 100",
        1.2,
        *in_turns(notebook, *keys, rounds=ROUNDS // 2),
    )


def bench_memory():
    """The most that Python and numpy hold while a million rows are sorted, searched and set."""
    table = customers(1000).loc[np.arange(10**6) % 1000].reset_index(drop=True)
    table["customer_id"] = table.index

    def person(request):
        control = control_of(request.questions[0])
        control.view()
        listing = {"sort": 3, "search": "oslo"}
        state = control.exchange({"want": "set", "state": {}, "listing": listing})["state"]
        data = control.content(control.State(**state)).data
        return askcard.Response(request, answers=[askcard.Answer(request.questions[0], data=data)])

    tracemalloc.start()
    result = askcard.Session(answerer=person).review("Real?", table, VERDICTS, id="customer_id")
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    assert result.verdict.count() == 200_000
    own = table.memory_usage(deep=True).sum() / 1e6
    name = "A million rows' peak memory, against the table"
    print(f"{name:48} {peak / own:.2f}x  {peak:.0f} / {own:.0f} MB")


def bench_replay(folder):
    def person(request):
        return askcard.parse_reply(request, "Keep")

    def replay_time(table, turn):
        # A copy of the log, so that it is read afresh as in a new process.
        path = shutil.copy(folder / f"{len(table)}.jsonl", folder / f"{len(table)}-{turn}.jsonl")
        start = time.process_time()
        session = askcard.Session(record=path, answerer=lambda _: sys.exit("It was asked"))
        session.review("Real?", table, VERDICTS, id="customer_id")
        return (time.process_time() - start) * 1000

    tables: list[pd.DataFrame] = [customers(count) for count in (50_000, 5_000)]
    for table in tables:
        session = askcard.Session(record=folder / f"{len(table)}.jsonl", answerer=person)
        session.review("Real?", table, VERDICTS, id="customer_id")
    times = [[replay_time(table, turn) for table in tables] for turn in range(ROUNDS // 2)]
    report("Replaying 50,000 rows, against 5,000", 12, *zip(*times, strict=True))


if __name__ == "__main__":
    print("Median ratio (quartiles), and median times")
    with tempfile.TemporaryDirectory() as folder:
        bench_memory()
        bench_replay(Path(folder))
        extensions = f"--LabApp.extra_labextensions_path={DATAGRID}/share/jupyter/labextensions"
        with (
            sync_playwright() as playwright,
            start_lab(launch(playwright), folder, more_flags=[extensions]) as lab,
        ):
            bench_grid(open_notebook(lab, setup=f"exec({CODE!r})"))
