"""Fits a question's wording to the card."""

import re

from askcard.model.limits import MAX_QUESTION_CHARS

# Best first: after a question, a paragraph or line, a sentence, a clause, a word.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        r"\?[*_)]*\s|？[*_）]*",
        r"\n",
        r"[.!][*_)]*\s|[。！]",
        r"[,;:]\s|[，；、]",
        r"\s",
    )
]
_SHORTEST_SENTENCE = 12
_SHORTEST_FRAGMENT = MAX_QUESTION_CHARS // 2


def split_overflow(text: str) -> tuple[str, str]:
    """At most 300 code points of `text`, and the rest of it. Only space at the cut is dropped."""
    text = text.strip()
    if len(text) <= MAX_QUESTION_CHARS:
        return text, ""
    cut = _best_cut(text[: MAX_QUESTION_CHARS + 1])
    return text[:cut].rstrip(), text[cut:].lstrip()


def _best_cut(text: str) -> int:
    """Where to cut `text`: the last of the best places, outside code and bold if possible."""
    cuts = []
    for rank, pattern in enumerate(_CUTS):
        shortest = _SHORTEST_SENTENCE if rank < 3 else _SHORTEST_FRAGMENT
        for match in pattern.finditer(text):
            head = text[: match.end()].rstrip()
            is_whole = head.count("`") % 2 == 0 and head.count("**") % 2 == 0
            if shortest <= len(head) <= MAX_QUESTION_CHARS:
                cuts.append((is_whole, -rank, match.end()))
    return max(cuts)[-1] if cuts else MAX_QUESTION_CHARS
