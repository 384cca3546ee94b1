"""What `import askcard` costs, against the two libraries that it cannot do without."""

import statistics
import subprocess
import sys

ROUNDS = 15
TARGET = 1.5
FLOOR = "import markdown_it, pydantic\nclass Model(pydantic.BaseModel):\n    name: str"


def seconds(code):
    timed = f"import time\nstart = time.process_time()\n{code}\nprint(time.process_time() - start)"
    return float(subprocess.check_output([sys.executable, "-c", timed]))


if __name__ == "__main__":
    pairs = [(seconds("import askcard"), seconds(FLOOR)) for _ in range(ROUNDS + 1)][1:]
    low, ratio, high = statistics.quantiles([ours / floor for ours, floor in pairs], n=4)
    ours, floor = (1000 * statistics.median(side) for side in zip(*pairs, strict=True))
    print(
        f"import askcard, against pydantic and markdown-it-py: {ratio:.2f}x ({low:.2f} to "
        f"{high:.2f})  {ours:.0f} / {floor:.0f} ms  target {TARGET}x "
        + ("met" if ratio <= TARGET else "MISSED")
    )
