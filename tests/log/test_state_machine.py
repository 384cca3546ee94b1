"""Whatever is done to a notebook and its log, a replay is the person's latest answer to that very
decision, and a notebook that has not changed replays fully.

Every answer is a new word, so a replay shows exactly which asking it came from.
"""

import itertools
import shutil
import tempfile
import uuid
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.log.notebook import DECLINE, CellRun, response_to, restart, save

pytestmark = pytest.mark.filterwarnings("ignore:In the answer log")

picks = st.integers(0, 999)
loop_items = st.lists(st.sampled_from("abc"), min_size=1, unique=True).map(tuple)
forms = st.tuples(
    st.sampled_from(["plain", "keyed", "consent"]),
    st.sampled_from(["once", "named items", "unnamed items"]),
    loop_items,
)


@dataclass(frozen=True)
class Disputed:
    """Two branches disagree, so nothing may be replayed."""

    lower_in_the_log: str


@dataclass(frozen=True)
class Statement:
    """One call in a cell. Its `name` and an item of its loop are one decision."""

    name: int
    text: str
    key: str | None
    kind: str
    loop: str
    items: tuple[str, ...]
    # Without it, a line that is added where its twin was removed would read as an undone edit.
    target: str = "answer"

    def code(self, refresh):
        text = f"f'{self.text} {{item}}'" if self.loop == "named items" else repr(self.text)
        call = f"{self.target} = ask({text}, key={self.key!r}{', refresh=True' * refresh})"
        return call if self.loop == "once" else f"for item in {self.items}:\n    {call}"

    def askings(self):
        for item in self.items if self.loop != "once" else [""]:
            text = f"{self.text} {item}" if self.loop == "named items" else self.text
            yield (self.name, item), text


@dataclass
class Cell:
    id: str
    statements: list[Statement]
    filler: str = ""

    def code(self, refresh=False):
        return "\n".join([*(s.code(refresh) for s in self.statements), self.filler])


class Notebook:
    def __init__(self, path, cells, latest):
        self.path, self.cells, self.latest = path, cells, latest


