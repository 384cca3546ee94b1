"""`askcard.explore`: the list of cases, the open case, and what the parser makes of it."""

import dataclasses
import itertools
import os
import uuid
from pathlib import Path

import anywidget
import ipywidgets
import traitlets

from askcard.card.bundled import close_all, static_trait
from askcard.explorer import views
from askcard.explorer.editor import CaseForm, Edits, Values, is_another_message, values_of
from askcard.explorer.listing import CaseList
from askcard.explorer.messages import Messages, read_messages
from askcard.explorer.preview import CardPane
from askcard.explorer.save_bar import SaveBar
from askcard.explorer.views import box, button, set_shown
from askcard.fixtures import CaseResult, Fixture, FixtureError, explain_fixture, questions_of
from askcard.fixtures.cases import Case, read_fixture, read_folder
from askcard.hosts.detect import current_kernel
from askcard.model.base import brief
from askcard.model.errors import AskError
from askcard.parsing import Explanation
from askcard.text.wording import counted

# By cell and path, so that running a cell again does not lose what was typed into its explorer.
_latest: dict[tuple[str, Path | None], "Explorer"] = {}


def explore(path: str | os.PathLike[str] | None = None) -> ipywidgets.Widget:
    """A widget to see why a message did or did not become a card, and to keep it as a test.

    End a notebook cell with it. Running that cell again keeps the edits that are not saved.

    Args:
        path: A folder of fixtures, a chat log from Claude Code, Codex or the OpenAI or Anthropic
            API, or a JSON Lines file of messages. Without it, the explorer is an empty playground.

    Raises:
        AskError: The path cannot be read, or the file holds no message from an agent.

    Example:
        >>> import askcard
        >>> explorer = askcard.explore()
        >>> explorer
        <askcard explorer: 0 cases>
        >>> explorer.close()
    """
    if not isinstance(path, str | os.PathLike | None):
        raise FixtureError(f"path: must name a folder or a JSON Lines file, got {brief(path)}")
    if path is None:
        source, messages = None, Messages([])
    else:
        source = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 - Path refuses "~draft"
        messages = read_cases(source)
    kernel = current_kernel()
    if kernel is None or not kernel.cell.handle:
        return Explorer(source, messages)
    place = kernel.cell.handle, source
    if place in _latest and _latest[place].has_unsaved_work:
        _latest[place].take_in(messages)
    else:
        _latest[place] = Explorer(source, messages)
    return _latest[place]


def read_cases(path: Path) -> Messages:
    if path.is_dir():
        return Messages(read_folder(path))
    if path.suffix.lower() == ".md" and not read_fixture(path, None).error:
        return Messages([case for case in read_folder(path.parent) if case.path == path])
    return read_messages(path)


class PageAssets(anywidget.AnyWidget):
    """Draws nothing. It brings the explorer's styles and key handling to the page."""

    _esm = static_trait("explorer.js")
    _css = static_trait("explorer.css", "askcard.explorer")

    # The explorer's own model, whose output the script keeps readable in a saved notebook.
    view_id = traitlets.Unicode().tag(sync=True)


