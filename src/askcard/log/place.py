"""Where a question is asked, and how near that is to where an answer was given."""

import os
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from askcard.log.code import Stack, code_hashes, repeated_texts, saved_codes, unnamed_item
from askcard.log.entry import LogEntry, Place
from askcard.model.base import well_formed
from askcard.model.prompt import Prompt


class Origin(NamedTuple):
    """What a session knows about where it asks."""

    # A path, or "" if unknown.
    notebook: str
    cell_id: str | None
    # The cell's. It is None in a script, and "" in the callback of the widget named in `widget`.
    code: str | None
    # Tells one run of a cell from the next.
    run_id: str
    widget: str = ""
    # An agent that asks from outside the kernel.
    caller: str = ""
    # A name for the cell that holds only while this kernel lives, as VS Code gives one.
    handle: str | None = None
    # Where `notebook` is unknown: those on the command line of the program that runs it.
    runner_notebooks: tuple[str, ...] = ()


class Distance(IntEnum):
    SAME_CELL = 0
    # No id was sent, but the saved notebook has this code in that cell.
    SAVED_CELL = 1
    SAME_CODE = 2
    ELSEWHERE = 3


@lru_cache(maxsize=32)
def notebook_name(notebook: str, folder: Path) -> str:
    """Return the notebook's path from the log's `folder`, which is the same in every clone."""
    path = Path(notebook)
    if not path.is_absolute() and Path(path.name).is_file():  # a kernel starts in its folder
        path = Path(path.name).absolute()
    try:
        name = os.path.relpath(path.resolve(), folder) if path.is_absolute() else notebook
    except ValueError:  # on another drive
        name = path.name
    return well_formed(name.replace(os.sep, "/"))


def loop_item(prompt: Prompt[object], origin: Origin, made_in: Stack) -> str:
    """Return the `item` of a Place. `made_in` is the stack in which the session was made."""
    if prompt.options.depends_on is not None:
        return ""
    # In a script each session is one run, so a loop around its making is not over items.
    outside = made_in if origin.code is None else frozenset()
    return unnamed_item(prompt.request.questions[0].text, outside)


class Here:
    """The place that asks now, compared with the places in the log.

    `folder` is the log's, and `notebooks` are all that the log names. `occurrence` and `item` are
    as in `Place`.
    """

    def __init__(
        self,
        origin: Origin,
        folder: Path,
        occurrence: int,
        item: str = "",
        notebooks: Collection[str] = (),
    ) -> None:
        self.origin = origin
        self._folder = folder
        notebook = notebook_name(origin.notebook, folder)
        code, lines = (None, None) if origin.code is None else code_hashes(origin.code)
        # For a run without ids: the saved cells of each notebook that it may be in.
        self._saved: dict[str, dict[str, str]] = {}
        if origin.cell_id is None and code is not None:
            self._saved = self._saved_with(code, [notebook] if notebook else notebooks)
        named = {notebook_name(path, folder) for path in origin.runner_notebooks}
        if len(self._saved) > 1 and len(running := named & self._saved.keys()) == 1:
            (notebook,) = running
            self._saved = {notebook: self._saved[notebook]}
        self.place = Place(
            notebook=notebook,
            cell=origin.cell_id,
            widget=well_formed(origin.widget),
            caller=well_formed(origin.caller),
            code=code,
            lines=lines if origin.code else None,
            occurrence=occurrence,
            item=item,
        )

    def repeats(self, text: str) -> bool:
        """Return whether this cell's code has `text`, a key or a question, twice or in a loop."""
        return text in repeated_texts(self.origin.code or "")

    def distance(self, there: Place, *, keyed: bool) -> Distance | None:
        """Return how near `there` is, or None if an answer from there cannot be used here."""
        here = self.place
        if here.is_script or there.is_script:
            return Distance.SAME_CELL if here.code == there.code else Distance.ELSEWHERE
        if here.is_callback or there.is_callback:
            is_alike = here.code == there.code and there.widget in ("", here.widget)
            return Distance.SAME_CODE if is_alike else None
        if here.cell is not None and here.cell == there.cell:
            return Distance.SAME_CELL
        if (saved_code := self._saved_code(there)) == here.code:
            return Distance.SAVED_CELL
        # Its cell has other code now, or is gone, and its key may have been answered since.
        is_outdated = saved_code or (keyed and there.notebook in self._saved)
        if here.code == there.code and None in (here.cell, there.cell) and not is_outdated:
            return Distance.SAME_CODE
        return Distance.ELSEWHERE if keyed else None  # a named decision may move

    def may_be(self, there: Place) -> bool:
        """Return whether `there` is this cell, widget or script, as far as can be known."""
        return self.distance(there, keyed=False) not in (None, Distance.ELSEWHERE)

    def is_other_cell(self, there: Place) -> bool:
        """Return whether `there` is known to be another cell, and not this one before an edit."""
        if self.place.cell is not None and there.cell is not None:
            return self.place.cell != there.cell
        return self._saved_code(there) not in (None, self.place.code)

    def may_replace(self, there: Place) -> bool:
        """Return whether `there` is in this notebook, perhaps under the name that it had before."""
        return self.place.may_share_notebook(there) or (
            (self._folder / self.place.notebook).exists()
            and not (self._folder / there.notebook).exists()
        )

    def own(self, entries: Iterable[LogEntry]) -> list[LogEntry]:
        """Return the `entries` of this notebook, or else those from before it was renamed."""
        entries = list(entries)
        named = [entry for entry in entries if self.place.may_share_notebook(entry.place)]
        return named or [entry for entry in entries if self.may_replace(entry.place)]

    def may_be_in(self, notebook: str) -> bool:
        """Return False if a run without ids has found its code only in other notebooks."""
        return not (notebook and self._saved) or notebook in self._saved

    def notebooks_beside(self, entries: list[LogEntry]) -> set[str]:
        """Return the notebooks that a run without ids may be in, except those of `entries`."""
        known = {entry.place.notebook for entry in entries}
        return set() if "" in known else self._saved.keys() - known

    def saved_ids(self) -> set[str]:
        """Return the ids of the saved cells that a run without ids may be in."""
        cells = (cell for codes in self._saved.values() for cell in codes.items())
        return {id for id, code in cells if code == self.place.code}

    def _saved_with(self, code: str, notebooks: Iterable[str]) -> dict[str, dict[str, str]]:
        saved = {name: saved_codes(self._folder / name) for name in notebooks}
        return {name: codes for name, codes in saved.items() if code in codes.values()}

    def _saved_code(self, there: Place) -> str | None:
        """Return the hash of the code that the cell at `there` has in its saved notebook."""
        names = [there.notebook] if there.notebook else self._saved
        codes = (self._saved.get(name, {}).get(there.cell or "") for name in names)
        return next(filter(None, codes), None)
