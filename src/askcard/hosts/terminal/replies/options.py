"""Options in plain text. Any number of them are picked by whole names or by printed letters."""

import difflib
import re
from collections.abc import Mapping
from functools import cached_property

from askcard.controls.choice import ChoiceControl
from askcard.hosts.terminal.replies.likeness import Likeness
from askcard.hosts.terminal.replies.option_names import (
    JOINER,
    JOINER_OR_SPACE,
    OptionNames,
    marker_tokens,
    plain,
    says_option,
)
from askcard.hosts.terminal.replies.shape import Example, Shape
from askcard.hosts.terminal.replies.typed import TypedShape
from askcard.model import Option
from askcard.model.base import brief
from askcard.model.control import Content, recommendation
from askcard.model.errors import InvalidReply
from askcard.model.request import is_letter
from askcard.text.plaintext import fold, hanging, one_line

_CODES_IN_RUNS = {"bg", "cd", "cfg", "ch", "de", "df", "eg", "fg"}
_EVERY = re.compile(
    r"(?P<word>both|all|everything)(?: (?P<count>\d+|two|three|four|five|six))?"
    r"(?P<of> of (?:them|these|those|the above)| options)?"
    r"(?:,? (?:except(?: for)?|but(?: not)?) (?P<but>.+))?"
)
_COUNTS = {"both": "2", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_PICK_WITH_TEXT = re.compile(r"([a-z]{1,2})(?:\s*:|\s+-)\s*(?=\S)")
_NUMBERED = re.compile(
    r"q?[0-9]{1,3}\s*(?:[:)=]\s*(?![0-9]{2})|\.\s+)|q1\s+|(?:skip q?1|q?1 skip)$"
    r"|q?[0-9]{1,3}[ .-]*(?=[a-z](?:[\s,-]*\b[a-z])*\.?(?:$|:| - ))"
)
_MOST_NAMED = 10


class OptionsShape(Shape):
    def __init__(self, control: ChoiceControl) -> None:
        super().__init__(control.question)
        self._control = control
        self._own_words = TypedShape(control.own_words)
        self._options = OptionNames(self.question)
        self.names = self._options.labels
        self.takes_several = self.question.multi or self.question.allow_several

    # Printing

    def printed(self) -> tuple[list[str], list[str]]:
        question, control = self.question, self._control
        rules = [f"pick {control.how_many or 'one or more'}"] if question.multi else []
        if question.ordered:
            rules.append("in order, highest first")
        if question.allow_custom and (expected := control.own_words.expected()):
            rules.append(f"or type {expected}")
        if not question.allow_custom and not self._options.is_yes_or_no:
            rules.append("options only")
        lines = [self._printed_option(question.options[at]) for at in self._options.printed]
        if more := len(question.options) - len(lines):
            lines.append(f"  … and {more:,} more")
        return rules, lines

    def _printed_option(self, option: Option) -> str:
        label = option.label.strip()
        if option.marker and not is_letter(option.marker):
            label += f" [option {one_line(option.marker)}]"
        if option.recommended and "(recommended" not in label.casefold():
            label += " (default)" if self._control.field else " (recommended)"
        lead = f"  {self._options.letters[option.label]}. "
        indent = " " * len(lead)
        lines = [hanging(lead, label, indent)]
        for start, text in [(indent, option.description), (f"{indent}| ", option.preview)]:
            if text.strip():
                lines.append(hanging(start, text, start))
        return "\n".join(lines)

    @property
    def _printed_letters(self) -> list[str]:
        return list(map(str.upper, self._options.by_printed_letter))

    def hint(self) -> str:
        first, *others = self._printed_letters
        name_or = "a name or " if len(self.names) > len(others) + 1 else ""
        if self._options.is_yes_or_no:
            hint = 'Reply "yes" or "no"'
        elif self.resembles(first):  # among S, M and L, a bare letter may be a size
            hint = f'Reply with a name, or as in "option {first}"'
        elif self.question.multi and others:
            hint = f'Reply with {name_or}letters, such as "{first} {others[-1]}"'
        else:
            hint = f'Reply with {name_or}a letter, such as "{first}"'
        return f"{hint}, or in your own words" if self.question.allow_custom else hint

    def examples(self, number: int) -> Mapping[Example, str]:
        first, *others = self._printed_letters
        examples: dict[Example, str] = {"pick": f"{number}{first}"}
        if self.question.multi and others:
            examples["several"] = f"{number}: {first} {others[-1]}"
        if self.question.allow_custom:
            examples.update(self._own_words.examples(number))
        return examples

    def echo(self, content: Content) -> list[str]:
        """By letter where all options were printed with one, and otherwise by name."""
        picks = self._options.in_order(content.selected)
        if len(self._options.printed) == len(self.names):
            return [*map(self._options.letters.__getitem__, picks), *self._own_words.echo(content)]
        return self.echo_by_name(content)

    def echo_by_name(self, content: Content) -> list[str]:
        picks = self._options.in_order(content.selected)
        return [*_first_few(picks), *self._own_words.echo(content)]

    def suggestion(self, typed: str) -> str:
        if self.question.allow_custom:
            return ""
        parts = JOINER.split(typed) if self.takes_several else [typed]
        unknown = next((part for part in parts if not self._options.spelt_by(part)), typed)
        if holding := self._options.holding(unknown):
            return f"Type a whole name: {', '.join(_first_few(holding))}."
        close = difflib.get_close_matches(unknown, self.names, n=1)
        return f"Did you mean {brief(close[0])}?" if close else ""

    # Reading

    def read_alone(self, line: str) -> Content | None:
        if self.named_by(line):
            return self.read(line, "Q1")
        folded = fold(line)
        if re.match(r"1[.)]\s+[0-9]", folded) and not self.resembles(line):
            return None  # the 1 is the question's number, not a pick
        if not self._options.lettered_by(line):
            is_run = folded[0] == "1" and folded[1:].isalpha() and self._picked_by(line[1:])
            if head := _NUMBERED.match(folded) or (is_run and re.match("1", folded)):
                return self._read_numbered(line, head)
            numbers, positions = marker_tokens(line), range(1, len(self._options.printed) + 1)
            if numbers and self.question.type is str and set(numbers) <= set(map(str, positions)):
                raise self._no_such_option(line, "Q1")
        return self.read(line, "Q1")

    def read(self, typed: str, name: str) -> Content:
        if named := self.named_by(typed):
            return Content(named)
        self._refuse_two_readings(typed)
        return self.read_exact(typed, name) or self._own_words.read(typed, name)

    def read_exact(self, typed: str, name: str) -> Content | None:
        if len(typed) == 1 and (label := self._options.by_printed_letter.get(fold(typed))):
            return Content((label,))  # "1C" is how the prompt says to pick by letter
        if picks := self._picked_by(typed) or self._every(typed, name):
            return Content(picks)
        if plain(typed) in ("recommended", "recommendation"):
            if recommended := recommendation(self.question):
                return recommended
            raise InvalidReply(f"{brief(typed)}: {name} has no recommendation. Pick by letter.")
        tokens = marker_tokens(typed)
        strays = [token for token in tokens if token not in self._options.by_printed_letter]
        if strays and all(re.fullmatch("[a-z]", token) for token in tokens):
            raise self._no_such_option(strays[0].upper(), name)
        if self.question.multi and self._options.listed_by(typed, JOINER_OR_SPACE):
            raise self._unclear(typed, "may be several options", "Put commas between them")
        return self._own_words.read_exact(typed, name)

    def read_with_note(self, typed: str, name: str) -> Content | None:
        if not (both := _PICK_WITH_TEXT.match(fold(typed))):
            return None
        picks = self._picked_by(both[1])
        if not picks and len(both[1]) == 1:
            raise self._no_such_option(both[1].upper(), name)
        return Content(picks, typed[both.end() :]) if picks else None

    def named_by(self, typed: str) -> tuple[str, ...]:
        if label := self._options.spelt_by(typed):
            return (label,)
        is_number = self._control.reading(Content(custom=typed))  # as "1,5" may be
        if is_number or not self.takes_several:
            return ()
        # Where labels are single words, two words can only be two labels.
        is_spaced = self.question.multi and not any(" " in label for label in self.names)
        return self._options.listed_by(typed, JOINER_OR_SPACE if is_spaced else JOINER)

    def highlighted_by(self, typed: str) -> str | None:
        markers = self._options.by_own_marker | self._options.by_printed_letter
        return self._options.spelt_by(typed) or markers.get(fold(typed))

    def resembles(self, typed: str) -> bool:
        return self._likeness.holds_for(plain(typed))

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self._options.letters)

    def _picked_by(self, typed: str) -> tuple[str, ...]:
        """A name wins over a letter."""
        return self.named_by(typed) or self._options.lettered_by(typed)

    def _read_numbered(self, line: str, head: re.Match[str]) -> Content | None:
        """Whether the 1 in "1d" or "1:4" is the question's number, or the start of a value."""
        rest = line[head.end() :].strip()
        is_named = bool(self.named_by(rest))
        if re.search(r"[:)]\s", head[0]) and (
            is_named or (self.resembles(rest) and not rest.isdigit())
        ):
            return None
        if not self.resembles(line):
            is_ratio = re.fullmatch(r"\d+:\d\S*", fold(line)) and not self._picked_by(rest)
            return Content(custom=line) if is_ratio else None
        marker = re.split(r":| - ", rest)[0]
        picks = self._picked_by(marker) or self.named_by(rest)
        if picks and re.match(r"q?1\b|q?1\D", head.string):
            raise self._value_or_option(line, picks)
        return Content(custom=line)

    def _refuse_two_readings(self, typed: str) -> None:
        """Among "R", "Go" and "Rust", "C" is the third one's letter, but may be meant as a name."""
        picks = self._options.lettered_by(typed)
        if not picks or says_option(typed) or self.named_by(typed):
            return
        tokens = marker_tokens(typed)
        for token in tokens:
            rivals = self._likeness.featuring(token) - set(self._options.lettered_by(token))
            if rivals or self.resembles(token) or token in _CODES_IN_RUNS:
                raise self._value_or_option(typed, picks)
        if len(tokens) > 1 and self.resembles(typed):
            raise self._value_or_option(typed, picks)

    def _every(self, typed: str, name: str) -> tuple[str, ...]:
        """The picks for "both", "all" and "all but B"."""
        found = _EVERY.fullmatch(plain(typed)) if self.takes_several else None
        # To a single choice, "all" is as likely to mean all rows as all options.
        if not found or not (self.question.multi or found["of"] or found["word"] == "both"):
            return ()
        sweeping = (re.match(r"(?:all|both|none|neither)\b", plain(each)) for each in self.names)
        count = _COUNTS.get(found["count"] or found["word"], found["count"])
        if any(sweeping) or count not in (None, str(len(self.names))):
            raise self._unclear(typed, f"does not say which options of {name}", "Name them")
        left_out: tuple[str, ...] = ()
        if but := found["but"]:
            self._refuse_two_readings(but)
            if not (left_out := self._picked_by(but)):
                return ()
        return tuple(name for name in self.names if name not in left_out)

    def _value_or_option(self, typed: str, picks: tuple[str, ...]) -> InvalidReply:
        letters = " ".join(self._options.letters[label] for label in picks)
        why = f"may be a value of its own, or stand for {brief(', '.join(picks))}"
        return self._unclear(typed, why, f'Write "option {letters}" for that')

    def _unclear(self, typed: str, why: str, cure: str) -> InvalidReply:
        if self.question.allow_custom:
            cure += ", or put your own words in double quotes"
        return InvalidReply(f"{brief(typed)} {why}. {cure}.")

    def _no_such_option(self, token: str, name: str) -> InvalidReply:
        said = f"{brief(token)} is not an option of {name}, which has "
        said += f"{', '.join(self._printed_letters)}."
        if self.question.allow_custom:
            said += " To give it as text, put it in double quotes."
        return InvalidReply(said)


def _first_few(labels: tuple[str, ...]) -> list[str]:
    names = list(map(one_line, labels[:_MOST_NAMED]))
    more = len(labels) - len(names)
    return [*names, f"and {more:,} more"] if more else names
