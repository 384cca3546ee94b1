"""Highlighted code and formulas, as HTML that needs no stylesheet, script or font."""

import html
import re
from functools import cache
from itertools import groupby
from typing import Any

# Some lexers are slow on long input, and the converter recurses as deep as a formula nests.
_LONGEST_CODE = 32 * 1024
LONGEST_FORMULA = 2000
# A hue is mixed with the text's own colour, so it reads on a light page and on a dark one.
_HUES = {
    "Keyword": "#b03cff",
    "Operator.Word": "#b03cff",
    "Literal.String": "#009a30",
    "Generic.Inserted": "#009a30",
    "Literal.Number": "#e85d00",
    "Generic.Deleted": "#ff2a2a",
    "Generic.Subheading": "#1478ff",
    "Name.Builtin": "#1478ff",
    "Name.Class": "#1478ff",
    "Name.Decorator": "#1478ff",
    "Name.Function": "#1478ff",
    "Name.Tag": "#1478ff",
    "Comment": "#808080",
}
# What could hide a part of the formula, move it over other text, or multiply it.
_UNFAITHFUL = re.compile(
    r"(?<!\\)%|\\(?:[a-z]*(?:def|command|phantom|color|kern|skip|space|lap)|let|label)(?![a-z])"
)


def code_html(code: str, language: str | None = None) -> str:
    """A block that holds exactly `code`, highlighted if Pygments knows the language."""
    runs = _runs(code, language.lower()) if language and len(code) <= _LONGEST_CODE else []
    if "".join(text for _, text in runs) != code:
        runs = [("", code)]
    spans = (
        f'<span style="color:color-mix(in srgb,{hue} 58%,currentColor)">{html.escape(text)}</span>'
        if hue
        else html.escape(text)
        for hue, text in runs
    )
    return f"<pre><code>{''.join(spans)}</code></pre>"


def formula_html(latex: str, *, is_block: bool) -> str | None:
    """MathML, or None for what is better shown as it was written."""
    from math_core import LatexError, LatexToMathML

    if not latex.strip() or len(latex) > LONGEST_FORMULA or _UNFAITHFUL.search(latex):
        return None
    try:
        return LatexToMathML().convert_with_local_state(latex, displaystyle=is_block)
    except LatexError:
        return None


def _runs(code: str, language: str) -> list[tuple[str, str]]:
    from pygments.lexers import get_lexer_by_name

    if language not in _languages():
        return []
    # A lexer expects the last line to end.
    tokens = get_lexer_by_name(language).get_tokens_unprocessed(code + "\n")
    runs = [
        (hue, "".join(token[2] for token in run))
        for hue, run in groupby(tokens, key=lambda token: _hue(token[1]))
    ]
    return [*runs[:-1], *((hue, text[:-1]) for hue, text in runs[-1:])]


@cache
def _languages() -> set[str]:
    """Asked for any other name, Pygments would search every installed package."""
    from pygments.lexers import get_all_lexers

    return {alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases}


@cache
def _hue(kind: Any) -> str:
    return _HUES.get(".".join(kind)) or (_hue(kind.parent) if kind else "")
