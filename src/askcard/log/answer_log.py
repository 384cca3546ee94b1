"""What a session uses of the log."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from askcard.controls.rows import ReviewControl
from askcard.log.claim import Claim
from askcard.log.file import LogFile
from askcard.log.grounds import grounds_of
from askcard.log.origin import Here, Origin, notebook_name
from askcard.log.recap import recap
from askcard.log.row_claim import RowClaim
from askcard.log.search import Usage
from askcard.log.subject import Subject
from askcard.model.control import control_of
from askcard.model.prompt import AskOptions, Prompt, as_it_is

# A notebook often opens a new Session on the same log in each cell, or each turn of a loop.
_shared_file = lru_cache(maxsize=8)(LogFile)
_kernel_usage: dict[Path, Usage] = {}


class AnswerLog:
    """One session's use of the log at `path`. `author` is written beside each answer.

    Raises InvalidRequest if the file holds something else.
    """

    def __init__(self, path: Path, *, author: str | None = None) -> None:
        self._file = _shared_file(path)
        self._author = author
        self._usage = Usage()
        self._problems: list[str] = []
        with self._file.lock:
            self._file.index(make_sure=True)
            self._file.require_log()
            self._report_new_problems()

    def claim(self, prompt: Prompt[object], origin: Origin, *, refresh: bool) -> Claim:
        """Count one asking of `prompt`. Call it once for each."""
        file, grounds = self._file, grounds_of(prompt)
        subject = Subject(prompt.request, prompt.options.key, prompt.kind, grounds, prompt.message)
        usage = self._usage if origin.code is None else _kernel_usage.setdefault(file.path, Usage())
        with file.lock:
            notebooks = file.index().notebooks
            self._report_new_problems()
            counted = origin.run_id, subject.match
            here = Here(origin, usage.asked[counted], file.path.parent, notebooks)
            usage.asked[counted] += 1
        # A Change button keeps the claim, which must not keep the evidence alive.
        light = replace(prompt, decode=as_it_is, options=AskOptions(), evidence=())
        has_rows = isinstance(control_of(prompt.request.questions[0]), ReviewControl)
        return (RowClaim if has_rows else Claim)(
            file, light, subject, here, usage, refresh, self._author
        )

    def recap(self, notebook: str = "") -> str:
        """The decisions in force, as text for a prompt. `notebook`'s own win over a copy's."""
        with self._file.lock:
            index = self._file.index()
            self._report_new_problems()
            return recap(index, notebook_name(notebook, self._file.path.parent))

    def _report_new_problems(self) -> None:
        if self._file.problems is not self._problems:
            known, self._problems = set(self._problems), self._file.problems
            self._file.report([problem for problem in self._problems if problem not in known])
