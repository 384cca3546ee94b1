"""The wording that the parser listens for: one table for each language, beside this file.

A table maps a cue to phrases, separated by commas or line breaks. In a phrase, `(a|b)` is a
choice, `[a]` is optional, `*` is the rest of a word, `...` is a few words of the same clause,
and `^` and `$` are the start and the end of a clause. Phrases are matched against `words_of`.
"""

import configparser
import re
from functools import cache, lru_cache
from importlib import resources

from askcard.parsing.lazy import lazy
from askcard.parsing.source import fold

_SPACED = ("en", "de", "es", "fr", "it", "nl", "pl", "pt", "tr", "ru", "ar", "other")
_UNSPACED = ("ja", "ko", "zh")
LANGUAGES = _SPACED + _UNSPACED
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
# What ends a clause, beside `_ASCII_MARKS`: a full stop, a dash, and marks outside ASCII.
_CLAUSE_END = re.compile(r"[.\-—–。、…→←¿](?:(?<=[^.-])|(?<=\.)(?!\w)|(?<= -)-* |(?<=-)-)")
_SYMBOL = re.compile(r"[^\x00-\x7f\w]")
_ASCII_MARKS = b",:;()[]?!"
_ASCII_SYMBOLS = bytes(code for code in range(128) if not re.match(r"[^\W_]|['/#-]", chr(code)))
# Bytes translate several times as fast as text. Of two entries for one byte, the later counts.
_PUNCTUATION = bytes.maketrans(
    _ASCII_SYMBOLS + _ASCII_MARKS, b" " * len(_ASCII_SYMBOLS) + b"|" * len(_ASCII_MARKS)
)
_LINKS = "so|and|but|or|now|also|then|please"
_LINKING_WORD = re.compile(rf"\| (?:\| |(?:{_LINKS}) (?!\|))+")
_ENGLISH = re.compile(" (?:the|you|your|this|that|and|should|would|which|what|with|it|are|from) ")
# Wording that far into one sentence says nothing about it, and costs time.
_LONGEST_SENTENCE = 600


@lru_cache(maxsize=16)
def words_of(text: str) -> str:
    """`text` in the form that cues match: "Or keep **it**" becomes " | keep it | "."""
    return without_links(linked_words_of(fold(text)))


def without_links(linked_words: str) -> str:
    """The words without an "and", "or" or "so" that only opens a clause."""
    return _LINKING_WORD.sub("| ", linked_words)


def last_clause(words: str) -> str:
    """The last clause that has words, with its bars."""
    return words[max(words.rfind(" |", 0, len(words.rstrip("| "))), 0) :]


def linked_words_of(folded: str) -> str:
    """Lower-case words without markup, with a bar at each end of every clause."""
    if len(folded) > _LONGEST_SENTENCE:
        folded = f"{folded[: _LONGEST_SENTENCE // 2]} {folded[-_LONGEST_SENTENCE // 2 :]}"
    clauses = _CLAUSE_END.sub("!", folded.lower().replace("*", ""))
    if not clauses.isascii():
        clauses = _SYMBOL.sub(" ", clauses)
    clauses = clauses.encode().translate(_PUNCTUATION).decode()
    return f" | {' '.join([*clauses.replace('|', ' | ').split(), '|'])} "


@cache
def table(language: str) -> dict[str, str]:
    reader = configparser.ConfigParser(interpolation=None)
    reader.read_string((resources.files(__name__) / f"{language}.ini").read_text("utf-8"))
    return dict(reader["phrases"])


class Cue:
    """One kind of wording, in every language. Each pattern is compiled when first needed."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cache  # noqa: B019 (a cue lives as long as the program)
    def source(self, languages: tuple[str, ...] = LANGUAGES) -> str:
        """The phrases as one regular expression."""
        entries = ",".join(table(language).get(self._name, "") for language in languages)
        phrases = filter(None, map(str.strip, re.split("[,\n]", entries)))
        return "|".join(_TOKEN.sub(_translate, phrase) for phrase in phrases) or "(?!)"

    @lazy
    def pattern(self) -> re.Pattern[str]:
        """The phrases letter for letter, even inside a word."""
        return re.compile(self.source())

    @lazy
    def _spaced(self) -> re.Pattern[str]:
        return re.compile(f" (?:{self.source(_SPACED)})(?= )")

    @lazy
    def _english(self) -> re.Pattern[str]:
        return re.compile(f" (?:{self.source(('en',))})(?= )")

    @lazy
    def _unspaced(self) -> re.Pattern[str]:
        return re.compile(self.source(_UNSPACED))

    @lazy
    def _clause(self) -> re.Pattern[str]:
        return re.compile(rf"(?:\| )?(?:{self.source()})(?: \|)?")

    def find(self, words: str) -> re.Match[str] | None:
        match = (self._english if is_english(words) else self._spaced).search(words)
        return match if match or words.isascii() else self._unspaced.search(words)

    def within(self, words: str) -> bool:
        return self.find(words) is not None

    def spells(self, text: str) -> bool:
        """Whether the text is one of the phrases, letter for letter."""
        return self.pattern.fullmatch(text) is not None

    def opens(self, words: str) -> bool:
        """Whether the first clause starts with one of the phrases."""
        # A phrase that starts with ^ takes in the bar; any other starts after it.
        pattern = self._english if is_english(words) else self._spaced
        if pattern.match(words) or pattern.match(words, 2):
            return True
        return not words.isascii() and self._unspaced.match(words, 3) is not None

    def fills(self, words: str) -> bool:
        """Whether the first clause is one of the phrases and no more."""
        return self._clause.fullmatch(words[1 : words.find(" |", 2) + 2]) is not None

    def is_all_of(self, words: str) -> bool:
        """Whether the words have one clause, and that is one of the phrases."""
        return words.count("|") == 2 and self.fills(words)

    def languages_in(self, words: str) -> tuple[str, ...]:
        """The languages that have a phrase in the words."""
        return tuple(n for n in _SPACED if re.search(f" (?:{self.source((n,))}) ", words))


class _Cues:
    """`cues.STEM` is the cue `stem`. en.ini says what each one means."""

    def __getattr__(self, name: str) -> Cue:
        if name.lower() not in table("en"):
            raise AttributeError(name)
        cue = self.__dict__[name] = Cue(name.lower())
        return cue


cues = _Cues()


@cache
def compiled(template: str) -> re.Pattern[str]:
    """A regular expression, in any letter case, in which `<NAME>` stands for a cue's phrases."""
    source = re.sub(r"<([A-Z_]+)>", lambda name: f"(?:{getattr(cues, name[1]).source()})", template)
    return re.compile(source, re.IGNORECASE)


@lru_cache(maxsize=64)
def is_english(words: str) -> bool:
    """Whether common words show English. Then no other table is read, so none mistakes a word."""
    return words.isascii() and _ENGLISH.search(words) is not None


def _translate(token: re.Match[str]) -> str:
    return _SYNTAX.get(token[0]) or re.escape(token[0])
