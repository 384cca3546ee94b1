"""What the prose around a question says of its options: which is best, and how many to pick."""

import re
from collections.abc import Iterable, Sequence

from askcard.parsing.assemble.options import RawOption
from askcard.parsing.phrases import cues, words_of
from askcard.parsing.structure.markers import NUMERALS, markers_named
from askcard.parsing.structure.rows import Row
from askcard.parsing.structure.sentences import Sentence

# Reasons follow these, and may name the other options.
_REASONS = re.compile(r"\s(?:because|since|over|rather than|instead of)\s|\s[-—–]\s|[—;]")
_LONGEST_STATEMENT = 300


def allows_several(sentences: Iterable[Sentence]) -> bool:
    return any(
        cues.SEVERAL.within(sentence.words) and not cues.NOT_SEVERAL.within(sentence.words)
        for sentence in sentences
    )


def recommended_in(rows: Sequence[Row], options: Sequence[RawOption]) -> RawOption | None:
    """The option that the prose plainly favours, if there is exactly one."""
    favoured: set[int] = set()
    is_announced = False
    for row in (row for row in rows if row.is_prose):
        for sentence in row.sentences:
            words = sentence.words
            is_advice = is_announced or cues.RECOMMENDS.within(words) or cues.PRAISES.within(words)
            if is_advice and not sentence.is_question:
                statement = row.folded[sentence.start : sentence.end][:_LONGEST_STATEMENT]
                if is_announced and row.marker and row.marker.word:
                    statement = f"#{row.marker.name}"
                favoured |= _favoured(statement, options, is_announced)
            is_announced = False
        is_announced = (row.is_title or sentence.ending == ":") and _is_announcement(row)
    return options[favoured.pop()] if len(favoured) == 1 else None


def _is_announcement(row: Row) -> bool:
    """Whether the row only says "My recommendation", so that the next one names it."""
    return cues.RECOMMENDS.is_all_of(row.first_words) or cues.MARK.is_all_of(row.first_words)


def _favoured(statement: str, options: Sequence[RawOption], is_announced: bool) -> set[int]:
    """The positions of the options that the statement advises. Several cancel each other out."""
    for part in _REASONS.split(statement):
        words = words_of(part)
        advice, praise = cues.RECOMMENDS.find(words), cues.PRAISES.find(words)
        if not (advice or praise or is_announced):
            continue
        markers = markers_named(part)
        names = {n: _name_in(words, option, markers) for n, option in enumerate(options)}
        named = {n: name for n, name in names.items() if name}
        if len(named) != 1:
            return set(named)
        if cues.NEGATION.within(words):
            return set()
        (name,) = named.values()
        before, after = words[: name.start()], words[name.end() :]
        if praise and praise.start() >= name.end():
            # "B is best", and not "a backup of B is best" or "B is best avoided".
            gaps = [before.rpartition("|")[2], words[name.end() : praise.start()].partition("|")[0]]
            after = words[praise.end() :]
            if after.startswith(" for ") and not cues.THIS_CASE.opens(f" |{after}"):
                return set()
        else:
            is_first = advice and advice.end() <= name.start() + 1
            gaps = [before[advice.end() :] if advice and is_first else before]
        is_direct = all(map(_is_padding, gaps)) and _closes(after)
        return set(named) if is_direct else set()
    return set()


def _name_in(words: str, option: RawOption, markers: set[str]) -> re.Match[str] | None:
    """Where the words name the option, by its marker or its label."""
    label = words_of(option.label).split("|")[1].strip()
    names = [re.escape(label)] if len(label) > 1 else []
    if option.name and option.name.upper() in markers:
        numeral = NUMERALS[int(option.name) - 1 :][:1] if option.name.isdecimal() else ""
        names += filter(None, [option.name.lower(), numeral])
    if not any(name.replace("\\", "") in words for name in names):
        return None
    return re.search(rf"(?<![a-z0-9'-])(?:{'|'.join(names)})(?![a-z0-9'-])", words)


def _is_padding(gap: str) -> bool:
    """Whether the words between the advice and the option change nothing, as "going with" does."""
    words = gap.replace("|", " ").replace("#", " ").split()
    return all(cues.PADDING.spells(word) or cues.OPTION_WORD.spells(word) for word in words)


def _closes(after: str) -> bool:
    """Whether the option is all that is advised, unlike in "I recommend Postgres backups"."""
    word = next(iter(after.split()), "|")
    is_unspaced = "\u3040" <= after[:1] <= "\ud7af"
    is_end = cues.ADVICE_END.spells(word) or cues.OPTION_WORD.spells(word)
    return word == "|" or is_unspaced or is_end
