"""Asks a file's open entries in rounds, and writes each round back."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from askcard.decisions import hesitation
from askcard.decisions.decision import Decision, decide_unasked, triage_mark
from askcard.decisions.entries import DecisionsFileError, Entry
from askcard.decisions.ledger import FilePath, Ledger, Report
from askcard.decisions.rounds import QUESTIONS_PER_ROUND, next_round, ready
from askcard.decisions.text import fold
from askcard.decisions.topics import Topic
from askcard.decisions.writing import require_writable
from askcard.hosts.terminal.console import say
from askcard.hosts.terminal.replies.line import STOP
from askcard.model import Answer, Request, Response
from askcard.model.prompt import Prompt, as_it_is
from askcard.session import Session, current_session
from askcard.session.session import start_turn
from askcard.text.wording import counted

_TRIES_PER_ENTRY = 3
_AGREES = re.compile(r"(?:y|yes|ok|okay|keep(?: it)?|fine|sure|confirm)[.!]?")
_OBJECTS = re.compile(r"(?:n|no|overturn)[.!]?")
_ECHO_ADVICE = (
    "Nobody picked these, and they are not written yet. Take the recommended option to keep one, "
    "give another answer to overturn it, or skip it to leave it open."
)
_ENDINGS = {
    "declined": "Stopped at your request.",
    "not_asked": "Stopped: the permission setting does not allow questions.",
    "timed_out": "Stopped: the questions timed out.",
    "cancelled": "Stopped: the questions were cancelled.",
}


def resolve(path: FilePath, session: Session | None = None) -> Report:
    """Asks the open decisions in the file at `path`, and moves each answer to Decided.

    It asks in rounds until nothing is left to ask or the person declines, and prints its progress.
    A skipped question stays open, and so does one answered with "later: a note".

    Args:
        path: A Markdown file with an "## Open [TBD]" section.
        session: The session that asks. By default it is the innermost open one.

    Raises:
        DecisionsFileError: The file cannot be read or written. The message names the line.

    Example:
        >>> import pathlib, tempfile
        >>> from askcard import Session, decisions
        >>> folder = tempfile.TemporaryDirectory()
        >>> path = pathlib.Path(folder.name, "research.md")
        >>> _ = path.write_text("## Open\\n- [TBD-1] Table name\\n")
        >>> report = decisions.resolve(path, Session(answerer=lambda request: "weekly_sales"))
        ... # doctest: +ELLIPSIS
        Found 1 open decision...
        >>> report.decided
        ('[DEC-1] Table name: weekly_sales | source [TBD-1] | rationale: not stated',)
        >>> folder.cleanup()
    """
    ledger = Ledger(path)
    if ledger.entries:
        require_writable(ledger.path)
    try:
        _Interview(ledger, session or current_session()).run()
    finally:
        with suppress(DecisionsFileError):  # it was raised already, or will be on the next run
            ledger.read()
        ledger.say_unasked_decisions()
        report = ledger.finish()
    return report


class _Interview:
    def __init__(self, ledger: Ledger, session: Session) -> None:
        self._ledger = ledger
        self._session = session
        self._known = {entry.number for entry in ledger.entries}
        self._asked: set[int] = set()
        self._tries: Counter[int] = Counter()
        self._passed_over: set[int] = set()
        self._is_stopping = False

    def run(self) -> None:
        if self._ledger.entries:
            say(
                f"Found {counted(len(self._ledger.entries), 'open decision')}. "
                "The list may not be complete: add to the file whatever it misses."
            )
            _say_legacy_count(self._ledger.entries)
        while not self._is_stopping and (entries := self._next_entries()):
            self._ledger.say_warnings()
            self._round(entries)
            self._ledger.read()
            self._say_progress()
            self._say_new_entries()

    def _next_entries(self) -> list[Entry]:
        return [e for e in ready(self._ledger.entries) if e.number not in self._passed_over]

    def _round(self, entries: Sequence[Entry]) -> None:
        topics = next_round([entry for entry in entries if not entry.is_self_decided])
        self_decided = filter(None, (decide_unasked(e) for e in entries if e.is_self_decided))
        unpicked = [(Topic((decision.entry,)), [decision]) for decision in self_decided]
        echo = [f"{topic.name} → self-decided ({each.basis})" for topic, (each,) in unpicked]
        picked: list[Decision] = []
        if topics:
            response = self._ask(topics)
            if response.outcome != "submitted":
                return
            pairs = list(zip(topics, response.answers, strict=True))
            outcomes = [(topic, self._decisions(topic, a, response)) for topic, a in pairs]
            defaults = [o for o in outcomes if any(each.basis == "defaulted" for each in o[1])]
            picked = [each for o in outcomes if o not in defaults for each in o[1]]
            unpicked[:0] = defaults
            echo[:0] = map(_echo, response.answers, outcomes)
        if unpicked or any(each.basis not in ("answered", "left open") for each in picked):
            say(" · ".join(echo))
        # What the person picked is safe on disk before anything else can go wrong.
        self._write(picked)
        for start in range(0, len(unpicked), QUESTIONS_PER_ROUND):
            if not self._is_stopping:
                self._write(self._confirm(unpicked[start : start + QUESTIONS_PER_ROUND]))

    def _ask(self, topics: Sequence[Topic], *, title: str = "", before: str = "") -> Response:
        questions = tuple(topic.question(self._ledger) for topic in topics)
        if not self._tries:
            say(hesitation.ADVICE)
        title = title or f"Open decisions in {self._ledger.path.name}"
        request = Request(questions=questions, title=title, before=before)
        is_dead_end = partial(_is_dead_end, topics)
        prompt = Prompt(request, as_it_is, is_dead_end=is_dead_end)
        response = start_turn(self._session, prompt).run()
        numbers = [entry.number for topic in topics for entry in topic.entries]
        if response.source != "policy":
            self._asked.update(numbers)
        self._tries.update(numbers)
        self._passed_over.update(numbers)
        if response.outcome != "submitted":
            self._is_stopping = True
            said = f' You said: "{response.message}"' if response.message else ""
            say(_ENDINGS[response.outcome] + said)
        elif response.message:
            say(f"These words go with no decision, so they are not written: {response.message}")
        return response

    def _decisions(self, topic: Topic, answer: Answer, response: Response) -> list[Decision]:
        if STOP.fullmatch(fold(answer.custom).strip()):
            self._is_stopping = True
            say(_ENDINGS["declined"])
            answer = Answer(question=answer.question, selected=answer.selected)
        if answer.status == "skipped":
            return []
        if problem := topic.why_unclear(answer):
            given = ", ".join(filter(None, [*answer.selected, answer.custom]))
            say(f"{topic.name}: the answer {problem}, so it is not written: {given}")
            self._ask_again(topic.entries)
            return []
        decisions = topic.decisions(answer)
        if decisions[0].basis == "left open":
            return _as_notes(topic, answer, decisions)
        if response.source == "policy":
            return [replace(each, basis=triage_mark(each.entry)) for each in decisions]
        return decisions

    def _confirm(self, unpicked: Sequence[tuple[Topic, list[Decision]]]) -> list[Decision]:
        """Shows what nobody picked, and returns it as the person leaves it."""
        topics = [topic for topic, _ in unpicked]
        response = self._ask(topics, title="Before these are written", before=_ECHO_ADVICE)
        kept: list[Decision] = []
        for (topic, proposed), answer in zip(unpicked, response.answers, strict=True):
            bare_word = "" if answer.selected else fold(answer.custom).strip()
            if _AGREES.fullmatch(bare_word):
                kept += proposed
            elif not _OBJECTS.fullmatch(bare_word):
                given = self._decisions(topic, answer, response)
                is_same = _outcomes(given) == _outcomes(proposed)
                kept += proposed if is_same and topic.entries[0].is_self_decided else given
        return kept

    def _write(self, decisions: Sequence[Decision]) -> None:
        for stale in self._ledger.write(decisions):
            say(f"{stale.entry.name} changed meanwhile, so this is not written: {stale.line('?')}")
            self._ask_again([stale.entry])

    def _ask_again(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if self._tries[entry.number] < _TRIES_PER_ENTRY:
                self._passed_over.discard(entry.number)
            else:
                collected = counted(len(self._ledger.written), "decision")
                say(f"{entry.name} is not settling; come back to it later. Collected {collected}.")

    def _say_progress(self) -> None:
        """All but "asked" add up to the entries that the file has held in this run."""
        written = {decision.entry.number for decision, _ in self._ledger.written}
        pending = {entry.number for entry in self._ledger.entries}
        rarer = {
            "decided by policy": written - self._asked,
            "closed outside": self._known - written - pending,
        }
        counts = {"asked": self._asked, "answered": written & self._asked, "pending": pending}
        counts |= {name: numbers for name, numbers in rarer.items() if numbers}
        say("Open: " + " / ".join(f"{len(numbers)} {name}" for name, numbers in counts.items()))

    def _say_new_entries(self) -> None:
        if new := [entry for entry in self._ledger.entries if entry.number not in self._known]:
            self._known |= {entry.number for entry in new}
            say(f"Found {counted(len(new), 'new TBD')}: {', '.join(entry.name for entry in new)}.")
            _say_legacy_count(new)


def _is_dead_end(topics: Sequence[Topic], response: Response) -> bool:
    """A response that stops or decides nothing would be replayed on every run."""
    decides = False
    for topic, answer in zip(topics, response.answers, strict=True):
        words = fold(answer.custom).strip()
        if STOP.fullmatch(words):
            return True
        if answer.status != "skipped" and not topic.why_unclear(answer):
            is_objection = not answer.selected and _OBJECTS.fullmatch(words)
            decides |= not is_objection and topic.decisions(answer)[0].basis != "left open"
    return not decides


def _say_legacy_count(entries: Sequence[Entry]) -> None:
    if legacy := sum(entry.is_legacy for entry in entries):
        say(f"{counted(legacy, 'legacy TBD')} without candidates: answer in your own words.")


def _outcomes(decisions: Sequence[Decision]) -> list[tuple[str, str, bool]]:
    return [(each.outcome, each.words, each.basis == "left open") for each in decisions]


def _as_notes(topic: Topic, answer: Answer, decisions: list[Decision]) -> list[Decision]:
    notes = [each for each in decisions if each.words or each.picks]
    was_inferred = decisions[0].words == answer.custom.strip()
    said = f"{topic.name} stays open{', with your note' if notes else ''}."
    say(f"{said} {hesitation.OVERRULING}" if was_inferred else said)
    return notes


def _echo(answer: Answer, outcome: tuple[Topic, list[Decision]]) -> str:
    topic, decisions = outcome
    if not decisions or decisions[0].basis == "left open":
        return f"{topic.name} → stays open"
    mark = {"answered": "", "defaulted": " (default)"}.get(decisions[0].basis, " (by policy)")
    return f"{topic.name} → {', '.join(answer.selected) or 'your own words'}{mark}"
