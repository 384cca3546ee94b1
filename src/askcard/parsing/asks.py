"""The third stage: which sentences ask, and what kind of answer they ask for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from askcard.parsing import cues
from askcard.parsing.blocks import Row
from askcard.parsing.findings import Excerpt
from askcard.parsing.lazy import lazy, once
from askcard.parsing.phrases import last_clause
from askcard.parsing.sentences import Sentence

_LABEL = re.compile(r"[^:?]{1,40}:[*_]{0,3}\s")
_ENDS_WITH_QUESTION = re.compile(r"\?[*_]{0,3}(?:\s?\([^()]*\)[*_]{0,3})?\s*$")


class Asks(Enum):
    STEM = "a stem"  # "Would you like me to:"
    PICK = "a request to pick"  # "Which one?"
    BIDDING = "an instruction to pick"  # "Let me know which."
    OPEN = "an open question"
    EITHER = "an either-or question"
    YES_NO = "a yes-or-no question"
    INVITATION = "an invitation"  # "Let me know how you would like to go on."


_MOST_TELLING_FIRST = tuple(Asks)
_STATEMENTS = (Asks.BIDDING, Asks.INVITATION)
_AFTERTHOUGHTS = (Asks.EITHER, Asks.YES_NO, Asks.INVITATION)


@dataclass
class Ask:
    """Neighbouring sentences that ask, and the most telling kind among them."""

    excerpt: Excerpt
    kind: Asks
    sentences: Sequence[Sentence] = ()

    def __post_init__(self) -> None:
        self.words = "".join([sentence.words for sentence in self.sentences])

    @lazy
    def has_or(self) -> bool:
        return any(cues.OR.within(sentence.linked_words) for sentence in self.sentences)

    @property
    def is_addressed(self) -> bool:
        return cues.ADDRESSED.within(self.words)

    @property
    def is_rhetorical(self) -> bool:
        return cues.RHETORICAL.within(self.words) and not cues.INVITATION.within(self.words)


@once
def read_ask(row: Row) -> Ask | None:
    """The last thing that a row asks."""
    if not row.is_prose:
        return None
    run: list[tuple[Sentence, Asks]] = []
    for sentence in reversed(row.sentences):
        kind = _kind_of(sentence)
        if kind is None and not run:
            continue
        if kind is None or (run and kind in _STATEMENTS):
            break
        if run and run[-1][1] in _STATEMENTS:
            run = []  # "Which one? Let me know which." is asked by its first sentence.
        run.append((sentence, kind))
    if not run:
        return None
    if len(run) > 1 and run[-1][1] is Asks.PICK and is_further_question(run[0][0]):
        del run[0]
    run.reverse()
    kind = min((kind for _, kind in run), key=_MOST_TELLING_FIRST.index)
    if kind in _AFTERTHOUGHTS and (pick := _pick_before(row, run[0][0])):
        return Ask(Excerpt(row, pick.start, pick.end), Asks.PICK, [pick])
    return Ask(Excerpt(row, run[0][0].start, run[-1][0].end), kind, [part for part, _ in run])


def _pick_before(row: Row, later: Sentence) -> Sentence | None:
    """The first sentence of "Which do you prefer? I lean to B. Shall I start?"."""
    earlier = (s for s in reversed(row.sentences) if s.start < later.start and s.is_question)
    picks = (s for s in earlier if _kind_of_question(s) is Asks.PICK)
    return next((s for s in picks if cues.SECOND_PERSON.within(s.words)), None)


def is_further_question(sentence: Sentence) -> bool:
    """As "And should I close the ticket?" is, after another question."""
    return sentence.is_question and cues.ASIDE.opens(sentence.linked_words)


def _kind_of(sentence: Sentence) -> Asks | None:
    if sentence.is_question:
        return _kind_of_question(sentence)
    words = sentence.words
    is_unfinished = sentence.is_unfinished
    if is_unfinished and cues.STEM.within(words):
        return None if announces_account(last_clause(words)) else Asks.STEM
    if cues.BIDDING.within(words):
        return Asks.BIDDING
    # "Which do you prefer:", or a question that lacks its mark.
    if is_unfinished and cues.UNMARKED_QUESTION.opens(words):
        return Asks.PICK if cues.PICK.within(words) else Asks.OPEN
    if not cues.OPEN_DOOR.within(words):
        return None
    return Asks.BIDDING if sentence.ending == ":" else Asks.INVITATION


def _kind_of_question(sentence: Sentence) -> Asks:
    words = sentence.words
    # In "Should I drop it, which is safe?" the "which" asks nothing.
    is_closed = cues.AUXILIARY.opens(words) and not cues.BIDDING.within(words)
    if cues.PICK.opens(words) or (not is_closed and cues.PICK.within(words)):
        return Asks.PICK
    if cues.WH.opens(words) or (not is_closed and cues.WH.within(words)):
        return Asks.OPEN
    if cues.BIDDING.within(words):
        return Asks.PICK
    if cues.OR.within(sentence.linked_words):
        return Asks.EITHER
    return Asks.OPEN if cues.INVITATION.opens(words) else Asks.YES_NO


def announces_account(words: str) -> bool:
    """Whether the list below these words is of steps, reasons or results."""
    return cues.ACCOUNT.within(words) and not cues.ALTERNATIVES.within(words)


def ends_with_question(row: Row) -> bool:
    """A question mark ends the row, but for closing bold and one aside in brackets."""
    return row.has_question and bool(_ENDS_WITH_QUESTION.search(row.sentences[-1].masked))


def is_full_question(row: Row) -> bool:
    """A question in its own right, unlike the fragment "An exact match?"."""
    if not row.has_question:
        return False
    sentence = next(sentence for sentence in row.sentences if sentence.is_question)
    label = _LABEL.match(sentence.masked)
    words = Sentence(0, 0, sentence.masked[label.end() :]).words if label else sentence.words
    return cues.AUXILIARY.opens(words) or cues.WH.opens(words) or cues.QUESTION_ENDING.within(words)


def through_last_question(row: Row) -> Excerpt:
    """A listed question's wording: the row without the remarks that follow its last question."""
    ends = [sentence.end for sentence in row.sentences if sentence.is_question]
    return Excerpt(row, 0, ends[-1] if ends else len(row.body))


def wording_of(row: Row) -> Excerpt:
    """The part of a row that words the question over a list."""
    if row.marker:
        return through_last_question(row)
    ask = read_ask(row)
    return ask.excerpt if ask else Excerpt(row, row.sentences[-1].start, len(row.body))
