"""Splitting a line at its separators, and keeping text from acting as one."""

import re

from askcard.text.plaintext import fold as fold_width
from askcard.text.plaintext import one_line

_LOOKALIKES = str.maketrans("【】〔〕‐−’", "[][]--'")
_WIDE_BAR = "｜"
_CODE = r"(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)"
_LITERAL = re.compile(rf"\\[^\w\s]|{_CODE}")
_FILLER = "_"
# Code, a link's address or an escape, which stay as they are; a Windows path; or a word.
_WORD = re.compile(
    rf"{_CODE}|~~~.*?~~~|\]\([^)\s]*\)|(?P<path>(?:\b[A-Za-z]:|(?<!\S)\\)\\[\w.][\w.\\/*$~-]*)|\\."
    r"|(?P<before>\**)(?P<word>[\w./:~@$*-]*[\w/])(?P<after>[*.:]*)",
    re.ASCII | re.DOTALL,
)


def fold(text: str) -> str:
    """Lower-case with ASCII punctuation. Every character keeps its position."""
    return fold_width(text).translate(_LOOKALIKES)


def mask(text: str) -> str:
    """`text` folded, with code, escapes and the inside of brackets blanked out for a search."""
    kept: list[str] = []
    opened: list[tuple[int, int]] = []
    for index, character in enumerate(_LITERAL.sub(lambda m: _FILLER * len(m[0]), fold(text))):
        if character in "([{":
            opened.append((index + 1, len(kept) + 1))
        elif character in ")]}" and opened:
            start, first_inside = opened.pop()
            kept[first_inside:] = [_FILLER * (index - start)]
        kept.append(character)
    return "".join(kept)


def split(text: str, separator: str) -> list[str]:
    """The parts between matches of `separator` that lie outside brackets and code."""
    return _parts(text, [match.span() for match in re.finditer(separator, mask(text))])


def split_at(text: str, sign: str) -> list[str]:
    """The parts between each `sign` that is not inside a word, brackets or code."""
    masked, escaped = mask(text), re.escape(sign)
    spans = [m.span() for m in re.finditer(rf"(?<!\S){escaped}|{escaped}(?!\S)", masked)]
    if sign == "/":
        # In "/tmp / data/ / none" the outer slashes belong to paths.
        spans = [m.span() for m in re.finditer(r"(?<!\S)/(?!\S)", masked)] or spans
    # A full-width sign brings its own space, so it is typed without any.
    wide = [m.span() for m in re.finditer(escaped, masked) if text[m.start()] != sign]
    return _parts(text, spans or wide)


def _parts(text: str, gaps: list[tuple[int, int]]) -> list[str]:
    starts = [0, *(end for _, end in gaps)]
    ends = [*(start for start, _ in gaps), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def take_aside(text: str) -> tuple[str, str]:
    """`text` without the round brackets that end it, and what they hold."""
    match = re.search(rf"\({_FILLER}+\)$", mask(text))
    if not match:
        return text, ""
    return text[: match.start()].strip(), text[match.start() + 1 : -1].strip()


def without_emphasis(text: str) -> str:
    return " ".join(text.replace("*", "").replace("`", "").split())


def with_names_as_code(markdown: str) -> str:
    """Put backticks around a name such as __init__.py or *.csv, which would become emphasis."""
    # It takes two signs to make emphasis.
    has_stars, has_underscores = (markdown.count(sign) > 1 for sign in "*_")

    def quoted(match: re.Match[str]) -> str:
        before, word, after = (match[part] or "" for part in ("before", "word", "after"))
        is_glob = re.search(r"^\*+[./]|/\*+$|[^*]\*+[^*]", before + word + after.rstrip(".:"))
        if match["path"] or (has_stars and is_glob):
            name = match[0].rstrip(".:")
            return f"`{name}`{match[0][len(name) :]}"
        if has_underscores and word.strip("_") and re.search(r"(?<![^\W_])_|_(?![^\W_])", word):
            return f"{before}`{word}`{after}"
        return match[0]

    return _WORD.sub(quoted, markdown)


def as_field(markdown: str) -> str:
    """The file's own text on one line, with any bar escaped so that it does not start a field."""
    return re.sub(
        rf"{_CODE}|(?<!\S)\||[{_WIDE_BAR}]",
        lambda match: match[0] if match["ticks"] else _escape(match),
        with_names_as_code(one_line(markdown)),
    )


def as_text(words: str) -> str:
    """A person's words, escaped so that they cannot open a field, an id, a link or a tag."""
    markup = rf"[|{_WIDE_BAR}\[\]]|<(?=[A-Za-z!/?])|&(?=#?\w+;)|\\(?=[^\w\s]|_)"
    return re.sub(
        rf"(?P<harmless_code>`[^`|{_WIDE_BAR}\[\]<]+`)|{markup}",
        lambda match: match["harmless_code"] or _escape(match),
        with_names_as_code(one_line(words)),
    )


def _escape(sign: re.Match[str]) -> str:
    # In Markdown a backslash escapes only ASCII.
    return f"\\{sign[0]}" if sign[0].isascii() else f"&#{ord(sign[0])};"
