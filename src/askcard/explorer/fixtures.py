"""Parser fixtures: a message and the questions expected of it, one Markdown file for each case.

A file opens with a JSON object between two `---` lines; all that follows is the message. The
folder's baseline.json holds the complete parse of every case. docs/parser.md has the format.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import StrictBool

from askcard.errors import AskError, InvalidRequest
from askcard.files import decode_text, write_atomically
from askcard.model import Question, Request
from askcard.model.base import Frozen, Text, brief
from askcard.parsing import Scope, is_asking, parse

FORMAT_VERSION = 1
BASELINE_NAME = "baseline.json"

_FILE = re.compile(r"\s*---[ \t]*\n(?P<header>.*?)\n---[ \t]*(?:\n|\Z)(?P<message>.*)", re.DOTALL)
_NAME = re.compile(r"\w(?:[\w .-]{0,58}\w)?")

Status = Literal["passing", "failing", "pending"]
Baseline = dict[str, Any]


class FixtureError(AskError, ValueError):
    """A fixture or a baseline cannot be read or written. No file was changed."""


class ExpectedQuestion(Frozen):
    """What a fixture compares of one question. `options` and `recommended` hold labels."""

    _error = FixtureError

    text: Text
    options: tuple[Text, ...] = ()
    recommended: tuple[Text, ...] = ()
    multi: StrictBool = False

    @classmethod
    def of(cls, question: Question) -> "ExpectedQuestion":
        return cls(
            text=question.text,
            options=tuple(option.label for option in question.options),
            recommended=tuple(option.label for option in question.options if option.recommended),
            multi=question.multi,
        )


class Fixture(Frozen):
    """One case. No `questions` means no card; `asking`, if given, is what `is_asking` must say.

    `pending` is a note on a known gap: the expectation is right and the parser is not yet.
    """

    _error = FixtureError

    message: Text
    about: Text = ""
    strict: StrictBool = False
    scope: Scope = "message"
    pending: Text = ""
    asking: StrictBool | None = None
    questions: tuple[ExpectedQuestion, ...] = ()


@dataclass(frozen=True)
class Result:
    """A fixture's outcome. `problem` says why it is not passing, and `request` is the parse."""

    status: Status
    expected: tuple[ExpectedQuestion, ...]
    actual: tuple[ExpectedQuestion, ...]
    request: Request | None
    problem: str


def questions_of(request: Request | None) -> tuple[ExpectedQuestion, ...]:
    """The expectation that `request` meets."""
    return tuple(map(ExpectedQuestion.of, request.questions)) if request else ()


def check(fixture: Fixture) -> Result:
    """Parse the message and compare. A pending case that passes is failing: its note is stale."""
    try:
        request = parse(fixture.message, strict=fixture.strict, scope=fixture.scope)
        problem = _difference(fixture, questions_of(request))
    except InvalidRequest as error:
        request, problem = None, f"the message was refused: {error}"
    status: Status = "failing" if problem else "passing"
    if fixture.pending:
        status = "pending" if problem else "failing"
        problem = problem or "this pending case now passes; remove its `pending` note"
    return Result(status, fixture.questions, questions_of(request), request, problem)


def _difference(fixture: Fixture, actual: tuple[ExpectedQuestion, ...]) -> str:
    if len(actual) != len(fixture.questions):
        return f"expected {len(fixture.questions)} question(s), got {len(actual)}"
    for number, (wanted, got) in enumerate(zip(fixture.questions, actual, strict=True), 1):
        for field, value in wanted:
            if value != getattr(got, field):
                return (
                    f"question {number}, {field}: expected {value!r}, got {getattr(got, field)!r}"
                )
    if fixture.asking is not None and fixture.asking != is_asking(fixture.message):
        return f"is_asking: expected {fixture.asking}, got {not fixture.asking}"
    return ""


def find(folder: Path) -> list[Path]:
    """The fixture files in `folder`, sorted. A case's name is its file's stem."""
    if not folder.is_dir():
        raise FixtureError(f"{folder}: is not a folder; give the folder that holds the fixtures")
    paths = (path for path in folder.glob("*.md") if not path.name.startswith("."))
    return sorted(path for path in paths if path.stem.lower() != "readme")


