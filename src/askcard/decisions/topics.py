"""Turns entries into questions, and answers back into decisions."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from askcard.controls.decision import DecisionControl
from askcard.decisions.decision import Basis, Decision
from askcard.decisions.entries import SKIP_LABEL, Tbd, TbdOption
from askcard.decisions.ledger import Ledger
from askcard.decisions.text import fold, with_names_as_code
from askcard.hosts.terminal.replies.shapes import shape_of
from askcard.model import Answer, Option, Question
from askcard.model.control import attach
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs

_NONE_OF_THESE = "None of these"
_SIBLING_ADVICE = (
    "Whatever you do not pick is recorded as skipped. "
    'For a rationale that is about one of them, start a line with its name and ":".'
)
_LATER = re.compile(r"(?:later|leave(?: it| this)? open(?: for now)?)(?:\s*[:,.;!]\s*|\s+-\s+|$)")
_DECIDED = re.compile(r"decided\s*:\s*(?=\S)")
# A few words and a colon, at the start of a line or of a sentence.
_CAPTION = re.compile(r"(?m)(?:^|(?<=[;.] ))([^:;.\n]{1,80}):(?!\S*[/\d])\s*")
# Two words name the same thing if they share this many letters, as "Regions" and "Regional" do.
_STEM_LENGTH = 5


@dataclass(frozen=True)
class Topic:
    """One question, about one entry or about the include/skip siblings of a theme."""

    entries: tuple[Tbd, ...]

    @property
    def name(self) -> str:
        return ", ".join(entry.name for entry in self.entries)

    def question(self, ledger: Ledger) -> Question:
        first, *siblings = self.entries
        if siblings:
            wording = f"Which of these do you want for {first.theme}?"
            options, notes = self._sibling_options(ledger)
        else:
            wording = first.question or first.title
            notes = [first.title if first.question else "", *_notes(first, ledger)]
            options = _keeping_letters(
                [
                    _option(c.label, _describe(first, c, ledger), c.recommended)
                    for c in offered(first)
                ]
            )
        text, overflow = split_overflow(with_names_as_code(wording))
        question = Question(
            text=text,
            header=self.name,
            id=self.name,
            note=paragraphs(overflow, *map(with_names_as_code, notes)),
            options=options,
            multi=bool(siblings or (first.several and options)),
        )
        return attach(DecisionControl(question))

    def decisions(self, answer: Answer) -> list[Decision]:
        """What `answer` amounts to. The person's words go into one of them, never into two."""
        named = shape_of(answer.question).named_by(answer.custom) if len(self.entries) == 1 else ()
        selected = answer.selected or named
        given = "" if named and named == selected else answer.custom
        words, lead = without_lead(given)
        is_left_open = lead == "later"
        basis: Basis = "defaulted" if answer.status == "defaulted" else "answered"
        if len(self.entries) == 1:
            (entry,) = self.entries
            picks = tuple(each for each in offered(entry) if each.label in selected)
            if not (picks or lead):
                basis = "unconfirmed"
            return [Decision(entry, "left open" if is_left_open else basis, picks, words)]
        decisions = [
            Decision(entry, basis, (_side(entry, skip=label not in selected),))
            for label, entry in self._siblings().items()
            if basis == "answered" or entry.recommended
        ]
        picked = [each for each in decisions if not each.picks[0].is_skip]
        if is_left_open:
            decisions = [
                replace(each, basis="left open", picks=each.picks if selected else ())
                for each in decisions
            ]
        words, own = self._sort_out(words)
        first, *others = decisions if is_left_open else picked or decisions
        shared = {first: words} | dict.fromkeys(others, words and f"see {first.entry.name}")
        return [
            replace(each, words=" ".join([*own[each.entry], shared.get(each, "")]).strip())
            for each in decisions
        ]

    def _sort_out(self, words: str) -> tuple[str, dict[Tbd, list[str]]]:
        """The words about the whole theme, and those after each entry's name ("Refunds: slow")."""
        own: dict[Tbd, list[str]] = {entry: [] for entry in self.entries}
        general: list[str] = []
        for line in words.split("\n"):
            notes, start = general, 0
            for caption in _CAPTION.finditer(fold(line)):
                if len(named := self._entries_called(caption[1])) == 1:
                    notes.append(line[start : caption.start()].strip("; "))
                    notes, start = own[named[0]], caption.end()
            notes.append(line[start:])
        return " ".join(general).strip(), own

    def _entries_called(self, name: str) -> list[Tbd]:
        """Those whose label or id is `name`, or else holds each of its words."""
        names = {entry: f"{label} {entry.name}" for label, entry in self._siblings().items()}
        exact = [entry for entry in names if _words(entry.title) == _words(name)]
        stems = _words(name, _STEM_LENGTH)
        return exact or [e for e in names if stems and stems <= _words(names[e], _STEM_LENGTH)]

    def why_unclear(self, answer: Answer) -> str:
        """Why `answer` cannot be written as it stands, or ""."""
        first = self.decisions(answer)[0]
        if first.basis == "left open":
            return ""
        if len(self.entries) == 1:
            is_torn = len({pick.is_skip for pick in first.picks}) > 1
        elif not answer.selected:  # words alone do not say which siblings are in
            return "picks none of the options"
        elif any(self._entries_called(name)[1:] for name in _CAPTION.findall(fold(answer.custom))):
            return "has a name that fits several of the entries"
        else:
            is_torn = _NONE_OF_THESE in answer.selected and len(answer.selected) > 1
        return "both skips and includes" if is_torn else ""

    def _siblings(self) -> dict[str, Tbd]:
        labels = {}
        for entry in sorted(self.entries, key=lambda e: not _side(e, skip=False).recommended):
            include = _side(entry, skip=False)
            labels[entry] = entry.title + ("" if include.is_bare_yes else f": {include.label}")
        uses = Counter([*labels.values(), _NONE_OF_THESE])
        return {
            label if uses[label] == 1 else f"{label} ({entry.name})": entry
            for entry, label in labels.items()
        }

    def _sibling_options(self, ledger: Ledger) -> tuple[Sequence[Option], list[str]]:
        options, notes = [], [_SIBLING_ADVICE]
        for label, entry in self._siblings().items():
            include, skip = _side(entry, skip=False), _side(entry, skip=True)
            lines = [entry.question, _describe(entry, include, ledger)]
            if skip.benefit or skip.cost or skip.recommended:
                advice = " (recommended)" if skip.recommended else ""
                lines.append(f"If skipped{advice}: {_describe(entry, skip, ledger)}".strip(": "))
            options.append(_option(label, " ".join(filter(None, lines)), include.recommended))
            notes += [f"{entry.name}: {note}" for note in _notes(entry, ledger)]
        advised = all(_side(entry, skip=True).recommended for entry in self.entries)
        options.insert(0 if advised else len(options), _option(_NONE_OF_THESE, "", advised))
        return options, notes


