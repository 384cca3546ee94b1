"""The first stage: markdown-it's block tokens as a flat run of rows.

Agents write lists that Markdown does not know ("A) ...", "**Option 1**"), so a paragraph is
split into its lines here and lists are put together in the next stage.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from askcard.parsing.markers import Marker, read_opening
from askcard.parsing.sentences import Sentence, split_sentences
from askcard.parsing.source import fold

_DEEPEST_LEVEL = 12
_HEADING_MARKS = re.compile(r"#{1,6}\s+")
_TABLE_RULE = re.compile(r"\s*\|?\s?:?-+:?\s?\|[-:|\s]*")
_WRAPPED = re.compile(r"[\w,`]\n[ \t]*[a-z]")


class Kind(Enum):
    TEXT = "text"
    HEADING = "heading"
    TABLE = "table"
    RULE = "rule"
    VERBATIM = "verbatim"  # code or a quotation: shown, never read


@dataclass(eq=False)
class Row:
    """A line of prose with any lines that it wraps onto, or a whole block of code.

    `start` and `end` are offsets in the message. `body` is the text without its marker, and
    `folded` is the same for matching. `gap` says that a blank line lies above.
    """

    index: int
    kind: Kind
    line: int
    last_line: int
    start: int
    end: int
    indent: int
    gap: bool
    level: int = 0
    marker: Marker | None = None
    body: str = ""
    folded: str = ""
    opens_bold: bool = False

    @cached_property
    def sentences(self) -> list[Sentence]:
        return split_sentences(self.folded)

    @cached_property
    def has_question(self) -> bool:
        if "?" not in self.folded and self.folded.isascii():
            return False
        return self.is_prose and any(sentence.is_question for sentence in self.sentences)

    @property
    def is_prose(self) -> bool:
        return self.kind is Kind.TEXT or self.kind is Kind.HEADING

    @property
    def is_title(self) -> bool:
        """A heading, or a short line that is all bold."""
        if self.kind is Kind.HEADING:
            return True
        text = self.folded.rstrip(": ")
        return len(text) < 80 and text[:2] == "**" and text.find("**", 2) == len(text) - 2

    @property
    def lines(self) -> range:
        """Its line numbers, from 1."""
        return range(self.line + 1, self.last_line + 2)

    def offset(self, position: int) -> int:
        """Where a position in `body` lies in the message. The marker goes with position 0."""
        return self.end - len(self.body) + position if position else self.start


def _too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    # At its own nesting limit markdown-it drops the whole rest of the message.
    if state.level < _DEEPEST_LEVEL:
        return False
    state.line = line + 1
    state.push("code_block", "code", 0).map = [line, line + 1]
    return True


@cache
def _markdown() -> MarkdownIt:
    # Inline markup stays as the agent wrote it. Tables are found in paragraphs, because the table
    # rule pads short rows and can turn a small message into millions of tokens.
    markdown = MarkdownIt("zero").enable(["code", "fence", "blockquote", "hr", "list", "heading"])
    markdown.disable(["inline", "text_join"])
    markdown.block.ruler.before("code", "too_deep", _too_deep)
    return markdown


def read_rows(text: str) -> list[Row]:
    reader = _Reader(text)
    for kind, first, stop, level in _leaf_blocks(text):
        if kind is Kind.TEXT:
            reader.add_paragraph(first, stop)
        else:
            reader.add(kind, first, stop - 1, level)
    return reader.rows


def _leaf_blocks(text: str) -> Iterator[tuple[Kind, int, int, int]]:
    quoted_until = 0
    for token in _markdown().parse(text):
        if token.map is None or token.map[0] < quoted_until:
            continue
        first, stop = token.map
        if token.type == "paragraph_open":
            yield Kind.TEXT, first, stop, 0
        elif token.type == "heading_open":
            yield Kind.HEADING, first, stop, len(token.markup)
        elif token.type == "hr":
            yield Kind.RULE, first, stop, 0
        elif token.type in ("fence", "code_block", "blockquote_open"):
            quoted_until = stop
            yield Kind.VERBATIM, first, stop, 0


class _Reader:
    def __init__(self, text: str) -> None:
        self.rows: list[Row] = []
        self._text = text
        self._folded = fold(text)
        self._lines = self._folded.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def add_paragraph(self, line: int, stop: int) -> None:
        lines = self._lines
        while line < stop:
            last = line
            if line + 1 < stop and "|" in lines[line] and _TABLE_RULE.fullmatch(lines[line + 1]):
                self.add(Kind.TABLE, line, line + 1)
                last += 1
                while last + 1 < stop and "|" in lines[last + 1]:
                    last += 1
                    self.add(Kind.TABLE, last, last)
            else:
                while last + 1 < stop and self._is_wrapped(last):
                    last += 1
                self.add(Kind.TEXT, line, last)
            line = last + 1

    def _is_wrapped(self, line: int) -> bool:
        """Whether a sentence runs on from this line to the next."""
        if not _WRAPPED.match(self._folded, max(self._starts[line + 1] - 2, 0)):
            return False
        following = self._lines[line + 1].lstrip()
        return read_opening(following, following).marker is None

    def add(self, kind: Kind, line: int, last: int, level: int = 0) -> None:
        first_line = self._lines[line]
        margin = len(first_line) - len(first_line.lstrip())
        indent = len(first_line[:margin].expandtabs(4)) if margin else 0
        start, end = self._starts[line], self._starts[last + 1] - 1
        gap = not self.rows or self.rows[-1].last_line + 1 < line
        row = Row(len(self.rows), kind, line, last, start, end, indent, gap, level)
        self.rows.append(row)
        if kind is Kind.VERBATIM or kind is Kind.RULE:
            return
        start += margin
        if level and (marks := _HEADING_MARKS.match(self._folded, start, end)):
            start = marks.end()
        row.body, row.folded = self._text[start:end], self._folded[start:end]
        if kind is not Kind.TABLE:
            row.marker, body_at, emphasis = read_opening(row.body, row.folded)
            row.body = emphasis + row.body[body_at:]
            row.folded = emphasis + row.folded[body_at:]
            row.opens_bold = bool(emphasis)
