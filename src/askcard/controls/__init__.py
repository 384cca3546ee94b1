"""One file for each kind of answer, mirrored in js/src/controls/."""

from askcard.controls import (
    approval,
    choice,
    date,
    decision,
    many,
    message,
    number,
    previewed,
    slider,
    text,
    widget,
)
from askcard.model.control import CONTROLS

CONTROLS[:] = [
    approval.ApprovalControl,
    message.MessageControl,
    widget.WidgetControl,
    many.ManyControl,
    previewed.PreviewedControl,
    choice.ChoiceControl,
    slider.SliderControl,
    number.NumberControl,
    date.DateControl,
    text.TextControl,
    decision.DecisionControl,
]
