"""`askcard.explore`: the list of cases, the open case, and what the parser makes of it."""

import dataclasses
import os
from pathlib import Path

import ipywidgets

from askcard.card.bundled import close_all
from askcard.errors import AskError
from askcard.explorer import views
from askcard.explorer.editor import Editor, Values, values_of
from askcard.explorer.listing import Listing
from askcard.explorer.messages import read_messages
from askcard.explorer.parts import PageAssets, box, button, set_shown
from askcard.explorer.preview import Preview
from askcard.explorer.save_bar import SaveBar
from askcard.fixtures import FixtureError, questions_of
from askcard.fixtures.cases import Case, Outcome, read_folder
from askcard.model.base import brief
from askcard.parsing import explain, is_asking
from askcard.wording import counted


def explore(path: str | os.PathLike[str] | None = None) -> ipywidgets.Widget:
    """A widget to see why a message did or did not become a card, and to keep it as a test.

    `path` is a folder of fixtures or a JSON Lines file of messages. Without it, the explorer is
    an empty playground. Raises AskError for a path that holds neither.
    """
    if not isinstance(path, str | os.PathLike | None):
        raise FixtureError(f"path: must name a folder or a JSON Lines file, got {brief(path)}")
    if path is None:
        return Explorer(None, [])
    source = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 - Path raises for "~draft"
    return Explorer(source, read_cases(source))


def read_cases(path: Path) -> list[Case]:
    return read_folder(path) if path.is_dir() else read_messages(path)


class Explorer(ipywidgets.Box):  # type: ignore[misc]
    def __init__(self, path: Path | None, cases: list[Case]) -> None:
        self._path = path
        self._edits: dict[str, Values] = {}
        self._listing = Listing(self._open, self._edits)
        self._scratch = self._case = Case("New message")
        self._editor = Editor(self._edited)
        self._preview = Preview()
        folder = path if path and path.is_dir() else None
        self._save_bar = SaveBar(self._editor, folder, self._saved)
        self._verdict = ipywidgets.HTML().add_class("ax-grow")
        self._comparison, self._lines, self._why_not = (ipywidgets.HTML() for _ in range(3))
        self._revert = button("Revert", self._drop_edits, "Drop your edits to this case")
        self._new = button("New message", lambda: self._go_to(self._scratch))
        reload = button("Reload", self._reload, "Read the files again; your edits are kept")
        set_shown(reload, path is not None)
        self._case_view = box(
            "stack",
            box(
                "columns",
                box("column", self._editor.widget, self._lines),
                box("column", self._comparison, self._preview.widget, self._why_not),
            ),
            self._save_bar.widget,
        )
        assets = PageAssets(layout={"display": "none"})
        header = box("row", self._verdict, self._revert, self._new, reload)
        super().__init__([assets, self._listing.widget, header, self._case_view])
        self.add_class("ax-explorer")
        self._listing.load(cases)
        self._go_to(cases[0] if cases else self._scratch)

    def __repr__(self) -> str:
        return f"<askcard explorer: {counted(len(self._listing.cases), 'case')}>"

    def close(self) -> None:
        if self.comm is not None:
            self._listing.stop()
            close_all(self)

    def _go_to(self, case: Case) -> None:
        self._listing.select(case)
        self._open(case)

    def _open(self, case: Case) -> None:
        self._case = case
        self._editor.fill(self._edits.get(case.key) or values_of(case))
        self._save_bar.open(case)
        set_shown(self._new, case is not self._scratch)
        self._draw()

    def _edited(self) -> None:
        key, values = self._case.key, self._editor.values
        was_edited = self._edits.pop(key, None) is not None
        if values != values_of(self._case):
            self._edits[key] = values
        if was_edited != (key in self._edits):
            self._listing.draw()
        self._draw()

    def _drop_edits(self) -> None:
        self._edits.pop(self._case.key, None)
        self._go_to(self._case)

    def _reload(self) -> None:
        assert self._path is not None
        try:
            cases = read_cases(self._path)
        except FixtureError as error:
            self._verdict.value = views.verdict("Not reloaded", Outcome("broken", str(error)))
            return
        # A case whose file is gone stays while it holds something that the person typed.
        keys = {case.key for case in cases}
        cases += [c for c in self._listing.cases if c.key in self._edits and c.key not in keys]
        self._listing.load(cases)
        self._go_to(next((case for case in cases if case.key == self._case.key), self._scratch))

    def _saved(self, case: Case) -> None:
        self._edits.pop(self._case.key, None)
        cases = {known.key: known for known in self._listing.cases} | {case.key: case}
        self._listing.load(list(cases.values()))
        self._go_to(case)

    def _draw(self) -> None:
        case = self._case
        self._save_bar.dismiss()
        self._revert.disabled = case.key not in self._edits
        set_shown(self._case_view, not case.error or case.key in self._edits)
        try:
            outcome, comparison = self._judge(self._draw_parse())
        except AskError as error:
            outcome, comparison = Outcome("broken", str(error)), ""
        self._verdict.value = views.verdict(case.name, outcome)
        self._comparison.value = comparison

    def _draw_parse(self) -> Outcome:
        """Shows how the streamed part of the message is read."""
        values, message = self._editor.values, self._editor.streamed
        try:
            explanation = explain(message, strict=values["strict"], scope=values["scope"])
        except AskError:
            self._preview.show(None, otherwise="No card: the message was refused.")
            self._lines.value = self._why_not.value = ""
            raise
        request = explanation.request
        self._editor.suggest(questions_of(request))
        self._preview.show(request, otherwise="" if request else _why_no_card(message))
        lines = reasons = ""
        if message.strip():
            lines = views.heading("Lines") + views.highlighted(message, explanation)
            reasons = views.heading("Patterns") + views.reasons(explanation)
        if request is None:
            # The reasons take the card's place, where the eye is.
            self._lines.value, self._why_not.value = lines, reasons
            return Outcome("no card")
        self._lines.value, self._why_not.value = lines + reasons, ""
        return Outcome("card", counted(len(request.questions), "question"))

    def _judge(self, parsed: Outcome) -> tuple[Outcome | None, str]:
        """The verdict on the case as edited, and the difference from what is expected."""
        case, values, streamed = self._case, self._editor.values, self._editor.streamed
        if case.error:
            return case.outcome, ""
        if streamed != values["message"]:
            note = f"cut after {len(streamed):,} of {len(values['message']):,} characters"
            return Outcome(parsed.status, note), ""
        if values["expected"] is None:
            return parsed if streamed.strip() else None, ""
        if case.key in self._edits:
            # The baseline is of the saved message, and says nothing about an edited one.
            fixture = self._editor.fixture(case.fixture)
            case = dataclasses.replace(case, fixture=fixture, path=Path(), baseline=None)
        return case.outcome, views.comparison(case)


def _why_no_card(message: str) -> str:
    if not message.strip():
        return "The card appears here."
    if is_asking(message):
        return "No card, though the message waits for a reply. The patterns below say why."
    return "No card. The patterns below say why."
