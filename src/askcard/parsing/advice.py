"""What the prose around a question says of its options: which is best, and how many to pick."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from askcard.parsing import cues
from askcard.parsing.blocks import Row
from askcard.parsing.markers import NUMERALS
from askcard.parsing.options import Choice
from askcard.parsing.phrases import words_of
from askcard.parsing.sentences import Sentence
from askcard.parsing.source import fold

# Reasons follow these, and may name the other options.
_REASONS = re.compile(r"\s(?:because|since|over|rather than|instead of|but)\s|\s[-—–]\s|[—;]")
_SHORTEST_NAME = 3
_LONGEST_STATEMENT = 300


@cache
def _reference() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?i:{cues.OPTION_WORD.source()})\s?#?|#)\(?(\d{{1,3}}|[A-Za-z])(?![A-Za-z0-9])"
        rf"|(?:{cues.OPTION_WORD.source()})([{NUMERALS}])"
        r"|(?:\*\*|[(\[])(\d{1,3}|[A-Za-z])(?=\*\*|[)\]]|\.\s)"
        r"|(?<![A-Za-z0-9'/-])(A(?!\s(?!is|for|since|as|here|if|or|and|would|seems)[a-z])|[B-H])"
        r"(?![A-Za-z0-9'+#-])"
        r"|(?<=\s)(\d)(?=[.,]?\s*$|\s(?:or|for|since)\s|[,?])"
    )


def markers_named(folded: str) -> set[str]:
    """The markers that a sentence refers to, as in "option 2", "#2" or "B", in upper case."""
    names = (match[match.lastindex or 0].upper() for match in _reference().finditer(folded))
    return {str(NUMERALS.index(name) + 1) if name in NUMERALS else name for name in names}


def allows_several(sentences: Iterable[Sentence]) -> bool:
    return any(
        cues.SEVERAL.within(sentence.words) and not cues.NOT_SEVERAL.within(sentence.words)
        for sentence in sentences
    )


def recommended_in(rows: Sequence[Row], choices: Sequence[Choice]) -> Choice | None:
    """The option that the prose recommends, if it clearly names one and no other."""
    favoured: set[int] = set()
    is_announced = False
    for row in rows:
        if not row.is_prose:
            continue
        for sentence in row.sentences:
            if not sentence.is_question and (is_announced or _recommends(sentence.words)):
                statement = row.folded[sentence.start : sentence.end][:_LONGEST_STATEMENT]
                if is_announced and row.marker and row.marker.word:
                    statement = f"#{row.marker.name}"
                favoured |= _favoured(statement, choices, is_announced)
            is_announced = False
        is_announced = (row.is_title or sentence.ending == ":") and _is_announcement(row)
    return choices[favoured.pop()] if len(favoured) == 1 else None


def _is_announcement(row: Row) -> bool:
    words = row.sentences[0].words
    return words.count("|") == 2 and (cues.RECOMMENDS.fills(words) or cues.MARK.fills(words))


def _favoured(statement: str, choices: Sequence[Choice], is_announced: bool) -> set[int]:
    for part in _REASONS.split(statement):
        words = words_of(part)
        if is_announced or _recommends(words):
            if cues.NEGATION.within(words):
                return set()
            return _named(part, words, choices)
    return set()


def _recommends(words: str) -> bool:
    return cues.RECOMMENDS.within(words) or cues.PRAISES.within(words)


def _named(part: str, words: str, choices: Sequence[Choice]) -> set[int]:
    names = markers_named(part)
    by_marker = {n for n, choice in enumerate(choices) if (choice.name or "").upper() in names}
    if by_marker:
        return by_marker
    spaced = f" {' '.join(words.replace('|', ' ').split())} "
    labels = (words_of(fold(choice.label)).split("|")[1] for choice in choices)
    return {
        n
        for n, label in enumerate(labels)
        if len(label.strip()) >= _SHORTEST_NAME and label in spaced
    }
