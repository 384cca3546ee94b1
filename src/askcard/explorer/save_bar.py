"""The three ways to keep a case, and the confirmation before a file is replaced."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets

from askcard import fixtures
from askcard.explorer import views
from askcard.explorer.editor import CaseForm, values_of
from askcard.explorer.parts import box, button, set_shown
from askcard.fixtures import DEFAULT_FOLDER, Fixture, FixtureError, explain_fixture
from askcard.fixtures.cases import Case, keep, require_writable
from askcard.model.errors import AskError
from askcard.parsing import is_asking
from askcard.text.wording import counted

Plan = tuple[Fixture, Path]
Planner = Callable[[Fixture], Plan]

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
        self._just_saved_by: Planner | None = None
        self._folder = ipywidgets.Text(str(folder or DEFAULT_FOLDER), description="Folder")
        self._name = ipywidgets.Text(description="Name", placeholder="my-case")
        self._update = button(
            "Update expectation",
            lambda: self._attempt(self._plan_update),
            "Save this case, expecting what you wrote, or else what the parser reads now",
        )
        save = button("Save as new", lambda: self._attempt(self._plan_new))
        pend = button(
            "Mark pending",
            lambda: self._attempt(self._plan_pending),
            "Save this case as a known gap: the expectation is right and the parser is not",
        )
        self._notice = ipywidgets.HTML()
        replace = button("Replace", lambda: self._attempt(None)).add_class("mod-danger")
        self._choices = box("row", replace, button("Cancel", self.dismiss))
        self.widget = box(
            "save",
            ipywidgets.HTML(views.heading("Keep as a test")),
            editor.expectation,
            box("row", editor.about.add_class("ax-grow"), self._update),
            box("row", self._name.add_class("ax-grow"), self._folder, save),
            box("row", editor.note.add_class("ax-grow"), pend),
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
        """A confirmation holds only for what was on screen when it was asked."""
        self._tell("")

    def _tell(self, text: str, kind: str = "notice") -> None:
        self._on_replace = self._just_saved_by = None
        self._notice.value = text and f'<div role="alert">{views.remark(text, kind)}</div>'
        set_shown(self._choices, False)

    def _attempt(self, make_plan: Planner | None) -> None:
        """Carries out a new plan, or with None the one that awaits confirmation."""
        try:
            if make_plan is None and self._on_replace:
                self._on_replace()
            elif make_plan and make_plan != self._just_saved_by:  # not a double click's second
                self._propose(make_plan)
        except (AskError, OSError, RuntimeError) as error:  # pathlib: "~nobody", a loop of links
            self._tell(str(error), "error")

    def _edited(self) -> Fixture:
        fixture = self._editor.fixture(self._case.fixture)
        if not fixture.message.strip():
            raise FixtureError("There is no message to save; paste one first.")
        if self._editor.streamed != fixture.message:
            raise FixtureError("The message is cut short; move the slider to 100 to save it.")
        return fixture

    def _is_typed(self, field: str) -> bool:
        return bool(self._editor.values[field] != values_of(self._case)[field])

    def _plan_new(self, fixture: Fixture) -> Plan:
        """A copy of a known gap is still that gap."""
        is_gap = bool(self._case.fixture.pending and self._editor.note.value.strip())
        return self._expecting(fixture, as_shown=is_gap), self._named_path()

    def _plan_update(self, fixture: Fixture) -> Plan:
        return self._expecting(fixture, as_shown=False), self._case.path or self._named_path()

    def _expecting(self, fixture: Fixture, *, as_shown: bool) -> Fixture:
        """Whatever was typed is kept: an expectation as it stands, and a note as "pending"."""
        note = self._editor.note.value
        has_new_note = bool(note.strip()) and self._is_typed("note")
        is_expecting = self._editor.values["expected"] is not None
        if not (is_expecting and (as_shown or has_new_note or self._is_typed("expected"))):
            fixture = _expecting_its_parse(fixture)
        fixture = fixture.model_copy(update={"pending": ""})
        if has_new_note or (note.strip() and fixtures.check(fixture).status == "failing"):
            return _as_pending(fixture, note)
        return fixture

    def _plan_pending(self, fixture: Fixture) -> Plan:
        if self._editor.values["expected"] is None:
            fixture = _expecting_its_parse(fixture)
        pending = _as_pending(fixture, self._editor.note.value)
        own_path = None if self._name.value.strip() else self._case.path
        return pending, own_path or self._named_path()

    def _named_path(self) -> Path:
        name, folder = self._name.value.strip().removesuffix(".md"), self._folder.value.strip()
        if not name:
            raise FixtureError("Give the fixture a name first.")
        if not folder:
            raise FixtureError("Give the folder to save in first.")
        return fixtures.path_for(self._base / Path(folder).expanduser(), name)

    def _propose(self, make_plan: Planner) -> None:
        opened = self._case.fixture
        conflicts = self._refresh()
        fixture, path = make_plan(self._edited())
        require_writable(path)
        if not path.exists():
            self._save(fixture, path, overwrite=False)
            self._just_saved_by = make_plan
            return
        is_own = self._case.path is not None and path.resolve() == self._case.path.resolve()
        if is_own and conflicts:
            names = " and ".join(_FIELD_NAMES.get(name, name) for name in conflicts)
            raise FixtureError(
                f"{path.name} was changed outside. Its {names} was changed here too, so nothing "
                "is saved. Save yours under another name, or take the file's with Revert."
            )
        replaced = fixtures.load(path)
        question = f"Replace {path.name}? It will {_describe(fixture, replaced)}."
        if is_own and replaced != opened:
            question = f"{path.name} was changed outside, and now shows those changes. {question}"
        self._tell(question, "warning")
        self._on_replace = partial(self._replace, fixture, path, replaced)
        set_shown(self._choices, True)

    def _replace(self, fixture: Fixture, path: Path, as_confirmed: Fixture) -> None:
        if path.exists() and fixtures.load(path) != as_confirmed:
            self._refresh()
            raise FixtureError(
                f"{path.name} was changed outside just now. Nothing is saved; try again."
            )
        self._save(fixture, path, overwrite=True)

    def _save(self, fixture: Fixture, path: Path, *, overwrite: bool) -> None:
        case = keep(fixture, path, overwrite=overwrite)
        self._name.value = ""
        self._on_saved(case)
        self._tell(f"Saved {path}. It is {case.outcome.status}.")


def _expecting_its_parse(fixture: Fixture) -> Fixture:
    questions = fixtures.questions_of(explain_fixture(fixture).request)
    asking = None if fixture.asking is None else is_asking(fixture.message)
    return fixture.model_copy(update={"questions": questions, "asking": asking, "pending": ""})


def _as_pending(fixture: Fixture, note: str) -> Fixture:
    if not note.strip():
        raise FixtureError("Write a note first: what does the parser get wrong?")
    pending = Fixture.model_validate({**dict(fixture), "pending": note.strip()})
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
