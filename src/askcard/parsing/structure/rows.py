"""markdown-it's block tokens as a flat run of rows.

Agents write lists that Markdown does not know ("A) ...", "**Option 1**"), so a paragraph is
split into its lines here and lists are put together afterwards.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from askcard.parsing.lazy import lazy
from askcard.parsing.phrases import compiled, cues
from askcard.parsing.source import fold
from askcard.parsing.structure.markers import Marker, read_opening
from askcard.parsing.structure.sentences import Sentence, has_particle, split_sentences
from askcard.parsing.structure.tokens import RowKind, leaf_blocks

_CLOSING_PARAGRAPHS = 3
_CLOSING_ROWS_SEARCHED = 250
_HEADING_MARKS = re.compile(r"#{1,6}\s+")
_TABLE_RULE = re.compile(r"\s*\|?\s?:?-+:?\s?\|[-:|\s]*")
_MID_SENTENCE = re.compile(r"[\w,`]")
_ENDS_SENTENCE = re.compile(r"[.!?:。|][*_)\"]*$|\*\*$")
_FRESH_START = r"\*\*|[^:.?]{1,24}:\s|(?-i:(?=[A-Z]))(?:<SENTENCE_START>|<AUXILIARY>|<VERB>)\b"
# The widths at which terminals and editors wrap prose.
_WRAP_WIDTHS = range(64, 121)


@dataclass(eq=False)
class Row:
    """A line of prose with any lines that it wraps onto, or a whole block of code.

    `start` and `end` are offsets in the message. `body` is the text without its marker, and
    `folded` is the same after `fold`. `gap` says that a blank line lies above, and `level` is
    that of a heading. `opens_bold` says that the marker is inside bold that runs on.
    """

    index: int
    kind: RowKind
    line: int
    last_line: int
    start: int
    end: int
    indent: int
    gap: bool
    level: int
    body: str
    folded: str

    def __post_init__(self) -> None:
        self.is_prose = self.kind in ("text", "heading")
        self.marker: Marker | None = None
        self.opens_bold = self.has_question = False
        if not self.is_prose:
            return
        self.marker, body_at, emphasis = read_opening(self.body, self.folded)
        if body_at:
            self.body = emphasis + self.body[body_at:]
            self.folded = emphasis + self.folded[body_at:]
            self.opens_bold = bool(emphasis)
        if "?" in self.folded or has_particle(self.folded):
            self.has_question = any(sentence.is_question for sentence in self.sentences)

    @lazy
    def sentences(self) -> list[Sentence]:
        return split_sentences(self.folded)

    @property
    def first_words(self) -> str:
        return self.sentences[0].words

    @property
    def last_words(self) -> str:
        return self.sentences[-1].words

    @property
    def ends_with_colon(self) -> bool:
        return self.sentences[-1].ending == ":"

    @property
    def marker_name(self) -> str:
        """Its number or letter. Empty for a bullet too."""
        return self.marker.name if self.marker else ""

    @property
    def is_bullet(self) -> bool:
        return self.marker is not None and self.marker.family == "bullet"

    @property
    def is_title(self) -> bool:
        """A heading, or a short line that is all bold."""
        if self.kind == "heading":
            return True
        text = self.folded.rstrip(": ")
        return len(text) < 80 and text[:2] == "**" and text.find("**", 2) == len(text) - 2

    @property
    def is_bare(self) -> bool:
        """A short line that is no sentence, such as an option without a marker."""
        return len(self.folded) < 60 and self.folded.rstrip("*_) ")[-1:] not in ".!?:。"

    @property
    def lines(self) -> range:
        """Its line numbers, from 1."""
        return range(self.line + 1, self.last_line + 2)


def read_rows(text: str) -> list[Row]:
    reader = _RowReader(text)
    for kind, first, stop, level in leaf_blocks(text):
        if kind == "text":
            reader.add_prose(first, stop)
        else:
            reader.add(kind, first, stop - 1, level)
    return reader.rows


def closing_rows(rows: Sequence[Row]) -> Iterator[Row]:
    """The prose of the last three paragraphs, last first. Lists and bare lines do not count."""
    paragraphs = 0
    for row in reversed(rows[-_CLOSING_ROWS_SEARCHED:]):
        if row.is_prose:
            yield row
            paragraphs += row.gap and not (row.marker or row.is_bare)
        if paragraphs == _CLOSING_PARAGRAPHS or row.level:
            return


class _RowReader:
    """Adds the rows of one block after another. Lines are counted from 0."""

    def __init__(self, text: str) -> None:
        self.rows: list[Row] = []
        self._text = text
        self._folded = fold(text)
        self._lines = self._folded.split("\n")
        # The length of the lines above each one, without their line ends.
        self._lengths = list(accumulate(map(len, self._lines), initial=0))

    def add_prose(self, line: int, stop: int) -> None:
        """Add a row for each heading, table row and unwrapped line before `stop`."""
        lines = self._lines
        while line < stop:
            last = line
            if not lines[line].strip():
                line += 1
                continue
            if lines[line][0] == "#" and (marks := _HEADING_MARKS.match(lines[line])):
                self.add("heading", line, line, marks[0].count("#"))
            elif line + 1 < stop and "|" in lines[line] and _TABLE_RULE.fullmatch(lines[line + 1]):
                self.add("table", line, line + 1)
                last += 1
                while last + 1 < stop and "|" in lines[last + 1] and lines[last + 1][0] != "#":
                    last += 1
                    self.add("table", last, last)
            else:
                while last + 1 < stop and lines[last + 1] and self._is_wrapped(last):
                    last += 1
                self.add("text", line, last)
            line = last + 1

    def _is_wrapped(self, line: int) -> bool:
        """Whether a sentence runs on from this line to the next."""
        text, following = self._lines[line].rstrip(), self._lines[line + 1].lstrip()
        if not following or following[0] in "#|-" or _ENDS_SENTENCE.search(text[-6:]):
            return False
        is_cut = text[-1] == "," or (following[0].islower() and _MID_SENTENCE.match(text[-1]))
        is_open = text.count("(") > text.count(")") or cues.DANGLING.spells(text.split()[-1])
        # A full line goes on, unless the next one plainly starts something new.
        is_full = len(text) in _WRAP_WIDTHS and len(following) < len(text) + 20
        if is_cut or is_open or (is_full and not compiled(_FRESH_START).match(following)):
            return read_opening(following, following)[0] is None
        return False

    def add(self, kind: RowKind, line: int, last: int, level: int = 0) -> None:
        first_line, rows = self._lines[line], self.rows
        margin = len(first_line) - len(first_line.lstrip())
        indent = len(first_line[:margin].expandtabs(4)) if margin else 0
        start, end = self._lengths[line] + line, self._lengths[last + 1] + last
        gap = not rows or rows[-1].last_line + 1 < line
        body_at = end if kind in ("verbatim", "rule") else start + margin
        if level and (marks := _HEADING_MARKS.match(self._folded, body_at, end)):
            body_at = marks.end()
        body, folded = self._text[body_at:end], self._folded[body_at:end]
        rows.append(Row(len(rows), kind, line, last, start, end, indent, gap, level, body, folded))
