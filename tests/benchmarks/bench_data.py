"""Long lists and forms against short lists and ipywidgets. See docs/performance.md."""

import tempfile

from playwright.sync_api import sync_playwright

from tests.benchmarks.bench_card import in_turns, open_notebook, report
from tests.support.chromium import launch
from tests.support.lab import start_lab

SETUP = """
import askcard, datetime, typing, ipywidgets as w, pydantic

NAMES = [f"sensor_{n}" for n in range(10_000)]
LOSSES = ("log", "hinge", "huber")

class Config(pydantic.BaseModel):
    name: str = "first"
    output: str = "models"
    epochs: int = 20
    seed: int = 0
    rate: float = pydantic.Field(0.1, ge=0, le=1)
    held_out: float = pydantic.Field(0.2, ge=0, le=1)
    loss: typing.Literal[LOSSES] = "log"
    shuffle: bool = True
    balance: bool = False
    cutoff: datetime.date | None = None

def widgets():
    return w.VBox([
        w.Text("first", description="Name"), w.Text("models", description="Output"),
        w.IntText(20, description="Epochs"), w.IntText(0, description="Seed"),
        w.FloatSlider(0.1, max=1, description="Rate"),
        w.FloatSlider(0.2, max=1, description="Held"),
        w.RadioButtons(options=LOSSES, description="Loss"),
        w.Checkbox(True, description="Shuffle"), w.Checkbox(False, description="Balance"),
        w.DatePicker(description="Cutoff"), w.Button(description="Submit"),
    ])

def form():
    try:
        askcard.form(Config)
    except askcard.NotAnswered:
        pass
print("ready")
"""
CHOOSE = "r = askcard.choose('Which?', NAMES[:{}], default=None)"


def bench_long_lists(notebook):
    many, few, select = in_turns(
        notebook,
        *(("untilVisible", CHOOSE.format(count), ".ac-option") for count in (10_000, 10)),
        ("untilVisible", "w.Select(options=NAMES)", ".widget-select option"),
        rounds=15,
    )
    report("10,000 options visible, against 10", 2, many, few)
    report("10,000 options visible, against a Select", 1, many, select)
    many, few = in_turns(
        notebook,
        *(("filterKeystroke", CHOOSE.format(count), "r_42") for count in (10_000, 100)),
        rounds=5,
    )
    report("Filter keystroke with 10,000 options, against 100", 2, many, few)


def bench_select_all(notebook):
    code = "r = askcard.choose('Which?', [f'sensor_{{n}}' for n in range({})], multi=True)"
    many, few = in_turns(
        notebook, *(("selectAll", code.format(count)) for count in (100_000, 10_000)), rounds=5
    )
    report("Select all of 100,000 and Submit, against 10,000", 12, many, few)


def bench_slow_preview(notebook):
    code = "import time; r = askcard.choose('Which?', range(7), preview=lambda n: time.sleep({}))"
    slow, quick = in_turns(
        notebook, *(("submitAfterPreviews", code.format(seconds)) for seconds in (3, 0)), rounds=3
    )
    report("Submit after seven previews of 3 s, against instant ones", 2, slow, quick)


def bench_form(notebook):
    ours, theirs = in_turns(
        notebook,
        ("untilVisible", "form()", ".ac-field"),
        ("untilVisible", "widgets()", ".jupyter-button"),
        rounds=15,
    )
    report("A ten-field form visible, against ipywidgets", 0.7, ours, theirs)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        start_lab(launch(playwright), folder) as lab,
    ):
        print("Median ratio (quartiles), and median times")
        for bench in (bench_form, bench_long_lists, bench_select_all, bench_slow_preview):
            with lab.closing_new_notebooks():
                bench(open_notebook(lab, setup=SETUP))
