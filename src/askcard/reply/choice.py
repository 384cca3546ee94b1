"""Reads what a person typed for one question: letters, a label, a command or their own words."""

import re
import unicodedata
from typing import NamedTuple

from askcard.errors import InvalidReply
from askcard.model import Question
from askcard.model.base import brief
from askcard.reply.options import is_yes_or_no, letters, letters_of, recommendation

_LOOKALIKES = {"、": ",", "。": ".", "“": '"', "”": '"', "–": "-", "—": "-"}
_BETWEEN_PICKS = re.compile(r"(?:[\s,;+&]|\band\b)+")
# Past H, too many words have their letters in order: "any", "best", "first".
_RUN = re.compile("a?b?c?d?e?f?g?h?")
_WORDS_IN_RUNS = {"ace", "ad", "ah", "be", "beg", "def", "deg"}


class Choice(NamedTuple):
    """With neither picks nor text, a skip."""

    selected: tuple[str, ...] = ()
    custom: str = ""


def fold(text: str) -> str:
    """Lower-case, with full-width forms as ASCII. Every character keeps its position."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


def _fold_character(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).lower()
    return _LOOKALIKES.get(character, plain if len(plain) == 1 else character)


def read_choice(question: Question, typed: str, name: str) -> Choice:
    """`typed` as an answer to the question that error messages call `name`."""
    refuse_two_readings(question, typed)
    return read_exact(question, typed, name) or Choice(custom=unquoted(typed))


def refuse_two_readings(question: Question, typed: str) -> None:
    """Among "R", "C" and "Go", the reply "C" is the second option's name and the third's letter."""
    by_letter, by_label = read_letters(question, typed), read_label(question, typed)
    if by_letter and by_label and by_letter != by_label:
        lettered, named = (" ".join(letters_of(question, each)) for each in (by_letter, by_label))
        raise InvalidReply(
            f"{brief(typed)} is one option's letter and another's name. "
            f'Write "option {lettered}" for the letter, or "option {named}" for the name.'
        )


def read_exact(question: Question, typed: str, name: str) -> Choice | None:
    """The picks or the skip that `typed` stands for, or None if it is the person's own words."""
    word = fold(typed).strip().rstrip(".!")
    picks = read_letters(question, typed) or read_label(question, typed)
    if picks:
        return Choice(picks)
    if word in ("skip", "skipped"):
        return Choice()
    if question.options and word in ("recommended", "recommendation"):
        if not recommendation(question):
            raise InvalidReply(f"{brief(typed)}: {name} has no recommendation. Pick by letter.")
        return Choice(recommendation(question))
    tokens = _tokens(typed)
    if question.options and tokens and all(re.fullmatch("[a-z]", token) for token in tokens):
        stray = next(token for token in tokens if token.upper() not in letters(question))
        raise no_such_option(question, stray.upper(), name)
    return None


def no_such_option(question: Question, token: str, name: str) -> InvalidReply:
    cure = " To give it as text, put it in double quotes." if question.allow_custom else ""
    return InvalidReply(
        f"{brief(token)} is not an option of {name}, which has "
        f"{', '.join(letters(question))}.{cure}"
    )


def read_letters(question: Question, typed: str) -> tuple[str, ...]:
    """The labels that `typed` names by letter or by the agent's marker, if it holds only those."""
    labels = [option.label for option in question.options]
    by_letter = dict(zip(map(fold, letters(question)), labels, strict=True))
    known = dict(by_letter)
    # Where a number is the answer, or is a label, "2" must not turn into the second option.
    if question.type is str and not read_label(question, typed):
        known = {fold(o.marker): o.label for o in question.options if o.marker} | by_letter
    tokens = _tokens(typed)
    if question.multi and len(tokens) == 1 and tokens[0] not in known and _is_run(tokens[0]):
        tokens = [] if read_label(question, typed) else list(tokens[0])
    # In "1 b" the number is the question's, not a second pick.
    if not all(token in known for token in tokens) or len(set(map(str.isdigit, tokens))) > 1:
        return ()
    picked = {known[token] for token in tokens}
    return tuple(label for label in labels if label in picked)


def _is_run(token: str) -> bool:
    """Whether letters written together, as in "ac", are picks rather than a word."""
    return bool(_RUN.fullmatch(token)) and token not in _WORDS_IN_RUNS


def _tokens(typed: str) -> list[str]:
    bare = re.sub(r"^options?\s+", "", fold(typed).strip())
    return [token for part in _BETWEEN_PICKS.split(bare) if (token := part.strip("()[].!"))]


def read_label(question: Question, typed: str) -> tuple[str, ...]:
    """The label that `typed` spells out; for a pick-several question, a list of them."""
    parts = [typed]
    if question.multi and not _spelt_label(question, typed):
        parts = re.split("[,，、]", typed)
    picked = {_spelt_label(question, part.strip()) for part in parts}
    if None in picked:
        return ()
    return tuple(option.label for option in question.options if option.label in picked)


def _spelt_label(question: Question, typed: str) -> str | None:
    if any(option.label == typed for option in question.options):
        return typed
    word = _plain(typed)
    if is_yes_or_no(question):
        word = {"y": "yes", "n": "no"}.get(word, word)
    matches = []
    for letter, option in zip(letters(question), question.options, strict=True):
        shown = _plain(option.label if option.literal else re.sub("[*`]", "", option.label))
        leads = [f"{fold(m)}{mark} " for m in (letter, option.marker or letter) for mark in ".)"]
        if word and word in (_plain(option.label), *(lead + shown for lead in ["", *leads])):
            matches.append(option.label)
    return matches[0] if len(matches) == 1 else None


def _plain(text: str) -> str:
    return " ".join(fold(text).split()).rstrip(".!")


def unquoted(typed: str) -> str:
    """Double quotes around the whole answer mark it as text, and are no part of it."""
    is_quoted = re.fullmatch(r'"[^"]+"', fold(typed)) and typed[1:-1].strip()
    return typed[1:-1] if is_quoted else typed
