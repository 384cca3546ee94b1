"""Splits a line such as "1A 2: A C; 3: my own words" among its questions.

Any number in the line may head an answer, or belong to the one before it. Where the punctuation
and the labels do not tell which, the line is refused, and the error says how to write each meaning.
"""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from askcard.hosts.terminal.shapes import Shape
from askcard.model.base import brief
from askcard.model.control import Content, control_of, problem_with
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold

# What may head an answer: "skip 2", or a number with its punctuation, the "mark".
_HEAD = re.compile(
    r"""(?<![^\s,;])(?:
        skip\s+q?(?P<skipped>[0-9]{1,3}) (?=[,;]|\.?$|\s+(?:and\s+|skip\s+)?q?[0-9])
      | (?P<q>q|question\s*|\#)?(?P<number>[0-9]{1,3})
        (?: (?P<mark>\s*(?:->|→|[:=)]|[.-](?![0-9]))) | (?=[a-z\s]|$) )
    )""",
    re.VERBOSE,
)
_JOINER = re.compile(r"(?<![\s,;])(?:[\s,;]+and)?[\s,;]+$")
# Words after which "2:30" is a time or a ratio, and not the answer to question 2.
_LEADS_TO_A_VALUE = re.compile(
    r"(?:\b(?:at|by|of|to|from|until|till|before|after|around|about|since|between|or|ratio)|[-@])$"
)
_MINUTES = re.compile(r"[0-5][0-9](?![0-9]|[.,][0-9])(?P<am_or_pm>\s*[ap]\.?m\b)?")
# A longer answer is text, so no more of it is looked at while the line is split.
_LONGEST_PICK = 600


class _Part(NamedTuple):
    """A head, and as `body` what follows it up to `next_head`. `shape` is of its question."""

    head: re.Match[str]
    next_head: re.Match[str] | None
    number: int
    shape: Shape | None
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
        """Whether the answer follows the head without a space."""
        return bool(self.head.string[self.head.end() :][:1].strip())

    @property
    def typed(self) -> str:
        return f"{self.head[0]}{'' if self.is_tight else ' '}{self.body}".strip()

    @property
    def folded_body(self) -> str:
        """The body in lower case and with quotations blanked, up to the very next head."""
        return self.head.string[self.head.end() : self.next_head and self.next_head.start()]

    def is_pick(self, *, with_note: bool = False) -> bool:
        """Whether the body is a pick or a skip, as opposed to the person's own words."""
        if self.head["skipped"] or self.shape is None or not self.body:
            return bool(self.head["skipped"])
        try:
            return bool(self.shape.read_exact(self.body, with_note=with_note))
        except InvalidReply:  # a mistyped letter is still a letter; it is reported when it is read
            return True

    def may_be_value_of(self, shape: Shape) -> bool:
        """Whether head and body together, as in "2d" or "1:4", are written like its labels."""
        is_one_word = self.is_tight and (not self.mark or self.body[:1].isdigit())
        return is_one_word and shape.resembles(self.typed)


def read_batch(shapes: Sequence[Shape], line: str) -> dict[int, Content]:
    """Return what `line` says for each question that it names, by number."""
    if re.fullmatch(r"(?:[0-9]{1,3}[a-z])+", fold(line)):
        line = re.sub(r"(?<=\D)(?=\d)", " ", line)  # "1a2b"
    heads = _heads(line)
    if not heads or heads[0].start():
        raise InvalidReply(
            f"{brief(line.split()[0])} has no question number. "
            'Start each answer with one, as in "1A" or "2: your own words".'
        )

    def cut(head: re.Match[str], next_head: re.Match[str] | None, most: int = len(line)) -> _Part:
        start = head.end()
        end = min(next_head.start() if next_head else len(line), start + most)
        if next_head and (joiner := _JOINER.search(head.string[start:end])):
            end = start + joiner.start()
        number = int(head["skipped"] or head["number"])
        shape = shapes[number - 1] if 1 <= number <= len(shapes) else None
        return _Part(head, next_head, number, shape, line[start:end].strip())

    given: dict[int, Content] = {}
    start = heads[0]
    for head, next_head in zip(heads[1:], [*heads[2:], None], strict=False):
        current, upcoming = cut(start, head, _LONGEST_PICK), cut(head, next_head)
        if _goes_on_with_labels(current, upcoming, cut(start, next_head, _LONGEST_PICK).body):
            continue
        if _starts_an_answer(current, upcoming, given):
            given[current.number] = _read_part(cut(start, head), len(shapes), given)
            start = head
    last = cut(start, None)
    return given | {last.number: _read_part(last, len(shapes), given)}