class Explorer(ipywidgets.Box):  # type: ignore[misc]
    """Holds the open case, and keeps the list, the editor and the panes in step with it."""

    def __init__(self, path: Path | None, messages: Messages) -> None:
        self._path = path
        self._edits = Edits()
        self._set_aside: list[Case] = []  # new messages that were pasted over before a save
        self._numbers = itertools.count(1)
        self._listing = CaseList(self._open, self._edits)
        self._scratch = self._case = Case("New message")
        self._editor = CaseForm(self._edited)
        self._preview = CardPane()
        folder = path if path and path.is_dir() else None
        self._save_bar = SaveBar(self._editor, folder, self._refresh, self._saved)
        self._verdict = ipywidgets.HTML().add_class("ax-grow")
        self._comparison, self._lines, self._why_not = (ipywidgets.HTML() for _ in range(3))
        self._conversation = ipywidgets.HTML()
        self._revert = button("Revert", self._drop_edits, "Drop your edits to this case")
        self._new = button("New message", lambda: self._go_to(self._scratch))
        reload = button("Reload", self._reload, "Read the files again; your edits are kept")
        set_shown(reload, path is not None)
        left = box("column", self._editor.widget, self._lines)
        right = (self._comparison, self._preview.widget, self._why_not, self._conversation)
        columns = box("columns", left, box("column", *right))
        self._case_view = box("stack", columns, self._save_bar.widget)
        model_id = uuid.uuid4().hex
        assets = PageAssets(view_id=model_id, layout={"display": "none"})
        header = box("row", self._verdict, self._revert, self._new, reload)
        super().__init__([assets, self._listing.widget, header, self._case_view], model_id=model_id)
        self.add_class("ax-explorer")
        self._listing.load(*messages)
        self._go_to(next(iter(messages.cases), self._scratch))

    def __repr__(self) -> str:
        return f"<askcard explorer: {counted(len(self._listing.cases), 'case')}>"

    @property
    def has_unsaved_work(self) -> bool:
        cases = [self._scratch, *self._listing.cases]
        return self.comm is not None and any(map(self._is_unsaved, cases))

    def take_in(self, messages: Messages) -> None:
        """List the cases as they were just read. One whose file is gone stays if it is unsaved."""
        keys = {case.key for case in messages.cases}
        unsaved = filter(self._is_unsaved, self._listing.cases)
        cases = [*messages.cases, *(case for case in unsaved if case.key not in keys)]
        self._listing.load(cases, messages.left_out)
        self._go_to(next((case for case in cases if case.key == self._case.key), self._scratch))

    def close(self) -> None:
        if self.comm is not None:
            self._listing.load([])  # this also ends any parsing in the background
            close_all(self)

    def _is_unsaved(self, case: Case) -> bool:
        return case.key in self._edits or case in self._set_aside

    def _go_to(self, case: Case) -> None:
        self._listing.select(case)
        self._open(case)

    def _open(self, case: Case) -> None:
        self._case = case
        self._editor.fill(self._edits.values(case))
        self._conversation.value = views.conversation(case)
        self._save_bar.open(case)
        set_shown(self._new, case is not self._scratch)
        self._draw()

    def _edited(self) -> None:
        case, values = self._case, self._editor.values
        earlier = self._edits.values(case)["message"]
        if is_another_message(earlier, values["message"], is_saved=case is not self._scratch):
            self._start_new(values)
            return
        was_edited = case.key in self._edits
        self._edits.record(case, values)
        if was_edited != (case.key in self._edits):
            self._listing.draw()
        self._draw()

    def _start_new(self, pasted: Values) -> None:
        """Open the pasted text as a new message, and leave the case below it as it was."""
        self._keep_unsaved(self._scratch)
        carried = {name: pasted[name] for name in ("message", "strict", "scope")}
        if pasted["message"].lstrip().startswith(("{", "[")):
            carried["tool"] = pasted["tool"]
        self._edits.record(self._scratch, values_of(self._scratch) | carried)
        self._save_bar.open(self._scratch, keeps_name=True)
        self._go_to(self._scratch)

    def _keep_unsaved(self, case: Case) -> None:
        """Move the case's edits, if it has any, to a new case in the list."""
        values = self._edits.values(case)
        if case.key in self._edits and values["message"].strip():
            kept = Case(f"unsaved-{next(self._numbers)}", _read_as(values, values["message"]))
            self._edits.record(kept, values)
            self._set_aside.append(kept)
            self._listing.load([*self._listing.cases, kept])
        self._edits.drop(case)

    def _drop_edits(self) -> None:
        self._edits.drop(self._case)
        self._refresh()
        self._go_to(self._case)

    def _reload(self) -> None:
        assert self._path is not None
        try:
            self.take_in(read_cases(self._path))
        except FixtureError as error:
            self._verdict.value = views.verdict("Not reloaded", CaseResult("broken", str(error)))

    def _refresh(self) -> list[str]:
        """Takes in changes to the open case's file. Returns the fields also edited here."""
        if self._case.path is not None:
            on_disk = read_fixture(self._case.path, self._case.baseline)
            if not on_disk.error and on_disk.fixture != self._case.fixture:
                self._list(on_disk)
        return self._edits.conflicts(self._case)

    def _saved(self, case: Case) -> None:
        self._edits.drop(self._case)
        # Edits to a file that was just replaced belong to its old text.
        self._keep_unsaved(next((c for c in self._listing.cases if c.key == case.key), case))
        self._list(case, instead_of=self._case if self._case in self._set_aside else None)

    def _list(self, case: Case, instead_of: Case | None = None) -> None:
        """Add `case` to the list, in the place of any with its key, and open it."""
        cases = {known.key: known for known in self._listing.cases if known is not instead_of}
        self._listing.load(list((cases | {case.key: case}).values()))
        self._go_to(case)

    def _draw(self) -> None:
        case = self._case
        self._save_bar.dismiss()
        self._revert.disabled = case.key not in self._edits
        set_shown(self._case_view, not case.error or case.key in self._edits)
        try:
            outcome, comparison = self._judge(self._draw_parse())
        except AskError as error:
            outcome, comparison = CaseResult("broken", str(error)), ""
        self._verdict.value = views.verdict(case.name, outcome, views.speaker(case))
        self._comparison.value = comparison

    def _draw_parse(self) -> CaseResult:
        """Shows how the streamed part of the message is read."""
        values, message = self._editor.values, self._editor.streamed
        try:
            explanation = explain_fixture(_read_as(values, message))
        except AskError:
            self._preview.show(None, otherwise="No card: the message was refused.")
            self._lines.value = self._why_not.value = ""
            raise
        request = explanation.request
        self._editor.suggest(questions_of(request))
        self._preview.show(request, otherwise="" if request else _why_no_card(message, explanation))
        lines = reasons = ""
        if message.strip() and not values["tool"]:
            lines = views.heading("Lines") + views.highlighted(message, explanation)
            reasons = views.scores(explanation) + views.reasons(explanation)
        # Without a card the reasons take its place, where the eye is.
        self._lines.value = lines + (reasons if request else "")
        self._why_not.value = "" if request else reasons
        note = counted(len(request.questions), "question") if request else ""
        return dataclasses.replace(CaseResult.of(explanation), note=note)

    def _judge(self, parsed: CaseResult) -> tuple[CaseResult | None, str]:
        """The verdict on the case as edited, and the difference from what is expected."""
        case, values, streamed = self._case, self._editor.values, self._editor.streamed
        if case.error:
            return case.outcome, ""
        if streamed != values["message"]:
            note = f"cut after {len(streamed):,} of {len(values['message']):,} characters"
            return dataclasses.replace(parsed, note=note), ""
        if values["expected"] is None:
            return parsed if streamed.strip() else None, ""
        if case.key in self._edits:
            # The baseline is of the saved message, and says nothing about an edited one.
            fixture = self._editor.fixture(case.fixture)
            case = dataclasses.replace(case, fixture=fixture, path=Path(), baseline=None)
        return case.outcome, views.comparison(case)


def _read_as(values: Values, message: str) -> Fixture:
    return Fixture(
        message=message, tool=values["tool"], strict=values["strict"], scope=values["scope"]
    )


def _why_no_card(message: str, explanation: Explanation) -> str:
    if not message.strip():
        return "The card appears here."
    though = "" if explanation.kind == "none" else ", though it waits for a reply"
    return f"No card{though}: {explanation.reason}."
