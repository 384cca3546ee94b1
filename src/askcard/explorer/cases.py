"""The cases in a fixture folder or a file of messages, and how each fares. Loads no widget."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from askcard.errors import InvalidRequest
from askcard.explorer import fixtures
from askcard.explorer.fixtures import Baseline, Fixture, FixtureError, Result
from askcard.files import decode_text
from askcard.parsing import Explanation, explain
from askcard.parsing.lazy import lazy
from askcard.reply import printable

DEFAULT_FOLDER = Path("fixtures")
LINE_END = re.compile(r"\r\n?|\n")

# A plain message has no expectation to pass or fail, so it is a "card" or "no card".
Status = Literal["passing", "failing", "pending", "broken", "card", "no card"]

_BLANK = Fixture(message="")
_TEXT_KEYS = ("message", "text", "content")
# Comments, and the fence of a block that was copied from a chat.
_NOT_RECORDS = ("#", "//", "```")


@dataclass(frozen=True)
class Outcome:
    """`has_drifted`: the case meets its expectation, but its parse is not the baseline's."""

    status: Status
    note: str = ""
    result: Result | None = None
    has_drifted: bool = False


@dataclass(frozen=True, eq=False)
class Case:
    """A fixture if it has a `path`, else a plain message. With an `error` it could not be read."""

    name: str
    fixture: Fixture = _BLANK
    path: Path | None = None
    baseline: Baseline | None = None
    error: str = ""

    @property
    def key(self) -> str:
        """Names the case across reloads, and tells a message from the fixture made of it."""
        return f"file:{self.path.absolute()}" if self.path else f"message:{self.name}"

    @lazy
    def outcome(self) -> Outcome:
        if self.error:
            return Outcome("broken", self.error)
        if self.path is None:
            return self._reading[0]
        result = fixtures.check(self.fixture)
        if result.status == "failing":
            return Outcome("failing", result.problem, result)
        if self.baseline is not None and (
            drift := fixtures.baseline_problem(self.baseline, self.name, result)
        ):
            return Outcome("failing", drift, result, has_drifted=True)
        return Outcome(result.status, self.fixture.pending, result)

    @property
    def patterns(self) -> tuple[str, ...]:
        """Those that fired."""
        return self._reading[1]

    @lazy
    def searchable(self) -> str:
        fixture = self.fixture
        parts = [self.name, fixture.about, fixture.pending, fixture.message, self.error]
        return "\n".join(parts).casefold()

    @lazy
    def _reading(self) -> tuple[Outcome, tuple[str, ...]]:
        try:
            explanation = explain_fixture(self.fixture)
        except InvalidRequest as error:
            return Outcome("broken", str(error)), ()
        fired = tuple(attempt.pattern for attempt in explanation.attempts if attempt.fired)
        if explanation.request is None:
            return Outcome("no card"), fired
        return Outcome("card", explanation.request.questions[0].text), fired


def explain_fixture(fixture: Fixture) -> Explanation:
    return explain(fixture.message, strict=fixture.strict, scope=fixture.scope)


def read_cases(path: Path) -> list[Case]:
    return read_folder(path) if path.is_dir() else read_messages(path)


def read_folder(folder: Path) -> list[Case]:
    paths = fixtures.find(folder)
    try:
        baseline, broken = read_baseline(folder), []
    except FixtureError as error:
        name = fixtures.BASELINE_NAME
        baseline, broken = None, [_broken(name, folder / name, error)]
    return [*broken, *(read_fixture(path, baseline) for path in paths)]


def read_baseline(folder: Path) -> Baseline | None:
    """None for a folder that keeps no baseline; its cases are held to their expectations alone."""
    has_baseline = (folder / fixtures.BASELINE_NAME).exists()
    return fixtures.load_baseline(folder) if has_baseline else None


def read_fixture(path: Path, baseline: Baseline | None) -> Case:
    try:
        return Case(path.stem, fixtures.load(path), path, baseline)
    except FixtureError as error:
        return _broken(path.stem, path, error)


def _broken(name: str, path: Path, error: FixtureError) -> Case:
    return Case(name, path=path, error=str(error).removeprefix(f"{path}: "))


def read_messages(path: Path) -> list[Case]:
    """A JSON Lines file. A line that holds no message is a broken case, and the others load."""
    cure = "give a folder of fixtures, or a JSON Lines file with one message on each line"
    try:
        text = decode_text(path.read_bytes())
    except OSError as error:
        raise FixtureError(f"{path}: cannot be read ({error.strerror}); {cure}") from None
    except ValueError as error:
        raise FixtureError(f"{path}: is {error}") from None
    seen: Counter[str] = Counter()
    cases = [_read_record(record, unit, number, seen) for unit, number, record in _records(text)]
    if all(case.error for case in cases):
        cause = cases[0].error if cases else "it is empty"
        raise FixtureError(f"{path}: holds no messages ({cause}); {cure}")
    return cases


def _records(text: str) -> list[tuple[str, int, str]]:
    """Each record's JSON, after its place. A file that is one JSON array has items, not lines."""
    with suppress(ValueError, RecursionError):
        if isinstance(whole := json.loads(text, strict=False), list):
            return [("item", number, json.dumps(row)) for number, row in enumerate(whole, 1)]
    # Not splitlines(): JSON allows U+2028 in a string. Joined files keep their byte order marks.
    lines = (line.lstrip("\ufeff").strip() for line in LINE_END.split(text))
    return [
        ("line", number, line)
        for number, line in enumerate(lines, 1)
        if line and not line.startswith(_NOT_RECORDS)
    ]


def _read_record(record: str, unit: str, number: int, seen: Counter[str]) -> Case:
    name = place = f"{unit}-{number}"
    fixture, problem = _BLANK, ""
    try:
        row = json.loads(record, strict=False)
        if isinstance(row, dict) and type(row.get("id")) in (str, int):
            name = printable(str(row["id"])).strip() or place
        message = _text_of(row)
        if message is None:
            raise FixtureError('must be a string, or an object with "message", "text" or "content"')
        fixture = Fixture(message=LINE_END.sub("\n", message))
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON ({error.msg}: column {error.colno})"
    except RecursionError:
        problem = "is not valid JSON (it is nested too deeply)"
    except ValueError as error:
        problem = str(error)
    seen[name] += 1
    unique = name if seen[name] == 1 else f"{name}-{place}"
    return Case(unique, fixture, error=problem and f"{unit} {number}: {problem}")


def _text_of(row: object) -> str | None:
    """Chat logs nest the text, as in {"message": {"content": [{"text": ...}]}}."""
    if isinstance(row, str):
        return row
    if not isinstance(row, dict):
        return None
    for value in map(row.get, _TEXT_KEYS):
        blocks = value if isinstance(value, list) else [value]
        if texts := [text for text in map(_text_of, blocks) if text is not None]:
            return "\n\n".join(texts)
    return None