def path_for(folder: Path, name: str) -> Path:
    """Where the case called `name` is kept. A name cannot lead out of `folder`."""
    if not _NAME.fullmatch(name) or name.lower() == "readme":
        raise FixtureError(
            f"{brief(name)} cannot name a fixture; use up to 60 letters, digits and hyphens, "
            'and not "readme"'
        )
    return folder / f"{name}.md"


def load(path: Path) -> Fixture:
    parts = _FILE.fullmatch(_read(path))
    if parts is None:
        raise FixtureError(f"{path}: must open with a JSON object between two --- lines")
    # The line break keeps the line numbers of JSON errors true to the file.
    fields = _versioned(path, "\n" + parts["header"])
    if "questions" not in fields:
        raise FixtureError(f'{path}: lacks "questions"; write "questions": [] to expect no card')
    if "message" in fields:
        raise FixtureError(f'{path}: "message" is not a key; the message follows the second ---')
    try:
        return Fixture.model_validate({**fields, "message": parts["message"].removesuffix("\n")})
    except FixtureError as error:
        raise FixtureError(f"{path}: {error}") from None


def save(fixture: Fixture, path: Path, *, overwrite: bool = False) -> None:
    """Write the case, with LF line ends. A damaged or newer file is never overwritten."""
    if "\0" in fixture.message:
        raise FixtureError(f"{path}: a message with a NUL character cannot be saved; remove it")
    if path.exists():
        if not overwrite:
            raise FixtureError(f"{path}: exists already; choose another name, or overwrite it")
        load(path)
    fields = fixture.model_dump(mode="json", exclude_defaults=True, exclude={"message"})
    fields.setdefault("questions", [])
    _write(path, f"---\n{_as_json(fields)}\n---\n{_with_lf(fixture.message)}\n")


def snapshot(request: Request | None) -> Any:
    """The complete parse as the baseline holds it."""
    return request and request.model_dump(mode="json", exclude_defaults=True)


def load_baseline(folder: Path) -> Baseline:
    """Each case's name and its snapshot. Empty if the folder has no baseline."""
    path = folder / BASELINE_NAME
    if not path.exists():
        return {}
    cases = _versioned(path, _read(path)).get("cases")
    if not isinstance(cases, dict):
        raise FixtureError(f'{path}: lacks its "cases"; delete it and make the baseline again')
    return cases


def save_baseline(folder: Path, results: Iterable[tuple[str, Result]]) -> None:
    """Replace the baseline with these named results. A damaged or newer one is left alone."""
    load_baseline(folder)
    cases = {name: snapshot(result.request) for name, result in results}
    _write(folder / BASELINE_NAME, _as_json({"cases": dict(sorted(cases.items()))}) + "\n")


def baseline_problem(baseline: Baseline, name: str, result: Result) -> str:
    """How the complete parse departs from the baseline, or "" if it does not."""
    if name not in baseline:
        return "is not in the baseline"
    return "" if baseline[name] == snapshot(result.request) else "differs from the baseline"


def _versioned(path: Path, source: str) -> dict[str, Any]:
    try:
        fields = json.loads(source)
    except (ValueError, RecursionError) as error:
        raise FixtureError(f"{path}: is not valid JSON ({error}); mend or delete it") from None
    version = fields.pop("version", None) if isinstance(fields, dict) else None
    if type(version) is not int or version < 1:
        raise FixtureError(f'{path}: must hold a JSON object with "version": {FORMAT_VERSION}')
    if version > FORMAT_VERSION:
        raise FixtureError(
            f"{path}: is in format {version} and this askcard reads {FORMAT_VERSION}; "
            "upgrade askcard"
        )
    return dict(fields)


def _as_json(fields: dict[str, Any]) -> str:
    return json.dumps({"version": FORMAT_VERSION, **fields}, indent=2, ensure_ascii=False)


def _with_lf(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _read(path: Path) -> str:
    try:
        return _with_lf(decode_text(path.read_bytes()))
    except OSError as error:
        raise FixtureError(f"{path}: cannot be read ({error.strerror})") from None
    except ValueError as error:
        raise FixtureError(f"{path}: {error}") from None


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())
    except OSError as error:
        raise FixtureError(f"{path}: cannot be written ({error.strerror})") from None
