"""Tracks one run: the entries that are open now, what was written, and the warnings to print."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from askcard.decisions.citations import points_nowhere
from askcard.decisions.document import read_file
from askcard.decisions.entries import DecisionsFileError, Tbd
from askcard.decisions.outline import FileOutline
from askcard.decisions.writing import Decision, write_decisions
from askcard.hosts.terminal.console import say
from askcard.text.wording import counted

FilePath = str | os.PathLike[str]

_UNASKED_HEADINGS = {
    "Escalated decisions (hard to undo; they stand unless you overturn them):": ["escalated"],
    "Decided without asking:": ["auto", "culled", "factual"],
}


@dataclass(frozen=True)
class Report:
    """What `resolve`, `triage` or `check` did to a file.

    Args:
        decided: The lines that the run added to the Decided section.
        open: The ids of the entries that are still open.

    Example:
        >>> from askcard.decisions import Report
        >>> Report(decided=("[DEC-1] Cache: Redis | source [TBD-1]",), open=("TBD-2",))
        <Report: 1 decided, 1 open>
    """

    decided: tuple[str, ...]
    open: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Report: {len(self.decided)} decided, {len(self.open)} open>"


class Ledger:
    """One run's view of the file at `path`: its open `entries`, and what the run has written."""

    def __init__(self, path: FilePath) -> None:
        self.path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path raises for "~draft.md"
        # Each decision that this run has moved to Decided, with its line.
        self.written: list[tuple[Decision, str]] = []
        self._checked: set[Tbd] = set()
        self.dangling_citations: set[tuple[int, str]] = set()
        self._warnings: list[str] = []
        self.read()  # first, so that an error names the file as the caller did
        self.path = self.path.absolute()  # the working folder may change while a card is open

    def read(self) -> None:
        _, document = read_file(self.path)
        self.entries, self.settled = document.entries, document.settled
        # Each entry is checked once, before our own writing can shift the lines that it cites.
        for entry in self.entries:
            if (without_notes := replace(entry, notes=())) not in self._checked:
                self._checked.add(without_notes)
                self._check(entry, document.outline)

    def _check(self, entry: Tbd, outline: FileOutline) -> None:
        """Note the warnings about `entry`, and which of its citations point nowhere."""
        problems = list(entry.warnings)
        for candidate in entry.candidates:
            for citation in candidate.citations:
                if points_nowhere(citation, outline, self.path):
                    self.dangling_citations.add((entry.number, citation))
                    problems.append(f'{candidate.label} cites "{citation}", which points nowhere')
        uncited = [
            c.label for c in entry.candidates if not (c.citations or c.is_skip or c.is_bare_yes)
        ]
        if uncited and not entry.fact:
            problems.append(f"no research is cited for {', '.join(uncited)}")
        where = f"{entry.name} (line {entry.lines.start + 1})"
        self._warnings += [f"Warning: {where}: {problem}." for problem in problems]

    def write(self, decisions: Sequence[Decision]) -> list[Decision]:
        """Writes `decisions`, and returns those that no longer match the file."""
        if not decisions:
            return []
        try:
            written = write_decisions(self.path, decisions)
        except DecisionsFileError:
            say_list("These were not written. Keep them:", [each.line("?") for each in decisions])
            raise
        self.written += [pair for pair in written.items() if pair[0].basis != "left open"]
        return [decision for decision in decisions if decision not in written]

    def say_warnings(self) -> None:
        while self._warnings:
            say(self._warnings.pop(0))

    def say_unasked_decisions(self) -> None:
        for heading, bases in _UNASKED_HEADINGS.items():
            say_list(heading, [line for decision, line in self.written if decision.basis in bases])

    def finish(self) -> Report:
        """Print what remains open, and return the run's report."""
        names = tuple(entry.name for entry in self.entries)
        verb, subject = ("remains", "it is") if len(names) == 1 else ("remain", "they are")
        say(
            f"{counted(len(names), 'decision')} {verb} open ({', '.join(names)}). "
            f"The proposal stays blocked until {subject} resolved."
            if names
            else "No decisions remain open: ready for the proposal."
        )
        return Report(tuple(line for _, line in self.written), names)


def say_list(heading: str, items: Sequence[str]) -> None:
    if items:
        say("\n  - ".join([heading, *items]))
