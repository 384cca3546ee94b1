"""From the line that a person typed to a Response."""

import re

from askcard.compose import make_response
from askcard.errors import InvalidReply
from askcard.model import Answer, Question, Request, Response
from askcard.model.base import brief
from askcard.model.checks import find_problem, size_problem
from askcard.reply.batch import read_batch
from askcard.reply.choice import (
    Choice,
    fold,
    no_such_option,
    read_choice,
    read_exact,
    read_label,
    refuse_two_readings,
    unquoted,
)
from askcard.reply.options import letters_of, recommendation

STOP = re.compile(r"(?:stop(?: asking)?|that['’]?s enough)[.!]?")

_DECLINE = re.compile(r"decline(?: all)?(?:[.!]?$|\s*[:,]\s*|\s+-\s+)")
_SKIP_ALL = re.compile(r"skip(?: all)?[.!]?")
_ALL = r"(?:all|(?:the )?rest)[ :-]+recommended"
_ALL_ALONE = re.compile(rf"{_ALL}[.!]?")
_ALL_FIRST = re.compile(rf"{_ALL}(?:[.!]?$|[\s,;]+(?:(?:except|but)(?: for)?\s+)?)")
_ALL_LAST = re.compile(rf"(?<![\s,;])[\s,;]+{_ALL}[.!]?$")
_NUMBERED = re.compile(r"q?[0-9]{1,3}\s*(?:[:)=]\s*(?![0-9]{2})|\.\s+)|q1\s+")
_NUMBER_AND_LETTERS = re.compile(r"q?[0-9]{1,3}[ .-]*[a-z](?:[\s,]*\b[a-z])*\.?(?:$|:| - )")


def parse_reply(request: Request, line: str) -> Response:
    """The Response that a reply such as "1A 3C" stands for. An unclear one is an InvalidReply."""
    if not isinstance(line, str):
        raise InvalidReply(f'A reply is a string such as "1A 3C", got {brief(line)}.')
    line = line.removeprefix("\ufeff").strip()  # PowerShell pipes a byte order mark
    if not line:
        raise InvalidReply('An empty line is no answer. Type one, or "decline" to give none.')
    questions = request.questions
    is_label = len(questions) == 1 and read_label(questions[0], line)
    if not is_label and (declined := _DECLINE.match(fold(line))):
        message = line[declined.end() :]
        if problem := size_problem(message):
            raise InvalidReply(problem)
        return make_response(request, outcome="declined", message=message)
    if len(questions) > 1 and STOP.fullmatch(fold(line)):  # to a lone question it may be an answer
        return make_response(request, outcome="declined")
    choices = {1: _read_lone(questions[0], line)} if is_label else _read(questions, line)
    answers = [_answer(number, q, choices.get(number)) for number, q in enumerate(questions, 1)]
    return make_response(request, answers)


def _read(questions: tuple[Question, ...], line: str) -> dict[int, Choice]:
    folded = fold(line)
    if _SKIP_ALL.fullmatch(folded):
        return {number: Choice() for number in range(1, len(questions) + 1)}
    if len(questions) == 1 and not _ALL_ALONE.fullmatch(folded):
        return {1: _read_lone(questions[0], line)}
    command = _ALL_FIRST.match(folded) or _ALL_LAST.search(folded)
    if not command:
        return read_batch(questions, line)
    taken = {
        number: Choice(labels)
        for number, question in enumerate(questions, 1)
        if (labels := recommendation(question))
    }
    if not taken:
        raise InvalidReply("'all recommended': nothing here is recommended. Give your own answer.")
    rest = line[: command.start()] + line[command.end() :]
    choices = read_batch(questions, rest) if rest else {}
    is_set_off = not command.start() or re.match(r" *[,;\n]", command[0]) or fold(rest)[-1] == '"'
    if not is_set_off and [*choices.values()][-1].custom:  # as in "1: not all recommended"
        raise InvalidReply(
            f"{brief(line[command.start() :].strip())} may be a command or the end of your text. "
            "Put a semicolon before it, or your text in double quotes."
        )
    return taken | choices


def _read_lone(question: Question, line: str) -> Choice:
    folded = fold(line)
    if not question.options:
        return _read_open(question, line)
    refuse_two_readings(question, line)
    if re.match(r"1[.)]\s+[0-9]", folded) and not read_label(question, line):
        return read_batch([question], line)[1]  # the 1 is the question's number, not a pick
    if (exact := read_exact(question, line, "Q1")) is not None:
        return exact
    if _NUMBERED.match(folded) or _NUMBER_AND_LETTERS.match(folded) or _is_skip_of_one(folded):
        return read_batch([question], line)[1]
    if question.type is str and folded in map(str, range(1, len(question.options) + 1)):
        raise no_such_option(question, line, "Q1")
    return read_choice(question, line, "Q1")


def _read_open(question: Question, line: str) -> Choice:
    inside = fold(unquoted(line))
    if _DECLINE.match(inside) or _SKIP_ALL.fullmatch(inside) or _ALL_ALONE.fullmatch(inside):
        return Choice(custom=unquoted(line))
    # "1: 5" is no number, so there its start can only be the question's number.
    prefix = re.match(r"q?1\s*[:)]\s+", fold(line)) if question.type is not str else None
    return Choice(custom=line[prefix.end() :] if prefix else line)


def _is_skip_of_one(folded: str) -> bool:
    return bool(re.fullmatch(r"skip q?1|q?1 skip", folded))


def _answer(number: int, question: Question, choice: Choice | None) -> Answer:
    if choice is None and (labels := recommendation(question)):
        return Answer(question=question, selected=labels, status="defaulted")
    selected, custom = choice or Choice()
    if problem := find_problem(question, selected, custom):
        typed = custom or " ".join(letters_of(question, selected))
        raise InvalidReply(f"Q{number}{f', {brief(typed)}' if typed else ''}: {problem}")
    return Answer(question=question, selected=selected, custom=custom)
