"""Turns entries into questions, and answers back into decisions."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from askcard.decisions.decision import Basis, Decision
from askcard.decisions.entries import SKIP_LABEL, Candidate, Entry
from askcard.decisions.hesitation import read_words
from askcard.decisions.ledger import Ledger
from askcard.decisions.text import fold, with_names_as_code, without_emphasis
from askcard.model import Answer, Option, Question
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs

_NONE_OF_THESE = "None of these"
_SIBLING_ADVICE = (
    "Whatever you do not pick is recorded as skipped. Words beside your picks are the rationale."
)


@dataclass(frozen=True)
class Topic:
    """One question, about one entry or about the include/skip siblings of a theme."""

    entries: tuple[Entry, ...]

    @property
    def name(self) -> str:
        return ", ".join(entry.name for entry in self.entries)

    def question(self, ledger: Ledger) -> Question:
        if len(self.entries) > 1:
            return self._sibling_question(ledger)
        (entry,) = self.entries
        text, overflow = split_overflow(with_names_as_code(entry.question or entry.title))
        notes = [overflow, entry.title if entry.question else "", *_notes(entry, ledger)]
        options = [
            _option(candidate.label, _describe(entry, candidate, ledger), candidate.recommended)
            for candidate in offered(entry)
        ]
        return Question(
            text=text,
            header=entry.name,
            id=entry.name,
            note=paragraphs(*map(with_names_as_code, notes)),
            options=_keeping_letters(options),
            multi=entry.several and bool(options),
        )

    def decisions(self, answer: Answer) -> list[Decision]:
        """What `answer` amounts to. The person's words go into one of them, never into two."""
        named = self._named_by(answer.custom)
        selected = answer.selected or named
        given = "" if named and named == selected else answer.custom
        words, is_left_open = read_words(given, beside_a_pick=bool(selected))
        basis: Basis = "defaulted" if answer.status == "defaulted" else "answered"
        if len(self.entries) == 1:
            (entry,) = self.entries
            picks = tuple(each for each in offered(entry) if each.label in selected)
            decisions = [Decision(entry, basis, picks)]
        else:
            decisions = [
                Decision(entry, basis, (_side(entry, skip=label not in selected),))
                for label, entry in self._siblings().items()
                if basis == "answered" or entry.recommended
            ]
        picked = [each for each in decisions if each.picks and not each.picks[0].is_skip]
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

    def _sort_out(self, words: str) -> tuple[str, dict[Entry, list[str]]]:
        """The words about the whole question, and each sibling's lines, as in "Refunds: slow"."""
        siblings = self._siblings() if len(self.entries) > 1 else {}
        by_name = {fold(label): entry for label, entry in siblings.items()}
        own: dict[Entry, list[str]] = {entry: [] for entry in self.entries}
        general = []
        for line in words.split("\n"):
            name, _, note = line.partition(":")
            if note.strip() and (entry := by_name.get(fold(name).strip())):
                own[entry].append(note.strip())
            else:
                general.append(line)
        return "\n".join(general), own

    def why_unclear(self, answer: Answer) -> str:
        """Why `answer` cannot be written as it stands, or ""."""
        first = self.decisions(answer)[0]
        if first.basis == "left open":
            return ""
        if len(self.entries) == 1:
            is_torn = len({pick.is_skip for pick in first.picks}) > 1
        elif not answer.selected:  # words alone do not say which siblings are in
            return "picks none of the options"
        else:
            is_torn = _NONE_OF_THESE in answer.selected and len(answer.selected) > 1
        return "both skips and includes" if is_torn else ""

    def _named_by(self, words: str) -> tuple[str, ...]:
        """The candidate whose name the person typed, if that is all they typed."""
        candidates = offered(self.entries[0]) if len(self.entries) == 1 else ()
        name = without_emphasis(fold(words))
        labels = [each.label for each in candidates if without_emphasis(fold(each.label)) == name]
        return tuple(labels) if len(labels) == 1 else ()

    def _siblings(self) -> dict[str, Entry]:
        labels = {}
        for entry in sorted(self.entries, key=lambda e: not _side(e, skip=False).recommended):
            include = _side(entry, skip=False)
            labels[entry] = entry.title + ("" if include.is_bare_yes else f": {include.label}")
        uses = Counter([*labels.values(), _NONE_OF_THESE])
        return {
            label if uses[label] == 1 else f"{label} ({entry.name})": entry
            for entry, label in labels.items()
        }

    def _sibling_question(self, ledger: Ledger) -> Question:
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
        theme = with_names_as_code(self.entries[0].theme)
        text, overflow = split_overflow(f"Which of these do you want for {theme}?")
        return Question(
            text=text,
            header=self.name,
            id=self.name,
            note=paragraphs(overflow, *map(with_names_as_code, notes)),
            options=tuple(options),
            multi=True,
        )


def offered(entry: Entry) -> tuple[Candidate, ...]:
    """The candidates to show: the recommended first, the way out last."""
    candidates = list(entry.candidates)
    if entry.is_self_decided:
        label = entry.fact or candidates[0].label
        same = next((each for each in candidates if each.label == label), Candidate(label))
        others = [replace(each, recommended=False) for each in candidates if each is not same]
        candidates = [replace(same, recommended=True), *others]
    if entry.candidates and entry.has_skip_path and not any(each.is_skip for each in candidates):
        candidates.append(Candidate(SKIP_LABEL))
    candidates = [
        replace(each, cost=each.cost or entry.skip_cost) if each.is_skip else each
        for each in candidates
    ]
    return tuple(sorted(candidates, key=lambda each: (not each.recommended, each.is_skip)))


def is_include_or_skip(entry: Entry) -> bool:
    sides = [each.is_skip for each in offered(entry)]
    return sorted(sides) == [False, True] and not entry.is_self_decided


def _side(entry: Entry, *, skip: bool) -> Candidate:
    return next(each for each in offered(entry) if each.is_skip == skip)


def _option(label: str, description: str, recommended: bool) -> Option:
    return Option(
        label=label,
        literal=with_names_as_code(label) != label,
        description=with_names_as_code(description),
        markdown_description=True,
        recommended=recommended,
    )


def _keeping_letters(options: Sequence[Option]) -> tuple[Option, ...]:
    """A candidate named "Option B" stays B when it is moved to the top."""
    named = [re.fullmatch(r"(?:[^\W\d]+ )?([A-Z])", option.label) for option in options]
    letters = [match[1] for match in named if match]
    if sorted(letters) != list(string.ascii_uppercase[: len(letters)]):
        return tuple(options)
    return tuple(
        option.model_copy(update={"marker": match and match[1]})
        for option, match in zip(options, named, strict=True)
    )


def _describe(entry: Entry, candidate: Candidate, ledger: Ledger) -> str:
    sentences = [candidate.benefit, candidate.cost and f"Cost: {candidate.cost}"]
    if candidate.label == SKIP_LABEL and not candidate.benefit:
        sentences[0] = "Do nothing yet, or the least that works"
    if candidate.recommended and entry.reason:
        sentences.append(f"Why: {entry.reason}")
    if candidate.label == entry.fact:
        sentences.append(f"Evidence: {entry.evidence}")
    citations = [
        citation + " (points nowhere)" * ((entry.number, citation) in ledger.dangling_citations)
        for citation in candidate.citations
    ]
    if citations:
        sentences.append(f"Source: {', '.join(citations)}")
    return " ".join(s if s[-1] in ".!?。" else f"{s}." for s in sentences if s)


def _notes(entry: Entry, ledger: Ledger) -> list[str]:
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
