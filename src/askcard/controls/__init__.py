"""One file for each kind of answer, mirrored in js/src/controls/."""

from askcard.controls import choice, date, number, slider, text
from askcard.model.control import CONTROLS

CONTROLS[:] = [
    choice.ChoiceControl,
    slider.SliderControl,
    number.NumberControl,
    date.DateControl,
    text.TextControl,
]
