"""Turns entries into questions, and answers back into decisions."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from askcard.controls.decision import DecisionControl
from askcard.decisions.entries import SKIP_LABEL, Tbd, TbdOption
from askcard.decisions.ledger import Ledger
from askcard.decisions.text import fold, with_names_as_code
from askcard.decisions.writing import Basis, Decision
from askcard.hosts.terminal.shapes import shape_of
from askcard.model import Answer, Option, Question
from askcard.model.control import attach
from askcard.text.overflow import split_overflow
from askcard.text.wording import paragraphs

_NONE_OF_THESE = "None of these"
_THEME_ADVICE = (
    "Whatever you do not pick is recorded as skipped. "
    'For a rationale that is about one of them, start a line with its name and ":".'
)
_LATER = re.compile(r"(?:later|leave(?: it| this)? open(?: for now)?)(?:\s*[:,.;!]\s*|\s+-\s+|$)")
_DECIDED = re.compile(r"decided\s*:\s*(?=\S)")
# A few words and a colon, at the start of a line or of a sentence.
_CAPTION = re.compile(r"(?m)(?:^|(?<=[;.] ))([^:;.\n]{1,80}):(?!\S*[/\d])\s*")
# Two words name the same thing if they share this many letters, as "Regions" and "Regional" do.
_STEM_LENGTH = 5


class UnclearAnswer(Exception):
    """An answer cannot be written as it stands. The message follows the words "the answer"."""


@dataclass(frozen=True)
class Topic:
    """What one question is about: one entry, or in a `Theme` several."""

    entries: tuple[Tbd, ...]

    @property
    def name(self) -> str:
        return ", ".join(entry.name for entry in self.entries)

    def question(self, ledger: Ledger) -> Question:
        (entry,) = self.entries
        options = [
            _option(c.label, _describe(entry, c, ledger), c.recommended) for c in entry.offered
        ]
        notes = [entry.title if entry.question else "", *_notes(entry, ledger)]
        multi = entry.several and bool(options)
        return self._asking(entry.question or entry.title, notes, _keeping_letters(options), multi)

    def _asking(
        self, wording: str, notes: Sequence[str], options: Sequence[Option], multi: bool
    ) -> Question:
        text, overflow = split_overflow(with_names_as_code(wording))
        note = paragraphs(overflow, *map(with_names_as_code, notes))
        question = Question(
            text=text, header=self.name, id=self.name, note=note, options=options, multi=multi
        )
        return attach(DecisionControl(question))

    def decisions(self, answer: Answer) -> list[Decision]:
        """Return the decisions in `answer`, which is not a skip. Raises UnclearAnswer."""
        (entry,) = self.entries
        named = shape_of(answer.question).named_by(answer.custom)  # a typed name is a pick
        selected = answer.selected or named
        words, lead = without_lead("" if named and named == selected else answer.custom)
        picks = tuple(each for each in entry.offered if each.label in selected)
        if lead != "later" and len({pick.is_skip for pick in picks}) > 1:
            raise UnclearAnswer("both skips and includes")
        basis = _basis(answer, lead) if picks or lead else "unconfirmed"
        return [Decision(entry, basis, picks, words)]


class Theme(Topic):
    """The include-or-skip entries of one theme, asked as one question with an option for each."""

    def question(self, ledger: Ledger) -> Question:
        options, notes = [], [_THEME_ADVICE]
        for label, entry in self._by_label().items():
            include, skip = _side(entry, skip=False), _side(entry, skip=True)
            lines = [entry.question, _describe(entry, include, ledger)]
            if skip.benefit or skip.cost or skip.recommended:
                advice = " (recommended)" if skip.recommended else ""
                lines.append(f"If skipped{advice}: {_describe(entry, skip, ledger)}".strip(": "))
            options.append(_option(label, " ".join(filter(None, lines)), include.recommended))
            notes += [f"{entry.name}: {note}" for note in _notes(entry, ledger)]
        advised = all(_side(entry, skip=True).recommended for entry in self.entries)
        options.insert(0 if advised else len(options), _option(_NONE_OF_THESE, "", advised))
        wording = f"Which of these do you want for {self.entries[0].theme}?"
        return self._asking(wording, notes, options, multi=True)

    def decisions(self, answer: Answer) -> list[Decision]:
        """A decision for each entry. Words about several go to the first; the rest refer to it."""
        words, lead = without_lead(answer.custom)
        if lead != "later":
            self._require_clear(answer)
        sides = {
            entry: _side(entry, skip=label not in answer.selected)
            for label, entry in self._by_label().items()
            if answer.status != "defaulted" or entry.recommended
        }
        included = [entry for entry, side in sides.items() if not side.is_skip]
        first, *others = included if included and lead != "later" else sides
        general, notes = self._words_by_entry(words)
        if general:
            notes[first].append(general)
            for entry in others:
                notes[entry].append(f"see {first.name}")
        basis = _basis(answer, lead)
        return [
            Decision(
                entry, basis, (side,) if answer.selected else (), " ".join(notes[entry]).strip()
            )
            for entry, side in sides.items()
        ]

    def _require_clear(self, answer: Answer) -> None:
        if not answer.selected:  # words alone do not say which entries are included
            raise UnclearAnswer("picks none of the options")
        names = _CAPTION.findall(fold(answer.custom))
        if any(len(self._entries_called(name)) > 1 for name in names):
            raise UnclearAnswer("has a name that fits several of the entries")
        if _NONE_OF_THESE in answer.selected and len(answer.selected) > 1:
            raise UnclearAnswer("both skips and includes")

    def _words_by_entry(self, words: str) -> tuple[str, dict[Tbd, list[str]]]:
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
        """The entries titled `name`, or else those whose label and id hold each of its words."""
        names = {entry: f"{label} {entry.name}" for label, entry in self._by_label().items()}
        exact = [entry for entry in names if _words(entry.title) == _words(name)]
        stems = _words(name, _STEM_LENGTH)
        return exact or [e for e in names if stems and stems <= _words(names[e], _STEM_LENGTH)]

    def _by_label(self) -> dict[str, Tbd]:
        """The entries by the label of their option, those recommended for inclusion first."""
        labels = {}
        for entry in sorted(self.entries, key=lambda e: not _side(e, skip=False).recommended):
            include = _side(entry, skip=False)
            labels[entry] = entry.title + ("" if include.is_bare_yes else f": {include.label}")
        uses = Counter([*labels.values(), _NONE_OF_THESE])
        return {
            label if uses[label] == 1 else f"{label} ({entry.name})": entry
            for entry, label in labels.items()
        }


def topics_of(entries: Sequence[Tbd]) -> list[Topic]:
    """One topic for each entry, but one for all the include-or-skip entries of a theme."""
    groups: dict[int | str, list[Tbd]] = {}
    for entry in entries:
        is_in_theme = entry.theme and sorted(c.is_skip for c in entry.offered) == [False, True]
        groups.setdefault(fold(entry.theme) if is_in_theme else entry.number, []).append(entry)
    return [
        Theme(tuple(group)) if len(group) > 1 else Topic(tuple(group)) for group in groups.values()
    ]


def without_lead(typed: str) -> tuple[str, str]:
    """The text without an opening "later:" or "decided:", and which of the two words it had."""
    typed = typed.strip()
    if lead := _DECIDED.match(fold(typed)) or _LATER.match(fold(typed)):
        return typed[lead.end() :], "later" if lead.re is _LATER else "decided"
    return typed, ""


def _words(text: str, length: int | None = None) -> set[str]:
    return {word.removesuffix("s")[:length] for word in re.findall(r"\w+", fold(text))}


def _basis(answer: Answer, lead: str) -> Basis:
    if lead == "later":
        return "left open"
    return "defaulted" if answer.status == "defaulted" else "answered"


def _side(entry: Tbd, *, skip: bool) -> TbdOption:
    """The candidate of an include-or-skip entry that skips, or the one that includes."""
    return next(each for each in entry.offered if each.is_skip == skip)


def _option(label: str, description: str, recommended: bool) -> Option:
    return Option(
        label=label,
        literal=with_names_as_code(label) != label,
        description=with_names_as_code(description),
        markdown_description=True,
        recommended=recommended,
    )


def _keeping_letters(options: Sequence[Option]) -> Sequence[Option]:
    """Give a candidate named "Option B" the marker B, wherever it is moved in the list."""
    named = [re.fullmatch(r"(?:[^\W\d]+ )?([A-Z])", option.label) for option in options]
    letters = [match[1] for match in named if match]
    if sorted(letters) != list(string.ascii_uppercase[: len(letters)]):
        return options
    return tuple(
        option.model_copy(update={"marker": match and match[1]})
        for option, match in zip(options, named, strict=True)
    )


def _describe(entry: Tbd, candidate: TbdOption, ledger: Ledger) -> str:
    """The description of a candidate's option: its benefit, cost, reason and sources."""
    benefit = candidate.benefit
    if candidate.label == SKIP_LABEL and not benefit:
        benefit = "Do nothing yet, or the least that works"
    citations = [
        f"{text} (points nowhere)" if (entry.number, text) in ledger.dangling_citations else text
        for text in candidate.citations
    ]
    details = {
        "": benefit,
        "Cost: ": candidate.cost,
        "Why: ": entry.reason if candidate.recommended else "",
        "Evidence: ": entry.evidence if candidate.label == entry.fact else "",
        "Source: ": ", ".join(citations),
    }
    sentences = [lead + text for lead, text in details.items() if text]
    return " ".join(s if s[-1] in ".!?。" else f"{s}." for s in sentences)


def _notes(entry: Tbd, ledger: Ledger) -> list[str]:
    """The background of a question: the entry's notes, the decisions it follows, and its risks."""
    follows = [
        f"Follows TBD-{n}. {ledger.settled[n]}" for n in entry.parents if n in ledger.settled
    ]
    risks = {"To undo": entry.undo, "If wrong": entry.if_wrong}
    return [*entry.notes, *follows, *(f"{lead}: {text}" for lead, text in risks.items() if text)]
