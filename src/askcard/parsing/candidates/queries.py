"""Which sentences ask, and what form of answer they ask for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from askcard.parsing.lazy import lazy, once
from askcard.parsing.phrases import cues, last_clause
from askcard.parsing.structure.rows import Row
from askcard.parsing.structure.sentences import Sentence

_LABEL = re.compile(r"[^:?]{1,40}:[*_]{0,3}\s")


class Asks(IntEnum):
    """What form of answer a sentence asks for, the most telling first."""

    STEM = auto()  # "Would you like me to:"
    PICK = auto()  # "Which one?"
    BIDDING = auto()  # an instruction to pick: "Let me know which."
    OPEN = auto()  # "How large is it?"
    EITHER = auto()  # "Should I drop it or fill it?"
    YES_NO = auto()
    UNKNOWN = auto()  # a question mark, after words that no table knows
    INVITATION = auto()  # "Let me know how you would like to go on."
    TOPIC = auto()  # a title, which asks only by what stands around it


_STATEMENTS = (Asks.BIDDING, Asks.INVITATION)


class Excerpt(NamedTuple):
    """A part of a row's body."""

    row: Row
    start: int
    end: int

    @classmethod
    def whole(cls, row: Row) -> "Excerpt":
        return cls(row, 0, len(row.body))

    @property
    def text(self) -> str:
        return self.row.body[self.start : self.end]

    @property
    def folded(self) -> str:
        return self.row.folded[self.start : self.end]

    @property
    def span(self) -> tuple[int, int]:
        """Where it starts and ends in the message. The row's marker goes with position 0."""
        row, start, end = self
        body_at = row.end - len(row.body)
        return body_at + start if start else row.start, body_at + end if end else row.start


@dataclass
class Query:
    """Neighbouring sentences of one row that ask. `read_as` overrides their own form."""

    row: Row
    sentences: Sequence[Sentence]
    read_as: Asks | None = None

    def __post_init__(self) -> None:
        self.excerpt = Excerpt(self.row, self.sentences[0].start, self.sentences[-1].end)

    @lazy
    def form(self) -> Asks:
        """The most telling form among its sentences."""
        return self.read_as or min(filter(None, map(form_of, self.sentences)))

    @lazy
    def words(self) -> str:
        return "".join([sentence.words for sentence in self.sentences])

    @property
    def has_question_mark(self) -> bool:
        return any(sentence.is_question for sentence in self.sentences)

    @lazy
    def is_inviting(self) -> bool:
        """Whether it leaves the next move to the reader, without pointing at a list."""
        return self.form is Asks.INVITATION or cues.INVITATION.within(self.words)

    @property
    def is_rhetorical(self) -> bool:
        return cues.RHETORICAL.within(self.words) and not cues.INVITATION.within(self.words)

    @property
    def is_further(self) -> bool:
        """Whether it adds to another question, as "And should I close the ticket?" does."""
        return cues.ASIDE.opens(self.sentences[0].linked_words)

    @property
    def rest(self) -> list[Sentence]:
        """What its row goes on to say."""
        return [sentence for sentence in self.row.sentences if sentence.start >= self.excerpt.end]


@once
def read_query(row: Row) -> Query | None:
    """The last thing that a row asks."""
    if not row.is_prose:
        return None
    run: list[Sentence] = []
    for sentence in reversed(row.sentences):
        form = form_of(sentence)
        if run and (form is None or form in _STATEMENTS):
            break
        if run and form_of(run[0]) in _STATEMENTS:
            run = []  # "Which one? Let me know which." is asked by its first sentence.
        if form:
            run.insert(0, sentence)
    if not run:
        return None
    query = Query(row, run)
    if query.form > Asks.OPEN:
        # "Which do you prefer? I lean to B. Shall I start?" is asked by its first sentence too.
        for sentence in reversed(row.sentences[: -len(run)]):
            is_pick = sentence.is_question and form_of(sentence) is Asks.PICK
            if is_pick and cues.SECOND_PERSON.within(sentence.words):
                return Query(row, [sentence])
    return query


@once
def questions_in(row: Row) -> list[Query]:
    """Each of the row's questions, with the sentences that go on from it."""
    groups: list[list[Sentence]] = []
    for sentence in (one for one in row.sentences if one.is_question):
        if groups and groups[-1][-1].end == sentence.start and continues(groups[-1][-1], sentence):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return [Query(row, group) for group in groups]


