"""One file for each kind of answer, mirrored in js/src/controls/."""

from askcard.controls import choice, date, number, text
from askcard.model.control import CONTROLS

CONTROLS[:] = [
    choice.ChoiceControl,
    number.NumberControl,
    date.DateControl,
    text.TextControl,
]
