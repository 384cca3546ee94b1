"""The half of the choice control that reads a typed reply: letters, a label, or own words."""

import re
from collections.abc import Container
from functools import cached_property

from askcard.controls.text import TextControl
from askcard.errors import InvalidReply
from askcard.model.base import brief
from askcard.model.control import CONTROLS, Content, Control, StateT, ViewT
from askcard.model.request import is_letter
from askcard.plaintext import fold

_BETWEEN_PICKS = re.compile(r"(?:[\s,;+&]|\band\b)+")
# Past H, too many words have their letters in order: "any", "best", "first".
_RUN = re.compile("a?b?c?d?e?f?g?h?")
_WORDS_IN_RUNS = {"ace", "ad", "ah", "be", "beg", "def", "deg"}
_PICK_WITH_TEXT = re.compile(r"([a-z]{1,2})(?:\s*:|\s+-)\s*(?=\S)")
_NUMBERED = re.compile(
    r"q?[0-9]{1,3}\s*(?:[:)=]\s*(?![0-9]{2})|\.\s+)|q1\s+|(?:skip q?1|q?1 skip)$"
    r"|q?[0-9]{1,3}[ .-]*[a-z](?:[\s,]*\b[a-z])*\.?(?:$|:| - )"
)


class ChoiceReader(Control[StateT, ViewT]):
    @cached_property
    def own_words(self) -> TextControl:
        """The control for text beside or instead of a pick."""
        boxes = (kind for kind in CONTROLS if kind.View is TextControl.View)
        box = next(kind for kind in boxes if kind.suits(self.question))(self.question)
        assert isinstance(box, TextControl)
        return box

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The agent's own letters, and free ones in place of markers such as "2" or "iv"."""
        options = tuple(
            option if is_letter(option.marker) else option.model_copy(update={"marker": None})
            for option in self.question.options
        )
        return tuple(map(str.upper, self.question.model_copy(update={"options": options}).markers))

    def letters_of(self, labels: Container[str]) -> list[str]:
        lettered = zip(self.letters, self.question.options, strict=True)
        return [letter for letter, option in lettered if option.label in labels]

    @property
    def is_yes_or_no(self) -> bool:
        return sorted(option.label.casefold() for option in self.question.options) == ["no", "yes"]

    def read_alone(self, line: str) -> Content | None:
        folded = fold(line)
        self._refuse_two_readings(line)
        if re.match(r"1[.)]\s+[0-9]", folded) and not self.named_by(line):
            return None  # the 1 is the question's number, not a pick
        if exact := self.read_exact(line, "Q1"):
            return exact
        if _NUMBERED.match(folded):
            return None
        if self.question.type is str and folded in map(str, range(1, len(self.letters) + 1)):
            raise self._no_such_option(line, "Q1")
        return self.read(line, "Q1")

    def read(self, typed: str, name: str) -> Content:
        self._refuse_two_readings(typed)
        return self.read_exact(typed, name) or self.own_words.read(typed, name)

    def read_exact(self, typed: str, name: str) -> Content | None:
        if picks := self._lettered_by(typed) or self.named_by(typed):
            return Content(picks)
        if fold(typed).strip().rstrip(".!") in ("recommended", "recommendation"):
            if not self.recommendation():
                raise InvalidReply(f"{brief(typed)}: {name} has no recommendation. Pick by letter.")
            return Content(self.recommendation())
        tokens = _tokens(typed)
        if tokens and all(re.fullmatch("[a-z]", token) for token in tokens):
            stray = next(token for token in tokens if token.upper() not in self.letters)
            raise self._no_such_option(stray.upper(), name)
        return self.own_words.read_exact(typed, name)

    def read_with_note(self, typed: str, name: str) -> Content | None:
        if not (both := _PICK_WITH_TEXT.match(fold(typed))):
            return None
        picks = self._lettered_by(both[1])
        if not picks and len(both[1]) == 1:
            raise self._no_such_option(both[1].upper(), name)
        return Content(picks, typed[both.end() :]) if picks else None

    def named_by(self, typed: str) -> tuple[str, ...]:
        is_list = self.question.multi and not self._spelt_label(typed)
        parts = re.split("[,，、]", typed) if is_list else [typed]
        picked = {self._spelt_label(part.strip()) for part in parts}
        return () if None in picked else self._in_order(picked)

    def _refuse_two_readings(self, typed: str) -> None:
        """Among "R", "C" and "Go", "C" is the second option's name and the third's letter."""
        by_letter, by_label = self._lettered_by(typed), self.named_by(typed)
        if by_letter and by_label and by_letter != by_label:
            lettered, named = (" ".join(self.letters_of(each)) for each in (by_letter, by_label))
            raise InvalidReply(
                f"{brief(typed)} is one option's letter and another's name. "
                f'Write "option {lettered}" for the letter, or "option {named}" for the name.'
            )

    def _no_such_option(self, token: str, name: str) -> InvalidReply:
        cure = " To give it as text, put it in double quotes." * self.question.allow_custom
        return InvalidReply(
            f"{brief(token)} is not an option of {name}, which has {', '.join(self.letters)}.{cure}"
        )

    def _lettered_by(self, typed: str) -> tuple[str, ...]:
        """The labels that `typed` names by letter or marker, if it holds only those."""
        question = self.question
        known = {
            fold(name): o.label for name, o in zip(self.letters, question.options, strict=True)
        }
        # Where a number is the answer, or is a label, "2" must not turn into the second option.
        if question.type is str and not self.named_by(typed):
            known = {fold(o.marker): o.label for o in question.options if o.marker} | known
        tokens = _tokens(typed)
        if question.multi and len(tokens) == 1 and tokens[0] not in known and _is_run(tokens[0]):
            tokens = [] if self.named_by(typed) else list(tokens[0])
        # In "1 b" the number is the question's, not a second pick.
        if not all(token in known for token in tokens) or len(set(map(str.isdigit, tokens))) > 1:
            return ()
        return self._in_order({known[token] for token in tokens})

    def _in_order(self, labels: Container[object]) -> tuple[str, ...]:
        return tuple(option.label for option in self.question.options if option.label in labels)

    def _spelt_label(self, typed: str) -> str | None:
        if any(option.label == typed for option in self.question.options):
            return typed
        word = _plain(typed)
        if self.is_yes_or_no:
            word = {"y": "yes", "n": "no"}.get(word, word)
        matches = []
        for letter, option in zip(self.letters, self.question.options, strict=True):
            shown = _plain(option.label if option.literal else re.sub("[*`]", "", option.label))
            leads = [f"{fold(m)}{end} " for m in (letter, option.marker or letter) for end in ".)"]
            if word and word in (_plain(option.label), *(lead + shown for lead in ["", *leads])):
                matches.append(option.label)
        return matches[0] if len(matches) == 1 else None


def _is_run(token: str) -> bool:
    """Whether letters written together, as in "ac", are picks rather than a word."""
    return bool(_RUN.fullmatch(token)) and token not in _WORDS_IN_RUNS


def _tokens(typed: str) -> list[str]:
    bare = re.sub(r"^options?\s+", "", fold(typed).strip())
    return [token for part in _BETWEEN_PICKS.split(bare) if (token := part.strip("()[].!"))]


def _plain(text: str) -> str:
    return " ".join(fold(text).split()).rstrip(".!")