def last_answer(line: str) -> tuple[int, int]:
    """The number of the question that a half-typed line has come to, or 0, and where that ends."""
    marked = [head for head in _heads(line) if head["mark"]]
    return (int(marked[-1]["number"]), marked[-1].end()) if marked else (0, 0)


def _heads(line: str) -> list[re.Match[str]]:
    # Quoted text is blanked out, since it holds no heads. The sign in 3.5" opens no quotation.
    blanked = re.sub(r'(?<![0-9])"[^"]*"', lambda quoted: '"' * len(quoted[0]), fold(line))
    return list(_HEAD.finditer(blanked))


def _goes_on_with_labels(current: _Part, upcoming: _Part, both: str) -> bool:
    """Whether `upcoming` belongs to a label of `current`, as in "1: Llama 3B" and "1: 6h, 2d"."""
    shape = current.shape
    if not (shape and current.mark and current.body):
        return False
    is_named, follows_a_name = bool(shape.named_by(both)), shape.named_by(current.body)
    if not follows_a_name:
        return is_named
    if not (is_named or (shape.takes_several and upcoming.may_be_value_of(shape))):
        return False
    if upcoming.shape in (None, shape) or not upcoming.is_pick(with_note=not upcoming.mark):
        return True
    before = current.folded_body.rstrip()
    if before.endswith((",", " and")) or (is_named and not before.endswith(";")):
        raise _two_readings(current, upcoming)
    return False


def _starts_an_answer(current: _Part, upcoming: _Part, answered: Container[int]) -> bool:
    """Whether `upcoming` starts another answer, rather than going on with `current`."""
    if current.head["skipped"] or current.shape is None:
        return True
    if not current.body:
        return False
    before = current.folded_body
    is_quoted = re.fullmatch(r'\s*"+[\s,;]*', before)
    if is_quoted or (len(before) <= _LONGEST_PICK and current.is_pick()):
        # What looked like a pick may open a sentence, as in "2: A 5 day window" and "1: Python 3".
        is_text = len(upcoming.body) > 2 and not re.match(r"skip|[a-z]\b", fold(upcoming.body))
        return upcoming.is_marked or bool(upcoming.body and not (current.mark and is_text))
    if upcoming.shape in (None, current.shape) or upcoming.number in answered:
        return False
    if upcoming.mark == ":" and upcoming.is_tight and upcoming.body[:1].isdigit():
        return _digits_end_text(current, upcoming)
    return _ends_text(current, upcoming)


def _digits_end_text(current: _Part, upcoming: _Part) -> bool:
    """Whether "2:30" answers question 2, or is a time or a ratio in the text of `current`."""
    assert upcoming.shape is not None
    before, question = current.folded_body.rstrip(" "), upcoming.shape.question
    minutes = _MINUTES.match(fold(upcoming.body))
    leads_to_it = _LEADS_TO_A_VALUE.search(before[-10:])
    if minutes and (leads_to_it or minutes["am_or_pm"]):
        return False
    has_rules = control_of(question).frame().has_rules
    is_value = has_rules and not problem_with(question, Content(custom=upcoming.body))
    next_head = upcoming.next_head
    is_in_a_row = next_head and next_head[0].lstrip("q") == f"{upcoming.number + 1}:"
    fits = upcoming.is_pick() or is_value or is_in_a_row
    is_alike = current.mark == ":" and current.is_tight and upcoming.number > current.number
    if before.endswith((";", "\n")) and (fits or is_alike or not minutes):
        return True
    if is_alike and not leads_to_it and (fits or not (minutes or re.match(r"\d\b", upcoming.body))):
        return True
    raise _two_readings(current, upcoming)


