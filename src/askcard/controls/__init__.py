"""One module for each kind of answer, mirrored in js/src/controls/.

Each is imported when a question first needs it, so that a kernel's first card waits for no other.
"""

import datetime
from typing import TYPE_CHECKING

from askcard.model import Question
from askcard.model.control import AnyControl, choose_controls_with
from askcard.model.option import preview_maker

if TYPE_CHECKING:
    from askcard.controls.text import TextControl

_MOST_AT_A_GLANCE = 12
# Past this a browser's numbers are no longer exact.
_LARGEST_ON_A_SLIDER = 1e15


def control_type(question: Question) -> type[AnyControl]:
    """The control that `question` gets, unless the function that asks it attaches another."""
    if question.call is not None:
        from askcard.controls.approval import ApprovalControl

        return ApprovalControl
    if len(question.options) > _MOST_AT_A_GLANCE:
        from askcard.controls.many import ManyControl

        return ManyControl
    if any(map(preview_maker, question.options)):
        from askcard.controls.previewed import PreviewedControl

        return PreviewedControl
    if question.options:
        from askcard.controls.choice import ChoiceControl

        return ChoiceControl
    if _fits_on_a_slider(question):
        from askcard.controls.slider import SliderControl

        return SliderControl
    return text_box_type(question)


def text_box_type(question: Question) -> "type[TextControl]":
    """The control that reads what is typed for `question` as its `type`."""
    if question.type in (int, float):
        from askcard.controls.number import NumberControl

        return NumberControl
    if question.type in (datetime.date, datetime.datetime):
        from askcard.controls.date import DateControl

        return DateControl
    from askcard.controls.text import TextControl

    return TextControl


def _fits_on_a_slider(question: Question) -> bool:
    low, high = question.min, question.max
    if not (isinstance(low, int | float) and isinstance(high, int | float)):
        return False
    return -_LARGEST_ON_A_SLIDER < low < high < _LARGEST_ON_A_SLIDER


choose_controls_with(control_type)
