"""The bullet, number or letter that a line starts with, in any spelling."""

import re
import unicodedata
from enum import Enum
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from askcard.parsing.phrases import compiled, cues


class Family(Enum):
    BULLET = "bullet"
    NUMBER = "number"
    LETTER = "letter"
    KEY = "key"  # "[C] Continue", "[Q] Quit": letters in any order
    OPTION = "option"  # "Option A", "Approach 2"
    QUESTION = "question"  # "Q1", "Question 2"
    TITLED = "titled"  # no marker, but announced: see titles.py
    TABLE = "table"


class Marker(NamedTuple):
    """`name` is the agent's own "B" or "2". Markers of one list have the same `style`."""

    family: Family
    name: str = ""
    ordinal: int = 0
    style: str = ""
    word: str = ""


class Opening(NamedTuple):
    """A line's marker, where its body starts, and the emphasis that is still open there."""

    marker: Marker | None
    body_at: int
    emphasis: str = ""


_BULLET = Marker(Family.BULLET)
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
_REFERENCE = (
    r"(?:<OPTION_WORD>\s?#?|#)\(?(\d{1,3}|[a-z])(?![a-z0-9])"
    rf"|<OPTION_WORD>([{NUMERALS}])"
    r"|(?:\*\*|[(\[])(\d{1,3}|[a-z])(?=\*\*|[)\]]|\.\s)"
    r"|(?<![a-z0-9'/-])(?-i:(A(?!\s(?!is|for|since|as|here|if|or|and|would|seems)[a-z])|[B-H]))"
    r"(?![a-z0-9'#-]|\+\+)"
    r"|(?<=[\s+])(\d)(?=[.,]?\s*$|\s(?:or|and|for|since)\s|[,?]|\s?\+\s?\d)"
)


@cache
def _pattern() -> re.Pattern[str]:
    # After "Option A" a sentence must not go on, as it does in "Option A is the safest".
    named_end = rf"(?:\s?[:.)、](?!\d)|{_DASH}|(?={_CLOSE}?(?:\s?[:(\[]|{_DASH}|\s*$)))"
    spellings = [
        rf"(?P<option_word>{cues.OPTION_WORD.source()})(?!(?<=[a-z])[a-z])\s?#?"
        rf"(?P<option>{_VALUE}|[{NUMERALS}]){named_end}",
        rf"(?P<question_word>{cues.QUESTION_WORD.source()})\s?#?(?P<question>\d{{1,3}}|[{NUMERALS}])"
        rf"(?:{named_end}|(?<=q\d)(?={_CLOSE}?\s))",
        rf"(?P<suffixed>(?-i:[A-Z]))案{named_end}",
        rf"[(\[](?P<enclosed>{_VALUE})[)\]](?![(\[]\w+[:/.])",
        r"(?P<circled>[①-⑳])",
        r"(?P<keycap>\d)\ufe0f?\u20e3",
        rf"(?P<plain>{_VALUE})(?:[)、]|[.:](?=[\s*_]|[^\x00-\x7f])|(?(open)(?:{_DASH}|"
        rf"(?={_CLOSE}(?:[.:)]|{_DASH}|\s\())|{_BOLD_LETTER})|(?<=[a-z]){_DASH}))",
    ]
    return re.compile(
        rf"{_ICON}(?P<open>{_CLOSE})?{_ICON}(?:{'|'.join(spellings)})"
        rf"(?(open)(?P<close>(?P=open)(?:\s?[:.)]|{_DASH})?)?)\s*",
        re.IGNORECASE,
    )


def read_opening(line: str, folded: str) -> Opening:
    """Read the start of a line that has no indent and no heading marks."""
    if plain := compiled(_PLAIN_LINE).match(folded):
        return Opening(_BULLET if plain[1] else None, len(plain[1]))
    bullet = _BULLET_SIGN.match(folded)
    start = bullet.end() if bullet else 0
    return _read_ordered(line, folded, start) or Opening(_BULLET if bullet else None, start)


def _read_ordered(line: str, folded: str, start: int) -> Opening | None:
    match = _pattern().match(folded, start)
    if match is None and line[start + 1 : start + 2] in ("．", "："):
        # A full-width stop needs no space after it.
        match = _pattern().match(f"{folded[: start + 1]}){folded[start + 2 :]}", start)
    if match is None:
        return None
    value = next(filter(None, match.group(*_VALUE_GROUPS)))
    word = match["option_word"] or match["question_word"] or (match["suffixed"] and "案") or ""
    is_letter = value.isalpha() and value not in NUMERALS
    ordinal = _ordinal(value)
    if word:
        family = Family.QUESTION if match["question"] else Family.OPTION
    elif is_letter and f"[{value}]" in match[0]:
        family, ordinal = Family.KEY, 0
    else:
        family = Family.LETTER if is_letter else Family.NUMBER
    case = ("a" if value.islower() else "A") if is_letter else "1"
    style = case + ("" if word else f"{'(' if match['enclosed'] else ''}{match['open'] or ''}")
    marker = Marker(family, value if is_letter else str(ordinal), ordinal, style, word)
    if family is Family.KEY and match[0].endswith("]") and line[match.end() :][:1].islower():
        return Opening(marker, start)  # "[S]ave" needs its S.
    return Opening(marker, match.end(), "" if match["close"] else match["open"] or "")


def _ordinal(value: str) -> int:
    if value.isdecimal():
        return int(value)
    places = (letters.find(value.lower()) + 1 for letters in (ascii_lowercase, *_ALPHABETS))
    return max(places) or int(unicodedata.numeric(value, 0))


def markers_named(folded: str) -> set[str]:
    """The markers that a sentence refers to, as in "option 2", "#2" or "B", in upper case."""
    names = (match[match.lastindex or 0].upper() for match in compiled(_REFERENCE).finditer(folded))
    return {str(NUMERALS.index(name) + 1) if name in NUMERALS else name for name in names}
