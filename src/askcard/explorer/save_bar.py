"""The three ways to keep a case, and the confirmation before a file is replaced."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import ipywidgets

from askcard import fixtures
from askcard.explorer import views
from askcard.explorer.editor import CaseForm, values_of
from askcard.explorer.views import box, button, set_shown
from askcard.fixtures import DEFAULT_FOLDER, Fixture, FixtureError, explain_fixture
from askcard.fixtures.cases import Case, keep, require_writable
from askcard.model.errors import AskError
from askcard.parsing import is_asking
from askcard.text.wording import counted

_NEW, _UPDATE, _PENDING = "Save as new", "Update expectation", "Mark pending"
_FIELD_NAMES = {"expected": "expectation", "about": "About", "note": "Note"}


class SaveBar:
    """Without a `folder`, the person names one.

    `refresh` reads the open case's file again, and returns the fields that changed on both sides.
    """

    def __init__(
        self,
        editor: CaseForm,
        folder: Path | None,
        refresh: Callable[[], list[str]],
        on_saved: Callable[[Case], None],
    ) -> None:
        self._editor = editor
        self._refresh = refresh
        self._on_saved = on_saved
        self._base = Path.cwd()  # a later cell may change it
        self._case = Case("")
        self._on_replace: Callable[[], None] | None = None
        self._just_saved_by = ""  # the button, so that the second click of a double one is ignored
        self._folder = ipywidgets.Text(str(folder or DEFAULT_FOLDER), description="Folder")
        self._name = ipywidgets.Text(description="Name", placeholder="my-case")
        self._update = button(
            _UPDATE,
            partial(self._press, _UPDATE),
            "Save this case, expecting what you wrote, or else what the parser reads now",
        )
        save = button(_NEW, partial(self._press, _NEW))
        pend = button(
            _PENDING,
            partial(self._press, _PENDING),
            "Save this case as a known gap: the expectation is right and the parser is not",
        )
        self._notice = ipywidgets.HTML()
        replace = button("Replace", self._confirm).add_class("mod-danger")
        self._choices = box("row", replace, button("Cancel", self.dismiss))
        self.widget = box(
            "save",
            ipywidgets.HTML(views.heading("Keep as a test")),
            editor.expectation,
            box("row", editor.fields["about"].add_class("ax-grow"), self._update),
            box("row", self._name.add_class("ax-grow"), self._folder, save),
            box("row", editor.fields["note"].add_class("ax-grow"), pend),
            box("row", self._notice, self._choices),
        )
        set_shown(self._folder, folder is None)
        for field in (self._name, self._folder):
            field.observe(lambda _: self.dismiss(), "value")

    def open(self, case: Case, *, keeps_name: bool = False) -> None:
        if case.key != self._case.key and not keeps_name:
            self._name.value = ""  # or "Mark pending" would save this case under the last one's
        self._case = case
        self._update.disabled = case.path is None

    def dismiss(self) -> None:
        """Withdraw the notice. A confirmation holds only for what was on screen when it came."""
        self._tell("")

    def _tell(self, text: str, kind: str = "notice") -> None:
        self._on_replace, self._just_saved_by = None, ""
        self._notice.value = text and f'<div role="alert">{views.remark(text, kind)}</div>'
        set_shown(self._choices, False)

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except (AskError, OSError, RuntimeError) as error:  # pathlib: "~nobody", a loop of links
            self._tell(str(error), "error")

    def _press(self, action: str) -> None:
        """Save a new file at once, or ask whether to replace the one that is there."""
        if action == self._just_saved_by:
            return
        with self._showing_errors():
            opened = self._case.fixture
            conflicts = self._refresh()
            fixture, path = self._fixture_for(action), self._path_for(action)
            require_writable(path)
            if not path.exists():
                self._save(fixture, path, None)
                self._just_saved_by = action
                return
            is_own = self._case.path is not None and path.resolve() == self._case.path.resolve()
            if is_own and conflicts:
                names = " and ".join(_FIELD_NAMES.get(name, name) for name in conflicts)
                raise FixtureError(
                    f"{path.name} was changed outside. Its {names} was changed here too, so "
                    "nothing is saved. Save yours under another name, or take the file's with "
                    "Revert."
                )
            old = fixtures.load(path)
            question = f"Replace {path.name}? It will {_describe(fixture, old)}."
            if is_own and old != opened:
                question = (
                    f"{path.name} was changed outside, and now shows those changes. {question}"
                )
            self._tell(question, "warning")
            self._on_replace = partial(self._save, fixture, path, old)
            set_shown(self._choices, True)

    def _confirm(self) -> None:
        if self._on_replace:
            with self._showing_errors():
                self._on_replace()

    def _fixture_for(self, action: str) -> Fixture:
        """The open case, expecting its own parse unless that drops a typed expectation or a gap."""
        fixture = self._editor.fixture(self._case.fixture).model_copy(update={"pending": ""})
        if not fixture.message.strip():
            raise FixtureError("There is no message to save; paste one first.")
        if self._editor.streamed != fixture.message:
            raise FixtureError("The message is cut short; move the slider to 100 to save it.")
        values, saved = self._editor.values, values_of(self._case)
        note = values["note"].strip()
        is_new_gap = action == _PENDING or (note and values["note"] != saved["note"])
        is_copied_gap = action == _NEW and note and saved["note"]
        is_typed = values["expected"] != saved["expected"]
        if values["expected"] is None or not (is_typed or is_new_gap or is_copied_gap):
            fixture = _expecting_its_parse(fixture)
        if is_new_gap or (note and fixtures.check(fixture).status == "failing"):
            return _as_pending(fixture, note)
        return fixture

    def _path_for(self, action: str) -> Path:
        name, folder = self._name.value.strip(), self._folder.value.strip()
        if self._case.path and (action == _UPDATE or (action == _PENDING and not name)):
            return self._case.path
        if not name:
            raise FixtureError("Give the fixture a name first.")
        if not folder:
            raise FixtureError("Give the folder to save in first.")
        return fixtures.path_for(self._base / Path(folder).expanduser(), name.removesuffix(".md"))

    def _save(self, fixture: Fixture, path: Path, old: Fixture | None) -> None:
        """Write the file, if it still holds `old`, which the person agreed to replace."""
        if path.exists() and fixtures.load(path) != old:
            self._refresh()
            raise FixtureError(
                f"{path.name} was changed outside just now. Nothing is saved; try again."
            )
        case = keep(fixture, path, overwrite=old is not None)
        self._name.value = ""
        self._on_saved(case)
        self._tell(f"Saved {path}. It is {case.outcome.status}.")


def _expecting_its_parse(fixture: Fixture) -> Fixture:
    questions = fixtures.questions_of(explain_fixture(fixture).request)
    asking = None if fixture.asking is None else is_asking(fixture.message)
    return fixture.model_copy(update={"questions": questions, "asking": asking})


def _as_pending(fixture: Fixture, note: str) -> Fixture:
    if not note:
        raise FixtureError("Write a note first: what does the parser get wrong?")
    pending = Fixture.model_validate({**dict(fixture), "pending": note})
    if fixtures.check(pending).status != "pending":
        raise FixtureError(
            "This case gives what is expected, so it cannot be pending. "
            'Write what it should give under "Expected questions", or clear the Note.'
        )
    return pending


def _describe(fixture: Fixture, replaced: Fixture) -> str:
    count = len(fixture.questions)
    expects = f"expect {counted(count, 'question') if count else 'no card'}"
    if fixture.pending:
        return f"{expects} and be pending"
    return f"{expects} and no longer be pending" if replaced.pending else expects
