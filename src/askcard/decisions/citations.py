"""Recognises a candidate's citation, and checks that it points somewhere."""

import os
import re
from pathlib import Path

from askcard.decisions.outline import FileOutline
from askcard.decisions.text import fold, split, without_emphasis

_LABELLED = re.compile(r"(?:evidence|source|see|依据|来源)\s*:\s*")
_LINE = r"(?:l|lines?\s*)(?P<line>[0-9]{1,7})(?:\s*-\s*l?[0-9]+)?"
_FILE = r"(?P<file>[\w./-]+\.[a-z]\w{0,9})"
_UNLABELLED = re.compile(
    rf"(?:practices?|constraints?|status[ -]quo|https?)\b.*|(?:[\w ]+ )?{_LINE}|{_FILE}[: ]l?[0-9]+"
)


def read_citation(aside: str) -> str:
    """The citation in a candidate's brackets; "" if they hold part of its name, as "(managed)"."""
    if label := _LABELLED.match(fold(aside)):
        return aside[label.end() :]
    # "(L2)" and "(with L2)" name a cache level or a penalty more often than a line.
    is_name = re.fullmatch(r"(?:[a-z]\w* )?L[0-3]", aside) and not aside.startswith(("pr", "con"))
    return aside if _UNLABELLED.fullmatch(fold(aside)) and not is_name else ""


def points_nowhere(citation: str, outline: FileOutline, path: Path) -> bool:
    """Whether a section, line, name or file that `citation` names does not exist."""
    parts = split(citation.replace("`", ""), r"[,;]\s*")
    return any(_is_dangling(part, outline, path) for part in parts if part)


def _is_dangling(citation: str, outline: FileOutline, path: Path) -> bool:
    folded = fold(citation)
    if place := re.fullmatch(rf"{_FILE}(?:[: #]\s*(?:l|lines? )?[0-9][0-9l-]*)?", folded):
        name = citation[: place.end("file")]
        folders = [*path.resolve().parents, Path()]
        return not any(os.path.exists(folder / name) for folder in folders)  # noqa: PTH110 - never raises
    if place := re.fullmatch(rf"(?P<section>.*?)[\s:]*\b{_LINE}", folded):
        return not _has_line(outline, place["section"], int(place["line"]))
    first_word, _, rest = folded.replace(":", " ").partition(" ")
    if not re.fullmatch("practices?|constraints?", first_word):
        return False
    lines = outline.section_named(first_word)
    if lines is None:
        return True
    name = without_emphasis(rest).strip('"#')
    body = without_emphasis(" ".join(fold(outline.texts[index]) for index in lines))
    if re.fullmatch("[0-9]{1,7}", name):
        return not _has_line(outline, first_word, int(name))
    return not re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", body)


def _has_line(outline: FileOutline, section: str, number: int) -> bool:
    """Whether line `number` has text, counted from the top of the file or of `section`."""
    lines = outline.section_named(section) if section else range(len(outline.texts))
    filled = [index for index in lines or () if outline.texts[index].strip()]
    return number - 1 in filled or (bool(section) and 1 <= number <= len(filled))
