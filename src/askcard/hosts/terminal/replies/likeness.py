"""Whether a reply is written like a question's labels, and so may be a value and not a marker."""

import re
from collections.abc import Mapping

from askcard.text.plaintext import fold

_QUANTITY = re.compile(
    r"^\W*\d|\d[ -]?[a-z]|\b(?:(?:minute|hour|day|week|month|year)(?:s|ly)?|daily)\b"
)
_NUMBER_AND_UNIT = re.compile(r"\d+[ -]?[a-z]+\b")
_LEAD = re.compile(r"q?\d+\s*[:)=.-]?\s*\w")
_CODE = re.compile(r"[a-z]+(?=$|[-_]| ?\()")
_LETTER = re.compile(r"^([a-z])\W*$|\s([a-z])$")


class Likeness:
    """Every method takes folded text."""

    def __init__(self, letters: Mapping[str, str]) -> None:
        """`letters` has each label with its letter."""
        labels = list(letters)
        self._labels = {label: fold(label).strip("*` ") for label in labels}
        folded = self._labels.values()
        self._has_quantities = any(map(_QUANTITY.search, folded))
        # A letter suggests others, as "R" does "C". But the sizes S, M and L suggest no "B", and
        # neither do x and y, or a and b as options A and B.
        self._has_letters = not all(re.fullmatch("[I-Z]+", label) for label in labels) and any(
            re.fullmatch("[A-Za-h]", label) and label != letter.lower()
            for label, letter in letters.items()
        )
        self._shapes = {_shape(label) for label in folded if not label.replace(" ", "").isalpha()}
        self._leads = {_shape(lead[0]) for lead in map(_LEAD.match, folded) if lead}
        self._code_lengths = {len(code[0]) for code in map(_CODE.match, folded) if code}

    def holds_for(self, typed: str) -> bool:
        """As "1d" is like "6h", "1:4" like "1:10", "a-c" like "d-f", and "de" like "en"."""
        if typed.isalpha():
            return len(typed) in self._code_lengths if len(typed) > 1 else self._has_letters
        if self._has_quantities and (typed.isdigit() or _NUMBER_AND_UNIT.match(typed)):
            return True
        lead = _LEAD.match(typed)
        return _shape(typed) in self._shapes or bool(lead and _shape(lead[0]) in self._leads)

    def featuring(self, marker: str) -> set[str]:
        """The labels in which a marker is a name of its own: "c" in "C++", "2" in "Python 2"."""
        pattern = re.compile(r"(?<![\w.])(\d+)\b") if marker.isdigit() else _LETTER
        return {
            label
            for label, folded in self._labels.items()
            if any(found[found.lastindex or 0] == marker for found in pattern.finditer(folded))
        }


def _shape(text: str) -> str:
    """A number as 9, a word as w, a letter or two as a. A space counts only between words."""
    lettered = re.sub(r"[^\W\d]+", lambda word: "a" if len(word[0]) < 3 else "w", text)
    lettered = lettered.replace("+", "&")
    return re.sub(r"(?<=[:-]) +| +(?=[:-])", "", re.sub(r"\d+(?:\.\d+)?", "9", lettered))
