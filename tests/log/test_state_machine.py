"""Whatever is done to a notebook and its log, a replay is the person's latest answer to that very
decision, and a notebook that has not changed replays fully.

Every answer is a new word, so a replay shows exactly which asking it came from.
"""

import itertools
import shutil
import tempfile
import uuid
from collections import Counter, defaultdict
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
    st.sampled_from(["plain", "keyed", "consent", "depends on nothing", "chat"]),
    st.sampled_from(["once", "item in words", "item shown", "depends on item", "unnamed items"]),
    loop_items,
)


@dataclass(frozen=True)
class Disputed:
    """Two branches disagree, so nothing may be replayed."""

    lower_in_the_log: str


@dataclass(frozen=True)
class Statement:
    """One call in a cell. `items` and `data` come from other cells, so its code lacks them."""

    name: int
    text: str
    style: str
    key: str | None
    loop: str
    items: tuple[str, ...]
    # What is shown as evidence or, in a chat, what was said before.
    data: int = 0
    target: str = "answer"

    def code(self, refresh):
        again = ", refresh=True" if refresh else ""
        call = f"{self.target} = ask({self.text!r}, key={self.key!r}{again})"
        return call if self.loop == "once" else f"for item in items:\n    {call}"

    @property
    def needs_same_code(self):
        return self.style == "consent" and self.loop != "depends on item"

    def askings(self):
        """What identifies each card, with its text and its keywords."""
        for item in self.items if self.loop != "once" else [""]:
            text = f"{self.text} {item}" if self.loop == "item in words" else self.text
            keywords = {"key": self.key, "show": [item] if self.loop == "item shown" else []}
            if self.style == "consent":
                keywords["kind"] = "consent"
            if self.style == "chat":
                keywords["conversation"] = f"prompt {self.data}"
            elif self.data:
                keywords["show"].append(self.data)
            if self.loop == "depends on item":
                keywords["depends_on"] = item
            elif self.style == "depends on nothing" and self.loop == "once":
                keywords["depends_on"] = ()
            data = None if "depends_on" in keywords else self.data
            yield (self.name, "" if self.loop == "unnamed items" else item, data), text, keywords