def continues(above: Sentence, question: Sentence) -> bool:
    """Whether the two are one question, as "A? Or B?" and "Which one? A or B?" are."""
    is_fragment = not (is_full_question(question) or cues.ASIDE.opens(question.linked_words))
    is_spelt_out = is_fragment and form_of(above) in (Asks.PICK, Asks.OPEN)
    return is_spelt_out or cues.OR.opens(question.linked_words)


@once
def form_of(sentence: Sentence) -> Asks | None:
    """What form of answer the sentence asks for. None if it asks nothing."""
    words = sentence.words
    if sentence.is_question:
        return _form_of_question(sentence)
    if sentence.is_unfinished and cues.STEM.within(words):
        return None if announces_account(last_clause(words)) else Asks.STEM
    if cues.BIDDING.within(words) or (sentence.ending == ":" and cues.CHOOSE.opens(words)):
        return Asks.BIDDING
    # "Which do you prefer:", or a question that lacks its mark.
    if sentence.is_unfinished and cues.UNMARKED_QUESTION.opens(words):
        return Asks.PICK if cues.PICK.within(words) else Asks.OPEN
    if not cues.OPEN_DOOR.within(words):
        return None
    return Asks.BIDDING if sentence.ending == ":" else Asks.INVITATION


def _form_of_question(sentence: Sentence) -> Asks:
    words = sentence.words
    # In "Should I drop it, which is safe?" the "which" asks nothing.
    is_closed = cues.AUXILIARY.opens(words)
    if cues.PICK.opens(words) if is_closed else cues.PICK.within(words):
        return Asks.PICK
    if cues.WH.opens(words) if is_closed else cues.WH.within(words):
        return Asks.OPEN
    if cues.WANTS_WORDS.within(words) or cues.INVITATION.opens(words):
        return Asks.OPEN
    if cues.OR.within(sentence.linked_words):
        return Asks.EITHER
    return Asks.YES_NO if is_closed or is_yes_or_no(words) else Asks.UNKNOWN


def which_noun(words: str) -> str:
    """The "branch" of "Which branch?". Empty for "Which option?" and "Which is best?"."""
    which = cues.WHICH_NOUN.find(words)
    rest = words[which.end() :].split()[:2] if which else []
    if any(cues.OPTION_WORD.spells(word.removesuffix("s")) for word in rest):
        return ""
    return "" if not rest or rest[0] == "|" or cues.NO_NOUN.spells(rest[0]) else rest[0]


def is_yes_or_no(words: str) -> bool:
    """Whether known words make it a yes-or-no question. Their absence never does."""
    clauses = (f" |{clause}| " for clause in words.split("|")[1:-1])
    return (
        any(map(cues.AUXILIARY.opens, clauses))
        or cues.GO_AHEAD.within(words)
        or cues.QUESTION_ENDING.within(words)
        or _is_command(words)
    )


def _is_command(words: str) -> bool:
    """Whether the words are a verb and its object: "Run the tests?", but not "Commit message?"."""
    second = "".join(words.split(maxsplit=3)[2:3])
    is_thing = second in ("|", "and") or cues.OBJECT.spells(second) or second[:1].isdigit()
    return cues.COMMAND.opens(words) or (cues.VERB.opens(words) and is_thing)


def announces_account(words: str) -> bool:
    """Whether the list below these words is of steps, reasons or results."""
    return cues.ACCOUNT.within(words) and not cues.ALTERNATIVES.within(words)


def is_full_question(sentence: Sentence) -> bool:
    """Whether it is a question in its own right, unlike the fragment "An exact match?"."""
    label = _LABEL.match(sentence.masked)
    words = Sentence(0, 0, sentence.masked[label.end() :]).words if label else sentence.words
    return cues.AUXILIARY.opens(words) or cues.WH.opens(words) or cues.QUESTION_ENDING.within(words)


def through_last_question(row: Row) -> Excerpt:
    """A listed question's wording: the row without the remarks that follow its last question."""
    ends = [sentence.end for sentence in row.sentences if sentence.is_question]
    return Excerpt(row, 0, ends[-1] if ends else len(row.body))
