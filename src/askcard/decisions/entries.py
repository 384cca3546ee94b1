"""What a decisions file holds, once read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from askcard.decisions.text import fold, without_emphasis
from askcard.model.errors import AskError

SKIP_LABEL = "skip-or-minimal"

# The whole label, or its start before a colon or bracket: a "skip list" is a real candidate.
_SKIP = re.compile(
    r"""(?: skip[ /-]*(?:or[ -]*)?minimal.*
          | (?: skip | minimal(?:\ viable)? | no | none(?:\ of\ (?:these|the\ above))? | neither
              | not\ (?:yet|now) | do\ nothing | do(?:n't|\ not)\ do | defer | exclude
              | leave(?:\ it)?\ (?:out|as\ is) | (?:keep\ the\ )?status\ quo | 跳过 | 暂?不做 )
            (?:\ it)?(?:\ for\ now|\ yet)? (?:\s*[:(,.].*|\s+-\ .*)?
        )""",
    re.VERBOSE,
)
_BARE_YES = re.compile(r"include(?: it)?|yes|add(?: it)?|do it|keep")


class DecisionsFileError(AskError, ValueError):
    """A decisions file cannot be read or written as it stands. It was left untouched.

    Args:
        message: The file, the line if there is one, and what to mend.

    Example:
        >>> from askcard import decisions
        >>> try:
        ...     decisions.check("no-such-file.md")
        ... except decisions.DecisionsFileError as error:
        ...     print(error)
        no-such-file.md: cannot be read (No such file or directory)
    """


class LineProblem(ValueError):
    """What is wrong with a line, before the file's name is known."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def is_skip_label(label: str) -> bool:
    """Whether `label` names doing nothing, or the least that works."""
    return bool(_SKIP.fullmatch(without_emphasis(fold(label))))


@dataclass(frozen=True)
class TbdOption:
    """One candidate of an entry."""

    label: str
    citations: tuple[str, ...] = ()
    benefit: str = ""
    cost: str = ""
    recommended: bool = False

    @property
    def is_skip(self) -> bool:
        return is_skip_label(self.label)

    @property
    def is_bare_yes(self) -> bool:
        """Whether it only says yes to its entry's title, as "include" does."""
        return bool(_BARE_YES.fullmatch(fold(self.label)))


@dataclass(frozen=True)
class Tbd:
    """One open decision. Two entries are equal if they say the same, wherever they stand."""

    number: int
    title: str
    lines: range = field(compare=False)
    question: str = ""
    notes: tuple[str, ...] = ()
    candidates: tuple[TbdOption, ...] = ()
    several: bool = False
    # Why the recommended candidates are recommended.
    reason: str = ""
    has_skip_path: bool = True
    skip_cost: str = ""
    reversible: bool = False
    undo: str = ""
    if_wrong: str = ""
    fact: str = ""
    evidence: str = ""
    # Only one candidate is left, so there is nothing to ask.
    is_culled: bool = False
    # The numbers of the entries that it depends on.
    parents: tuple[int, ...] = ()
    theme: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"TBD-{self.number}"

    @property
    def is_self_decided(self) -> bool:
        return bool(self.fact) or self.is_culled

    @property
    def is_legacy(self) -> bool:
        """Whether it has no candidates and no fact, so that it is asked as an open question."""
        return not (self.candidates or self.fact)

    @property
    def recommended(self) -> tuple[TbdOption, ...]:
        return tuple(candidate for candidate in self.candidates if candidate.recommended)

    @property
    def offered(self) -> list[TbdOption]:
        """The candidates to show: the recommended first, and one that skips last."""
        candidates = list(self.candidates)
        if self.is_self_decided:  # what the file decides is shown as the recommendation
            label = self.fact or candidates[0].label
            same = next((each for each in candidates if each.label == label), TbdOption(label))
            others = [replace(each, recommended=False) for each in candidates if each is not same]
            candidates = [replace(same, recommended=True), *others]
        if self.candidates and self.has_skip_path and not any(c.is_skip for c in candidates):
            candidates.append(TbdOption(SKIP_LABEL))
        candidates = [
            replace(each, cost=each.cost or self.skip_cost) if each.is_skip else each
            for each in candidates
        ]
        return sorted(candidates, key=lambda each: (not each.recommended, each.is_skip))

    def stated_reason(self, picks: tuple[TbdOption, ...]) -> str:
        """What the file itself says in favour of `picks`."""
        advised = {candidate.label for candidate in self.recommended}
        if self.reason and picks and {pick.label for pick in picks} == advised:
            return self.reason
        return "; ".join(pick.benefit for pick in picks if pick.benefit)


def ready(entries: Sequence[Tbd]) -> list[Tbd]:
    """The entries that depend on no open one. Irreversible ones and what they need come first."""
    by_number = {entry.number: entry for entry in entries}
    urgent: set[int] = set()
    queue = [entry.number for entry in entries if not entry.reversible]
    for number in queue:
        if number in by_number and number not in urgent:
            urgent.add(number)
            queue += by_number[number].parents
    free = [entry for entry in entries if by_number.keys().isdisjoint(entry.parents)]
    return sorted(free, key=lambda entry: entry.number not in urgent)
