"""markdown-it, set up to find a message's blocks quickly and to lose none of them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

_DEEPEST_LEVEL = 12
# A line that may be something other than prose or a list item.
_SPECIAL_LINE = re.compile(
    r"\n(?:(?P<above_code>#{1,6}[ \t].*\n(?: {4}| {0,3}\t))"
    r"|(?![A-Za-z|]|#{1,6} +[^\s#]|(?:- |\d\. )?(?:\*\*)?[A-Za-z]|\n\S)"
    r"(?:(?P<nested>[ \t]+|(?:[ \t]*(?:[-*+]|\d+[.)])[ \t]+){1,3})?"
    r"(?:```|~~~|>|#{1,6}\s|[-*_][ \t]*[-*_][ \t]*[-*_][-*_ \t]*$)"
    r"|(?P<indented>[ \t]*\n(?: {4}| {0,3}\t)|(?:[ \t]*(?:[-*+]|\d+[.)])[ \t]+){4})))",
    re.MULTILINE,
)


# "verbatim" is code or a quotation, which is shown and never read.
RowKind = Literal["text", "heading", "table", "rule", "verbatim"]

_KINDS: dict[str, RowKind] = {
    "prose": "text",
    "paragraph_open": "text",
    "heading_open": "heading",
    "hr": "rule",
    "fence": "verbatim",
    "code_block": "verbatim",
    "quotation": "verbatim",
}


def leaf_blocks(text: str) -> Iterator[tuple[RowKind, int, int, int]]:
    """Each block's kind, its first line, the line after its last, and its heading level."""
    if not _SPECIAL_LINE.search(f"\n\n{text}"):
        yield "text", 0, text.count("\n") + 1, 0
        return
    markdown, tokens = block_parser(), list[Token]()
    markdown.block.parse(text, markdown, {}, tokens)
    for token in tokens:
        if token.map and (kind := _KINDS.get(token.type)):
            first, stop = token.map
            yield kind, first, stop, len(token.markup) if token.type == "heading_open" else 0


@cache
def block_parser() -> MarkdownIt:
    # Inline markup stays as the agent wrote it. Tables are found in paragraphs, because the table
    # rule pads short rows and can turn a small message into millions of tokens.
    markdown = MarkdownIt("zero").enable(["code", "fence", "blockquote", "hr", "list", "heading"])
    markdown.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "list"]})
    markdown.block.ruler.before("code", "too_deep", _too_deep)
    markdown.block.ruler.before("fence", "prose", _prose)
    return markdown


def _too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Take a deeply nested line as code. At its own limit markdown-it drops all that follows."""
    if state.level < _DEEPEST_LEVEL:
        return False
    state.line = line + 1
    state.push("code_block", "code", 0).map = [line, state.line]
    return True


def _quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The lines of a quotation, unread. markdown-it's own rule can take quadratic time."""
    if not state.src.startswith(">", state.bMarks[line] + state.tShift[line]):
        return False
    if not silent:
        stop = line + 1
        while stop < end and state.src.startswith(">", state.bMarks[stop] + state.tShift[stop]):
            stop += 1
        state.line = stop
        state.push("quotation", "", 0).map = [line, stop]
    return True


def _prose(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Take a run of paragraphs, lists and headings as one token, if no other block lies in them.

    Their nesting is most of markdown-it's work, and the next stage reads it from the indents.
    """
    if state.level or line <= state.env.get("nested_until", -1):
        return False
    start = state.bMarks[line]
    if _SPECIAL_LINE.match(f"\n{state.src[start : state.eMarks[line + 1]]}"):
        return False
    special = _SPECIAL_LINE.search(state.src, start)
    stop = line + 1 + state.src.count("\n", start, special.start()) if special else end
    if special and special.lastgroup:
        state.env["nested_until"] = stop + 1
        return False
    state.line = stop
    state.push("prose", "", 0).map = [line, stop]
    return True
