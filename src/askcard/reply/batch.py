"""Splits a line such as "1A 2: A C; 3: my own words" among its questions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from askcard.errors import InvalidReply
from askcard.model import Question
from askcard.model.base import brief
from askcard.reply.choice import (
    Choice,
    fold,
    no_such_option,
    read_choice,
    read_exact,
    read_letters,
)

_HEAD = re.compile(
    r"""(?<![^\s,;])(?:
        skip\s+q?(?P<skipped>[0-9]{1,3}) (?=[,;]|\.?$|\s+(?:and\s+|skip\s+)?q?[0-9])
      | (?P<q>q|question\s*|\#)?(?P<number>[0-9]{1,3})
        (?: (?P<mark>\s*(?:->|→|[:=)]|[.-](?![0-9]))) | (?=[a-z\s]|$) )
    )""",
    re.VERBOSE,
)
_PICK_WITH_TEXT = re.compile(r"([a-z]{1,2})(?:\s*:|\s+-)\s*(?=\S)")
_LONGEST_PICK = 600
_JOINER = re.compile(r"(?<![\s,;])(?:[\s,;]+and)?[\s,;]+$")


class _Part(NamedTuple):
    """A question's number as typed, and what follows it up to the next number."""

    number: int
    head: re.Match[str]
    body: str

    @property
    def is_marked(self) -> bool:
        """Whether punctuation, "Q" or "skip" shows that the number is a question's."""
        return bool(self.head["mark"] or self.head["q"] or self.head["skipped"])


def read_batch(questions: Sequence[Question], line: str) -> dict[int, Choice]:
    """What `line` says for each question that it names, by number."""
    if re.fullmatch(r"(?:[0-9]{1,3}[a-z])+", fold(line)):
        line = re.sub(r"(?<=\D)(?=\d)", " ", line)  # "1a2b"
    heads = _heads(fold(line))
    if not heads or heads[0].start():
        raise InvalidReply(
            f"{brief(line.split()[0])} has no question number. "
            'Start each answer with one, as in "1A" or "2: your own words".'
        )
    choices: dict[int, Choice] = {}
    start = heads[0]
    for head, following in zip(heads[1:], [*heads[2:], None], strict=False):
        # A long answer is text whatever follows, so only its start is read again for each number.
        glimpse = _part(line, start, head, _LONGEST_PICK)
        if _ends_here(questions, glimpse, _part(line, head, following), choices):
            choices[glimpse.number] = _read_part(questions, _part(line, start, head), choices)
            start = head
    last = _part(line, start, None)
    return choices | {last.number: _read_part(questions, last, choices)}


def _heads(folded: str) -> list[re.Match[str]]:
    # Blanked out, quoted text holds no question numbers.
    masked = re.sub(r'"[^"]*"', lambda quoted: '"' * len(quoted[0]), folded)
    return list(_HEAD.finditer(masked))


def _part(
    line: str, head: re.Match[str], following: re.Match[str] | None, longest: int | None = None
) -> _Part:
    body = line[head.end() : following.start() if following else None][:longest]
    if following and (joiner := _JOINER.search(fold(body))):
        body = body[: joiner.start()]
    return _Part(int(head["skipped"] or head["number"]), head, body.strip())


def _ends_here(
    questions: Sequence[Question], current: _Part, upcoming: _Part, done: dict[int, Choice]
) -> bool:
    """Whether `upcoming` starts another answer, rather than going on with the current text."""
    if current.head["skipped"] or not 1 <= current.number <= len(questions):
        return True
    if not current.body:
        return False
    question = questions[current.number - 1]
    masked_body = current.head.string[current.head.end() : upcoming.head.start()]
    if _is_exact(question, current.body) or re.fullmatch(r'\s*"+[\s,;]*', masked_body):
        # In "1: 2 3" and "1: Python 3" the last number belongs to the answer.
        return bool(upcoming.body or upcoming.is_marked) and not _goes_on(current, upcoming)
    if upcoming.number in (*done, current.number) or not 1 <= upcoming.number <= len(questions):
        return False
    before = upcoming.head.string[: upcoming.head.start()].rstrip(" ")
    is_set_off = before.endswith((",", ";", "\n"))
    mark = (upcoming.head["mark"] or "").strip()
    if mark == ":" and not re.match("[0-9]{2}", upcoming.head.string[upcoming.head.end() :]):
        return True
    if mark and is_set_off and mark != ":":
        return True
    if not (upcoming.head["skipped"] or _is_exact(questions[upcoming.number - 1], upcoming.body)):
        return mark == ")" and before.count("(") <= before.count(")")
    if is_set_off or upcoming.is_marked:
        return True
    token = upcoming.head.string[upcoming.head.start() :].split()[0].upper()
    raise InvalidReply(
        f"{brief(token)} may answer Q{upcoming.number} or be part of your text for "
        f"Q{current.number}. Put a semicolon before it, or your text in double quotes."
    )


def _goes_on(current: _Part, upcoming: _Part) -> bool:
    """Whether what looked like a pick opens a sentence, as in "2: A 5 day window"."""
    is_text = len(upcoming.body) > 2 and not re.match(r"skip|[a-z]\b", fold(upcoming.body))
    return bool(current.head["mark"]) and not upcoming.is_marked and is_text


def _is_exact(question: Question, body: str) -> bool:
    try:
        return read_exact(question, body, "") is not None
    except InvalidReply:  # a mistyped letter is still a letter; it is reported when it is read
        return True


def _read_part(questions: Sequence[Question], part: _Part, done: dict[int, Choice]) -> Choice:
    name = f"Q{part.number}"
    gap = "" if part.head.string[part.head.end() :][:1].isalpha() else " "
    token = brief(f"{part.head[0]}{gap}{part.body}".strip())
    if not 1 <= part.number <= len(questions):
        raise InvalidReply(f"{token}: there is no {name}; the last question is Q{len(questions)}.")
    if part.number in done:
        raise InvalidReply(
            f'{token} answers {name} a second time. For several picks, write "{part.number}: A C".'
        )
    question = questions[part.number - 1]
    if part.head["skipped"] and not part.body.strip(".,;"):
        return Choice()
    if part.head["skipped"] or not part.body:
        raise InvalidReply(
            f'{token} is unclear. Write "{part.number}: your answer" or "{part.number}: skip".'
        )
    if part.head["mark"] or (part.head["q"] and gap):
        return read_choice(question, part.body, name)
    return _read_unpunctuated(question, part, token)


def _read_unpunctuated(question: Question, part: _Part, token: str) -> Choice:
    name = f"Q{part.number}"
    if (exact := read_exact(question, part.body, name)) is not None:
        return exact
    if question.options and (both := _PICK_WITH_TEXT.match(fold(part.body))):
        picks = read_letters(question, both[1])
        if not picks:
            raise no_such_option(question, both[1].upper(), name)
        return Choice(picks, part.body[both.end() :])
    beside = f', or "{part.number}A: your words" beside a pick' if question.options else ""
    raise InvalidReply(f'{token} is unclear. For text, write "{part.number}: your words"{beside}.')
