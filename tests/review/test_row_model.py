"""However often and from wherever a row is reviewed, only its latest verdict is replayed.

Every decision has a new note, so a replay shows exactly which one it came from.
"""

import itertools
import random

import pytest

from askcard import Answer
from askcard.model.control import control_of
from askcard.render.compose import make_response
from askcard.session.review import review_prompt
from tests.log.notebook import CellRun, restart, save

ROWS = [{"id": name} for name in "abc"]


class Project:
    """A notebook with one review, and a person who decides its open rows and one more."""

    def __init__(self, folder, seed):
        self.random, self.numbers = random.Random(seed), itertools.count()
        self.log, self.notebook = folder / f"{seed}.jsonl", folder / f"{seed}.ipynb"
        self.keywords = {"id": "id", "key": "k"} if seed % 2 else {"id": "id"}
        self.latest, self.records = {}, []
        self.edit()

    def edit(self):
        self.code = f"review({next(self.numbers)})"
        save(self.notebook, {"cell": self.code})

    def open(self, cell, code, *, refresh=False):
        prompt = review_prompt("Real?", ROWS, ["Keep", "Drop"], self.keywords)
        run = CellRun(self.log, cell, code, notebook=self.notebook)
        claim = run.log.claim(prompt, run.origin, refresh=refresh)
        is_replayed = claim.replay() is not None
        sheet = control_of(prompt.request.questions[0]).sheet
        assert sheet.settled.notes.items() <= self.latest.items()
        return claim, prompt.request, is_replayed

    def decide(self, claim, request):
        sheet = control_of(request.questions[0]).sheet
        decisions = sheet.settled.copy()
        for at in {*decisions.undecided(), self.random.randrange(len(ROWS))}:
            decisions.verdicts[at] = self.random.choice(sheet.labels)
            decisions.notes[at] = f"note {next(self.numbers)}"
        answer = Answer(request.questions[0], data=decisions.as_data())
        claim.record(make_response(request, [answer]))
        self.latest = dict(decisions.notes)

    def run(self, cell="cell", *, refresh=False):
        claim, request, is_replayed = self.open(cell, self.code, refresh=refresh)
        if not is_replayed:
            self.decide(claim, request)
        if cell:
            self.records.append((claim, request))
        assert self.open(cell, self.code)[2]

    def refresh(self):
        self.run(refresh=True)

    def refresh_in_a_spare_cell(self):
        self.decide(*self.open(f"spare {next(self.numbers)}", "spare()", refresh=True)[:2])

    def press_change(self):
        if self.records:
            claim, request = self.random.choice(self.records)
            claim.offer()
            self.decide(claim, request)

    def edit_and_run_before_saving_in_vs_code(self):
        self.code = f"review({next(self.numbers)})"
        self.run(None)
        self.edit()

    def run_headless(self):
        restart()
        self.records.clear()
        self.open(None, self.code)


STEPS = [
    Project.run,
    Project.edit,
    Project.refresh,
    Project.refresh_in_a_spare_cell,
    Project.press_change,
    Project.edit_and_run_before_saving_in_vs_code,
    Project.run_headless,
]


@pytest.mark.parametrize("seed", range(20))
def test_a_settled_row_has_the_latest_verdict(tmp_path, seed):
    project = Project(tmp_path, seed)
    for step in project.random.choices(STEPS, k=25):
        step(project)
    restart()
