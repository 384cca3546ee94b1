"""One or several picks among options, with the person's own words beside or instead of them."""

import html
from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from pydantic import NonNegativeInt

from askcard.controls.choice_reading import ChoiceReader
from askcard.controls.text import TextView
from askcard.model import Option, Question, limits
from askcard.model.base import Synced, TypedText, brief
from askcard.model.control import (
    Content,
    ControlState,
    ControlView,
    Example,
    RecordRow,
)
from askcard.model.errors import refuse_to_drop
from askcard.model.held import UNSET, held
from askcard.model.request import is_letter
from askcard.text.evidence import preview_html
from askcard.text.markdown import label_html, plain_html, prose_html
from askcard.text.plaintext import hanging, one_line
from askcard.text.wording import span


class ChoiceState(ControlState, extra="ignore"):
    """`picks` are positions. `several` is the switch that lets a single choice take more."""

    picks: tuple[NonNegativeInt, ...] = ()
    text: TypedText = ""
    several: bool = False


class OptionView(Synced):
    marker: str
    label_html: str
    description_html: str
    preview_html: str
    recommended: bool


class ChoiceView(ControlView):
    options: list[OptionView]
    multi: bool
    allow_several: bool
    own_words: TextView | None


class ChoiceControl(ChoiceReader[ChoiceState, ChoiceView]):
    State = ChoiceState
    View: ClassVar[type[ChoiceView]] = ChoiceView
    kind = "choice"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return bool(question.options)

    @property
    def _how_many(self) -> str:
        return span(self.question.min_picks or None, self.question.max_picks)

    def _problem(self, content: Content) -> str | None:
        question, selected = self.question, content.selected
        labels = {option.label for option in question.options}
        for label in selected:
            if label not in labels:
                return f"{brief(label)} is not one of the options."
        if len(set(selected)) < len(selected):
            return "An option is picked twice."
        if len(selected) > 1 and not (question.multi or question.allow_several):
            return "Pick only one option."
        if not limits.within(len(selected), question.min_picks, question.max_picks):
            return f"Pick {self._how_many} of the options."
        if not content.custom.strip():
            return None
        if not question.allow_custom:
            return "This question takes only its options, no text."
        return self.own_words.problem(Content(custom=content.custom))

    def picked(self, content: Content) -> list[Option]:
        labels = set(content.selected)
        return [option for option in self.question.options if option.label in labels]

    def value(self, content: Content) -> Any:
        return self._value(content, as_labels=False)

    def whole_value(self, content: Content) -> Any:
        if content.selected and content.custom:
            refuse_to_drop("the person typed text beside a pick")
        if len(content.selected) > 1 and not self.question.multi:
            refuse_to_drop("the person picked several options")
        return self._value(content, as_labels=True)

    def _value(self, content: Content, *, as_labels: bool) -> Any:
        if not content.selected:
            return self.own_words.value(content)
        options = {option.label: option for option in self.picked(content)}
        picks = [self._value_of(options[label], as_labels) for label in content.selected]
        return picks if self.question.multi or len(picks) > 1 else picks[0]

    def _value_of(self, option: Option, as_label: bool) -> Any:
        """With `options=[10, 20], type=int` a pick is an int, as a typed 15 would be."""
        if held(option).value is not UNSET:
            return option.value
        name = option.label if as_label else option.value
        with suppress(ValueError):
            return self.own_words.convert(name)
        return name

    def summary(self, content: Content, remark: str) -> list[str]:
        question = self.question
        if held(question).lettered and len(question.options) <= limits.MAX_OPTIONS:
            markers = dict(zip((o.label for o in question.options), question.markers, strict=True))
            picks = [f"Option {markers[o.label]}{remark}: {o.label}" for o in self.picked(content)]
        else:
            picks = [option.label + remark for option in self.picked(content)]
        return picks + self.own_words.summary(content, remark)

    def recommendation(self) -> tuple[str, ...]:
        """The recommended labels, if together they are an answer: two rivals are none."""
        labels = tuple(option.label for option in self.question.options if option.recommended)
        are_rivals = len(labels) > 1 and not self.question.multi
        return () if are_rivals or self.problem(Content(labels)) else labels

    def view(self) -> ChoiceView:
        question = self.question
        options = list(map(option_view, question.options, question.markers))
        if held(question).field:  # in a form the default is filled in, and letters are clutter
            options = [o.model_copy(update={"marker": "", "recommended": False}) for o in options]
        return ChoiceView(**self._frame(), options=options)

    def _frame(self) -> dict[str, Any]:
        """The view, but for its options."""
        question = self.question
        can_switch = question.allow_several and not question.multi and len(question.options) > 1
        return {
            "kind": self.kind,
            "multi": question.multi,
            "allow_several": can_switch,
            "own_words": self.own_words.view() if question.allow_custom else None,
        }

    def columns(self) -> Hashable:
        options = self.question.options
        shared = tuple((option.label, option.description) for option in options)
        return None if any(option.preview for option in options) else (self.question.multi, shared)

    def preview(self, position: int) -> str:
        for option in self.question.options[position : position + 1]:
            if make := held(option).preview:
                return preview_html(partial(make, option.value))
            return prose_html(option.preview, "text")
        return ""

    def has_rules(self) -> bool:
        return bool(self._how_many) or self.own_words.has_rules()

    def instruction(self) -> str:
        return f"Pick {self._how_many or 'any'}" if self.question.multi else ""

    def fits(self, state: ChoiceState) -> bool:
        return all(pick < len(self.question.options) for pick in state.picks)

    def content(self, state: ChoiceState) -> Content:
        options = self.question.options
        return Content(tuple(options[pick].label for pick in sorted(set(state.picks))), state.text)

    def state_of(self, content: Content) -> ChoiceState:
        question, selected = self.question, set(content.selected)
        picks = tuple(at for at, option in enumerate(question.options) if option.label in selected)
        several = len(picks) > 1 and not question.multi
        return ChoiceState(picks=picks, text=content.custom, several=several)

    def record(self, content: Content, view: ChoiceView, *, is_default: bool) -> list[RecordRow]:
        taken = "default" if is_default else "picked"
        rows = [
            record_row(shown, taken if option.label in content.selected else "")
            for shown, option in zip(view.options, self.question.options, strict=True)
        ]
        return rows + self.own_words.record(content, view, is_default=is_default)

    def plain_form(self) -> tuple[list[str], list[str]]:
        lettered = zip(self.letters, self.question.options, strict=True)
        return self._plain_rules(), [_plain_option(*pair, self._advice) for pair in lettered]

    @property
    def _advice(self) -> str:
        return " (default)" if held(self.question).field else " (recommended)"

    def _plain_rules(self) -> list[str]:
        question = self.question
        rules = [f"pick {self._how_many or 'one or more'}"] if question.multi else []
        if question.allow_custom and (expected := self.own_words.expected()):
            rules.append(f"or type {expected}")
        if not question.allow_custom and not self.is_yes_or_no:
            rules.append("options only")
        return rules

    def hint(self) -> str:
        first, *others = self.letters
        if self.is_yes_or_no:
            hint = 'Reply "yes" or "no"'
        elif self.resembles(first):  # among S, M and L, a bare letter may be a size
            hint = f'Reply with a name, or as in "option {first}"'
        elif self.question.multi and others:
            hint = f'Reply with letters, such as "{first} {others[-1]}"'
        else:
            hint = f'Reply with a letter, such as "{first}"'
        return f"{hint}, or in your own words" if self.question.allow_custom else hint

    def examples(self, number: int) -> Mapping[Example, str]:
        first, *others = self.letters
        examples: dict[Example, str] = {"pick": f"{number}{first}"}
        if self.question.multi and others:
            examples["several"] = f"{number}: {first} {others[-1]}"
        return {
            **examples,
            **(self.own_words.examples(number) if self.question.allow_custom else {}),
        }

    def echo(self, content: Content) -> list[str]:
        return self.letters_of(content.selected) + self.own_words.echo(content)


