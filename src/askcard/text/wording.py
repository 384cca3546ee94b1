"""Small pieces of text that several parts of askcard put together in the same way."""

import math
import re

from askcard.model import Question


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.rstrip() for part in parts if part.strip())


def backticks_for(text: str, *, least: int = 1) -> str:
    """A run of backticks that is longer than any in `text`, so that `text` cannot close it."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def fenced(text: str, language: str = "") -> str:
    """A Markdown code block that its text cannot close, so nothing in it is interpreted."""
    fence = backticks_for(text, least=3)
    return f"{fence}{language}\n{text}\n{fence}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_header(question: Question) -> str:
    return ": ".join(filter(None, [question.header, question.text]))


def span(low: object, high: object) -> str:
    """Two bounds in words, such as "from 1 to 5"; "" without any."""
    above, below = _just_outside(low, -math.inf), _just_outside(high, math.inf)
    if low is not None and high is not None and not above and not below:
        return f"exactly {low}" if low == high else f"from {low} to {high}"
    ends = [
        "" if low is None else f"more than {above}" if above else f"at least {low}",
        "" if high is None else f"less than {below}" if below else f"at most {high}",
    ]
    return " and ".join(filter(None, ends))


def _just_outside(bound: object, outward: float) -> str:
    """The next float out, where that is the round one: "at least 5e-324" is "more than 0"."""
    if not isinstance(bound, float):
        return ""
    outside = repr(math.nextafter(bound, outward) + 0.0).removesuffix(".0")
    return outside if len(outside) + 4 < len(repr(bound)) else ""


def escape_markdown(text: str) -> str:
    """Markdown that shows `text` as it is. Only what could be markup is escaped."""
    inline = re.sub(r"[\\`*\[\]<&~|$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    unindented = re.sub(r"(?m)^[ \t]+", "", inline)
    return re.sub(r"(?m)^(\d+(?=[.)](?:\s|$))|(?=[-+#>=]))", r"\1\\", unindented)


def verbatim(text: str) -> str:
    """As `escape_markdown`, but paragraphs that are laid out with spaces become a code block."""
    parts = re.split(r"(\n\s*\n)", text.replace("\r\n", "\n").strip("\n"))
    layout = r"^  |\n |\t|\S {3,}\S"
    laid_out = [at for at in range(0, len(parts), 2) if re.search(layout, parts[at])]
    if not laid_out:
        return escape_markdown(text)
    # One block from the first to the last, so that code with blank lines stays in one piece.
    start, end = laid_out[0], laid_out[-1] + 1
    before, code, after = map("".join, [parts[:start], parts[start:end], parts[end:]])
    return paragraphs(escape_markdown(before), fenced(code), escape_markdown(after).lstrip())
