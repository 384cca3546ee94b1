"""Picks the best pairings that do not contradict each other."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import pairwise

from askcard.parsing.candidates.inline import INLINE
from askcard.parsing.candidates.listed import BELOW
from askcard.parsing.candidates.pairing import CLOSING_ROWS, Pairing
from askcard.parsing.candidates.rounds import FURTHER
from askcard.parsing.candidates.traits import traits_of
from askcard.parsing.score.features import score
from askcard.parsing.structure.rows import Row


class Selection:
    """The winners so far, in the order of the message. An earlier call of `choose` goes first."""

    def __init__(self, rows: Sequence[Row], is_full: bool) -> None:
        self._rows, self._is_full = rows, is_full
        self._taken: set[int] = set()
        self._starts: list[int] = []
        self.pairings: list[Pairing] = []
        self.chosen: list[Pairing] = []

    def is_open(self, row: Row) -> bool:
        """Whether a pairing that takes in the row is still worth finding."""
        return self._is_full or row.index not in self._taken

    def choose(self, pairings: Iterable[Pairing]) -> None:
        """Score them, and take those that fit. Each loser that scored is told why it lost."""
        rivals = [pairing for pairing in pairings if self._is_full or not pairing.flaw]
        self.pairings += rivals
        for pairing in rivals:
            score(pairing, self._rows)
        for pairing in sorted((one for one in rivals if one.score > 0), key=_rank):
            start, end = pairing.span
            at = bisect(self._starts, start)
            pairing.lost_to = _conflict(pairing, self.chosen[at - 1] if at else None, self.chosen)
            if at < len(self._starts) and self._starts[at] < end:
                pairing.lost_to = _overlap(self.chosen[at])
            if not pairing.lost_to:
                self.chosen.insert(at, pairing)
                self._starts.insert(at, start)
                first, last = pairing.findings[0].first_row, pairing.findings[-1].last_row
                self._taken.update(range(first.index + 1, last.index + 1))

    def winners(self) -> list[Pairing]:
        for earlier, later in pairwise(self.chosen):
            if _restates(later, earlier):
                earlier.lost_to = "the same options are listed again below"
        return [pairing for pairing in self.chosen if not pairing.lost_to]


def _rank(pairing: Pairing) -> tuple[int, int, int]:
    """More questions first, then the score, then the later one. Further questions go in order."""
    start = pairing.span[0]
    return -len(pairing.findings), -pairing.score, start if pairing.pattern == FURTHER else -start


def _conflict(pairing: Pairing, above: Pairing | None, chosen: Sequence[Pairing]) -> str:
    if above and above.span[1] > pairing.span[0]:
        return _overlap(above)
    if pairing.pattern == INLINE and any(one.pattern != INLINE for one in chosen):
        return "the message has a list to answer"
    if pairing.pattern == FURTHER:
        row = pairing.findings[0].first_row
        if above is None or row.index - above.findings[-1].last_row.index > CLOSING_ROWS:
            return "a single question without options is no card"
    if pairing.pattern == BELOW and above and not {"lettered", "announced"} & {*pairing.features}:
        return "it repeats the question above"
    return ""


def _overlap(winner: Pairing) -> str:
    return f"{winner.pattern} reads the same lines better"


def _restates(later: Pairing, earlier: Pairing) -> bool:
    """Agents lay options out in full, and then list them again in short."""
    one, other = earlier.findings[0].options, later.findings[0].options
    if not (one and other) or len(earlier.findings) + len(later.findings) > 2:
        return False
    if (one.marker, one.first.level) == (other.marker, other.first.level):
        return False
    pairs = list(zip(traits_of(one).heads, traits_of(other).heads, strict=False))
    words = ([set(head.sentences[0].words.split()) for head in pair] for pair in pairs)
    shared = sum(len(first & second) > 1 for first, second in words)
    return len(other.items) >= len(one.items) and 2 * shared > len(pairs)
