"""Options in plain text. Any number of them are picked by whole names or by printed letters."""

import difflib
import re
from functools import cached_property

from askcard.controls.choice import ChoiceControl
from askcard.hosts.terminal.shapes.option_names import (
    JOINER,
    JOINER_OR_SPACE,
    LabelStyle,
    OptionNames,
    markers_in,
    plain,
    says_option,
)
from askcard.hosts.terminal.shapes.shape import Examples, TextShape
from askcard.model import Option
from askcard.model.base import brief
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.model.request import is_letter
from askcard.text.plaintext import fold, hanging, one_line

# Common codes that are also letters in order.
_CODES_LIKE_RUNS = {"bg", "cd", "cfg", "ch", "de", "df", "eg", "fg"}
_EVERY_OPTION = (
    r"(?P<word>both|all|everything)(?: (?P<count>\d+|two|three|four|five|six))?"
    r"(?P<of> of (?:them|these|those|the above)| options)?"
    r"(?:,? (?:except(?: for)?|but(?: not)?) (?P<but>.+))?"
)
_COUNTS = {"both": "2", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
# What may be a question's number, at the start of the reply to a lone question.
_QUESTION_NUMBER = (
    r"q?[0-9]{1,3}\s*(?:[:)=]\s*(?![0-9]{2})|\.\s+)|q1\s+|(?:skip q?1|q?1 skip)$"
    r"|q?[0-9]{1,3}[ .-]*(?=[a-z](?:[\s,-]*\b[a-z])*\.?(?:$|:| - ))"
)
_MOST_NAMED = 10


class OptionsShape(TextShape):
    """What is no pick is read as text, by the base class."""

    def __init__(self, control: ChoiceControl, number: int) -> None:
        super().__init__(control.own_words, number)
        self._control = control
        self._options = OptionNames(self.question)
        self.names = self._options.labels
        self.takes_several = self.question.multi or self.question.allow_several

    def rules(self) -> list[str]:
        question = self.question
        rules = [f"pick {self._control.how_many or 'one or more'}"] if question.multi else []
        if question.ordered:
            rules.append("in order, highest first")
        if question.allow_custom and (expected := self._box.expected()):
            rules.append(f"or type {expected}")
        if not question.allow_custom and not self._options.is_yes_or_no:
            rules.append("options only")
        return rules

    def details(self) -> list[str]:
        lines = [self._printed(letter, option) for letter, option in self._options.printed.items()]
        if more := len(self.names) - len(lines):
            lines.append(f"  … and {more:,} more")
        return lines

    def hint(self) -> str:
        first, *others = self._options.printed
        name_or = "a name or " if len(self.names) > len(others) + 1 else ""
        if self._options.is_yes_or_no:
            hint = 'Reply "yes" or "no"'
        elif self.resembles(first):  # among R, C and Go, a bare letter may be a name
            hint = f'Reply with a name, or as in "option {first}"'
        elif self.question.multi and others:
            hint = f'Reply with {name_or}letters, such as "{first} {others[-1]}"'
        else:
            hint = f'Reply with {name_or}a letter, such as "{first}"'
        return f"{hint}, or in your own words" if self.question.allow_custom else hint

    def examples(self) -> Examples:
        first, *others = self._options.printed
        several = f"{self.number}: {first} {others[-1]}" if self.question.multi and others else ""
        text = super().examples().text if self.question.allow_custom else ""
        return Examples(f"{self.number}{first}", several, text)

    def echo(self, content: Content, *, by_name: bool = False) -> list[str]:
        picks = self._options.in_order(content.selected)
        if by_name or len(self._options.printed) < len(self.names):
            return _first_few(picks) + super().echo(content)
        return [self._options.letters[label] for label in picks] + super().echo(content)

    def suggestion(self, typed: str) -> str:
        if self.question.allow_custom:
            return ""
        parts = re.split(JOINER, typed) if self.takes_several else [typed]
        unknown = next((part for part in parts if not self._options.spelt_by(part)), typed)
        words = plain(unknown).split()
        if holding := tuple(name for name in self.names if all(w in fold(name) for w in words)):
            return f"Type a whole name: {', '.join(_first_few(holding))}."
        close = difflib.get_close_matches(unknown, self.names, n=1)
        return f"Did you mean {brief(close[0])}?" if close else ""

    def read(self, typed: str) -> Content:
        if named := self.named_by(typed):
            return Content(named)
        self._refuse_letters_like_values(typed)
        return super().read(typed)

    def read_alone(self, line: str) -> Content | None:
        if self.named_by(line):
            return self.read(line)
        folded = fold(line)
        if re.match(r"1[.)]\s+[0-9]", folded) and not self.resembles(line):
            return None  # the 1 is the question's number, not a pick
        if not self._options.lettered_by(line):
            if number := re.match(_QUESTION_NUMBER, folded):
                return self._value_with_number(line, number.end())
            if folded[0] == "1" and folded[1:].isalpha() and self._picked_by(line[1:]):  # "1ac"
                return self._value_with_number(line, 1)
            numbers, positions = markers_in(line), range(1, len(self._options.printed) + 1)
            if numbers and self.question.type is str and set(numbers) <= set(map(str, positions)):
                raise self._no_such_option(line)
        return self.read(line)

    def read_exact(self, typed: str, *, with_note: bool = False) -> Content | None:
        if is_letter(fold(typed)) and (option := self._options.printed.get(fold(typed).upper())):
            return Content((option.label,))  # "1C" is how the prompt says to pick by letter
        if picks := self._picked_by(typed) or self._every_option(typed):
            return Content(picks)
        if plain(typed) in ("recommended", "recommendation"):
            if recommended := self._control.recommendation():
                return recommended
            raise InvalidReply(
                f"{brief(typed)}: Q{self.number} has no recommendation. Pick by letter."
            )
        letters = [marker.upper() for marker in markers_in(typed)]
        strays = [letter for letter in letters if letter not in self._options.printed]
        if strays and all(map(is_letter, letters)):
            raise self._no_such_option(strays[0])
        if self.question.multi and self._options.listed_by(typed, JOINER_OR_SPACE):
            raise self._unclear(typed, "may be several options", "Put commas between them")
        if with_note and (lead := re.match(r"([a-z]{1,2})(?:\s*:|\s+-)\s*(?=\S)", fold(typed))):
            if picks := self._picked_by(lead[1]):
                return Content(picks, typed[lead.end() :])
            if len(lead[1]) == 1:
                raise self._no_such_option(lead[1].upper())
        return super().read_exact(typed)

    def named_by(self, typed: str) -> tuple[str, ...]:
        if label := self._options.spelt_by(typed):
            return (label,)
        is_number = self._box.reading(Content(custom=typed))  # as "1,5" may be
        if is_number or not self.takes_several:
            return ()
        # Where labels are single words, two words can only be two labels.
        is_spaced = self.question.multi and not any(" " in label for label in self.names)
        return self._options.listed_by(typed, JOINER_OR_SPACE if is_spaced else JOINER)

    def highlighted_by(self, typed: str) -> str | None:
        return self._options.spelt_by(typed) or self._options.by_marker.get(fold(typed))

    def resembles(self, typed: str) -> bool:
        return self._style.fits(plain(typed))

    @cached_property
    def _style(self) -> LabelStyle:
        return LabelStyle(self._options.letters)

    def _printed(self, letter: str, option: Option) -> str:
        label = option.label.strip()
        if option.marker and not is_letter(option.marker):
            label += f" [option {one_line(option.marker)}]"
        if option.recommended and "(recommended" not in label.casefold():
            label += " (default)" if self._control.field else " (recommended)"
        lead = f"  {letter}. "
        indent = " " * len(lead)
        lines = [hanging(lead, label, indent)]
        for start, text in [(indent, option.description), (f"{indent}| ", option.preview)]:
            if text.strip():
                lines.append(hanging(start, text, start))
        return "\n".join(lines)

    def _picked_by(self, typed: str) -> tuple[str, ...]:
        """A name wins over a letter."""
        return self.named_by(typed) or self._options.lettered_by(typed)

    def _value_with_number(self, line: str, number_end: int) -> Content | None:
        """Read a line such as "1d" or "1:4" as a value. None if its number is the question's."""
        number, rest = fold(line[:number_end]), line[number_end:].strip()
        is_whole_answer = self.named_by(rest) or (self.resembles(rest) and not rest.isdigit())
        if re.search(r"[:)]\s", number) and is_whole_answer:
            return None
        if not self.resembles(line):
            is_ratio = re.fullmatch(r"\d+:\d\S*", fold(line)) and not self._picked_by(rest)
            return Content(custom=line) if is_ratio else None
        picks = self._picked_by(re.split(r":| - ", rest)[0]) or self.named_by(rest)
        if picks and re.match(r"q?1(?!\d)", number):
            raise self._value_or_option(line, picks)
        return Content(custom=line)

    def _refuse_letters_like_values(self, typed: str) -> None:
        """Among "R", "Go" and "Rust", "C" is the third one's letter, but may be meant as a name."""
        picks = self._options.lettered_by(typed)
        if not picks or says_option(typed) or self.named_by(typed):
            return
        markers = markers_in(typed)
        for marker in markers:
            rivals = self._style.featuring(marker) - set(self._options.lettered_by(marker))
            if rivals or self.resembles(marker) or marker in _CODES_LIKE_RUNS:
                raise self._value_or_option(typed, picks)
        if len(markers) > 1 and self.resembles(typed):
            raise self._value_or_option(typed, picks)

    def _every_option(self, typed: str) -> tuple[str, ...]:
        """The picks for "both", "all" and "all but B"."""
        found = re.fullmatch(_EVERY_OPTION, plain(typed)) if self.takes_several else None
        # To a single choice, "all" is as likely to mean all rows as all options.
        if not found or not (self.question.multi or found["of"] or found["word"] == "both"):
            return ()
        sweeping = (re.match(r"(?:all|both|none|neither)\b", plain(each)) for each in self.names)
        count = _COUNTS.get(found["count"] or found["word"], found["count"])
        if any(sweeping) or count not in (None, str(len(self.names))):
            raise self._unclear(typed, f"does not say which options of Q{self.number}", "Name them")
        if not found["but"]:
            return tuple(self.names)
        self._refuse_letters_like_values(found["but"])
        left_out = self._picked_by(found["but"])
        return tuple(name for name in self.names if name not in left_out) if left_out else ()

    def _value_or_option(self, typed: str, picks: tuple[str, ...]) -> InvalidReply:
        letters = " ".join(self._options.letters[label] for label in picks)
        why = f"may be a value of its own, or stand for {brief(', '.join(picks))}"
        return self._unclear(typed, why, f'Write "option {letters}" for that')

    def _unclear(self, typed: str, why: str, cure: str) -> InvalidReply:
        if self.question.allow_custom:
            cure += ", or put your own words in double quotes"
        return InvalidReply(f"{brief(typed)} {why}. {cure}.")

    def _no_such_option(self, typed: str) -> InvalidReply:
        said = f"{brief(typed)} is not an option of Q{self.number}, which has "
        said += f"{', '.join(self._options.printed)}."
        if self.question.allow_custom:
            said += " To give it as text, put it in double quotes."
        return InvalidReply(said)


def _first_few(labels: tuple[str, ...]) -> list[str]:
    names = list(map(one_line, labels[:_MOST_NAMED]))
    more = len(labels) - len(names)
    return [*names, f"and {more:,} more"] if more else names