def topics_of(entries: Sequence[Tbd]) -> list[Topic]:
    """One topic for each entry, but one for all the include-or-skip entries of a theme."""
    groups: dict[int | str, list[Tbd]] = {}
    for entry in entries:
        is_sibling = entry.theme and sorted(c.is_skip for c in offered(entry)) == [False, True]
        groups.setdefault(fold(entry.theme) if is_sibling else entry.number, []).append(entry)
    return [Topic(tuple(group)) for group in groups.values()]


def without_lead(typed: str) -> tuple[str, str]:
    """The text without an opening "later:" or "decided:", and which of the two words it had."""
    typed = typed.strip()
    if lead := _DECIDED.match(fold(typed)) or _LATER.match(fold(typed)):
        return typed[lead.end() :], "later" if lead.re is _LATER else "decided"
    return typed, ""


def _words(text: str, length: int | None = None) -> set[str]:
    return {word.removesuffix("s")[:length] for word in re.findall(r"\w+", fold(text))}


def offered(entry: Tbd) -> tuple[TbdOption, ...]:
    """The candidates to show: the recommended first, the way out last."""
    candidates = list(entry.candidates)
    if entry.is_self_decided:
        label = entry.fact or candidates[0].label
        same = next((each for each in candidates if each.label == label), TbdOption(label))
        others = [replace(each, recommended=False) for each in candidates if each is not same]
        candidates = [replace(same, recommended=True), *others]
    if entry.candidates and entry.has_skip_path and not any(each.is_skip for each in candidates):
        candidates.append(TbdOption(SKIP_LABEL))
    candidates = [
        replace(each, cost=each.cost or entry.skip_cost) if each.is_skip else each
        for each in candidates
    ]
    return tuple(sorted(candidates, key=lambda each: (not each.recommended, each.is_skip)))


def _side(entry: Tbd, *, skip: bool) -> TbdOption:
    return next(each for each in offered(entry) if each.is_skip == skip)


def _option(label: str, description: str, recommended: bool) -> Option:
    return Option(
        label=label,
        literal=with_names_as_code(label) != label,
        description=with_names_as_code(description),
        markdown_description=True,
        recommended=recommended,
    )


def _keeping_letters(options: Sequence[Option]) -> Sequence[Option]:
    """A candidate named "Option B" stays B when it is moved to the top."""
    named = [re.fullmatch(r"(?:[^\W\d]+ )?([A-Z])", option.label) for option in options]
    letters = [match[1] for match in named if match]
    if sorted(letters) != list(string.ascii_uppercase[: len(letters)]):
        return options
    return tuple(
        option.model_copy(update={"marker": match and match[1]})
        for option, match in zip(options, named, strict=True)
    )


def _describe(entry: Tbd, candidate: TbdOption, ledger: Ledger) -> str:
    sentences = [candidate.benefit, candidate.cost and f"Cost: {candidate.cost}"]
    if candidate.label == SKIP_LABEL and not candidate.benefit:
        sentences[0] = "Do nothing yet, or the least that works"
    if candidate.recommended and entry.reason:
        sentences.append(f"Why: {entry.reason}")
    if candidate.label == entry.fact:
        sentences.append(f"Evidence: {entry.evidence}")
    dangling = {text for number, text in ledger.dangling_citations if number == entry.number}
    citations = [f"{c} (points nowhere)" if c in dangling else c for c in candidate.citations]
    if citations:
        sentences.append(f"Source: {', '.join(citations)}")
    return " ".join(s if s[-1] in ".!?。" else f"{s}." for s in sentences if s)


def _notes(entry: Tbd, ledger: Ledger) -> list[str]:
    follows = [
        f"Follows TBD-{parent}. {ledger.settled[parent]}"
        for parent in entry.parents
        if parent in ledger.settled
    ]
    risks = [
        entry.undo and f"To undo: {entry.undo}",
        entry.if_wrong and f"If wrong: {entry.if_wrong}",
    ]
    return [*entry.notes, *follows, *filter(None, risks)]
