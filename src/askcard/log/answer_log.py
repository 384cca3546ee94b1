"""What a session uses of the log."""

from functools import lru_cache
from pathlib import Path

from askcard.log.claim import Claim
from askcard.log.code import current_stack
from askcard.log.file import LogFile
from askcard.log.index import LogIndex
from askcard.log.place import Here, Origin, loop_item, notebook_name
from askcard.log.search import Usage
from askcard.log.subject import Subject
from askcard.log.summaries import recap
from askcard.model.prompt import Prompt

# A notebook often opens a new Session on the same log in each cell, or each turn of a loop.
_shared_file = lru_cache(maxsize=8)(LogFile)
_kernel_usage: dict[Path, Usage] = {}


class AnswerLog:
    """One session's use of the log at `path`. `author` is written beside each answer.

    Raises InvalidRequest if the file holds something else.
    """

    def __init__(self, path: Path, *, author: str | None = None) -> None:
        self._file = _shared_file(path)
        self._folder = path.parent
        self._author = author
        self._script_usage, self._made_in = Usage(), current_stack()
        self._reported: list[str] = []
        with self._file.lock:
            self._file.index(make_sure=True)
            self._file.require_log()
            self._index()

    def claim(self, prompt: Prompt[object], origin: Origin, *, refresh: bool) -> Claim:
        """Count one asking of `prompt`. Call it once for each."""
        subject, item = Subject(prompt), loop_item(prompt, origin, self._made_in)
        usage = self._script_usage
        if origin.code is not None:
            usage = _kernel_usage.setdefault(self._file.path, Usage())
        with self._file.lock:
            card = origin.run_id, subject.match
            here = Here(origin, self._folder, usage.asked[card], item, self._index().notebooks)
            usage.asked[card] += 1
        if subject.review is None:
            return Claim(self._file, subject, here, usage, refresh, self._author)
        from askcard.log.row_claim import RowClaim  # most logs have no review

        return RowClaim(
            self._file, subject, here, usage, refresh, self._author, control=subject.review
        )

    def recap(self, notebook: str = "") -> str:
        """The decisions in force, as text for a prompt. `notebook`'s own win over a copy's."""
        with self._file.lock:
            return recap(self._index(), notebook_name(notebook, self._folder))

    def _index(self) -> LogIndex:
        """Return the log's lines, and warn of each problem that this session has not yet."""
        index = self._file.index()
        if self._file.problems is not self._reported:
            known, self._reported = set(self._reported), self._file.problems
            self._file.warn_of([problem for problem in self._reported if problem not in known])
        return index
