"""Options as agents write them: Markdown labels, a "(Recommended)" suffix, an "Other"."""

import re
from collections.abc import Sequence

from askcard.model import Option
from askcard.parsing import is_marked_recommended, is_other_option, says_only_other
from askcard.text.wording import fenced, paragraphs

_LAYOUT = re.compile(r"^  |\n |\t|\S {3,}\S")


def with_recommendation(option: Option) -> Option:
    if is_marked_recommended(option.label):
        return option.model_copy(update={"recommended": True})
    return option


def is_other(option: Option, question: str) -> bool:
    """Whether the text box stands for this option. One with more to show stays."""
    return is_other_option(option.label, question) and not (option.recommended or option.preview)


def hints(hidden: Sequence[Option]) -> list[str]:
    """What the agent said about its hidden options, as paragraphs for the question's note."""
    return [
        ": ".join(filter(None, [option.label, escape_markdown(option.description)]))
        for option in hidden
        if option.description.strip() or not says_only_other(option.label)
    ]


def verbatim(text: str) -> str:
    """Markdown that shows `text` as it is. Paragraphs laid out with spaces become code blocks."""
    parts = re.split(r"(\n\s*\n)", text.replace("\r\n", "\n").strip("\n"))
    laid_out = [at for at in range(0, len(parts), 2) if _LAYOUT.search(parts[at])]
    if not laid_out:
        return escape_markdown(text)
    # One block from the first to the last, so that code with blank lines stays in one piece.
    start, end = laid_out[0], laid_out[-1] + 1
    before, code, after = map("".join, [parts[:start], parts[start:end], parts[end:]])
    return paragraphs(escape_markdown(before), fenced(code), escape_markdown(after).lstrip())


def escape_markdown(text: str) -> str:
    """Markdown that shows `text` as it is. Only what could be markup is escaped."""
    inline = re.sub(r"[\\`*\[\]<&~|$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    unindented = re.sub(r"(?m)^[ \t]+", "", inline)
    return re.sub(r"(?m)^(\d+(?=[.)](?:\s|$))|(?=[-+#>=]))", r"\1\\", unindented)
