"""Which recorded answer, if any, belongs to a question. In doubt: none, and the person is asked."""

import hashlib
import json
import threading
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, Literal

from askcard.compose import make_response
from askcard.errors import InvalidReply
from askcard.log.file import FORMAT_VERSION, Entry, LogFile, LoggedAnswer, Place, Slot, slot_of
from askcard.log.recap import recap
from askcard.model import Answer, Question, Request, Response
from askcard.wording import with_header

Kind = Literal["question", "consent", "approval"]


@dataclass(frozen=True)
class Origin:
    """Where a question is asked. `code` is None where there are no cells."""

    notebook: str
    cell_id: str | None
    code: str | None
    run_id: str


class Run:
    """What has been asked and used so far: in a kernel's life, or else in one session's."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.used: set[Slot] = set()
        self.asked: Counter[tuple[str, str]] = Counter()
        # By key: the entry that `refresh=True` from anywhere would be correcting.
        self.latest: dict[str, Place] = {}


# A notebook often opens a new Session on the same log in each cell.
_kernel_runs: dict[Path, Run] = {}


class AnswerLog:
    """One session's use of the log at `path`."""

    def __init__(self, path: Path, *, author: str | None = None) -> None:
        self._file = LogFile(path)
        self._run = Run()

    def claim(
        self, request: Request, origin: Origin, *, key: str | None, kind: Kind, refresh: bool
    ) -> "Claim":
        run = self._run if origin.code is None else _kernel_runs.setdefault(self._file.path, Run())
        once = kind == "approval" or (kind == "consent" and key is None)
        return Claim(self._file, run, request, origin, key, once, refresh)

    def recap(self) -> str:
        return recap(self._file.entries().values())


@dataclass
class Claim:
    """One asking's place in the log."""

    _log: LogFile
    _run: Run
    _request: Request
    _origin: Origin
    _key: str | None
    _once: bool
    _refresh: bool

    def __post_init__(self) -> None:
        self._match = _match(self._request, self._key)
        origin, asked = self._origin, self._run.asked
        code = None if origin.code is None else _digest(origin.code.split())
        with self._run.lock:
            counted = origin.run_id, self._match
            self._place = Place(cell=origin.cell_id, code=code, occurrence=asked[counted])
            asked[counted] += 1

    def replay(self) -> Response | None:
        with self._run.lock:
            entry = None if self._once or self._refresh else self._find()
            response = None if entry is None or entry.once else _response_of(entry, self._request)
            if entry is None or response is None:
                return None
            if self._place.cell is not None and entry.place != self._place:
                # From now on it is this cell's, also in a run that knows cells only by their code.
                entry = entry.model_copy(update={"place": self._place, "moved_from": entry.place})
                self._log.append(entry)
            self._use(entry.place, refreshed=False)
            return response

    def record(self, response: Response) -> None:
        with self._run.lock:
            is_new = slot_of(self._match, self._place) not in self._log.entries(self._match)
            if self._refresh and is_new:
                found = self._find()
                own = found.place if found else self._place
                self._place = self._run.latest.get(self._match, own)
            self._use(self._place, refreshed=self._refresh)
            self._log.append(
                Entry(
                    version=FORMAT_VERSION,
                    time=datetime.now(timezone.utc).isoformat(timespec="seconds"),
                    key=self._key,
                    outcome=response.outcome,
                    answers=tuple(map(_logged, response.answers)),
                    message=response.message,
                    before=self._request.before,
                    after=self._request.after,
                    once=self._once,
                    match=self._match,
                    place=self._place,
                )
            )

    def _use(self, place: Place, *, refreshed: bool) -> None:
        self._run.used.add(slot_of(self._match, place))
        if refreshed:  # or the next turn of a loop would overwrite this one
            self._run.latest.pop(self._match, None)
        elif self._key is not None:
            self._run.latest[self._match] = place

    def _find(self) -> Entry | None:
        entries = self._log.entries(self._match)
        own = entries.get(slot_of(self._match, self._place))
        if own is not None and self._place.cell is not None:
            return own  # a cell that is run again gets its own answers again
        free = [entry for slot, entry in entries.items() if slot not in self._run.used]
        candidates = [entry for entry in free if self._may_be_ours(entry.place)]
        same_code = [entry for entry in candidates if entry.place.code == self._place.code]
        candidates = same_code or candidates
        # Twin cells that were answered differently cannot be told apart without their ids.
        if len({(entry.outcome, entry.answers, entry.message) for entry in candidates}) != 1:
            return None
        return candidates[0]

    def _may_be_ours(self, place: Place) -> bool:
        here = self._place
        if place.occurrence != here.occurrence:
            return False
        if self._key is not None or place.code is None or here.code is None:
            return True  # a named decision may move between cells; a script has no cells
        return place.code == here.code and (place.cell is None or here.cell is None)


def _spaced(value: Any) -> Any:
    """The same value with each run of white space as one space."""
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, dict):
        return {name: _spaced(item) for name, item in value.items() if _spaced(item) != ""}
    return [_spaced(item) for item in value] if isinstance(value, list) else value


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def _match(request: Request, key: str | None) -> str:
    if key is None:
        # Defaults are left out, so that a field added by a later release changes no match.
        return _digest(_spaced(request.model_dump(mode="json", exclude_defaults=True)))
    labels = [sorted(_spaced(o.label) for o in question.options) for question in request.questions]
    return _digest([key, labels])


def _logged(answer: Answer) -> LoggedAnswer:
    said = answer.model_dump(include={"selected", "custom", "status"})
    return LoggedAnswer(question=with_header(answer.question), note=answer.question.note, **said)


def _response_of(entry: Entry, request: Request) -> Response | None:
    """None if the entry no longer fits: under a key, a bound or `required` may have changed."""
    if len(entry.answers) != len(request.questions):
        return None
    try:
        answers = list(map(_answer_of, entry.answers, request.questions))
        skips_required = any(a.question.required and a.status == "skipped" for a in answers)
        if entry.outcome == "submitted" and skips_required:
            return None
        return make_response(
            request, answers, outcome=entry.outcome, source="replay", message=entry.message
        )
    except InvalidReply:
        return None


def _answer_of(logged: LoggedAnswer, question: Question) -> Answer:
    labels = [option.label for option in question.options]
    respaced = {_spaced(label): label for label in labels}
    selected = [x if x in labels else respaced.get(_spaced(x), x) for x in logged.selected]
    return Answer(question=question, selected=selected, custom=logged.custom, status=logged.status)
