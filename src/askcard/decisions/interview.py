"""Asks a file's open entries in rounds, and writes each round back."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from askcard.decisions.entries import DecisionsFileError, Tbd, ready
from askcard.decisions.ledger import FilePath, Ledger, Report
from askcard.decisions.text import as_text, fold, with_names_as_code
from askcard.decisions.topics import Topic, UnclearAnswer, topics_of, without_lead
from askcard.decisions.writing import Decision, decide_unasked, require_writable, triage_mark
from askcard.hosts.terminal.console import say
from askcard.hosts.terminal.replies import STOP
from askcard.model import Answer, Question, Request, Response
from askcard.model.prompt import Prompt, as_it_is
from askcard.session import Session, current_session
from askcard.session.session import start_turn
from askcard.text.wording import counted

_QUESTIONS_PER_ROUND = 4
_TRIES_PER_ENTRY = 3
_WRITE, _KEEP = "Write as the decision", "Keep as a note"
_ADVICE = (
    "Text beside a pick is its rationale. "
    'To leave a decision open with a note, answer "later: your note".'
)
_AGREES = re.compile(r"(?:y|yes|ok|okay|keep(?: it)?|fine|sure|confirm)[.!]?")
_OBJECTS = re.compile(r"(?:n|no|overturn)[.!]?")
_UNPICKED_ADVICE = (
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
    A skipped question stays open, and so does one answered with "later: a note". Own words without
    a pick are shown once more before they are written, unless they start with "decided:".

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
        >>> session = Session(answerer=lambda request: "decided: weekly_sales")
        >>> report = decisions.resolve(path, session)  # doctest: +ELLIPSIS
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
    """One run of `resolve`."""

    def __init__(self, ledger: Ledger, session: Session) -> None:
        self._ledger = ledger
        self._session = session
        # Entries by number: those seen in this run, those put to a person, those not to ask again.
        self._known = {entry.number for entry in ledger.entries}
        self._asked: set[int] = set()
        self._passed_over: set[int] = set()
        self._tries: Counter[int] = Counter()
        self._is_stopping = False

    def run(self) -> None:
        if self._ledger.entries:
            say(
                f"Found {counted(len(self._ledger.entries), 'open decision')}. "
                "The list may not be complete: add to the file whatever it misses."
            )
            _say_legacy_count(self._ledger.entries)
        while not self._is_stopping:
            entries = [e for e in ready(self._ledger.entries) if e.number not in self._passed_over]
            if not entries:
                return
            self._ledger.say_warnings()
            self._round(entries)
            self._ledger.read()
            self._say_progress()
            self._say_new_entries()

    def _round(self, entries: Sequence[Tbd]) -> None:
        """Ask up to four questions, write the picks, and then show what nobody picked."""
        topics = topics_of([e for e in entries if not e.is_self_decided])[:_QUESTIONS_PER_ROUND]
        self_decided = filter(None, (decide_unasked(e) for e in entries if e.is_self_decided))
        picked: list[Decision] = []
        unpicked: list[tuple[Topic, list[Decision]]] = []
        outcomes = []
        if topics:
            response = self._ask_about(topics, f"Open decisions in {self._ledger.path.name}")
            if response.outcome != "submitted":
                return
            for topic, answer in zip(topics, response.answers, strict=True):
                decisions = self._decisions(topic, answer, response)
                outcomes.append(f"{topic.name} → {_outcome_in_brief(answer, decisions)}")
                if decisions and decisions[0].basis == "defaulted":
                    unpicked.append((topic, decisions))
                else:
                    picked += decisions
        for decision in self_decided:
            outcomes.append(f"{decision.entry.name} → self-decided ({decision.basis})")
            unpicked.append((Topic((decision.entry,)), [decision]))
        if unpicked or any(each.basis in ("auto", "escalated") for each in picked):
            say(" · ".join(outcomes))
        # What the person picked is safe on disk before anything else can go wrong.
        self._write(picked)
        for start in range(0, len(unpicked), _QUESTIONS_PER_ROUND):
            if not self._is_stopping:
                self._write(self._confirm_unpicked(unpicked[start : start + _QUESTIONS_PER_ROUND]))

    def _ask_about(self, topics: Sequence[Topic], title: str, before: str = "") -> Response:
        if not self._tries:
            say(_ADVICE)
        questions = tuple(topic.question(self._ledger) for topic in topics)
        request = Request(questions=questions, title=title, before=before)
        response = self._ask(request, partial(_is_dead_end, topics))
        numbers = [entry.number for topic in topics for entry in topic.entries]
        if response.source != "policy":
            self._asked.update(numbers)
        self._tries.update(numbers)
        self._passed_over.update(numbers)
        return response

    def _ask(self, request: Request, is_dead_end: Callable[[Response], bool]) -> Response:
        """Ask through the session. Any outcome but a submission ends the run."""
        prompt = Prompt(request, as_it_is, is_dead_end=is_dead_end)
        response = start_turn(self._session, prompt).run()
        if response.outcome != "submitted":
            self._is_stopping = True
            said = f' You said: "{response.message}"' if response.message else ""
            say(_ENDINGS[response.outcome] + said)
        elif response.message:
            say(f"These words go with no decision, so they are not written: {response.message}")
        return response

    def _decisions(self, topic: Topic, answer: Answer, response: Response) -> list[Decision]:
        """What to write for `answer`. Prints why, where that is nothing or only a note."""
        if STOP.fullmatch(fold(answer.custom).strip()):
            self._is_stopping = True
            say(_ENDINGS["declined"])
            answer = Answer(question=answer.question, selected=answer.selected)
        if answer.status == "skipped":
            return []
        try:
            decisions = topic.decisions(answer)
        except UnclearAnswer as problem:
            given = ", ".join(filter(None, [*answer.selected, answer.custom]))
            say(f"{topic.name}: the answer {problem}, so it is not written: {given}")
            self._ask_again(topic.entries)
            return []
        if decisions[0].basis == "left open":
            decisions = [each for each in decisions if each.words or each.picks]
            verb = "stays" if len(topic.entries) == 1 else "stay"
            say(f"{topic.name} {verb} open{', with your note' if decisions else ''}.")
        elif response.source == "policy":
            return [replace(each, basis=triage_mark(each.entry)) for each in decisions]
        return decisions

    def _confirm_unpicked(self, unpicked: Sequence[tuple[Topic, list[Decision]]]) -> list[Decision]:
        """Show the decisions that nobody picked. Return those kept, and any that replace them."""
        topics = [topic for topic, _ in unpicked]
        response = self._ask_about(topics, "Before these are written", _UNPICKED_ADVICE)
        kept: list[Decision] = []
        for (topic, proposed), answer in zip(unpicked, response.answers, strict=True):
            bare_word = "" if answer.selected else fold(answer.custom).strip()
            if _AGREES.fullmatch(bare_word):
                kept += proposed
            elif not _OBJECTS.fullmatch(bare_word):
                given = self._decisions(topic, answer, response)
                outcomes = [(d.outcome, d.words) for d in given if d.basis != "left open"]
                is_same = outcomes == [(proposed[0].outcome, "")]
                kept += proposed if is_same and topic.entries[0].is_self_decided else given
        return kept

    def _write(self, decisions: Sequence[Decision]) -> None:
        """Write `decisions`. Own words are shown once more, and unless confirmed become a note."""
        unconfirmed = [each for each in decisions if each.basis == "unconfirmed"]
        questions = tuple(map(_question_about_words, unconfirmed))
        answers: Sequence[Answer] = [Answer(question=question) for question in questions]
        try:
            self._write_now([each for each in decisions if each not in unconfirmed])
            if unconfirmed and not self._is_stopping:
                request = Request(questions=questions, title="Before these are written")
                answers = self._ask(request, _confirms_nothing).answers
        finally:
            self._write_now([*map(_as_answered, unconfirmed, answers)])

    def _write_now(self, decisions: Sequence[Decision]) -> None:
        for stale in self._ledger.write(decisions):
            say(f"{stale.entry.name} changed meanwhile, so this is not written: {stale.line('?')}")
            self._ask_again([stale.entry])

    def _ask_again(self, entries: Sequence[Tbd]) -> None:
        """Let a later round ask `entries` once more, unless they have had all their tries."""
        for entry in entries:
            if self._tries[entry.number] < _TRIES_PER_ENTRY:
                self._passed_over.discard(entry.number)
            else:
                collected = counted(len(self._ledger.written), "decision")
                say(f"{entry.name} is not settling; come back to it later. Collected {collected}.")

    def _say_progress(self) -> None:
        """Print the totals. Those other than "asked" add up to all entries seen in this run."""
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
    """Whether the response stops the run or decides nothing, and so must not be replayed."""
    decides = False
    for topic, answer in zip(topics, response.answers, strict=True):
        words = fold(answer.custom).strip()
        if STOP.fullmatch(words):
            return True
        is_objection = not answer.selected and _OBJECTS.fullmatch(words)
        if answer.status != "skipped" and not is_objection:
            with suppress(UnclearAnswer):
                decides |= topic.decisions(answer)[0].basis != "left open"
    return not decides


def _say_legacy_count(entries: Sequence[Tbd]) -> None:
    if legacy := sum(entry.is_legacy for entry in entries):
        say(f"{counted(legacy, 'legacy TBD')} without candidates: answer in your own words.")


def _question_about_words(decision: Decision) -> Question:
    name, words = decision.entry.name, as_text(decision.words)
    note = f"{with_names_as_code(decision.entry.title)}\n\n> {words}"
    text = "Are your words the decision?"
    return Question(text=text, header=name, id=name, note=note, options=(_WRITE, _KEEP))


def _confirms_nothing(response: Response) -> bool:
    return not any(_WRITE in answer.selected for answer in response.answers)


def _as_answered(decision: Decision, answer: Answer) -> Decision:
    """`decision` as the answer to `_question_about_words` leaves it: decided, or a note."""
    added, lead = without_lead(answer.custom)
    if answer.selected == (_WRITE,) and lead != "later":
        return replace(decision, basis="answered", why=added)
    if lead == "decided" and not answer.selected:
        return replace(decision, basis="answered", words=added)
    say(f"{decision.entry.name} stays open, with your note.")
    words = dict.fromkeys(filter(None, [decision.words, added]))
    return Decision(decision.entry, "left open", words="; ".join(words))


def _outcome_in_brief(answer: Answer, decisions: Sequence[Decision]) -> str:
    if not decisions or decisions[0].basis == "left open":
        return "stays open"
    marks = {"defaulted": " (default)", "auto": " (by policy)", "escalated": " (by policy)"}
    return (", ".join(answer.selected) or "your own words") + marks.get(decisions[0].basis, "")
