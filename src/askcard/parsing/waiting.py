"""Messages that wait for a reply without offering anything to pick."""

from collections.abc import Sequence
from typing import Literal

from askcard.model import Option, Question, Request
from askcard.model.errors import InvalidRequest
from askcard.model.limits import MAX_QUESTION_CHARS
from askcard.model.request import from_agent, without_known_letters
from askcard.parsing.candidates.inline import split_alternatives
from askcard.parsing.candidates.queries import Excerpt, Form, Query, form_of, is_polar, read_query
from askcard.parsing.overflow import split_overflow
from askcard.parsing.parser import Reading, read
from askcard.parsing.phrases import cues
from askcard.parsing.structure.labels import unwrap
from askcard.parsing.structure.rows import Row, closing_rows
from askcard.parsing.structure.tokens import Kind

_YES_AND_NO = (Option(label="Yes"), Option(label="No"))


def is_asking(text: str) -> bool:
    """Whether the message waits for a reply, with or without a card.

    Args:
        text: The message. A rhetorical question, a quoted one and "Let me know if you need more"
            do not wait.

    Example:
        >>> is_asking("Please confirm the path.")
        True
    """
    return kind_without_card(read(text)) != "none"


def kind_without_card(reading: Reading) -> Literal["yes_no", "open", "none"]:
    if reading.chosen:
        return "open"
    query = _closing_query(reading.rows)
    return "none" if query is None else "yes_no" if _takes_yes_or_no(query) else "open"


def open_request(text: str) -> Request:
    """The whole message as one question, with Yes and No if they answer it.

    Of a long message, the closing sentences that ask are the question.
    """
    reading = read(text)
    text = reading.text
    if not text.strip():
        raise InvalidRequest("text: must not be blank; pass the question to ask")
    options = _YES_AND_NO if kind_without_card(reading) == "yes_no" else ()
    wording, note, start, end = text.strip(), "", 0, len(text)
    if len(wording) > MAX_QUESTION_CHARS:
        query = _closing_query(reading.rows)
        prose = (row for row in reversed(reading.rows) if row.kind is Kind.TEXT and not row.marker)
        ask = query.excerpt if query else next(map(Excerpt.whole, prose), None)
        start, end = ask.span if ask else (start, end)
        wording, note = split_overflow((ask and unwrap(ask.text)) or text[start:end])
    question = without_known_letters(Question(text=wording, note=note, options=options))
    before, after = (part.rstrip().lstrip("\n") for part in (text[:start], text[end:]))
    return from_agent(Request(questions=(question,), before=before, after=after))


def _takes_yes_or_no(query: Query) -> bool:
    """Whether yes or no answers all of it. "What do you think?" beside it asks no more."""
    questions = [one for one in query.sentences if not cues.OPINION.within(one.words)]
    if not questions or not all(one.is_question for one in questions):
        return False
    if any(form_of(one) not in (Form.YES_NO, Form.EITHER) for one in questions):
        return False
    split = split_alternatives(query.excerpt.text[:700])
    is_either = (
        split and len(split.parts) > 1 and split.joint in ("or-between-clauses", "spelt-out")
    )
    return is_polar(questions[0].words) and not is_either


def _closing_query(rows: Sequence[Row]) -> Query | None:
    """The last question in the closing paragraphs, or else the last request."""
    closing = [*closing_rows(rows)]
    questions = (_question_in(row, rows[row.index + 1 : row.index + 3]) for row in closing)
    return next(filter(None, questions), None) or next(
        filter(None, map(_request_in, closing)), None
    )


def _question_in(row: Row, below: Sequence[Row]) -> Query | None:
    query = read_query(row)
    if query is None:
        return None
    rest = query.rest
    if not (rest or below or (row.marker and row.index)):
        return query
    if not rest and below and below[0].is_prose:
        marker = below[0].marker
        if marker and marker.name == "A" and not marker.word:
            return None if row.marker else query
        rest = [] if marker else below[0].sentences
    if query.is_rhetorical or (rest and cues.ANSWER.opens(rest[0].words)):
        return None
    if cues.SECOND_PERSON.within(query.words) or cues.INVITATION.within(query.words):
        return query
    if row.marker or row.level or (rest and cues.LOOKS_IT_UP.opens(rest[0].words)):
        return None
    if query.form in (Form.UNKNOWN, Form.YES_NO) and len(query.rest) + len(below) <= 1:
        return query
    is_direct = cues.ADDRESSED.within(query.words) or cues.GO_AHEAD.within(query.words)
    return query if is_direct or query.form in (Form.PICK, Form.BIDDING, Form.INVITATION) else None


def _request_in(row: Row) -> Query | None:
    for sentence in () if row.marker else reversed(row.sentences):
        words = sentence.words
        is_stem = sentence.ending == ":" and cues.STEM.within(words)
        is_polite = cues.POLITE_REQUEST.within(sentence.linked_words.replace("| please", "| pls"))
        if is_stem or is_polite or cues.WAITING.within(words) or cues.REQUEST.within(words):
            return Query(row, [sentence], Form.OPEN)
    return None
