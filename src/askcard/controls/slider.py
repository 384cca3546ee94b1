"""A number with both bounds: a slider beside the number's box. It starts with no value."""

import math
from decimal import Decimal

from askcard.controls.number import NumberControl
from askcard.controls.text import TextView

_LEAST_STEPS = 100


class SliderView(TextView):
    low: float
    high: float
    step: float


class SliderControl(NumberControl):
    kind = "slider"

    def view(self) -> SliderView:
        # The ends are drawn inward to whole steps. The box still takes every allowed value.
        low, high = Decimal(str(self.question.min)), Decimal(str(self.question.max))
        step = Decimal(1)
        if self.question.type is float:
            step = step.scaleb(((high - low) / _LEAST_STEPS).adjusted())
        return SliderView(
            **dict(super().view()),
            low=float(math.ceil(low / step) * step),
            high=float(math.floor(high / step) * step),
            step=float(step),
        )
