"""Keeping a message as a fixture. Loads no widget."""

import dataclasses
from pathlib import Path

from askcard.explorer import fixtures
from askcard.explorer.cases import Case, explain_fixture, read_baseline, read_fixture
from askcard.explorer.fixtures import Fixture, FixtureError
from askcard.model import Request
from askcard.parsing import is_asking


def as_parsed(fixture: Fixture) -> Fixture:
    """The fixture, expecting what the parser reads today."""
    questions = fixtures.questions_of(explain_fixture(fixture).request)
    asking = None if fixture.asking is None else is_asking(fixture.message)
    return fixture.model_copy(update={"questions": questions, "asking": asking, "pending": ""})


def as_pending(fixture: Fixture, note: str) -> Fixture:
    if not note.strip():
        raise FixtureError("Write a note first: what does the parser get wrong?")
    pending = Fixture.model_validate({**dict(fixture), "pending": note.strip()})
    if fixtures.check(pending).status != "pending":
        raise FixtureError(
            "This case gives what is expected, so it cannot be pending. "
            'Write what it should give under "Expected questions".'
        )
    return pending


def require_writable(path: Path) -> None:
    """Raises for a file that `keep` would refuse, so that nobody is asked to confirm in vain."""
    if path.is_symlink() and path.resolve().parent != path.parent.resolve():
        raise FixtureError(f"{path}: is a link that leads out of the folder; choose another name")
    if path.exists():
        fixtures.load(path)
    read_baseline(path.parent)


def keep(fixture: Fixture, path: Path, *, overwrite: bool) -> Case:
    """Write the fixture and, where its folder has a baseline, its entry there and no other."""
    require_writable(path)
    folder = path.parent
    result = fixtures.check(fixture)
    baseline = read_baseline(folder)
    results = {
        name: dataclasses.replace(result, request=_recorded(folder, snapshot))
        for name, snapshot in (baseline or {}).items()
    }
    fixtures.save(fixture, path, overwrite=overwrite)
    if baseline is not None:
        fixtures.save_baseline(folder, {**results, path.stem: result}.items())
    return read_fixture(path, read_baseline(folder))


def _recorded(folder: Path, snapshot: object) -> Request | None:
    try:
        return None if snapshot is None else Request.model_validate(snapshot)
    except ValueError:
        raise FixtureError(
            f"{folder / fixtures.BASELINE_NAME}: holds an entry that cannot be read; "
            "make it again with `askcard fixtures --update-baseline`"
        ) from None