def _ends_text(current: _Part, upcoming: _Part) -> bool:
    """Whether `upcoming` ends the person's own words in `current`."""
    before, mark = current.folded_body.rstrip(" "), upcoming.mark
    is_pick, after_comma = upcoming.is_pick(with_note=not mark), before.endswith(",")
    if not (upcoming.is_marked or is_pick):
        return False
    if before.endswith((";", "\n")) or (after_comma and is_pick):
        return True
    if mark == ")" and before.count("(") > before.count(")"):
        return False
    is_alike = mark == current.mark
    is_common_in_prose = mark in (".", "-")
    if not is_pick and (not mark or (is_common_in_prose and not (after_comma or is_alike))):
        return False
    is_numbered = (upcoming.head["q"] or mark) and not is_common_in_prose
    counts_on = is_numbered and upcoming.number > current.number
    if (mark == ":" or is_alike or is_pick) and (after_comma or counts_on):
        return True
    raise _two_readings(current, upcoming)


def _two_readings(current: _Part, upcoming: _Part) -> InvalidReply:
    head = upcoming.head
    word = head[0] if head["skipped"] else head.string[head.start() :].split()[0]
    return _text_or_answer(word, current.number, upcoming.number)


def _text_or_answer(word: str, text_number: int, answer_number: int) -> InvalidReply:
    return InvalidReply(
        f"{brief(word.upper())} may answer Q{answer_number} or be part of your text for "
        f'Q{text_number}. Write "; {answer_number}: " before an answer, or put your text in '
        "double quotes."
    )


def _read_part(part: _Part, count: int, given: dict[int, Content]) -> Content:
    """Read the answer to one of `count` questions. `given` has those before it."""
    number, shape, typed = part.number, part.shape, brief(part.typed)
    if shape is None:
        raise InvalidReply(f"{typed}: there is no Q{number}; the last question is Q{count}.")
    if number in given:
        raise InvalidReply(
            f'{typed} answers Q{number} a second time. For several picks, write "{number}: A C".'
        )
    if part.head["skipped"] and not part.body.strip(".,;"):
        return Content()
    if part.head["skipped"] or not part.body:
        raise InvalidReply(
            f'{typed} is unclear. Write "{number}: your answer" or "{number}: skip".'
        )
    # Beside other answers, "1B" is how the prompt says to pick, unless it is a label too.
    is_alone = not given and part.next_head is None
    is_doubtful = (is_alone or part.mark) and not shape.named_by(part.body)
    if (is_doubtful or shape.named_by(part.typed)) and part.may_be_value_of(shape):
        raise InvalidReply(
            f"{typed} may be a value, or answer Q{number} with {brief(part.body)}. "
            f'Write "{number}: {part.typed}" or "{number}: {part.body}".'
        )
    if not (part.mark or (part.head["q"] and not part.is_tight)):
        return _read_unpunctuated(shape, part)
    content = shape.read(part.body)
    if content.custom and part.is_tight and part.mark in (".", "-") and number < count:
        # In "1-sales 2-100" the second number is no head, since it may be a range.
        hidden_head = rf'^[^"]*\s({number + 1}{re.escape(part.mark)}\d\S*)'
        if found := re.match(hidden_head, part.body):
            raise _text_or_answer(found[1], number, number + 1)
    return content


def _read_unpunctuated(shape: Shape, part: _Part) -> Content:
    """Without punctuation after its number, an answer must be a pick."""
    unclear = f"{brief(part.typed)} is unclear."
    if re.fullmatch(r"[0-9][0-9\s,]*", fold(part.body)):  # "1 2" may be one pick a question
        raise InvalidReply(f'{unclear} Put a colon after each question\'s number, as in "1: 2".')
    if content := shape.read_exact(part.body, with_note=True):
        return content
    pick = shape.examples().pick
    beside = f', or "{pick}: your words" beside a pick' if pick else ""
    raise InvalidReply(f'{unclear} For text, write "{part.number}: your words"{beside}.')
