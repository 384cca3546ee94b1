"""A decision and its line in the file, marked by who made it."""

from dataclasses import dataclass
from typing import Literal

from askcard.decisions.entries import Tbd, TbdOption
from askcard.decisions.text import as_field, as_text

# "unconfirmed" is never written: the person is first asked whether their words decide.
Basis = Literal[
    "answered", "defaulted", "factual", "culled", "auto", "escalated", "left open", "unconfirmed"
]

_NOT_STATED = "not stated"


@dataclass(frozen=True)
class Decision:
    """`words` are the person's: their rationale, or the decision itself if they picked nothing.

    On an entry that is "left open" they are a note. `why` is a rationale added to own words.
    """

    entry: Tbd
    basis: Basis
    picks: tuple[TbdOption, ...] = ()
    words: str = ""
    why: str = ""

    @property
    def outcome(self) -> str:
        return ", ".join(as_field(pick.label) for pick in self.picks) or as_text(self.words)

    def line(self, number: int | str) -> str:
        """What is written: a line for the Decided section, or the note on an entry left open."""
        if self.basis == "left open":
            leaning = f"(would pick {self.outcome})" if self.picks else ""
            return f"left open: {as_text(self.words)} {leaning}".strip()
        title = as_field(self.entry.title)
        gap = " " if title.endswith(("?", "？", ":", "：")) else ": "
        head = f"[DEC-{number}] {title}{gap}{self.outcome}"
        return " | ".join([head, f"source [{self.entry.name}]", *self._grounds()])

    def _grounds(self) -> list[str]:
        """The fields after the source, which say who decided and why."""
        entry = self.entry
        words = self.words if self.picks else self.why
        reason = as_text(words) or as_field(entry.stated_reason(self.picks))
        rationale = f"rationale: {reason or _NOT_STATED}"
        taken = reason or "no reason stated"
        undo, if_wrong = (as_field(text) or _NOT_STATED for text in (entry.undo, entry.if_wrong))
        return {
            "answered": [rationale],
            "defaulted": [rationale, "default: the recommendation, not picked by the user"],
            "culled": [rationale, "culled: the only candidate"],
            "factual": [f"rationale: decided from status quo: {as_field(entry.evidence)}"],
            "auto": ["auto", taken, f"reversibility: {undo}"],
            "escalated": ["escalated", taken, f"if wrong: {if_wrong}"],
        }[self.basis]


def decide_unasked(entry: Tbd) -> Decision | None:
    """The decision that the file itself gives: its fact, only candidate or recommendation."""
    if entry.fact:
        return Decision(entry, "factual", (TbdOption(entry.fact),))
    if entry.is_culled:
        return Decision(entry, "culled", entry.candidates)
    if entry.recommended:
        return Decision(entry, triage_mark(entry), entry.recommended)
    return None


def triage_mark(entry: Tbd) -> Basis:
    return "auto" if entry.reversible else "escalated"
