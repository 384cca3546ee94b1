"""Finds the options that a reply names, by their whole names or by their letters."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from askcard.model import Question
from askcard.model.request import is_letter, letter_names
from askcard.text.plaintext import fold, one_line

JOINER = re.compile(r"\s*[,;]\s*(?:and\s+|&\s*)?|\s+and\s+|\s+[+&]\s+|(?<=\w)[+&](?=\w)")
JOINER_OR_SPACE = re.compile(rf"{JOINER.pattern}|\s+")
_RANGE_MARK = re.compile(r"\s*(?:-|\.\.+)\s*|\s+(?:to|through)\s+")
_MARKERS = re.compile(r"[(\[]?(\w+)(?:-(\w+))?[)\]]?[.!]*")
# Past H, too many words have their letters in order: "any", "best", "first".
_RUN = re.compile("a?b?c?d?e?f?g?h?")
_WORDS_IN_RUNS = {"ace", "ad", "ah", "be", "beg", "def", "deg"}
# Up to the first number all options are printed, and past it only the second number of them.
_MOST_PRINTED, _PRINTED_OF_MORE = 26, 10


class OptionNames:
    def __init__(self, question: Question) -> None:
        self._question = question
        self.labels = tuple(option.label for option in question.options)

    @cached_property
    def letters(self) -> dict[str, str]:
        """Each label's letter: the agent's own, or a free one in place of a marker such as "2"."""
        options = self._question.options
        own = {o.label: o.marker.upper() for o in options if o.marker and is_letter(o.marker)}
        taken = set(own.values())
        free = (letter for letter in letter_names() if letter not in taken)
        return {label: own.get(label) or next(free) for label in self.labels}

    @cached_property
    def printed(self) -> list[int]:
        """The positions of the options that are printed."""
        options = self._question.options
        count = len(options) if len(options) <= _MOST_PRINTED else _PRINTED_OF_MORE
        return [at for at, option in enumerate(options) if at < count or option.recommended]

    @cached_property
    def by_printed_letter(self) -> dict[str, str]:
        """A letter that nobody was shown must not pick, or "no" would be the 379th option."""
        return {fold(self.letters[self.labels[at]]): self.labels[at] for at in self.printed}

    @cached_property
    def by_own_marker(self) -> dict[str, str]:
        """Where a number is the answer, "2" must not turn into the second option."""
        options = self._question.options if self._question.type is str else ()
        return {fold(option.marker): option.label for option in options if option.marker}

    @property
    def is_yes_or_no(self) -> bool:
        return len(self.labels) == 2 and sorted(map(str.casefold, self.labels)) == ["no", "yes"]

    def in_order(self, labels: Iterable[str]) -> tuple[str, ...]:
        """Each once: as given where the person ranks them, and otherwise as they are offered."""
        given = dict.fromkeys(labels)
        return tuple(given if self._question.ordered else filter(given.__contains__, self.labels))

    def spelt_by(self, typed: str) -> str | None:
        """The one label whose whole name is `typed`."""
        if typed in self.letters:
            return typed
        matches = self._by_name.get(plain(typed), set())
        return next(iter(matches)) if len(matches) == 1 else None

    def holding(self, typed: str) -> tuple[str, ...]:
        """The labels whose names hold every word of `typed`."""
        words = plain(typed).split()
        return tuple(label for label in self.labels if all(w in fold(label) for w in words))

    def listed_by(self, typed: str, between: re.Pattern[str]) -> tuple[str, ...]:
        """The labels in a list of them. A label may hold what also stands between two."""
        gaps = [*(gap.span() for gap in between.finditer(fold(typed))), (len(typed), len(typed))]
        longest = 2 * max(map(len, self.labels)) + len("option")
        # The labels up to each place where another can start. The longest name wins.
        reached: dict[int, list[str]] = {0: []}
        for end, following in gaps:
            for start in [start for start in reached if 0 < end - start <= longest]:
                if label := self.spelt_by(typed[start:end]):
                    reached.setdefault(following, [*reached[start], label])
        listed = reached.get(len(typed), [])
        is_whole = len(listed) == len(set(listed)) > 1
        return self.in_order(listed) if is_whole else ()

    def lettered_by(self, typed: str) -> tuple[str, ...]:
        """The labels that `typed` names by letter or marker, if it holds only those."""
        if not (spans := _spans(typed)):
            return ()
        question, known = self._question, self.by_own_marker | self.by_printed_letter
        if says_option(typed):
            known |= {fold(letter): label for label, letter in self.letters.items()}
        (word, last), *others = spans
        is_run = _RUN.fullmatch(word) and word not in _WORDS_IN_RUNS  # as "ac" is
        if question.multi and is_run and not (others or last or word in known):
            spans = [(letter, "") for letter in word]
        tokens = [token for span in spans for token in span if token]
        # In "1 b" the number is the question's, not a second pick.
        if not all(token in known for token in tokens) or len(set(map(str.isdigit, tokens))) > 1:
            return ()
        picks: list[str] = []
        for first, last in spans:
            start, end = (self.labels.index(known[token]) for token in (first, last or first))
            if last and (start >= end or not (question.multi or question.allow_several)):
                return ()
            picks += self.labels[start : end + 1]
        return self.in_order(picks)

    @cached_property
    def _by_name(self) -> dict[str, set[str]]:
        """The labels that each spelling may stand for, also as they are printed."""
        names, printed = defaultdict(set), set(self.printed)
        for at, option in enumerate(self._question.options):
            written = plain(option.label)
            shown = written if option.literal else plain(re.sub("[*`]", "", option.label))
            spellings = [written, shown]
            if at in printed:
                markers = filter(None, [self.letters[option.label], option.marker])
                spellings += [f"{fold(m)}{end} {shown}" for m in markers for end in ".)"]
            for spelling in filter(None, spellings):
                names[spelling].add(option.label)
        if self.is_yes_or_no:
            names.update(y=names["yes"], n=names["no"])
        return dict(names)


def says_option(typed: str) -> bool:
    return bool(re.match(r"options?\s", plain(typed)))


def _spans(typed: str) -> list[tuple[str, str]]:
    """Each marker with the end of its range, if `typed` is a list of nothing else. "C++" is not."""
    bare = re.sub(r"^options? ", "", plain(typed)).rstrip(",;")
    parts = JOINER_OR_SPACE.split(_RANGE_MARK.sub("-", bare))
    found = [match for part in parts if (match := _MARKERS.fullmatch(part))]
    is_list = len({match[0] for match in found}) == len(parts)  # nor is "B&B"
    return [(match[1], match[2] or "") for match in found] if is_list else []


def marker_tokens(typed: str) -> list[str]:
    return [token for span in _spans(typed) for token in span if token]


def plain(text: str) -> str:
    """`text` in the one spelling by which names are compared."""
    return re.sub(r"(?<=\d) ?: ?(?=\d)", ":", one_line(fold(text))).rstrip(".!")
