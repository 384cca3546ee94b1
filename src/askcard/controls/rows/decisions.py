"""What has been decided about the rows of a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ConfigDict, NonNegativeInt

from askcard.model.base import Text


class RowDecision(NamedTuple):
    """`verdict` is a label, or None. `edits` has the text typed for each column, by its name."""

    verdict: str | None = None
    note: str = ""
    edits: dict[str, str] = {}  # noqa: RUF012 (never changed in place)

    def summary(self) -> str:
        note = [f"“{self.note}”"] if self.note else []
        return "; ".join([self.verdict or "undecided", *edits_text(self.edits), *note])


def edits_text(edits: Mapping[str, object]) -> list[str]:
    """Such as "income = 15". An emptied cell is null."""
    return [f"{name} = {text if str(text).strip() else 'null'}" for name, text in edits.items()]


@dataclass
class Decisions:
    """A RowDecision for each position, stored so that a million rows cost a pointer each."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    verdicts: list[str | None]
    notes: dict[NonNegativeInt, Text] = field(default_factory=dict)
    edits: dict[NonNegativeInt, dict[str, Text]] = field(default_factory=dict)

    def __getitem__(self, at: int) -> RowDecision:
        return RowDecision(self.verdicts[at], self.notes.get(at, ""), self.edits.get(at, {}))

    def __setitem__(self, at: int, decision: RowDecision) -> None:
        self.verdicts[at] = decision.verdict
        self.notes.pop(at, None)
        self.edits.pop(at, None)
        if decision.note.strip():
            self.notes[at] = decision.note
        if decision.edits:
            self.edits[at] = decision.edits

    def copy(self) -> "Decisions":
        return Decisions(self.verdicts.copy(), self.notes.copy(), self.edits.copy())

    def undecided(self) -> list[int]:
        return [at for at, verdict in enumerate(self.verdicts) if verdict is None]

    def count_decided(self) -> int:
        return len(self.verdicts) - self.verdicts.count(None)

    def as_data(self) -> dict[str, Any]:
        """The form that `Answer.data` has."""
        return {
            "verdicts": self.verdicts,
            "notes": {str(at): note for at, note in sorted(self.notes.items())},
            "edits": {str(at): edits for at, edits in sorted(self.edits.items())},
        }
