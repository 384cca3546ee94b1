"""markdown-it-py, set up to write no raw HTML, image or heading, and to read formulas."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from askcard.text.notation import LONGEST_FORMULA, code_html, formula_html

_LIVE_SCHEMES = ("http://", "https://", "mailto:")
# Stricter than Pandoc about a lone dollar, which may be a price, a shell variable or R's `df$age`.
# `\[1\]` is Markdown for brackets, so it is a formula only with a command or a power in it.
_FORMULA = re.compile(
    r"""(?<!\$)\$\$(?![ ,][a-z ]*\$)(?P<block>[^$`]+)\$\$(?!\$)
      | (?<![A-Za-z0-9$])\$(?![\s,.;:)/])(?P<inline>(?:[^$`\\\n]|\\.)+)
        (?<![\s(])\$(?![A-Za-z0-9{($])
      | \\\((?P<parenthesised>[^`]+?)\\\)
      | \\\[(?=(?:[^\\`]|\\[^]a-z])*?(?:\^|\\[a-z]))(?P<bracketed>[^`]+?)\\\]""",
    re.VERBOSE,
)
_MAX_NESTING = 20
_MAX_GROWTH = 16
# markdown-it takes seconds over long runs of brackets or formulas, which no real text holds.
_MAX_BRACKETS = 5000


def rendered(source: str, links: str, *, inline: bool) -> str | None:
    """`source` as HTML, or None where that would be slow, much larger, or lack a part."""
    if source.count("[") + source.count("\\(") + 10 * source.count("$$") > _MAX_BRACKETS:
        return None
    parser = _LABEL_PARSER if links == "spelled" else _PARSER
    env: dict[str, Any] = {"links": links, "open_links": []}
    tokens = parser.parseInline(source, env) if inline else parser.parse(source, env)
    if not _renders_whole_and_small(tokens, len(source)):
        return None
    return str(parser.renderer.render(tokens, parser.options, env)).rstrip("\n")


def _renders_whole_and_small(tokens: Sequence[Token], source_size: int) -> bool:
    """markdown-it drops what is nested too deeply, and repeats a reference's target at each use."""
    room = _MAX_GROWTH * source_size + 1024
    for token in _walk(tokens):
        room -= len(token.tag) + 3 + sum(len(str(value)) for value in token.attrs.values())
        if room < 0 or token.level >= _MAX_NESTING - 1:
            return False
    return True


def _walk(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _walk(token.children or ())


def _spelled_target(token: Token, attribute: str, text: str) -> str:
    target = _PARSER.normalizeLinkText(str(token.attrs.get(attribute, "")))
    hidden = [part for part in (target, str(token.attrs.get("title", ""))) if part and part != text]
    return html.escape(f" ({', '.join(hidden)})") if hidden else ""


class _SafeRenderer(RendererHTML):
    def link_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        target = str(token.attrs["href"])
        opening = closing = ""
        if env["links"] == "spelled" and token.markup != "autolink":
            closing = _spelled_target(token, "href", tokens[idx + 1].content)
        elif env["links"] == "live" and target.lower().startswith(_LIVE_SCHEMES):
            opening = f'<a href="{html.escape(target)}" target="_blank" rel="noopener noreferrer">'
            closing = "</a>"
        env["open_links"].append(closing)
        return opening

    def link_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["open_links"].pop())

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        alt = self.renderInline(token.children or [], options, env)
        return alt + _spelled_target(token, "src", "") if env["links"] == "spelled" else alt

    # A real heading would join the notebook's table of contents.
    def heading_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "<p><strong>"

    def heading_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "</strong></p>\n"

    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        info = f"{token.info}\n" if env["links"] == "spelled" and token.info else ""
        language = next(iter(token.info.split()), None)
        return code_html(info + token.content, language) + "\n"


def _read_formula(state: StateInline, silent: bool) -> bool:
    end = min(state.posMax, state.pos + LONGEST_FORMULA)
    if not (found := _FORMULA.match(state.src, state.pos, end)):
        return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        token.content, token.markup = found[found.lastgroup or 0], found[0]
        token.meta["is_block"] = found.lastgroup in ("block", "bracketed")
    state.pos = found.end()
    return True


def _render_formula(_: object, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
    token = tokens[idx]
    formula = formula_html(token.content, is_block=token.block or token.meta["is_block"])
    if token.block:
        as_written = f'<span style="white-space: pre-wrap">$${html.escape(token.content)}$$</span>'
        return f"<p>{formula or as_written}</p>\n"
    return formula or html.escape(token.markup)


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        options = {"html": False, "breaks": True, "maxNesting": _MAX_NESTING}
        super().__init__("commonmark", options, renderer_cls=_SafeRenderer)
        self.enable(["table", "strikethrough"])
        self.use(dollarmath_plugin, allow_labels=False, allow_blank_lines=False)
        self.inline.ruler.at("math_inline", _read_formula)
        for rule in ("math_inline", "math_block"):
            self.add_render_rule(rule, _render_formula)

    def validateLink(self, url: str) -> bool:
        return True  # The renderer decides which links are live; the others become their text.


_PARSER = _Parser()
# A reference definition, and a table row's surplus cells, would be returned unseen.
_LABEL_PARSER = _Parser().disable(["reference", "table"])
