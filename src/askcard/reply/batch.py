"""Splits a line such as "1A 2: A C; 3: my own words" among its questions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from askcard.errors import InvalidReply
from askcard.model import Question
from askcard.model.base import brief
from askcard.model.control import Content, control_of
from askcard.plaintext import fold

_HEAD = re.compile(
    r"""(?<![^\s,;])(?:
        skip\s+q?(?P<skipped>[0-9]{1,3}) (?=[,;]|\.?$|\s+(?:and\s+|skip\s+)?q?[0-9])
      | (?P<q>q|question\s*|\#)?(?P<number>[0-9]{1,3})
        (?: (?P<mark>\s*(?:->|→|[:=)]|[.-](?![0-9]))) | (?=[a-z\s]|$) )
    )""",
    re.VERBOSE,
)
_LONGEST_PICK = 600
_QUOTED = re.compile(r'\s*"+[\s,;]*')
_JOINER = re.compile(r"(?<![\s,;])(?:[\s,;]+and)?[\s,;]+$")


class _Part(NamedTuple):
    """A question's number as typed, and what follows it up to the next number."""

    number: int
    head: re.Match[str]
    body: str

    @property
    def mark(self) -> str:
        return (self.head["mark"] or "").strip()

    @property
    def is_marked(self) -> bool:
        """Whether punctuation, "Q" or "skip" shows that the number is a question's."""
        return bool(self.mark or self.head["q"] or self.head["skipped"])


def read_batch(questions: Sequence[Question], line: str) -> dict[int, Content]:
    """What `line` says for each question that it names, by number."""
    if re.fullmatch(r"(?:[0-9]{1,3}[a-z])+", fold(line)):
        line = re.sub(r"(?<=\D)(?=\d)", " ", line)  # "1a2b"
    heads = _heads(fold(line))
    if not heads or heads[0].start():
        raise InvalidReply(
            f"{brief(line.split()[0])} has no question number. "
            'Start each answer with one, as in "1A" or "2: your own words".'
        )
    choices: dict[int, Content] = {}
    start = heads[0]
    for head, following in zip(heads[1:], [*heads[2:], None], strict=False):
        # A long answer is text whatever follows, so only its start is cut out for each number.
        glimpse = _part(line, start, head, _LONGEST_PICK)
        if _ends_here(questions, glimpse, _part(line, head, following), choices):
            choices[glimpse.number] = _read_part(questions, _part(line, start, head), choices)
            start = head
    last = _part(line, start, None)
    return choices | {last.number: _read_part(questions, last, choices)}


def _heads(folded: str) -> list[re.Match[str]]:
    # Blanked out, quoted text holds no question numbers. The sign in 3.5" opens no quotation.
    masked = re.sub(r'(?<![0-9])"[^"]*"', lambda quoted: '"' * len(quoted[0]), folded)
    return list(_HEAD.finditer(masked))


def _part(
    line: str, head: re.Match[str], following: re.Match[str] | None, longest: int | None = None
) -> _Part:
    start, end = head.end(), following.start() if following else len(line)
    end = min(end, start + longest) if longest else end
    joiner = following and _JOINER.search(head.string[start:end])
    body = line[start : start + joiner.start() if joiner else end]
    return _Part(int(head["skipped"] or head["number"]), head, body.strip())


def _ends_here(
    questions: Sequence[Question], current: _Part, upcoming: _Part, done: dict[int, Content]
) -> bool:
    """Whether `upcoming` starts another answer, rather than going on with the current text."""
    if current.head["skipped"] or not 1 <= current.number <= len(questions):
        return True
    if not current.body:
        return False
    span = current.head.end(), upcoming.head.start()
    is_short = span[1] - span[0] <= _LONGEST_PICK
    if _QUOTED.fullmatch(current.head.string, *span) or (
        is_short and _is_exact(questions[current.number - 1], current.body)
    ):
        # In "1: 2 3" and "1: Python 3" the last number belongs to the answer.
        return bool(upcoming.body or upcoming.is_marked) and not _goes_on(current, upcoming)
    if upcoming.number in (*done, current.number) or not 1 <= upcoming.number <= len(questions):
        return False
    return _ends_text(current, upcoming, _is_pick(questions[upcoming.number - 1], upcoming))


