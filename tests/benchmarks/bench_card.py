"""The card against its peers, in one run of real JupyterLab. See docs/performance.md."""

import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch
from tests.support.lab import start_lab

# What every card may cost, in place of a limit on bytes: the benchmark fails above this ratio.
VISIBLE_BUDGET = 1.4
PAIRS = 31
WARM_UP = 3
WORN_CELLS, FRESH_NOTEBOOKS = 50, 5
FIRST_CARDS = 9

BARE = '''
class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = "<button class=bare>Send</button>";
        el.firstChild.onclick = () => model.send("ping");
        model.on("msg:custom", () => window.onPong());
    } }"""
'''
SETUP = f"""
import time, anywidget, askcard, ipywidgets as w

LABELS = ["Drop the rows", "Fill in the median", "Leave them"]
def questions(count):
    return [askcard.Question(f"What about column {{n}}?", options=LABELS) for n in range(count)]

{BARE}

def bare():
    widget = Bare()
    widget.on_msg(lambda *_: widget.send("pong"))
    return widget

def form():
    fields = [
        field
        for question in questions(4)
        for field in (w.HTML(question.text), w.RadioButtons(options=LABELS), w.Textarea())
    ]
    return w.VBox([*fields, w.Button(description="Submit")])
print("ready")
"""
CARD = "r = askcard.ask(questions({}), layout='pages')"
FIRST_CARD = "import askcard; r = askcard.ask('Which one?', options=['Red', 'Blue'])"
FIRST_BARE = f"import anywidget\n{BARE}\nBare()"
# The least that any first card must pay, since a Question is a pydantic model.
ONE_MODEL = "import pydantic\nclass Model(pydantic.BaseModel):\n    name: str\n"
# The kernel and the browser share a clock, so the cell can say when it went on.
ONE_CARD = CARD.format(1) + "; print(time.time() * 1000)"


def report(name, target, ours, theirs):
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    low, ratio, high = statistics.quantiles(ratios, n=4)
    print(
        f"{name:48} {ratio:.2f}x ({low:.2f} to {high:.2f})  "
        f"{statistics.median(ours):.2f} / {statistics.median(theirs):.2f} ms  "
        f"target {target}x {'met' if ratio <= target else 'MISSED'}",
        flush=True,
    )
    return ratio


def open_notebook(lab, cells=1, setup=SETUP):
    script = Path(__file__).with_name("stopwatch.js").read_text()
    notebook = lab.open(setup, *[""] * cells, init_script=script)
    notebook.run(0)
    expect(notebook.output(0)).to_have_text("ready")
    return notebook


def measure(notebook, name, *arguments):
    return notebook.page.evaluate(f"(args) => stopwatch.{name}(...args)", list(arguments))


def in_turns(notebook, *measurements, rounds=PAIRS):
    """Each measurement's times. Shuffled, so that drift and clearing up touch all alike."""
    times = {one: [] for one in measurements}
    shuffler = random.Random(0)
    for _ in range(WARM_UP + rounds):
        for one in shuffler.sample(measurements, len(measurements)):
            times[one].append(measure(notebook, *one))
    return [taken[WARM_UP:] for taken in times.values()]


def bench_appearing(lab):
    card, bare, form = in_turns(
        open_notebook(lab),
        ("untilVisible", CARD.format(4), ".ac-card"),
        ("untilVisible", "bare()", ".bare"),
        ("untilVisible", "form()", ".jupyter-button"),
    )
    ratio = report("Run to visible, against a one-button anywidget", 1.15, card, bare)
    report("Run to visible, against an ipywidgets form", 0.7, card, form)
    return ratio


def bench_first_card(lab):
    """Each in a fresh kernel and a fresh page, with its own imports."""
    cells = {FIRST_CARD: ".ac-card", FIRST_BARE: ".bare", ONE_MODEL + FIRST_BARE: ".bare"}
    times = {code: [] for code in cells}
    for _ in range(FIRST_CARDS):
        for code, selector in cells.items():
            with lab.closing_new_notebooks():
                notebook = open_notebook(lab, setup='print("ready")')
                times[code].append(measure(notebook, "untilVisible", code, selector))
    card, bare, with_model = times.values()
    report("First card, against a first anywidget", 1.8, card, bare)
    report("That anywidget with one pydantic model, against none", 1.8, with_model, bare)


def bench_submitting(lab):
    card, bare = in_turns(
        open_notebook(lab),
        ("untilGoingOn", ONE_CARD),
        ("roundTrip", "bare()"),
    )
    report("Submit to going on, against a round trip", 2, card, bare)


def bench_typing(lab):
    many, one = in_turns(
        open_notebook(lab), *(("keystroke", CARD.format(count), 60) for count in (100, 1)), rounds=9
    )
    report("Keystroke with 100 questions, against 1", 1.1, many, one)


def bench_many_asks(lab):
    def ten_asks(notebook, index):
        return measure(notebook, "asks", index, f"for _ in range(10): {CARD.format(1)}", 10)

    cells = WORN_CELLS + FRESH_NOTEBOOKS
    worn = open_notebook(lab, cells)
    for index in range(WORN_CELLS):
        ten_asks(worn, 1 + index)
    late, first = [], []
    # In turns with fresh notebooks: the machine's speed drifts in the minutes that 500 asks take.
    for index in range(FRESH_NOTEBOOKS):
        with lab.closing_new_notebooks():
            fresh = open_notebook(lab, cells)
            ten_asks(fresh, 1)  # or its imports and cold caches would flatter the ratio
            first += ten_asks(fresh, 1)
            late += ten_asks(worn, 1 + WORN_CELLS + index)
    report("Asks 501 to 550, against a notebook's first ten", 1.2, late, first)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        start_lab(launch(playwright), folder) as lab,
    ):
        print("Median ratio (quartiles), and median times")
        with lab.closing_new_notebooks():
            visible = bench_appearing(lab)
        for bench in (bench_first_card, bench_submitting, bench_typing, bench_many_asks):
            with lab.closing_new_notebooks():
                bench(lab)
    if visible > VISIBLE_BUDGET:
        raise SystemExit(f"Run to visible is {visible:.2f}x, over its budget of {VISIBLE_BUDGET}x")
