"""Messages that wait for a reply without offering anything to pick."""

from collections.abc import Sequence

from askcard.errors import InvalidRequest
from askcard.model import Question, Request
from askcard.model.limits import MAX_QUESTION_CHARS
from askcard.parsing import cues
from askcard.parsing.asks import Ask, Asks, read_ask
from askcard.parsing.blocks import Row, read_rows
from askcard.parsing.findings import Excerpt
from askcard.parsing.labels import unwrap
from askcard.parsing.overflow import split_overflow
from askcard.parsing.parser import read
from askcard.parsing.source import clean
from askcard.parsing.tokens import Kind

_CLOSING_PARAGRAPHS = 3


def is_asking(text: str) -> bool:
    """Whether the message waits for a reply, with or without a card.

    A closing "Shall I go on?" does. A rhetorical question, a quoted one and "Let me know if you
    need more" do not.
    """
    reading = read(text)
    return bool(reading.findings) or _closing_ask(reading.message.rows) is not None


def open_request(text: str) -> Request:
    """The whole message as one open question. Of a long one, the closing ask is the question."""
    text = clean(text)
    if not text.strip():
        raise InvalidRequest("text: must not be blank; pass the question to ask")
    if len(text.strip()) <= MAX_QUESTION_CHARS:
        return Request(questions=(Question(text=text.strip()),))
    rows = read_rows(text)
    ask = _closing_ask(rows)
    if ask is None:
        paragraphs = (row for row in reversed(rows) if row.kind is Kind.TEXT and not row.marker)
        ask = next(map(Excerpt.whole, paragraphs), None)
    start, end = ask.span if ask else (0, len(text))
    wording, note = split_overflow((ask and unwrap(ask.text)) or text[start:end])
    return Request(
        questions=(Question(text=wording, note=note),),
        before=text[:start].rstrip().lstrip("\n"),
        after=text[end:].rstrip().lstrip("\n"),
    )


def _closing_ask(rows: Sequence[Row]) -> Excerpt | None:
    """The last ask in the closing paragraphs. Lists and code between them are passed over."""
    paragraphs = 0
    for row in reversed(rows):
        below = rows[row.index + 1] if row is not rows[-1] else None
        if row.is_prose and (excerpt := _question_in(row, below) or _request_in(row)):
            return excerpt
        paragraphs += row.is_prose and not row.marker
        if paragraphs == _CLOSING_PARAGRAPHS or row.level:
            break
    return None


def _question_in(row: Row, below: Row | None) -> Excerpt | None:
    ask = read_ask(row)
    if ask is None:
        return None
    rest = [sentence for sentence in row.sentences if sentence.start >= ask.excerpt.end]
    if not rest and below is None and not (row.marker and row.index):
        return ask.excerpt
    if not rest and below and below.is_prose:
        if below.marker and below.marker.name == "A" and not below.marker.word:
            return None if row.marker else ask.excerpt
        rest = [] if below.marker else below.sentences
    if ask.is_rhetorical or (rest and cues.ANSWER.opens(rest[0].words)):
        return None
    is_put = cues.SECOND_PERSON.within(ask.words) or cues.INVITATION.within(ask.words)
    return ask.excerpt if is_put or (not row.marker and not row.level and _is_direct(ask)) else None


def _request_in(row: Row) -> Excerpt | None:
    for sentence in () if row.marker else reversed(row.sentences):
        is_stem = sentence.ending == ":" and cues.STEM.within(sentence.words)
        if is_stem or cues.WAITING.within(sentence.words) or cues.REQUEST.within(sentence.words):
            return Excerpt(row, sentence.start, sentence.end)
    return None


def _is_direct(ask: Ask) -> bool:
    return (
        ask.is_addressed
        or ask.kind in (Asks.PICK, Asks.BIDDING, Asks.INVITATION)
        or cues.GO_AHEAD.within(ask.words)
    )
