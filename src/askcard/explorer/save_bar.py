"""The three ways to keep a case, and the confirmation before a file is replaced."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets

from askcard import fixtures
from askcard.errors import AskError
from askcard.explorer import views
from askcard.explorer.editor import Editor, values_of
from askcard.explorer.parts import box, button, set_shown
from askcard.fixtures import DEFAULT_FOLDER, Fixture, FixtureError
from askcard.fixtures.cases import Case, explain_fixture, keep, require_writable
from askcard.parsing import is_asking
from askcard.wording import counted

Plan = tuple[Fixture, Path]


class SaveBar:
    """Without a `folder`, the person names one."""

    def __init__(
        self, editor: Editor, folder: Path | None, on_saved: Callable[[Case], None]
    ) -> None:
        self._editor = editor
        self._on_saved = on_saved
        self._base = Path.cwd()  # a later cell may change it
        self._case = Case("")
        self._unconfirmed: Plan | None = None
        self._folder = ipywidgets.Text(str(folder or DEFAULT_FOLDER), description="Folder")
        self._name = ipywidgets.Text(description="Name", placeholder="my-case")
        self._update = button(
            "Update expectation",
            lambda: self._attempt(self._plan_update),
            "Save this case, expecting what the parser reads now",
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

    def open(self, case: Case) -> None:
        if case.key != self._case.key:
            self._name.value = ""  # or "Mark pending" would save this case under the last one's
        self._case = case
        self._update.disabled = case.path is None

    def dismiss(self) -> None:
        """A confirmation holds only for what was on screen when it was asked."""
        self._tell("")

    def _tell(self, text: str, kind: str = "notice", unconfirmed: Plan | None = None) -> None:
        self._unconfirmed = unconfirmed
        self._notice.value = text and f'<div role="alert">{views.remark(text, kind)}</div>'
        set_shown(self._choices, unconfirmed is not None)

    def _attempt(self, make_plan: Callable[[Fixture], Plan] | None) -> None:
        """Carries out a new plan, or with None the one that awaits confirmation."""
        try:
            if make_plan is not None:
                self._propose(*make_plan(self._edited()))
            elif self._unconfirmed is not None:
                self._save(*self._unconfirmed, overwrite=True)
        except (AskError, OSError, RuntimeError) as error:  # pathlib: "~nobody", a loop of links
            self._tell(str(error), "error")

    def _edited(self) -> Fixture:
        fixture = self._editor.fixture(self._case.fixture)
        if not fixture.message.strip():
            raise FixtureError("There is no message to save; paste one first.")
        if self._editor.streamed != fixture.message:
            raise FixtureError("The message is cut short; move the slider to 100 to save it.")
        return fixture

    def _plan_new(self, fixture: Fixture) -> Plan:
        is_written = self._editor.values["expected"] != values_of(self._case)["expected"]
        parsed = self._as_parsed(fixture)
        kept = parsed.model_copy(update={"questions": fixture.questions}) if is_written else parsed
        return kept, self._named_path()

    def _plan_update(self, fixture: Fixture) -> Plan:
        return self._as_parsed(fixture), self._case.path or self._named_path()

    def _as_parsed(self, fixture: Fixture) -> Fixture:
        if self._editor.note.value.strip() not in ("", values_of(self._case)["note"]):
            raise FixtureError("Only Mark pending keeps a Note. Move it to About, or clear it.")
        return _expecting_its_parse(fixture)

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

    def _propose(self, fixture: Fixture, path: Path) -> None:
        require_writable(path)
        if not path.exists():
            self._save(fixture, path, overwrite=False)
            return
        question = f"Replace {path.name}? It will {_describe(fixture)}."
        self._tell(question, "warning", (fixture, path))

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
            'Write what it should give under "Expected questions".'
        )
    return pending


def _describe(fixture: Fixture) -> str:
    count = len(fixture.questions)
    expects = f"expect {counted(count, 'question') if count else 'no card'}"
    return f"{expects} and be pending" if fixture.pending else expects
