"""More options than can be taken in at a glance: a filter on the card, and names in a terminal."""

import difflib
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from askcard.controls.choice import ChoiceControl, ChoiceView, OptionView, option_view, record_row
from askcard.model import Question, limits
from askcard.model.base import brief
from askcard.model.control import Content, Example, RecordRow
from askcard.model.errors import InvalidReply
from askcard.model.held import held
from askcard.text.markdown import has_unseen
from askcard.text.plaintext import fold, one_line, unquoted
from askcard.text.wording import counted

_MOST_AT_A_GLANCE = 12
# In plain text, options have letters for as long as the alphabet lasts.
_MOST_LETTERED = 26
_LISTED = 10
_RECORD_ROWS = 8
_DECIMAL = r"\d+(?:\.\d+)?"
_NUMBER = re.compile(r"q?1\s*:\s*")


class ManyView(ChoiceView):
    """Most options are only a label, which is plain text. The rest are in `rich`, by position."""

    labels: list[str]
    rich: dict[int, OptionView]
    has_previews: bool


class ManyControl(ChoiceControl):
    View = ManyView
    kind = "many"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return len(question.options) > _MOST_AT_A_GLANCE

    def view(self) -> ManyView:
        options = self.question.options
        labels = [option.label for option in options]
        is_suspect = has_unseen("".join(labels))
        rich = {
            at: option_view(o.model_copy(update={"preview": ""}), o.marker or "")
            for at, o in enumerate(options)
            if is_suspect or not o.literal or o.description or o.recommended or o.marker
        }
        has_previews = any(option.preview or held(option).preview for option in options)
        return ManyView(
            **self._frame(), options=[], labels=labels, rich=rich, has_previews=has_previews
        )

    def columns(self) -> None:
        return None

    def record(self, content: Content, view: Any, *, is_default: bool) -> list[RecordRow]:
        """The picks and a count, not every option."""
        picks = [option_view(option, "") for option in self.picked(content)]
        among = counted(len(self.question.options), "option")
        if len(picks) <= _RECORD_ROWS:
            rows = [record_row(pick, "default" if is_default else "picked") for pick in picks]
        else:
            names = ", ".join(pick.label_html for pick in picks)
            rows = [RecordRow("✓", names, f"{len(picks):,} of {among}")]
        count = RecordRow("", f"<i>{len(picks):,} of {among}</i>")
        return [*rows, count, *self.own_words.record(content, view, is_default=is_default)]

    # In plain text

    @property
    def _is_lettered(self) -> bool:
        return len(self.question.options) <= _MOST_LETTERED

    @cached_property
    def _names(self) -> dict[str, str]:
        """Each label as it would be typed."""
        return {
            option.label: _as_typed(
                option.label if option.literal else re.sub("[*`]", "", option.label)
            )
            for option in self.question.options
        }

    def plain_form(self) -> tuple[list[str], list[str]]:
        if self._is_lettered:
            return super().plain_form()
        options = self.question.options
        listed = [*options[:_LISTED], *(o for o in options[_LISTED:] if o.recommended)]
        lines = [f"  {one_line(o.label)}{self._advice * o.recommended}" for o in listed]
        return self._plain_rules(), [*lines, f"  … and {len(options) - len(listed):,} more"]

    def hint(self) -> str:
        if self._is_lettered:
            return super().hint().replace("Reply with", "Reply with a part of a name or", 1)
        several = "; put commas between several" * self.question.multi
        words = "; put your own words in double quotes" * self.question.allow_custom
        return f"Reply with a name, or a part that only one name has{several}{words}"

    def examples(self, number: int) -> Mapping[Example, str]:
        if self._is_lettered:
            return super().examples(number)
        return {"pick": f"{number}: {one_line(self.question.options[0].label)}"}

    def echo(self, content: Content) -> list[str]:
        names = [one_line(label) for label in content.selected[:_LISTED]]
        more = len(content.selected) - len(names)
        return [*names, *[f"and {more:,} more"] * bool(more), *self.own_words.echo(content)]

    def read_alone(self, line: str) -> Content | None:
        if self._is_lettered:
            return super().read_alone(line)
        head = None if self.named_by(line) else _NUMBER.match(fold(line))
        return self._read_numbered(line, head) if head else self.read(line, "Q1")

    def read(self, typed: str, name: str) -> Content:
        if self._is_lettered:
            content = super().read(typed, name)
        else:
            if self._marked_by(typed) and not self.named_by(typed):
                self._refuse_two_readings(typed)
            content = self.read_exact(typed, name) or self.own_words.read(typed, name)
        is_own_words = self.question.allow_custom and (
            unquoted(typed) != typed or self.own_words.has_rules()
        )
        if not content.custom or content.selected or is_own_words:
            return content
        parts = self._parts(unquoted(typed))
        found = [self._found_by(part) for part in parts]
        if all(found):
            return Content(tuple(label for label in self._names if label in found))
        if self.question.allow_custom:
            return content
        missing = parts[found.index(None)]
        close = difflib.get_close_matches(missing, self._names, n=1)
        cure = f" Did you mean {brief(close[0])}?" if close else ""
        raise InvalidReply(f"No option of {name} has {brief(missing)} in its name.{cure}")

    def read_exact(self, typed: str, name: str) -> Content | None:
        if self._is_lettered:
            return super().read_exact(typed, name)
        word = _as_typed(typed)
        picks = self.named_by(typed) or self._marked_by(typed)
        if not picks and word == "all" and self.question.multi:
            picks = tuple(self._names)
        if not picks and word == "recommended":
            picks = self.recommendation()
        return Content(picks) if picks else self.own_words.read_exact(typed, name)

    def named_by(self, typed: str) -> tuple[str, ...]:
        if self._is_lettered:
            return super().named_by(typed)
        if whole := self._spelt_by(typed):
            return (whole,)
        spelt = set(map(self._spelt_by, self._parts(typed)))
        return () if None in spelt else tuple(label for label in self._names if label in spelt)

    def _parts(self, typed: str) -> list[str]:
        is_one_name = " and " in fold(typed) and self._holding(typed)
        between = "[,，、]" if is_one_name else r"(?i)[,，、]|\sand\s"
        parts = re.split(between, typed) if self.question.multi else []
        return [part.strip() for part in parts if part.strip()] or [typed]

    def _spelt_by(self, typed: str) -> str | None:
        if typed in self._names:
            return typed
        word = _as_typed(typed)
        spelt = [label for label, name in self._names.items() if name == word]
        return spelt[0] if len(spelt) == 1 else None

    def _holding(self, part: str) -> list[str]:
        words = _as_typed(part).split()
        holding = [label for label, name in self._names.items() if all(w in name for w in words)]
        return [label for label in holding if not _cuts_a_value(words, self._names[label])]

    def _found_by(self, part: str) -> str | None:
        found = [whole] if (whole := self._spelt_by(part)) else self._holding(part)
        if len(found) < 2:
            return next(iter(found), None)
        listed = ", ".join(self.echo(Content(tuple(found))))
        quotes = ", or put your own words in double quotes" * self.question.allow_custom
        raise InvalidReply(
            f"{brief(part)} is in {len(found):,} names: {listed}. Type more of one{quotes}."
        )

    def _marked_by(self, typed: str) -> tuple[str, ...]:
        """Markers are not listed, so one counts only where it is not rather a part of a name."""
        options = self.question.options
        if len(options) > limits.MAX_OPTIONS:
            return ()
        known = dict(zip(self.letters, self._names, strict=True))
        known |= {option.marker.upper(): option.label for option in options if option.marker}
        marks = re.split(r"[\s,]+", re.sub("(?i)^options? ", "", typed).upper())
        if not all(mark in known for mark in marks):
            return ()
        picks, holding = {known[mark] for mark in marks}, self._holding(typed)
        if holding and (typed != typed.upper() or len(holding) == 1):
            return ()
        return tuple(label for label in self._names if label in picks)


def _cuts_a_value(words: list[str], name: str) -> bool:
    """Among values, "1d" is no part of "21d", nor "1:4" of "1:40"."""
    numbers = re.findall(_DECIMAL, name) if name[:1].isdigit() else None
    return numbers is not None and not {*re.findall(_DECIMAL, " ".join(words))} <= {*numbers}


def _as_typed(text: str) -> str:
    return " ".join(fold(text).split())
