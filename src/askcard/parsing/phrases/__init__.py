"""The wording that the parser listens for: one table for each language, beside this file.

A table maps a cue to phrases, separated by commas or line breaks. In a phrase, `(a|b)` is a
choice, `[a]` is optional, `*` is the rest of a word, `...` is a few words of the same clause,
and `^` and `$` are the start and the end of a clause. Phrases are matched against `words_of`.
"""

import configparser
import re
from functools import cache, cached_property
from importlib import resources

_SPACED = ("en", "de", "es", "fr", "pl", "pt")
_UNSPACED = ("ja", "zh")
_SYNTAX = {
    "(": "(?:",
    ")": ")",
    "|": "|",
    "[": "(?:",
    "]": ")?",
    "*": r"\w*",
    "...": r"[^|]{0,50}?",
    "^": r"\| ",
    "$": r" \|",
}
_TOKEN = re.compile(r"\.\.\.|.")
_CLAUSE_BREAK = re.compile(r"[,:;()\[\]?!—–。、…→←¿]|\.(?!\w)| -+ |--")
_DECORATION = re.compile(r"[^\w\s|'/#-]+|_")
_LINKING_WORD = re.compile(r"\| (?:\| |(?:so|and|but|or|now|also|then|please) (?!\|))+")
_IDEOGRAPH = re.compile(r"[\u3040-\u9fff]")
# Wording that far into one sentence says nothing about it, and costs time.
_LONGEST_SENTENCE = 600


def words_of(folded: str) -> str:
    """`linked_words_of`, without an "and", "or" or "so" that only opens a clause."""
    return _LINKING_WORD.sub("| ", linked_words_of(folded))


def linked_words_of(folded: str) -> str:
    """Lower-case words without markup, with a bar at each end of every clause."""
    if len(folded) > _LONGEST_SENTENCE:
        folded = f"{folded[: _LONGEST_SENTENCE // 2]} {folded[-_LONGEST_SENTENCE // 2 :]}"
    clauses = _CLAUSE_BREAK.sub(" | ", folded.lower().replace("*", ""))
    return " ".join(["", "|", *_DECORATION.sub(" ", clauses).split(), "| "])


@cache
def _table(language: str) -> dict[str, str]:
    reader = configparser.ConfigParser(interpolation=None)
    reader.read_string((resources.files(__name__) / f"{language}.ini").read_text("utf-8"))
    return dict(reader["phrases"])


class Cue:
    """One kind of wording, in every language. Its pattern is compiled when first needed."""

    def __init__(self, name: str) -> None:
        self._name = name

    def source(self, languages: tuple[str, ...] = _SPACED + _UNSPACED) -> str:
        """The phrases as one regular expression."""
        entries = ",".join(_table(language).get(self._name, "") for language in languages)
        phrases = filter(None, map(str.strip, re.split("[,\n]", entries)))
        return "|".join(_TOKEN.sub(_translate, phrase) for phrase in phrases) or "(?!)"

    @cached_property
    def _spaced(self) -> re.Pattern[str]:
        return re.compile(f" (?:{self.source(_SPACED)})(?= )")

    @cached_property
    def _unspaced(self) -> re.Pattern[str]:
        return re.compile(self.source(_UNSPACED))

    @cached_property
    def _any(self) -> re.Pattern[str]:
        return re.compile(rf"(?:\| )?(?:{self.source()})(?: \|)?")

    def find(self, words: str) -> re.Match[str] | None:
        match = self._spaced.search(words)
        if match or words.isascii() or not _IDEOGRAPH.search(words):
            return match
        return self._unspaced.search(words)

    def within(self, words: str) -> bool:
        return self.find(words) is not None

    def opens(self, words: str) -> bool:
        """Whether the first clause starts with one of the phrases."""
        # A phrase that starts with ^ takes in the bar; any other starts after it.
        if self._spaced.match(words) or self._spaced.match(words, 2):
            return True
        return not words.isascii() and self._unspaced.match(words, 3) is not None

    def fills(self, words: str) -> bool:
        """Whether the first clause is one of the phrases and no more."""
        return self._any.fullmatch(words[1 : words.find(" |", 2) + 2]) is not None


def _translate(token: re.Match[str]) -> str:
    return _SYNTAX.get(token[0]) or re.escape(token[0])
