"""Picks the best pairings that do not contradict each other."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from askcard.model.limits import MAX_QUESTIONS
from askcard.parsing.assemble.completion import further_questions
from askcard.parsing.candidates.listed import BELOW
from askcard.parsing.candidates.pairing import Pairing, chosen_findings
from askcard.parsing.candidates.traits import traits_of
from askcard.parsing.score.features import score
from askcard.parsing.structure.rows import Row


class Selection:
    """The winners so far, in the order of the message. An earlier call of `choose` goes first."""

    def __init__(self, rows: Sequence[Row], is_strict: bool) -> None:
        self._rows, self._is_strict = rows, is_strict
        self._spans: list[tuple[int, int]] = []
        self.pairings: list[Pairing] = []
        self.chosen: list[Pairing] = []

    def is_open(self, row: Row) -> bool:
        """Whether the row lies outside every winner, or starts one."""
        at = bisect(self._spans, (row.start,))
        return not at or self._spans[at - 1][1] <= row.start

    def choose(self, pairings: Iterable[Pairing]) -> None:
        """Score them, and take those that fit. Each loser that scored is told why it lost."""
        rivals = [*pairings]
        self.pairings += rivals
        possible = [one for one in rivals if score(one, self._rows, self._is_strict) > 0]
        if len(possible) > 1:
            # More questions first, then the score, then the later one.
            possible.sort(key=lambda one: (-len(one.findings), -one.score, -one.span[0]))
        for pairing in possible:
            start, end = pairing.span
            at = bisect(self._spans, (start + 1,))
            for near in range(max(at - 1, 0), min(at + 1, len(self.chosen))):
                if self._spans[near][0] < end and start < self._spans[near][1]:
                    pairing.lost_to = f"{self.chosen[near].pattern} reads the same lines better"
            is_offered = "lettered" in pairing.features or "announced" in pairing.features
            if at and pairing.pattern == BELOW and not (is_offered or pairing.lost_to):
                pairing.lost_to = "it repeats the question above"
            if not pairing.lost_to:
                self.chosen.insert(at, pairing)
                self._spans.insert(at, (start, end))

    def finish(self) -> None:
        """Add the questions that the winners leave out. If one has no place, nothing wins."""
        for earlier, later in pairwise(self.chosen):
            if _restates(later, earlier):
                earlier.lost_to = "the same options are listed again below"
        if self._is_strict or not self.chosen:
            return
        further = [*islice(further_questions(self._rows, self.pairings), MAX_QUESTIONS + 1)]
        flaws = [one.flaw for one in further if score(one, self._rows) < 0]
        if further and len(further) + len(chosen_findings(self.pairings)) > MAX_QUESTIONS:
            flaws.append("the message asks more questions than a card holds")
        self.pairings += further
        if flaws:
            for pairing in self.pairings:
                pairing.lost_to = flaws[0]


def _restates(later: Pairing, earlier: Pairing) -> bool:
    """Whether `later` lists in short the options that `earlier` laid out in full."""
    one, other = earlier.findings[0].options, later.findings[0].options
    if not (one and other) or len(earlier.findings) + len(later.findings) > 2:
        return False
    if (one.marker, one.first.level) == (other.marker, other.first.level):
        return False
    pairs = list(zip(traits_of(one).heads, traits_of(other).heads, strict=False))
    words = ([set(head.first_words.split()) for head in pair] for pair in pairs)
    shared = sum(len(first & second) > 1 for first, second in words)
    return len(other.items) >= len(one.items) and 2 * shared > len(pairs)
