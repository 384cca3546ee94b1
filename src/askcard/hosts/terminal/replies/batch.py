"""Splits a line such as "1A 2: A C; 3: my own words" among its questions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from askcard.hosts.terminal.replies.shape import Shape
from askcard.model import Question
from askcard.model.base import brief
from askcard.model.control import Content, control_of, problem_with
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold

Shapes = Sequence[Shape]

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
# Words after which "2:30" is a time or a ratio, and not the answer to question 2.
_LEADS_TO_A_VALUE = re.compile(
    r"(?:\b(?:at|by|of|to|from|until|till|before|after|around|about|since|between|or|ratio)|[-@])$"
)
_CLOCK = re.compile(r"[0-5][0-9](?![0-9]|[.,][0-9])(?P<half>\s*[ap]\.?m\b)?")
_JOINER = re.compile(r"(?<![\s,;])(?:[\s,;]+and)?[\s,;]+$")


class _Numbered(NamedTuple):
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

    @property
    def is_tight(self) -> bool:
        """Whether the answer follows the number without a space."""
        return bool(self.head.string[self.head.end() :][:1].strip())

    @property
    def typed(self) -> str:
        return f"{self.head[0]}{'' if self.is_tight else ' '}{self.body}".strip()


def read_batch(shapes: Shapes, line: str) -> dict[int, Content]:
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
        glimpse, upcoming = _part(line, start, head, _LONGEST_PICK), _part(line, head, following)
        longer = _part(line, start, following, _LONGEST_PICK)
        if _is_within_labels(shapes, glimpse, upcoming, longer):
            continue
        if _ends_here(shapes, glimpse, upcoming, following, choices):
            choices[glimpse.number] = _read_part(shapes, _part(line, start, head), choices)
            start = head
    last = _part(line, start, None)
    return choices | {last.number: _read_part(shapes, last, choices, is_alone=not choices)}


def last_answer(line: str) -> tuple[int, int] | None:
    """The question that a half-typed line has come to, and where its answer starts."""
    marked = [head for head in _heads(fold(line)) if head["mark"]]
    return (int(marked[-1]["number"]), marked[-1].end()) if marked else None


def _heads(folded: str) -> list[re.Match[str]]:
    # Blanked out, quoted text holds no question numbers. The sign in 3.5" opens no quotation.
    masked = re.sub(r'(?<![0-9])"[^"]*"', lambda quoted: '"' * len(quoted[0]), folded)
    return list(_HEAD.finditer(masked))


def _part(
    line: str, head: re.Match[str], following: re.Match[str] | None, longest: int | None = None
) -> _Numbered:
    start, end = head.end(), following.start() if following else len(line)
    end = min(end, start + longest) if longest else end
    joiner = following and _JOINER.search(head.string[start:end])
    body = line[start : start + joiner.start() if joiner else end]
    return _Numbered(int(head["skipped"] or head["number"]), head, body.strip())


def _is_within_labels(
    shapes: Shapes, current: _Numbered, upcoming: _Numbered, longer: _Numbered
) -> bool:
    """Whether the next number belongs to a label, as in "1: Llama 3B" and "1: 6h, 2d"."""
    if not (1 <= current.number <= len(shapes) and current.mark and current.body):
        return False
    shape = shapes[current.number - 1]
    is_named, follows_a_name = bool(shape.named_by(longer.body)), shape.named_by(current.body)
    is_listed = follows_a_name and shape.takes_several and _is_like(shape, upcoming)
    if is_named and not follows_a_name:
        return True
    if not (is_named or is_listed):
        return False
    is_another = upcoming.number != current.number and 1 <= upcoming.number <= len(shapes)
    if not (is_another and _is_pick(shapes[upcoming.number - 1], upcoming)):
        return True
    before = upcoming.head.string[current.head.end() : upcoming.head.start()].rstrip()
    if before.endswith((",", " and")) or (is_named and not before.endswith(";")):
        raise _whose(upcoming, current)
    return False


def _is_like(shape: Shape, part: _Numbered) -> bool:
    """Whether number and answer together, as in "2d" or "1:4", may be one value."""
    is_one_word = part.is_tight and (not part.mark or part.body[:1].isdigit())
    return is_one_word and shape.resembles(part.typed)


def _ends_here(
    shapes: Shapes,
    current: _Numbered,
    upcoming: _Numbered,
    following: re.Match[str] | None,
    done: dict[int, Content],
) -> bool:
    """Whether `upcoming` starts another answer, rather than going on with the current text."""
    if current.head["skipped"] or not 1 <= current.number <= len(shapes):
        return True
    if not current.body:
        return False
    span = current.head.end(), upcoming.head.start()
    is_short = span[1] - span[0] <= _LONGEST_PICK
    if _QUOTED.fullmatch(current.head.string, *span) or (
        is_short and _is_exact(shapes[current.number - 1], current.body)
    ):
        # In "1: 2 3" and "1: Python 3" the last number belongs to the answer.
        return bool(upcoming.body or upcoming.is_marked) and not _goes_on(current, upcoming)
    if upcoming.number in (*done, current.number) or not 1 <= upcoming.number <= len(shapes):
        return False
    shape = shapes[upcoming.number - 1]
    before = current.head.string[span[0] : span[1]].rstrip(" ")
    is_pick = _is_pick(shape, upcoming)
    if upcoming.mark == ":" and upcoming.is_tight and upcoming.body[:1].isdigit():
        is_value = _is_value_of(shape.question, upcoming.body)
        is_in_a_row = bool(following and following[0].lstrip("q") == f"{upcoming.number + 1}:")
        return _digits_end_text(before, current, upcoming, is_pick or is_value or is_in_a_row)
    return _ends_text(before, current, upcoming, is_pick)


def _is_value_of(question: Question, text: str) -> bool:
    has_rules = control_of(question).frame().has_rules
    return has_rules and not problem_with(question, Content(custom=text))


def _digits_end_text(before: str, current: _Numbered, upcoming: _Numbered, fits: bool) -> bool:
    """Whether "2:30" answers question 2, or is a time or a ratio in the text before it."""
    clock = _CLOCK.match(fold(upcoming.body))
    leads_to_it = _LEADS_TO_A_VALUE.search(before[-10:])
    if clock and (leads_to_it or clock["half"]):
        return False
    is_alike = current.mark == ":" and current.is_tight and upcoming.number > current.number
    if before.endswith((";", "\n")) and (fits or is_alike or not clock):
        return True
    is_plain = fits or not (clock or re.match(r"\d\b", upcoming.body))
    if is_alike and is_plain and not leads_to_it:
        return True
    raise _whose(upcoming, current)


def _ends_text(before: str, current: _Numbered, upcoming: _Numbered, is_pick: bool) -> bool:
    """Whether a number ends a person's own words. Where it may or may not, they are asked."""
    mark = upcoming.mark
    if not (upcoming.is_marked or is_pick):
        return False
    is_listed = before.endswith((",", ";", "\n"))
    if before.endswith((";", "\n")) or (is_listed and is_pick):
        return True
    is_alike = mark == current.mark
    is_weak = mark in (".", "-")
    if mark == ")" and before.count("(") > before.count(")"):
        return False
    if not is_pick and (not mark or (not is_listed and is_weak and not is_alike)):
        return False
    if is_listed:
        is_plain = mark == ":" or is_alike
    else:
        is_headed = mark == ":" or is_alike or is_pick
        is_numbered = bool(upcoming.head["q"] or mark) and not is_weak
        is_plain = is_headed and is_numbered and upcoming.number > current.number
    if is_plain:
        return True
    raise _whose(upcoming, current)


