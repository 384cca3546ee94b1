"""The list of cases, with its search, filters and counts."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Container, Sequence

import ipywidgets

from askcard.explorer import views
from askcard.explorer.views import box, button, set_shown
from askcard.fixtures import CaseStatus
from askcard.fixtures.cases import Case
from askcard.text.plaintext import one_line
from askcard.text.wording import counted

PAGE_SIZE = 50
# What is not parsed within this time is parsed on a thread, while the list is already in use.
FOREGROUND_SECONDS = 0.5
_PROGRESS_STEPS = 20
_MOST_ROWS = 7
_SIGNS: dict[CaseStatus, str] = {
    "passing": "✓",
    "failing": "✗",
    "pending": "…",
    "broken": "!",
    "card": "●",
    "no card": "○",
}
_UNCARDED, _LOST = "asks, no card", "candidate lost"


def _kinds(case: Case) -> list[str]:
    kinds = [case.outcome.kind]
    if case.outcome.asks_without_card:
        kinds.append(_UNCARDED)
    if case.outcome.has_lost_candidate:
        kinds.append(_LOST)
    return kinds


# For each filter, the choices under which a case is shown.
_FILTERS: dict[str, Callable[[Case], Sequence[str]]] = {
    "Status": lambda case: [case.outcome.status],
    "Kind": _kinds,
    "Role": lambda case: [views.speaker(case) or "not given"],
    "Pattern": lambda case: case.outcome.fired_patterns or ["none fired"],
}


class CaseList:
    """`edited` holds the keys of the cases that have unsaved edits."""

    def __init__(self, on_open: Callable[[Case], None], edited: Container[str]) -> None:
        self.cases: list[Case] = []
        self._on_open = on_open
        self._edited = edited
        self._left_out = ""
        self._current = ""
        self._page = 0
        self._visible: list[Case] = []
        self._parsed_share = 1.0
        self._drawing = threading.Lock()  # held while it is not the person who sets a control
        self._lock = threading.RLock()
        self._search = ipywidgets.Text(description="Search", placeholder="Names and messages")
        self._filters = {name: ipywidgets.Dropdown(description=name) for name in _FILTERS}
        self._list = ipywidgets.Select(description="Cases").add_class("ax-list")
        self._summary = ipywidgets.HTML().add_class("ax-grow")
        self._back = button("Previous page", lambda: self._turn(-1))
        self._forward = button("Next page", lambda: self._turn(1))
        self.widget = box(
            "listing",
            box("row", self._search.add_class("ax-grow")),
            box("row", *self._filters.values()),
            self._list,
            box("row", self._summary, self._back, self._forward),
        )
        for control in (self._search, *self._filters.values()):
            control.observe(self._filtered, "value")
        self._list.observe(self._picked, "index")

    def load(self, cases: list[Case], left_out: str | None = None) -> None:
        with self._lock:
            self.cases = cases
            self._left_out = self._left_out if left_out is None else left_out
            set_shown(self._filters["Role"], any(map(views.speaker, cases)))
            deadline = time.monotonic() + FOREGROUND_SECONDS
            is_parsed = all(case.outcome and time.monotonic() < deadline for case in cases)
            self._parsed_share = float(is_parsed)
            self.draw()
        if not is_parsed:
            threading.Thread(target=self._parse_all, args=(cases,), daemon=True).start()

    def select(self, case: Case) -> None:
        """Marks the open case, and turns to its page if the filters let it through."""
        with self._lock:
            self._current = case.key
            keys = [match.key for match in self._matching()]
            if case.key in keys:
                self._page = keys.index(case.key) // PAGE_SIZE
            self.draw()

    def draw(self) -> None:
        with self._lock, self._drawing:
            matches = self._matching()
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
            for control in self._filters.values():
                control.disabled = self._parsed_share < 1
            if self._parsed_share == 1:
                self._draw_counts()
                self._summary.value = self._summarise(start, len(matches))
            else:
                total, share = counted(len(self.cases), "case"), self._parsed_share
                self._summary.value = views.remark(f"Parsing {total} for the filters: {share:.0%}")
            set_shown(self.widget, bool(self.cases))

    def _matching(self, *, ignoring: str = "") -> list[Case]:
        words = self._search.value.casefold().split()
        cases = [case for case in self.cases if all(word in case.searchable for word in words)]
        for name, control in self._filters.items():
            if (chosen := control.value) and self._parsed_share == 1 and name != ignoring:
                cases = [case for case in cases if chosen in _FILTERS[name](case)]
        return cases

    def _draw_counts(self) -> None:
        """Each choice counts what it would show, given the search and the other filters."""
        for name, control in self._filters.items():
            choices_of, chosen = _FILTERS[name], control.value or ""
            known = {chosen}.union(*map(choices_of, self.cases))
            if name == "Status" and any(case.path for case in self.cases):
                known |= {"passing", "failing", "pending"}
            if name == "Kind":
                known |= {_UNCARDED, _LOST}
            choices = dict.fromkeys(["", *(s for s in _SIGNS if s in known), *sorted(known)])
            shown = self._matching(ignoring=name)
            counts = Counter(choice for case in shown for choice in ("", *choices_of(case)))
            _offer(control, [(f"{c or 'all'} ({counts[c]:,})", c) for c in choices], chosen)

    def _summarise(self, start: int, matches: int) -> str:
        counts = Counter(case.outcome.status for case in self.cases)
        totals = [
            f"{sign} {counts[name]:,} {name}" for name, sign in _SIGNS.items() if counts[name]
        ]
        if asking := sum(case.outcome.asks_without_card for case in self.cases):
            totals.append(f"? {asking:,} {'asks' if asking == 1 else 'ask'} without a card")
        shown = f"{start + 1:,}–{start + len(self._visible):,} of {matches:,}"
        parts = [shown if matches else "No case matches", *totals]
        counts_line = " \u2003".join(part.replace(" ", "\u00a0") for part in parts)
        left_out = self._left_out and f"Not listed: {self._left_out}"
        return views.remark(counts_line) + views.remark(left_out)

    def _label(self, case: Case) -> str:
        fixture, outcome = case.fixture, case.outcome
        sign, gist = _SIGNS[outcome.status], outcome.note or fixture.about or fixture.message
        if outcome.status == "no card" and outcome.asks_without_card:
            sign, gist = "?", fixture.message.strip().rpartition("\n")[2][-160:]
        name = f"{case.name[:60]} (edited)" if case.key in self._edited else case.name[:60]
        title = " · ".join(filter(None, [name, views.speaker(case)]))
        return one_line(f"{sign} {title} — {gist[:160]}")

    def _filtered(self, _change: object) -> None:
        with self._lock:
            if not self._drawing.locked():
                self._page = 0
                self.draw()

    def _turn(self, pages: int) -> None:
        with self._lock:
            self._page = max(self._page + pages, 0)
            self.draw()

    def _picked(self, change: dict[str, int | None]) -> None:
        with self._lock:
            if not self._drawing.locked() and change["new"] is not None:
                case = self._visible[change["new"]]
                self._current = case.key
                self._on_open(case)

    def _parse_all(self, cases: list[Case]) -> None:
        for done, _ in enumerate((case.outcome for case in cases), 1):
            with self._lock:
                if self.cases is not cases:
                    return
                if done == len(cases) or done % (len(cases) // _PROGRESS_STEPS + 1) == 0:
                    self._parsed_share = done / len(cases)
                    self.draw()


def _offer(control: ipywidgets.Widget, options: list[tuple[str, str]], value: str | None) -> None:
    # New options select the first of them; held together, the browser never sees that.
    with control.hold_sync():
        control.options = options
        control.value = value
