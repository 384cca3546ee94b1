"""A Markdown file as lines and headings.

It is read line by line, not by a CommonMark parser, because it must be written back byte for
byte and because people type headings that CommonMark does not know ("##Open", full-width signs).
"""

import re
from typing import NamedTuple

from askcard.decisions.entries import LineProblem
from askcard.decisions.text import fold, without_emphasis
from askcard.text.plaintext import without_invisible

RULE = re.compile(r"\s*([-*_=])(?:\s*\1){2,}\s*")

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_FENCE = re.compile(r"\s*(?:(?:[-*+]|[0-9]+[.)])\s+)?(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r"\s*(#{2,6}(?!#)|#(?=\s))(.*)")


class Heading(NamedTuple):
    start: int
    level: int
    title: str
    body_start: int


class FileOutline:
    """`lines` are as in the file. `texts` are for reading: blank for fenced code and comments."""

    def __init__(self, text: str) -> None:
        self.lines: list[str] = _LINE.findall(text)
        self.texts = [without_invisible(line).rstrip().expandtabs(4) for line in self.lines]
        # The text of each line of fenced code, by its index.
        self.fenced: dict[int, str] = {}
        self._blank_out_blocks()
        self.headings = [h for index in range(len(self.texts)) if (h := self._heading(index))]

    def body(self, heading: Heading, *, until: Heading | None = None) -> range:
        """The lines under `heading`, with its subsections, stopping early at `until`."""
        ends = (
            other.start
            for other in self.headings
            if other.start > heading.start and (other.level <= heading.level or other == until)
        )
        return range(heading.body_start, next(ends, len(self.lines)))

    def section_named(self, name: str) -> range | None:
        """The lines under the last heading that has `name`. The first may be the file's title."""
        return next((self.body(h) for h in reversed(self.headings) if name in h.title), None)

    def _blank_out_blocks(self) -> None:
        closing: re.Pattern[str] | None = None
        opened_at, is_fence = 0, False
        for index, text in enumerate(self.texts):
            if closing:
                closing = None if closing.search(text) else closing
            elif fence := _FENCE.match(text):
                closing = re.compile(rf"^\s*{fence[1]}+$")
                opened_at, is_fence = index, True
            elif text.lstrip().startswith("<!--") and "-->" not in text:
                closing = re.compile("-->")
                opened_at, is_fence = index, False
            else:
                self.texts[index] = re.sub(r"(`[^`]*`)|(?<!\\)<!--.*?-->", r"\1", text).rstrip()
                continue
            self.texts[index] = ""
            if is_fence:
                self.fenced[index] = text
        if closing:
            kind = "code fence" if is_fence else "comment"
            raise LineProblem(opened_at + 1, f"this {kind} is never closed; close it")

    def text_or_code(self, index: int) -> str:
        return self.fenced.get(index, self.texts[index])

    def _heading(self, index: int) -> Heading | None:
        text = fold(self.texts[index])
        if match := _HEADING.match(text):
            return Heading(index, len(match[1]), _title(match[2]), index + 1)
        underline = self.texts[index + 1] if index + 1 < len(self.texts) else ""
        stands_alone = index == 0 or not self.texts[index - 1]
        if stands_alone and re.match(r"[^\W\d]|\*\*", text) and re.fullmatch("=+|--+", underline):
            return Heading(index, 1 if "=" in underline else 2, _title(text), index + 2)
        return None


def _title(text: str) -> str:
    """A heading's words, without emphasis, a number or emoji before them, or a colon after."""
    return re.sub(r"^[\W\d_]+", "", without_emphasis(text.replace("\\", ""))).rstrip("#:_ ")
