"""Finds the options that a reply names, by their whole names or by their letters."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from askcard.model import Question
from askcard.model.request import is_letter, letter_names
from askcard.text.plaintext import fold, one_line

# The patterns in this file are strings, since a card prints options but never reads a reply.
JOINER = r"\s*[,;]\s*(?:and\s+|&\s*)?|\s+and\s+|\s+[+&]\s+|(?<=\w)[+&](?=\w)"
JOINER_OR_SPACE = rf"{JOINER}|\s+"
_RANGE_MARK = r"\s*(?:-|\.\.+)\s*|\s+(?:to|through)\s+"
_MARKER_OR_RANGE = r"[(\[]?(\w+)(?:-(\w+))?[)\]]?[.!]*"
# Letters run together, as in "ac". Past H, too many words would fit: "any", "best", "first".
_RUN = "a?b?c?d?e?f?g?h?"
_WORDS_LIKE_RUNS = {"ace", "ad", "ah", "be", "beg", "def", "deg"}
_QUANTITY = r"^\W*\d|\d[ -]?[a-z]|\b(?:(?:minute|hour|day|week|month|year)(?:s|ly)?|daily)\b"
_NUMBERED_START = r"q?\d+\s*[:)=.-]?\s*\w"
# Up to the first number all options are printed, and past it only the second number of them.
_MOST_PRINTED, _PRINTED_OF_MORE = 26, 10


class OptionNames:
    def __init__(self, question: Question) -> None:
        self._question = question
        self.labels = tuple(option.label for option in question.options)
        count = len(self.labels) if len(self.labels) <= _MOST_PRINTED else _PRINTED_OF_MORE
        positions = [at for at, o in enumerate(question.options) if at < count or o.recommended]
        letters = self._first_letters(positions[-1] + 1)
        # The options that are printed, by their letters. Only those letters pick when bare, or
        # "no" would be the 379th option.
        self.printed = {letters[at]: question.options[at] for at in positions}

    @cached_property
    def letters(self) -> dict[str, str]:
        """The letter of every label, printed or not."""
        return dict(zip(self.labels, self._first_letters(len(self.labels)), strict=True))

    @cached_property
    def by_marker(self) -> dict[str, str]:
        """The labels by their printed letters and the agent's own markers, in lower case."""
        # Where a number is the answer, "2" must not turn into the option marked 2.
        marked = self._question.options if self._question.type is str else ()
        own = {fold(option.marker): option.label for option in marked if option.marker}
        return own | {letter.lower(): option.label for letter, option in self.printed.items()}

    @property
    def is_yes_or_no(self) -> bool:
        return len(self.labels) == 2 and sorted(map(str.casefold, self.labels)) == ["no", "yes"]

    def in_order(self, labels: Iterable[str]) -> tuple[str, ...]:
        """Each of `labels` once: as given if the person ranks them, or else as they are offered."""
        given = dict.fromkeys(labels)
        return tuple(given if self._question.ordered else filter(given.__contains__, self.labels))

    def spelt_by(self, typed: str) -> str | None:
        """The one label whose whole name is `typed`."""
        if typed in self.letters:
            return typed
        matches = self._by_spelling.get(plain(typed), set())
        return next(iter(matches)) if len(matches) == 1 else None

    def listed_by(self, typed: str, joiner: str) -> tuple[str, ...]:
        """The labels that `typed` lists, if it holds only those. A label may hold a `joiner`."""
        gaps = [*(gap.span() for gap in re.finditer(joiner, fold(typed))), (len(typed), len(typed))]
        longest = 2 * max(map(len, self.labels)) + len("option")
        # The labels up to each place where another can start. The longest name wins.
        reached: dict[int, list[str]] = {0: []}
        for end, following in gaps:
            for start in [start for start in reached if 0 < end - start <= longest]:
                if label := self.spelt_by(typed[start:end]):
                    reached.setdefault(following, [*reached[start], label])
        listed = reached.get(len(typed), [])
        return self.in_order(listed) if len(listed) == len(set(listed)) > 1 else ()

    def lettered_by(self, typed: str) -> tuple[str, ...]:
        """The labels that `typed` names by letter or marker, if it holds only those."""
        if not (ranges := _marker_ranges(typed)):
            return ()
        question, known = self._question, self.by_marker
        if says_option(typed):
            known = known | {letter.lower(): label for label, letter in self.letters.items()}
        (word, last), *others = ranges
        is_run = re.fullmatch(_RUN, word) and word not in _WORDS_LIKE_RUNS
        if question.multi and is_run and not (others or last or word in known):
            ranges = [(letter, "") for letter in word]
        markers = [marker for ends in ranges for marker in ends if marker]
        # In "1 b" the number is the question's, not a second pick.
        if not set(markers) <= known.keys() or len(set(map(str.isdigit, markers))) > 1:
            return ()
        picks: list[str] = []
        for first, last in ranges:
            start, end = (self.labels.index(known[marker]) for marker in (first, last or first))
            if last and (start >= end or not (question.multi or question.allow_several)):
                return ()
            picks += self.labels[start : end + 1]
        return self.in_order(picks)

    def _first_letters(self, count: int) -> list[str]:
        """The agent's own letter for each of `count` options, or a free one where it gave none."""
        options = self._question.options
        own = {o.label: o.marker.upper() for o in options if o.marker and is_letter(o.marker)}
        taken = set(own.values())
        free = (letter for letter in letter_names() if letter not in taken)
        return [own.get(label) or next(free) for label in self.labels[:count]]

    @cached_property
    def _by_spelling(self) -> dict[str, set[str]]:
        """The labels that each spelling may stand for, such as "redis" and "a. redis"."""
        labels = defaultdict(set)
        for option in self._question.options:
            written, letter = plain(option.label), self.letters[option.label]
            shown = written if option.literal else plain(re.sub("[*`]", "", option.label))
            spellings = [written, shown]
            if letter in self.printed:
                markers = filter(None, [letter, option.marker])
                spellings += [f"{fold(m)}{end} {shown}" for m in markers for end in ".)"]
            for spelling in filter(None, spellings):
                labels[spelling].add(option.label)
        if self.is_yes_or_no:
            labels.update(y=labels["yes"], n=labels["no"])
        return labels


