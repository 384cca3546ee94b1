"""What a session and each of its turns use of the log."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from askcard.log import offers
from askcard.log.entry import FORMAT_VERSION, Entry, Kind, new_id, now
from askcard.log.file import LogFile
from askcard.log.origin import Here, Origin, notebook_name
from askcard.log.recap import recap
from askcard.log.search import Run, Search, Use
from askcard.log.subject import Subject, reworded_dump
from askcard.model import Offer, Request, Response
from askcard.model.errors import warn

# A notebook often opens a new Session on the same log in each cell, or each turn of a loop.
_shared_file = lru_cache(maxsize=8)(LogFile)
_kernel_runs: dict[Path, Run] = {}


class AnswerLog:
    """One session's use of the log at `path`. `author` is written beside each answer."""

    def __init__(self, path: Path, *, author: str | None = None) -> None:
        self._file = _shared_file(path)
        self._author = author
        self._run = Run()
        self._problems: list[str] = []
        with self._file.lock:
            self._file.index(make_sure=True)
            self._report_new_problems()

    def claim(
        self,
        request: Request,
        origin: Origin,
        *,
        key: str | None,
        kind: Kind,
        refresh: bool,
        message: str = "",
    ) -> "Claim":
        """Count one asking of `request`. Call it once for each, in the order of asking."""
        file, subject = self._file, Subject(request, key, kind, message)
        run = self._run if origin.code is None else _kernel_runs.setdefault(file.path, Run())
        with file.lock:
            notebooks = file.index().notebooks
            self._report_new_problems()
            counted = origin.run_id, subject.match
            here = Here(origin, run.asked[counted], file.path.parent, notebooks)
            run.asked[counted] += 1
        return Claim(file, subject, here, run, origin.run_id, refresh, self._author)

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


@dataclass
class Claim:
    """One asking's place in the log. No method raises for a log that cannot be read or written."""

    _file: LogFile
    _subject: Subject
    _here: Here
    _run: Run
    _run_id: str
    _refresh: bool
    _author: str | None
    _decision: str | None = None
    _replayed: Entry | None = None

    @property
    def _is_for_once(self) -> bool:
        """An approval, consent without a key and an outside agent's question bind nothing later."""
        kind, is_named = self._subject.kind, self._subject.key is not None
        is_consent_once = kind == "consent" and not is_named
        return kind == "approval" or is_consent_once or bool(self._here.place.caller)

    @property
    def _is_second_thought(self) -> bool:
        return self._refresh or self._decision is not None

    def replay(self) -> Response | None:
        """The person's latest answer to this very decision; None in any doubt."""
        if self._refresh or self._is_for_once:
            return None
        with self._file.lock:
            entry = self._search().certain
            response = None if entry is None else self._subject.response_from(entry)
            if entry is not None and response is not None:
                self._replayed = entry
                self._use(self._brought_here(entry), is_refresh=False)
            return response

    def answered_wording(self) -> str:
        """The words that the replayed answer was given to, if it has since been reworded."""
        entry = self._replayed
        pairs = self._subject.paired(entry) if entry and not entry.reworded else None
        return "".join(offers.earlier_wordings(self._subject.request, pairs)) if pairs else ""

    def offer(self) -> Offer | None:
        """An earlier answer that is near but not certain; after a replay or with `refresh`, the
        one to change.
        """
        if self._is_for_once:
            return None
        entry = self._replayed
        shown = self._subject.response_from(entry) if entry and entry.reworded else None
        if entry and shown is not None:
            wordings = ("",) * len(shown.answers)
            return Offer(
                answers=shown.answers,
                when=entry.when,
                wordings=wordings,
                reason="",
                is_filled_in=True,
            )
        with self._file.lock:
            search = self._search()
            if self._is_second_thought:
                return offers.to_change(search, self._decision)
            return offers.in_doubt(search)

    def record(self, response: Response) -> str:
        """Log a submitted or declined response; a later call changes the answer.

        Returns why it could not be saved, or "".
        """
        subject = self._subject
        with self._file.lock:
            search = self._search()
            change = search.change(refresh=self._refresh, decision=self._decision)
            entry = Entry(
                version=FORMAT_VERSION,
                key=subject.key,
                match=subject.match,
                replaces=(),
                id=new_id(),
                time=now(),
                author=self._author,
                kind=subject.kind,
                source=response.source,
                outcome=response.outcome,
                answers=subject.logged(response.answers),
                reworded=reworded_dump(response.request),
                message=response.message,
                before=subject.request.before,
                after=subject.request.after,
                labels=subject.labels,
                place=self._here.place,
            )
            at_stake = [*search.found, *change.replaces, *change.doubts] * self._is_second_thought
            if self._is_for_once or (not entry.is_answer and any(e.is_answer for e in at_stake)):
                return self._append(entry.model_copy(update={"once": True}))
            links = {
                "place": change.place,
                "replaces": tuple(dict.fromkeys(other.id for other in change.replaces)),
                "doubts": tuple(other.id for other in change.doubts),
            }
            problem = self._append(entry := entry.model_copy(update=links))
            self._replayed = self._replayed and entry
            self._use(entry, is_refresh=self._refresh and change.place == self._here.place)
            return problem

    def _search(self) -> Search:
        return Search(self._file.index(), self._subject, self._here, self._run, self._run_id)

    def _brought_here(self, entry: Entry) -> Entry:
        """From now on it is this cell's, also in a run that knows cells only by their code."""
        here, there = self._here.place, entry.place
        is_here = (here.cell, here.code) == (there.cell, there.code)
        if here.cell is None or (is_here and self._here.is_this_notebook(there)):
            return entry
        place = here.model_copy(update={"notebook": here.notebook or there.notebook})
        replaces = (entry.id,) if self._here.may_replace(there) else ()
        copy = entry.copied(place=place, replaces=replaces, match=self._subject.match)
        self._append(copy)
        return copy

    def _append(self, entry: Entry) -> str:
        try:
            self._file.append(entry)
        except OSError as error:
            problem = f"The answer was not saved to {self._file.path}: {error}."
            warn(f"{problem} It is still returned.")
            return problem
        return ""

    def _use(self, entry: Entry, *, is_refresh: bool) -> None:
        self._decision = self._file.index().decision_of(entry)
        self._run.used[self._decision] = Use(self._run_id, self._subject.match, is_refresh)
