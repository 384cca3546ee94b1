"""From the line that a person typed to a Response."""

import re
from collections.abc import Mapping

from askcard.hosts.terminal.replies.batch import read_batch
from askcard.hosts.terminal.replies.shape import Shape
from askcard.hosts.terminal.replies.shapes import shape_of
from askcard.model import Answer, Question, Request, Response
from askcard.model.base import brief
from askcard.model.control import Content, fallback, problem_with
from askcard.model.errors import InvalidReply
from askcard.model.limits import size_problem
from askcard.model.response import answer_of
from askcard.render.compose import make_response
from askcard.text.plaintext import fold, trimmed, unquoted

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
    line = trimmed(line)
    if not line:
        raise InvalidReply('An empty line is no answer. Type one, or "decline" to give none.')
    shapes = list(map(shape_of, request.questions))
    if len(shapes) == 1 and shapes[0].named_by(line):
        return respond(request, {1: shapes[0].read_alone(line) or read_batch(shapes, line)[1]})
    if (declined := read_refusal(request, line)) is not None:
        return declined
    if len(shapes) > 1 and STOP.fullmatch(fold(line)):  # to a lone question it may be an answer
        return make_response(request, outcome="declined")
    return respond(request, _read(shapes, line))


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


def _read(shapes: list[Shape], line: str) -> dict[int, Content]:
    folded = fold(line)
    if _SKIP_ALL.fullmatch(folded):
        return {number: Content() for number in range(1, len(shapes) + 1)}
    if len(shapes) == 1 and not _ALL_ALONE.fullmatch(folded):
        return {1: _read_lone(shapes[0], line)}
    command = _ALL_FIRST.match(folded) or _ALL_LAST.search(folded)
    if not command:
        return read_batch(shapes, line)
    taken = {
        number: content
        for number, shape in enumerate(shapes, 1)
        if (content := fallback(shape.question))
    }
    if not taken:
        raise InvalidReply("'all recommended': nothing here is recommended. Give your own answer.")
    rest = line[: command.start()] + line[command.end() :]
    choices = read_batch(shapes, rest) if rest else {}
    is_set_off = not command.start() or re.match(r" *[,;\n]", command[0]) or fold(rest)[-1] == '"'
    if not is_set_off and [*choices.values()][-1].custom:  # as in "1: not all recommended"
        raise InvalidReply(
            f"{brief(line[command.start() :].strip())} may be a command or the end of your text. "
            "Put a semicolon before it, or your text in double quotes."
        )
    return taken | choices


def _read_lone(shape: Shape, line: str) -> Content:
    words = unquoted(line)
    inside = fold(words)
    is_command = (
        _DECLINE.match(inside) or _SKIP_ALL.fullmatch(inside) or _ALL_ALONE.fullmatch(inside)
    )
    if is_command and words != line:
        return Content(custom=words)
    return shape.read_alone(line) or read_batch([shape], line)[1]


def answer_to(number: int, question: Question, content: Content | None) -> Answer:
    """Checks one answer. `content` is None for a question that was left out."""
    given = content or fallback(question) or Content()
    if problem := problem_with(question, given):
        shape = shape_of(question)
        typed = given.custom or " ".join(shape.echo(given))
        lead = f"Q{number}, {brief(typed)}" if typed else f"Q{number}"
        advice = "" if given.selected or not given.custom else shape.suggestion(given.custom)
        raise InvalidReply(f"{lead}: {problem} {advice}".rstrip())
    return answer_of(question, content)
