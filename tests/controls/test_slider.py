import math

import pytest

from askcard import Question
from askcard.model.control import control_of


def view(**keywords):
    return control_of(Question("How much?", **keywords)).view()


@pytest.mark.parametrize(
    ("kind", "low", "high", "track"),
    [
        (int, 1, 10, (1, 10, 1)),
        (int, 0.5, 9.5, (1, 9, 1)),
        (float, 0, 1, (0, 1, 0.01)),
        (float, -250, 250, (-250, 250, 1)),
        (float, 1e-5, 0.1, (0.0001, 0.1, 0.0001)),
        (float, math.nextafter(0, 1), math.nextafter(1, 0), (0.001, 0.999, 0.001)),
    ],
)
def test_the_track_holds_only_allowed_values(kind, low, high, track):
    shown = view(type=kind, min=low, max=high)
    assert (shown.kind, shown.low, shown.high, shown.step) == ("slider", *track)


@pytest.mark.parametrize("bounds", [{"min": 0}, {"min": 3, "max": 3}, {"min": 0, "max": 10**30}])
def test_without_a_span_to_slide_over_there_is_only_the_box(bounds):
    assert view(type=int, **bounds).kind == "number"
