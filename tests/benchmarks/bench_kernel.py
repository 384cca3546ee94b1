"""What waiting costs, and how soon an interrupt ends it."""

import tempfile
import time

import psutil

from tests.hosts.conftest import SETUP
from tests.hosts.test_waiting import WAYS
from tests.support.kernel import Kernel
from tests.support.kernelspecs import KERNELS

IDLE_SECONDS = 3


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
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
