"""Reads a message."""

import re
from typing import Literal

from askcard.errors import InvalidRequest
from askcard.model import Option, Question, Request, limits
from askcard.parsing.explanation import Attempt, Explanation, QuestionLines
from askcard.parsing.labels import is_marked_recommended, is_other_option
from askcard.parsing.overflow import split_overflow

Scope = Literal["message", "questions"]
_OPTION = re.compile(r"\s*(?:- )?\(?([A-Za-z])[.)] +(\S.*)")
_HEADER = re.compile(r"\**(?:Q?\d+[.):] +)?(.*\?)\**")


def parse(text: str, *, strict: bool = False, scope: Scope = "message") -> Request | None:
    return explain(text, strict=strict, scope=scope).request


def explain(text: str, *, strict: bool = False, scope: Scope = "message") -> Explanation:
    lines = _checked(text).splitlines()
    found: list[tuple[int, str, list[tuple[int, Option]]]] = []
    for number, line in enumerate(lines, 1):
        if (option := _OPTION.fullmatch(line)) and found:
            if not is_other_option(option[2]):
                made = Option(
                    label=option[2],
                    marker=option[1],
                    markdown_description=True,
                    recommended=is_marked_recommended(option[2]),
                )
                found[-1][2].append((number, made))
        elif header := _HEADER.fullmatch(line.strip()):
            found.append((number, header[1], []))
    if not any(options for _, _, options in found):
        return Explanation(None, (Attempt("lettered-question", (), False, "no options"),))
    spans = tuple(QuestionLines((n,), tuple((k,) for k, _ in o)) for n, _, o in found)
    request = Request(
        questions=tuple(
            Question(
                text=split_overflow(wording)[0],
                note=split_overflow(wording)[1],
                options=tuple(option for _, option in options),
                allow_several=bool(options),
            )
            for _, wording, options in found
        ),
        before="\n".join(lines[: found[0][0] - 1]).strip(),
        after="\n".join(lines[max([found[-1][0], *(k for k, _ in found[-1][2])]) :]).strip(),
        scope=scope,
    )
    looked = tuple(n for n, _, _ in found)
    return Explanation(request, (Attempt("lettered-question", looked, True, "options"),), spans)


def is_asking(text: str) -> bool:
    return _checked(text).rstrip("*_ \n").endswith(("?", "？")) or parse(text) is not None


def open_request(text: str) -> Request:
    wording, note = split_overflow(_checked(text))
    return Request(questions=(Question(text=wording, note=note),))


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise InvalidRequest("text: must be a string")
    if limits.byte_size(text) > limits.MAX_MESSAGE_BYTES:
        raise InvalidRequest("text: must be at most 256 KiB; send only the part that asks")
    return text
