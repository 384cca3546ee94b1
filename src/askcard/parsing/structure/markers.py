"""The bullet, number or letter that a line starts with, in any spelling."""

import re
import unicodedata
from functools import cache
from string import ascii_lowercase
from typing import Literal, NamedTuple

from askcard.parsing.phrases import compiled, cues

# "key" is "[C] Continue, [Q] Quit", with letters in any order. "option" is "Approach 2", and
# "question" is "Q1". A "titled" item has no marker of its own: see `mark_titled_lists`.
Family = Literal["bullet", "number", "letter", "key", "option", "question", "titled", "table"]


class Marker(NamedTuple):
    """`name` is the agent's own "B" or "2". Markers of one list have the same `style`."""

    family: Family
    name: str = ""
    ordinal: int = 0
    style: str = ""
    word: str = ""


_BULLET = Marker("bullet")
NUMERALS = "一二三四五六七八九"
_BULLET_SIGN = re.compile(r"(?:[-*+–]\s+(?:\[[ xX]\]\s+)?|[•·・●▪◦]\s*)(?=\S)")
_ICON = r"(?:[\u2190-\u245f\u2500-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]?\s{0,2}){0,3}"
_CLOSE = r"(?:\*\*|__|\*)"
_DASH = r"\s{0,3}(?:[—–]+|-+(?=\s)|→)"
_BOLD_LETTER = r"(?-i:(?<=[A-H])(?=\*\*\s+[A-Z`]))"  # "**A** Keep it", not "**A** is slower"
# The first letters that lists are counted with in other scripts.
_ALPHABETS = ("абвгде", "αβγδε", "가나다라마", "أبجده", "אבגדה")
_VALUE = rf"(?:\d{{1,3}}|(?-i:[A-Za-z])|[{''.join(_ALPHABETS)}])"
_VALUE_GROUPS = ("plain", "option", "question", "suffixed", "enclosed", "circled", "keycap")
# Most lines start with a word that no marker starts with, after a bullet or not.
_PLAIN_LINE = r"(- |)(?:\*\*)?(?:`|(?=[a-z]{2}[a-z ])(?!<OPTION_WORD>|<QUESTION_WORD>\W*\d))"
# "option 2", "#2", "(b)" or "**b**", in lower case.
_SIGNED_REFERENCE = (
    r"(?-i:(?:<OPTION_WORD>\s?#?|#)\(?(\d{1,3}|[a-z])(?![a-z0-9])"
    rf"|<OPTION_WORD>([{NUMERALS}])"
    r"|(?:\*\*|[(\[])(\d{1,3}|[a-z])(?=\*\*|[)\]]|\.\s))"
)
# A capital or a digit on its own: "B", "1 or 2". "A" may also be the article.
_BARE_REFERENCE = (
    r"(?<![a-z0-9'/-])(?-i:(A(?!\s(?!is|for|since|as|here|if|or|and|would|seems)[a-z])|[B-H]))"
    r"(?![a-z0-9'#-]|\+\+)"
    r"|(?<=[\s+])(\d)(?=[.,]?\s*$|\s(?:or|and|for|since)\s|[,?]|\s?\+\s?\d)"
)


@cache
def _pattern() -> re.Pattern[str]:
    # After "Option A" a sentence must not go on, as it does in "Option A is the safest".
    named_end = rf"(?:\s?[:.)、](?!\d)|{_DASH}|(?={_CLOSE}?(?:\s?[:(\[]|{_DASH}|\s*$)))"
    spellings = [
        rf"(?P<plain>{_VALUE})(?:[)、]|[.:](?=[\s*_]|[^\x00-\x7f])|(?(open)(?:{_DASH}|"
        rf"(?={_CLOSE}(?:[.:)]|{_DASH}|\s\())|{_BOLD_LETTER})|(?<=[a-z]){_DASH}))",
        rf"(?P<option_word>{cues.OPTION_WORD.source()})(?!(?<=[a-z])[a-z])\s?#?"
        rf"(?P<option>{_VALUE}|[{NUMERALS}]){named_end}",
        rf"(?P<question_word>{cues.QUESTION_WORD.source()})\s?#?(?P<question>\d{{1,3}}|[{NUMERALS}])"
        rf"(?:{named_end}|(?<=q\d)(?={_CLOSE}?\s))",
        rf"(?P<suffixed>(?-i:[A-Z]))(?P<suffix>案){named_end}",
        rf"[(\[](?P<enclosed>{_VALUE})[)\]](?![(\[]\w+[:/.])",
        r"(?P<circled>[①-⑳])",
        r"(?P<keycap>\d)\ufe0f?\u20e3",
    ]
    return re.compile(
        rf"{_ICON}(?P<open>{_CLOSE})?{_ICON}(?:{'|'.join(spellings)})"
        rf"(?(open)(?P<close>(?P=open)(?:\s?[:.)]|{_DASH})?)?)\s*",
        re.IGNORECASE,
    )


def read_opening(line: str, folded: str) -> tuple[Marker | None, int, str]:
    """A line's marker, where its body starts, and the emphasis that is still open there.

    The line has no indent and no heading marks.
    """
    if plain := compiled(_PLAIN_LINE).match(folded):
        return _BULLET if plain[1] else None, plain.end(1), ""
    bullet = _BULLET_SIGN.match(folded)
    start = bullet.end() if bullet else 0
    match = _pattern().match(folded, start)
    if match is None and line[start + 1 : start + 2] in ("．", "："):
        # A full-width stop needs no space after it.
        match = _pattern().match(f"{folded[: start + 1]}){folded[start + 2 :]}", start)
    if match is None:
        return _BULLET if bullet else None, start, ""
    marker = _marker(match)
    if marker.family == "key" and match[0].endswith("]") and line[match.end() :][:1].islower():
        return marker, start, ""  # "[S]ave" needs its S.
    return marker, match.end(), "" if match["close"] else match["open"] or ""


def _marker(match: re.Match[str]) -> Marker:
    value = next(filter(None, match.group(*_VALUE_GROUPS)))
    word = match["option_word"] or match["question_word"] or match["suffix"] or ""
    ordinal = _ordinal(value)
    family: Family
    if value.isalpha() and value not in NUMERALS:
        family, name, case = "letter", value, "a" if value.islower() else "A"
    else:
        family, name, case = "number", str(ordinal), "1"
    if word:
        return Marker("question" if match["question"] else "option", name, ordinal, case, word)
    if family == "letter" and f"[{value}]" in match[0]:
        family, ordinal = "key", 0
    bracket = "(" if match["enclosed"] else ""
    return Marker(family, name, ordinal, f"{case}{bracket}{match['open'] or ''}")


def _ordinal(value: str) -> int:
    if value.isdecimal():
        return int(value)
    places = (letters.find(value.lower()) + 1 for letters in (ascii_lowercase, *_ALPHABETS))
    return max(places) or int(unicodedata.numeric(value, 0))


def markers_named(folded: str) -> set[str]:
    """The markers that a sentence refers to, as in "option 2", "#2" or "B", in upper case."""
    found = compiled(_SIGNED_REFERENCE).findall(folded.lower())
    found += compiled(_BARE_REFERENCE).findall(folded)
    names = ("".join(groups).upper() for groups in found)
    return {str(NUMERALS.index(name) + 1) if name in NUMERALS else name for name in names}
