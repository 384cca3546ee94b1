"""The list of cases, with its search, filters and counts."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable
from typing import get_args

import ipywidgets

from askcard.explorer import views
from askcard.explorer.cases import Case, Status
from askcard.explorer.parts import Quiet, box, button, set_shown
from askcard.reply import printable
from askcard.wording import counted

PAGE_SIZE = 50
# What is not parsed within this time is parsed on a thread, while the list is already in use.
FOREGROUND_SECONDS = 0.5
_PROGRESS_SECONDS = 0.5
_MOST_ROWS = 7
_NO_PATTERN = "none fired"
_SIGNS: dict[Status, str] = {
    "passing": "✓",
    "failing": "✗",
    "pending": "…",
    "broken": "!",
    "card": "●",
    "no card": "○",
}


class Listing:
    """`edited` holds the keys of the cases that have unsaved edits."""

    def __init__(self, on_open: Callable[[Case], None], edited: Container[str]) -> None:
        self.cases: list[Case] = []
        self._on_open = on_open
        self._edited = edited
        self._current = ""
        self._page = 0
        self._visible: list[Case] = []
        self._is_checked = True
        self._quiet = Quiet()
        self._lock = threading.RLock()
        self._search = ipywidgets.Text(description="Search", placeholder="Names and messages")
        self._status = ipywidgets.Dropdown(description="Status")
        self._pattern = ipywidgets.Dropdown(description="Pattern")
        self._list = ipywidgets.Select(description="Cases").add_class("ax-list")
        self._summary = ipywidgets.HTML().add_class("ax-grow")
        self._back = button("Previous page", lambda: self._turn(-1))
        self._forward = button("Next page", lambda: self._turn(1))
        self.widget = box(
            "listing",
            box("row", self._search.add_class("ax-grow"), self._status, self._pattern),
            self._list,
            box("row", self._summary, self._back, self._forward),
        )
        for control in (self._search, self._status, self._pattern):
            control.observe(self._filtered, "value")
        self._list.observe(self._picked, "index")

    def load(self, cases: list[Case]) -> None:
        with self._lock:
            self.cases = cases
            deadline = time.monotonic() + FOREGROUND_SECONDS
            self._is_checked = all(_check(case) < deadline for case in cases)
            self.draw()
        if not self._is_checked:
            threading.Thread(target=self._check_all, args=(cases,), daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self.cases = []

    def select(self, case: Case) -> None:
        """Marks the open case, and turns to its page if the filters let it through."""
        with self._lock:
            self._current = case.key
            keys = [match.key for match in self._matching(self._status.value, self._pattern.value)]
            if case.key in keys:
                self._page = keys.index(case.key) // PAGE_SIZE
            self.draw()

    def draw(self) -> None:
        with self._lock, self._quiet():
            status, pattern = self._status.value, self._pattern.value
            matches = self._matching(status, pattern)
            self._page = min(self._page, max(len(matches) - 1, 0) // PAGE_SIZE)
            start = self._page * PAGE_SIZE
            self._visible = matches[start : start + PAGE_SIZE]
            keys = [case.key for case in self._visible]
            _offer(
                self._list,
                [(self._label(case), case.key) for case in self._visible],
                self._current if self._current in keys else None,
            )
            self._list.rows = max(2, min(len(self.cases), _MOST_ROWS))
            self._back.disabled = start == 0
            self._forward.disabled = start + PAGE_SIZE >= len(matches)
            for pager in (self._back, self._forward):
                set_shown(pager, len(matches) > PAGE_SIZE)
            self._status.disabled = self._pattern.disabled = not self._is_checked
            if self._is_checked:
                self._draw_counts(status, pattern)
                self._summary.value = self._summarise(start, len(matches))
            else:
                self._show_progress()
            set_shown(self.widget, bool(self.cases))

    def _matching(self, status: str | None, pattern: str | None) -> list[Case]:
        words = self._search.value.casefold().split()
        if not self._is_checked:
            status = pattern = None
        return [
            case
            for case in self.cases
            if all(word in case.searchable for word in words)
            and (not status or case.outcome.status == status)
            and (not pattern or pattern in _patterns(case))
        ]

    def _draw_counts(self, status: str | None, pattern: str | None) -> None:
        """Each choice counts what it would show, given the search and the other filter."""
        statuses = {case.outcome.status for case in self.cases}
        if any(case.path for case in self.cases):
            statuses |= {"passing", "failing", "pending"}
        patterns = {name for case in self.cases for name in _patterns(case)}
        _offer_counts(
            self._status,
            [name for name in get_args(Status) if name in statuses or name == status],
            [[case.outcome.status] for case in self._matching(None, pattern)],
        )
        _offer_counts(
            self._pattern,
            sorted(patterns | {pattern} if pattern else patterns),
            [_patterns(case) for case in self._matching(status, None)],
        )

    def _summarise(self, start: int, matches: int) -> str:
        counts = Counter(case.outcome.status for case in self.cases)
        totals = [
            f"{sign} {counts[name]:,} {name}" for name, sign in _SIGNS.items() if counts[name]
        ]
        shown = f"{start + 1:,}–{start + len(self._visible):,} of {matches:,}"
        parts = [shown if matches else "No case matches", *totals]
        return views.remark(" \u2003".join(part.replace(" ", "\u00a0") for part in parts))

    def _label(self, case: Case) -> str:
        fixture, outcome = case.fixture, case.outcome
        gist = outcome.note or fixture.about or fixture.message
        name = case.name[:60] + " (edited)" * (case.key in self._edited)
        return " ".join(printable(f"{_SIGNS[outcome.status]} {name} — {gist[:160]}").split())

    def _filtered(self, _change: object) -> None:
        with self._lock:
            if not self._quiet:
                self._page = 0
                self.draw()

    def _turn(self, pages: int) -> None:
        with self._lock:
            self._page = max(self._page + pages, 0)
            self.draw()

    def _picked(self, change: dict[str, int | None]) -> None:
        with self._lock:
            if not self._quiet and change["new"] is not None:
                case = self._visible[change["new"]]
                self._current = case.key
                self._on_open(case)

    def _show_progress(self, done: int = 0) -> None:
        share = done / len(self.cases)
        total = counted(len(self.cases), "case")
        self._summary.value = views.remark(f"Parsing {total} for the filters: {share:.0%}")

    def _check_all(self, cases: list[Case]) -> None:
        next_report = 0.0
        for done, case in enumerate(cases, 1):
            now = _check(case)
            with self._lock:
                if self.cases is not cases:
                    return
                if done == len(cases):
                    self._is_checked = True
                    self.draw()
                elif now > next_report:
                    next_report = now + _PROGRESS_SECONDS
                    self._show_progress(done)


def _check(case: Case) -> float:
    """Fills the case's caches, and returns the time after."""
    _ = case.outcome, case.patterns
    return time.monotonic()


def _patterns(case: Case) -> tuple[str, ...]:
    return case.patterns or (_NO_PATTERN,)


def _offer_counts(
    control: ipywidgets.Dropdown, names: list[str], tags: Iterable[Iterable[str]]
) -> None:
    counts = Counter(name for of_one_case in tags for name in ("", *of_one_case))
    options = [(f"{name or 'all'} ({counts[name]:,})", name) for name in ("", *names)]
    _offer(control, options, control.value or "")


def _offer(control: ipywidgets.Widget, options: list[tuple[str, str]], value: str | None) -> None:
    # New options select the first of them; held together, the browser never sees that.
    with control.hold_sync():
        control.options = options
        control.value = value
