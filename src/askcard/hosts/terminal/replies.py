"""From the line that a person typed to a Response, with the commands for a whole request."""

import re
from collections.abc import Mapping

from askcard.hosts.terminal.batch import read_batch
from askcard.hosts.terminal.printing import word_for_offer
from askcard.hosts.terminal.shapes import shapes_of
from askcard.model import Offer, Request, Response
from askcard.model.base import brief
from askcard.model.control import Content, fallback
from askcard.model.errors import InvalidReply
from askcard.model.limits import size_problem
from askcard.render.compose import make_response
from askcard.text.plaintext import fold, trimmed, unquoted

STOP = re.compile(r"(?:stop(?: asking)?|that['’]?s enough)[.!]?")

_DECLINE = re.compile(r"decline(?: all)?(?:[.!]?$|\s*[:,]\s*|\s+-\s+)")
_SKIP_ALL = re.compile(r"skip(?: all)?[.!]?$")
_ALL = r"(?:all|(?:the )?rest)[ :-]+recommended"
_ALL_ALONE = re.compile(rf"{_ALL}[.!]?$")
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
    return ReplyReader(request).read(line)


class ReplyReader:
    """Reads replies to `request`, of which "same" takes the `offer`. It raises InvalidReply."""

    def __init__(self, request: Request, offer: Offer | None = None) -> None:
        self._request = request
        self._offer = offer
        self.shapes = shapes_of(request)
        self.is_lone = len(self.shapes) == 1

    def read(self, line: str) -> Response:
        line = trimmed(line)
        if not line:
            raise InvalidReply('An empty line is no answer. Type one, or "decline" to give none.')
        if self._offer and any(self._offer.answers):
            word = word_for_offer(self.shapes)
            exceptions = "" if self.is_lone else r"|[\s,;]+(?:(?:except|but)\s+)?"
            if command := re.match(rf"{word}(?:[.!]?${exceptions})", fold(line)):
                return self._take_offer(self._offer, line[command.end() :])
            if fold(unquoted(line)) == word:
                line = unquoted(line)
        if self.is_lone and self.shapes[0].named_by(line):
            return self.respond(self._read_lone(line))
        if (declined := self.read_refusal(line)) is not None:
            return declined
        if not self.is_lone and STOP.fullmatch(fold(line)):  # to a lone question it is an answer
            return make_response(self._request, outcome="declined")
        return self.respond(self._read_answers(line))

    def read_refusal(self, line: str) -> Response | None:
        """Read "decline" or "decline: a reason". Return None for any other line."""
        if not (declined := _DECLINE.match(fold(line))):
            return None
        message = line[declined.end() :]
        if problem := size_problem(message):
            raise InvalidReply(problem)
        return make_response(self._request, outcome="declined", message=message)

    def respond(self, given: Mapping[int, Content | None]) -> Response:
        """Check what is `given` by question number, and return it as a Response."""
        answers = [shape.answer(given.get(shape.number)) for shape in self.shapes]
        return make_response(self._request, answers)

    def _read_answers(self, line: str) -> dict[int, Content]:
        folded, inside = fold(line), fold(unquoted(line))
        if _SKIP_ALL.match(folded):
            return {shape.number: Content() for shape in self.shapes}
        if self.is_lone and not _ALL_ALONE.match(folded):
            if any(command.match(inside) for command in (_DECLINE, _SKIP_ALL, _ALL_ALONE)):
                return {1: Content(custom=unquoted(line))}  # a command in quotes is text
            return self._read_lone(line)
        if command := _ALL_FIRST.match(folded) or _ALL_LAST.search(folded):
            return self._take_recommended(line, command)
        return read_batch(self.shapes, line)

    def _read_lone(self, line: str) -> dict[int, Content]:
        content = self.shapes[0].read_alone(line)
        return {1: content} if content else read_batch(self.shapes, line)

    def _take_recommended(self, line: str, command: re.Match[str]) -> dict[int, Content]:
        """Return every recommendation, but for the answers that `line` has beside `command`."""
        taken = {s.number: content for s in self.shapes if (content := fallback(s.question))}
        if not taken:
            raise InvalidReply(
                "'all recommended': nothing here is recommended. Give your own answer."
            )
        rest = line[: command.start()] + line[command.end() :]
        given = read_batch(self.shapes, rest) if rest else {}
        is_set_off = not command.start() or re.match(r" *[,;\n]", command[0])
        is_after_text = given and [*given.values()][-1].custom and not fold(rest).endswith('"')
        if is_after_text and not is_set_off:  # as in "1: not all recommended"
            raise InvalidReply(
                f"{brief(line[command.start() :].strip())} may be a command or the end of your "
                "text. Put a semicolon before it, or your text in double quotes."
            )
        return taken | given

    def _take_offer(self, offer: Offer, exceptions: str) -> Response:
        answers = list(offer.answers)
        if exceptions:
            for number, content in read_batch(self.shapes, exceptions).items():
                answers[number - 1] = self.shapes[number - 1].answer(content)
        if None in answers:
            number, word = answers.index(None) + 1, word_for_offer(self.shapes)
            raise InvalidReply(f'Q{number} has no earlier answer. Add one: "{word} {number}: ...".')
        return make_response(self._request, filter(None, answers))
