"""Messages that wait for a reply without offering anything to pick."""

from itertools import filterfalse
from typing import Literal

from askcard.model import Option, Question, Request
from askcard.model.errors import InvalidRequest
from askcard.model.limits import MAX_QUESTION_CHARS
from askcard.model.request import from_agent, without_known_letters
from askcard.parsing.candidates.audience import dismissed_rows, is_sign_off, is_vague, waits
from askcard.parsing.candidates.inline import FIRM_JOINTS, split_alternatives
from askcard.parsing.candidates.queries import (
    Asks,
    Excerpt,
    Query,
    form_of,
    is_yes_or_no,
    read_query,
)
from askcard.parsing.parser import ParsedMessage, read
from askcard.parsing.phrases import cues
from askcard.parsing.structure.labels import unwrap
from askcard.parsing.structure.rows import Row, closing_rows
from askcard.text.overflow import split_overflow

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


def kind_without_card(parsed: ParsedMessage) -> Literal["yes_no", "open", "none"]:
    """What answers the message if it is shown whole, above a text box."""
    if parsed.findings:
        return "open"
    queries = _closing_queries(parsed)
    if not queries:
        return "none"
    earlier = (one for one in queries[1:] if not is_vague(one.words))
    is_closed = _takes_yes_or_no(queries[0]) and not any(one.form is Asks.OPEN for one in earlier)
    return "yes_no" if is_closed else "open"


def open_request(text: str) -> Request:
    """The whole message as one question, with Yes and No if they answer it.

    Of a long message, the closing sentences that ask are the question.
    """
    parsed = read(text)
    text = parsed.text
    if not text.strip():
        raise InvalidRequest("text: must not be blank; pass the question to ask")
    options = _YES_AND_NO if kind_without_card(parsed) == "yes_no" else ()
    wording, start, end = text, 0, len(text)
    if len(text.strip()) > MAX_QUESTION_CHARS and (ask := _closing_words(parsed)):
        start, end = ask.span
        wording = unwrap(ask.text) or text[start:end]
    wording, note = split_overflow(wording)
    question = without_known_letters(Question(text=wording, note=note, options=options))
    before, after = (part.rstrip().lstrip("\n") for part in (text[:start], text[end:]))
    return from_agent(Request(questions=(question,), before=before, after=after))


def _closing_words(parsed: ParsedMessage) -> Excerpt | None:
    """The last thing that the message asks, or else its last line of prose."""
    if queries := _closing_queries(parsed):
        return queries[0].excerpt
    prose = (row for row in reversed(parsed.rows) if row.kind == "text" and not row.marker)
    return next(map(Excerpt.whole, prose), None)


def _takes_yes_or_no(query: Query) -> bool:
    """Whether yes or no answers all of it, leaving aside a "What do you think?"."""
    questions = [one for one in query.sentences if not cues.OPINION.within(one.words)]
    if not questions or any(form_of(one) not in (Asks.YES_NO, Asks.EITHER) for one in questions):
        return False
    split = split_alternatives(query.excerpt.text[:700])
    if split and split.joint in FIRM_JOINTS and len(split.parts) > 1 and not split.is_any_of_them:
        return False
    return is_yes_or_no(questions[0].words)


def _closing_queries(parsed: ParsedMessage) -> list[Query]:
    """The questions in the closing paragraphs, last first, or else the last request."""
    rows, dismissed = parsed.rows, dismissed_rows(parsed.pairings)
    closing = [row for row in closing_rows(rows) if row not in dismissed]
    queries = [query for query in map(read_query, closing) if query and waits(query, rows)]
    return queries or [*filter(None, map(_request_in, closing))][:1]


def _request_in(row: Row) -> Query | None:
    """The row's last sentence that waits for a reply without a question mark."""
    if row.marker:
        return None
    for sentence in filterfalse(is_sign_off, reversed(row.sentences)):
        words = sentence.words
        is_stem = sentence.ending == ":" and cues.STEM.within(words)
        is_polite = cues.POLITE_REQUEST.within(sentence.linked_words.replace("| please", "| pls"))
        if is_stem or is_polite or cues.WAITING.within(words) or cues.REQUEST.within(words):
            return Query(row, [sentence], Asks.OPEN)
    return None
