"""Markdown to HTML that loads nothing, runs nothing and stays proportional to its source."""

import html
import re
from typing import Literal

# "spelled" shows a link's target beside its text: a label goes back to the agent as written,
# so nothing in it may be hidden from the person who picks it.
Links = Literal["live", "text", "spelled"]

_MAYBE_MARKUP = re.compile(r"[\\`*_~\[\]<&$\n]")
# Direction overrides, and tag characters outside a flag emoji (which is the first group).
_UNSEEN = re.compile(
    "(\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f)|[\u202d\u202e\U000e0000-\U000e007f]"
)
_BLOCK_TAG = re.compile(r"</?(?:p|ul|ol|li|pre|br|blockquote|th|td)\b[^>]*>")
_ANY_TAG = re.compile(r"<[^>]*>")


def plain_html(text: str) -> str:
    """Text that is never interpreted, with its line breaks and spaces kept."""
    return f'<span style="white-space: pre-wrap">{html.escape(text)}</span>' if text else ""


def prose_html(source: str, links: Links = "live") -> str:
    """Paragraphs, lists, tables and code."""
    return _render(source, links, inline=False) if source.strip() else ""


def phrase_html(source: str, links: Links = "live") -> str:
    """A question or a label. One line is never a block, so `> 100` and `+ 5` read as written."""
    source = source.strip()
    if not _MAYBE_MARKUP.search(source):
        return html.escape(source)
    return _render(source, links, inline="\n" not in source)


def label_html(label: str, *, literal: bool) -> str:
    """A label goes back to the agent as written, so nothing in it may be hidden or reordered."""
    label = _UNSEEN.sub(lambda found: found[1] or ascii(found[0])[1:-1], label)
    fragment = "" if literal else phrase_html(label, "spelled")
    return fragment if visible_text(fragment) else plain_html(label)


def has_unseen(text: str) -> bool:
    return not text.isascii() and _UNSEEN.search(text) is not None


def visible_text(fragment: str) -> str:
    """The words of a fragment that this module rendered, on one line."""
    return " ".join(html.unescape(_ANY_TAG.sub("", _BLOCK_TAG.sub(" ", fragment))).split())


def _render(source: str, links: Links, *, inline: bool) -> str:
    from askcard.text.markdown_renderer import rendered  # a card of plain words can spare it

    fragment = rendered(source, links, inline=inline)
    return plain_html(source) if fragment is None else fragment
