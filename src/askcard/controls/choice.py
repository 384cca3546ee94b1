"""One or several picks among options, with the person's own words beside or instead of them."""

import html
from collections.abc import Collection, Hashable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from pydantic import NonNegativeInt

from askcard.controls import text_box_type
from askcard.controls.text import TextControl, TextView
from askcard.model import Option, Question, limits
from askcard.model.base import Synced, TypedText, brief
from askcard.model.control import (
    Content,
    Control,
    ControlState,
    ControlView,
    Frame,
    Record,
    RecordRow,
    problem_with,
)
from askcard.model.option import has_object, preview_maker
from askcard.model.previews import Drawing
from askcard.model.request import letters_are_known
from askcard.text.markdown import label_html, plain_html, prose_html
from askcard.text.wording import span


class ChoiceState(ControlState, extra="ignore"):
    """`picks` are positions, as ranked. `several` is the switch that lets one choice take more."""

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
    ordered: bool
    allow_several: bool
    own_words: TextView | None


class ChoiceControl(Control[ChoiceState, ChoiceView]):
    State = ChoiceState
    kind = "choice"

    @cached_property
    def own_words(self) -> TextControl:
        """The control for text beside or instead of a pick."""
        return text_box_type(self.question)(self.question)

    @property
    def how_many(self) -> str:
        """The bounds on the picks in words, such as "at most 3"; "" without any."""
        return span(self.question.min_picks or None, self.question.max_picks)

    def problem(self, content: Content) -> str | None:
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
            return f"Pick {self.how_many} of the options."
        if not content.custom:
            return None
        if not question.allow_custom:
            return "This question takes only its options, no text."
        return self.own_words.problem(Content(custom=content.custom))

    def picked(self, content: Content) -> list[Option]:
        """In the person's order where they rank, and otherwise in the order offered."""
        places = {label: place for place, label in enumerate(content.selected)}
        options = [option for option in self.question.options if option.label in places]
        return sorted(options, key=lambda o: places[o.label]) if self.question.ordered else options

    def value(self, content: Content) -> Any:
        if not content.selected:
            return self.own_words.value(content)
        options = {option.label: option for option in self.picked(content)}
        picks = [self._value_of(options[label]) for label in content.selected]
        return picks if self.question.multi or len(picks) > 1 else picks[0]

    def _value_of(self, option: Option) -> Any:
        """With `options=["10", "20"], type=int` a pick is an int, as a typed 15 would be."""
        if not has_object(option):
            with suppress(ValueError):
                return self.own_words.convert(option.value)
        return option.value

    def recommendation(self) -> Content | None:
        return recommended_picks(self.question)

    def reading(self, content: Content) -> str:
        return self.own_words.reading(content)

    def summary(self, content: Content, remark: str) -> list[str]:
        question = self.question
        if letters_are_known(question) and len(question.options) <= limits.MAX_OPTIONS:
            markers = dict(zip((o.label for o in question.options), question.markers, strict=True))
            picks = [f"Option {markers[o.label]}{remark}: {o.label}" for o in self.picked(content)]
        else:
            picks = [option.label + remark for option in self.picked(content)]
        if question.ordered:
            picks = [f"Rank {place}: {pick}" for place, pick in enumerate(picks, 1)]
        return picks + self.own_words.summary(content, remark)

    @cached_property
    def _option_views(self) -> list[OptionView]:
        options = list(map(option_view, self.question.options, self.question.markers))
        if self.field:  # in a form the default is filled in, and letters are clutter
            return [o.model_copy(update={"marker": "", "recommended": False}) for o in options]
        return options

    def view(self) -> ChoiceView:
        return ChoiceView(**self._view_without_options(), options=self._option_views)

    def _view_without_options(self) -> dict[str, Any]:
        question = self.question
        can_switch = question.allow_several and not question.multi and len(question.options) > 1
        return {
            "kind": self.kind,
            "multi": question.multi,
            "ordered": question.ordered,
            "allow_several": can_switch,
            "own_words": self.own_words.view() if question.allow_custom else None,
        }

    def frame(self) -> Frame:
        question = self.question
        instruction = f"Pick {self.how_many or 'any'}" if question.multi else ""
        return Frame(
            has_rules=bool(self.how_many or self.own_words.expected()),
            instruction=f"{instruction}, in order" if question.ordered else instruction,
            columns=self._columns(),
        )

    def _columns(self) -> Hashable:
        options = self.question.options
        if self.question.ordered or any(
            option.preview or preview_maker(option) for option in options
        ):
            return None
        return self.question.multi, tuple((o.label, o.description) for o in options)

    def preview(self, position: int, mime_types: Collection[str] = ()) -> Drawing:
        from askcard.text.previews import draw_preview  # most cards have no preview

        if position >= len(self.question.options):
            return Drawing("")
        option = self.question.options[position]
        if make := preview_maker(option):
            return draw_preview(partial(make, option.value), mime_types)
        return Drawing(prose_html(option.preview, "text"))

    def content(self, state: ChoiceState) -> Content:
        options = self.question.options
        picks = dict.fromkeys(state.picks if self.question.ordered else sorted(state.picks))
        labels = tuple(options[pick].label for pick in picks)
        return Content(labels, state.text if state.text.strip() else "")

    def state_of(self, content: Content) -> ChoiceState:
        question = self.question
        positions = {option.label: at for at, option in enumerate(question.options)}
        picks = tuple(positions[option.label] for option in self.picked(content))
        several = len(picks) > 1 and not question.multi
        return ChoiceState(picks=picks, text=content.custom, several=several)

    def record(self, content: Content, *, is_default: bool) -> Record:
        taken = "default" if is_default else "picked"
        views = dict(zip((o.label for o in self.question.options), self._option_views, strict=True))
        if self.question.ordered:
            rows = ranked([record_row(views.pop(label), taken) for label in content.selected])
            rows += [record_row(view, "") for view in views.values()]
        else:
            rows = [
                record_row(v, taken if label in content.selected else "")
                for label, v in views.items()
            ]
        return Record(rows + self.own_words.record(content, is_default=is_default).rows)


def recommended_picks(question: Question) -> Content | None:
    """The recommended options, if together they are an answer: two rivals are none."""
    labels = tuple(option.label for option in question.options if option.recommended)
    if not labels or (len(labels) > 1 and not question.multi):
        return None
    return None if problem_with(question, Content(labels)) else Content(labels)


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


def ranked(rows: list[RecordRow]) -> list[RecordRow]:
    return [
        RecordRow(str(place), row.html, f"{place}. {row.short_html}")
        for place, row in enumerate(rows, 1)
    ]


def record_row(option: OptionView, taken: str) -> RecordRow:
    """An option's line in the record. `taken` is "picked", "default", or "" for neither."""
    line = option.label_html
    if option.marker:
        line = f"{html.escape(option.marker)}. {line}"
    if notes := ", ".join(filter(None, [taken, "recommended" if option.recommended else ""])):
        line += f" <i>({notes})</i>"
    for part in filter(None, [option.description_html, option.preview_html]):
        line += f'<div style="font-size: 12px">{part}</div>'
    return RecordRow("✓", line, option.label_html) if taken else RecordRow("", line)
