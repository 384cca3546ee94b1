"""markdown-it, set up to find a message's blocks quickly and to lose none of them."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cache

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


class Kind(Enum):
    TEXT = "text"
    HEADING = "heading"
    TABLE = "table"
    RULE = "rule"
    VERBATIM = "verbatim"  # code or a quotation: shown, never read


_KINDS = {
    "prose": Kind.TEXT,
    "paragraph_open": Kind.TEXT,
    "heading_open": Kind.HEADING,
    "hr": Kind.RULE,
    "fence": Kind.VERBATIM,
    "code_block": Kind.VERBATIM,
    "quotation": Kind.VERBATIM,
}


def leaf_blocks(text: str) -> Iterator[tuple[Kind, int, int, int]]:
    """Each block's kind, its first line, the line after its last, and its heading level."""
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
    # At its own nesting limit markdown-it drops the whole rest of the message.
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