def _whose(upcoming: _Numbered, current: _Numbered) -> InvalidReply:
    head = upcoming.head
    token = head[0] if head["skipped"] else head.string[head.start() :].split()[0]
    return _text_or_answer(token, upcoming.number, current.number)


def _text_or_answer(token: str, number: int, before: int) -> InvalidReply:
    return InvalidReply(
        f"{brief(token.upper())} may answer Q{number} or be part of your text for Q{before}. "
        f'Write "; {number}: " before an answer, or put your text in double quotes.'
    )


def _is_pick(shape: Shape, part: _Numbered) -> bool:
    if part.head["skipped"]:
        return True
    return bool(part.body) and _is_exact(shape, part.body, with_note=not part.mark)


def _goes_on(current: _Numbered, upcoming: _Numbered) -> bool:
    """Whether what looked like a pick opens a sentence, as in "2: A 5 day window"."""
    is_text = len(upcoming.body) > 2 and not re.match(r"skip|[a-z]\b", fold(upcoming.body))
    return bool(current.mark) and not upcoming.is_marked and is_text


def _is_exact(shape: Shape, body: str, *, with_note: bool = False) -> bool:
    try:
        return bool(shape.read_exact(body, "") or (with_note and shape.read_with_note(body, "")))
    except InvalidReply:  # a mistyped letter is still a letter; it is reported when it is read
        return True


def _read_part(
    shapes: Shapes, part: _Numbered, done: dict[int, Content], *, is_alone: bool = False
) -> Content:
    name, token = f"Q{part.number}", brief(part.typed)
    if not 1 <= part.number <= len(shapes):
        raise InvalidReply(f"{token}: there is no {name}; the last question is Q{len(shapes)}.")
    if part.number in done:
        raise InvalidReply(
            f'{token} answers {name} a second time. For several picks, write "{part.number}: A C".'
        )
    shape = shapes[part.number - 1]
    if part.head["skipped"] and not part.body.strip(".,;"):
        return Content()
    if part.head["skipped"] or not part.body:
        raise InvalidReply(
            f'{token} is unclear. Write "{part.number}: your answer" or "{part.number}: skip".'
        )
    # Beside other answers, "1B" is how the form says to pick, unless it is a label too.
    is_doubtful = (is_alone or part.mark) and not shape.named_by(part.body)
    if (is_doubtful or shape.named_by(part.typed)) and _is_like(shape, part):
        raise InvalidReply(
            f"{token} may be a value, or answer {name} with {brief(part.body)}. "
            f'Write "{part.number}: {part.typed}" or "{part.number}: {part.body}".'
        )
    if not (part.mark or (part.head["q"] and not part.is_tight)):
        return _read_unpunctuated(shape, part, token)
    content = shape.read(part.body, name)
    if part.is_tight and part.mark in (".", "-") and part.number < len(shapes):
        # In "1-sales 2-100" the second number heads no answer, since it may be a range.
        hidden = rf'^[^"]*\s({part.number + 1}{re.escape(part.mark)}\d\S*)'
        if content.custom and (found := re.match(hidden, part.body)):
            raise _text_or_answer(found[1], part.number + 1, part.number)
    return content


def _read_unpunctuated(shape: Shape, part: _Numbered, token: str) -> Content:
    name = f"Q{part.number}"
    if re.fullmatch(r"[0-9][0-9\s,]*", fold(part.body)):  # "1 2" may be one pick a question
        raise InvalidReply(
            f'{token} is unclear. Put a colon after each question\'s number, as in "1: 2".'
        )
    if read := shape.read_exact(part.body, name) or shape.read_with_note(part.body, name):
        return read
    pick = shape.examples(part.number).get("pick")
    beside = f', or "{pick}: your words" beside a pick' if pick else ""
    raise InvalidReply(f'{token} is unclear. For text, write "{part.number}: your words"{beside}.')
