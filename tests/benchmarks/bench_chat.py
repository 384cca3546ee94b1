"""What a streamed reply costs the kernel. Ten times the chunks may cost twelve times as much."""

import statistics
import tempfile

from tests.support.kernel import Kernel

SETUP = """import askcard, time
from askcard.hosts.detect import current_kernel
def stream(chunks):
    sent, start = [], time.process_time()
    reply = ("ab" if at % 40 else "\\n\\n" for at in range(chunks))
    with current_kernel().watching_output(lambda _, content: sent.append(len(str(content)))):
        askcard.Session().chat(lambda message: reply, "Go")
    return time.process_time() - start, sum(sent)"""


def bench_stream(kernel, chunks):
    """The medians of the processor's seconds and of the bytes sent."""
    runs = [kernel.value(f"stream({chunks})") for _ in range(5)]
    return [statistics.median(each) for each in zip(*runs, strict=True)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Kernel(folder) as kernel:
        kernel.run(SETUP).ok()
        costs = {chunks: bench_stream(kernel, chunks) for chunks in (10_000, 100_000)}
    for chunks, (seconds, size) in costs.items():
        print(f"{chunks:,} chunks: {seconds:.2f} s, {size / 1e6:.2f} MB")
    ratios = [large / small for small, large in zip(*costs.values(), strict=True)]
    print("Ten times the chunks: {:.1f} times the time, {:.1f} times the bytes".format(*ratios))
    assert max(ratios) <= 12
