"""What waiting costs, how soon an interrupt ends it, and opening a long answer log."""

import json
import tempfile
import time
import timeit
from pathlib import Path

import psutil

import askcard
from tests.hosts.conftest import SETUP
from tests.hosts.test_waiting import WAYS
from tests.support.kernel import Kernel
from tests.support.kernelspecs import KERNELS, ROOT

IDLE_SECONDS = 3
LOG_ENTRIES = 10_000


def bench_waiting(kernel, way):
    """The share of a core that an idle wait uses, and the seconds from interrupt to release."""
    cell = kernel.run(way.format(""))
    kernel.card().type("x")
    process = psutil.Process(kernel.manager.provisioner.pid)
    share = process.cpu_percent(IDLE_SECONDS)
    start = time.perf_counter()
    kernel.interrupt()
    cell.done()
    return share, time.perf_counter() - start


def bench_log(folder):
    entry = json.loads((ROOT / "tests/samples/answers-v1.jsonl").read_bytes().splitlines()[0])
    lines = [json.dumps({**entry, "match": f"{n:024x}"}) for n in range(LOG_ENTRIES)]
    (path := folder / "answers.jsonl").write_text("\n".join(lines))
    times = timeit.repeat(lambda: askcard.Session(record=path), number=1, repeat=5)
    print(f"Opening {LOG_ENTRIES:,} answers: {min(times):.2f} to {max(times):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        bench_log(Path(folder))
        for version in KERNELS:
            with Kernel(folder, version) as kernel:
                kernel.run(SETUP).ok()
                results = [bench_waiting(kernel, way) for way in WAYS.values()]
            shares, delays = zip(*results, strict=True)
            print(
                f"ipykernel {version}, {len(WAYS)} ways of waiting: "
                f"{min(shares):.1f} to {max(shares):.1f}% of a core; "
                f"interrupted in {min(delays):.2f} to {max(delays):.2f} s"
            )