@dataclass
class Cell:
    id: str
    statements: list[Statement]
    filler: str = ""

    def code(self, refresh=False):
        return "\n".join([*(s.code(refresh) for s in self.statements), self.filler])

    def askings(self):
        """Each statement, decision, text and keywords, and whether the card is asked again."""
        askings = [(s, *asking) for s in self.statements for asking in s.askings()]
        times, turns = Counter(card for _, card, *_ in askings), Counter()
        for statement, card, text, keywords in askings:
            yield statement, (*card, turns[card]), text, keywords, times[card] > 1
            turns[card] += 1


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
        # The answers to a card that one run asked several times, and the code that each one saw.
        self.told_apart_by_order = set()
        self.code_of_answer = {}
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
        key = None if style in ("plain", "chat") else f"key {name}"
        return Statement(name, f"Question {name}?", style, key, loop, items)

    def run(self, cell, /, *, refresh=None, decline=False, **origin):
        """The person answers what is not replayed. Returns how often that was needless."""
        if not origin:
            self.save()
        origin = {"cell": cell.id, "notebook": self.open.path, **origin}
        run = CellRun(self.log, code=cell.code(refresh is not None), **origin)
        askings, asked = list(cell.askings()), 0
        self.cells_by_code[cell.code()].add(cell.id)
        records = self.records[cell.id] = []
        for at, (statement, decision, text, keywords, is_repeated) in enumerate(askings):
            again = refresh is not None and at == refresh % len(askings) and not is_repeated
            said = run.replay(text, refresh=again, **keywords)
            if said is not None:
                assert said == self.open.latest.setdefault(decision, self.inherited(decision))
                self.check_replay(said, statement, cell)
            elif again and decline:
                run.record(DECLINE)
                continue
            else:
                run.claim.offer()
                run.record(said := self.say(decision))
                self.code_of_answer[said] = cell.code()
                asked += not is_repeated
            if is_repeated:
                self.told_apart_by_order.add((self.open.path, said))
            else:
                records.append((decision, run.claim, run.request))
        return asked

    def check_replay(self, said, statement, cell):
        assert (self.open.path, said) not in self.told_apart_by_order
        if statement.needs_same_code:
            assert self.code_of_answer.get(said, cell.code()) == cell.code()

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
        statements.insert(0, replace(statements[0], target=f"answer_{next(self.numbers)}"))
        self.run(self.cell(pick))

    @rule(pick=picks, filler=st.sampled_from(["", "# note", "print(1)"]))
    def edit_other_code(self, pick, filler):
        self.cell(pick).filler = filler

    @rule(pick=picks)
    def reword(self, pick):
        statements = self.cell(pick).statements
        old, number = statements[0], next(self.numbers)
        is_named = old.style != "consent" and old.key and "depends_on" in next(old.askings())[2]
        statements[0] = replace(old, name=old.name if is_named else number, text=f"Now {number}?")

    @rule(pick=picks, items=loop_items)
    def change_a_loop(self, pick, items):
        statements = self.cell(pick).statements
        statements[-1] = replace(statements[-1], items=items)

    @rule(pick=picks, data=st.integers(0, 2))
    def change_the_evidence_or_the_prompt(self, pick, data):
        cell = self.cell(pick)
        cell.statements = [replace(statement, data=data) for statement in cell.statements]

    @rule(pick=picks)
    def paste_above_and_edit(self, pick):
        """The copy keeps its keys. Consent also keeps its card, and differs only in its code."""
        cell, copies = self.cell(pick), []
        for old in cell.statements:
            name = next(self.numbers)
            copy = replace(old, name=name, target=f"other_{name}")
            if old.key and not old.needs_same_code:
                copy = replace(copy, text=f"Copy {name}?", style="keyed", loop="once")
            copies.append(copy)
        if len({statement.name for statement in cell.statements}) == len(copies):
            self.add_cell(self.open.cells.index(cell), copies)
            self.restart_and_run_all()

    @rule(pick=picks, edits=st.booleans())
    def run_in_vs_code(self, pick, edits):
        """It names cells by position, and a cell has its id only while it is saved unchanged."""
        self.restart_and_run_all()
        self.restart()
        cell = self.cell(pick)
        has_twin = [other.code() for other in self.open.cells].count(cell.code()) > 1
        if edits:
            cell.filler = f"print({next(self.numbers)})"
        handle = f"vscode-notebook-cell:#W{self.open.cells.index(cell)}"
        id = None if edits or has_twin else cell.id
        asked = [self.run(cell, cell=id, handle=handle) for _ in range(2)]
        assert has_twin or asked == [asked[0] if edits else 0, 0]
        self.restart()
        assert self.run(cell) == 0 or has_twin  # once saved, it has its id again
        self.restart_and_run_all()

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
        """The same key with the same card would be the same decision, so keys are edited."""
        names = defaultdict(self.numbers.__next__)
        copies = [replace(s, name=names[s.name]) for s in self.cell(pick).statements]
        self.add_cell(to, [replace(s, key=f"key {s.name}") if s.key else s for s in copies])

    @rule(pick=picks, keeps_first=st.booleans())
    def split(self, pick, keeps_first):
        cell = self.cell(pick)
        first, rest = cell.statements[:1], cell.statements[1:]
        if rest and all(first[0].name != other.name for other in rest):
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
        _, _, text, keywords, _ = next(self.cell(pick).askings())
        meant = [
            decision
            for cell in self.open.cells
            for _, decision, *card, _ in cell.askings()
            if card == [text, keywords]
        ]
        spare = CellRun(self.log, uuid.uuid4().hex, "spare()", notebook=self.open.path)
        spare.answer(text, self.say(*meant), refresh=True, **keywords)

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
            for statement, decision, text, keywords, is_repeated in cell.askings():
                said = run.replay(text, **keywords)
                assert said is not None or has_twin or is_repeated or not answered
                if said is None or (is_heir and not statement.key):
                    continue
                if decision in self.open.latest or not has_twin:
                    assert said == self.open.latest.get(decision, self.inherited(decision))
                    self.check_replay(said, statement, cell)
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
