"""The half of the choice control that reads a typed reply: letters, labels, or own words."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cached_property

from askcard.controls.likeness import Likeness
from askcard.controls.text import TextControl
from askcard.model.base import brief
from askcard.model.control import CONTROLS, Content, Control, StateT, ViewT
from askcard.model.errors import InvalidReply
from askcard.model.request import is_letter
from askcard.text.plaintext import fold, one_line

_JOINER = r"\s*[,;]\s*(?:and\s+|&\s*)?|\s+and\s+|\s+[+&]\s+|(?<=\w)[+&](?=\w)"
_BETWEEN_PICKS = re.compile(rf"{_JOINER}|\s+")
_RANGE_MARK = re.compile(r"\s*(?:-|\.\.+)\s*|\s+(?:to|through)\s+")
_MARKERS = re.compile(r"[(\[]?(\w+)(?:-(\w+))?[)\]]?[.!]*")
# Past H, too many words have their letters in order: "any", "best", "first".
_RUN = re.compile("a?b?c?d?e?f?g?h?")
_WORDS_IN_RUNS = {"ace", "ad", "ah", "be", "beg", "def", "deg"}
_CODES_IN_RUNS = {"bg", "cd", "cfg", "ch", "de", "df", "eg", "fg"}
_EVERY = re.compile(
    r"(?P<word>both|all|everything)(?: (?P<count>\d+|two|three|four|five|six))?"
    r"(?P<of> of (?:them|these|those|the above)| options)?"
    r"(?:,? (?:except(?: for)?|but(?: not)?) (?P<but>.+))?"
)
_COUNTS = {"both": "2", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_PICK_WITH_TEXT = re.compile(r"([a-z]{1,2})(?:\s*:|\s+-)\s*(?=\S)")
_NUMBERED = re.compile(
    r"q?[0-9]{1,3}\s*(?:[:)=]\s*(?![0-9]{2})|\.\s+)|q1\s+|(?:skip q?1|q?1 skip)$"
    r"|q?[0-9]{1,3}[ .-]*(?=[a-z](?:[\s,-]*\b[a-z])*\.?(?:$|:| - ))"
)


class ChoiceReader(Control[StateT, ViewT]):
    @cached_property
    def own_words(self) -> TextControl:
        """The control for text beside or instead of a pick."""
        boxes = (kind for kind in CONTROLS if kind.View is TextControl.View)
        box = next(kind for kind in boxes if kind.suits(self.question))(self.question)
        assert isinstance(box, TextControl)
        return box

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The agent's own letters, and free ones in place of markers such as "2" or "iv"."""
        options = tuple(
            o.model_copy(update={"marker": None}) if o.marker and not is_letter(o.marker) else o
            for o in self.question.options
        )
        return tuple(map(str.upper, self.question.model_copy(update={"options": options}).markers))

    def letters_of(self, labels: Container[str]) -> list[str]:
        lettered = zip(self.letters, self.question.options, strict=True)
        return [letter for letter, option in lettered if option.label in labels]

    @property
    def is_yes_or_no(self) -> bool:
        labels = self.choices()
        return len(labels) == 2 and sorted(map(str.casefold, labels)) == ["no", "yes"]

    def choices(self) -> Sequence[str]:
        return self._labels

    def takes_several(self) -> bool:
        return self.question.multi or self.question.allow_several

    def reading(self, content: Content) -> str:
        return self.own_words.reading(content)

    def resembles(self, typed: str) -> bool:
        return self._likeness.holds_for(_plain(typed))

    def read_alone(self, line: str) -> Content | None:
        folded = fold(line)
        if self.named_by(line):
            return self.read(line, "Q1")
        if re.match(r"1[.)]\s+[0-9]", folded) and not self.resembles(line):
            return None  # the 1 is the question's number, not a pick
        if (head := _NUMBERED.match(folded)) and not self._lettered_by(line):
            return self._read_numbered(line, head)
        positions = map(str, range(1, len(self.letters) + 1))
        is_counted = (numbers := set(_tokens(line))) and numbers <= set(positions)
        if is_counted and self.question.type is str and not self._lettered_by(line):
            raise self._no_such_option(line, "Q1")
        return self.read(line, "Q1")

    def read(self, typed: str, name: str) -> Content:
        self._refuse_two_readings(typed)
        return self.read_exact(typed, name) or self.own_words.read(typed, name)

    def read_exact(self, typed: str, name: str) -> Content | None:
        if picks := self._lettered_by(typed) or self.named_by(typed) or self._every(typed, name):
            return Content(picks)
        if _plain(typed) in ("recommended", "recommendation"):
            if not self.recommendation():
                raise InvalidReply(f"{brief(typed)}: {name} has no recommendation. Pick by letter.")
            return Content(self.recommendation())
        tokens = _tokens(typed)
        if tokens and all(re.fullmatch("[a-z]", token) for token in tokens):
            for stray in (token for token in tokens if token not in self._by_letter):
                raise self._no_such_option(stray.upper(), name)
        if self.question.multi and self._listed_by(typed, _BETWEEN_PICKS):
            raise self._unclear(typed, "may be several options", "Put commas between them")
        return self.own_words.read_exact(typed, name)

    def read_with_note(self, typed: str, name: str) -> Content | None:
        if not (both := _PICK_WITH_TEXT.match(fold(typed))):
            return None
        picks = self._lettered_by(both[1])
        if not picks and len(both[1]) == 1:
            raise self._no_such_option(both[1].upper(), name)
        return Content(picks, typed[both.end() :]) if picks else None

    def named_by(self, typed: str) -> tuple[str, ...]:
        if label := self._spelt_label(typed):
            return (label,)
        if not self.takes_several() or self.reading(Content(custom=typed)):  # "1,5" as a number
            return ()
        # Where labels are single words, two words can only be two labels.
        is_spaced = self.question.multi and not any(" " in label for label in self._labels)
        return self._listed_by(typed, _BETWEEN_PICKS if is_spaced else re.compile(_JOINER))

    @cached_property
    def _labels(self) -> tuple[str, ...]:
        return tuple(option.label for option in self.question.options)

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self._labels, self.letters)

    @cached_property
    def _by_letter(self) -> dict[str, str]:
        return dict(zip(map(fold, self.letters), self._labels, strict=True))

    @cached_property
    def _by_name(self) -> dict[str, set[str]]:
        """The labels that each spelling may stand for, as they are listed or without the lead."""
        names = defaultdict(set)
        for letter, option in zip(self._by_letter, self.question.options, strict=True):
            plain = _plain(option.label)
            shown = plain if option.literal else _plain(re.sub("[*`]", "", option.label))
            markers = {letter, fold(option.marker or letter)}
            for name in (plain, shown, *(f"{m}{end} {shown}" for m in markers for end in ".)")):
                names[name].add(option.label)
        if self.is_yes_or_no:
            names.update(y=names["yes"], n=names["no"])
        return dict(names)

    def _read_numbered(self, line: str, head: re.Match[str]) -> Content | None:
        """Whether the 1 in "1d" or "1:4" is the question's number, or the start of a value."""
        rest = line[head.end() :].strip()
        is_named = bool(self.named_by(rest))
        if re.search(r"[:)]\s", head[0]) and (
            is_named or (self.resembles(rest) and not rest.isdigit())
        ):
            return None
        if not self.resembles(line):
            is_ratio = re.fullmatch(r"\d+:\d\S*", fold(line)) and not self._lettered_by(rest)
            return Content(custom=line) if is_ratio and not is_named else None
        marker = re.split(r":| - ", rest)[0]
        picks = self._lettered_by(marker) or self.named_by(rest)
        if picks and re.match(r"q?1\b|q?1\D", head.string):
            raise self._value_or_option(line, picks)
        return Content(custom=line)

    def _refuse_two_readings(self, typed: str) -> None:
        """Among "R", "C" and "Go", "C" is the second option's name and the third's letter."""
        by_letter, by_label = self._lettered_by(typed), self.named_by(typed)
        if not by_letter or by_letter == by_label or re.match(r"options?\s", _plain(typed)):
            return
        if by_label:
            lettered, named = (" ".join(self.letters_of(each)) for each in (by_letter, by_label))
            raise InvalidReply(
                f"{brief(typed)} is one option's letter and another's name. "
                f'Write "option {lettered}" for the letter, or "option {named}" for the name.'
            )
        tokens = _tokens(typed)
        for token in tokens:
            rivals = self._likeness.featuring(token) - set(self._lettered_by(token))
            if rivals or self.resembles(token) or token in _CODES_IN_RUNS:
                raise self._value_or_option(typed, by_letter)
        if len(tokens) > 1 and self.resembles(typed):
            raise self._value_or_option(typed, by_letter)

    def _every(self, typed: str, name: str) -> tuple[str, ...]:
        """The picks for "both", "all" and "all but B"."""
        found = _EVERY.fullmatch(_plain(typed)) if self.takes_several() else None
        # To a single choice, "all" is as likely to mean all rows as all options.
        if not found or not (self.question.multi or found["of"] or found["word"] == "both"):
            return ()
        sweeping = (re.match(r"(?:all|both|none|neither)\b", _plain(each)) for each in self._labels)
        count = _COUNTS.get(found["count"] or found["word"], found["count"])
        if any(sweeping) or count not in (None, str(len(self._labels))):
            raise self._unclear(typed, f"does not say which options of {name}", "Name them")
        left_out: tuple[str, ...] = ()
        if but := found["but"]:
            self._refuse_two_readings(but)
            if not (left_out := self._lettered_by(but) or self.named_by(but)):
                return ()
        return self._in_order(set(self._labels) - set(left_out))

    def _value_or_option(self, typed: str, picks: tuple[str, ...]) -> InvalidReply:
        letters, shown = " ".join(self.letters_of(picks)), brief(", ".join(picks))
        cure = f'Write "option {letters}" for that'
        return self._unclear(typed, f"may be a value of its own, or stand for {shown}", cure)

    def _unclear(self, typed: str, why: str, cure: str) -> InvalidReply:
        quotes = ", or put your own words in double quotes" * self.question.allow_custom
        return InvalidReply(f"{brief(typed)} {why}. {cure}{quotes}.")

    def _no_such_option(self, token: str, name: str) -> InvalidReply:
        cure = " To give it as text, put it in double quotes." * self.question.allow_custom
        return InvalidReply(
            f"{brief(token)} is not an option of {name}, which has {', '.join(self.letters)}.{cure}"
        )

    def _lettered_by(self, typed: str) -> tuple[str, ...]:
        """The labels that `typed` names by letter or marker, if it holds only those."""
        question, known = self.question, self._by_letter
        if not (spans := _spans(typed)):
            return ()
        is_named = bool(self.named_by(typed))
        # Where a number is the answer, or is a label, "2" must not turn into the second option.
        if question.type is str and not is_named:
            known = {fold(o.marker): o.label for o in question.options if o.marker} | known
        (word, last), *others = spans
        if question.multi and not (others or last or is_named or word in known) and _is_run(word):
            spans = [(letter, "") for letter in word]
        tokens = [token for span in spans for token in span if token]
        # In "1 b" the number is the question's, not a second pick.
        if not all(token in known for token in tokens) or len(set(map(str.isdigit, tokens))) > 1:
            return ()
        picks: list[str] = []
        for first, last in spans:
            start, end = (self._labels.index(known[token]) for token in (first, last or first))
            if last and (start >= end or is_named or not self.takes_several()):
                return ()
            picks += self._labels[start : end + 1]
        return self._in_order(set(picks))

    def _listed_by(self, typed: str, between: re.Pattern[str]) -> tuple[str, ...]:
        """The labels in a list of them. A label may hold what also stands between two."""
        gaps = [*(gap.span() for gap in between.finditer(fold(typed))), (len(typed), len(typed))]
        longest = 2 * max(map(len, self._labels)) + len("option")
        # The labels up to each place where another can start. The longest name wins.
        reached: dict[int, list[str]] = {0: []}
        for end, following in gaps:
            for start in [start for start in reached if 0 < end - start <= longest]:
                if label := self._spelt_label(typed[start:end]):
                    reached.setdefault(following, [*reached[start], label])
        listed = reached.get(len(typed), [])
        is_whole = len(listed) == len(set(listed)) > 1
        return self._in_order(set(listed)) if is_whole else ()

    def _in_order(self, labels: Container[object]) -> tuple[str, ...]:
        return tuple(label for label in self._labels if label in labels)

    def _spelt_label(self, typed: str) -> str | None:
        if typed in self._labels:
            return typed
        word = _plain(typed)
        matches = self._by_name.get(word, set()) if word else set()
        return next(iter(matches)) if len(matches) == 1 else None


def _is_run(token: str) -> bool:
    """Whether letters written together, as in "ac", are picks rather than a word."""
    return bool(_RUN.fullmatch(token)) and token not in _WORDS_IN_RUNS


def _spans(typed: str) -> list[tuple[str, str]]:
    """Each marker with the end of its range, if `typed` is a list of nothing else. "C++" is not."""
    bare = re.sub(r"^options? ", "", _plain(typed)).rstrip(",;")
    parts = _BETWEEN_PICKS.split(_RANGE_MARK.sub("-", bare))
    found = [match for part in parts if (match := _MARKERS.fullmatch(part))]
    is_list = len({match[0] for match in found}) == len(parts)  # nor is "B&B"
    return [(match[1], match[2] or "") for match in found] if is_list else []


def _tokens(typed: str) -> list[str]:
    return [token for span in _spans(typed) for token in span if token]


def _plain(text: str) -> str:
    return re.sub(r"(?<=\d) ?: ?(?=\d)", ":", one_line(fold(text))).rstrip(".!")