class LabelStyle:
    """How the labels are written. A reply in that style may be a value, and not a marker."""

    def __init__(self, letters: Mapping[str, str]) -> None:
        """`letters` has each label with its letter."""
        self._folded = {label: fold(label).strip("*` ") for label in letters}
        labels = self._folded.values()
        self._has_quantities = any(re.search(_QUANTITY, label) for label in labels)
        # A letter suggests others, as "R" does "C". But the sizes S, M and L suggest no "B", and
        # neither do x and y, or a and b as options A and B.
        self._has_letters = not all(re.fullmatch("[I-Z]+", label) for label in letters) and any(
            re.fullmatch("[A-Za-h]", label) and label != letter.lower()
            for label, letter in letters.items()
        )
        self._outlines = {_outline(each) for each in labels if not each.replace(" ", "").isalpha()}
        starts = (re.match(_NUMBERED_START, label) for label in labels)
        self._start_outlines = {_outline(start[0]) for start in starts if start}
        codes = (re.match(r"[a-z]+(?=$|[-_]| ?\()", label) for label in labels)
        self._code_lengths = {len(code[0]) for code in codes if code}

    def fits(self, typed: str) -> bool:
        """As "1d" is like "6h", "1:4" like "1:10", "a-c" like "d-f", and "de" like "en"."""
        if typed.isalpha():
            return len(typed) in self._code_lengths if len(typed) > 1 else self._has_letters
        if self._has_quantities and (typed.isdigit() or re.match(r"\d+[ -]?[a-z]+\b", typed)):
            return True
        start = re.match(_NUMBERED_START, typed)
        starts_alike = start is not None and _outline(start[0]) in self._start_outlines
        return starts_alike or _outline(typed) in self._outlines

    def featuring(self, marker: str) -> set[str]:
        """The labels in which `marker` is a name of its own: "c" in "C++", "2" in "Python 2"."""
        if marker.isdigit():
            pattern = rf"(?<![\w.]){marker}\b"
        elif is_letter(marker):
            pattern = rf"^{marker}\W*$|\s{marker}$"
        else:
            return set()
        return {label for label, folded in self._folded.items() if re.search(pattern, folded)}


def says_option(typed: str) -> bool:
    return bool(re.match(r"options?\s", plain(typed)))


def markers_in(typed: str) -> list[str]:
    """What may be markers in `typed`, if it holds nothing else."""
    return [marker for ends in _marker_ranges(typed) for marker in ends if marker]


def plain(text: str) -> str:
    """`text` in the one spelling by which names are compared."""
    return re.sub(r"(?<=\d) ?: ?(?=\d)", ":", one_line(fold(text))).rstrip(".!")


def _marker_ranges(typed: str) -> list[tuple[str, str]]:
    """Read "a, c-e" as [("a", ""), ("c", "e")]. "C++" and "B&B" are no such lists."""
    bare = re.sub(r"^options? ", "", plain(typed)).rstrip(",;")
    parts = re.split(JOINER_OR_SPACE, re.sub(_RANGE_MARK, "-", bare))
    found = [match for part in parts if (match := re.fullmatch(_MARKER_OR_RANGE, part))]
    is_list = len({match[0] for match in found}) == len(parts)
    return [(match[1], match[2] or "") for match in found] if is_list else []


def _outline(text: str) -> str:
    """A number as 9, a word as w, a letter or two as a. A space counts only between words."""
    lettered = re.sub(r"[^\W\d]+", lambda word: "a" if len(word[0]) < 3 else "w", text)
    lettered = lettered.replace("+", "&")
    return re.sub(r"(?<=[:-]) +| +(?=[:-])", "", re.sub(r"\d+(?:\.\d+)?", "9", lettered))