def option_view(option: Option, marker: str) -> OptionView:
    description = option.description
    return OptionView(
        marker=marker,
        label_html=label_html(option.label, literal=option.literal),
        description_html=(
            prose_html(description, "text")
            if option.markdown_description
            else plain_html(description)
        ),
        preview_html=prose_html(option.preview, "text"),
        recommended=option.recommended,
    )


def record_row(option: OptionView, taken: str) -> RecordRow:
    notes = ", ".join(filter(None, [taken, "recommended" * option.recommended]))
    marker = option.marker and f"{html.escape(option.marker)}. "
    line = marker + option.label_html + (notes and f" <i>({notes})</i>")
    for part in filter(None, [option.description_html, option.preview_html]):
        line += f'<div style="font-size: 12px">{part}</div>'
    return RecordRow("✓", line, option.label_html) if taken else RecordRow("", line)


def _plain_option(letter: str, option: Option, advice: str) -> str:
    label = option.label.strip()
    if option.marker and not is_letter(option.marker):
        label += f" [option {one_line(option.marker)}]"
    if option.recommended and "(recommended" not in label.casefold():
        label += advice
    indent = " " * len(f"  {letter}. ")
    lines = [hanging(f"  {letter}. ", label, indent)]
    for lead, text in [(indent, option.description), (f"{indent}| ", option.preview)]:
        if text.strip():
            lines.append(hanging(lead, text, lead))
    return "\n".join(lines)