class Editing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.log = self.folder / "answers.jsonl"
        self.numbers = itertools.count()
        self.open = Notebook(self.folder / "first.ipynb", [], {})
        self.closed = None
        self.records = {}
        self.cells_by_code = defaultdict(set)
        self.save()

    def teardown(self):
        restart()
        shutil.rmtree(self.folder)

    def save(self):
        save(self.open.path, {cell.id: cell.code() for cell in self.open.cells})

    def cell(self, pick):
        return self.open.cells[pick % len(self.open.cells)]

    def add_cell(self, pick, statements):
        cell = Cell(uuid.uuid4().hex, statements)
        self.open.cells.insert(pick % (len(self.open.cells) + 1), cell)

    def statement(self, form):
        style, loop, items = form
        name = next(self.numbers)
        key = None if style == "plain" else f"key {name}"
        kind = "consent" if style == "consent" else "question"
        return Statement(name, f"Question {name}?", key, kind, loop, items)

    def run(self, cell, *, refresh=None, decline=False):
        """The person answers what is not replayed. Returns how often they were asked."""
        self.save()
        run = CellRun(self.log, cell.id, cell.code(refresh is not None), notebook=self.open.path)
        askings = [(s, *asking) for s in cell.statements for asking in s.askings()]
        asked = 0
        self.cells_by_code[cell.code()].add(cell.id)
        records = self.records[cell.id] = []
        for at, (statement, decision, text) in enumerate(askings):
            again = refresh is not None and at == refresh % len(askings)
            said = run.replay(text, key=statement.key, kind=statement.kind, refresh=again)
            if said is not None:
                assert said == self.open.latest.setdefault(decision, self.inherited(decision))
                records.append((decision, run.claim, run.request))
            elif again and decline:
                run.record(DECLINE)
            else:
                run.claim.offer()
                run.record(self.say(decision))
                asked += 1
        return asked

    def inherited(self, decision):
        return self.closed.latest.get(decision) if self.closed else None

    def say(self, *decisions):
        word = f"answer {next(self.numbers)}"
        self.open.latest.update(dict.fromkeys(decisions, word))
        return word

    @initialize(cells=st.lists(st.lists(forms, min_size=1, max_size=2), min_size=1, max_size=3))
    def answer_a_notebook(self, cells):
        for at, cell in enumerate(cells):
            self.add_cell(at, list(map(self.statement, cell)))
        self.restart_and_run_all()

    @rule(pick=picks, form=forms)
    def insert_a_cell(self, pick, form):
        self.add_cell(pick, [self.statement(form)])

    @rule(pick=picks, at=picks, form=forms)
    def insert_a_question(self, pick, at, form):
        self.cell(pick).statements.insert(at % 2, self.statement(form))

    @rule(pick=picks)
    def ask_the_same_again_above(self, pick):
        statements = self.cell(pick).statements
        if statements[0].key is None and statements[0].loop != "named items":
            name = next(self.numbers)
            statements.insert(0, replace(statements[0], name=name, target=f"answer_{name}"))
            self.run(self.cell(pick))

    @rule(pick=picks, filler=st.sampled_from(["", "# note", "print(1)"]))
    def edit_other_code(self, pick, filler):
        self.cell(pick).filler = filler

    @rule(pick=picks)
    def reword(self, pick):
        statements = self.cell(pick).statements
        old, number = statements[0], next(self.numbers)
        is_named = old.key and old.kind == "question" and old.loop == "once"
        statements[0] = replace(old, name=old.name if is_named else number, text=f"Now {number}?")

    @rule(pick=picks, items=loop_items)
    def change_a_loop(self, pick, items):
        statements = self.cell(pick).statements
        statements[-1] = replace(statements[-1], items=items)

    @rule(pick=picks, to=picks, keeps_id=st.booleans())
    def move(self, pick, to, keeps_id):
        cell = self.cell(pick)
        self.open.cells.remove(cell)
        self.open.cells.insert(to % (len(self.open.cells) + 1), cell)
        if not keeps_id:
            self.records.pop(cell.id, None)
            cell.id = uuid.uuid4().hex

    @rule(pick=picks, to=picks)
    def copy(self, pick, to):
        """The same key with the same words would be the same decision, so those are edited."""
        copies = [replace(s, name=next(self.numbers)) for s in self.cell(pick).statements]
        self.add_cell(to, [replace(s, text=f"Copy {s.name}?") if s.key else s for s in copies])

    @rule(pick=picks, keeps_first=st.booleans())
    def split(self, pick, keeps_first):
        cell = self.cell(pick)
        first, rest = cell.statements[:1], cell.statements[1:]
        if rest:
            self.records.pop(cell.id, None)
            cell.statements, moved = (first, rest) if keeps_first else (rest, first)
            self.add_cell(self.open.cells.index(cell) + keeps_first, moved)

    @precondition(lambda self: len(self.open.cells) > 1)
    @rule(pick=picks)
    def delete(self, pick):
        self.open.cells.remove(self.cell(pick))

    @rule(pick=picks)
    def run_a_cell(self, pick):
        self.run(self.cell(pick))

    @rule()
    def restart(self):
        restart()
        self.records.clear()

    @rule(pick=picks, turn=picks, decline=st.booleans())
    def refresh(self, pick, turn, decline):
        self.run(self.cell(pick))
        self.run(self.cell(pick), refresh=turn, decline=decline)
        assert self.run(self.cell(pick)) == 0

    @rule(pick=picks)
    def press_change(self, pick):
        """On any record that this kernel has left, however its cell has been edited since."""
        records = [record for records in self.records.values() for record in records]
        if records:
            decision, claim, request = records[pick % len(records)]
            claim.record(response_to(request, self.say(decision)))

    @rule(pick=picks)
    def correct_from_a_spare_cell(self, pick):
        self.restart_and_run_all()
        statement = self.cell(pick).statements[0]
        text = next(statement.askings())[1]
        meant = [
            decision
            for cell in self.open.cells
            for other in cell.statements
            for decision, words in other.askings()
            if words == text
        ]
        spare = CellRun(self.log, uuid.uuid4().hex, "spare()", notebook=self.open.path)
        spare.answer(text, self.say(*meant), key=statement.key, kind=statement.kind, refresh=True)

    @rule(pick=picks, ours=picks, theirs=picks, markers=st.booleans(), ours_first=st.booleans())
    def merge(self, pick, ours, theirs, markers, ours_first):
        cell = self.cell(pick)
        self.run(cell)
        base, before = self.log.read_text(), dict(self.open.latest)
        sides, changes = [], {}
        for turn in (ours, theirs):
            self.restart()
            self.log.write_text(base)
            self.open.latest = dict(before)
            self.run(cell, refresh=turn)
            sides.append(self.log.read_text().removeprefix(base))
            for decision, word in self.open.latest.items() - before.items():
                other = changes.get(decision)
                changes[decision] = Disputed(word if ours_first else other) if other else word
        first, second = sides if ours_first else sides[::-1]
        form = "<<<<<<< HEAD\n{}=======\n{}>>>>>>> theirs\n" if markers else "{}{}"
        self.log.write_text(base + form.format(first, second))
        self.open.latest = before | changes

    @rule(back=st.integers(1, 4), kept=st.integers(1, 300))
    def tear_a_line(self, back, kept):
        lines = self.log.read_text().splitlines(keepends=True)
        at = max(len(lines) - back, 0)
        if lines[at].endswith("}\n"):
            lines[at] = lines[at][:-2][:kept] + "\n" * (back > 1)
            self.log.write_text("".join(lines))
            # A torn line has no time, so it counts as older than the whole lines below it.
            for decision, said in self.open.latest.items():
                if isinstance(said, Disputed) and said.lower_in_the_log in "".join(lines[at + 1 :]):
                    self.open.latest[decision] = said.lower_in_the_log

    @rule()
    def copy_or_switch_the_notebook(self):
        self.restart_and_run_all()
        cells = [replace(cell, statements=list(cell.statements)) for cell in self.open.cells]
        copy = Notebook(self.folder / "copy.ipynb", cells, {})
        self.open, self.closed = self.closed or copy, self.open
        self.restart_and_run_all()

    @rule()
    def restart_and_run_all(self):
        for is_unchanged in (False, True):
            self.restart()
            asked = sum(map(self.run, self.open.cells))
            assert not (is_unchanged and asked)

    @rule(answered=st.booleans())
    def run_headless(self, answered):
        """Without ids, cells with the very same code cannot be told apart, even if one is gone."""
        if answered:
            self.restart_and_run_all()
        self.save()
        self.restart()
        stored = self.log.read_bytes()
        others = self.closed.cells if self.closed else []
        codes = [cell.code() for cell in self.open.cells + others]
        for cell in self.open.cells:
            run, has_twin = CellRun(self.log, None, cell.code()), codes.count(cell.code()) > 1
            ran_this = self.cells_by_code[cell.code()]
            is_heir = cell.id not in ran_this and ran_this - {c.id for c in self.open.cells}
            for statement in cell.statements:
                for decision, text in statement.askings():
                    said = run.replay(text, key=statement.key, kind=statement.kind)
                    assert said is not None or has_twin or not answered
                    if is_heir and not statement.key:
                        continue
                    if said is not None and (decision in self.open.latest or not has_twin):
                        assert said == self.open.latest.get(decision, self.inherited(decision))
        assert self.log.read_bytes() == stored
        self.restart()


Editing.TestCase.settings = settings(
    max_examples=60,
    stateful_step_count=20,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
TestEditing = seed(14)(Editing).TestCase
