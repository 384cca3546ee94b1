"""From the line that a person typed to a Response."""

import re
from collections.abc import Mapping

from askcard.model import Answer, Question, Request, Response
from askcard.model.base import brief
from askcard.model.control import Content, control_of
from askcard.model.errors import InvalidReply
from askcard.model.limits import size_problem
from askcard.model.response import answer_of
from askcard.render.compose import make_response
from askcard.reply.batch import read_batch
from askcard.text.plaintext import fold, unquoted

STOP = re.compile(r"(?:stop(?: asking)?|that['’]?s enough)[.!]?")

_DECLINE = re.compile(r"decline(?: all)?(?:[.!]?$|\s*[:,]\s*|\s+-\s+)")
_SKIP_ALL = re.compile(r"skip(?: all)?[.!]?")
_ALL = r"(?:all|(?:the )?rest)[ :-]+recommended"
_ALL_ALONE = re.compile(rf"{_ALL}[.!]?")
_ALL_FIRST = re.compile(rf"{_ALL}(?:[.!]?$|[\s,;]+(?:(?:except|but)(?: for)?\s+)?)")
_ALL_LAST = re.compile(rf"(?<![\s,;])[\s,;]+{_ALL}[.!]?$")


def parse_reply(request: Request, line: str) -> Response:
    """The Response that a one-line reply stands for.

    Args:
        request: The questions that were asked.
        line: What the person typed, such as "1A 3C" or "2: my own words".

    Raises:
        InvalidReply: The reply is unclear or breaks a rule. Show the message, and ask again.

    Example:
        >>> from askcard import Question, Request
        >>> request = Request([Question("Formats?", options=["CSV", "JSON", "XML"], multi=True)])
        >>> parse_reply(request, "csv and json").value
        ['CSV', 'JSON']
    """
    if not isinstance(line, str):
        raise InvalidReply(f'A reply is a string such as "1A 3C", got {brief(line)}.')
    line = line.removeprefix("\ufeff").strip()  # PowerShell pipes a byte order mark
    if not line:
        raise InvalidReply('An empty line is no answer. Type one, or "decline" to give none.')
    questions = request.questions
    if len(questions) == 1 and (control := control_of(questions[0])).named_by(line):
        return respond(request, {1: control.read_alone(line) or read_batch(questions, line)[1]})
    if (declined := read_refusal(request, line)) is not None:
        return declined
    if len(questions) > 1 and STOP.fullmatch(fold(line)):  # to a lone question it may be an answer
        return make_response(request, outcome="declined")
    return respond(request, _read(questions, line))


def read_refusal(request: Request, line: str) -> Response | None:
    if not (declined := _DECLINE.match(fold(line))):
        return None
    message = line[declined.end() :]
    if problem := size_problem(message):
        raise InvalidReply(problem)
    return make_response(request, outcome="declined", message=message)


def respond(request: Request, given: Mapping[int, Content]) -> Response:
    """The Response for what was given in plain text, by question number."""
    numbered = enumerate(request.questions, 1)
    return make_response(
        request, [answer_to(n, question, given.get(n)) for n, question in numbered]
    )


def _read(questions: tuple[Question, ...], line: str) -> dict[int, Content]:
    folded = fold(line)
    if _SKIP_ALL.fullmatch(folded):
        return {number: Content() for number in range(1, len(questions) + 1)}
    if len(questions) == 1 and not _ALL_ALONE.fullmatch(folded):
        return {1: _read_lone(questions[0], line)}
    command = _ALL_FIRST.match(folded) or _ALL_LAST.search(folded)
    if not command:
        return read_batch(questions, line)
    taken = {
        number: content
        for number, question in enumerate(questions, 1)
        if (content := control_of(question).fallback())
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


def _read_lone(question: Question, line: str) -> Content:
    words = unquoted(line)
    inside = fold(words)
    is_command = (
        _DECLINE.match(inside) or _SKIP_ALL.fullmatch(inside) or _ALL_ALONE.fullmatch(inside)
    )
    if is_command and words != line:
        return Content(custom=words)
    return control_of(question).read_alone(line) or read_batch([question], line)[1]


def answer_to(number: int, question: Question, content: Content | None) -> Answer:
    """Checks one answer. `content` is None for a question that was left out."""
    control = control_of(question)
    given = content or control.fallback() or Content()
    if problem := control.problem(given):
        typed = given.custom or " ".join(control.echo(given))
        raise InvalidReply(f"Q{number}{f', {brief(typed)}' if typed else ''}: {problem}")
    return answer_of(question, content)