def _ends_text(current: _Part, upcoming: _Part, is_pick: bool) -> bool:
    """Whether a number ends a person's own words. Where it may or may not, they are asked."""
    head, mark = upcoming.head, upcoming.mark
    if not (upcoming.is_marked or is_pick):
        return False
    before = head.string[current.head.end() : head.start()].rstrip(" ")
    digits = re.match("[0-9]*", head.string[head.end() : head.end() + 2]) if mark == ":" else None
    is_ratio, is_clock = (bool(digits and digits.end() >= length) for length in (1, 2))
    is_listed = before.endswith((",", ";", "\n"))
    if (before.endswith((";", "\n")) and not is_clock) or (is_listed and is_pick):
        return True
    is_alike = mark == current.mark
    is_weak = mark in (".", "-")
    if mark == ")" and before.count("(") > before.count(")"):
        return False
    if not is_pick and (not mark or (not is_listed and (is_clock or (is_weak and not is_alike)))):
        return False
    if is_listed:
        is_plain = mark == ":" or is_alike
    else:
        is_headed = mark == ":" or is_alike or is_pick
        is_numbered = bool(head["q"] or mark) and not is_weak
        is_plain = is_headed and is_numbered and upcoming.number > current.number
    if is_plain and not is_ratio:
        return True
    token = (head[0] if head["skipped"] else head.string[head.start() :].split()[0]).upper()
    raise InvalidReply(
        f"{brief(token)} may answer Q{upcoming.number} or be part of your text for "
        f"Q{current.number}. Put a semicolon before it, or your text in double quotes."
    )


def _is_pick(question: Question, part: _Part) -> bool:
    if part.head["skipped"]:
        return True
    return bool(part.body) and _is_exact(question, part.body, with_note=not part.mark)


def _goes_on(current: _Part, upcoming: _Part) -> bool:
    """Whether what looked like a pick opens a sentence, as in "2: A 5 day window"."""
    is_text = len(upcoming.body) > 2 and not re.match(r"skip|[a-z]\b", fold(upcoming.body))
    return bool(current.mark) and not upcoming.is_marked and is_text


def _is_exact(question: Question, body: str, *, with_note: bool = False) -> bool:
    control = control_of(question)
    try:
        return bool(
            control.read_exact(body, "") or (with_note and control.read_with_note(body, ""))
        )
    except InvalidReply:  # a mistyped letter is still a letter; it is reported when it is read
        return True


def _read_part(questions: Sequence[Question], part: _Part, done: dict[int, Content]) -> Content:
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
        return Content()
    if part.head["skipped"] or not part.body:
        raise InvalidReply(
            f'{token} is unclear. Write "{part.number}: your answer" or "{part.number}: skip".'
        )
    if part.mark or (part.head["q"] and gap):
        return control_of(question).read(part.body, name)
    return _read_unpunctuated(question, part, token)


def _read_unpunctuated(question: Question, part: _Part, token: str) -> Content:
    name = f"Q{part.number}"
    if re.fullmatch(r"[0-9][0-9\s,]*", fold(part.body)):  # "1 2" may be one pick a question
        raise InvalidReply(
            f'{token} is unclear. Put a colon after each question\'s number, as in "1: 2".'
        )
    control = control_of(question)
    if read := control.read_exact(part.body, name) or control.read_with_note(part.body, name):
        return read
    pick = control.examples(part.number).get("pick")
    beside = f', or "{pick}: your words" beside a pick' if pick else ""
    raise InvalidReply(f'{token} is unclear. For text, write "{part.number}: your words"{beside}.')
