"""Splits a line of prose into sentences, ignoring what it only quotes."""

import re
from dataclasses import dataclass

from askcard.parsing.lazy import lazy
from askcard.parsing.phrases import cues, linked_words_of, without_links

_QUOTED = re.compile(r"``[^`]+``|`[^`]*`|\"[^\"]*\"|'(?<!\w')[^']*\?'|https?://[^\s)]*[\w/]")
_BRACKETED = re.compile(r"\([^()]*\)")
# Starting with one character class lets the search skip quickly to the next stop.
_STOP = re.compile(
    r"[.!?。](?:(?<=。)[*_)]{0,4}\s*"
    r"|(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)[*_)]{0,4}(?:\s+(?=[^\sa-z(])|(?=[^\x00-\x7f]))"
    r"|(?<=\?)[*_]{0,3}\s?\([^()]*\)[*_]{0,3}\s+(?=[A-Z*]))"
)
_QUESTION_MARK = re.compile(r"\?(?![A-Za-z0-9=.\]>])")
_LETTER = re.compile(r"[^\W_]")
_AFTER_THE_WORDS = "*_ \t\n"


@dataclass
class Sentence:
    """`masked` is the text from `start` to `end` of its row's body, after `fold` and `mask`."""

    start: int
    end: int
    masked: str

    @lazy
    def words(self) -> str:
        return without_links(self.linked_words)

    @lazy
    def linked_words(self) -> str:
        return linked_words_of(self.masked)

    @lazy
    def is_question(self) -> bool:
        if "?" in self.masked:
            # "It works (or does it?) on Linux." asks nothing.
            outside = _BRACKETED.sub("", self.masked) if self.ending != ")" else self.masked
            return _QUESTION_MARK.search(outside) is not None
        return has_particle(self.masked) and cues.QUESTION_ENDING.within(self.words)

    @property
    def is_unfinished(self) -> bool:
        """Whether it ends in a colon, in dots, or without any mark."""
        text = self.masked.rstrip(_AFTER_THE_WORDS)
        return text.endswith((":", "…", "...")) or text[-1:].isalpha()

    @property
    def ending(self) -> str:
        """The last character that is not markup."""
        return self.masked.rstrip(_AFTER_THE_WORDS)[-1:]


def has_particle(text: str) -> bool:
    """Whether the text may ask without a question mark, as Chinese and Japanese can."""
    return not text.isascii() and bool(cues.QUESTION_PARTICLE.pattern.search(text))


def mask(folded: str) -> str:
    """`folded` at the same length, with code, quotations and addresses blanked."""
    if "`" not in folded and '"' not in folded and "://" not in folded and "?'" not in folded:
        return folded
    return _QUOTED.sub(_blank, folded)


def _blank(quoted: re.Match[str]) -> str:
    # The phrase tables match it as "code". It has a capital, so that a sentence may start with it.
    stop = "." if quoted[0].endswith(('."', '!"')) else ""
    length = len(quoted[0]) - len(stop)
    return ("Code" + "~" * length)[:length] + stop


def mask_brackets(masked: str) -> str:
    """`masked` at the same length, with whatever is in round brackets blanked too."""
    if "(" not in masked:
        return masked
    return _BRACKETED.sub(lambda match: f"({'~' * (len(match[0]) - 2)})", masked)


def split_sentences(folded: str) -> list[Sentence]:
    """No cut falls inside brackets or bold text, so each sentence is whole Markdown."""
    masked = mask(folded)
    sentences = []
    start = counted = bold_marks = 0
    for stop in _STOP.finditer(mask_brackets(masked)):
        bold_marks += masked.count("**", counted, stop.end())
        counted = stop.end()
        # An emoji at the end belongs to the sentence before it.
        if bold_marks % 2 == 0 and _LETTER.search(masked, counted, counted + 12):
            sentences.append(Sentence(start, counted, masked[start:counted]))
            start = counted
    return [*sentences, Sentence(start, len(masked), masked[start:])]
